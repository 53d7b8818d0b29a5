package dev.tarn.query.bind;

import dev.tarn.catalog.Privilege;
import dev.tarn.catalog.Securable;
import dev.tarn.lake.hive.ForeignTable;
import dev.tarn.query.plan.Plan;
import dev.tarn.syntax.SqlParser;
import dev.tarn.syntax.tree.Query;
import dev.tarn.syntax.tree.SqlMode;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.List;

/** Binds another engine's view, or a table that stands for another. Nobody vouches for it, so it has its reader's rights. */
final class ForeignViewBinder {
    private static final SqlMode HIVE = new SqlMode(false, true, false);

    private ForeignViewBinder() {}

    static Bound bind(ForeignTable view, Binder binder) {
        try {
            Binder inside = binder.forForeignView(view);
            Query query = SqlParser.parseQuery(view.query(), HIVE);
            Bound rows = inside.query(query);
            List<String> given = rows.attributes().stream()
                    .map(column -> Names.fold(column.name()))
                    .toList();
            List<String> recorded =
                    view.queryColumns().stream().map(Names::fold).toList();
            // Spark finds them by name. It makes up its own for expressions, so only an order that differs shows a
            // change.
            if (given.size() != view.columns().size()
                    || (!recorded.isEmpty() && given.containsAll(recorded) && !given.equals(recorded))) {
                throw new TarnException(
                        ErrorCode.COLUMN_COUNT, "Its query no longer gives the columns that it was created with", "");
            }
            Plan typed =
                    inside.cast(rows, view.fields().stream().map(Field::type).toList());
            List<Attribute> columns = new ArrayList<>();
            view.fields()
                    .forEach(field -> columns.add(
                            new Attribute(field.name(), typed.outputs().get(columns.size()), true)));
            return new Bound(typed, columns);
        } catch (TarnException failure) {
            boolean isView = view.kind() == ForeignTable.Kind.VIEW;
            if (failure.code() == ErrorCode.LIMIT_EXCEEDED || failure.code() == ErrorCode.ACCESS_DENIED || !isView) {
                throw new TarnException(failure.code(), failure.reason(), failure.fix()).because(failure);
            }
            boolean told = binder.rights()
                    .allows(
                            Privilege.SHOW_VIEW,
                            Securable.database(view.name().database().name())
                                    .child(view.name().name()));
            throw new TarnException(
                            ErrorCode.UNSUPPORTED,
                            "Another engine's view '" + view + "' cannot be read"
                                    + (told ? ": " + failure.reason() : ""),
                            "Write it again with Tarn's CREATE VIEW.")
                    .because(failure);
        }
    }
}
