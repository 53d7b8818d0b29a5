package dev.tarn.session.statements;

import dev.tarn.formats.FileFormat;
import dev.tarn.formats.FileTable;
import dev.tarn.formats.Headings;
import dev.tarn.syntax.Keywords;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.Names;
import dev.tarn.types.Spelling;
import dev.tarn.types.TarnException;
import dev.tarn.write.FileSpelling;
import dev.tarn.write.TypeInference;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The table that some files call for. */
final class InferredTable {
    private static final Pattern NUMBER_OR_DATE = Pattern.compile("-?\\d[-\\d .,:/TZ]*");

    private final String name;
    private final FileTable files;
    private final List<Field> columns = new ArrayList<>();

    private final List<String> keptAsText = new ArrayList<>();

    InferredTable(
            LocalLoad load, FileFormat format, FileTable source, FileSpelling spelling, StatementContext context) {
        name = load.table().last();
        List<String> names =
                Headings.forTable(source.columns().stream().map(Field::name).toList());
        Set<Integer> text = load.textColumns().stream()
                .map(column -> indexOf(column, names))
                .collect(Collectors.toSet());
        List<Integer> candidates = IntStream.range(
                        0,
                        format instanceof FileFormat.Parquet || format instanceof FileFormat.Arrow ? 0 : names.size())
                .filter(i -> source.columns().get(i).type().isText() && !text.contains(i))
                .boxed()
                .toList();
        TypeInference.Inferred inferred = new TypeInference(
                        spelling,
                        format instanceof FileFormat.Text,
                        load.options().containsKey("DECIMAL_SEPARATOR"),
                        context.now().getZone(),
                        context.engine())
                .infer(source, candidates);
        files = inferred.files();
        inferred.oddValues().forEach((column, value) -> keptAsText.add(names.get(column) + " (" + value + ")"));
        int width = names.size();
        // A delimiter at the end of each line makes no column.
        while (width > 1
                && source.named()
                && source.heading(width - 1).isEmpty()
                && inferred.empty().contains(width - 1)) {
            width--;
        }
        for (int i = 0; i < width; i++) {
            columns.add(new Field(
                    names.get(i),
                    text.contains(i) ? DataType.STRING : inferred.types().get(i)));
        }
        if (format instanceof FileFormat.Text && !load.options().containsKey("EXTRACT_HEADER")) {
            requireHeader(load.described());
        }
    }

    /** The columns that are text only because of a few values, each with one of them. */
    List<String> keptAsText() {
        return keptAsText;
    }

    /** Their first columns are the table's, in order. */
    FileTable files() {
        return files;
    }

    /** Rows are sorted by their first columns only if the first is one that ranges are usually asked of. */
    String definition(String database) {
        DataType first = columns.get(0).type();
        String lines = columns.stream()
                .map(column -> "  " + Names.quote(column.name()) + " " + typeName(column.type()))
                .collect(Collectors.joining(",\n"));
        return "CREATE TABLE %s.%s (\n%s\n)%s"
                .formatted(
                        Names.quote(database),
                        Names.quote(name),
                        lines,
                        first.isInteger() || first.isDate()
                                ? " DUPLICATE KEY(" + Names.quote(columns.get(0).name()) + ")"
                                : " PROPERTIES (\"enable_duplicate_without_keys_by_default\" = \"true\")");
    }

    private static String typeName(DataType type) {
        if (type.is(DataType.Kind.STRING) || type.is(DataType.Kind.NULL) || type.is(DataType.Kind.TIME)) {
            return "STRING";
        }
        // The members of a nested type have names, whose letter case stays.
        return type.isNested() ? type.toSql(Keywords::spell) : type.toString().toUpperCase(Locale.ROOT);
    }

    /** Taking a row of data for the header would lose it. */
    private void requireHeader(String source) {
        List<String> headings = IntStream.range(0, columns.size())
                .filter(i -> columns.get(i).type().isNumeric()
                        || columns.get(i).type().isDate())
                .mapToObj(files::heading)
                .filter(heading -> !heading.isEmpty())
                .toList();
        if (!headings.isEmpty() && headings.stream().allMatch(NUMBER_OR_DATE.asMatchPredicate())) {
            throw new TarnException(
                    ErrorCode.INVALID_FILE,
                    "The first row of " + source + " may be data: it has '" + headings.get(0) + "' for a column's name",
                    "Give EXTRACT_HEADER 'false' if it is data, or EXTRACT_HEADER 'true' if it is the header.");
        }
    }

    private static int indexOf(String column, List<String> names) {
        return IntStream.range(0, names.size())
                .filter(i -> Names.same(names.get(i), column))
                .findFirst()
                .orElseThrow(() -> new TarnException(
                        ErrorCode.UNKNOWN_COLUMN,
                        "The files have no column '" + column + "' to keep as text",
                        Spelling.suggest(column, names, "They have " + String.join(", ", names) + ".")));
    }
}
