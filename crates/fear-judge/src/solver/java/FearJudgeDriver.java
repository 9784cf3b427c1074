import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.List;

/** Speaks the line protocol for a MazeSolver or, given a maze file, tries Maze on it. It keeps to Java 8. */
public final class FearJudgeDriver {
    /** Enough for a recursion through the largest maze, and soon filled by an endless one. */
    private static final long STACK_BYTES = 64L << 20;

    private MazeSolver solver;
    /** What making or initialising the solver threw; the next call reports it. */
    private Throwable setUpFailure;

    public static void main(String[] args) throws InterruptedException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        OutputStream out = new FileOutputStream(FileDescriptor.out);
        PrintStream errors = System.err;
        System.setIn(new ByteArrayInputStream(new byte[0]));
        System.setOut(new Silence());
        System.setErr(new Silence());
        if (args.length > 0) {
            String misreading = misreading(args[0]);
            errors.println(misreading == null ? "" : "misread: " + misreading);
            System.exit(misreading == null ? 0 : 1);
        }
        Thread thread = new Thread(null, () -> new FearJudgeDriver().serve(in, out), "solver", STACK_BYTES);
        thread.start();
        thread.join();
        System.exit(0);
    }

    private void serve(BufferedReader in, OutputStream out) {
        try {
            out.write("ready\n".getBytes(StandardCharsets.UTF_8));
            for (String line = in.readLine(); line != null; line = in.readLine()) {
                if (line.equals("new")) {
                    solver = null;
                    setUpFailure = null;
                } else if (line.startsWith("load ")) {
                    load(line.substring("load ".length()));
                } else if (line.equals("printed")) {
                    out.write((Silence.count + "\n").getBytes(StandardCharsets.UTF_8));
                } else {
                    out.write((reply(line.split(" ")) + "\n").getBytes(StandardCharsets.UTF_8));
                }
            }
        } catch (IOException judgeIsGone) {
            System.exit(1);
        }
    }

    private void load(String path) {
        try {
            if (solver == null) {
                solver = new MazeSolver();
            }
            solver.initialize(Maze.readMaze(path));
        } catch (Throwable thrown) {
            setUpFailure = thrown;
        }
    }

    private String reply(String[] words) {
        try {
            if (setUpFailure != null) {
                throw setUpFailure;
            }
            return String.valueOf(call(words));
        } catch (Throwable thrown) {
            // If the heap is full, this frees enough to say so.
            solver = null;
            return "error: " + describe(thrown);
        }
    }

    private Integer call(String[] words) throws Exception {
        int fromRow = Integer.parseInt(words[1]);
        int fromCol = Integer.parseInt(words[2]);
        int toRow = Integer.parseInt(words[3]);
        int toCol = Integer.parseInt(words[4]);
        if (words[0].equals("sum")) {
            return solver.pathSearch(fromRow, fromCol, toRow, toCol);
        } else if (words.length == 5) {
            return solver.bonusSearch(fromRow, fromCol, toRow, toCol);
        }
        return solver.bonusSearch(fromRow, fromCol, toRow, toCol, Integer.parseInt(words[6]), Integer.parseInt(words[7]));
    }

    /** The first thing that Maze and Room get wrong about a file, or null. */
    private static String misreading(String path) {
        String[] getters = {"getNorthWall", "getSouthWall", "getEastWall", "getWestWall"};
        int[][] offsets = {{-1, 0}, {1, 0}, {0, 1}, {0, -1}};
        try {
            List<String> lines = Files.readAllLines(Paths.get(path));
            int rows = lines.size() / 2;
            int columns = lines.get(0).length() / 2;
            Object maze = Maze.readMaze(path);
            String size = get(maze, "getRows") + " x " + get(maze, "getColumns");
            if (!size.equals(rows + " x " + columns)) {
                return "a maze of " + rows + " x " + columns + " rooms is said to have " + size;
            }
            for (int id = 0; id < rows * columns; id++) {
                Object room = get(maze, "getRoom", id / columns, id % columns);
                for (int side = 0; side < 4; side++) {
                    char wall = lines.get(id / columns * 2 + 1 + offsets[side][0]).charAt(id % columns * 2 + 1 + offsets[side][1]);
                    Object expected = wall == '#' ? Integer.MAX_VALUE : wall == ' ' ? 0 : (int) wall;
                    Object found = get(room, getters[side]);
                    if (!expected.toString().equals(String.valueOf(found))) {
                        return getters[side] + "() gives " + found + " for '" + wall + "', not " + expected;
                    }
                }
            }
            return null;
        } catch (NoSuchMethodException otherClasses) {
            // These are not the exercise's classes with a change, so the answers alone must tell.
            return null;
        } catch (Throwable thrown) {
            return describe(thrown.getCause() == null ? thrown : thrown.getCause());
        }
    }

    private static Object get(Object target, String name, Object... numbers) throws Exception {
        Class<?>[] types = new Class<?>[numbers.length];
        java.util.Arrays.fill(types, int.class);
        Method method = target.getClass().getDeclaredMethod(name, types);
        method.setAccessible(true);
        return method.invoke(target, numbers);
    }

    /** One short line, with the innermost place in the submission's own code. */
    private static String describe(Throwable thrown) {
        String words = thrown.toString().replaceAll("\\s+", " ");
        words = words.substring(0, Math.min(words.length(), 200));
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (!frame.getClassName().matches("(java|jdk|sun)\\..*|.*FearJudgeDriver.*")) {
                return words + " at " + frame.getFileName() + ":" + frame.getLineNumber();
            }
        }
        return words;
    }

    /** Counts text and discards it without encoding it, so that a chatty solver is not found too slow. */
    private static final class Silence extends PrintStream {
        /** About how many characters have been discarded. */
        static long count;

        Silence() {
            super(new OutputStream() {
                @Override public void write(int b) { count++; }
                @Override public void write(byte[] bytes, int offset, int length) { count += length; }
            });
        }

        private static void discard(Object value) {
            count += value instanceof CharSequence ? ((CharSequence) value).length() : 1;
        }

        @Override public void print(char c) { count++; }
        @Override public void print(String text) { discard(text); }
        @Override public void print(Object value) { discard(value); }
        @Override public void println() { count++; }
        @Override public void println(String text) { discard(text); }
        @Override public void println(Object value) { discard(value); }

        @Override public PrintStream format(String format, Object... values) {
            discard(format);
            return this;
        }
    }
}
