package dev.tarn.schema;

import dev.tarn.schema.ColumnDraft.Flag;
import dev.tarn.types.DataType;
import dev.tarn.types.DataType.Kind;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The rules for a column: first by itself, then as a key or a value. */
final class ColumnRules {
    private static final int DEEPEST = 9;

    private ColumnRules() {}

    /** The columns, with ids counted from 1. */
    static List<Column> columnsOf(List<ColumnDraft> drafts, ZonedDateTime now) {
        Set<String> names = new HashSet<>();
        List<Column> columns = new ArrayList<>();
        for (ColumnDraft draft : drafts) {
            Word name = draft.name();
            NameRules.checkColumn(name);
            if (!names.add(Names.fold(name.text()))) {
                throw new TarnException(
                        ErrorCode.DUPLICATE_NAME,
                        "Duplicate column name " + name,
                        name.position(),
                        "Give each column its own name; letter case does not count.");
            }
            checkType(draft);
            checkDefault(draft, now);
            boolean nullable = !draft.has(Flag.NOT_NULL)
                    && !draft.isAutoIncrement()
                    && !draft.type().isSketch();
            columns.add(new Column(
                    columns.size() + 1,
                    name.text(),
                    draft.type(),
                    nullable,
                    draft.storedDefault(),
                    draft.aggregation(),
                    draft.comment()));
        }
        return columns;
    }

    static void checkRoles(List<ColumnDraft> drafts, KeyLayout keys, boolean mergeOnWrite) {
        boolean counted = false;
        for (int i = 0; i < drafts.size(); i++) {
            ColumnDraft draft = drafts.get(i);
            if (i < keys.columns().size()) {
                checkKey(draft);
            } else {
                checkValue(draft, keys.model());
            }
            checkOnUpdate(draft, mergeOnWrite);
            if (draft.isAutoIncrement()) {
                checkAutoIncrement(draft, keys.model(), counted);
                counted = true;
            }
        }
    }

    /** Whether the type is a boolean, a number, a date, text or an address. */
    static boolean isScalar(DataType type) {
        return KeyRules.canBeKey(type) || type.isText() || type.isFloating();
    }

    private static void checkType(ColumnDraft draft) {
        DataType type = draft.type();
        if (type.is(Kind.TIME) || type.is(Kind.VARBINARY) || type.is(Kind.NULL)) {
            throw invalid(draft, "cannot have the type " + type, "Store its values as VARCHAR or STRING.");
        }
        if (countParts(draft, type, 0) > Column.MOST_PARTS) {
            throw invalid(draft, "has more than " + Column.MOST_PARTS + " parts", "Split it, or use JSON.");
        }
        if (!draft.aggregation().accepts(type)) {
            throw invalid(
                    draft,
                    "has the aggregate type " + draft.aggregation() + ", which is not compatible with " + type,
                    "Choose another aggregation or type.");
        }
        if (draft.aggregation() == Aggregation.REPLACE_IF_NOT_NULL && draft.has(Flag.NOT_NULL)) {
            throw invalid(draft, "must be nullable for REPLACE_IF_NOT_NULL", "Use REPLACE, or remove NOT NULL.");
        }
    }

    /** Checks the types inside this one on the way. */
    private static int countParts(ColumnDraft draft, DataType type, int depth) {
        if (depth > DEEPEST) {
            throw invalid(draft, "exceeds the maximum nesting depth of " + DEEPEST, "Use JSON.");
        }
        int parts = type.is(Kind.MAP) ? 1 : 0;
        Set<String> names = new HashSet<>();
        for (Field child : type.children()) {
            boolean key = type.is(Kind.MAP) && names.isEmpty();
            if (!isScalar(child.type()) && (key || !child.type().isNested())) {
                throw invalid(
                        draft,
                        "cannot have " + child.type() + " as the " + child.name() + " of " + type.kind(),
                        "Use STRING there.");
            }
            if (!names.add(Names.fold(child.name()))) {
                throw invalid(draft, "has two members named '" + child.name() + "'", "Rename one.");
            }
            parts += 1 + countParts(draft, child.type(), depth + 1);
        }
        return parts;
    }

    private static void checkDefault(ColumnDraft draft, ZonedDateTime now) {
        if (draft.has(Flag.DEFAULT_NULL) && draft.has(Flag.NOT_NULL)) {
            throw invalid(draft, "is NOT NULL, so it cannot have a null default value", "Remove one of the two.");
        }
        ColumnDefault value = draft.defaultValue();
        if (value != null && !suits(value, draft.type(), now)) {
            throw invalid(
                    draft,
                    "has an invalid default value: " + value.toSql() + " does not fit " + draft.type(),
                    "Change the default or the type.");
        }
    }

    private static boolean suits(ColumnDefault value, DataType type, ZonedDateTime now) {
        return switch (value.kind()) {
            case AUTO_INCREMENT, GENERATED -> true;
            case CURRENT_TIMESTAMP, UPDATE_TIMESTAMP ->
                (type.is(Kind.DATETIME) || type.is(Kind.TIMESTAMPTZ)) && value.precision() <= type.scale();
            case CURRENT_DATE -> type.is(Kind.DATE);
            case PI, E -> type.is(Kind.DOUBLE);
            case BITMAP_EMPTY -> type.is(Kind.BITMAP);
            case LITERAL ->
                switch (type.kind()) {
                    case ARRAY -> value.text().equals("[]");
                    case BITMAP, HLL, QUANTILE_STATE, JSON, MAP, STRUCT -> false;
                    default -> value.valueAt(now, type) != null;
                };
        };
    }

    private static void checkKey(ColumnDraft draft) {
        if (!KeyRules.canBeKey(draft.type())) {
            String fix = draft.type().isFloating()
                    ? "Use DECIMAL instead."
                    : draft.type().isText() ? "Use VARCHAR instead." : "Move it after the keys.";
            throw invalid(draft, "cannot be a key, being " + draft.type(), fix);
        }
        if (draft.aggregation() != Aggregation.NONE) {
            throw invalid(
                    draft, "is a key, so it cannot have an aggregation type", "Remove " + draft.aggregation() + ".");
        }
    }

    private static void checkValue(ColumnDraft draft, KeyModel model) {
        if (draft.has(Flag.KEY)) {
            throw invalid(draft, "is marked KEY but is not among the table's keys", "List it in the key clause.");
        }
        if (model == KeyModel.AGGREGATE && draft.aggregation() == Aggregation.NONE) {
            throw invalid(
                    draft,
                    "is a value column of an AGGREGATE table, so it needs an aggregation type",
                    "Add one, such as SUM or REPLACE, or make the column a key.");
        }
        if (model == KeyModel.AGGREGATE
                && draft.isGenerated()
                && !draft.aggregation().replaces()) {
            throw invalid(draft, "is generated, so it cannot be aggregated", "Make it a key, or use REPLACE.");
        }
        if (model != KeyModel.AGGREGATE && draft.aggregation() != Aggregation.NONE) {
            throw invalid(
                    draft,
                    "cannot have an aggregation type in a table with " + model + " KEY",
                    "Remove " + draft.aggregation() + ", or use AGGREGATE KEY.");
        }
    }

    private static void checkOnUpdate(ColumnDraft draft, boolean mergeOnWrite) {
        ColumnDefault onUpdate = draft.onUpdate();
        if (onUpdate == null) {
            return;
        }
        if (!onUpdate.equals(draft.defaultValue())) {
            throw invalid(draft, "has an ON UPDATE value unlike its default", "Give it DEFAULT " + onUpdate + ".");
        }
        if (!mergeOnWrite) {
            throw invalid(draft, "has ON UPDATE, which needs a UNIQUE table with merge-on-write", "Remove ON UPDATE.");
        }
    }

    private static void checkAutoIncrement(ColumnDraft draft, KeyModel model, boolean second) {
        if (second) {
            throw invalid(draft, "is a second AUTO_INCREMENT column", "A table can have at most one.");
        }
        if (!draft.type().is(Kind.BIGINT) || draft.defaultValue() != null || draft.has(Flag.DEFAULT_NULL)) {
            throw invalid(draft, "cannot be AUTO_INCREMENT", "Make it BIGINT NOT NULL, with no default.");
        }
        if (model == KeyModel.AGGREGATE) {
            throw invalid(draft, "cannot be AUTO_INCREMENT in an AGGREGATE table", "Remove AUTO_INCREMENT.");
        }
    }

    private static TarnException invalid(ColumnDraft draft, String complaint, String fix) {
        return draft.name().invalid("Column " + draft.name() + " " + complaint, fix);
    }
}
