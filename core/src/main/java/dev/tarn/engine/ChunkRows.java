package dev.tarn.engine;

import dev.tarn.types.CellSink;
import dev.tarn.types.Field;
import dev.tarn.types.Rows;
import java.sql.SQLException;
import java.util.List;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBPreparedStatement;
import org.jspecify.annotations.Nullable;

/** A streaming result: it holds one chunk of rows at a time. */
final class ChunkRows implements Rows {
    /** Takes over a statement that has given all its rows. */
    interface Finish {
        void accept(DuckDBPreparedStatement statement) throws SQLException;
    }

    private final EngineConnection connection;
    private final DuckDBPreparedStatement statement;
    private final DuckDBChunkedResult result;
    private final List<Field> fields;
    private final List<Inputs.Watched> files;
    private final Finish finish;
    private final InputVector[] vectors;
    private final RawVector[] raw;
    private int rowsInChunk;
    private int row;
    private boolean begun;
    private boolean ended;

    ChunkRows(
            EngineConnection connection,
            DuckDBPreparedStatement statement,
            List<Field> fields,
            List<Inputs.Watched> files,
            Finish finish)
            throws SQLException {
        this.connection = connection;
        this.statement = statement;
        this.fields = fields;
        this.files = files;
        this.finish = finish;
        this.vectors = new InputVector[fields.size()];
        this.raw = new RawVector[fields.size()];
        this.result = statement.query();
    }

    @Override
    public List<Field> fields() {
        return fields;
    }

    @Override
    public boolean next() {
        row++;
        while (row >= rowsInChunk && !ended) {
            ended = !Inputs.explained(files, () -> connection.run(this::fetch));
            // A caller may want only the first row.
            if (ended || !begun) {
                begun = true;
                files.forEach(Inputs.Watched::check);
            }
        }
        return !ended;
    }

    private boolean fetch() throws SQLException {
        row = 0;
        rowsInChunk = 0;
        if (!result.nextChunk()) {
            DriverInternals.checkError(result);
            result.close();
            finish.accept(statement);
            return false;
        }
        DuckDBDataChunkReader chunk = result.chunk();
        if (chunk.rowCount() == 0) {
            return true;
        }
        for (int column = 0; column < vectors.length; column++) {
            vectors[column] =
                    new InputVector(chunk.vector(column), fields.get(column).type());
            raw[column] = new RawVector(column, vectors[column], chunk.vector(column));
        }
        rowsInChunk = (int) chunk.rowCount();
        return true;
    }

    @Override
    public @Nullable Object get(int column) {
        requireRow();
        return vectors[column].get(row);
    }

    @Override
    public void send(CellSink sink) {
        requireRow();
        for (RawVector vector : raw) {
            vector.send(row, sink);
        }
    }

    // A vector outlives the native memory that it reads.
    private void requireRow() {
        if (row >= rowsInChunk) {
            throw new IllegalStateException("There is no current row");
        }
    }

    @Override
    public void close() {
        if (ended) {
            return;
        }
        ended = true;
        rowsInChunk = 0;
        connection.runEvenIfCancelled(() -> {
            statement.close();
            return true;
        });
    }
}
