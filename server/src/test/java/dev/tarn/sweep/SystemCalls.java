package dev.tarn.sweep;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;

/** The Java side of {@code interpose.c}, which must be preloaded. */
final class SystemCalls {
    private static final int INPUT_OUTPUT_ERROR = 5;

    // The C library is the whole process's, so this is too.
    private static volatile Listener listener = (call, path) -> true;

    interface Listener {
        /** Hears of a call before it is made, and says whether it may succeed. */
        boolean allows(String call, Path path);
    }

    private SystemCalls() {}

    /** Gives the directory below which calls are heard. */
    static Path start() {
        System.load(System.getenv("LD_PRELOAD"));
        connect();
        return Path.of(System.getenv("SWEEP_ROOT"));
    }

    static void tell(Listener next) {
        listener = next;
    }

    /** No other thread's call is made meanwhile, and the work's own are not heard. */
    static <T> T alone(Supplier<T> work) {
        boolean taken = takeTurn();
        try {
            return work.get();
        } finally {
            if (taken) {
                endTurn();
            }
        }
    }

    private static native void connect();

    private static native boolean takeTurn();

    private static native void endTurn();

    /** A call that has nothing to do, such as deleting what is not there, is no step. */
    static int before(String call, String name) {
        Path path = Path.of(name).normalize();
        boolean idle = switch (call) {
            case "create" -> Files.exists(path) || !Files.exists(path.getParent());
            case "open" -> !Files.isRegularFile(path);
            case "delete" -> !Files.exists(path) || holdsAnything(path);
            default -> false;
        };
        return idle || listener.allows(call, path) ? 0 : INPUT_OUTPUT_ERROR;
    }

    private static boolean holdsAnything(Path path) {
        String[] names = path.toFile().list();
        return names != null && names.length > 0;
    }
}
