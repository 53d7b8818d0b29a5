package dev.tarn.catalog.hive;

import dev.tarn.types.Names;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A privilege that another engine has recorded, for that engine to enforce.
 *
 * @param authorizer the engine's name for its scheme of privileges, or empty
 */
public record HiveGrant(
        Target on,
        Owner holder,
        String privilege,
        boolean grantOption,
        Owner grantor,
        String authorizer,
        long createTime) {
    /** From wide to narrow. */
    public enum Level {
        GLOBAL,
        DATABASE,
        TABLE,
        COLUMN,
        PARTITION,
        PARTITION_COLUMN
    }

    /** Each part narrows the one before it. A column may be of the table or of the partition. */
    public record Target(
            @Nullable DatabaseName database,
            @Nullable String table,
            List<String> partition,
            @Nullable String column) {
        public Target {
            table = table == null ? null : Names.fold(table);
            column = column == null ? null : Names.fold(column);
        }

        public Level level() {
            if (table == null) {
                return database == null ? Level.GLOBAL : Level.DATABASE;
            }
            if (partition.isEmpty()) {
                return column == null ? Level.TABLE : Level.COLUMN;
            }
            return column == null ? Level.PARTITION : Level.PARTITION_COLUMN;
        }
    }
}
