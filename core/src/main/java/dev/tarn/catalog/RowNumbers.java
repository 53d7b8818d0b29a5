package dev.tarn.catalog;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The values of AUTO_INCREMENT columns. A process reserves them in blocks that grow as it uses them, so a short command
 * leaves no gap and a server seldom writes to the catalog for one.
 */
public final class RowNumbers {
    private static final long LARGEST_BLOCK = 100_000;

    private final Metastore metastore;
    private final Map<Long, Block> blocks = new ConcurrentHashMap<>();

    private static final class Block {
        long next;
        long end;
        long used;
    }

    RowNumbers(Metastore metastore) {
        this.metastore = metastore;
    }

    /** Takes so many numbers in a row, and gives the first. They count from 0, and none is ever given twice. */
    public long take(Table table, int count) {
        Block block = blocks.computeIfAbsent(table.id(), id -> new Block());
        synchronized (block) {
            if (block.end - block.next < count) {
                long size = count + Math.min(block.used / 2, LARGEST_BLOCK);
                long end = reserve(table, size);
                block.next = end - size == block.end ? block.next : end - size;
                block.end = end;
            }
            block.used += count;
            block.next += count;
            return block.next - count;
        }
    }

    private long reserve(Table table, long size) {
        return metastore.write((sql, version) -> sql.number("""
                INSERT INTO `TARN_TABLE_STATE` (`TBL_ID`, `NUMBERS_TAKEN`) VALUES (?, ?) ON CONFLICT (`TBL_ID`)
                DO UPDATE SET `NUMBERS_TAKEN` = `TARN_TABLE_STATE`.`NUMBERS_TAKEN` + ? RETURNING `NUMBERS_TAKEN`
                """, table.id(), size, size));
    }
}
