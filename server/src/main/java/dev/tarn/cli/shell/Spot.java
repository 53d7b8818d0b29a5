package dev.tarn.cli.shell;

import com.google.common.collect.Lists;
import dev.tarn.syntax.Lexeme;
import dev.tarn.syntax.Lexeme.Kind;
import dev.tarn.syntax.tree.SqlMode;
import java.util.ArrayList;
import java.util.List;

/**
 * The place of the cursor in a statement that may not parse yet.
 *
 * @param typed the start of the word at the cursor, with its opening quote
 * @param path the names and dots before that word
 * @param tables the tables that the statement mentions, before or after the cursor
 */
record Spot(Wanted wanted, String typed, List<String> path, List<Mention> tables) {
    enum Wanted {
        NOTHING,
        STATEMENT,
        KEYWORD,
        DATABASE,
        TABLE,
        VARIABLE,
        EXPRESSION
    }

    /** A table, and the name that qualifies its columns. */
    record Mention(List<String> path, String alias) {}

    static Spot at(String sql, int cursor, SqlMode mode) {
        List<Lexeme> before = Lexeme.scan(sql.substring(0, cursor), mode);
        String typed = "";
        if (!before.isEmpty() && before.get(before.size() - 1).end() == cursor) {
            Lexeme last = before.get(before.size() - 1);
            if (isInsideText(last)) {
                return new Spot(Wanted.NOTHING, "", List.of(), List.of());
            }
            if (last.kind() != Kind.SYMBOL && last.kind() != Kind.COMMENT) {
                typed = last.text();
                before = before.subList(0, before.size() - 1);
            }
        }
        before = lastStatement(before);
        int start = before.size();
        List<String> path = new ArrayList<>();
        for (; start > 1 && before.get(start - 1).is("."); start -= 2) {
            path.add(0, before.get(start - 2).name());
        }
        List<Lexeme> all = new ArrayList<>(before);
        all.add(new Lexeme(Kind.WORD, typed, cursor));
        Lexeme.scan(sql.substring(cursor), mode).stream()
                .filter(lexeme -> lexeme.kind() != Kind.COMMENT)
                .takeWhile(lexeme -> !lexeme.is(";"))
                .forEach(all::add);
        return new Spot(
                typed.startsWith("@@") ? Wanted.VARIABLE : wanted(before.subList(0, start)),
                typed,
                path,
                mentions(all));
    }

    private static boolean isInsideText(Lexeme last) {
        return switch (last.kind()) {
            case STRING, NUMBER -> true;
            case UNCLOSED -> !last.text().startsWith("`");
            case COMMENT ->
                !last.text().stripTrailing().endsWith("*/") && !last.text().matches("(?s).*\\n\\s*");
            default -> false;
        };
    }

    private static List<Lexeme> lastStatement(List<Lexeme> lexemes) {
        List<Lexeme> statement = new ArrayList<>();
        for (Lexeme lexeme : lexemes) {
            boolean afterBackslash =
                    !statement.isEmpty() && statement.get(statement.size() - 1).is("\\");
            if (lexeme.is(";") || (afterBackslash && lexeme.is("g"))) {
                statement.clear();
            } else if (lexeme.kind() != Kind.COMMENT) {
                statement.add(lexeme);
            }
        }
        return statement;
    }

    private static Wanted wanted(List<Lexeme> before) {
        if (before.isEmpty()) {
            return Wanted.STATEMENT;
        }
        Lexeme first = before.get(0);
        Lexeme last = before.get(before.size() - 1);
        if (first.is("\\", "source")) {
            return last.is("d") ? Wanted.TABLE : Wanted.NOTHING;
        }
        boolean listsTables = first.is("SHOW") && before.stream().anyMatch(word -> word.is("TABLES", "STATUS"));
        if (last.is("USE", "DATABASE", "SCHEMA") || (listsTables && last.is("FROM", "IN"))) {
            return Wanted.DATABASE;
        }
        if (last.is("EXISTS") && first.is("DROP") && before.size() > 1) {
            return before.get(1).is("DATABASE", "SCHEMA") ? Wanted.DATABASE : Wanted.TABLE;
        }
        if (first.is("SET") && last.is("SET", "GLOBAL", "SESSION", ",")) {
            return Wanted.VARIABLE;
        }
        if (last.is("SHOW", "CREATE", "DROP", "ALTER", "GROUP", "ORDER")) {
            return Wanted.KEYWORD;
        }
        return tableFollows(before, before.size() - 1) ? Wanted.TABLE : Wanted.EXPRESSION;
    }

    private static boolean tableFollows(List<Lexeme> lexemes, int index) {
        Lexeme lexeme = lexemes.get(index);
        if (lexeme.is(",")) {
            return isInFromClause(lexemes, index);
        }
        return lexeme.is("FROM", "JOIN", "INTO", "UPDATE", "TABLE", "VIEW")
                || (index == 0 && lexeme.is("DESC", "DESCRIBE", "TRUNCATE"));
    }

    private static boolean isInFromClause(List<Lexeme> lexemes, int index) {
        int depth = 0;
        for (Lexeme lexeme : Lists.reverse(lexemes.subList(0, index))) {
            depth += lexeme.is(")") ? 1 : lexeme.is("(") ? -1 : 0;
            if (depth < 0 || (depth == 0 && lexeme.is("FROM", "SELECT", "WHERE", "BY", "SET", "LIMIT"))) {
                return lexeme.is("FROM");
            }
        }
        return false;
    }

    private static List<Mention> mentions(List<Lexeme> lexemes) {
        List<Mention> mentions = new ArrayList<>();
        for (int index = 1; index < lexemes.size(); index++) {
            if (lexemes.get(index).isName() && tableFollows(lexemes, index - 1)) {
                mentions.add(mention(lexemes.subList(index, lexemes.size())));
            }
        }
        return mentions;
    }

    private static Mention mention(List<Lexeme> rest) {
        List<String> path = new ArrayList<>(List.of(rest.get(0).name()));
        int next = 1;
        for (; next + 1 < rest.size() && rest.get(next).is("."); next += 2) {
            path.add(rest.get(next + 1).name());
        }
        if (next < rest.size() && rest.get(next).is("AS")) {
            next++;
        }
        boolean aliased = next < rest.size() && rest.get(next).isName();
        return new Mention(path, aliased ? rest.get(next).name() : path.get(path.size() - 1));
    }
}
