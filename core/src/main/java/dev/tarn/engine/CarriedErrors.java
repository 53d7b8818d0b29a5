package dev.tarn.engine;

import com.google.common.base.Enums;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Carries Tarn's failures through an engine that keeps only their text. */
public final class CarriedErrors {
    private static final Pattern CARRIED = Pattern.compile("tarn!([A-Z_]+)!(\\p{XDigit}*)!(\\p{XDigit}*)!");

    private CarriedErrors() {}

    public static String text(TarnException failure) {
        return "tarn!" + failure.code() + "!" + hex(failure.reason()) + "!" + hex(failure.fix()) + "!";
    }

    /** SQL for that text, in DuckDB and in Spark. */
    public static String sql(ErrorCode code, String reasonSql, String fix) {
        return "concat('tarn!" + code + "!', hex(" + reasonSql + "), '!" + hex(fix) + "!')";
    }

    /** The failure that this message of an engine's holds, if any. */
    public static Optional<TarnException> find(String message) {
        Matcher carried = CARRIED.matcher(message);
        if (!carried.find()
                || carried.group(2).length() % 2 != 0
                || carried.group(3).length() % 2 != 0) {
            return Optional.empty();
        }
        return Enums.getIfPresent(ErrorCode.class, carried.group(1))
                .toJavaUtil()
                .map(code -> new TarnException(code, unhex(carried.group(2)), unhex(carried.group(3))));
    }

    private static String hex(String text) {
        return HexFormat.of().formatHex(text.getBytes(StandardCharsets.UTF_8));
    }

    private static String unhex(String digits) {
        return new String(HexFormat.of().parseHex(digits), StandardCharsets.UTF_8);
    }
}
