package dev.tarn.schema;

import dev.tarn.schema.PartitionDraft.Value;
import dev.tarn.types.Conversions;
import dev.tarn.types.DataType;
import dev.tarn.types.TarnException;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns the values written in a partition list into values of the partition columns. */
final class BoundReader {

    private static final LocalDate FIRST_DAY = LocalDate.of(0, 1, 1);

    private final List<Column> columns;
    private final ZoneId zone;

    BoundReader(List<Column> columns, ZoneId zone) {
        this.columns = columns;
        this.zone = zone;
    }

    /** How the minimum is written for a RANGE column of this type. */
    static Object least(DataType type) {
        if (type.isMoment()) {
            return type.is(DataType.Kind.DATE) ? FIRST_DAY : FIRST_DAY.atStartOfDay();
        }
        BigInteger least = BigInteger.ONE.shiftLeft(type.bits() - 1).negate();
        return type.is(DataType.Kind.LARGEINT) ? least : (Object) least.longValue();
    }

    RangeBound bound(List<Value> written) {
        if (written.size() > columns.size()) {
            throw wrongCount(written);
        }
        List<Object> values = new ArrayList<>();
        for (Value value : written) {
            if (value.kind() == Value.Kind.MAXVALUE) {
                return new RangeBound(values, true);
            }
            if (value.kind() == Value.Kind.NULL) {
                throw value.word()
                        .invalid("A range cannot end at NULL", "NULL goes to the range that starts at the minimum.");
            }
            values.add(literal(value.word(), columns.get(values.size())));
        }
        // A type's least value is how Doris writes the minimum, so such a range takes NULL too.
        int last = values.size() - 1;
        while (last >= 0 && values.get(last).equals(least(columns.get(last).type()))) {
            values.remove(last--);
        }
        return new RangeBound(values, false);
    }

    List<@Nullable Object> tuple(List<Value> written) {
        if (written.size() != columns.size()) {
            throw wrongCount(written);
        }
        List<@Nullable Object> tuple = new ArrayList<>();
        for (Value value : written) {
            Column column = columns.get(tuple.size());
            if (value.kind() == Value.Kind.MAXVALUE) {
                throw value.word().invalid("MAXVALUE cannot stand in a LIST partition", "List the values.");
            }
            if (value.kind() == Value.Kind.NULL && !column.nullable()) {
                throw value.word()
                        .invalid("NULL is listed for the NOT NULL column '" + column.name() + "'", "Remove it.");
            }
            tuple.add(value.kind() == Value.Kind.NULL ? null : literal(value.word(), column));
        }
        return tuple;
    }

    private Object literal(Word word, Column column) {
        DataType type = column.type();
        Object value = Conversions.fit(word.text(), DataType.STRING, type, zone);
        if (value == null || (type.isMoment() && !isExact(word.text(), value, type))) {
            throw word.invalid(
                    "The partition value " + word + " does not fit column '" + column.name() + "', which is " + type,
                    "Give a value that the column can hold exactly.");
        }
        return value;
    }

    /** A bound that lost its time of day, or was rounded, would not divide the rows where it says. */
    private boolean isExact(String text, Object value, DataType type) {
        DataType finest = type.isDate()
                ? DataType.datetime(DataType.MAX_TIME_SCALE)
                : DataType.timestamptz(DataType.MAX_TIME_SCALE);
        return Objects.equals(
                Conversions.cast(text, DataType.STRING, finest, zone), Conversions.cast(value, type, finest, zone));
    }

    private TarnException wrongCount(List<Value> written) {
        return written.get(0)
                .word()
                .invalid(
                        "The number of partition values is " + written.size() + ", but that of partition columns is "
                                + columns.size(),
                        "Give a value for each column, in one pair of parentheses.");
    }
}
