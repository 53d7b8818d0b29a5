package dev.tarn.session.statements;

import dev.tarn.catalog.Privilege;
import dev.tarn.schema.Column;
import dev.tarn.session.Result;
import dev.tarn.session.variables.Encoding;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.DataType;
import dev.tarn.types.DataType.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** SHOW COLUMNS and {@code information_schema.columns}. Drivers read their types, so those are in MySQL's spelling. */
final class ColumnTables {
    private static final long LONGEST_STRING = Integer.MAX_VALUE - 4;

    private record Item(Described table, ColumnListing.Line line, int position) {
        Column column() {
            return line.column();
        }

        DataType type() {
            return column().type();
        }

        String nullable() {
            return column().nullable() ? "YES" : "NO";
        }

        @Nullable
        String defaultText() {
            return column().shownDefault();
        }

        @Nullable
        String ifText(String value) {
            return type().isText() ? value : null;
        }

        /** Doris's three letters for the key model. */
        String key() {
            return table.table()
                    .filter(stored -> line.isKey())
                    .map(stored -> stored.definition().keyModel().name().substring(0, 3))
                    .orElse("");
        }

        String privileges() {
            List<String> held = new ArrayList<>();
            if (table.rights().allows(Privilege.SELECT, table.securable().child(column().name()))) {
                held.add("select");
            }
            if (table.table().isPresent() && table.rights().allows(Privilege.LOAD, table.securable())) {
                held.add("insert,update");
            }
            return String.join(",", held);
        }
    }

    private ColumnTables() {}

    static Result show(Statement.ShowColumns show, StatementContext context) {
        Listing<Item> listing = new Listing<Item>()
                .text("Field", item -> item.column().name())
                .text("Type", item -> fullType(item.type()));
        if (show.full()) {
            listing.text("Collation", item -> item.ifText(Encoding.COLLATION));
        }
        listing.text("Null", Item::nullable)
                .text("Key", item -> item.line().isKey() ? "YES" : "NO")
                .text("Default", Item::defaultText)
                .text("Extra", item -> item.line().extra());
        if (show.full()) {
            listing.text("Privileges", Item::privileges)
                    .text("Comment", item -> item.column().comment());
        }
        return listing.show(items(Schemas.describe(show.table(), context)).toList(), show.filter(), context);
    }

    static SystemTable<?> columns(Supplier<List<Described>> tables) {
        Listing<Item> listing = SchemaTables.naming(Item::table)
                .text("COLUMN_NAME", item -> item.column().name())
                .number("ORDINAL_POSITION", Item::position)
                .text("COLUMN_DEFAULT", Item::defaultText)
                .text("IS_NULLABLE", Item::nullable)
                .text("DATA_TYPE", item -> fullType(item.type()).replaceAll("(?s)[(<].*", ""))
                .column("CHARACTER_MAXIMUM_LENGTH", DataType.BIGINT, item -> length(item.type()))
                .column("CHARACTER_OCTET_LENGTH", DataType.BIGINT, item -> length(item.type()))
                .column("NUMERIC_PRECISION", DataType.BIGINT, item -> precision(item.type()))
                .column("NUMERIC_SCALE", DataType.BIGINT, item -> scale(item.type()))
                .column("DATETIME_PRECISION", DataType.BIGINT, item -> fraction(item.type()))
                .text("CHARACTER_SET_NAME", item -> item.ifText(Encoding.CHARACTER_SET))
                .text("COLLATION_NAME", item -> item.ifText(Encoding.COLLATION))
                .text("COLUMN_TYPE", item -> fullType(item.type()))
                .text("COLUMN_KEY", Item::key)
                .text("EXTRA", item -> item.line().extra().replaceFirst("^NONE,?", ""))
                .text("PRIVILEGES", Item::privileges)
                .text("COLUMN_COMMENT", item -> item.column().comment())
                .column(
                        "COLUMN_SIZE",
                        DataType.BIGINT,
                        item -> item.type().isText() ? length(item.type()) : precision(item.type()))
                .column(
                        "DECIMAL_DIGITS",
                        DataType.BIGINT,
                        item -> precision(item.type()) != null ? scale(item.type()) : fraction(item.type()))
                .fixed("", "GENERATION_EXPRESSION")
                .absent(DataType.BIGINT, "SRS_ID");
        return new SystemTable<>(
                listing,
                () -> tables.get().stream().flatMap(ColumnTables::items).toList());
    }

    private static Stream<Item> items(Described table) {
        List<ColumnListing.Line> lines = table.columns();
        return IntStream.range(0, lines.size()).mapToObj(i -> new Item(table, lines.get(i), i + 1));
    }

    private static String fullType(DataType type) {
        return type.is(Kind.BOOLEAN) ? "tinyint(1)" : type.toString();
    }

    private static @Nullable Long length(DataType type) {
        if (!type.isText()) {
            return null;
        }
        return type.is(Kind.STRING) ? LONGEST_STRING : type.precision();
    }

    private static @Nullable Long precision(DataType type) {
        return switch (type.kind()) {
            case BOOLEAN, TINYINT -> 3L;
            case SMALLINT -> 5L;
            case INT -> 10L;
            case BIGINT -> 19L;
            case LARGEINT -> 39L;
            case FLOAT -> 7L;
            case DOUBLE -> 15L;
            case DECIMAL, DECIMAL256 -> (long) type.precision();
            default -> null;
        };
    }

    private static @Nullable Long scale(DataType type) {
        return precision(type) == null || type.isFloating() ? null : Long.valueOf(type.scale());
    }

    private static @Nullable Long fraction(DataType type) {
        return type.is(Kind.DATETIME) || type.is(Kind.TIME) ? Long.valueOf(type.scale()) : null;
    }
}
