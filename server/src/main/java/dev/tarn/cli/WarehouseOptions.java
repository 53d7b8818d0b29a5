package dev.tarn.cli;

import com.google.common.base.Strings;
import dev.tarn.catalog.CatalogUrl;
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

    // Text, because a converter's failure would be printed with the password.
    @Option(
            names = "--catalog",
            paramLabel = "JDBC_URL",
            description = "A PostgreSQL database for the catalog; also TARN_CATALOG. Default: SQLite, in the directory")
    private @Nullable String catalog;

    @Option(
            names = "--memory-limit",
            paramLabel = "SIZE",
            converter = SizeConverter.class,
            description = "The most memory for the whole process, such as 1GB. Larger work spills to disk.")
    private @Nullable MemoryLimit memoryLimit;

    Path data() {
        return data;
    }

    /** What another command needs to open the same warehouse. The URL is left for the user to fill in. */
    String asFlags() {
        return (data.equals(DEFAULT_DATA) ? "" : " --data '" + data + "'") + (catalog == null ? "" : " --catalog URL");
    }

    boolean isDefault() {
        return data.equals(DEFAULT_DATA) && catalog == null && memoryLimit == null;
    }

    /** A server always has a limit, as it runs for long beside other programs. */
    Warehouse openForServer(Settings settings) {
        MemoryLimit limit = memoryLimit == null ? MemoryLimit.ofMachine() : memoryLimit;
        return Warehouse.open(data, withCatalog(settings).withMemoryLimit(limit.engineBytes()));
    }

    long engineBytes(long unlessLimited) {
        return memoryLimit == null ? unlessLimited : memoryLimit.engineBytes();
    }

    Warehouse open() {
        Settings settings = withCatalog(Settings.defaults());
        return Warehouse.open(
                data, memoryLimit == null ? settings : settings.withMemoryLimit(memoryLimit.engineBytes()));
    }

    @Nullable
    CatalogUrl catalogUrl() {
        return withCatalog(Settings.defaults()).catalog();
    }

    private Settings withCatalog(Settings settings) {
        String url = catalog != null ? catalog : Strings.emptyToNull(System.getenv("TARN_CATALOG"));
        return url == null ? settings : settings.withCatalog(url);
    }

    static final class SizeConverter implements ITypeConverter<MemoryLimit> {
        @Override
        public MemoryLimit convert(String text) {
            return MemoryLimit.parse(text);
        }
    }
}
