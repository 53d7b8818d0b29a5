package dev.tarn.bench;

import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** TPC-H in Tarn, in DuckDB's own tables, and in a DuckDB that reads Tarn's files. */
record TpchContenders(Database tarn, Database ownTables, Database sameFiles) implements AutoCloseable {
    static TpchContenders load(Lab lab) throws IOException, SQLException {
        Path warehouse = lab.newFolder();
        TpchContenders loaded =
                new TpchContenders(lab.tarn(warehouse), lab.duck(lab.newFolder()), lab.duck(lab.newFolder()));
        for (TpchTable<?> table : TpchTable.getTables()) {
            loaded.load(new TpchSchema(table), lab.tpch().csv(table), warehouse);
        }
        loaded.ownTables.execute("CHECKPOINT");
        return loaded;
    }

    private void load(TpchSchema schema, Path csv, Path warehouse) throws SQLException {
        for (String sql : schema.createInTarn(csv)) {
            tarn.execute(sql);
        }
        tarn.execute(schema.loadInTarn(csv));
        ownTables.execute(schema.create());
        ownTables.execute(schema.loadInDuck(csv));
        sameFiles.execute(schema.viewOfFiles(warehouse));
    }

    List<Database> all() {
        return List.of(tarn, ownTables, sameFiles);
    }

    /** Runs the query everywhere, and throws unless each gives the answer of DuckDB's own tables. */
    void checkAnswers(TpchQuery query) throws SQLException {
        for (Database database : all()) {
            for (String sql : query.preparation()) {
                database.execute(sql);
            }
        }
        List<List<@Nullable Object>> expected = ownTables.execute(query.sql());
        Answers.requireSame(query.name() + " in Tarn", expected, tarn.execute(query.sql()));
        Answers.requireSame(query.name() + " over Tarn's files", expected, sameFiles.execute(query.sql()));
    }

    @Override
    public void close() throws SQLException {
        try (tarn;
                ownTables) {
            sameFiles.close();
        }
    }
}
