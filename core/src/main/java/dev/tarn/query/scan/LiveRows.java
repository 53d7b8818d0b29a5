package dev.tarn.query.scan;

import dev.tarn.catalog.DataFile;
import dev.tarn.catalog.DeletedRows;
import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.InputVector;
import dev.tarn.engine.JavaFunction;
import dev.tarn.engine.OutputVector;
import dev.tarn.types.DataType;
import java.util.List;

/** Tells the engine which rows of a list of Parquet files are not deleted. */
final class LiveRows implements JavaFunction.Body {
    private static final String ADDRESS = "(CAST(file_index AS BIGINT) << 32) | file_row_number";

    private final List<DeletedRows> deleted;

    LiveRows(List<DataFile> files) {
        this.deleted = files.stream().map(DataFile::deleted).toList();
    }

    String condition(EngineConnection engine) {
        return engine.statementCallbacks().call(this, List.of(DataType.BIGINT), List.of(ADDRESS), DataType.BOOLEAN);
    }

    /** Rows mostly come in order, so one look-up serves all those up to the next deleted one. */
    @Override
    public void apply(List<InputVector> arguments, int rows, OutputVector results) {
        InputVector addresses = arguments.get(0);
        long liveFrom = 0;
        long nextDeleted = -1;
        for (int row = 0; row < rows; row++) {
            long address = addresses.getLong(row);
            if (address < liveFrom || address > nextDeleted) {
                long position = Integer.toUnsignedLong((int) address);
                liveFrom = address;
                nextDeleted = address
                        - position
                        + deleted.get((int) (address >>> Integer.SIZE)).nextFrom(position);
            }
            results.setBoolean(row, address != nextDeleted);
        }
    }
}
