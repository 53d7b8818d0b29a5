package dev.tarn.schema;

import dev.tarn.types.Names;
import java.util.Set;
import java.util.regex.Pattern;

/** What each kind of object may be called. */
public final class NameRules {
    private static final int LONGEST_NAME = 64;
    private static final int LONGEST_COLUMN_NAME = 256;
    private static final String HIDDEN_COLUMN_PREFIX = "__DORIS_";
    private static final Set<String> RESERVED_DATABASES = Set.of("information_schema", "mysql", "internal");
    private static final Pattern PLAIN = Pattern.compile("\\p{L}[\\p{L}0-9_-]{0," + (LONGEST_NAME - 1) + "}");

    private NameRules() {}

    public static void checkDatabase(Word name) {
        checkPlain("database", name);
        if (RESERVED_DATABASES.contains(Names.fold(name.text()))) {
            throw name.invalid("The database name " + name + " is reserved", "Choose another name.");
        }
    }

    public static void checkTable(Word name) {
        checkFree("table", name, LONGEST_NAME);
    }

    static void checkColumn(Word name) {
        checkFree("column", name, LONGEST_COLUMN_NAME);
        if (Names.fold(name.text()).startsWith(Names.fold(HIDDEN_COLUMN_PREFIX))) {
            throw name.invalid(
                    "Incorrect column name " + name + ": the prefix " + HIDDEN_COLUMN_PREFIX + " is reserved",
                    "Choose another name.");
        }
    }

    static void checkIndex(Word name) {
        checkFree("index", name, LONGEST_NAME);
    }

    public static void checkPartition(Word name) {
        checkPlain("partition", name);
    }

    private static void checkPlain(String kind, Word name) {
        if (!PLAIN.matcher(name.text()).matches()) {
            throw name.invalid(
                    "Incorrect " + kind + " name " + name,
                    "Start with a letter and go on with letters, digits, '_' or '-', up to " + LONGEST_NAME
                            + " characters.");
        }
    }

    private static void checkFree(String kind, Word name, int longest) {
        String text = name.text();
        if (text.isEmpty() || text.length() > longest || !text.equals(text.stripTrailing()) || text.contains("\0")) {
            throw name.invalid(
                    "Incorrect " + kind + " name " + name,
                    "Use 1 to " + longest + " characters, with no NUL and no space at the end.");
        }
    }
}
