package dev.tarn.catalog.hive;

import dev.tarn.catalog.hive.Condition.Comparison;
import dev.tarn.catalog.hive.Condition.Literal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads Hive's filters: comparisons, LIKE, BETWEEN and IN, joined by AND and OR. */
final class FilterParser {
    private static final int MOST_VALUES = 10_000;
    private static final int DEEPEST = 100;
    private static final Pattern SPACE = Pattern.compile("\\s*");
    private static final Pattern NAME = Pattern.compile("`([^`]+)`|([\\p{L}\\w][\\p{L}\\w.]*)");
    private static final Pattern LITERAL =
            Pattern.compile("(?i:(?:date|timestamp)\\s*(?=['\"]))?(?:\"([^\"]*)\"|'([^']*)')"
                    + "|(\\d{4}-\\d\\d?-\\d\\d?(?: \\d\\d:\\d\\d:\\d\\d(?:\\.\\d+)?)?|-?\\d+)(?![\\w.])");
    private static final Pattern OPERATOR = Pattern.compile("<>|!=|<=|>=|[=<>]|(?i:like\\b)");
    private static final Pattern KEY_LIST =
            Pattern.compile("(?i)(?:struct\\s*)?\\((?=[^()'\"=<>]*\\)\\s*(?:not\\s+)?in\\b)");
    private static final Map<String, String> MIRRORED = Map.of("<", ">", ">", "<", "<=", ">=", ">=", "<=");

    private final String text;
    private int at;
    private int values;

    private FilterParser(String text) {
        this.text = text;
    }

    /** Empty for a blank filter. */
    static Optional<Condition> parse(String text) {
        if (text.isBlank()) {
            return Optional.empty();
        }
        FilterParser parser = new FilterParser(text);
        Condition condition = parser.either(0);
        parser.take(SPACE);
        if (parser.at < text.length()) {
            throw parser.expected("AND, OR or the end");
        }
        return Optional.of(condition);
    }

    private Condition either(int depth) {
        if (depth > DEEPEST) {
            throw HiveException.other("The filter is nested more than " + DEEPEST + " deep", "Simplify it.");
        }
        List<Condition> choices = new ArrayList<>();
        do {
            List<Condition> all = new ArrayList<>();
            do {
                all.add(single(depth));
            } while (take("and"));
            choices.add(Condition.join("AND", all));
        } while (take("or"));
        return Condition.join("OR", choices);
    }

    private Condition single(int depth) {
        if (take(KEY_LIST).isPresent()) {
            return in(list(this::name));
        }
        if (take("(")) {
            Condition inner = either(depth + 1);
            require(")");
            return inner;
        }
        Optional<Literal> first = takeLiteral();
        if (first.isPresent()) {
            String operator = operator();
            if (operator.equals("LIKE")) {
                throw expected("the key on the left of LIKE");
            }
            return new Comparison(name(), MIRRORED.getOrDefault(operator, operator), List.of(first.get()));
        }
        return afterKey(name());
    }

    private Condition afterKey(String key) {
        int start = at;
        boolean not = take("not");
        if (take("between")) {
            Condition low = new Comparison(key, not ? "<" : ">=", List.of(literal()));
            require("and");
            return Condition.join(
                    not ? "OR" : "AND", List.of(low, new Comparison(key, not ? ">" : "<=", List.of(literal()))));
        }
        boolean isIn = take("in");
        at = start;
        return isIn ? in(List.of(key)) : new Comparison(key, operator(), List.of(literal()));
    }

    private Condition in(List<String> keys) {
        boolean not = take("not");
        require("in");
        require("(");
        if (keys.size() == 1) {
            return new Comparison(keys.get(0), not ? "NOT IN" : "IN", list(this::literal));
        }
        return Condition.join(not ? "AND" : "OR", list(() -> row(keys, not)));
    }

    private Condition row(List<String> keys, boolean not) {
        take("const");
        take("struct");
        require("(");
        List<Literal> row = list(this::literal);
        if (row.size() != keys.size()) {
            throw expected(keys.size() + " values in each row");
        }
        return Condition.join(
                not ? "OR" : "AND",
                IntStream.range(0, keys.size())
                        .<Condition>mapToObj(i -> new Comparison(keys.get(i), not ? "<>" : "=", List.of(row.get(i))))
                        .toList());
    }

    /** The items after an opening parenthesis. */
    private <T> List<T> list(Supplier<T> item) {
        List<T> items = new ArrayList<>();
        do {
            items.add(item.get());
        } while (take(","));
        require(")");
        return items;
    }

    private String name() {
        Matcher name = take(NAME).orElseThrow(() -> expected("a key"));
        return name.group(name.group(1) != null ? 1 : 2);
    }

    private String operator() {
        String operator =
                take(OPERATOR).orElseThrow(() -> expected("a comparison")).group();
        return operator.equals("!=") ? "<>" : operator.toUpperCase(Locale.ROOT);
    }

    private Literal literal() {
        return takeLiteral().orElseThrow(() -> expected("a value"));
    }

    private Optional<Literal> takeLiteral() {
        return take(LITERAL).map(found -> {
            if (++values > MOST_VALUES) {
                throw HiveException.other(
                        "The filter has more than " + MOST_VALUES + " values", "Ask for the partitions by name.");
            }
            return found.group(3) != null
                    ? new Literal(found.group(3), false)
                    : new Literal(found.group(found.group(1) != null ? 1 : 2), true);
        });
    }

    private void require(String token) {
        if (!take(token)) {
            throw expected("'" + token + "'");
        }
    }

    private boolean take(String token) {
        take(SPACE);
        int end = at + token.length();
        boolean goesOn = Character.isLetter(token.charAt(0))
                && end < text.length()
                && Character.isJavaIdentifierPart(text.charAt(end));
        boolean found = text.regionMatches(true, at, token, 0, token.length()) && !goesOn;
        at = found ? end : at;
        return found;
    }

    private Optional<Matcher> take(Pattern pattern) {
        while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
            at++;
        }
        Matcher matcher = pattern.matcher(text).region(at, text.length());
        if (!matcher.lookingAt()) {
            return Optional.empty();
        }
        at = matcher.end();
        return Optional.of(matcher);
    }

    private HiveException expected(String what) {
        return HiveException.other(
                "Error parsing partition filter: expected " + what + " at character " + (at + 1),
                "A filter compares keys with values, and joins the comparisons with AND and OR.");
    }
}
