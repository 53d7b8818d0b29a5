package dev.tarn.write;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.JavaFunction;
import dev.tarn.formats.DateSpellings;
import dev.tarn.formats.ExactNumbers;
import dev.tarn.formats.FileTable;
import dev.tarn.formats.RowSource;
import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Chooses the types of a new table from all the rows of its files. Only text columns are in question. */
public final class TypeInference {
    private static final String FIRST_ROWS = " LIMIT 2048";
    private static final JavaFunction FITS_DOUBLE = JavaFunction.perRow(
            "fits_double",
            List.of(DataType.STRING),
            DataType.BOOLEAN,
            values -> ExactNumbers.fitsDouble(
                    new BigDecimal(((String) values[0]).strip().replace(',', '.'))));

    /**
     * @param files the same, with their dates in a spelling that loads
     * @param empty the text columns that hold nothing but NULL
     * @param oddValues for each column that is text only because of a few values, one of them in quotes
     */
    public record Inferred(FileTable files, List<DataType> types, Set<Integer> empty, Map<Integer, String> oddValues) {}

    private final ValueKinds.Reading reading;
    private final EngineConnection engine;

    /** {@code delimited} says whether numbers are text too in these files; in others, text can only turn out a date. */
    public TypeInference(
            FileSpelling spelling, boolean delimited, boolean separatorStated, ZoneId zone, EngineConnection engine) {
        reading = new ValueKinds.Reading(
                spelling, delimited, separatorStated, zone.normalized().equals(ZoneOffset.UTC));
        this.engine = engine;
    }

    /** The candidates are text columns; the others keep their types. */
    public Inferred infer(FileTable files, List<Integer> candidates) {
        // The first rows can only prove a column to be text, which spares it the long survey.
        Map<Integer, ValueKinds> kinds = survey(files, candidates, FIRST_ROWS);
        kinds.putAll(survey(files, select(kinds, kind -> !kind.isText()), ""));
        List<Integer> yearLast = select(kinds, ValueKinds::hasYearLast);
        FileTable settled = DateSpellings.settle(files, yearLast, engine).orElse(files);
        kinds.putAll(survey(settled, yearLast, ""));
        List<DataType> types =
                new ArrayList<>(files.columns().stream().map(Field::type).toList());
        kinds.forEach((column, kind) ->
                types.set(column, kind.hasExponents() && !fitsDouble(files, column) ? DataType.STRING : kind.type()));
        Map<Integer, String> oddValues = new TreeMap<>();
        kinds.forEach((column, kind) ->
                Optional.ofNullable(kind.oddValue()).ifPresent(value -> oddValues.put(column, Misfit.quoted(value))));
        // A column that stays text must keep its spelling.
        List<Integer> dates =
                yearLast.stream().filter(column -> types.get(column).isDate()).toList();
        return new Inferred(
                dates.equals(yearLast)
                        ? settled
                        : DateSpellings.settle(files, dates, engine).orElse(files),
                types,
                Set.copyOf(select(kinds, ValueKinds::isEmpty)),
                oddValues);
    }

    private static List<Integer> select(Map<Integer, ValueKinds> kinds, Predicate<ValueKinds> test) {
        return List.copyOf(Maps.filterValues(kinds, test::test).keySet());
    }

    private Map<Integer, ValueKinds> survey(FileTable files, List<Integer> columns, String limit) {
        Map<Integer, ValueKinds> kinds = new TreeMap<>();
        if (columns.isEmpty()) {
            return kinds;
        }
        StringJoiner values = new StringJoiner(", ");
        StringJoiner kindsOfValues = new StringJoiner(", ");
        StringJoiner measures = new StringJoiner(", ");
        for (int column : columns) {
            String text = RowSource.column(column);
            values.add("CASE WHEN %1$s LIKE ' %%' OR %1$s LIKE '%% ' THEN trim(%1$s, ' ') ELSE %1$s END AS v%2$d"
                    .formatted(text, column));
            kindsOfValues.add(reading.kindSql("v" + column) + " AS k" + column);
            measures.add(ValueKinds.measuresSql(
                    "v" + column, "k" + column, reading.spelling().decimalComma()));
        }
        List<@Nullable Object> found = engine.execute("SELECT %s FROM (SELECT *, %s FROM (SELECT %s FROM (%s)%s))"
                        .formatted(measures, kindsOfValues, values, files.rows().sql(), limit))
                .get(0);
        Iterator<List<@Nullable Object>> each =
                Lists.partition(found, ValueKinds.MEASURES).iterator();
        columns.forEach(column -> kinds.put(column, ValueKinds.of(each.next())));
        return kinds;
    }

    private boolean fitsDouble(FileTable files, int column) {
        String fits = engine.call(FITS_DOUBLE, List.of(RowSource.column(column)));
        return engine.execute("SELECT 1 FROM (" + files.rows().sql() + ") WHERE NOT " + fits + " LIMIT 1")
                .isEmpty();
    }
}
