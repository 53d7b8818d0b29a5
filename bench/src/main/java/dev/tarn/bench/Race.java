package dev.tarn.bench;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;

/** Times contenders in turn, so that a change in the machine's load falls on all of them. */
final class Race {
    /** Does its work once, and says how many milliseconds of that count. */
    interface Lap {
        double millis() throws Exception;
    }

    private Race() {}

    /** The median and spread of each contender. A different one goes first in each round. */
    static List<Timing> medians(int runs, List<Lap> contenders) throws Exception {
        double[][] times = new double[contenders.size()][runs];
        for (int run = 0; run < runs; run++) {
            for (int turn = 0; turn < contenders.size(); turn++) {
                int contender = (run + turn) % contenders.size();
                times[contender][run] = contenders.get(contender).millis();
            }
        }
        return Arrays.stream(times).map(Timing::of).toList();
    }

    static double millis(Callable<?> work) throws Exception {
        long start = System.nanoTime();
        work.call();
        return (System.nanoTime() - start) / 1e6;
    }
}
