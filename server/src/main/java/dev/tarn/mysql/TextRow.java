package dev.tarn.mysql;

import dev.tarn.types.CellSink;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.Rows;
import dev.tarn.types.TarnException;
import dev.tarn.types.ValueText;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Writes rows of the text protocol. The primitive forms print what {@link ValueText} does, without its objects. */
class TextRow implements CellSink {
    static final long MICROS_PER_SECOND = 1_000_000;
    static final long MICROS_PER_DAY = 86_400 * MICROS_PER_SECOND;

    private static final int NULL = 0xFB;
    private static final long[] POWERS_OF_TEN =
            LongStream.iterate(1, power -> power * 10).limit(19).toArray();

    final DataType[] types;
    final Output out;

    TextRow(List<Field> fields, Output out) {
        this.types = fields.stream().map(Field::type).toArray(DataType[]::new);
        this.out = out;
    }

    void write(Rows rows) {
        rows.send(this);
    }

    @Override
    public void value(int column, @Nullable Object value) {
        if (value == null) {
            out.oneByte(NULL);
        } else if (value instanceof byte[] bytes) {
            out.lengthPrefixed(bytes);
        } else {
            out.lengthPrefixed(ValueText.of(value, types[column]));
        }
    }

    @Override
    public void whole(int column, long value) {
        number(value, 0);
    }

    @Override
    public void unscaled(int column, long digits) {
        number(digits, types[column].scale());
    }

    private void number(long value, int scale) {
        if (value == Long.MIN_VALUE || scale >= POWERS_OF_TEN.length) {
            out.lengthPrefixed(BigDecimal.valueOf(value, scale).toPlainString());
            return;
        }
        long magnitude = Math.abs(value);
        long whole = scale == 0 ? magnitude : magnitude / POWERS_OF_TEN[scale];
        int count = 1;
        while (count < POWERS_OF_TEN.length && whole >= POWERS_OF_TEN[count]) {
            count++;
        }
        out.oneByte((value < 0 ? 1 : 0) + count + fractionLength(scale));
        if (value < 0) {
            out.oneByte('-');
        }
        out.digits(whole, count);
        fraction(magnitude, scale);
    }

    @Override
    public void date(int column, int epochDay) {
        out.oneByte(10);
        day(epochDay);
    }

    @Override
    public void datetime(int column, long epochMicros) {
        int scale = types[column].scale();
        long micros = Math.floorMod(epochMicros, MICROS_PER_DAY);
        long seconds = micros / MICROS_PER_SECOND;
        out.oneByte(19 + fractionLength(scale));
        day(Math.floorDiv(epochMicros, MICROS_PER_DAY));
        out.oneByte(' ').digits(seconds / 3600, 2);
        out.oneByte(':').digits(seconds / 60 % 60, 2);
        out.oneByte(':').digits(seconds % 60, 2);
        fraction(micros / POWERS_OF_TEN[DataType.MAX_TIME_SCALE - scale], scale);
    }

    @Override
    public void text(int column, ByteBuffer bytes, int offset, int length) {
        out.lengthPrefixed(bytes, offset, length);
    }

    private void day(long epochDay) {
        LocalDate date = checked(LocalDate.ofEpochDay(epochDay));
        out.digits(date.getYear(), 4);
        out.oneByte('-').digits(date.getMonthValue(), 2);
        out.oneByte('-').digits(date.getDayOfMonth(), 2);
    }

    /** A file that another program wrote may hold a year that clients cannot read. */
    static LocalDate checked(LocalDate date) {
        if (date.getYear() < 0 || date.getYear() > 9999) {
            throw new TarnException(
                    ErrorCode.OUT_OF_RANGE, "The date " + date + " is out of range", "Years run from 0 to 9999.");
        }
        return date;
    }

    private static int fractionLength(int scale) {
        return scale == 0 ? 0 : scale + 1;
    }

    private void fraction(long digits, int scale) {
        if (scale > 0) {
            out.oneByte('.').digits(digits, scale);
        }
    }
}
