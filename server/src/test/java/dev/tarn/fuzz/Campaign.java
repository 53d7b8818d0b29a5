package dev.tarn.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Ascii;
import com.google.common.base.Throwables;
import dev.tarn.engine.LargeStack;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** One run of a fuzzer. It counts how far the inputs get, and keeps the shortest input for each kind of fault. */
public final class Campaign {
    private static final Duration TIME_TO_CANCEL = Duration.ofSeconds(2);
    private static final Duration HANG = Duration.ofSeconds(60);

    public interface Work {
        void run() throws Exception;
    }

    private record Attempt(String input, long start) {}

    private record Fault(String input, Throwable failure) {}

    private final Map<String, Long> counts = new LinkedHashMap<>();
    private final Map<String, Fault> faults = new TreeMap<>();
    private volatile Attempt running;
    private volatile Runnable cancel = () -> {};
    private long inputs;

    public long inputs() {
        return inputs;
    }

    /** An input may ask for any amount of work, so a slow one is cancelled. Only one that then goes on has hung. */
    void cancelWith(Runnable action) {
        cancel = action;
    }

    /** Tries one input. A refusal is fine; any other failure is a fault. */
    public void attempt(String input, Work work) {
        inputs++;
        watch(input, work);
    }

    /** The same for what is no fuzzed input, but makes the state for some. */
    void watch(String input, Work work) {
        running = new Attempt(input, System.nanoTime());
        try {
            work.run();
        } catch (Exception | AssertionError | VirtualMachineError failure) {
            if (!(failure instanceof TarnException known) || known.code().kind() == ErrorCode.Kind.INTERNAL) {
                faults.merge(
                        kindOf(failure),
                        new Fault(input, failure),
                        (one, other) -> one.input().length() <= other.input().length() ? one : other);
            }
        } finally {
            running = null;
        }
    }

    public void reached(String stage) {
        counts.merge(stage, 1L, Long::sum);
    }

    /** Fails if the fuzzer met a fault, or if a stage was never reached. */
    void conduct(String name, List<String> stages, Work fuzzer) throws Exception {
        stages.forEach(stage -> counts.put(stage, 0L));
        FutureTask<Void> task = new FutureTask<>(() -> {
            fuzzer.run();
            return null;
        });
        new LargeStack(task).start();
        while (!finishesSoon(task)) {
            checkProgress();
        }
        System.out.println(name + ": " + inputs + " inputs, " + counts + ", " + faults.size() + " faults");
        assertThat(report()).as("the faults of %s", name).isEmpty();
        assertThat(counts).as("inputs by how far they got").doesNotContainValue(0L);
    }

    private static boolean finishesSoon(Future<?> task) throws InterruptedException, ExecutionException {
        try {
            task.get(100, TimeUnit.MILLISECONDS);
            return true;
        } catch (TimeoutException stillRunning) {
            return false;
        }
    }

    private void checkProgress() {
        Attempt attempt = running;
        Duration taken = Duration.ofNanos(attempt == null ? 0 : System.nanoTime() - attempt.start());
        if (taken.compareTo(HANG) > 0) {
            throw new AssertionError("This input hangs: " + attempt.input() + report());
        }
        if (taken.compareTo(TIME_TO_CANCEL) > 0) {
            cancel.run();
        }
    }

    private String report() {
        StringBuilder report = new StringBuilder();
        faults.forEach((kind, fault) -> report.append("\n%s\n  %s\n  at %s"
                .formatted(
                        Ascii.truncate(fault.input(), 600, "…"),
                        Ascii.truncate(fault.failure().toString(), 300, "…"),
                        placeOf(fault.failure()))));
        return report.toString();
    }

    private static String kindOf(Throwable failure) {
        String words = failure.toString().replaceAll("(?s)['\"].*|\\d", "");
        return placeOf(failure) + Ascii.truncate(words, 140, "");
    }

    private static List<String> placeOf(Throwable failure) {
        return Arrays.stream(Throwables.getRootCause(failure).getStackTrace())
                .filter(frame -> frame.getClassName().startsWith("dev.tarn"))
                .limit(2)
                .map(frame -> frame.getFileName() + ":" + frame.getLineNumber())
                .toList();
    }
}
