package dev.tarn.formats;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** What COPY INTO does about a row that is malformed or does not fit. */
public enum OnError {
    ABORT,
    CONTINUE,
    SKIP_FILE;

    public static OnError of(Map<String, List<String>> options) {
        String word = options.getOrDefault("ON_ERROR", List.of("abort")).get(0);
        return Arrays.stream(values())
                .filter(choice -> Names.same(choice.name(), word))
                .findFirst()
                .orElseThrow(() -> new TarnException(
                        ErrorCode.INVALID_ARGUMENT,
                        "The option ON_ERROR cannot be '" + word + "'",
                        "Give 'abort', 'continue' or 'skip_file'."));
    }
}
