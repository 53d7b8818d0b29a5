package dev.tarn.session;

import dev.tarn.catalog.Privilege;
import dev.tarn.lake.iceberg.IcebergView;
import dev.tarn.query.bind.Namespace;
import dev.tarn.session.statements.Handlers.Effect;
import dev.tarn.session.statements.IcebergViewMaker;
import dev.tarn.syntax.tree.Name;
import dev.tarn.types.Position;
import java.util.List;

/** Tarn's tables as read-only Iceberg tables, for a session's user. */
public final class IcebergViews {
    private final Session session;

    public IcebergViews(Session session) {
        this.session = session;
    }

    /**
     * The table's newest version, which stays readable for {@code iceberg_view_retention_seconds}. Its files hold every
     * column, so this takes SELECT on the whole table. It writes nothing if the table is as it was last time.
     */
    public IcebergView of(String database, String table) {
        Name name = new Name(new Position(1, 1), List.of(Namespace.INTERNAL, database, table));
        return session.compute(
                "ICEBERG VIEW OF " + name,
                Effect.READS,
                access -> access.table(Privilege.SELECT, name),
                context -> IcebergViewMaker.viewOf(name, context));
    }
}
