package dev.tarn.lake.iceberg;

import dev.tarn.formats.WantedRows;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.iceberg.Schema;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Type.TypeID;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.util.DateTimeUtil;

/** Says what a query wants as an Iceberg expression, which prunes by partition and by each file's bounds. */
final class Filters {
    private static final int MOST_SPANS = 200;

    /** Iceberg's bounds leave NaN out, which the engine sorts last; it orders UUIDs otherwise; nanoseconds are rounded. */
    private static final Set<TypeID> ORDERED_ALIKE = Set.of(
            TypeID.BOOLEAN, TypeID.INTEGER, TypeID.LONG, TypeID.DECIMAL, TypeID.DATE, TypeID.TIMESTAMP, TypeID.STRING);

    private final Schema read;
    private final Set<Schema> bound;
    private final ZoneId zone;

    /** Iceberg binds names to the schemas in {@code bound}, so a column prunes only if it is the same in all of them. */
    Filters(Schema read, List<Schema> bound, ZoneId zone) {
        this.read = read;
        this.bound = new HashSet<>(bound);
        this.zone = zone;
    }

    Expression of(WantedRows wanted) {
        return wanted.alternatives().stream()
                .map(columns -> columns.entrySet().stream()
                        .map(column -> column(column.getKey(), column.getValue()))
                        .reduce(Expressions.alwaysTrue(), Expressions::and))
                .reduce(Expressions.alwaysFalse(), Expressions::or);
    }

    private Expression column(int index, WantedRows.Values values) {
        if (index >= read.columns().size() || !prunes(read.columns().get(index))) {
            return Expressions.alwaysTrue();
        }
        NestedField column = read.columns().get(index);
        List<WantedRows.Span> spans = values.spans();
        if (spans.size() > MOST_SPANS) {
            spans = List.of(new WantedRows.Span(
                    spans.get(0).least(), true, spans.get(spans.size() - 1).greatest(), true));
        }
        Expression nulls = values.orNull() ? Expressions.isNull(column.name()) : Expressions.alwaysFalse();
        return spans.stream().map(span -> span(column, span)).reduce(nulls, Expressions::or);
    }

    private boolean prunes(NestedField column) {
        return ORDERED_ALIKE.contains(column.type().typeId())
                && bound.stream().allMatch(schema -> {
                    NestedField same = schema.findField(column.name());
                    return same != null
                            && same.fieldId() == column.fieldId()
                            && same.type().equals(column.type());
                });
    }

    private Expression span(NestedField column, WantedRows.Span span) {
        String name = column.name();
        Object least = span.least() == null ? null : literal(span.least(), column.type(), ZoneOffset.MAX);
        Object greatest = span.greatest() == null ? null : literal(span.greatest(), column.type(), ZoneOffset.MIN);
        if (least != null && least.equals(greatest)) {
            return Expressions.equal(name, least);
        }
        Expression test = Expressions.notNull(name);
        if (least != null && !mayOverflowWhenTruncated(least, column.type())) {
            test = Expressions.and(
                    test,
                    span.withLeast()
                            ? Expressions.greaterThanOrEqual(name, least)
                            : Expressions.greaterThan(name, least));
        }
        if (greatest != null) {
            test = Expressions.and(
                    test,
                    span.withGreatest()
                            ? Expressions.lessThanOrEqual(name, greatest)
                            : Expressions.lessThan(name, greatest));
        }
        return test;
    }

    // Iceberg would wrap such a lower bound around to a great one, and leave every truncate partition out.
    private static boolean mayOverflowWhenTruncated(Object least, Type type) {
        return least instanceof Long number
                && (type.typeId() == TypeID.INTEGER
                        ? number < 0 && number < Integer.MIN_VALUE / 2
                        : number < Long.MIN_VALUE / 2);
    }

    /** Where the session's offset changes over time, the extreme one makes the span wide enough for any. */
    private Object literal(Object value, Type type, ZoneOffset extreme) {
        if (value instanceof LocalDateTime moment) {
            ZoneOffset offset =
                    zone.getRules().isFixedOffset() ? zone.getRules().getOffset(Instant.EPOCH) : extreme;
            return DateTimeUtil.microsFromInstant(
                    moment.toInstant(IcebergTypes.hasZone(type) ? offset : ZoneOffset.UTC));
        }
        if (value instanceof BigDecimal number) {
            return number.setScale(((Types.DecimalType) type).scale(), RoundingMode.UNNECESSARY);
        }
        return value instanceof LocalDate day ? DateTimeUtil.daysFromDate(day) : value;
    }
}
