package dev.tarn.types;

import java.io.Serializable;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A Doris type. {@code precision} is a DECIMAL's digits or a CHAR's or VARCHAR's length in bytes; {@code scale} is
 * the digits after the point of a DECIMAL, DATETIME or TIME.
 */
public record DataType(Kind kind, int precision, int scale, List<Field> children) implements Serializable {
    public static final int MAX_DECIMAL_PRECISION = 38;
    public static final int MAX_DECIMAL256_PRECISION = 76;
    public static final int MAX_TIME_SCALE = 6;
    public static final int MAX_CHAR_LENGTH = 255;
    public static final int MAX_VARCHAR_LENGTH = 65533;

    /** Each kind names the Java class of its values. Integers stand in order of width. */
    public enum Kind {
        /** The type of a bare NULL. */
        NULL,
        /** Boolean. */
        BOOLEAN,
        /** Long, as are SMALLINT, INT and BIGINT. */
        TINYINT,
        SMALLINT,
        INT,
        BIGINT,
        /** BigInteger. */
        LARGEINT,
        /** BigDecimal, at the type's scale. */
        DECIMAL,
        /** BigDecimal too: a DECIMAL of more digits than the engine's own can have. */
        DECIMAL256,
        /** Float. */
        FLOAT,
        /** Double. */
        DOUBLE,
        /** LocalDate. */
        DATE,
        /** LocalDateTime. */
        DATETIME,
        /** LocalDateTime, in UTC. Clients read it as text in their session's zone. */
        TIMESTAMPTZ,
        /** Duration: it may be negative or longer than a day. */
        TIME,
        /** String, as are VARCHAR, STRING and JSON. */
        CHAR,
        VARCHAR,
        STRING,
        JSON,
        /** byte[]. */
        VARBINARY,
        /** Long. */
        IPV4,
        /** BigInteger. */
        IPV6,
        /** A List of its elements. A MAP is a List of entries, each a List of a key and a value. */
        ARRAY,
        MAP,
        /** A List of its members. */
        STRUCT,
        /** String: the encoding of a {@link Bitmap}, or for HLL of an {@link Hll}. Clients read both as NULL. */
        BITMAP,
        HLL,
        /** String: the encoding of a {@link Quantiles}. Clients read it as NULL. */
        QUANTILE_STATE
    }

    public static final DataType NULL = of(Kind.NULL);
    public static final DataType BOOLEAN = of(Kind.BOOLEAN);
    public static final DataType TINYINT = of(Kind.TINYINT);
    public static final DataType SMALLINT = of(Kind.SMALLINT);
    public static final DataType INT = of(Kind.INT);
    public static final DataType BIGINT = of(Kind.BIGINT);
    public static final DataType LARGEINT = of(Kind.LARGEINT);
    public static final DataType FLOAT = of(Kind.FLOAT);
    public static final DataType DOUBLE = of(Kind.DOUBLE);
    public static final DataType DATE = of(Kind.DATE);
    public static final DataType DATETIME = datetime(0);
    public static final DataType VARCHAR = varchar(MAX_VARCHAR_LENGTH);
    public static final DataType STRING = of(Kind.STRING);
    public static final DataType JSON = of(Kind.JSON);
    public static final DataType VARBINARY = of(Kind.VARBINARY);
    public static final DataType IPV4 = of(Kind.IPV4);
    public static final DataType IPV6 = of(Kind.IPV6);
    public static final DataType BITMAP = of(Kind.BITMAP);
    public static final DataType HLL = of(Kind.HLL);
    public static final DataType QUANTILE_STATE = of(Kind.QUANTILE_STATE);

    public DataType {
        children = List.copyOf(children);
    }

    private static DataType of(Kind kind) {
        return new DataType(kind, 0, 0, List.of());
    }

    public static DataType decimal(int precision, int scale) {
        requireRange("The precision of DECIMAL", precision, 1, MAX_DECIMAL256_PRECISION);
        requireRange("The scale of this DECIMAL", scale, 0, precision);
        return new DataType(
                precision > MAX_DECIMAL_PRECISION ? Kind.DECIMAL256 : Kind.DECIMAL, precision, scale, List.of());
    }

    public static DataType datetime(int scale) {
        requireRange("The scale of DATETIME", scale, 0, MAX_TIME_SCALE);
        return new DataType(Kind.DATETIME, 0, scale, List.of());
    }

    public static DataType timestamptz(int scale) {
        requireRange("The scale of TIMESTAMPTZ", scale, 0, MAX_TIME_SCALE);
        return new DataType(Kind.TIMESTAMPTZ, 0, scale, List.of());
    }

    public static DataType time(int scale) {
        requireRange("The scale of TIME", scale, 0, MAX_TIME_SCALE);
        return new DataType(Kind.TIME, 0, scale, List.of());
    }

    public static DataType character(int length) {
        requireRange("The length of CHAR", length, 1, MAX_CHAR_LENGTH);
        return new DataType(Kind.CHAR, length, 0, List.of());
    }

    public static DataType varchar(int length) {
        requireRange("The length of VARCHAR", length, 1, MAX_VARCHAR_LENGTH);
        return new DataType(Kind.VARCHAR, length, 0, List.of());
    }

    public static DataType array(DataType element) {
        return new DataType(Kind.ARRAY, 0, 0, List.of(new Field("element", element)));
    }

    public static DataType map(DataType key, DataType value) {
        return new DataType(Kind.MAP, 0, 0, List.of(new Field("key", key), new Field("value", value)));
    }

    public static DataType struct(List<Field> members) {
        return new DataType(Kind.STRUCT, 0, 0, members);
    }

    private static void requireRange(String subject, int value, int least, int most) {
        if (value < least || value > most) {
            throw new TarnException(
                    ErrorCode.INVALID_DEFINITION,
                    subject + " cannot be " + value,
                    "Give a number from " + least + " to " + most + ".");
        }
    }

    public boolean is(Kind other) {
        return kind == other;
    }

    public boolean isInteger() {
        return switch (kind) {
            case TINYINT, SMALLINT, INT, BIGINT, LARGEINT -> true;
            default -> false;
        };
    }

    public boolean isFloating() {
        return kind == Kind.FLOAT || kind == Kind.DOUBLE;
    }

    /** A DECIMAL of any precision. */
    public boolean isDecimal() {
        return kind == Kind.DECIMAL || kind == Kind.DECIMAL256;
    }

    public boolean isNumeric() {
        return isInteger() || isFloating() || isDecimal();
    }

    public boolean isText() {
        return kind == Kind.CHAR || kind == Kind.VARCHAR || kind == Kind.STRING;
    }

    /** DATE or DATETIME. */
    public boolean isDate() {
        return kind == Kind.DATE || kind == Kind.DATETIME;
    }

    /** DATE, DATETIME or TIMESTAMPTZ. */
    public boolean isMoment() {
        return isDate() || kind == Kind.TIMESTAMPTZ;
    }

    public boolean isIp() {
        return kind == Kind.IPV4 || kind == Kind.IPV6;
    }

    public boolean isNested() {
        return kind == Kind.ARRAY || kind == Kind.MAP || kind == Kind.STRUCT;
    }

    /** The type of an ARRAY's element (0), of a MAP's key (0) or value (1), or of a STRUCT's member. */
    public DataType child(int index) {
        return children.get(index).type();
    }

    /** What an ARRAY or a MAP is a list of. */
    public DataType entry() {
        return kind == Kind.MAP ? struct(children) : child(0);
    }

    /** The place of a STRUCT's member, or -1. */
    public int indexOf(String member) {
        return IntStream.range(0, children.size())
                .filter(i -> Names.same(children.get(i).name(), member))
                .findFirst()
                .orElse(-1);
    }

    /** Whether this type, or one at any depth inside it, passes the test. */
    public boolean contains(Predicate<DataType> test) {
        return test.test(this)
                || children.stream().anyMatch(child -> child.type().contains(test));
    }

    /** This type with STRING in place of itself, or of the types at any depth inside it, where the test holds. */
    public DataType withTextFor(Predicate<DataType> test) {
        if (test.test(this)) {
            return STRING;
        }
        return new DataType(
                kind,
                precision,
                scale,
                children.stream()
                        .map(child -> new Field(child.name(), child.type().withTextFor(test), child.nullable()))
                        .toList());
    }

    /** BITMAP, HLL or QUANTILE_STATE. */
    public boolean isSketch() {
        return kind == Kind.BITMAP || kind == Kind.HLL || kind == Kind.QUANTILE_STATE;
    }

    /** The width of an integer type. */
    public int bits() {
        return switch (kind) {
            case TINYINT -> 8;
            case SMALLINT -> 16;
            case INT -> 32;
            case BIGINT -> 64;
            case LARGEINT -> 128;
            default -> throw new IllegalStateException(this + " is not an integer type");
        };
    }

    /** The type as Doris shows it. */
    @Override
    public String toString() {
        return toSql(member -> member);
    }

    /** The type as it is declared, given how to write the name of a STRUCT's member. */
    public String toSql(UnaryOperator<String> memberName) {
        String name = Names.fold(kind.name());
        return switch (kind) {
            case DECIMAL, DECIMAL256 -> "decimal(" + precision + "," + scale + ")";
            case CHAR, VARCHAR -> name + "(" + precision + ")";
            case DATETIME, TIMESTAMPTZ, TIME -> scale == 0 ? name : name + "(" + scale + ")";
            case STRING -> "text";
            case ARRAY, MAP, STRUCT ->
                children.stream()
                        .map(child -> (kind == Kind.STRUCT ? memberName.apply(child.name()) + ":" : "")
                                + child.type().toSql(memberName))
                        .collect(Collectors.joining(",", name + "<", ">"));
            default -> name;
        };
    }
}
