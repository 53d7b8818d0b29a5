package dev.tarn.formats;

import dev.tarn.types.Field;
import java.util.List;

/**
 * What is known of who wrote some files.
 *
 * @param tarn whether Tarn did, so that a row of NULLs is a row
 * @param fields the columns that Tarn wrote, to read them back with their types; or none, to take the files' word
 */
public record Origin(boolean tarn, List<Field> fields) {
    public static final Origin UNKNOWN = new Origin(false, List.of());
}
