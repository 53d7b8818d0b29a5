package dev.tarn.session.statements;

import dev.tarn.catalog.Table;
import dev.tarn.schema.Column;
import dev.tarn.schema.IndexDefinition;
import dev.tarn.schema.TableDefinition;
import dev.tarn.schema.TableText;
import dev.tarn.types.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Doris's columns of DESC, DESC ALL and SHOW INDEX. */
final class ColumnListing {
    record Line(Column column, boolean isKey, String extra) {}

    private ColumnListing() {}

    static Listing<Line> brief() {
        return attributes(nameAndType(new Listing<>()));
    }

    static Listing<Line> all(Table table) {
        Column first = table.definition().columns().get(0);
        String model = switch (table.definition().keyModel()) {
            case DUPLICATE -> "DUP_KEYS";
            case UNIQUE -> "UNIQUE_KEYS";
            case AGGREGATE -> "AGG_KEYS";
        };
        Listing<Line> listing = new Listing<Line>()
                .text("IndexName", line -> line.column().equals(first) ? table.name() : "")
                .text("IndexKeysType", line -> line.column().equals(first) ? model : "");
        nameAndType(listing)
                .text("InternalType", line -> internalName(line.column().type()));
        return attributes(listing).fixed("true", "Visible").fixed("", "DefineExpr", "WhereClause");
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
        for (Column column : withHidden ? table.model().storedColumns() : table.columns()) {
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
                .text(
                        "Default",
                        line -> line.column().isAutoIncrement()
                                ? null
                                : Objects.toString(line.column().defaultValue(), null))
                .text("Extra", Line::extra);
    }

    private static String internalName(DataType type) {
        return switch (type.kind()) {
            case DATE -> "datev2";
            case DATETIME -> "datetimev2(" + type.scale() + ")";
            case DECIMAL -> "decimalv3(" + type.precision() + "," + type.scale() + ")";
            default -> type.toString();
        };
    }
}
