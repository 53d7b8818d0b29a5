package dev.tarn.session.statements;

import dev.tarn.catalog.AlterJob;
import dev.tarn.catalog.Table;
import dev.tarn.query.bind.Namespace;
import dev.tarn.schema.FileFilter;
import dev.tarn.schema.IndexChanges;
import dev.tarn.schema.IndexDefinition;
import dev.tarn.schema.TableDefinition;
import dev.tarn.session.Result;
import dev.tarn.syntax.tree.Identifier;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.write.FilterWriter;
import java.util.List;

/** BUILD INDEX, which gives older files the filters of a table's indexes. */
final class IndexStatements {
    private IndexStatements() {}

    static Result build(Statement.BuildIndex build, StatementContext context) {
        Table table = context.names().table(build.table());
        TableDefinition definition = table.definition();
        Identifier name = build.index();
        List<IndexDefinition> indexes = name == null
                ? definition.indexes()
                : List.of(IndexChanges.find(definition, TableTranslation.word(name)));
        List<FileFilter> filters =
                name == null ? FileFilter.of(definition) : List.of(FileFilter.of(definition, indexes.get(0)));
        new FilterWriter(context.catalog(), context.engine())
                .complete(table, Namespace.partitions(table, build.partitions()), filters);
        List<AlterJob> jobs = indexes.stream()
                .map(index -> new AlterJob(
                        AlterJob.Kind.INDEX,
                        index.name(),
                        Table.BASE_INDEX,
                        table.schemaVersion(),
                        context.now().toInstant(),
                        null))
                .toList();
        context.catalog()
                .commit(change -> jobs.forEach(job -> change.alterations().note(table, job)));
        return Result.ok();
    }
}
