package dev.tarn.lake;

import dev.tarn.syntax.tree.Argument;
import dev.tarn.syntax.tree.Expression;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Position;
import dev.tarn.types.TarnException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The {@code name => literal} lists of STORE AS and TABLE(…). */
public final class StorageOptions {
    private StorageOptions() {}

    public static Map<String, Object> of(List<Argument> arguments) {
        Map<String, Object> options = new LinkedHashMap<>();
        for (Argument argument : arguments) {
            if (argument.name() == null) {
                throw new TarnException(
                        ErrorCode.INVALID_ARGUMENT,
                        "Unsupported argument type. Only assignment arguments (param => value) are supported",
                        argument.position(),
                        "Write, for example, type => 'text'.");
            }
            if (!(argument.value() instanceof Expression.Literal literal) || literal.value() == null) {
                throw new TarnException(
                        ErrorCode.INVALID_ARGUMENT,
                        "Only literals are accepted for storage option values",
                        argument.value().position(),
                        "Give " + argument.name() + " a text in single quotes, a number, true or false.");
            }
            if (options.put(argument.name(), literal.value().toString()) != null) {
                throw repeated(argument.name(), argument.position());
            }
        }
        return options;
    }

    static TarnException repeated(String name, Position position) {
        return new TarnException(
                ErrorCode.INVALID_ARGUMENT, "The option " + name + " is given twice", position, "Remove one.");
    }
}
