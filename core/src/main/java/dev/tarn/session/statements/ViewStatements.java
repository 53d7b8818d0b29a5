package dev.tarn.session.statements;

import dev.tarn.catalog.Database;
import dev.tarn.catalog.Relation;
import dev.tarn.catalog.View;
import dev.tarn.schema.Aggregation;
import dev.tarn.schema.Column;
import dev.tarn.session.Result;
import dev.tarn.session.variables.Encoding;
import dev.tarn.syntax.tree.Name;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.syntax.tree.ViewDefinition;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** CREATE, ALTER, DROP and SHOW CREATE of views. */
final class ViewStatements {
    private static final List<Field> CREATE_FIELDS = Stream.of(
                    "View", "Create View", "character_set_client", "collation_connection")
            .map(name -> new Field(name, DataType.STRING))
            .toList();

    private ViewStatements() {}

    static Result create(Statement.CreateView create, StatementContext context) {
        Optional<View> replaced = create.orReplace()
                ? context.names().find(create.name()).map(found -> asView(found, create.name()))
                : Optional.empty();
        return store(create.name(), create.definition(), replaced, create.ifNotExists(), context);
    }

    static Result alter(Statement.AlterView alter, StatementContext context) {
        View view = asView(context.names().relation(alter.name()), alter.name());
        ViewDefinition typed = alter.definition();
        String comment = typed.comment().isEmpty() ? view.definition().comment() : typed.comment();
        return store(
                alter.name(),
                new ViewDefinition(typed.columns(), comment, typed.query(), typed.text(), typed.mode()),
                Optional.of(view),
                false,
                context);
    }

    static Result recomment(Statement.CommentView alter, StatementContext context) {
        View view = asView(context.names().relation(alter.name()), alter.name());
        Database database = context.names().databaseOf(alter.name());
        context.catalog().commit(change -> {
            change.drop(view);
            change.createView(database, view.name(), view.definition().withComment(alter.comment()));
        });
        return Result.ok();
    }

    static Result drop(Statement.DropView drop, StatementContext context) {
        if (!drop.ifExists() || context.names().find(drop.name()).isPresent()) {
            View view = asView(context.names().relation(drop.name()), drop.name());
            context.catalog().commit(change -> change.drop(view));
        }
        return Result.ok();
    }

    static Result showCreate(Statement.ShowCreateView show, StatementContext context) {
        return showCreate(asView(context.names().relation(show.view()), show.view()));
    }

    static Result showCreate(View view) {
        return showCreate(
                view.name(),
                view.definition().columns(),
                view.definition().comment(),
                view.definition().text());
    }

    static Result showCreate(String name, List<Column> named, String comment, String query) {
        String columns = named.stream()
                .map(column -> Names.quote(column.name()) + comment(column.comment()))
                .collect(Collectors.joining(", ", " (", ")"));
        String sql = "CREATE VIEW " + Names.quote(name) + columns + comment(comment) + " AS " + query;
        return Result.of(CREATE_FIELDS, List.of(List.of(name, sql, Encoding.CHARACTER_SET, Encoding.COLLATION)));
    }

    private static Result store(
            Name name, ViewDefinition typed, Optional<View> replaced, boolean ifNotExists, StatementContext context) {
        Database database = context.names().databaseOf(name);
        context.refuseFileFunctions();
        List<Column> columns = columns(typed, context.planner().describeView(typed.query(), replaced, name.position()));
        dev.tarn.catalog.ViewDefinition definition = new dev.tarn.catalog.ViewDefinition(
                typed.text(), context.session().database(), typed.mode().toString(), columns, typed.comment());
        context.catalog().commit(change -> {
            replaced.ifPresent(change::drop);
            if (!ifNotExists || !change.hasRelation(database, name.last())) {
                change.createView(database, name.last(), definition);
            }
        });
        return Result.ok();
    }

    private static List<Column> columns(ViewDefinition view, List<Field> fields) {
        List<ViewDefinition.Column> named = view.columns();
        if (!named.isEmpty() && named.size() != fields.size()) {
            throw new TarnException(
                    ErrorCode.COLUMN_COUNT,
                    "The view names " + named.size() + " columns, but its query has " + fields.size(),
                    named.get(0).position(),
                    "Give one name for each column.");
        }
        List<Column> columns = new ArrayList<>();
        Set<String> taken = new HashSet<>();
        for (Field field : fields) {
            int index = columns.size();
            String name = named.isEmpty() ? field.name() : named.get(index).name();
            if (!taken.add(Names.fold(name))) {
                throw new TarnException(
                        ErrorCode.DUPLICATE_NAME,
                        "Duplicate column name '" + name + "'",
                        view.query().position(),
                        "Give one of them an alias.");
            }
            String comment = named.isEmpty() ? "" : named.get(index).comment();
            columns.add(new Column(index + 1, name, field.type(), field.nullable(), null, Aggregation.NONE, comment));
        }
        return columns;
    }

    private static String comment(String text) {
        return text.isEmpty() ? "" : " COMMENT " + Names.quoteText(text);
    }

    private static View asView(Relation relation, Name name) {
        if (relation instanceof View view) {
            return view;
        }
        throw new TarnException(
                ErrorCode.INVALID_STATEMENT, "'" + name + "' is a table, not a view", name.position(), "Name a view.");
    }
}
