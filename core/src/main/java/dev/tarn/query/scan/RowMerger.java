package dev.tarn.query.scan;

import dev.tarn.schema.Aggregation;
import dev.tarn.schema.Column;
import dev.tarn.schema.SequenceGroups;
import dev.tarn.schema.TableDefinition;
import dev.tarn.types.Conversions;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Sketches;
import dev.tarn.types.TarnException;
import dev.tarn.types.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** {@link MergeRule} in Java, for a machine without the engine. It merges the rows of one key, given oldest first. */
public final class RowMerger {
    private static final int NO_SEQUENCE = -1;

    private final List<Supplier<Part>> rules = new ArrayList<>();

    /** One column of the merged row. */
    private interface Part {
        void add(List<@Nullable Object> row);

        @Nullable
        Object result();
    }

    /** The rows of one key so far. */
    public static final class Merged {
        private final List<Part> parts;

        private Merged(List<Part> parts) {
            this.parts = parts;
        }

        public void add(List<@Nullable Object> row) {
            parts.forEach(part -> part.add(row));
        }

        public List<@Nullable Object> result() {
            List<@Nullable Object> row = new ArrayList<>(parts.size());
            parts.forEach(part -> row.add(part.result()));
            return row;
        }
    }

    /** Rows have the table's stored columns. */
    public RowMerger(TableDefinition table) {
        List<Column> columns = table.model().storedColumns();
        Map<Column, Column> groupSequences = SequenceGroups.of(table);
        for (Column column : columns) {
            int position = rules.size();
            int sequence = Optional.ofNullable(groupSequences.get(column))
                    .or(table.model()::sequence)
                    .map(columns::indexOf)
                    .orElse(NO_SEQUENCE);
            rules.add(
                    switch (table.model().isUnique() ? Aggregation.NONE : column.aggregation()) {
                        case NONE, REPLACE -> () -> new Latest(position, sequence);
                        case REPLACE_IF_NOT_NULL -> () -> new Chosen(position, order -> true);
                        case MIN -> () -> new Chosen(position, order -> order < 0);
                        case MAX -> () -> new Chosen(position, order -> order > 0);
                        case SUM -> () -> new Sum(position, column);
                        case BITMAP_UNION, HLL_UNION, QUANTILE_UNION -> () -> new Union(position, column.type());
                    });
        }
    }

    public Merged start() {
        List<Part> parts = new ArrayList<>(rules.size());
        rules.forEach(rule -> parts.add(rule.get()));
        return new Merged(parts);
    }

    /** The value that came last among those with the greatest sequence value. */
    private static final class Latest implements Part {
        private final int position;
        private final int sequence;
        private @Nullable Object value;
        private @Nullable Object rank;

        Latest(int position, int sequence) {
            this.position = position;
            this.sequence = sequence;
        }

        @Override
        public void add(List<@Nullable Object> row) {
            Object next = sequence == NO_SEQUENCE ? null : row.get(sequence);
            if (Values.compare(next, rank) >= 0) {
                rank = next;
                value = row.get(position);
            }
        }

        @Override
        public @Nullable Object result() {
            return value;
        }
    }

    /** One of the values that are not NULL. The test is of how a later one compares with that so far. */
    private static final class Chosen implements Part {
        private final int position;
        private final IntPredicate wins;
        private @Nullable Object value;

        Chosen(int position, IntPredicate wins) {
            this.position = position;
            this.wins = wins;
        }

        @Override
        public void add(List<@Nullable Object> row) {
            Object next = row.get(position);
            if (next != null && (value == null || wins.test(Values.compare(next, value)))) {
                value = next;
            }
        }

        @Override
        public @Nullable Object result() {
            return value;
        }
    }

    private static final class Sum implements Part {
        private final int position;
        private final Column column;
        private BigDecimal exact = BigDecimal.ZERO;
        private double floating;
        private boolean empty = true;

        Sum(int position, Column column) {
            this.position = position;
            this.column = column;
        }

        @Override
        public void add(List<@Nullable Object> row) {
            Object next = row.get(position);
            empty &= next == null;
            if (next instanceof Long number) {
                exact = exact.add(BigDecimal.valueOf(number));
            } else if (next instanceof BigInteger number) {
                exact = exact.add(new BigDecimal(number));
            } else if (next instanceof BigDecimal number) {
                exact = exact.add(number);
            } else if (next instanceof Number number) {
                floating += number.doubleValue();
            }
        }

        @Override
        public @Nullable Object result() {
            DataType type = column.type();
            if (empty || type.isFloating()) {
                return empty ? null : Conversions.cast(floating, DataType.DOUBLE, type, ZoneOffset.UTC);
            }
            Object sum = Conversions.exactly(exact, type);
            if (sum == null) {
                throw new TarnException(
                        ErrorCode.OUT_OF_RANGE,
                        MergeRule.overflowOf(column) + exact.toPlainString(),
                        MergeRule.OVERFLOW_FIX);
            }
            return sum;
        }
    }

    private static final class Union implements Part {
        private static final int LEAST_WAITING_CHARACTERS = 1 << 20;

        private final int position;
        private final DataType type;
        private final List<String> waiting = new ArrayList<>();
        private long room = LEAST_WAITING_CHARACTERS;

        Union(int position, DataType type) {
            this.position = position;
            this.type = type;
        }

        /** As much waits as has been united, so that a large sketch is decoded only a few times. */
        @Override
        public void add(List<@Nullable Object> row) {
            if (row.get(position) instanceof String sketch) {
                waiting.add(sketch);
                room -= sketch.length();
            }
            if (room < 0) {
                String united = result();
                waiting.clear();
                waiting.add(united);
                room = Math.max(LEAST_WAITING_CHARACTERS, united.length());
            }
        }

        @Override
        public String result() {
            return Sketches.union(waiting, type);
        }
    }
}
