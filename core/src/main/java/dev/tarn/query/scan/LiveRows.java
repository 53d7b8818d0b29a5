package dev.tarn.query.scan;

import dev.tarn.catalog.DeletedRows;
import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.InputVector;
import dev.tarn.engine.JavaFunction;
import dev.tarn.engine.OutputVector;
import dev.tarn.types.DataType;
import java.util.List;
import java.util.function.IntFunction;

/** Tells the engine which rows of some numbered files are not deleted. */
public final class LiveRows implements JavaFunction.Body {

    private final IntFunction<DeletedRows> deleted;

    public LiveRows(IntFunction<DeletedRows> deleted) {
        this.deleted = deleted;
    }

    /** Takes the SQL for a row's file number and position. */
    public String condition(String file, String position, EngineConnection engine) {
        String address = "(CAST(" + file + " AS BIGINT) << 32) | " + position;
        return engine.statementCallbacks().callPure(this, List.of(DataType.BIGINT), List.of(address), DataType.BOOLEAN);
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
                        + deleted.apply((int) (address >>> Integer.SIZE)).nextFrom(position);
            }
            results.setBoolean(row, address != nextDeleted);
        }
    }
}
