package dev.tarn.catalog.hive;

import dev.tarn.types.Names;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Hive's checks of names, columns and their changes. */
final class HiveRules {
    static final String DDL_TIME = "transient_lastDdlTime";

    private static final Pattern OBJECT_NAME = Pattern.compile("[ -~&&[^\\\\]]{1,256}");
    private static final Pattern WORD = Pattern.compile("\\w{1,256}");
    private static final Pattern TYPE_NAME = Pattern.compile("\\w*");
    private static final String FROM_SERDE = "<derived from deserializer>";
    /** Each can be changed into a later one. */
    private static final List<String> NUMBERS =
            List.of("tinyint", "smallint", "int", "bigint", "decimal", "float", "double");

    private static final Set<String> TEXTS = Set.of("string", "char", "varchar");
    private static final Set<String> TIMES = Set.of("date", "timestamp");
    private static final Set<String> OTHERS = Set.of(
            "void",
            "boolean",
            "binary",
            "datetime",
            "interval_year_month",
            "interval_day_time",
            "array",
            "map",
            "struct",
            "uniontype");

    private HiveRules() {}

    static void checkName(String kind, String name) {
        if (!OBJECT_NAME.matcher(name).matches()) {
            throw HiveException.invalid(
                    "'" + name + "' is not a valid " + kind + " name",
                    "Use 1 to 256 printable ASCII characters, and no backslash.");
        }
    }

    static void checkWord(String kind, String name) {
        if (!WORD.matcher(name).matches()) {
            throw HiveException.invalid(
                    "'" + name + "' is not a valid " + kind + " name", "Use 1 to 256 letters, digits and underscores.");
        }
    }

    static void check(HiveTable table) {
        checkName("table", table.name().name());
        checkColumns(table.storage().columns());
        checkColumns(table.partitionKeys());
        for (String skewed : table.storage().details().skewedColumns()) {
            requireColumn(table, "skew", skewed);
        }
    }

    /** Files are read by the place of a column, so the type in each place must be able to hold the old values. */
    static void checkChange(HiveTable old, HiveTable table) {
        if (!table.storage().columns().isEmpty()) {
            table.storage().details().bucketColumns().forEach(column -> requireColumn(table, "bucket", column));
        }
        if (old.isView() || old.isIceberg()) {
            return;
        }
        if (!names(old.partitionKeys()).equals(names(table.partitionKeys()))) {
            throw HiveException.refused(
                    "The partition keys of " + old.name() + " cannot be changed", "Create another table.");
        }
        List<HiveColumn> before = old.storage().columns();
        List<HiveColumn> after = table.storage().columns();
        List<String> unfit = IntStream.range(0, Math.min(before.size(), after.size()))
                .filter(i -> !canBecome(
                        typeName(before.get(i).type()), typeName(after.get(i).type())))
                .mapToObj(i -> after.get(i).name())
                .toList();
        if (!unfit.isEmpty()) {
            throw HiveException.refused(
                    "The following columns have types incompatible with the existing columns in their respective positions: "
                            + String.join(",", unfit),
                    "Widen a type, or add columns at the end.");
        }
    }

    /** The parameters with the time of the last DDL, unless they state it. */
    static Map<String, String> stamped(Map<String, String> parameters, long now) {
        if (!parameters.getOrDefault(DDL_TIME, "0").equals("0")) {
            return parameters;
        }
        Map<String, String> stamped = new HashMap<>(parameters);
        stamped.put(DDL_TIME, Long.toString(now));
        return stamped;
    }

    /** Such as "varchar" for "VARCHAR(10)". */
    static String typeName(String type) {
        return Names.fold(firstWord(type));
    }

    static List<String> names(List<HiveColumn> columns) {
        return columns.stream().map(HiveColumn::name).toList();
    }

    static void checkDistinct(List<HiveColumn> columns) {
        Set<String> seen = new HashSet<>();
        for (HiveColumn column : columns) {
            if (!seen.add(column.name())) {
                throw HiveException.invalid(
                        "The column '" + column.name() + "' is listed twice", "Names are matched in any case.");
            }
        }
    }

    private static void checkColumns(List<HiveColumn> columns) {
        checkDistinct(columns);
        for (HiveColumn column : columns) {
            String name = firstWord(column.type());
            boolean known =
                    NUMBERS.contains(name) || TEXTS.contains(name) || TIMES.contains(name) || OTHERS.contains(name);
            if (!known && !column.type().equals(FROM_SERDE)) {
                throw HiveException.invalid(
                        "Invalid column type: " + column.type() + " (column '" + column.name() + "')",
                        "Use one of Hive's types, in lower case.");
            }
        }
    }

    private static void requireColumn(HiveTable table, String use, String column) {
        if (!names(table.storage().columns()).contains(Names.fold(column))) {
            throw HiveException.invalid(
                    "The " + use + " column '" + column + "' is not a column of " + table.name(), "");
        }
    }

    private static String firstWord(String type) {
        Matcher word = TYPE_NAME.matcher(type);
        return word.lookingAt() ? word.group() : "";
    }

    private static boolean canBecome(String from, String to) {
        if (from.equals(to) || from.equals("void")) {
            return true;
        }
        if (TEXTS.contains(to)) {
            return TEXTS.contains(from) || NUMBERS.contains(from) || TIMES.contains(from);
        }
        return NUMBERS.contains(from) && NUMBERS.indexOf(from) < NUMBERS.indexOf(to);
    }
}
