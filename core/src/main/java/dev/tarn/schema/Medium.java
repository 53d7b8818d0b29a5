package dev.tarn.schema;

import java.util.Locale;

/** The kind of disk that a backend is. */
public enum Medium {
    HDD,
    SSD;

    public static Medium parse(String text) {
        return valueOf(PropertyParsers.named("Invalid storage medium", "hdd", "ssd")
                .apply(text)
                .toUpperCase(Locale.ROOT));
    }
}
