package dev.tarn.syntax;

import com.google.common.primitives.Longs;
import dev.tarn.syntax.grammar.TarnSqlLexer;
import dev.tarn.syntax.grammar.TarnSqlParser;
import dev.tarn.syntax.grammar.TarnSqlParser.CommentContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ConstantContext;
import dev.tarn.syntax.grammar.TarnSqlParser.IdentifierContext;
import dev.tarn.syntax.grammar.TarnSqlParser.IdentifierListContext;
import dev.tarn.syntax.grammar.TarnSqlParser.PartitionNamesContext;
import dev.tarn.syntax.grammar.TarnSqlParser.PropertiesContext;
import dev.tarn.syntax.grammar.TarnSqlParser.PropertyContext;
import dev.tarn.syntax.grammar.TarnSqlParser.PropertyListContext;
import dev.tarn.syntax.grammar.TarnSqlParser.PropertyTextContext;
import dev.tarn.syntax.grammar.TarnSqlParser.QualifiedNameContext;
import dev.tarn.syntax.grammar.TarnSqlParser.StringContext;
import dev.tarn.syntax.grammar.TarnSqlParser.TableNameContext;
import dev.tarn.syntax.tree.Identifier;
import dev.tarn.syntax.tree.Name;
import dev.tarn.syntax.tree.SqlMode;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.Position;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.Interval;
import org.jspecify.annotations.Nullable;

/** Reads the leaves of a parse tree: places, names, quoted text, counts and properties. */
final class Terminals {
    private final SqlMode mode;

    Terminals(SqlMode mode) {
        this.mode = mode;
    }

    SqlMode mode() {
        return mode;
    }

    static Position position(Token token) {
        return new Position(token.getLine(), token.getCharPositionInLine() + 1);
    }

    static Position position(ParserRuleContext context) {
        return position(context.start);
    }

    static String upper(Token token) {
        return token.getText().toUpperCase(Locale.ROOT);
    }

    /** The text as typed, with its comments and line breaks. */
    static String source(ParserRuleContext context) {
        return context.start
                .getInputStream()
                .getText(Interval.of(context.start.getStartIndex(), context.stop.getStopIndex()));
    }

    /** A plain loop, because a stream would add several stack frames to every level of nesting. */
    static <C, T> List<T> each(List<C> contexts, Function<C, T> builder) {
        List<T> built = new ArrayList<>(contexts.size());
        for (C context : contexts) {
            built.add(builder.apply(context));
        }
        return List.copyOf(built);
    }

    /** A name without its quotes. Backslashes mean nothing in a name. */
    static String unquote(String text) {
        String quote = text.substring(0, 1);
        return "`\"'".contains(quote) ? text.substring(1, text.length() - 1).replace(quote + quote, quote) : text;
    }

    static String word(IdentifierContext identifier) {
        String name = unquote(identifier.start.getText());
        if (name.isEmpty()) {
            throw SyntaxErrors.error("A name cannot be empty", position(identifier), "For an empty string, write ''.");
        }
        return name;
    }

    static Identifier identifier(IdentifierContext identifier) {
        return new Identifier(position(identifier), word(identifier));
    }

    static List<Identifier> identifiers(@Nullable IdentifierListContext list) {
        return list == null ? List.of() : each(list.identifier(), Terminals::identifier);
    }

    static List<Identifier> partitionNames(@Nullable PartitionNamesContext names) {
        if (names == null) {
            return List.of();
        }
        List<Identifier> listed = names.identifier() != null
                ? List.of(identifier(names.identifier()))
                : identifiers(names.identifierList());
        return listed.stream()
                .map(name -> new Identifier(name.position(), name.text(), names.TEMPORARY() != null))
                .toList();
    }

    static Name name(QualifiedNameContext name) {
        return new Name(position(name), each(name.identifier(), Terminals::word));
    }

    static Name name(TableNameContext table) {
        return name(table.qualifiedName());
    }

    static long count(Token digits) {
        return digits instanceof Marker marker ? marker.count() : count(digits, Long.MAX_VALUE);
    }

    static int smallCount(Token digits) {
        return (int) count(digits, Integer.MAX_VALUE);
    }

    private static long count(Token digits, long most) {
        Long count = Longs.tryParse(digits.getText());
        if (count == null || count > most) {
            throw new TarnException(
                    ErrorCode.OUT_OF_RANGE, "This number is too large", position(digits), "Give at most " + most + ".");
        }
        return count;
    }

    String string(StringContext string) {
        return string(string.start);
    }

    @Nullable
    String optionalString(@Nullable StringContext string) {
        return string == null ? null : string(string);
    }

    String string(Token quoted) {
        String text = quoted.getText();
        if (mode.noBackslashEscapes() || text.indexOf('\\') < 0) {
            return unquote(text);
        }
        StringBuilder value = new StringBuilder(text.length());
        int index = 1;
        while (index < text.length() - 1) {
            char character = text.charAt(index);
            if (character == '\\') {
                value.append(escaped(text.charAt(index + 1)));
            } else {
                value.append(character);
            }
            index += character == '\\' || character == text.charAt(0) ? 2 : 1;
        }
        return value.toString();
    }

    private static String escaped(char character) {
        return switch (character) {
            case 'n' -> "\n";
            case 't' -> "\t";
            case 'r' -> "\r";
            case 'b' -> "\b";
            case '0' -> "\0";
            case 'Z' -> "\032";
            // LIKE still needs to see these two escapes.
            case '_', '%' -> "\\" + character;
            default -> String.valueOf(character);
        };
    }

    /** A constant as text, whether or not it was quoted. */
    String text(ConstantContext constant) {
        return switch (constant.token.getType()) {
            case TarnSqlLexer.STRING, TarnSqlLexer.DOUBLE_QUOTED -> string(constant.token);
            case TarnSqlParser.TRUE, TarnSqlParser.FALSE -> Names.fold(constant.getText());
            default -> constant.getText();
        };
    }

    String comment(@Nullable CommentContext comment) {
        return comment == null ? "" : string(comment.string());
    }

    Map<String, String> properties(@Nullable PropertiesContext clause) {
        return properties(entries(clause));
    }

    static List<PropertyContext> entries(@Nullable PropertiesContext clause) {
        return clause == null ? List.of() : entries(clause.propertyList());
    }

    static List<PropertyContext> entries(@Nullable PropertyListContext list) {
        return list == null ? List.of() : list.property();
    }

    Map<String, String> properties(List<PropertyContext> entries) {
        Map<String, String> properties = new LinkedHashMap<>();
        for (PropertyContext entry : entries) {
            String key = text(entry.propertyText(0));
            if (properties.put(key, text(entry.propertyText(1))) != null) {
                throw new TarnException(
                        ErrorCode.INVALID_PROPERTY,
                        "Duplicate property '" + key + "'",
                        position(entry),
                        "Keep one of the two.");
            }
        }
        return Collections.unmodifiableMap(properties);
    }

    private String text(PropertyTextContext text) {
        return text.constant() != null ? text(text.constant()) : word(text.identifier());
    }
}
