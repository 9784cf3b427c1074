import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.List;

public class Maze {
    static final int[] DOWN = {-1, 1, 0, 0};
    static final int[] RIGHT = {0, 0, 1, -1};

    int rows;
    int cols;
    /** Row by row. */
    Room[] rooms;

    static Maze readMaze(String fileName) throws IOException {
        List<String> lines = Files.readAllLines(Paths.get(fileName));
        Maze maze = new Maze();
        maze.rows = lines.size() / 2;
        maze.cols = lines.get(0).length() / 2;
        maze.rooms = new Room[maze.rows * maze.cols];
        for (int id = 0; id < maze.rooms.length; id++) {
            maze.rooms[id] = new Room();
            for (int side = 0; side < 4; side++) {
                char c = lines.get(id / maze.cols * 2 + 1 + DOWN[side]).charAt(id % maze.cols * 2 + 1 + RIGHT[side]);
                maze.rooms[id].walls[side] = c == '#' ? Room.SOLID : c == ' ' ? 0 : c;
            }
        }
        return maze;
    }
}
