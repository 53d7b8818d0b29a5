package dev.tarn.query.scan;

import dev.tarn.catalog.DataFile;
import dev.tarn.schema.Column;
import dev.tarn.types.DataType;

/** Where a row is stored. A scan gives these like columns, although no file holds them. */
public final class Address {
    public static final Column FILE = column(1, "FILE");
    public static final Column POSITION = column(2, "POSITION");
    public static final Column PARTITION = column(3, "PARTITION");

    /** Of two rows with equal keys, the one with the greater value here came later. */
    public static final Column ORDER = column(4, "ORDER");

    private static final int FIRST_ID = 2_000_000;

    private Address() {}

    public static boolean includes(Column column) {
        return column.id() > FIRST_ID;
    }

    /** The value of one of these, but for the position, which all rows of the file share. */
    static long of(DataFile file, Column column) {
        if (column.equals(FILE)) {
            return file.id();
        }
        return column.equals(PARTITION) ? file.partitionId() : file.run();
    }

    private static Column column(int number, String name) {
        return new Column(FIRST_ID + number, "__DORIS_" + name + "__", DataType.BIGINT, false);
    }
}
