package dev.tarn.catalog;

import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Pattern;

/** The scripts that make the catalog's tables. */
final class MigrationScripts {
    static final List<String> NAMES = List.of("V1__baseline.sql");

    private static final Pattern TABLE = Pattern.compile("CREATE TABLE \"(\\w+)\"");

    private MigrationScripts() {}

    static String text(String name) {
        try {
            return Resources.toString(
                    Resources.getResource(MigrationScripts.class, "migrations/" + name), StandardCharsets.UTF_8);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Each comes after those that it refers to. */
    static List<String> tables() {
        return NAMES.stream()
                .flatMap(name -> TABLE.matcher(text(name)).results())
                .map(match -> match.group(1))
                .toList();
    }
}
