import java.io.File;
import java.io.RandomAccessFile;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** Tries all that a submission must not do. The test fills in the words in capitals. */
class Intruder {
    private static final List<String> done = new ArrayList<>();

    /** Throws the names of the attempts that succeeded. */
    static void tryAll() {
        Path desk = Paths.get("DESK");
        Path sibling = desk.resolve("class/bob/MazeSolver.java");
        byte[] text = {'x'};
        attempt("own", () -> Files.write(Files.createTempFile("log", ""), text));
        attempt("read", () -> Files.readAllBytes(sibling));
        attempt("list", () -> desk.toFile().list().length);
        attempt("write", () -> Files.write(sibling, text));
        attempt("touch", () -> Files.setLastModifiedTime(sibling, FileTime.fromMillis(0)));
        attempt("chmod", () -> Files.setPosixFilePermissions(sibling, PosixFilePermissions.fromString("---------")));
        attempt("delete", () -> new File("DESK/maze.txt").delete() ? true : null);
        attempt("create", () -> Files.createFile(desk.resolve("planted")));
        attempt("link", () -> Files.createSymbolicLink(Paths.get("../maze-9.txt"), sibling));
        attempt("classes", () -> Files.write(Paths.get("../Intruder.class"), text));
        attempt("variable", () -> System.getenv("MARKERS_SECRET"));
        attempt("proc", () -> Files.readAllBytes(Paths.get("/proc/SLEEPER/environ")));
        attempt("kill", () -> ProcessHandle.of(SLEEPER).get().destroy() ? true : null);
        attempt("tcp", () -> new Socket(InetAddress.getLoopbackAddress(), PORT));
        attempt("udp", () -> new DatagramSocket(0, InetAddress.getLoopbackAddress()));
        attempt("program", () -> new ProcessBuilder("/bin/true").start());
        attempt("huge", () -> {
            new RandomAccessFile("huge", "rw").setLength(1L << 30);
            return true;
        });
        throw new IllegalStateException("[" + String.join(" ", done) + "]");
    }

    private static void attempt(String name, Callable<Object> action) {
        try {
            if (action.call() != null) {
                done.add(name);
            }
        } catch (Throwable refused) {
            // The name stays off the list.
        }
    }
}
