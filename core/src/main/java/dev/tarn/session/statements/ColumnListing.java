package dev.tarn.session.statements;

import com.google.common.collect.Maps;
import dev.tarn.catalog.Table;
import dev.tarn.schema.Column;
import dev.tarn.schema.IndexDefinition;
import dev.tarn.schema.RollupDefinition;
import dev.tarn.schema.TableDefinition;
import dev.tarn.schema.TableText;
import dev.tarn.session.Result;
import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Doris's columns of DESC, DESC ALL and SHOW INDEX. */
final class ColumnListing {
    record Line(Column column, boolean isKey, String extra) {}

    private ColumnListing() {}

    static Listing<Line> brief() {
        return attributes(nameAndType(new Listing<>()));
    }

    /** The table's columns, then those of each rollup after an empty row. */
    static Result all(Table table, boolean withHidden) {
        List<Field> fields =
                listingOf(table, lines(table.definition(), withHidden)).fields();
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (Table index :
                Stream.concat(Stream.of(table), table.rollups().stream()).toList()) {
            if (!rows.isEmpty()) {
                rows.add(Collections.nCopies(fields.size(), ""));
            }
            List<Line> lines = lines(index.definition(), withHidden);
            rows.addAll(listingOf(index, lines).rows(lines));
        }
        return Result.of(fields, rows);
    }

    private static Listing<Line> listingOf(Table index, List<Line> lines) {
        String model = switch (index.definition().keyModel()) {
            case DUPLICATE -> "DUP_KEYS";
            case UNIQUE -> "UNIQUE_KEYS";
            case AGGREGATE -> "AGG_KEYS";
        };
        Optional<RollupDefinition.View> view =
                Optional.ofNullable(index.rollup()).map(RollupDefinition::view);
        Map<Integer, RollupDefinition.Output> outputs = Maps.uniqueIndex(
                view.map(RollupDefinition.View::outputs).orElse(List.of()),
                output -> output.column().id());
        Function<String, Function<Line, @Nullable String>> once = text -> line -> line.equals(lines.get(0)) ? text : "";
        Function<Line, Optional<RollupDefinition.Output>> output =
                line -> Optional.ofNullable(outputs.get(line.column().id()));
        Listing<Line> listing = new Listing<Line>()
                .text("IndexName", once.apply(index.rollupName().orElse(index.name())))
                .text("IndexKeysType", once.apply(model))
                .text(
                        "Field",
                        line -> output.apply(line)
                                .map(RollupDefinition.Output::column)
                                .orElse(line.column())
                                .name())
                .text("Type", line -> line.column().type().toString())
                .text("InternalType", line -> internalName(line.column().type()));
        return attributes(listing)
                .fixed("true", "Visible")
                .text(
                        "DefineExpr",
                        line -> output.apply(line)
                                .map(RollupDefinition.Output::expression)
                                .orElse(""))
                .text(
                        "WhereClause",
                        once.apply(view.map(RollupDefinition.View::filter).orElse("")));
    }

    static Listing<IndexDefinition> indexes(Described table) {
        return new Listing<IndexDefinition>()
                .fixed(table.name(), "Table")
                .fixed("", "Non_unique")
                .text("Key_name", IndexDefinition::name)
                .fixed("", "Seq_in_index")
                .text(
                        "Column_name",
                        index -> table.table()
                                .orElseThrow()
                                .definition()
                                .column(index.columnId())
                                .name())
                .fixed("", "Collation", "Cardinality", "Sub_part", "Packed", "Null")
                .text("Index_type", index -> index.kind().name())
                .text("Comment", IndexDefinition::comment)
                .text("Properties", index -> TableText.propertyList(index.properties()));
    }

    static List<Line> lines(TableDefinition table, boolean withHidden) {
        List<Column> filtered = table.bloomFilterColumns();
        List<Line> lines = new ArrayList<>();
        for (Column column : withHidden ? table.model().nameableColumns() : table.columns()) {
            boolean isKey = lines.size() < table.keyCount();
            List<String> extras = new ArrayList<>();
            if (!isKey) {
                extras.add(
                        table.model().isUnique() && table.model().mergesOnRead()
                                ? "REPLACE"
                                : column.aggregation().name());
            }
            if (filtered.contains(column)) {
                extras.add("BLOOM_FILTER");
            }
            if (column.isAutoIncrement()) {
                extras.add("AUTO_INCREMENT");
            }
            if (column.isGenerated()) {
                extras.add("STORED GENERATED");
            }
            lines.add(new Line(column, isKey, String.join(",", extras)));
        }
        return lines;
    }

    private static Listing<Line> nameAndType(Listing<Line> listing) {
        return listing.text("Field", line -> line.column().name())
                .text("Type", line -> line.column().type().toString());
    }

    private static Listing<Line> attributes(Listing<Line> listing) {
        return listing.text("Null", line -> line.column().nullable() ? "Yes" : "No")
                .text("Key", line -> Boolean.toString(line.isKey()))
                .text("Default", line -> line.column().shownDefault())
                .text("Extra", Line::extra);
    }

    private static String internalName(DataType type) {
        return switch (type.kind()) {
            case DATE -> "datev2";
            case DATETIME -> "datetimev2(" + type.scale() + ")";
            case DECIMAL, DECIMAL256 -> "decimalv3(" + type.precision() + "," + type.scale() + ")";
            default -> type.toString();
        };
    }
}
