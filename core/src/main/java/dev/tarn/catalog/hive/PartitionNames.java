package dev.tarn.catalog.hive;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Hive's names of partitions, such as {@code day=2024-01-01/city=a%2Fb}, which are their directories too. */
public final class PartitionNames {
    public static final String NULL = "__HIVE_DEFAULT_PARTITION__";
    private static final String ESCAPED = "\"#%'*/:=?\\\u007F{[]^";
    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    private PartitionNames() {}

    public static String of(List<HiveColumn> keys, List<String> values) {
        if (keys.isEmpty() || keys.size() != values.size()) {
            throw wrongCount(keys, values);
        }
        StringBuilder name = new StringBuilder();
        for (int i = 0; i < keys.size(); i++) {
            name.append(i == 0 ? "" : "/").append(escape(keys.get(i).name())).append('=');
            name.append(values.get(i).isEmpty() ? NULL : escape(values.get(i)));
        }
        return name.toString();
    }

    /** The values by key, in the name's order. Parts without an equals sign are left out. */
    public static Map<String, String> parse(String name) {
        Map<String, String> values = new LinkedHashMap<>();
        for (String part : Splitter.on('/').split(name)) {
            int equals = part.indexOf('=');
            if (equals > 0) {
                values.put(unescape(part.substring(0, equals)), unescape(part.substring(equals + 1)));
            }
        }
        return values;
    }

    /** The values of a name that {@link #of} made. */
    public static List<String> values(String name) {
        List<String> values = new ArrayList<>();
        for (int equals = name.indexOf('='); equals >= 0; equals = name.indexOf('=', equals + 1)) {
            int slash = name.indexOf('/', equals);
            values.add(unescape(name.substring(equals + 1, slash < 0 ? name.length() : slash)));
        }
        return values;
    }

    static HiveException wrongCount(List<HiveColumn> keys, List<String> values) {
        return HiveException.other(
                "The partition values " + values + " do not fit the table's keys "
                        + keys.stream().map(HiveColumn::name).toList(),
                "Give one value for each key.");
    }

    public static boolean needsEscape(int character) {
        return character < ' ' || ESCAPED.indexOf(character) >= 0;
    }

    static String escape(String text) {
        StringBuilder escaped = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char character = text.charAt(i);
            if (needsEscape(character)) {
                escaped.append('%').append(HEX.toHexDigits((byte) character));
            } else {
                escaped.append(character);
            }
        }
        return escaped.toString();
    }

    private static String unescape(String text) {
        if (text.indexOf('%') < 0) {
            return text;
        }
        StringBuilder plain = new StringBuilder();
        int at = 0;
        while (at < text.length()) {
            boolean coded = text.charAt(at) == '%'
                    && at + 2 < text.length()
                    && HexFormat.isHexDigit(text.charAt(at + 1))
                    && HexFormat.isHexDigit(text.charAt(at + 2));
            plain.append(coded ? (char) HexFormat.fromHexDigits(text, at + 1, at + 3) : text.charAt(at));
            at += coded ? 3 : 1;
        }
        return plain.toString();
    }
}
