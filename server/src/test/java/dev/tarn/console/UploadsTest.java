package dev.tarn.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

class UploadsTest extends WithConsole {
    private record Sent(Tab tab, String id, String database, String table) {
        Sent(Tab tab, String name, byte[] content, String database, String table) {
            this(tab, tab.upload(name, content).required("upload").asText(), database, table);
        }

        JsonNode call(String name, String... more) {
            return tab.post(
                    name,
                    Stream.concat(Stream.of("upload", id, "database", database, "table", table), Stream.of(more))
                            .toArray(String[]::new));
        }

        String definition() {
            return call("preview").requiredAt("/done/definition").asText();
        }
    }

    @Test
    void aPackedFileMakesItsTable() throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write("id;day\r\n1;31.01.2025\r\n2;01.02.2025\r\n".getBytes(UTF_8));
        }
        Sent file = new Sent(ann, "../days.csv.gz", packed.toByteArray(), "shop", "days");

        assertThat(file.call("preview").at("/done/rows"))
                .hasToString("[[\"1\",\"31.01.2025\"],[\"2\",\"01.02.2025\"]]");
        assertThat(file.call("load", "definition", file.definition())
                        .at("/done/loaded")
                        .asInt())
                .isEqualTo(2);
        assertThat(server.sql("SELECT max(day) FROM shop.days")).hasToString("[[2025-02-01]]");
        assertThat(file.definition()).isEmpty();
        assertThat(ann.list("of", "load_history").get(0)).contains("finished", "shop.days", "../days.csv.gz", "2");
    }

    @Test
    void rejectedRowsLoadNothingUnlessTheyMayBeSkipped() {
        Sent file = new Sent(ann, "a.csv", "id,n\n1,1\n2,x\n3,3,3\n4,4\n".getBytes(UTF_8), "shop", "mixed");
        String definition = file.definition().replace("STRING", "INT");

        JsonNode refused = file.call("load", "definition", definition).required("done");
        assertThat(Tab.rows(refused.get("firstRejected")))
                .extracting(row -> row.get(0))
                .containsExactly("3", "4");
        assertThat(server.sql("SHOW TABLES FROM shop LIKE 'mixed'")).isEmpty();

        file.call("load", "definition", definition, "skipRejected", "true").required("done");
        assertThat(server.sql("SELECT id FROM shop.mixed ORDER BY 1")).hasToString("[[1], [4]]");
        assertThat(server.sql("SELECT count(*) FROM TABLE(copy_errors('shop.mixed'))"))
                .hasToString("[[2]]");
    }

    @Test
    void aDownloadCanBeUploaded() {
        String result = root.run("SELECT number AS n, concat('é', number) AS s FROM " + numbers(10));
        for (String format : List.of("csv", "json", "parquet")) {
            Sent file = new Sent(root, "r." + format, root.download(result, format), "shop", "from_" + format);
            file.call("load", "definition", file.definition()).required("done");
            assertThat(server.sql("SELECT sum(n), max(s) FROM shop.from_" + format))
                    .hasToString("[[45, é9]]");
        }
    }

    @Test
    void anUploadTakesThePrivilegesOfItsTableAndBelongsToItsTab() {
        Sent file = new Sent(ann, "a.csv", "id\n1\n".getBytes(UTF_8), "default", "t");
        Sent inShop = new Sent(ann, file.id(), "shop", "t");

        assertThat(Tab.error(file.call("preview"))).contains("Access denied");
        assertThat(Tab.error(inShop.call("load", "definition", "CREATE TABLE shop.other (id INT)")))
                .contains("the file is for");
        assertThat(Tab.error(inShop.call("load", "definition", "DROP DATABASE shop")))
                .contains("not a CREATE TABLE");
        assertThat(Tab.error(new Sent(root, file.id(), "shop", "t").call("preview")))
                .contains("no longer kept");
    }
}
