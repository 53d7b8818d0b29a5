package dev.tarn.cli;

import dev.tarn.session.Settings;
import dev.tarn.session.Warehouse;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;

/** The options of every command that opens a warehouse. */
final class WarehouseOptions {
    static final Path DEFAULT_DATA = Path.of("tarn-data");

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "The warehouse's directory, made on first use. Default: ./tarn-data")
    private Path data = DEFAULT_DATA;

    @Option(
            names = "--memory-limit",
            paramLabel = "SIZE",
            converter = SizeConverter.class,
            description = "The most memory for the whole process, such as 1GB. Larger work spills to disk.")
    private @Nullable MemoryLimit memoryLimit;

    Path data() {
        return data;
    }

    boolean isDefault() {
        return data.equals(DEFAULT_DATA) && memoryLimit == null;
    }

    /** A server always has a limit, as it runs for long beside other programs. */
    Warehouse openForServer(Settings settings) {
        MemoryLimit limit = memoryLimit == null ? MemoryLimit.ofMachine() : memoryLimit;
        return Warehouse.open(data, settings.withMemoryLimit(limit.engineBytes()));
    }

    Warehouse open() {
        Settings settings = Settings.defaults();
        return Warehouse.open(
                data, memoryLimit == null ? settings : settings.withMemoryLimit(memoryLimit.engineBytes()));
    }

    static final class SizeConverter implements ITypeConverter<MemoryLimit> {
        @Override
        public MemoryLimit convert(String text) {
            return MemoryLimit.parse(text);
        }
    }
}
