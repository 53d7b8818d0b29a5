package dev.tarn.lake;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.LargeVarCharVector;
import org.apache.arrow.vector.TimeSecVector;
import org.apache.arrow.vector.TimeStampNanoTZVector;
import org.apache.arrow.vector.UInt8Vector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowFileWriter;
import org.junit.jupiter.api.Test;

class ArrowFilesTest extends LakeTestBase {
    @Test
    void manyBatchesAndNoneAreBothValid() throws IOException {
        for (int rows : List.of(0, 70_000)) {
            lake.rows(
                    "CREATE TABLE lake.t%1$d STORE AS (type => 'arrow') AS SELECT number FROM numbers('number' = '%1$d')"
                            .formatted(rows));
            assertThat(ArrowLibrary.read(lake.root.resolve("t" + rows + "/0_0_0.arrow")))
                    .isEqualTo(IntStream.range(0, rows)
                            .mapToObj(n -> List.<Object>of((long) n))
                            .toList());
            assertThat(lake.rows("SELECT count(DISTINCT number) FROM lake.t" + rows))
                    .containsExactly("" + rows);
        }
    }

    @Test
    void theLibrarysFilesAreReadOrRefusedByName() throws IOException {
        try (RootAllocator memory = new RootAllocator()) {
            UInt8Vector unsigned = new UInt8Vector("unsigned", memory);
            unsigned.setSafe(0, -1L);
            LargeVarCharVector text = new LargeVarCharVector("text", memory);
            text.setSafe(0, "北京".getBytes(StandardCharsets.UTF_8));
            TimeStampNanoTZVector moment = new TimeStampNanoTZVector("moment", memory, "UTC");
            moment.setSafe(0, 1_000_000_999L);
            byte[] file = file(unsigned, text, moment);
            lake.write("theirs.arrow", file);
            lake.write("cut.arrow", Arrays.copyOf(file, file.length - 3));
            TimeSecVector time = new TimeSecVector("at", memory);
            time.setSafe(0, 1);
            lake.write("time.arrow", file(time));
        }
        lake.rows("SET time_zone = '+01:00'");
        assertThat(lake.rows("SELECT * FROM lake.`theirs.arrow`"))
                .containsExactly("18446744073709551615|北京|1970-01-01 01:00:01.000001");
        assertRefused("SELECT * FROM lake.`cut.arrow`", "lake/cut.arrow", "does not end as an Arrow IPC file");
        assertRefused("SELECT * FROM lake.`time.arrow`", "The Time column 'at'", "not supported");
    }

    private static byte[] file(FieldVector... columns) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (VectorSchemaRoot batch = VectorSchemaRoot.of(columns);
                ArrowFileWriter writer = new ArrowFileWriter(batch, null, Channels.newChannel(bytes))) {
            batch.setRowCount(1);
            writer.writeBatch();
            writer.end();
        }
        return bytes.toByteArray();
    }
}
