package dev.tarn.syntax;

import dev.tarn.syntax.grammar.TarnSqlParser.AlterActionContext;
import dev.tarn.syntax.grammar.TarnSqlParser.IdentifierListContext;
import dev.tarn.syntax.grammar.TarnSqlParser.InsertContext;
import dev.tarn.syntax.grammar.TarnSqlParser.TableAliasContext;
import dev.tarn.types.Position;
import dev.tarn.types.TarnException;
import java.util.List;
import java.util.StringJoiner;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenStream;
import org.jspecify.annotations.Nullable;

/**
 * Recognises what Doris or Dremio would take and the grammar does not, so that it is refused by name rather than called
 * a syntax error. It is asked only after the parser has failed.
 */
final class Refusals {
    private static final List<String> STATEMENTS = phrases("""
            ADMIN CANCEL, ADMIN CHECK, ADMIN CLEAN, ADMIN COMPACT, ADMIN DIAGNOSE, ADMIN SET, ADMIN SHOW FRONTEND,
            ALTER SYSTEM ADD BROKER, ALTER SYSTEM ADD FOLLOWER, ALTER SYSTEM ADD OBSERVER, SHOW DATA SKEW,
            SHOW DATA TYPES, SHOW STORAGE POLICY USING,
            ADMIN, BACKUP, BEGIN WITH LABEL, CALL, CANCEL, CLEAN, DEALLOCATE, DESC FUNCTION,
            DESCRIBE FUNCTION, EXECUTE, HELP, INSTALL PLUGIN, LOAD LABEL, LOCK TABLES,
            PAUSE, PLAN REPLAYER, PREPARE, REFRESH, RESTORE, RESUME, ROLLBACK TO,
            SET CHAR SET, SET PROPERTY,
            SHOW CATALOG, SHOW LOAD, SHOW TABLET, SHOW VIEWS,
            STOP, SWITCH, SYNC, UNINSTALL PLUGIN, UNLOCK TABLES, UNSET, USE BRANCH,
            USE COMMIT, USE REF, USE REFERENCE, USE TAG, VACUUM CATALOG, WARM UP""");

    private static final List<String> CLAUSES = phrases("""
            ASOF, AT COMMIT, @INCR, REMOVE ORPHAN FILES,
            COLLATE, FILTER, FOR UPDATE, FROM INDEX, ILIKE,
            MATCH, MATCH_ALL, MATCH_ANY, MATCH_PHRASE, MATCH_PHRASE_EDGE,
            MATCH_PHRASE_PREFIX, MATCH_REGEXP, NATURAL, ON DUPLICATE KEY UPDATE, PIVOT,
            ROW ACCESS POLICY, SIMILAR TO, UNPIVOT, WINDOW,
            ACCOUNT_LOCK, ACCOUNT_UNLOCK, FAILED_LOGIN_ATTEMPTS, IDENTIFIED WITH, ON STORAGE VAULT,
            ON WORKLOAD GROUP, PASSWORD_EXPIRE, PASSWORD_HISTORY, PASSWORD_LOCK_TIME, SUPERUSER, WITH GRANT OPTION,
            WITH RESOURCE, WITHIN GROUP""");

    /** First words of the statements that go on with the kind of their object. */
    private static final List<String> VERBS = phrases("ALTER, CREATE, DROP, EXPLAIN, SHOW");

    /** Words that say too little without the one after them. */
    private static final List<String> QUALIFIERS = phrases("""
            ADD, ALL, BRIEF, CREATE, DISABLE, DROP, ENABLE, EXTERNAL, FULL, GLOBAL, INVERTED, MATERIALIZED, MODIFY, ORDER,
            REPLACE, ROUTINE, ROW, SESSION, STORAGE, TEMPORARY, WORKLOAD""");

    private final TokenStream tokens;
    private final ParserRuleContext rule;
    private final int failed;

    Refusals(Parser parser, Token offending) {
        tokens = parser.getTokenStream();
        rule = parser.getContext();
        failed = offending.getTokenIndex();
    }

    private static List<String> phrases(String list) {
        return List.of(list.split(",\\s+", -1));
    }

    /** {@code alias} is the last word that was taken for an alias; {@code typo} says the failure looks like a keyword. */
    @Nullable
    TarnException find(@Nullable Token alias, boolean typo) {
        boolean afterAlias = alias != null && alias.getTokenIndex() + 1 == failed;
        int start = word(0).equals("EXPLAIN") && failed > 0 ? 1 : 0;
        for (String phrase : STATEMENTS) {
            if (matches(phrase, start) && failed <= start + length(phrase)) {
                return refuse(phrase, start);
            }
        }
        for (String phrase : CLAUSES) {
            if (alias != null && (afterAlias || isInAliasColumns()) && matches(phrase, alias.getTokenIndex())) {
                return refuse(phrase, alias.getTokenIndex());
            }
            for (int from = Math.max(0, failed - length(phrase) + 1); from <= failed; from++) {
                if (matches(phrase, from)) {
                    return refuse(phrase, from);
                }
            }
        }
        TarnException form = form(afterAlias);
        return form != null || typo || !isWord(failed) ? form : objectKind();
    }

    private @Nullable TarnException form(boolean afterAlias) {
        String text = word(failed);
        if (afterAlias && word(failed - 1).equals("INDEX")) {
            return refuse("Choosing a rollup with INDEX", failed - 1);
        }
        if (failed > 1 && matches("ON RESOURCE", failed - 2)) {
            return refuse("ON RESOURCE", failed - 2);
        }
        if (word(0).equals("COPY") && text.startsWith("@")) {
            return TarnException.unsupported(
                    "COPY INTO from a stage",
                    position(failed),
                    "Name a catalog's folder in quotes, as in FROM '@files/folder'.");
        }
        if (word(0).equals("INSERT") && text.equals("=") && rule instanceof IdentifierListContext) {
            return refuse(
                    rule.getParent() instanceof InsertContext
                            ? "INSERT INTO a table function"
                            : "PARTITION (column = value)",
                    failed);
        }

        return null;
    }

    /** PIVOT (…) first reads as an alias with a list of columns. */
    private boolean isInAliasColumns() {
        ParserRuleContext list = rule instanceof IdentifierListContext ? rule : rule.getParent();
        return list instanceof IdentifierListContext && list.getParent() instanceof TableAliasContext;
    }

    /** CREATE RESOURCE, SHOW BROKER, ALTER TABLE … ADD COLUMN and their like. */
    private @Nullable TarnException objectKind() {
        boolean alteration = rule instanceof AlterActionContext || rule.getParent() instanceof AlterActionContext;
        int start =
                !alteration ? 1 : (rule instanceof AlterActionContext ? rule : rule.getParent()).start.getTokenIndex();
        int end = start;
        while (QUALIFIERS.contains(word(end)) && isWord(end + 1)) {
            end++;
        }
        if (!VERBS.contains(word(0)) || failed < start || failed > end) {
            return null;
        }
        StringJoiner name = new StringJoiner(" ").add(alteration ? "ALTER TABLE …" : word(0));
        for (int index = start; index <= end; index++) {
            name.add(word(index));
        }
        return refuse(name.toString(), alteration ? start : 0);
    }

    private boolean matches(String phrase, int start) {
        String[] words = phrase.split(" ", -1);
        for (int offset = 0; offset < words.length; offset++) {
            if (!words[offset].equals(word(start + offset))) {
                return false;
            }
        }
        return true;
    }

    private static int length(String phrase) {
        return phrase.split(" ", -1).length;
    }

    private boolean isWord(int index) {
        return !word(index).isEmpty() && Character.isLetter(word(index).charAt(0));
    }

    private String word(int index) {
        // Looking ahead makes the stream fetch tokens that the parser has not reached.
        tokens.LA(Math.max(1, index - tokens.index() + 1));
        return index < tokens.size() ? Terminals.upper(tokens.get(index)) : "";
    }

    private Position position(int index) {
        return Terminals.position(tokens.get(index));
    }

    private TarnException refuse(String feature, int index) {
        return TarnException.unsupported(feature, position(index), "");
    }
}
