package dev.tarn.syntax;

import static dev.tarn.syntax.Terminals.each;
import static dev.tarn.syntax.Terminals.position;

import dev.tarn.syntax.grammar.TarnSqlParser.ColumnNameContext;
import dev.tarn.syntax.grammar.TarnSqlParser.CopyIntoContext;
import dev.tarn.syntax.grammar.TarnSqlParser.CopyOptionContext;
import dev.tarn.syntax.grammar.TarnSqlParser.LoadColumnContext;
import dev.tarn.syntax.grammar.TarnSqlParser.LoadDataContext;
import dev.tarn.syntax.tree.Expression;
import dev.tarn.syntax.tree.LoadColumns;
import dev.tarn.syntax.tree.Statement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.tree.ParseTree;

/** Builds COPY INTO and LOAD DATA. The latter has the options and the list of columns of a Stream Load. */
final class LoadBuilder {
    private final Terminals terminals;
    private final QueryBuilder queries;

    LoadBuilder(Terminals terminals) {
        this.terminals = terminals;
        this.queries = new QueryBuilder(terminals);
    }

    Statement load(LoadDataContext load) {
        Map<String, String> options = new LinkedHashMap<>(terminals.properties(load.properties()));
        if (load.separator != null) {
            options.put("column_separator", terminals.string(load.separator));
        }
        if (load.delimiter != null) {
            options.put("line_delimiter", terminals.string(load.delimiter));
        }
        if (load.skipped != null) {
            options.put("skip_lines", load.skipped.getText());
        }
        return new Statement.LoadData(
                position(load),
                Terminals.name(load.tableName()),
                load.LOCAL() != null,
                terminals.string(load.file),
                Terminals.partitionNames(load.partitionNames()),
                columns(load.loadColumn()),
                options);
    }

    LoadColumns columns(List<LoadColumnContext> entries) {
        Map<Boolean, List<LoadColumnContext>> computed =
                entries.stream().collect(Collectors.partitioningBy(entry -> entry.expression() != null));
        return new LoadColumns(
                each(computed.getOrDefault(false, List.of()), entry -> Terminals.identifier(entry.identifier())),
                each(computed.getOrDefault(true, List.of()), this::setting),
                entries.stream()
                        .filter(entry -> entry.expression() != null && !namesColumn(entry.expression()))
                        .map(entry -> Terminals.word(entry.identifier()))
                        .toList());
    }

    private static boolean namesColumn(ParseTree tree) {
        return tree instanceof ColumnNameContext
                || IntStream.range(0, tree.getChildCount())
                        .mapToObj(tree::getChild)
                        .anyMatch(LoadBuilder::namesColumn);
    }

    private Statement.Setting setting(LoadColumnContext entry) {
        return new Statement.Setting(
                new Expression.Column(position(entry), List.of(Terminals.word(entry.identifier())), false),
                queries.expressions().expression(entry.expression()));
    }

    Statement copy(CopyIntoContext copy) {
        return new Statement.CopyInto(
                position(copy),
                Terminals.name(copy.tableName()),
                RecoveryBuilder.version(copy.version(), terminals),
                terminals.string(copy.location),
                each(copy.files, terminals::string),
                terminals.optionalString(copy.regex),
                terminals.optionalString(copy.format),
                each(copy.copyOption(), this::copyOption));
    }

    private Statement.CopyOption copyOption(CopyOptionContext option) {
        return new Statement.CopyOption(
                position(option),
                Terminals.word(option.identifier()).toUpperCase(Locale.ROOT),
                each(option.constant(), terminals::text));
    }
}
