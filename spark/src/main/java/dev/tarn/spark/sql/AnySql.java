package dev.tarn.spark.sql;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A comparison with ANY row of a subquery. Spark has no ANY, and its IN gives false for NULL outside a WHERE, so this
 * uses EXISTS.
 */
record AnySql(List<String> operands, String comparison, List<String> columns, String query) {
    /** True where the comparison is, and otherwise false. */
    String holds() {
        return exists(test());
    }

    String value() {
        return "CASE WHEN " + holds() + " THEN true WHEN " + isUnknown() + " THEN NULL ELSE false END";
    }

    private String isUnknown() {
        if (operands.size() > 1) {
            return exists(test() + " IS NULL");
        }
        // Apart, neither half compares each row with each other.
        return exists(columns.get(0) + " IS NULL") + " OR (" + operands.get(0) + " IS NULL AND " + exists("true") + ")";
    }

    /** Rows of several values are equal if all their values are, and differ if any do. */
    private String test() {
        return IntStream.range(0, operands.size())
                .mapToObj(i -> operands.get(i) + " " + comparison + " " + columns.get(i))
                .collect(Collectors.joining(comparison.equals("=") ? " AND " : " OR ", "(", ")"));
    }

    private String exists(String condition) {
        return "EXISTS (SELECT 1 FROM (" + query + ") WHERE " + condition + ")";
    }
}
