package dev.tarn.catalog;

import dev.tarn.types.TarnException;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import javax.sql.DataSource;

/** What differs between the databases that can hold a catalog. Its {@code toString} names the catalog for users. */
interface Dialect {
    /** A connection whose transactions each see one state of the catalog. */
    Sql connect() throws SQLException;

    DataSource migrationSource();

    /** A migration's text as this database needs it. */
    String adapt(String migration);

    boolean hasTable(Sql sql, String name);

    /** What the database finds wrong with its own pages, indexes and constraints. */
    List<String> damage(Sql sql);

    /** Runs before a connection's first commit, which is refused if this fails. */
    default void beforeFirstCommit() {}

    /** What takes the place of {@code IN (?...)}. */
    String inList();

    /** The argument for {@link #inList}, from numbers or strings. */
    Object list(Collection<?> values);

    /** Whether a call is a trip to a server, so that calls are worth joining. */
    boolean isRemote();

    /** Whether the connection is gone, and another may work. */
    boolean isDisconnection(SQLException failure);

    /** Whether a COMMIT that failed in this way is sure to have changed nothing. */
    boolean isRefusal(SQLException failure);

    TarnException explain(SQLException failure);
}
