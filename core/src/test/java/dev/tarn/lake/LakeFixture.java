package dev.tarn.lake;

import dev.tarn.session.Result;
import dev.tarn.session.Session;
import dev.tarn.session.Warehouse;
import dev.tarn.types.Names;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A warehouse with the catalog {@code lake}, whose files a test writes and inspects itself. */
final class LakeFixture implements AutoCloseable {
    final Path data;
    final Path root;
    final Warehouse warehouse;
    final Session session;

    LakeFixture(Path folder) throws IOException {
        data = folder.resolve("data");
        root = Files.createDirectory(folder.resolve("lake")).toRealPath();
        warehouse = Warehouse.open(data);
        session = warehouse.session();
        rows("CREATE CATALOG lake PROPERTIES ('type' = 'filesystem', 'path' = " + Names.quoteText(root.toString())
                + ")");
    }

    Path write(String name, String content) throws IOException {
        return write(name, content.getBytes(StandardCharsets.UTF_8));
    }

    Path write(String name, byte[] content) throws IOException {
        Path file = root.resolve(name);
        Files.createDirectories(Objects.requireNonNull(file.getParent()));
        return Files.write(file, content);
    }

    /** Each row's values, joined by '|'. */
    List<String> rows(String sql) {
        try (Result result = session.execute(sql)) {
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                rows.add(IntStream.range(0, result.fields().size())
                        .mapToObj(result::text)
                        .collect(Collectors.joining("|")));
            }
            return rows;
        }
    }

    List<String> columns(String table) {
        try (Result result = session.execute("SELECT * FROM " + table + " LIMIT 0")) {
            return result.fields().stream()
                    .map(field -> field.name() + " " + field.type())
                    .toList();
        }
    }

    Process inAnotherProcess(String sql) throws IOException {
        return new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        LakeFixture.class.getName(),
                        data.toString(),
                        sql)
                .start();
    }

    public static void main(String[] arguments) {
        try (Warehouse other = Warehouse.open(Path.of(arguments[0]))) {
            other.session().execute(arguments[1]).close();
        }
    }

    /** The names at the top of the lake, hidden ones too. */
    List<String> entries() throws IOException {
        try (Stream<Path> entries = Files.list(root)) {
            return entries.map(entry -> root.relativize(entry).toString()).toList();
        }
    }

    @Override
    public void close() {
        warehouse.close();
    }
}
