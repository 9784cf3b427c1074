import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.List;

/** A grid of rooms. */
public class Maze {
    private final Room[][] rooms;

    private Maze(Room[][] rooms) {
        this.rooms = rooms;
    }

    public int getRows() {
        return rooms.length;
    }

    public int getColumns() {
        return rooms[0].length;
    }

    public Room getRoom(int row, int column) {
        return rooms[row][column];
    }

    public static int getWallValue(char wall) {
        return wall == '#' ? Integer.MAX_VALUE : wall == ' ' ? 0 : wall;
    }

    public static Maze readMaze(String fileName) throws IOException {
        List<String> lines = Files.readAllLines(Paths.get(fileName));
        Room[][] rooms = new Room[lines.size() / 2][lines.get(0).length() / 2];
        for (int row = 0; row < rooms.length; row++) {
            String line = lines.get(2 * row + 1);
            for (int column = 0; column < rooms[row].length; column++) {
                int x = 2 * column + 1;
                rooms[row][column] = new Room(
                        getWallValue(lines.get(2 * row).charAt(x)),
                        getWallValue(lines.get(2 * row + 2).charAt(x)),
                        getWallValue(line.charAt(x + 1)),
                        getWallValue(line.charAt(x - 1)));
            }
        }
        return new Maze(rooms);
    }
}
