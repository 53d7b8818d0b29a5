package dev.tarn.syntax;

import static dev.tarn.syntax.Terminals.position;

import dev.tarn.syntax.grammar.TarnSqlParser.ExpressionContext;
import dev.tarn.syntax.grammar.TarnSqlParser.IcebergActionContext;
import dev.tarn.syntax.grammar.TarnSqlParser.IcebergStatementContext;
import dev.tarn.syntax.grammar.TarnSqlParser.IdentifierContext;
import dev.tarn.syntax.grammar.TarnSqlParser.RewriteContext;
import dev.tarn.syntax.grammar.TarnSqlParser.RewriteOptionContext;
import dev.tarn.syntax.tree.Expression;
import dev.tarn.syntax.tree.Name;
import dev.tarn.syntax.tree.Relation.Version;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.syntax.tree.Statement.ChangeReference.Action;
import dev.tarn.syntax.tree.Statement.Rewrite.Option;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.Position;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Builds the statements that only Iceberg tables take. Dremio's spelling and Doris's give the same tree. */
final class IcebergBuilder {
    private final Terminals terminals;
    private final ExpressionBuilder expressions;

    IcebergBuilder(Terminals terminals, ExpressionBuilder expressions) {
        this.terminals = terminals;
        this.expressions = expressions;
    }

    Statement statement(IcebergStatementContext statement) {
        Position position = position(statement);
        if (statement.tableName() == null) {
            throw TarnException.unsupported(
                    "A branch or tag of a whole source", position, "Each table has its own: add IN catalog.table.");
        }
        Name table = Terminals.name(statement.tableName());
        if (statement.VACUUM() != null) {
            return new Statement.Vacuum(
                    position,
                    table,
                    terminals.optionalString(statement.olderThan),
                    statement.retained == null ? null : Terminals.count(statement.retained));
        }
        if (statement.SHOW() != null) {
            return new Statement.ShowReferences(position, table, statement.TAGS() != null);
        }
        if (statement.MERGE() != null) {
            Version into = statement.into == null
                    ? new Version(position, Version.Kind.BRANCH, "main")
                    : reference(statement.kind, statement.into);
            return new Statement.ChangeReference(
                    position, table, Action.FAST_FORWARD, into, false, reference(statement.kind, statement.name));
        }
        Action action =
                statement.CREATE() != null ? Action.CREATE : statement.DROP() != null ? Action.DROP : Action.ASSIGN;
        Version target = statement.targetKind == null
                ? RecoveryBuilder.version(statement.version(), terminals)
                : new Version(
                        position(statement.targetKind),
                        RecoveryBuilder.kind(statement.targetKind),
                        statement.constant() == null
                                ? Terminals.word(statement.target)
                                : terminals.text(statement.constant()));
        boolean lenient = statement.ifExists() != null || statement.ifNotExists() != null;
        return new Statement.ChangeReference(
                position, table, action, reference(statement.kind, statement.name), lenient, target);
    }

    Statement action(IcebergActionContext action, Name table) {
        Position position = position(action);
        if (action.EXECUTE() != null) {
            return execute(action, table);
        }
        Version target = action.constant() == null
                ? null
                : new Version(position(action.constant()), Version.Kind.SNAPSHOT, terminals.text(action.constant()));
        return new Statement.ChangeReference(
                position,
                table,
                action.DROP() != null ? Action.DROP : action.REPLACE() != null ? Action.REPLACE : Action.CREATE,
                reference(action.kind, action.identifier()),
                action.ifExists() != null || action.ifNotExists() != null,
                target);
    }

    Statement rewrite(RewriteContext rewrite, Name table) {
        Map<Option, Long> options = new EnumMap<>(Option.class);
        for (RewriteOptionContext given : rewrite.rewriteOption()) {
            Option option = Option.valueOf(Terminals.upper(given.start).replace("_MB", ""));
            long number = Terminals.smallCount(given.INTEGER().getSymbol());
            if (options.put(option, option.isSize() ? number << 20 : number) != null) {
                throw SyntaxErrors.error(
                        "The option " + Terminals.upper(given.start) + " is given twice",
                        position(given),
                        "Remove one.");
            }
        }
        return new Statement.Rewrite(
                position(rewrite), table, rewrite.MANIFESTS() != null, condition(rewrite.expression()), options);
    }

    private Statement execute(IcebergActionContext action, Name table) {
        Position position = position(action);
        Arguments given = new Arguments(terminals.properties(Terminals.entries(action.propertyList())), position);
        String name = Names.fold(Terminals.word(action.identifier()));
        if (action.expression() != null && !name.equals("rewrite_data_files")) {
            throw TarnException.unsupported("WHERE after " + name, position(action.expression()), "Remove it.");
        }
        return given.exhausted(
                switch (name) {
                    case "rollback_to_snapshot", "set_current_snapshot" ->
                        new Statement.RollbackTable(
                                position, table, given.version(Version.Kind.SNAPSHOT, "snapshot_id"));
                    case "rollback_to_timestamp" ->
                        new Statement.RollbackTable(
                                position, table, given.version(Version.Kind.TIMESTAMP, "timestamp"));
                    case "fast_forward" ->
                        new Statement.ChangeReference(
                                position,
                                table,
                                Action.FAST_FORWARD,
                                given.version(Version.Kind.BRANCH, "branch"),
                                false,
                                given.version(Version.Kind.REF, "to"));
                    case "expire_snapshots" ->
                        new Statement.Vacuum(
                                position,
                                table,
                                given.text("older_than").orElse(null),
                                given.number("retain_last").orElse(null));
                    case "rewrite_manifests" -> new Statement.Rewrite(position, table, true, null, Map.of());
                    case "rewrite_data_files" ->
                        new Statement.Rewrite(position, table, false, condition(action.expression()), inBytes(given));
                    default -> throw TarnException.unsupported("ALTER TABLE … EXECUTE " + name, position, "");
                });
    }

    private static Map<Option, Long> inBytes(Arguments given) {
        Map<Option, Long> options = new EnumMap<>(Option.class);
        for (Option option : Option.values()) {
            given.number(Names.fold(option.name()).replace('_', '-') + (option.isSize() ? "-bytes" : ""))
                    .ifPresent(number -> options.put(option, number));
        }
        return options;
    }

    private @Nullable Expression condition(@Nullable ExpressionContext condition) {
        return condition == null ? null : expressions.expression(condition);
    }

    private static Version reference(Token kind, IdentifierContext name) {
        return new Version(position(name), RecoveryBuilder.kind(kind), Terminals.word(name));
    }

    /** Named arguments. Each is taken once, and what is left over is refused. */
    private static final class Arguments {
        private final Map<String, String> left = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        private final List<String> known = new ArrayList<>();
        private final Position position;

        Arguments(Map<String, String> given, Position position) {
            left.putAll(given);
            this.position = position;
        }

        Optional<String> text(String name) {
            known.add(name);
            return Optional.ofNullable(left.remove(name));
        }

        Optional<Long> number(String name) {
            return text(name).map(text -> {
                if (!text.matches("\\d{1,18}")) {
                    throw invalid("The option " + name + " cannot be '" + text + "'", "Give a whole number.");
                }
                return Long.valueOf(text);
            });
        }

        Version version(Version.Kind kind, String name) {
            return new Version(
                    position,
                    kind,
                    text(name).orElseThrow(() -> invalid("The option " + name + " is missing", "Add it.")));
        }

        Statement exhausted(Statement built) {
            if (!left.isEmpty()) {
                throw invalid("Unknown option(s): " + left.keySet(), "The options are " + known + ".");
            }
            return built;
        }

        private TarnException invalid(String reason, String fix) {
            return new TarnException(ErrorCode.INVALID_ARGUMENT, reason, position, fix);
        }
    }
}
