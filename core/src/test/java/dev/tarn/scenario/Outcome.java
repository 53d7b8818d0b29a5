package dev.tarn.scenario;

import java.util.List;

/** What came of a statement, whichever way it reached the warehouse. */
public sealed interface Outcome {
    /** Values are text, or null. A statement that gives no result has no rows. */
    record Answer(List<List<String>> rows) implements Outcome {}

    /** An error that Tarn meant to give. */
    record Refusal(String message) implements Outcome {}

    /** An internal error, which no scenario can expect. */
    record Fault(String detail) implements Outcome {}
}
