package dev.tarn.catalog.hive;

import java.util.List;

/** A table with the ids of its parts, as of the catalog version that last changed it. */
record StoredTable(HiveTable table, DescriptorRow descriptor, long definedVersion) {
    long id() {
        return table.id();
    }

    List<HiveColumn> keys() {
        return table.partitionKeys();
    }
}
