package dev.tarn.session.statements;

import dev.tarn.catalog.Catalog;
import dev.tarn.catalog.hive.DatabaseName;
import dev.tarn.catalog.hive.HiveFunction;
import dev.tarn.catalog.hive.HiveName;
import dev.tarn.catalog.hive.Owner;
import dev.tarn.syntax.SqlParser;
import dev.tarn.syntax.tree.SqlMode;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.DataType;
import dev.tarn.types.Json;
import dev.tarn.types.JsonText;
import dev.tarn.types.JsonValues;
import dev.tarn.types.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Alias functions in FUNCS. A row holds all the overloads of a name, as a JSON array of their statements, each with its
 * {@code sql_mode}. The global ones are in the default database.
 */
record AliasFunctions(Catalog catalog) {
    List<Statement.CreateFunction> find(HiveName name) {
        return catalog.hive()
                .aliasFunctions()
                .find(name)
                .map(AliasFunctions::parse)
                .orElse(List.of());
    }

    List<Statement.CreateFunction> list(String database) {
        return catalog.hive().aliasFunctions().list(DatabaseName.of(database)).stream()
                .flatMap(row -> parse(row).stream())
                .toList();
    }

    /** Changes the list of a name's overloads, in one transaction. */
    void change(HiveName name, Owner owner, Consumer<List<Statement.CreateFunction>> change) {
        catalog.hive().aliasFunctions().compute(name, old -> {
            List<Statement.CreateFunction> overloads =
                    new ArrayList<>(old.map(AliasFunctions::parse).orElse(List.of()));
            change.accept(overloads);
            Json stored = new Json.Items(overloads.stream()
                    .<Json>map(overload -> new Json.Items(List.of(
                            new Json.Text(sql(overload)),
                            new Json.Text(overload.mode().toString()))))
                    .toList());
            return overloads.isEmpty()
                    ? Optional.empty()
                    : Optional.of(new HiveFunction(name, JsonText.print(stored), List.of(), owner, 0));
        });
    }

    static String sql(Statement.CreateFunction create) {
        return "CREATE %sALIAS FUNCTION %s%s WITH PARAMETER (%s) AS %s"
                .formatted(
                        create.function().global() ? "GLOBAL " : "",
                        Names.quote(Names.fold(create.function().name().last())),
                        types(create.function()),
                        create.parameters().stream()
                                .map(parameter -> Names.quote(parameter.text()))
                                .collect(Collectors.joining(", ")),
                        create.text());
    }

    static String signature(Statement.FunctionName function) {
        return Names.fold(function.name().last()) + types(function);
    }

    private static String types(Statement.FunctionName function) {
        return function.types() == null
                ? ""
                : function.types().stream().map(DataType::toString).collect(Collectors.joining(", ", "(", ")"));
    }

    private static List<Statement.CreateFunction> parse(HiveFunction row) {
        return JsonText.read(row.definition()).children().stream()
                .map(overload ->
                        overload.children().stream().map(JsonValues::unquoted).toList())
                .map(parts -> (Statement.CreateFunction) SqlParser.parse(parts.get(0), SqlMode.of(parts.get(1))))
                .toList();
    }
}
