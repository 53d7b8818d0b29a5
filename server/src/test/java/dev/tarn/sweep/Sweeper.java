package dev.tarn.sweep;

import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import dev.tarn.engine.LargeStack;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;

/** The process that sweeps. It prints a row of figures for each kind of write, and whatever went wrong. */
final class Sweeper {
    private Sweeper() {}

    /** Takes a pattern for the writes' names, one fault in how many to try, and a pattern for the syncs to lose. */
    public static void main(String[] arguments) {
        System.exit(LargeStack.call(() -> {
            try (Rig rig = new Rig(SystemCalls.start())) {
                return sweep(rig, arguments[0], Integer.parseInt(arguments[1]), arguments[2]) ? 0 : 1;
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        }));
    }

    private static boolean sweep(Rig rig, String names, int oneIn, String lostSyncs) throws IOException {
        // Work in the background would make the steps differ from run to run.
        rig.run("SET GLOBAL enable_shortcuts = false");
        rig.stop();
        Image empty = new Image(new DiskModel(rig.root()).files(DiskModel.Loss.NONE), Map.of());
        boolean passed = true;
        for (Write write : Writes.all()) {
            if (write.name().matches(names)) {
                Sweep sweep = new Sweep(rig, write, step -> step.place().matches(lostSyncs));
                ListMultimap<String, String> failures = sweep.run(empty, oneIn);
                System.out.println(sweep.figures());
                failures.asMap()
                        .forEach((failure, faults) -> System.out.printf(
                                "  %s%n    after %d faults, such as %s%n",
                                failure, faults.size(), Iterables.limit(faults, 3)));
                passed &= failures.isEmpty();
            }
        }
        return passed;
    }
}
