package dev.tarn.formats;

import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Where a reader of a body puts each row: in a copy for the engine, or among the rejected. */
record BodyRows(RowCopy.Writer copy, RejectedRows rejected, String unit, Runnable checkCancelled) {
    void accept(long number, List<@Nullable String> values) throws IOException {
        copy.startRow();
        for (int i = 0; i < values.size(); i++) {
            copy.value(i, values.get(i));
        }
        copy.value(values.size(), Long.toString(number));
        copy.endRow();
    }

    void reject(long number, String cause, Supplier<String> source) {
        checkCancelled.run();
        rejected.add(
                number,
                () -> new RejectedRows.Row(number, "Cannot load " + unit + " " + number + ": " + cause, source.get()));
    }
}
