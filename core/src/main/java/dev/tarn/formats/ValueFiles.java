package dev.tarn.formats;

import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Writes text, JSON and Arrow from values alone, for a machine without the engine. The bytes are {@link FileWriters}'. */
public sealed interface ValueFiles extends RowWriter.Opener, Serializable {
    /** Empty for Parquet. */
    static Optional<ValueFiles> of(Export export) {
        List<Field> fields = export.rows().fields();
        if (export.format() instanceof FileFormat.Text text) {
            return Optional.of(new Text(
                    fields,
                    RowLines.start(text, export.layout(), fields),
                    text.dialect().delimiter(),
                    text.dialect().lineDelimiter(),
                    Quoting.of(text.dialect()),
                    export.layout().nullText(),
                    export.layout().maxFileBytes()));
        }
        if (export.format() instanceof FileFormat.Json json) {
            return Optional.of(new JsonLines(fields, RowLines.jsonFrame(json.prettyPrint(), fields)));
        }
        return export.format() instanceof FileFormat.Arrow ? Optional.of(new Arrow(fields)) : Optional.empty();
    }

    /** Delimited text. */
    record Text(
            List<Field> fields,
            String start,
            String delimiter,
            String ending,
            Quoting quoting,
            String nullText,
            long maxBytes)
            implements ValueFiles {
        @Override
        public RowWriter open(Path path) throws IOException {
            return new LineWriter(path, start, this::line, ending, maxBytes);
        }

        private String line(IntFunction<@Nullable Object> row) {
            StringJoiner line = new StringJoiner(delimiter);
            for (int i = 0; i < fields.size(); i++) {
                Object value = row.apply(i);
                line.add(
                        value == null
                                ? nullText
                                : cell(ExportedText.of(value, fields.get(i).type())));
            }
            return line.toString();
        }

        private String cell(String text) {
            return text.equals(nullText) ? quoting.quoted(text) : quoting.ifNeeded(text);
        }
    }

    /** @param frame what stands before each value, and after the last */
    record JsonLines(List<Field> fields, List<String> frame) implements ValueFiles {
        @Override
        public RowWriter open(Path path) throws IOException {
            return new LineWriter(path, "", this::line, "\n", Export.Layout.UNLIMITED);
        }

        private String line(IntFunction<@Nullable Object> row) {
            StringBuilder line = new StringBuilder();
            for (int i = 0; i < fields.size(); i++) {
                Object value = row.apply(i);
                line.append(frame.get(i))
                        .append(
                                value == null
                                        ? "null"
                                        : json(value, fields.get(i).type()));
            }
            return line.append(frame.get(fields.size())).toString();
        }

        private static String json(Object value, DataType type) {
            String text = ExportedText.of(value, type);
            boolean bare =
                    type.isFloating() ? Double.isFinite(((Number) value).doubleValue()) : RowLines.isBareInJson(type);
            return bare ? text : RowLines.jsonString(text);
        }
    }

    /** The IPC file format. */
    record Arrow(List<Field> fields) implements ValueFiles {
        @Override
        public RowWriter open(Path path) throws IOException {
            List<Field> stored = ArrowColumn.stored(fields);
            ArrowWriter file = new ArrowWriter(path, stored);
            return new RowWriter() {
                @Override
                public boolean add(IntFunction<@Nullable Object> row) throws IOException {
                    return file.add(i -> {
                        Object value = row.apply(i);
                        return value != null && stored.get(i).type().isText()
                                ? ExportedText.of(value, fields.get(i).type())
                                : value;
                    });
                }

                @Override
                public void close() throws IOException {
                    file.close();
                }
            };
        }
    }
}
