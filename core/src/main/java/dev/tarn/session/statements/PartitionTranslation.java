package dev.tarn.session.statements;

import dev.tarn.schema.PartitionDraft;
import dev.tarn.schema.PartitionDraft.Value;
import dev.tarn.schema.Partitioning;
import dev.tarn.schema.PropertyDraft;
import dev.tarn.schema.TableDraft;
import dev.tarn.schema.Word;
import dev.tarn.syntax.tree.Expression;
import dev.tarn.syntax.tree.PartitionSpec;
import dev.tarn.syntax.tree.TableClauses;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Position;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the syntax of partitions into drafts for the table rules. */
final class PartitionTranslation {
    private PartitionTranslation() {}

    static TableDraft.@Nullable PartitionBy clause(TableClauses.@Nullable Partitioning clause) {
        if (clause == null) {
            return null;
        }
        List<Word> columns = new ArrayList<>();
        Word truncation = null;
        for (Expression key : clause.keys()) {
            if (key instanceof Expression.Call call
                    && call.function().equals("date_trunc")
                    && call.arguments().size() == 2
                    && call.arguments().get(1) instanceof Expression.Literal unit) {
                columns.add(column(call.arguments().get(0)));
                truncation = new Word(String.valueOf(unit.value()), unit.position());
            } else {
                columns.add(column(key));
            }
        }
        return new TableDraft.PartitionBy(
                clause.position(),
                Partitioning.Kind.valueOf(clause.kind().name()),
                clause.auto(),
                columns,
                truncation,
                clause.partitions().stream()
                        .map(PartitionTranslation::partition)
                        .toList());
    }

    static PartitionDraft partition(PartitionSpec spec) {
        Position place = spec.position();
        List<PropertyDraft> properties = TableTranslation.properties(spec.properties(), place);
        if (spec instanceof PartitionSpec.LessThan less) {
            PartitionDraft.Extent extent = new PartitionDraft.LessThan(values(less.upper()));
            return new PartitionDraft.Named(new Word(less.name(), place), less.ifNotExists(), extent, properties);
        }
        if (spec instanceof PartitionSpec.Fixed fixed) {
            PartitionDraft.Extent extent = new PartitionDraft.Fixed(values(fixed.lower()), values(fixed.upper()));
            return new PartitionDraft.Named(new Word(fixed.name(), place), fixed.ifNotExists(), extent, properties);
        }
        if (spec instanceof PartitionSpec.In in) {
            PartitionDraft.Extent extent = new PartitionDraft.In(
                    in.tuples().stream().map(PartitionTranslation::values).toList());
            return new PartitionDraft.Named(new Word(in.name(), place), in.ifNotExists(), extent, properties);
        }
        PartitionSpec.Stepped stepped = (PartitionSpec.Stepped) spec;
        String unit = stepped.unit();
        return new PartitionDraft.Stepped(
                place,
                values(stepped.from()),
                values(stepped.to()),
                stepped.interval(),
                unit == null ? null : new Word(unit, place),
                properties);
    }

    private static Word column(Expression key) {
        if (key instanceof Expression.Column column) {
            return new Word(column.name(), column.position());
        }
        throw new TarnException(
                ErrorCode.INVALID_DEFINITION,
                "A table cannot be partitioned by this expression",
                key.position(),
                "Name a column.");
    }

    private static List<Value> values(List<PartitionSpec.Value> values) {
        return values.stream().map(PartitionTranslation::value).toList();
    }

    private static Value value(PartitionSpec.Value value) {
        String text = value.text();
        if (text != null) {
            return new Value(Value.Kind.LITERAL, new Word(text, value.position()));
        }
        Value.Kind kind = value.maxValue() ? Value.Kind.MAXVALUE : Value.Kind.NULL;
        return new Value(kind, new Word(kind.name(), value.position()));
    }
}
