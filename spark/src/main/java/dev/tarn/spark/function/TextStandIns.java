package dev.tarn.spark.function;

import com.google.common.base.Splitter;
import com.google.common.base.Utf8;
import dev.tarn.query.function.Row;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Functions of text that Spark lacks, or answers differently for some text. */
final class TextStandIns {
    private static final Pattern ESCAPED = Pattern.compile("(?:%\\p{XDigit}{2})++");

    private TextStandIns() {}

    static void define(Map<String, StandIns.Body> table) {
        table.put("translate", (row, call) -> translated(row));
        table.put("to_base64", (row, call) -> Base64.getEncoder().encodeToString(row.bytes(0)));
        table.put(
                "url_decode",
                (row, call) -> ESCAPED.matcher(row.text(0).replace('+', ' '))
                        .replaceAll(run -> Matcher.quoteReplacement(unescaped(run.group()))));
        table.put(
                "replace_empty",
                (row, call) -> row.text(1).isEmpty()
                        ? characters(row.text(0))
                                .map(one -> one + row.text(2))
                                .collect(Collectors.joining("", row.text(2), ""))
                        : row.text(0).replace(row.text(1), row.text(2)));
        table.put("split_by_string", (row, call) -> {
            if (row.text(0).isEmpty() || row.text(1).isEmpty()) {
                return characters(row.text(0)).toList();
            }
            return Splitter.on(row.text(1)).splitToList(row.text(0));
        });
        table.put(
                "multi_search_all_positions",
                (row, call) -> row.list(1).stream()
                        .map(part -> part == null ? -1 : row.text(0).indexOf((String) part))
                        .map(at -> at < 0 ? 0L : Utf8.encodedLength(row.text(0).substring(0, at)) + 1L)
                        .toList());
        table.put(
                "uuid_numeric",
                (row, call) -> new BigInteger(UUID.randomUUID().toString().replace("-", ""), 16).shiftRight(1));
    }

    static Stream<String> characters(String text) {
        return text.codePoints().mapToObj(Character::toString);
    }

    private static String translated(Row row) {
        List<String> old = characters(row.text(1)).toList();
        List<String> fresh = characters(row.text(2)).toList();
        return characters(row.text(0))
                .map(character -> {
                    int place = old.indexOf(character);
                    return place < 0 ? character : place < fresh.size() ? fresh.get(place) : "";
                })
                .collect(Collectors.joining());
    }

    private static String unescaped(String escapes) {
        byte[] bytes = HexFormat.of().withPrefix("%").parseHex(escapes);
        if (!Utf8.isWellFormed(bytes)) {
            throw new TarnException(
                    ErrorCode.INVALID_ARGUMENT,
                    "The escapes of a URL do not spell UTF-8",
                    "Filter such rows out first.");
        }
        return new String(bytes, StandardCharsets.UTF_8);
    }
}
