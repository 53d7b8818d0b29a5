package dev.tarn.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import com.google.common.primitives.Bytes;
import io.airlift.compress.hadoop.HadoopStreams;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.lz4.Lz4HadoopStreams;
import io.airlift.compress.lzo.LzopHadoopStreams;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BlockStreamTest {
    private static final byte[] LINES = IntStream.range(0, 300)
            .mapToObj(i -> i + ",row\n")
            .collect(Collectors.joining())
            .getBytes(UTF_8);

    @Test
    void severalBlocksAndFilesFollowEachOther() throws IOException {
        byte[] lzop = packed(new LzopHadoopStreams(512));
        byte[] hadoop = packed(new Lz4HadoopStreams(512));

        assertThat(unlzop(Bytes.concat(lzop, lzop))).isEqualTo(Bytes.concat(LINES, LINES));
        assertThat(unhadoop(Bytes.concat(hadoop, hadoop))).isEqualTo(Bytes.concat(LINES, LINES));
    }

    @Test
    void anLzopFileThatIsCutOrDamagedAnywhereGivesNoOtherContent() throws IOException {
        // The lzop program made this. The library writes no checksums.
        byte[] whole = HexFormat.of()
                .parseHex(
                        "894c5a4f000d0a1a0a104020a00940010503000009000081a46b35c6200000000008726f77732e637376668b07"
                                + "64000000f00000001de0e045d903312c726f770a20bb14000b770a312c726f770a312c726f770a11000000000000");
        byte[] rows = "1,row\n".repeat(40).getBytes(UTF_8);
        assertThat(unlzop(whole)).isEqualTo(rows);
        for (int at = 0; at < whole.length; at++) {
            byte[] cut = Arrays.copyOf(whole, at);
            assertThatIOException().isThrownBy(() -> unlzop(cut));
            byte[] damaged = whole.clone();
            damaged[at] ^= 0x10;
            try {
                assertThat(unlzop(damaged)).as("byte %d", at).isEqualTo(rows);
            } catch (IOException refused) {
                // Only the bytes that the content does not depend on get through.
            }
        }
    }

    @Test
    void aHugeLengthIsRefusedUnread() {
        assertThatIOException()
                .isThrownBy(() -> unhadoop("plain text".getBytes(UTF_8)))
                .withMessageContaining("compress_type is wrong");
    }

    private static byte[] packed(HadoopStreams format) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = format.createOutputStream(bytes)) {
            out.write(LINES);
        }
        return bytes.toByteArray();
    }

    private static byte[] unlzop(byte[] bytes) throws IOException {
        return new LzopBlocks(new ByteArrayInputStream(bytes)).readAllBytes();
    }

    private static byte[] unhadoop(byte[] bytes) throws IOException {
        return new HadoopBlocks(new ByteArrayInputStream(bytes), new Lz4Decompressor()).readAllBytes();
    }
}
