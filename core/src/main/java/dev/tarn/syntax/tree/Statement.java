package dev.tarn.syntax.tree;

import dev.tarn.types.Position;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A whole statement. */
public sealed interface Statement {
    Position position();

    record Select(Position position, Query query) implements Statement {}

    /** The subject is a query, an INSERT or a CREATE TABLE … AS. */
    record Explain(Position position, boolean analyze, boolean verbose, Statement subject) implements Statement {}

    record Use(Position position, Name database) implements Statement {}

    record SetVariables(Position position, List<Assignment> assignments) implements Statement {}

    /** A bare word given to a system variable, as in {@code SET autocommit = ON}, is a text literal. */
    record Assignment(Expression.Variable variable, Expression value) {}

    record CreateCatalog(
            Position position, Identifier name, boolean ifNotExists, String comment, Map<String, String> properties)
            implements Statement {}

    record DropCatalog(Position position, Identifier name, boolean ifExists) implements Statement {}

    record CreateDatabase(Position position, Name name, boolean ifNotExists, Map<String, String> properties)
            implements Statement {}

    record DropDatabase(Position position, Name name, boolean ifExists, boolean force) implements Statement {}

    record CreateTable(
            Position position,
            Name name,
            boolean ifNotExists,
            List<ColumnDefinition> columns,
            List<IndexDefinition> indexes,
            TableClauses clauses)
            implements Statement {}

    /** Doris's form and Dremio's. What the name resolves to decides which it is, and so which clauses may be present. */
    record CreateTableAs(
            Position position,
            Name name,
            boolean ifNotExists,
            List<Identifier> columns,
            TableClauses clauses,
            LakeClauses lake,
            Query query)
            implements Statement {}

    /** WITH ROLLUP without a list means every rollup. */
    record CreateTableLike(
            Position position,
            Name name,
            boolean ifNotExists,
            boolean external,
            boolean temporary,
            Name source,
            boolean withRollup,
            List<Identifier> rollups)
            implements Statement {}

    record AlterTable(Position position, Name name, List<AlterAction> actions) implements Statement {}

    /** Without partitions, the whole table. */
    record Truncate(Position position, Name name, List<Identifier> partitions, boolean force) implements Statement {}

    record DropTable(Position position, Name name, boolean ifExists, boolean force) implements Statement {}

    record CreateView(Position position, Name name, boolean orReplace, boolean ifNotExists, ViewDefinition definition)
            implements Statement {}

    record AlterView(Position position, Name name, ViewDefinition definition) implements Statement {}

    record DropView(Position position, Name name, boolean ifExists) implements Statement {}

    /** A WITH before INSERT becomes part of the query. VALUES is a query whose body is {@link QueryBody.Values}. */
    record Insert(
            Position position,
            Name table,
            List<Identifier> partitions,
            @Nullable Identifier label,
            List<Identifier> columns,
            Query query)
            implements Statement {}

    /** {@code location} is the text after FROM as typed, with its leading {@code @}. */
    record CopyInto(
            Position position,
            Name table,
            String location,
            List<String> files,
            @Nullable String regex,
            @Nullable String format,
            List<CopyOption> options)
            implements Statement {}

    /** The name is in upper case. Values have had their escapes decoded; only a list in parentheses gives several. */
    record CopyOption(Position position, String name, List<String> values) {}

    record Describe(Position position, Name table, boolean all) implements Statement {}

    record ShowVariables(Position position, boolean global, ShowFilter filter) implements Statement {}

    record ShowCatalogs(Position position, ShowFilter filter) implements Statement {}

    record ShowDatabases(Position position, @Nullable Identifier catalog, ShowFilter filter) implements Statement {}

    record ShowTables(
            Position position, boolean full, @Nullable Name database, ShowFilter filter) implements Statement {}

    record ShowPartitions(Position position, Name table, ShowFilter filter) implements Statement {}

    record ShowTablets(Position position, Name table, List<Identifier> partitions, ShowFilter filter)
            implements Statement {}

    record ShowIndexes(Position position, Name table) implements Statement {}

    record ShowCreateTable(Position position, Name table) implements Statement {}

    record ShowCreateView(Position position, Name view) implements Statement {}
}
