package dev.tarn.cli.shell;

import dev.tarn.cli.output.ScreenText;
import dev.tarn.syntax.Keywords;
import dev.tarn.syntax.tree.SqlMode;
import dev.tarn.types.DataType;
import dev.tarn.types.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;
import org.jline.reader.impl.CompletionMatcherImpl;

/** Offers what can stand at the cursor and starts with the typed word, in any letter case. */
record Completions(Listings listings, Supplier<SqlMode> mode) implements Completer {
    private static final Pattern PLAIN_NAME = Pattern.compile("[\\p{L}_$][\\p{L}\\p{N}_$]*");

    /** Keeps every offer. The library would compare the typed word with a name's quotes. */
    static final class AlreadyMatched extends CompletionMatcherImpl {
        @Override
        protected void defaultMatchers(
                Map<LineReader.Option, Boolean> options,
                boolean prefix,
                CompletingParsedLine line,
                boolean caseInsensitive,
                int errors,
                String originalGroupName) {
            matchers = new ArrayList<>(List.of(simpleMatcher(offer -> true)));
            exact = line.word()::equalsIgnoreCase;
        }
    }

    @Override
    public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
        candidates.addAll(at(line.line(), line.cursor()));
    }

    List<Candidate> at(String sql, int cursor) {
        Spot spot = Spot.at(sql, cursor, mode.get());
        Offers offers = new Offers(spot.typed());
        switch (spot.wanted()) {
            case NOTHING -> {}
            case STATEMENT -> offers.keywords(Keywords.opening());
            case KEYWORD -> offers.keywords(Keywords.all());
            case DATABASE -> offers.names("databases", listings.databases(spot.path()), "");
            case TABLE -> offerTables(spot.path(), offers);
            case VARIABLE -> offers.variables(listings.variables());
            case EXPRESSION -> offerExpressions(spot, offers);
        }
        return List.copyOf(offers.byText.values());
    }

    private void offerTables(List<String> path, Offers offers) {
        offers.names("tables", listings.tables(path), "");
        if (path.size() < 2) {
            offers.names("databases", listings.databases(path), ".");
        }
        if (path.isEmpty()) {
            offers.names("catalogs", listings.catalogs(), ".");
        }
    }

    private void offerExpressions(Spot spot, Offers offers) {
        List<String> path = spot.path();
        if (!path.isEmpty()) {
            List<String> table = spot.tables().stream()
                    .filter(mention -> path.size() == 1 && Names.same(mention.alias(), path.get(0)))
                    .map(Spot.Mention::path)
                    .findFirst()
                    .orElse(path);
            offers.names("columns", listings.columns(table), "");
            if (offers.byText.isEmpty()) {
                offerTables(path, offers);
            }
            return;
        }
        spot.tables().stream()
                .map(Spot.Mention::path)
                .distinct()
                .forEach(table -> offers.names("columns", listings.columns(table), ""));
        // With nothing typed, a thousand words would hide the columns.
        if (!spot.typed().isEmpty()) {
            offers.keywords(Keywords.all());
            offers.keywords(Arrays.stream(DataType.Kind.values())
                    .map(kind -> Names.fold(kind.name()))
                    .toList());
            offers.functions(listings.functions());
        }
    }

    /** The matches so far. Of two with the same text, the first stays. */
    private static final class Offers {
        private final String typed;
        private final Map<String, Candidate> byText = new LinkedHashMap<>();

        Offers(String typed) {
            this.typed = typed;
        }

        void keywords(List<String> words) {
            boolean lowerCase = !typed.isEmpty() && typed.equals(Names.fold(typed));
            for (String word : matching(words, typed)) {
                add("keywords", lowerCase ? word : word.toUpperCase(Locale.ROOT), true);
            }
        }

        void functions(List<String> names) {
            matching(names, typed).forEach(name -> add("functions", name + "(", false));
        }

        void variables(List<String> names) {
            String sign = typed.substring(0, Math.max(typed.lastIndexOf('@'), typed.lastIndexOf('.')) + 1);
            matching(names, typed.substring(sign.length())).forEach(name -> add("variables", sign + name, false));
        }

        void names(String group, List<String> names, String suffix) {
            boolean quoted = typed.startsWith("`");
            for (String name : matching(names, quoted ? typed.substring(1).replace("``", "`") : typed)) {
                boolean plain = !quoted && PLAIN_NAME.matcher(name).matches() && !Keywords.isReserved(name);
                add(group, (plain ? name : Names.quote(name)) + suffix, false);
            }
        }

        private static List<String> matching(List<String> words, String start) {
            return words.stream()
                    .filter(word -> word.regionMatches(true, 0, start, 0, start.length()))
                    .toList();
        }

        private void add(String group, String text, boolean blankFollows) {
            // The menu prints an offer as it is.
            if (text.equals(ScreenText.harmless(text))) {
                byText.putIfAbsent(Names.fold(text), new Candidate(text, text, group, null, null, null, blankFollows));
            }
        }
    }
}
