package dev.tarn.query.bind;

import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Symbol;
import dev.tarn.types.Field;
import dev.tarn.types.Names;
import dev.tarn.types.Position;
import dev.tarn.types.TarnException;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A column as a query may name it.
 *
 * @param qualifier the longest name that may stand before it, such as catalog, database and table
 * @param qualifiedOnly whether USING has merged it into another column, which takes its bare name
 * @param refusal present if the user may not read it; it is given words for what was asked
 * @param hidden whether {@code *} leaves it out
 */
public record Attribute(
        String name,
        List<String> qualifier,
        Scalar.Reference value,
        boolean qualifiedOnly,
        @Nullable Function<String, TarnException> refusal,
        boolean hidden) {
    Attribute(String name, Symbol symbol, boolean nullable) {
        this(name, List.of(), new Scalar.Reference(symbol, nullable), false, null, false);
    }

    Symbol symbol() {
        return value.symbol();
    }

    public Field field() {
        return new Field(name, value.type(), value.nullable());
    }

    boolean isUnder(List<String> typed) {
        int skipped = qualifier.size() - typed.size();
        if (typed.isEmpty() || skipped < 0) {
            return typed.isEmpty() && !qualifiedOnly;
        }
        return IntStream.range(0, typed.size()).allMatch(i -> Names.same(typed.get(i), qualifier.get(skipped + i)));
    }

    Attribute named(String otherName, List<String> otherQualifier) {
        return new Attribute(otherName, otherQualifier, value, false, refusal, hidden);
    }

    Attribute orNull() {
        return new Attribute(name, qualifier, symbol().reference(), qualifiedOnly, refusal, hidden);
    }

    Attribute merged() {
        return new Attribute(name, qualifier, value, true, refusal, hidden);
    }

    Attribute withheld(Function<String, TarnException> denial) {
        return new Attribute(name, qualifier, value, qualifiedOnly, denial, hidden);
    }

    void requireReadable(String subject, Position position) {
        if (refusal != null) {
            throw refusal.apply(subject).at(position);
        }
    }

    Attribute hide() {
        return new Attribute(name, qualifier, value, qualifiedOnly, refusal, true);
    }
}
