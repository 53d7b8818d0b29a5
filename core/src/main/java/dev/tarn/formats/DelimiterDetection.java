package dev.tarn.formats;

import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.EngineSql;
import dev.tarn.formats.FileFormat.Text;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * Asks the engine for a file's field delimiter, and for nothing else: left to itself, it skips good rows to make
 * a ragged file look even, and takes apostrophes for quotes and '#' for comments.
 */
final class DelimiterDetection {
    private static final int SAMPLE_LINES = 200;
    private static final int SAMPLE_CHARACTERS = 1 << 16;
    /** From the first line on; then below a title; then in spite of bad rows, which the reader will report. */
    private static final List<String> ATTEMPTS = List.of(", skip = 0", "", ", ignore_errors = true");

    private final EngineConnection engine;
    private final Scratch scratch;

    DelimiterDetection(EngineConnection engine, Scratch scratch) {
        this.engine = engine;
        this.scratch = scratch;
    }

    String delimiterOf(InputFile file, Text format) throws IOException {
        Path sample = scratch.newFile();
        try {
            Files.writeString(sample, sample(file, format));
            return ATTEMPTS.stream()
                    .flatMap(attempt -> detect(sample, format, attempt).stream())
                    .findFirst()
                    .orElse(",");
        } finally {
            Files.deleteIfExists(sample);
        }
    }

    private static String sample(InputFile file, Text format) throws IOException {
        StringBuilder sample = new StringBuilder();
        String comment = format.dialect().comment();
        int skipped = Objects.requireNonNullElse(format.skipLines(), 0);
        try (TextScanner scanner = new TextScanner(file, format.dialect())) {
            for (int i = -skipped; i < SAMPLE_LINES && sample.length() < SAMPLE_CHARACTERS; i++) {
                String line = scanner.nextLine();
                if (line == null) {
                    break;
                }
                if (i >= 0 && !line.isBlank() && (comment.isEmpty() || !line.startsWith(comment))) {
                    sample.append(line).append('\n');
                }
            }
        }
        return sample.toString();
    }

    private Optional<String> detect(Path sample, Text format, String attempt) {
        String sql = "SELECT Delimiter FROM sniff_csv(%s[1], quote = %s, escape = %s, comment = '', header = true,"
                        .formatted(
                                EngineSql.fileList(List.of(sample)),
                                EngineSql.text(format.dialect().quote()),
                                EngineSql.text(format.dialect().escape()))
                + " all_varchar = true" + attempt + ") WHERE len(Columns) > 1";
        try {
            return engine.execute(sql).stream()
                    .map(row -> String.valueOf(row.get(0)))
                    .findFirst();
        } catch (TarnException failure) {
            if (failure.code() != ErrorCode.INVALID_ARGUMENT && failure.code() != ErrorCode.INVALID_FILE) {
                throw failure;
            }
            return Optional.empty();
        }
    }
}
