package dev.tarn.schema;

/** The values of the property {@code compression}. Parquet has one LZ4 codec where Doris has three. */
public enum Compression {
    NO_COMPRESSION("uncompressed"),
    LZ4("lz4_raw"),
    LZ4F("lz4_raw"),
    LZ4HC("lz4_raw"),
    ZLIB("gzip"),
    ZSTD("zstd"),
    SNAPPY("snappy");

    private final String parquetCodec;

    Compression(String parquetCodec) {
        this.parquetCodec = parquetCodec;
    }

    public String parquetCodec() {
        return parquetCodec;
    }
}
