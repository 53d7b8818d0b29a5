package dev.tarn.write;

import dev.tarn.catalog.Partition;
import dev.tarn.catalog.Table;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Words the failure of a write at a row that none of its partitions takes. */
record NoPartition(String place, String fix) implements Serializable {
    static NoPartition in(Table table, List<Partition> named) {
        return named.size() < table.partitions().size()
                ? new NoPartition(
                        named.stream().map(Partition::name).collect(Collectors.joining(", ", "PARTITION (", ")")),
                        "Name its partition too, or leave the row out.")
                : new NoPartition(
                        table.toString(), "Add one with ALTER TABLE ... ADD PARTITION, or leave the row out.");
    }

    TarnException failure(String row, @Nullable String tuple) {
        return new TarnException(
                ErrorCode.NO_PARTITION,
                "Cannot load " + row + ": there is no partition for this tuple, " + tuple + ", in " + place,
                fix);
    }
}
