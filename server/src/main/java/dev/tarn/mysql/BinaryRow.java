package dev.tarn.mysql;

import dev.tarn.types.Field;
import dev.tarn.types.Rows;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes the rows of a prepared statement. They differ from text rows in NULLs, integers, floats and times. */
final class BinaryRow extends TextRow {
    private static final int RESERVED_BITS = 2;

    private final int[] codes;
    private int nulls;

    BinaryRow(List<Field> fields, Output out) {
        super(fields, out);
        this.codes = fields.stream()
                .mapToInt(field -> WireType.of(field.type()).code())
                .toArray();
    }

    @Override
    void write(Rows rows) {
        nulls = out.oneByte(0).size();
        out.zeros((codes.length + RESERVED_BITS + 7) / 8);
        rows.send(this);
    }

    @Override
    public void value(int column, @Nullable Object value) {
        if (value == null) {
            out.setBit(nulls, column + RESERVED_BITS);
            return;
        }
        switch (codes[column]) {
            case WireType.TINY, WireType.SHORT, WireType.LONG, WireType.LONGLONG ->
                whole(column, value instanceof Boolean flag ? (flag ? 1 : 0) : ((Number) value).longValue());
            case WireType.FLOAT -> out.fixed(Float.floatToIntBits((Float) value), Float.BYTES);
            case WireType.DOUBLE -> out.fixed(Double.doubleToLongBits((Double) value), Double.BYTES);
            case WireType.DATE -> day(4, (LocalDate) value);
            case WireType.DATETIME -> {
                LocalDateTime moment = (LocalDateTime) value;
                moment(moment.toLocalDate(), moment.getLong(ChronoField.MICRO_OF_DAY));
            }
            case WireType.TIME -> time((Duration) value);
            default -> super.value(column, value);
        }
    }

    @Override
    public void whole(int column, long value) {
        out.fixed(value, WireType.integerWidth(codes[column]));
    }

    @Override
    public void date(int column, int epochDay) {
        day(4, LocalDate.ofEpochDay(epochDay));
    }

    @Override
    public void datetime(int column, long epochMicros) {
        moment(
                LocalDate.ofEpochDay(Math.floorDiv(epochMicros, MICROS_PER_DAY)),
                Math.floorMod(epochMicros, MICROS_PER_DAY));
    }

    private void moment(LocalDate date, long microOfDay) {
        day(4 + clockLength(microOfDay), date);
        clock(microOfDay);
    }

    private void time(Duration time) {
        long micros = time.abs().toNanos() / 1000;
        out.oneByte(5 + clockLength(micros)).oneByte(time.isNegative() ? 1 : 0).fixed(micros / MICROS_PER_DAY, 4);
        clock(micros % MICROS_PER_DAY);
    }

    private void day(int length, LocalDate date) {
        out.oneByte(length).fixed(checked(date).getYear(), 2);
        out.oneByte(date.getMonthValue()).oneByte(date.getDayOfMonth());
    }

    private static int clockLength(long micros) {
        return micros % MICROS_PER_SECOND == 0 ? 3 : 7;
    }

    private void clock(long microOfDay) {
        int seconds = (int) (microOfDay / MICROS_PER_SECOND);
        out.oneByte(seconds / 3600).oneByte(seconds / 60 % 60).oneByte(seconds % 60);
        if (microOfDay % MICROS_PER_SECOND != 0) {
            out.fixed(microOfDay % MICROS_PER_SECOND, 4);
        }
    }
}
