package dev.tarn.query.render;

import dev.tarn.engine.EngineSql;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.SortKey;
import dev.tarn.query.plan.Symbol;
import dev.tarn.types.DataType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.BiFunction;
import java.util.regex.Pattern;

/** One SELECT under construction. Steps join it for as long as SQL's order of clauses allows. */
public final class SelectBlock {
    /** The clauses, in the order in which they apply. */
    public enum Stage {
        FROM,
        WHERE,
        SELECT,
        DISTINCT,
        ORDER_BY,
        LIMIT
    }

    private static final Pattern NAME = Pattern.compile("_\\d+");

    private final String from;
    private final Map<Symbol, String> computed = new HashMap<>();
    private Stage stage = Stage.FROM;
    private String filterAndGroups = "";
    private List<SortKey> order = List.of();
    private BiFunction<String, DataType, String> compared = (sql, type) -> sql;
    private String limit = "";
    private boolean distinct;

    public SelectBlock(String from) {
        this.from = from;
    }

    public static String name(Symbol symbol) {
        return "_" + symbol.number();
    }

    public static String direction(SortKey key) {
        return (key.descending() ? " DESC" : "") + (key.nullsFirst() ? " NULLS FIRST" : " NULLS LAST");
    }

    boolean takes(Stage next) {
        return next.compareTo(stage) > 0;
    }

    boolean isDistinct() {
        return distinct;
    }

    /** What this block is in FROM, if it has nothing else. */
    Optional<String> bareFrom() {
        return stage == Stage.FROM && !from.isEmpty() ? Optional.of(from) : Optional.empty();
    }

    SelectBlock where(String condition) {
        filterAndGroups = " WHERE " + condition;
        return reach(Stage.WHERE);
    }

    public SelectBlock compute(Map<Symbol, String> values) {
        computed.putAll(values);
        return reach(Stage.SELECT);
    }

    /** Adds the values to a select list that is there already, if each only names one of its plain columns. */
    Optional<SelectBlock> rename(Map<Symbol, String> values, List<Symbol> outputs) {
        if (stage != Stage.SELECT) {
            return Optional.empty();
        }
        Map<String, String> selected = new HashMap<>();
        outputs.forEach(output -> selected.put(name(output), value(output)));
        Map<Symbol, String> renamed = new HashMap<>();
        values.forEach((symbol, value) -> renamed.put(symbol, selected.getOrDefault(value, "")));
        return renamed.values().stream().allMatch(NAME.asMatchPredicate())
                ? Optional.of(compute(renamed))
                : Optional.empty();
    }

    SelectBlock groups(String clauses) {
        filterAndGroups += clauses;
        return this;
    }

    SelectBlock distinct() {
        distinct = true;
        return reach(Stage.DISTINCT);
    }

    public SelectBlock orderBy(List<SortKey> keys) {
        order = keys;
        return reach(Stage.ORDER_BY);
    }

    /** For an engine that orders some values in its own way: {@code compared} gives what it must compare for a key. */
    public SelectBlock orderBy(List<SortKey> keys, BiFunction<String, DataType, String> compared) {
        this.compared = compared;
        return orderBy(keys);
    }

    public SelectBlock limit(String clause) {
        limit = clause;
        return reach(Stage.LIMIT);
    }

    String print(List<Symbol> columns) {
        return print(columns, columns.stream().map(SelectBlock::name).toList());
    }

    String print(List<Symbol> columns, List<String> names) {
        StringJoiner items = new StringJoiner(", ", distinct ? "SELECT DISTINCT " : "SELECT ", "");
        items.setEmptyValue("SELECT 1");
        for (int i = 0; i < columns.size(); i++) {
            String value = value(columns.get(i));
            items.add(value.equals(names.get(i)) ? value : value + " AS " + names.get(i));
        }
        StringJoiner keys = new StringJoiner(", ", " ORDER BY ", "").setEmptyValue("");
        for (SortKey key : order) {
            Symbol symbol = ((Scalar.Reference) key.value()).symbol();
            int index = columns.indexOf(symbol);
            keys.add(compared.apply(index >= 0 ? names.get(index) : sortedValue(symbol), symbol.type())
                    + direction(key));
        }
        return items + (from.isEmpty() ? "" : " FROM " + from) + filterAndGroups + keys + limit;
    }

    /** The cast keeps the engine from reading a constant as a column's number. */
    private String sortedValue(Symbol symbol) {
        return computed.containsKey(symbol) ? EngineSql.typed(value(symbol), symbol.type()) : name(symbol);
    }

    private String value(Symbol symbol) {
        return computed.getOrDefault(symbol, name(symbol));
    }

    private SelectBlock reach(Stage next) {
        stage = next;
        return this;
    }
}
