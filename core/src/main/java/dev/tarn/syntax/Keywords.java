package dev.tarn.syntax;

import dev.tarn.syntax.grammar.TarnSqlParser;
import dev.tarn.types.Names;
import java.util.List;
import org.antlr.v4.runtime.atn.ATN;
import org.antlr.v4.runtime.misc.IntervalSet;

/** The grammar's keywords, for editors. Lists of them are in lower case. */
public final class Keywords {
    private static final IntervalSet NAMES = firstTokens(TarnSqlParser.RULE_identifier);

    private Keywords() {}

    public static List<String> all() {
        return List.copyOf(Tokenizer.KEYWORDS.keySet());
    }

    /** Those that a statement can start with. */
    public static List<String> opening() {
        IntervalSet first = firstTokens(TarnSqlParser.RULE_statement);
        return all().stream().filter(word -> first.contains(type(word))).toList();
    }

    /** Whether a name spelled so needs quotes. */
    public static boolean isReserved(String word) {
        return contains(word) && !NAMES.contains(type(word));
    }

    /** The name as SQL, in quotes only if it needs them. */
    public static String spell(String name) {
        return name.matches("[A-Za-z_]\\w*") && !isReserved(name) ? name : Names.quote(name);
    }

    static boolean contains(String word) {
        return Tokenizer.KEYWORDS.containsKey(Names.fold(word));
    }

    private static int type(String word) {
        return Tokenizer.KEYWORDS.getOrDefault(Names.fold(word), TarnSqlParser.WORD);
    }

    private static IntervalSet firstTokens(int rule) {
        ATN grammar = TarnSqlParser._ATN;
        return grammar.nextTokens(grammar.ruleToStartState[rule]);
    }
}
