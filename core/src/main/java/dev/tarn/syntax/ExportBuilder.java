package dev.tarn.syntax;

import static dev.tarn.syntax.Terminals.position;

import dev.tarn.syntax.grammar.TarnSqlParser.ExportTableContext;
import dev.tarn.syntax.grammar.TarnSqlParser.InsertFilesContext;
import dev.tarn.syntax.grammar.TarnSqlParser.OutfileContext;
import dev.tarn.syntax.grammar.TarnSqlParser.PropertyContext;
import dev.tarn.syntax.grammar.TarnSqlParser.WithContext;
import dev.tarn.syntax.tree.Query;
import dev.tarn.syntax.tree.Relation;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds Doris's statements that write files. */
record ExportBuilder(Terminals terminals, QueryBuilder queries) {
    Statement outfile(Query query, OutfileContext outfile) {
        return new Statement.Outfile(
                query.position(),
                query,
                terminals.string(outfile.string()),
                outfile.identifier() == null ? "csv" : Terminals.word(outfile.identifier()),
                terminals.properties(outfile.properties()));
    }

    Statement insert(@Nullable WithContext with, InsertFilesContext insert) {
        return new Statement.InsertFiles(
                position(insert),
                Names.fold(Terminals.word(insert.identifier())),
                terminals.properties(insert.property()),
                queries.with(with, queries.query(insert.query())));
    }

    Statement export(ExportTableContext export) {
        if (export.remote != null && !Names.same(Terminals.word(export.remote), "s3")) {
            throw TarnException.unsupported(
                    "EXPORT WITH " + Terminals.word(export.remote),
                    position(export.remote),
                    "Use WITH S3, or a local path.");
        }
        List<PropertyContext> properties = new ArrayList<>(Terminals.entries(export.properties()));
        properties.addAll(Terminals.entries(export.propertyList()));
        return new Statement.Export(
                position(export),
                new Relation.Table(
                        position(export.tableName()),
                        Terminals.name(export.tableName()),
                        Terminals.partitionNames(export.partitionNames()),
                        List.of(),
                        null,
                        null),
                queries.expressions().optional(export.expression()),
                terminals.string(export.path),
                terminals.properties(properties));
    }
}
