package dev.tarn.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.tarn.types.DataType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class BucketHashTest {
    static Stream<Arguments> vectors() {
        return Stream.of(
                arguments(DataType.INT, 1L, 2583214201L, 1, 9),
                arguments(DataType.BIGINT, -2L, 3991854978L, 8, 2),
                arguments(DataType.VARCHAR, "Köln", 795358715L, 5, 11),
                arguments(DataType.LARGEINT, null, 558161692L, 2, 12),
                arguments(DataType.DATE, LocalDate.of(2025, 3, 1), 2873864939L, 9, 11),
                arguments(DataType.DATETIME, LocalDateTime.of(2025, 3, 1, 12, 34, 56), 3079935921L, 1, 1),
                arguments(DataType.decimal(10, 2), new BigDecimal("19.90"), 474787671L, 1, 7));
    }

    @ParameterizedTest
    @MethodSource("vectors")
    void givesDorisBuckets(DataType type, Object value, long crc, int ofTen, int ofSixteen) {
        assertBuckets(BucketHash.add(BucketHash.EMPTY, value, type), crc, ofTen, ofSixteen);
    }

    @Test
    void chainsColumnsWithoutSeparators() {
        List<Column> columns = Columns.of(DataType.BIGINT, DataType.DATE, DataType.character(4));
        assertBuckets(BucketHash.of(columns, Arrays.asList(42L, null, "DE")), 1548477594L, 4, 10);
    }

    static Stream<Arguments> layouts() {
        return Stream.of(
                arguments(DataType.BOOLEAN, true, "01"),
                arguments(DataType.TINYINT, -1L, "ff"),
                arguments(DataType.SMALLINT, 258L, "0201"),
                arguments(DataType.LARGEINT, BigInteger.valueOf(-2), "fe" + "ff".repeat(15)),
                arguments(DataType.LARGEINT, BigInteger.TWO.pow(64), "00".repeat(8) + "01" + "00".repeat(7)),
                arguments(DataType.STRING, "", ""),
                arguments(DataType.decimal(9, 2), new BigDecimal("-0.01"), "ffffffff"),
                arguments(DataType.decimal(18, 2), new BigDecimal("19.9"), "c607000000000000"),
                arguments(DataType.decimal(19, 0), new BigDecimal("-256"), "00" + "ff".repeat(15)),
                arguments(DataType.DATE, LocalDate.of(0, 1, 1), "21000000"),
                arguments(
                        DataType.datetime(6),
                        LocalDateTime.of(1969, 12, 31, 23, 59, 59, 999_999_000),
                        "3f42bfeff773ec01"),
                arguments(DataType.IPV4, 0xC0A80001L, "0100a8c0"),
                arguments(DataType.IPV6, BigInteger.TWO.pow(127).add(BigInteger.ONE), "01" + "00".repeat(14) + "80"));
    }

    @ParameterizedTest
    @MethodSource("layouts")
    void hashesTheDocumentedBytes(DataType type, Object value, String hex) {
        assertThat(BucketHash.add(BucketHash.EMPTY, value, type))
                .isEqualTo(zlib(HexFormat.of().parseHex(hex)));
    }

    @Property(seed = "7", tries = 200)
    void continuesAsZlibDoes(@ForAll byte[] bytes) {
        int half = bytes.length / 2;
        int first = BucketHash.addBytes(BucketHash.EMPTY, bytes, 0, half);
        assertThat(BucketHash.addBytes(first, bytes, half, bytes.length - half)).isEqualTo(zlib(bytes));
    }

    private static void assertBuckets(int hash, long crc, int ofTen, int ofSixteen) {
        assertThat(Integer.toUnsignedLong(hash)).isEqualTo(crc);
        assertThat(BucketHash.bucket(hash, 10)).isEqualTo(ofTen);
        assertThat(BucketHash.bucket(hash, 16)).isEqualTo(ofSixteen);
    }

    private static int zlib(byte[] bytes) {
        CRC32 crc = new CRC32();
        crc.update(bytes);
        return (int) crc.getValue();
    }
}
