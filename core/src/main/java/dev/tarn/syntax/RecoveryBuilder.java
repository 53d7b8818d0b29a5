package dev.tarn.syntax;

import static dev.tarn.syntax.Terminals.position;

import dev.tarn.syntax.grammar.TarnSqlParser.RecoveryContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ShowFilterContext;
import dev.tarn.syntax.grammar.TarnSqlParser.VersionContext;
import dev.tarn.syntax.tree.Name;
import dev.tarn.syntax.tree.Relation;
import dev.tarn.syntax.tree.ShowFilter;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.Position;
import dev.tarn.types.TarnException;
import java.util.Objects;
import java.util.function.Function;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Builds what reaches into the past: versions of a table, ROLLBACK TABLE, and the recycle bin. */
final class RecoveryBuilder {
    private RecoveryBuilder() {}

    static Relation.@Nullable Version version(@Nullable VersionContext clause, Terminals terminals) {
        if (clause == null) {
            return null;
        }
        String text =
                clause.constant() == null ? Terminals.word(clause.identifier()) : terminals.text(clause.constant());
        return new Relation.Version(position(clause), kind(clause.kind), text);
    }

    static Relation.Version.Kind kind(Token word) {
        return switch (Terminals.upper(word)) {
            case "SNAPSHOT", "VERSION" -> Relation.Version.Kind.SNAPSHOT;
            case "TIMESTAMP", "TIME" -> Relation.Version.Kind.TIMESTAMP;
            case "BRANCH", "@BRANCH" -> Relation.Version.Kind.BRANCH;
            case "TAG", "@TAG" -> Relation.Version.Kind.TAG;
            case "REF", "REFERENCE" -> Relation.Version.Kind.REF;
            default -> throw TarnException.unsupported(Terminals.upper(word), position(word), "");
        };
    }

    static Statement statement(
            RecoveryContext statement, Terminals terminals, Function<ShowFilterContext, ShowFilter> filters) {
        Position position = position(statement);
        if (statement.ROLLBACK() != null) {
            Relation.Version.Kind kind = Relation.Version.Kind.valueOf(Terminals.upper(statement.kind));
            Relation.Version version =
                    new Relation.Version(position(statement.constant()), kind, terminals.text(statement.constant()));
            return new Statement.RollbackTable(position, Terminals.name(statement.tableName(0)), version);
        }
        Long id = statement.INTEGER() == null
                ? null
                : Terminals.count(statement.INTEGER().getSymbol());
        if (statement.SHOW() != null) {
            return new Statement.ShowRecycleBin(position, filters.apply(statement.showFilter()));
        }
        if (statement.DROP() != null) {
            return new Statement.PurgeRecycled(
                    position, terminals.text(statement.constant()), Objects.requireNonNull(id));
        }
        Statement.Recover.Kind kind = Statement.Recover.Kind.valueOf(Terminals.upper(statement.kind));
        Name name = Terminals.name(statement.tableName(0));
        return new Statement.Recover(
                position,
                kind,
                name,
                id,
                statement.identifier() == null ? name.last() : Terminals.word(statement.identifier()),
                statement.tableName().size() > 1 ? Terminals.name(statement.tableName(1)) : name);
    }
}
