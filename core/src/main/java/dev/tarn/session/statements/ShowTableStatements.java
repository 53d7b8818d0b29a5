package dev.tarn.session.statements;

import dev.tarn.catalog.Partition;
import dev.tarn.catalog.Relation;
import dev.tarn.catalog.Table;
import dev.tarn.catalog.View;
import dev.tarn.schema.IndexDefinition;
import dev.tarn.schema.PartitionDefinition;
import dev.tarn.schema.TableText;
import dev.tarn.session.Result;
import dev.tarn.session.variables.SystemVariable;
import dev.tarn.syntax.Keywords;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.DataType;
import java.util.Comparator;
import java.util.List;

/** DESC, and the SHOW statements about one table. */
final class ShowTableStatements {
    private ShowTableStatements() {}

    static Result describe(Statement.Describe describe, StatementContext context) {
        if (!describe.all()) {
            return ColumnListing.brief()
                    .show(Schemas.describe(describe.table(), context).columns());
        }
        Table table = context.names().table(describe.table());
        return ColumnListing.all(table, context.variable(SystemVariable.SHOW_HIDDEN_COLUMNS));
    }

    /** Drivers ask this about views too. */
    static Result indexes(Statement.ShowIndexes show, StatementContext context) {
        Described described = Schemas.describe(show.table(), context);
        List<String> visible =
                described.columns().stream().map(line -> line.column().name()).toList();
        List<IndexDefinition> indexes = described.table().stream()
                .map(Table::definition)
                .flatMap(table -> table.indexes().stream()
                        .filter(index ->
                                visible.contains(table.column(index.columnId()).name())))
                .toList();
        return ColumnListing.indexes(described).show(indexes);
    }

    static Result partitions(Statement.ShowPartitions show, StatementContext context) {
        Table table = context.names().table(show.table());
        List<Partition> partitions = table.partitions().stream()
                .filter(partition -> partition.definition().isTemporary() == show.temporary())
                .sorted(Comparator.comparing(Partition::definition, PartitionDefinition.BY_BOUNDS))
                .toList();
        return PartitionListing.of(table.definition(), context.now()).show(partitions, show.filter(), context);
    }

    static Result create(Statement.ShowCreateTable show, StatementContext context) {
        Relation relation = context.names().relation(show.table());
        if (relation instanceof View view) {
            return ViewStatements.showCreate(view);
        }
        return new Listing<Table>()
                .text("Table", Table::name)
                .column(
                        "Create Table",
                        DataType.STRING,
                        table -> TableText.createTable(
                                table.name(), table.definition(), table.partitionDefinitions(), Keywords::spell))
                .show(List.of((Table) relation));
    }
}
