package dev.tarn.session.statements;

import dev.tarn.query.bind.GeneratedColumns;
import dev.tarn.schema.ColumnDraft;
import dev.tarn.schema.IndexDefinition.Kind;
import dev.tarn.schema.KeyModel;
import dev.tarn.schema.NewTable;
import dev.tarn.schema.PropertyDraft;
import dev.tarn.schema.TableDraft;
import dev.tarn.schema.TableRules;
import dev.tarn.schema.Word;
import dev.tarn.syntax.tree.Identifier;
import dev.tarn.syntax.tree.IndexDefinition;
import dev.tarn.syntax.tree.Name;
import dev.tarn.syntax.tree.Statement.CreateTable;
import dev.tarn.syntax.tree.Statement.CreateTableAs;
import dev.tarn.syntax.tree.TableClauses;
import dev.tarn.types.Field;
import dev.tarn.types.Names;
import dev.tarn.types.Position;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Hands the syntax of CREATE TABLE to the table rules. */
final class TableTranslation {
    private TableTranslation() {}

    static NewTable define(CreateTable statement, TableRules rules) {
        refuseOtherEngine(statement.clauses());
        List<ColumnDraft> columns =
                statement.columns().stream().map(ColumnTranslation::declared).toList();
        NewTable table = define(statement.name(), columns, indexes(statement.indexes()), statement.clauses(), rules);
        new GeneratedColumns(table.definition()).checkDeclared(statement.columns());
        return table;
    }

    /** The table that holds the result of a query with these fields. */
    static NewTable define(CreateTableAs statement, List<Field> fields, TableRules rules) {
        refuseOtherEngine(statement.clauses());
        return define(
                statement.name(), ColumnTranslation.selected(statement, fields), List.of(), statement.clauses(), rules);
    }

    static TableDraft.@Nullable DistributedBy distribution(TableClauses.@Nullable Distribution clause) {
        if (clause == null) {
            return null;
        }
        return new TableDraft.DistributedBy(
                clause.position(), words(clause.hashColumns()), clause.buckets(), clause.autoBuckets());
    }

    static List<PropertyDraft> properties(Map<String, String> properties, Position owner) {
        return properties.entrySet().stream()
                .map(entry -> new PropertyDraft(new Word(entry.getKey(), owner), entry.getValue()))
                .toList();
    }

    static Word word(Name name) {
        return new Word(name.last(), name.position());
    }

    static Word word(Identifier name) {
        return new Word(name.text(), name.position());
    }

    static void refuseTableKind(boolean external, boolean temporary, Position position) {
        if (external) {
            throw TarnException.unsupported(
                    "CREATE EXTERNAL TABLE of Tarn's own kind",
                    position,
                    "Remove EXTERNAL, or give columns and ENGINE = hive, iceberg or broker.");
        }
        if (temporary) {
            throw TarnException.unsupported(
                    "CREATE TEMPORARY TABLE", position, "Remove TEMPORARY, and drop the table afterwards.");
        }
    }

    private static NewTable define(
            Name name,
            List<ColumnDraft> columns,
            List<TableDraft.Index> indexes,
            TableClauses clauses,
            TableRules rules) {
        TableClauses.Keys keys = clauses.keys();
        String comment = clauses.comment();
        NewTable table = rules.create(new TableDraft(
                word(name),
                columns,
                indexes,
                keys == null
                        ? null
                        : new TableDraft.Keys(
                                KeyModel.valueOf(keys.model().name()), words(keys.columns()), words(keys.clusterBy())),
                comment == null ? "" : comment,
                PartitionTranslation.clause(clauses.partitioning()),
                distribution(clauses.distribution()),
                clauses.rollups().stream().map(TableTranslation::rollup).toList(),
                properties(clauses.properties(), name.position())));
        refuseTableKind(clauses.external(), clauses.temporary(), name.position());
        if (!clauses.brokerProperties().isEmpty()) {
            throw TarnException.unsupported("BROKER PROPERTIES", name.position(), "They belong to ENGINE = broker.");
        }
        return table;
    }

    /** This comes before the rules, because another engine's table has other rules and properties. */
    private static void refuseOtherEngine(TableClauses clauses) {
        Identifier engine = clauses.engine();
        if (engine != null && !Names.same(engine.text(), "olap")) {
            throw TarnException.unsupported(
                    "ENGINE=" + engine, engine.position(), "The engines are olap, hive, iceberg and broker.");
        }
    }

    static List<TableDraft.Index> indexes(List<IndexDefinition> definitions) {
        Set<String> names = new HashSet<>();
        List<TableDraft.Index> indexes = new ArrayList<>();
        for (IndexDefinition index : definitions) {
            if (names.add(Names.fold(index.name())) || !index.ifNotExists()) {
                indexes.add(new TableDraft.Index(
                        new Word(index.name(), index.position()),
                        words(index.columns()),
                        indexKind(index),
                        properties(index.properties(), index.position()),
                        index.comment()));
            }
        }
        return indexes;
    }

    private static Kind indexKind(IndexDefinition index) {
        String type = index.type();
        return switch (type == null ? "INVERTED" : type) {
            case "INVERTED" -> Kind.INVERTED;
            case "BITMAP" -> Kind.BITMAP;
            case "NGRAM_BF" -> Kind.NGRAM_BF;
            default ->
                throw TarnException.unsupported(
                        "The index type " + type, index.position(), "Use INVERTED, BITMAP or NGRAM_BF.");
        };
    }

    static TableDraft.Rollup rollup(TableClauses.Rollup rollup) {
        if (!Set.of("timeout").containsAll(rollup.properties().keySet())) {
            throw TarnException.unsupported("PROPERTIES of a rollup", rollup.position(), "It has those of its table.");
        }
        return new TableDraft.Rollup(
                new Word(rollup.name(), rollup.position()), words(rollup.columns()), words(rollup.duplicateKeys()));
    }

    static List<Word> words(List<Identifier> names) {
        return names.stream().map(TableTranslation::word).toList();
    }
}
