package dev.tarn.bench;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A suite's tables in a Tarn server and in three DuckDBs.
 *
 * @param withoutCopy the same server, in a session that reads no hot copy
 * @param loadOrder DuckDB's own tables, in the input's order
 * @param sorted DuckDB's own tables, in the order of Tarn's files
 * @param sameFiles a DuckDB that reads Tarn's files
 */
record Contenders(
        ServerProcess server,
        Database tarn,
        Database withoutCopy,
        Database loadOrder,
        Database sorted,
        Database sameFiles)
        implements AutoCloseable {
    static Contenders load(Lab lab, Suite suite) throws IOException, SQLException {
        ServerProcess server = new ServerProcess(lab, Lab.MEMORY_BYTES);
        Contenders loaded = new Contenders(
                server,
                server.database(),
                server.database(),
                lab.duck(lab.newFolder()),
                lab.duck(lab.newFolder()),
                lab.duck(lab.newFolder()));
        try {
            loaded.withoutCopy.execute("SET hot_copy = 'off'");
            for (Suite.Table table : suite.tables()) {
                loaded.load(table);
            }
            for (Suite.Query query : suite.queries()) {
                for (Database database : List.of(loaded.tarn, loaded.loadOrder, loaded.sorted, loaded.sameFiles)) {
                    database.executeAll(query.preparation());
                }
            }
            return loaded;
        } catch (SQLException | RuntimeException failure) {
            loaded.close();
            throw failure;
        }
    }

    private void load(Suite.Table table) throws SQLException {
        tarn.executeAll(table.inTarn());
        loadOrder.executeAll(table.inDuck());
        loadOrder.execute("CHECKPOINT");
        String rows = TarnFiles.select(server.data(), table.name());
        sameFiles.execute("CREATE VIEW " + table.name() + " AS " + rows);
        sorted.executeAll(
                List.of(table.inDuck().get(0), "INSERT INTO " + table.name() + " BY NAME " + rows, "CHECKPOINT"));
    }

    /** Runs the query everywhere, and throws unless each gives the answer of DuckDB's own tables. */
    void checkAnswers(Suite.Query query) throws SQLException {
        List<List<@Nullable Object>> expected = loadOrder.execute(query.sql());
        Answers.requireSame(query.name() + " in Tarn", expected, tarn.execute(query.sql()));
        Answers.requireSame(query.name() + " without the hot copy", expected, withoutCopy.execute(query.sql()));
        Answers.requireSame(query.name() + " over sorted tables", expected, sorted.execute(query.sql()));
        Answers.requireSame(query.name() + " over Tarn's files", expected, sameFiles.execute(query.sql()));
    }

    @Override
    public void close() throws SQLException {
        try (server;
                tarn;
                withoutCopy;
                loadOrder;
                sorted) {
            sameFiles.close();
        }
    }
}
