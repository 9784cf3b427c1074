import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/** Speaks the line protocol for a MazeSolver. It keeps to Java 8. */
public final class FearJudgeDriver {
    /** Enough for a recursive walk through the largest maze. */
    private static final long STACK_BYTES = 512L << 20;

    private MazeSolver solver;
    /** What making or initialising the solver threw; the next call reports it. */
    private Throwable setUpFailure;

    public static void main(String[] args) throws InterruptedException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        OutputStream out = new FileOutputStream(FileDescriptor.out);
        System.setIn(new ByteArrayInputStream(new byte[0]));
        System.setOut(new Silence());
        System.setErr(new Silence());
        Thread thread = new Thread(null, () -> new FearJudgeDriver().serve(in, out), "solver", STACK_BYTES);
        thread.start();
        thread.join();
        System.exit(0);
    }

    private void serve(BufferedReader in, OutputStream out) {
        try {
            for (String line = in.readLine(); line != null; line = in.readLine()) {
                if (line.equals("new")) {
                    solver = null;
                    setUpFailure = null;
                } else if (line.startsWith("load ")) {
                    load(line.substring("load ".length()));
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

    /** One short line, with the innermost place in the submission's own code. */
    private static String describe(Throwable thrown) {
        String words = thrown.toString().replaceAll("\\s+", " ");
        words = words.substring(0, Math.min(words.length(), 200));
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (!frame.getClassName().matches("(java|jdk|sun)\\..*")) {
                return words + " at " + frame.getFileName() + ":" + frame.getLineNumber();
            }
        }
        return words;
    }

    /** Discards text without first encoding it, so that a chatty solver is not found too slow. */
    private static final class Silence extends PrintStream {
        Silence() {
            super(new OutputStream() {
                @Override public void write(int b) {}
                @Override public void write(byte[] bytes, int offset, int length) {}
            });
        }

        @Override public void print(char c) {}
        @Override public void print(String text) {}
        @Override public void print(Object value) {}
        @Override public void println() {}
        @Override public void println(String text) {}
        @Override public void println(Object value) {}
        @Override public PrintStream format(String format, Object... values) { return this; }
    }
}
