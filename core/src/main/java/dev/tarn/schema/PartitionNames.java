package dev.tarn.schema;

import com.google.common.hash.Hashing;
import dev.tarn.types.DataType;
import dev.tarn.types.ValueText;
import java.time.LocalDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The names that Tarn gives to the partitions that it makes for an AUTO table. */
public final class PartitionNames {
    private static final int LONGEST_NAME = 50;

    private PartitionNames() {}

    public static String ofRange(LocalDateTime start) {
        return "p" + ValueText.of(start, DataType.DATETIME).replaceAll("\\D", "");
    }

    /** The values are given as they print. */
    public static String ofList(List<@Nullable String> values) {
        StringBuilder name = new StringBuilder("p");
        for (String text : values) {
            if (text == null) {
                name.append('X');
                continue;
            }
            name.append(text.startsWith("-") ? "_" : "");
            text.codePoints()
                    .forEach(point -> name.append(
                            point < 128 && Character.isLetterOrDigit(point)
                                    ? Character.toString(point)
                                    : Integer.toHexString(point)));
            name.append(text.length());
        }
        return name.length() <= LONGEST_NAME
                ? name.toString()
                : name.substring(0, LONGEST_NAME - 9) + "_" + Hashing.crc32().hashUnencodedChars(name);
    }
}
