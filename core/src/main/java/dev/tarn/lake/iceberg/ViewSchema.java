package dev.tarn.lake.iceberg;

import com.google.common.base.Strings;
import dev.tarn.schema.Column;
import dev.tarn.types.DataType;
import dev.tarn.types.DataType.Kind;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.ValueText;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.util.DateTimeUtil;

/**
 * The columns of one of Tarn's tables as Iceberg's, under the field ids that its files have. A MAP is shown as it is
 * stored, as a list of entries: Iceberg's own maps cannot have a NULL key.
 */
final class ViewSchema {
    private ViewSchema() {}

    static Schema of(List<Column> columns) {
        List<NestedField> fields = columns.stream()
                .map(column -> NestedField.builder()
                        .withId(column.id())
                        .withName(column.name())
                        .ofType(typeOf(column))
                        .isOptional(column.nullable())
                        .withDoc(Strings.emptyToNull(column.comment()))
                        .build())
                .toList();
        return Failures.checking(ErrorCode.UNSUPPORTED, "Rename the column.", () -> new Schema(fields));
    }

    static Type typeOf(Column column) {
        return typeOf(column.type(), new AtomicInteger(column.firstPartId()));
    }

    /** A value of a type without parts, as Iceberg holds it. */
    static Object value(Object value, DataType type) {
        return switch (type.kind()) {
            case TINYINT, SMALLINT, INT -> Math.toIntExact((Long) value);
            case DATE -> DateTimeUtil.daysFromDate((LocalDate) value);
            case DATETIME, TIMESTAMPTZ -> DateTimeUtil.microsFromTimestamp((LocalDateTime) value);
            case LARGEINT, DECIMAL256, IPV4, IPV6 -> ValueText.of(value, type);
            default -> value;
        };
    }

    private static Type typeOf(DataType type, AtomicInteger ids) {
        if (type.is(Kind.STRUCT)) {
            List<NestedField> members = new ArrayList<>();
            for (Field member : type.children()) {
                members.add(NestedField.optional(ids.getAndIncrement(), member.name(), typeOf(member.type(), ids)));
            }
            return Types.StructType.of(members);
        }
        if (type.isNested()) {
            return Types.ListType.ofOptional(ids.getAndIncrement(), typeOf(type.entry(), ids));
        }
        return type.isSketch() ? Types.StringType.get() : IcebergTypes.plain(type);
    }
}
