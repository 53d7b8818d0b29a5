package dev.tarn.formats;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.EngineSql;
import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Reads JSON objects as rows. The engine's own reader takes its columns from a sample and rounds long numbers, so
 * every value passes through here, and the engine reads a copy.
 */
final class JsonReader {
    private static final int MOST_KEYS = 10_000;
    private static final int START_BYTES = 256;
    private static final Pattern OBJECT_ON_A_LINE = Pattern.compile("\uFEFF?\\s*\\{ *\"");

    /** @param asJson whether strings keep their quotes */
    private record Key(String name, int index, boolean asJson, JsonShape shape) {}

    private record Copy(RowCopy rows, Map<String, Key> keys) {}

    private final EngineConnection engine;
    private final Scratch scratch;
    private final Cleaning cleaning;
    private final List<Field> written;
    private final Care care;

    JsonReader(EngineConnection engine, Scratch scratch, Cleaning cleaning, Origin origin, Care care) {
        this.engine = engine;
        this.scratch = scratch;
        this.cleaning = cleaning;
        this.care = care;
        written = origin.fields();
    }

    /** An object has no schema, so the columns are the keys of all objects in all the files. */
    List<FileScan> scans(List<InputFile> files) {
        List<Copy> copies = files.stream().map(this::copy).toList();
        Map<String, Key> allKeys = new LinkedHashMap<>();
        for (Copy copy : copies) {
            copy.keys()
                    .forEach((folded, key) ->
                            add(allKeys, folded, key.name(), false).shape().add(key.shape()));
        }
        List<FileScan> scans = new ArrayList<>();
        for (int i = 0; i < files.size() && !allKeys.isEmpty(); i++) {
            InputFile file = files.get(i);
            Copy copy = copies.get(i);
            scans.add(new FileScan(
                    file,
                    copy.rows().path(),
                    copy.rows().call(care.marks() + copy.keys().size()),
                    allKeys.values().stream().map(key -> column(key, copy)).toList(),
                    copy.rows().rows(),
                    number -> place(file, number),
                    care == Care.MARKED));
        }
        return scans;
    }

    private FileScan.Column column(Key key, Copy copy) {
        DataType type = written.isEmpty() ? key.shape().type() : DataType.STRING;
        Key own = copy.keys().get(Names.fold(key.name()));
        String text = own == null ? "NULL" : cleaning.apply(FileScan.column(care.marks() + own.index()));
        return new FileScan.Column(key.name(), type, EngineSql.typed(text, type));
    }

    private static Key add(Map<String, Key> keys, String folded, String name, boolean asJson) {
        Key key = keys.get(folded);
        if (key == null) {
            key = new Key(name, keys.size(), asJson, new JsonShape());
            keys.put(folded, key);
        }
        return key;
    }

    private Copy copy(InputFile file) {
        try {
            return scratch.copy(List.of(file, written, care.marks()), Copy.class, target -> copy(file, target));
        } catch (IOException failure) {
            throw file.unreadable(failure);
        }
    }

    private Copy copy(InputFile file, Path target) throws IOException {
        Map<String, Key> keys = new LinkedHashMap<>();
        for (Field field : written) {
            add(keys, Names.fold(field.name()), field.name(), field.type().equals(DataType.JSON));
        }
        try (RowCopy.Writer writer = new RowCopy.Writer(target, engine)) {
            if (care == Care.MARKED && hasMalformedLines(file)) {
                copyLines(file, keys, writer);
            } else {
                copyRows(new JsonScanner(file), keys, writer);
            }
            return new Copy(writer.result(), keys);
        }
    }

    /** Only with an object on each line is there a place to go on from after malformed JSON. */
    private static boolean hasMalformedLines(InputFile file) throws IOException {
        try (InputStream bytes = file.open();
                JsonScanner scanner = new JsonScanner(file)) {
            String start = new String(bytes.readNBytes(START_BYTES), StandardCharsets.UTF_8);
            return OBJECT_ON_A_LINE.matcher(start).lookingAt() && scanner.flaw() != null;
        }
    }

    private void copyLines(InputFile file, Map<String, Key> keys, RowCopy.Writer writer) throws IOException {
        try (BufferedReader lines =
                new BufferedReader(new InputStreamReader(file.open(), StandardCharsets.ISO_8859_1))) {
            long number = 0;
            TarnException first = null;
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                byte[] bytes = line.getBytes(StandardCharsets.ISO_8859_1);
                try (JsonScanner trial = new JsonScanner(file, bytes, ++number)) {
                    TarnException flaw = trial.flaw();
                    if (flaw == null) {
                        copyRows(new JsonScanner(file, bytes, number), keys, writer);
                    } else {
                        first = first == null ? flaw : first;
                        writer.startRow();
                        writer.mark(number, flaw);
                        writer.endRow();
                    }
                }
            }
            if (first != null && keys.isEmpty()) {
                throw first;
            }
        }
    }

    private void copyRows(JsonScanner scanner, Map<String, Key> keys, RowCopy.Writer writer) throws IOException {
        try (scanner) {
            try {
                while (scanner.nextRow()) {
                    copyRow(scanner, keys, writer);
                }
            } catch (JsonProcessingException failure) {
                throw scanner.malformed(failure);
            }
        }
    }

    private void copyRow(JsonScanner scanner, Map<String, Key> keys, RowCopy.Writer writer) throws IOException {
        BitSet seen = new BitSet();
        writer.startRow();
        if (care == Care.MARKED) {
            writer.mark(scanner.line(), null);
        }
        for (String name = scanner.nextKey(); name != null; name = scanner.nextKey()) {
            Key key = add(keys, Names.fold(name), name, false);
            if (seen.get(key.index())) {
                throw scanner.invalid("an object has the key '" + name + "' twice", "Keys match in any letter case.");
            }
            if (keys.size() > MOST_KEYS) {
                throw scanner.invalid("the objects have over " + MOST_KEYS + " different keys", "Each is a column.");
            }
            seen.set(key.index());
            JsonToken token = scanner.token();
            if (token != JsonToken.VALUE_NULL) {
                String text = scanner.value(key.asJson());
                key.shape().add(token, text);
                writer.value(care.marks() + key.index(), text);
            }
        }
        writer.endRow();
    }

    private String place(InputFile file, long number) {
        try (JsonScanner scanner = new JsonScanner(file)) {
            for (long passed = 0; passed < number; passed++) {
                engine.checkNotCancelled();
                if (!scanner.nextRow()) {
                    return file.row(number);
                }
            }
            return file.line(scanner.line());
        } catch (IOException failure) {
            throw file.unreadable(failure);
        }
    }
}
