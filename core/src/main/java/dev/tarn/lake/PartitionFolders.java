package dev.tarn.lake;

import com.google.common.base.Ascii;
import com.google.common.base.Utf8;
import dev.tarn.catalog.hive.PartitionNames;
import dev.tarn.formats.Export;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Hive's {@code column=value} folder names. */
final class PartitionFolders {
    private static final int LONGEST_NAME = 255;
    private static final String NULL = PartitionNames.NULL;
    private static final HexFormat PERCENT = HexFormat.of().withPrefix("%").withUpperCase();

    private PartitionFolders() {}

    /** The folders of a written file, each with its slash. A bucket's is its number. */
    static String of(Export export, List<Optional<String>> partition) {
        int buckets = export.bucketBy().isEmpty() ? 0 : 1;
        StringBuilder folders = new StringBuilder();
        for (int i = 0; i < partition.size(); i++) {
            Optional<String> value = partition.get(i);
            String name = i < buckets
                    ? value.orElseThrow()
                    : name(
                            export.rows()
                                    .fields()
                                    .get(export.partitionBy().get(i - buckets))
                                    .name(),
                            value);
            if (Utf8.encodedLength(name) > LONGEST_NAME) {
                throw new TarnException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "The partition folder '" + Ascii.truncate(name, 60, "...") + "' would have a name of over "
                                + LONGEST_NAME + " bytes",
                        "Partition by a shorter value.");
            }
            folders.append(name).append('/');
        }
        return folders.toString();
    }

    private static String name(String column, Optional<String> value) {
        String start = escape(column);
        // A leading dot would hide the folder, and Hive's name for NULL must not stand for itself too.
        return (start.startsWith(".") ? escapeFirst(start) : start) + "="
                + value.map(text -> text.equals(NULL) ? escapeFirst(text) : escape(text))
                        .orElse(NULL);
    }

    /** The columns that these folders give a file below them. Other folders are dir0, dir1 and so on. */
    static Map<String, Optional<String>> columns(List<String> folders) {
        Map<String, Optional<String>> columns = new LinkedHashMap<>();
        for (int depth = 0; depth < folders.size(); depth++) {
            String folder = folders.get(depth);
            int equals = folder.indexOf('=');
            String column = equals > 0 ? unescape(folder.substring(0, equals)) : "";
            if (column.isEmpty() || columns.containsKey(column)) {
                columns.put("dir" + depth, Optional.of(folder));
            } else {
                String value = folder.substring(equals + 1);
                columns.put(column, value.equals(NULL) ? Optional.empty() : Optional.of(unescape(value)));
            }
        }
        return columns;
    }

    private static String escape(String text) {
        boolean asciiOnly = !canNameFile(text.replaceAll("\\p{ASCII}", ""));
        StringBuilder escaped = new StringBuilder();
        text.codePoints().forEach(character -> {
            String plain = Character.toString(character);
            boolean special = PartitionNames.needsEscape(character) || (asciiOnly && character > 0x7F);
            escaped.append(special ? percent(plain) : plain);
        });
        return escaped.toString();
    }

    // Under the C locale, Java can name only ASCII files.
    private static boolean canNameFile(String name) {
        try {
            return Path.of(name).toString().equals(name);
        } catch (InvalidPathException unmappable) {
            return false;
        }
    }

    private static String escapeFirst(String text) {
        return percent(text.substring(0, 1)) + text.substring(1);
    }

    private static String percent(String text) {
        return PERCENT.formatHex(text.getBytes(StandardCharsets.UTF_8));
    }

    private static String unescape(String name) {
        // Unlike in a URL, a plus and a percent sign without digits stand for themselves.
        String encoded = name.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B");
        return URLDecoder.decode(encoded, StandardCharsets.UTF_8);
    }
}
