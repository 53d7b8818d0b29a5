package dev.tarn.bench;

import java.io.PrintStream;

/** One measurement. It prints its figures, and throws if an answer is wrong. {@link Bench} lists them all. */
interface Workload {
    void run(Lab lab, PrintStream out) throws Exception;
}
