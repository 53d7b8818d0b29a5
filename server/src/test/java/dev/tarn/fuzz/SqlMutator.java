package dev.tarn.fuzz;

import dev.tarn.syntax.Keywords;
import dev.tarn.syntax.Lexeme;
import dev.tarn.syntax.tree.SqlMode;
import dev.tarn.types.Names;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Changes statements word by word. Most changes put like for like, so that the result gets past the parser. */
final class SqlMutator {
    private static final List<String> OPERATORS = List.of(
            "+", "-", "*", "/", "%", "DIV", "&", "|", "^", "=", "<=>", "<", ">=", "<>", "AND", "OR", "XOR", "LIKE",
            "REGEXP");
    private static final List<String> TYPES = List.of(
            "BOOLEAN",
            "TINYINT",
            "INT",
            "BIGINT",
            "LARGEINT",
            "FLOAT",
            "DOUBLE",
            "DECIMAL(38, 38)",
            "DECIMAL(76, 0)",
            "DATE",
            "DATETIME(6)",
            "TIMESTAMPTZ",
            "TIME",
            "CHAR(1)",
            "STRING",
            "JSON",
            "VARBINARY",
            "IPV4",
            "IPV6",
            "BITMAP",
            "HLL",
            "ARRAY<DATE>",
            "MAP<STRING, LARGEINT>",
            "STRUCT<a:INT>");

    private final Noise noise;
    private final Calls calls;
    private final List<String> keywords = Keywords.all();
    private final List<List<Lexeme>> neighbours;

    /** The neighbours lend their names, values and clauses. */
    SqlMutator(Noise noise, Calls calls, List<String> neighbours) {
        this.noise = noise;
        this.calls = calls;
        this.neighbours = neighbours.stream().map(SqlMutator::words).toList();
    }

    static List<Lexeme> words(String sql) {
        return Lexeme.scan(sql, SqlMode.DEFAULT);
    }

    String mutate(String sql, List<Lexeme> words) {
        int at = noise.below(words.size());
        String changed = noise.oneIn(4) ? roughly(sql, words, at) : likeForLike(sql, words, at);
        return noise.oneIn(4) && !changed.isBlank() ? mutate(changed, words(changed)) : changed;
    }

    private String roughly(String sql, List<Lexeme> words, int at) {
        int from = words.get(at).start();
        int to = words.get(Math.min(at + noise.below(4), words.size() - 1)).end();
        String middle = switch (noise.below(5)) {
            case 0 -> "";
            case 1 -> noise.pick(keywords) + " " + sql.substring(from, to);
            case 2 -> (sql.substring(from, to) + " ").repeat(2);
            case 3 -> noise.mutate(sql.substring(from, to), sql);
            default -> borrowedRun();
        };
        return sql.substring(0, from) + middle + sql.substring(to);
    }

    private String borrowedRun() {
        List<Lexeme> other = noise.pick(neighbours);
        return other.stream()
                .skip(noise.below(other.size()))
                .limit(1 + noise.below(12))
                .map(Lexeme::text)
                .collect(Collectors.joining(" "));
    }

    private String likeForLike(String sql, List<Lexeme> words, int first) {
        for (int step = 0; step < words.size(); step++) {
            int at = (first + step) % words.size();
            Lexeme word = words.get(at);
            String other =
                    counterpart(word, at + 1 < words.size() && words.get(at + 1).is("("));
            if (other != null) {
                return sql.substring(0, word.start()) + other + sql.substring(word.end());
            }
        }
        return roughly(sql, words, first);
    }

    /** Null for a word that has none. */
    private String counterpart(Lexeme word, boolean called) {
        String upper = word.text().toUpperCase(Locale.ROOT);
        if (OPERATORS.contains(upper) && noise.oneIn(2)) {
            return " " + noise.pick(OPERATORS) + " ";
        }
        if (!called && TYPES.contains(upper)) {
            return noise.pick(TYPES);
        }
        return switch (word.kind()) {
            case WORD, QUOTED_NAME -> called ? calls.name() : noise.oneIn(4) ? expression(word) : borrowed(word);
            case NUMBER -> noise.oneIn(3) ? expression(word) : noise.pick(Noise.NUMBERS);
            case STRING -> noise.oneIn(3) ? expression(word) : text(word);
            default -> null;
        };
    }

    private String text(Lexeme word) {
        String inside = word.text().substring(1, word.text().length() - 1);
        return switch (noise.below(3)) {
            case 0 -> borrowed(word);
            case 1 -> "'" + noise.pick(Noise.NUMBERS) + "'";
            default -> Names.quoteText(noise.mutate(inside, inside));
        };
    }

    private String borrowed(Lexeme word) {
        List<Lexeme> alike = noise.pick(neighbours).stream()
                .filter(other -> other.kind() == word.kind())
                .toList();
        return alike.isEmpty() ? calls.value() : noise.pick(alike).text();
    }

    private String expression(Lexeme word) {
        String text = word.text();
        return switch (noise.below(8)) {
            case 0 -> "CAST(" + text + " AS " + noise.pick(TYPES) + ")";
            case 1 -> "(" + text + " " + noise.pick(OPERATORS) + " " + calls.value() + ")";
            case 2 -> "(SELECT " + text + ")";
            case 3 -> calls.name() + "(" + text + ")";
            case 4 ->
                noise.pick(List.of("max", "count", "lag")) + "(" + text + ")" + noise.pick(List.of("", " OVER ()"));
            case 5 -> calls.call();
            default -> calls.value();
        };
    }
}
