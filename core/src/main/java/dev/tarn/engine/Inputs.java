package dev.tarn.engine;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The files that a statement's SQL names. The engine does not notice a file that changes under it, so a call's outcome
 * counts only after the files in its SQL have been checked. A comment in the SQL says which those are.
 */
public final class Inputs {
    private static final Pattern MARK = Pattern.compile("/\\* inputs (\\d{1,9}) \\*/");

    /** Some files that are read together. */
    public interface Watched extends AutoCloseable {
        /** Throws if they may have changed since they were named. */
        void check();

        /** Whether any could be read elsewhere if it failed. The answer may take a while. */
        boolean haveOtherCopies();

        @Override
        void close();
    }

    private final List<Watched> watched = new ArrayList<>();

    Inputs() {}

    /** Gives the text that must stand in the SQL beside the files' names. They are closed when the statement ends. */
    public synchronized String watch(Watched files) {
        watched.add(files);
        return "/* inputs " + (watched.size() - 1) + " */";
    }

    /** Those that this SQL reads. */
    public synchronized List<Watched> of(String sql) {
        List<Watched> found = new ArrayList<>();
        for (Matcher mark = MARK.matcher(sql); !watched.isEmpty() && mark.find(); ) {
            int number = Integer.parseInt(mark.group(1));
            if (number < watched.size()) {
                found.add(watched.get(number));
            }
        }
        return found;
    }

    public synchronized void release() {
        watched.forEach(Watched::close);
        watched.clear();
    }

    /** A failure may be a changed file's doing, in which case the check's is the one to report. */
    static <T> T explained(List<Watched> files, Supplier<T> work) {
        try {
            return work.get();
        } catch (RuntimeException failure) {
            boolean stopped = failure instanceof TarnException known
                    && (known.code() == ErrorCode.CANCELLED || known.code() == ErrorCode.TIMED_OUT);
            if (!stopped) {
                files.forEach(Watched::check);
            }
            throw failure;
        }
    }
}
