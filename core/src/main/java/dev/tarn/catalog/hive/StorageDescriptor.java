package dev.tarn.catalog.hive;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where and how a table's or a partition's rows are stored.
 *
 * @param location null asks for the default one; a view has none
 * @param buckets -1 without any
 */
public record StorageDescriptor(
        List<HiveColumn> columns,
        @Nullable String location,
        @Nullable String inputFormat,
        @Nullable String outputFormat,
        SerDe serde,
        boolean compressed,
        int buckets,
        boolean subdirectories,
        Details details) {

    /** @param order 1 is ascending, 0 descending */
    public record Order(String column, int order) {}

    /** The parts that most descriptors lack. */
    public record Details(
            Map<String, String> parameters,
            List<String> bucketColumns,
            List<Order> sortColumns,
            List<String> skewedColumns,
            List<List<String>> skewedValues,
            Map<List<String>, String> skewedLocations) {
        public static final Details NONE = new Details(Map.of(), List.of(), List.of(), List.of(), List.of(), Map.of());
    }

    public StorageDescriptor {
        columns = List.copyOf(columns);
    }

    public StorageDescriptor(
            List<HiveColumn> columns,
            @Nullable String location,
            @Nullable String inputFormat,
            @Nullable String outputFormat,
            SerDe serde) {
        this(columns, location, inputFormat, outputFormat, serde, false, -1, false, Details.NONE);
    }

    public StorageDescriptor withLocation(@Nullable String other) {
        return new StorageDescriptor(
                columns, other, inputFormat, outputFormat, serde, compressed, buckets, subdirectories, details);
    }

    public StorageDescriptor withColumns(List<HiveColumn> others) {
        return new StorageDescriptor(
                others, location, inputFormat, outputFormat, serde, compressed, buckets, subdirectories, details);
    }
}
