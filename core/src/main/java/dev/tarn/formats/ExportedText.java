package dev.tarn.formats;

import dev.tarn.types.DataType;
import dev.tarn.types.DataType.Kind;
import dev.tarn.types.JsonText;
import dev.tarn.types.JsonValues;
import dev.tarn.types.ValueText;
import java.util.Base64;

/** The text of a value in an exported file. {@link ExportedValues} has the engine make the same. */
public final class ExportedText {
    private ExportedText() {}

    /** Parquet has no type for these, or none that holds all their values. */
    public static boolean isTextInParquet(DataType type) {
        return type.is(Kind.LARGEINT)
                || type.is(Kind.DECIMAL256)
                || type.is(Kind.TIMESTAMPTZ)
                || type.is(Kind.TIME)
                || type.isIp();
    }

    public static String of(Object value, DataType type) {
        return switch (type.kind()) {
            case BOOLEAN, FLOAT, DOUBLE -> value.toString();
            case ARRAY, MAP, STRUCT -> JsonText.print(JsonValues.of(value, type));
            case VARBINARY -> Base64.getEncoder().encodeToString((byte[]) value);
            default -> ValueText.of(value, type);
        };
    }
}
