package dev.tarn.session;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.session.statements.LoadBody;
import dev.tarn.session.statements.LoadReport;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** One warehouse, whose table t each test makes anew. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class LoadFixture {
    Path data;
    Warehouse warehouse;
    Session session;

    @BeforeAll
    void open(@TempDir Path folder) {
        data = folder;
        warehouse = Warehouse.open(data);
        session = warehouse.session();
    }

    @AfterAll
    void close() {
        warehouse.close();
    }

    void table(String definition) {
        session.execute("DROP TABLE IF EXISTS t FORCE");
        session.execute("CREATE TABLE t " + definition);
    }

    /** Each header is "name: value". */
    LoadReport load(String body, String... headers) {
        return load(session, check -> new ByteArrayInputStream(body.getBytes(UTF_8)), headers);
    }

    static LoadReport load(Session session, LoadBody body, String... headers) {
        Map<String, String> options = new HashMap<>(Map.of("column_separator", ","));
        for (String header : headers) {
            options.put(header.split(": ", 2)[0], header.split(": ", 2)[1]);
        }
        return new Loads(session).load("default", "t", options, body);
    }

    /** Gives its total, loaded, filtered and unselected rows. */
    String loaded(String body, String... headers) {
        LoadReport report = load(body, headers);
        assertThat(report.failure()).isEmpty();
        return counts(report);
    }

    String refused(String body, String... headers) {
        return String.valueOf(load(body, headers).failure().orElseThrow().getMessage());
    }

    static String counts(LoadReport report) {
        return "%d %d %d %d"
                .formatted(report.totalRows(), report.loadedRows(), report.filteredRows(), report.unselectedRows());
    }

    /** The table's rows in order, with | between values. */
    List<String> rows() {
        List<String> rows = new ArrayList<>();
        Result result = session.execute("SELECT * FROM t ORDER BY 1, 2");
        while (result.next()) {
            rows.add(IntStream.range(0, result.fields().size())
                    .mapToObj(result::text)
                    .collect(Collectors.joining("|")));
        }
        return rows;
    }
}
