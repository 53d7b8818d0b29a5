package dev.tarn.session.statements;

import com.google.common.base.Enums;
import dev.tarn.schema.Aggregation;
import dev.tarn.schema.ColumnDefault;
import dev.tarn.schema.ColumnDraft;
import dev.tarn.schema.ColumnDraft.Flag;
import dev.tarn.schema.Word;
import dev.tarn.syntax.tree.ColumnDefinition;
import dev.tarn.syntax.tree.Expression;
import dev.tarn.syntax.tree.Identifier;
import dev.tarn.syntax.tree.Statement.CreateTableAs;
import dev.tarn.syntax.tree.TableClauses;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import dev.tarn.types.ValueText;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns column definitions, or the fields of a query, into drafts for the table rules. */
final class ColumnTranslation {
    private ColumnTranslation() {}

    static ColumnDraft declared(ColumnDefinition column) {
        Set<Flag> flags = EnumSet.noneOf(Flag.class);
        if (column.key()) {
            flags.add(Flag.KEY);
        }
        if (Boolean.FALSE.equals(column.nullable())) {
            flags.add(Flag.NOT_NULL);
        }
        if (column.defaultValue() instanceof Expression.Literal literal && literal.value() == null) {
            flags.add(Flag.DEFAULT_NULL);
        }
        return new ColumnDraft(
                new Word(column.name(), column.position()),
                column.type(),
                flags,
                aggregation(column),
                column.generated() == null ? defaultOf(column.defaultValue()) : generation(column, column.generated()),
                defaultOf(column.onUpdate()),
                column.comment(),
                column.autoIncrement());
    }

    static List<ColumnDraft> selected(CreateTableAs statement, List<Field> fields) {
        List<Identifier> names = statement.columns();
        if (!names.isEmpty() && names.size() != fields.size()) {
            throw new TarnException(
                    ErrorCode.COLUMN_COUNT,
                    "The column list has " + names.size() + " names, but the query gives " + fields.size(),
                    names.get(0).position(),
                    "Name each of the query's columns.");
        }
        Set<String> placing = keysAndPartitionColumns(statement.clauses());
        List<ColumnDraft> columns = new ArrayList<>();
        for (int i = 0; i < fields.size(); i++) {
            Field field = fields.get(i);
            Word name = names.isEmpty()
                    ? new Word(field.name(), statement.name().position())
                    : new Word(names.get(i).text(), names.get(i).position());
            DataType type = storedType(field.type(), i == 0 || placing.contains(Names.fold(name.text())));
            Set<Flag> flags = field.nullable() ? Set.of() : Set.of(Flag.NOT_NULL);
            columns.add(new ColumnDraft(name, type, flags, Aggregation.NONE, null, null, ""));
        }
        return columns;
    }

    /** As in Doris, a bare NULL makes a TINYINT, and STRING becomes VARCHAR where STRING could not stand. */
    private static DataType storedType(DataType type, boolean placesRows) {
        if (type.is(DataType.Kind.NULL)) {
            return DataType.TINYINT;
        }
        return placesRows && type.is(DataType.Kind.STRING) ? DataType.VARCHAR : type;
    }

    private static Set<String> keysAndPartitionColumns(TableClauses clauses) {
        Set<String> names = new HashSet<>();
        TableClauses.Keys keys = clauses.keys();
        if (keys != null) {
            keys.columns().forEach(key -> names.add(Names.fold(key.text())));
        }
        TableClauses.Partitioning partitioning = clauses.partitioning();
        if (partitioning != null) {
            for (Expression key : partitioning.keys()) {
                if (key instanceof Expression.Column column) {
                    names.add(Names.fold(column.name()));
                }
            }
        }
        return names;
    }

    private static ColumnDefault generation(ColumnDefinition column, ColumnDefinition.Generated generated) {
        if (column.defaultValue() != null || column.onUpdate() != null || column.autoIncrement() != null) {
            throw new TarnException(
                    ErrorCode.INVALID_DEFINITION,
                    "The generated column '" + column.name() + "' cannot have DEFAULT, ON UPDATE or AUTO_INCREMENT",
                    column.position(),
                    "Its expression gives all its values.");
        }
        return new ColumnDefault(ColumnDefault.Kind.GENERATED, generated.text());
    }

    private static Aggregation aggregation(ColumnDefinition column) {
        String written = column.aggregation();
        if (written == null) {
            return Aggregation.NONE;
        }
        return Enums.getIfPresent(Aggregation.class, written)
                .toJavaUtil()
                .orElseThrow(() -> TarnException.unsupported(
                        "The aggregation " + written, column.position(), "Aggregate the rows in queries."));
    }

    private static @Nullable ColumnDefault defaultOf(@Nullable Expression expression) {
        if (expression instanceof Expression.Call call) {
            return switch (call.function()) {
                case "current_timestamp" -> ColumnDefault.currentTimestamp(precision(call));
                case "current_date" -> new ColumnDefault(ColumnDefault.Kind.CURRENT_DATE, "");
                case "pi" -> new ColumnDefault(ColumnDefault.Kind.PI, "");
                case "e" -> new ColumnDefault(ColumnDefault.Kind.E, "");
                case "bitmap_empty" -> new ColumnDefault(ColumnDefault.Kind.BITMAP_EMPTY, "");
                default ->
                    throw TarnException.unsupported(
                            "The default " + call.function() + "()", call.position(), "Give a literal.");
            };
        }
        if (expression instanceof Expression.Literal literal && literal.value() != null) {
            Object value = literal.value();
            // A DOUBLE prints to clients with 16 digits, which would change some values.
            return ColumnDefault.literal(
                    value instanceof Double ? value.toString() : ValueText.of(value, literal.type()));
        }
        return null;
    }

    private static int precision(Expression.Call call) {
        if (call.arguments().isEmpty()) {
            return 0;
        }
        if (call.arguments().get(0) instanceof Expression.Literal literal
                && literal.value() instanceof Long digits
                && digits <= DataType.MAX_TIME_SCALE) {
            return digits.intValue();
        }
        throw new TarnException(
                ErrorCode.INVALID_DEFINITION,
                "CURRENT_TIMESTAMP cannot have this precision",
                call.position(),
                "Give a number from 0 to " + DataType.MAX_TIME_SCALE + ".");
    }
}
