package dev.tarn.catalog.hive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.catalog.Catalog;
import dev.tarn.scenario.CatalogKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** An empty catalog of each kind, and short ways to fill it. */
@ParameterizedClass
@EnumSource(CatalogKind.class)
abstract class HiveFixture {
    static final Map<String, String> EXTERNAL = Map.of("EXTERNAL", "TRUE");
    static final StorageDescriptor TEXT = new StorageDescriptor(
            List.of(new HiveColumn("id", "int"), new HiveColumn("note", "string")),
            null,
            "In",
            "Out",
            new SerDe("Lazy", Map.of("field.delim", ",")));

    @Parameter
    CatalogKind kind;

    @TempDir
    Path data;

    Catalog catalog;
    Hive hive;
    Path root;

    @BeforeEach
    void open() {
        catalog = kind.open(data);
        hive = catalog.hive();
        root = hive.locations().root();
    }

    @AfterEach
    void close() {
        catalog.close();
    }

    static HiveName name(String table) {
        return table.contains(".")
                ? HiveName.of(table.substring(0, table.indexOf('.')), table.substring(table.indexOf('.') + 1))
                : HiveName.of("default", table);
    }

    HiveTable create(String table, @Nullable Path location, Map<String, String> parameters, HiveColumn... keys) {
        StorageDescriptor storage = TEXT.withLocation(location == null ? null : location.toString());
        return hive.tables().create(new HiveTable(name(table), storage, List.of(keys), parameters, Owner.user("etl")));
    }

    /** Each partition's values are separated by commas. */
    void add(String table, String... partitions) {
        hive.partitions()
                .add(
                        name(table),
                        Stream.of(partitions)
                                .map(values -> HivePartition.of(List.of(values.split(",", -1))))
                                .toList(),
                        false);
    }

    static Path write(Path file) throws IOException {
        Files.createDirectories(Objects.requireNonNull(file.getParent()));
        return Files.writeString(file, "1,a\n");
    }

    static void assertRefused(HiveException.Kind kind, String words, ThrowingCallable call) {
        assertThatThrownBy(call)
                .hasMessageContaining(words)
                .isInstanceOfSatisfying(
                        HiveException.class,
                        refusal -> assertThat(refusal.kind()).isEqualTo(kind));
    }
}
