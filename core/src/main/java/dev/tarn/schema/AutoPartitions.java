package dev.tarn.schema;

import dev.tarn.schema.PartitionBounds.Range;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import dev.tarn.types.ValueText;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The partition that an AUTO table makes for a row that has none, under Doris's name for it. */
public final class AutoPartitions {
    private static final int MOST_PARTITIONS = 2_000;

    private AutoPartitions() {}

    /** {@code existing} holds the temporary partitions too, since their names are taken. */
    public static PartitionDefinition forRow(
            TableDefinition table, List<PartitionDefinition> existing, List<?> tuple, int buckets) {
        requireRoom(existing.size());
        List<Column> columns = table.partitionColumns();
        CalendarUnit unit = table.partitioning().autoUnit();
        if (unit == null) {
            PartitionBounds bounds = new PartitionBounds.Listed(List.of(new ArrayList<>(tuple)));
            return PartitionDefinition.of(table, unused(listName(columns, tuple), existing), bounds, buckets);
        }
        Range range = freeRange(unit, columns.get(0).type(), tuple, existing);
        Object start = range.lower().values().get(0);
        return PartitionDefinition.of(table, unused(PartitionNames.ofRange(moment(start)), existing), range, buckets);
    }

    /** Fails if a table with so many partitions can get no more. */
    public static void requireRoom(int existing) {
        if (existing >= MOST_PARTITIONS) {
            throw new TarnException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "A table with automatic partitions can have at most " + MOST_PARTITIONS
                            + ", and this write needs more",
                    "Drop some partitions, or partition by a coarser value.");
        }
    }

    /** The row's period, less whatever ranges that were made by hand have taken of it. */
    private static Range freeRange(
            CalendarUnit unit, DataType type, List<?> tuple, List<PartitionDefinition> existing) {
        CalendarUnit period =
                type.is(DataType.Kind.DATE) && unit.compareTo(CalendarUnit.DAY) > 0 ? CalendarUnit.DAY : unit;
        LocalDateTime start = period.startOf(moment(tuple.get(0)));
        RangeBound lower = RangeBound.at(start, type);
        RangeBound upper = RangeBound.at(period.plus(start, 1), type);
        for (PartitionDefinition partition : existing) {
            if (!partition.isTemporary() && partition.bounds() instanceof Range taken) {
                if (taken.upper().isAtOrBelow(tuple)) {
                    lower = Collections.max(List.of(lower, taken.upper()));
                } else {
                    upper = Collections.min(List.of(upper, taken.lower()));
                }
            }
        }
        return new Range(lower, upper);
    }

    private static LocalDateTime moment(Object value) {
        return value instanceof LocalDate date ? date.atStartOfDay() : (LocalDateTime) value;
    }

    private static String listName(List<Column> columns, List<?> tuple) {
        return PartitionNames.ofList(IntStream.range(0, tuple.size())
                .<@Nullable String>mapToObj(i -> tuple.get(i) == null
                        ? null
                        : ValueText.of(tuple.get(i), columns.get(i).type()))
                .toList());
    }

    /** Names match in any letter case, so 'Oslo' and 'oslo' would otherwise share one. */
    private static String unused(String name, List<PartitionDefinition> existing) {
        Set<String> taken =
                existing.stream().map(partition -> Names.fold(partition.name())).collect(Collectors.toSet());
        String free = name;
        for (int copy = 2; taken.contains(Names.fold(free)); copy++) {
            free = name + "_" + copy;
        }
        return free;
    }
}
