package dev.tarn.schema;

import dev.tarn.schema.PartitionDraft.Fixed;
import dev.tarn.schema.PartitionDraft.Named;
import dev.tarn.schema.PartitionDraft.Stepped;
import dev.tarn.schema.PartitionDraft.Value;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import dev.tarn.types.ValueText;
import java.math.BigInteger;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;

/** Spells {@code FROM ... TO ... INTERVAL} out as fixed ranges, with Doris's names. */
final class SteppedRanges {
    private static final int MOST_RANGES = 4096;
    private static final String PREFIX = "p_";
    private static final DataType FINEST = DataType.datetime(DataType.MAX_TIME_SCALE);

    private final Stepped draft;
    private final List<Named> ranges = new ArrayList<>();

    private SteppedRanges(Stepped draft) {
        this.draft = draft;
    }

    static List<Named> expand(Stepped draft, List<Column> columns, ZoneId zone) {
        SteppedRanges steps = new SteppedRanges(draft);
        if (columns.size() != 1 || draft.from().size() != 1 || draft.to().size() != 1) {
            throw steps.invalid("works on one partition column", "List the ranges one by one.");
        }
        if (draft.step() < 1) {
            throw steps.invalid("needs an interval larger than zero", "Give 1 or more.");
        }
        DataType type = columns.get(0).type();
        Word unit = draft.unit();
        if (type.is(DataType.Kind.TIMESTAMPTZ)) {
            throw steps.invalid("cannot step through a TIMESTAMPTZ", "List the partitions.");
        }
        if (type.isDate() == (unit == null)) {
            throw steps.invalid(
                    "takes a time unit for a date column, and none for an integer",
                    unit == null ? "Add one, as in INTERVAL 1 DAY." : "Remove the unit.");
        }
        if (unit == null) {
            steps.addNumbers();
        } else {
            steps.addPeriods(PeriodUnit.of(unit, type), zone);
        }
        if (steps.ranges.isEmpty()) {
            throw steps.invalid("must start below its end", "Swap the values or move one.");
        }
        return steps.ranges;
    }

    private void addNumbers() {
        BigInteger low = number(draft.from().get(0).word());
        BigInteger end = number(draft.to().get(0).word());
        while (low.compareTo(end) < 0) {
            BigInteger high = low.add(BigInteger.valueOf(draft.step())).min(end);
            add(low + "_" + high, low.toString(), high.toString());
            low = high;
        }
    }

    private void addPeriods(PeriodUnit unit, ZoneId zone) {
        LocalDateTime low = unit.read(draft.from().get(0).word(), zone);
        LocalDateTime end = unit.read(draft.to().get(0).word(), zone);
        while (low.isBefore(end)) {
            LocalDateTime high = unit.after(low, draft.step());
            // Doris lets the last range of days run past the end.
            if (unit != PeriodUnit.DAY && high.isAfter(end)) {
                high = end;
            }
            add(unit.suffix(low), ValueText.of(low, FINEST), ValueText.of(high, FINEST));
            low = high;
        }
    }

    private void add(String suffix, String low, String high) {
        if (ranges.size() == MOST_RANGES) {
            throw new TarnException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "FROM ... TO would make more than " + MOST_RANGES + " partitions",
                    draft.position(),
                    "Use a longer interval or a shorter span.");
        }
        Word name = new Word(PREFIX + suffix, draft.position());
        ranges.add(new Named(name, false, new Fixed(bound(low), bound(high)), draft.properties()));
    }

    private List<Value> bound(String text) {
        return List.of(new Value(Value.Kind.LITERAL, new Word(text, draft.position())));
    }

    private static BigInteger number(Word word) {
        if (!word.text().matches("[+-]?\\d{1,39}")) {
            throw word.invalid(word + " is not a whole number", "Give FROM and TO as the column's values.");
        }
        return new BigInteger(word.text());
    }

    private TarnException invalid(String complaint, String fix) {
        return new TarnException(ErrorCode.INVALID_DEFINITION, "FROM ... TO " + complaint, draft.position(), fix);
    }
}
