package dev.tarn.session.statements;

import static dev.tarn.session.statements.TableTranslation.word;

import dev.tarn.catalog.Table;
import dev.tarn.query.bind.ViewRules;
import dev.tarn.schema.ColumnChanges;
import dev.tarn.schema.IndexChanges;
import dev.tarn.schema.RollupRules;
import dev.tarn.schema.SequenceGroups;
import dev.tarn.schema.TableDefinition;
import dev.tarn.schema.TableFeatures;
import dev.tarn.schema.Word;
import dev.tarn.syntax.tree.Identifier;
import dev.tarn.syntax.tree.TableChange;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Hands the syntax of one change of a table's definition to the rules for it. */
final class ChangeTranslation {
    private final Table table;
    private final TableDefinition definition;
    private final StatementContext context;
    private final ColumnChanges columns;
    private final RollupRules rollups;

    ChangeTranslation(Table table, StatementContext context) {
        this.table = table;
        this.definition = table.definition();
        this.context = context;
        this.columns = new ColumnChanges(table.name(), definition, context.now());
        this.rollups = new RollupRules(table.name(), definition);
    }

    TableDefinition apply(TableChange change) {
        if (change instanceof TableChange.SetComment set) {
            Identifier column = set.column();
            return column == null
                    ? definition.withComment(set.comment())
                    : columns.comment(word(column), set.comment());
        }
        if (change instanceof TableChange.SetProperties set) {
            return TableStatements.rules(context)
                    .setProperties(
                            new Word(table.name(), set.position()),
                            definition,
                            TableTranslation.properties(set.properties(), set.position()));
        }
        return ofLayout(change)
                .or(() -> ofIndex(change))
                .or(() -> ofRollup(change))
                .orElseGet(() -> ofColumn(change));
    }

    private Optional<TableDefinition> ofLayout(TableChange change) {
        if (change instanceof TableChange.MapSequences map) {
            return Optional.of(
                    SequenceGroups.extend(definition, TableTranslation.properties(map.properties(), map.position())));
        }
        if (change instanceof TableChange.EnableFeature enable) {
            return Optional.of(TableFeatures.enable(
                    definition,
                    new Word(enable.name(), enable.position()),
                    TableTranslation.properties(enable.properties(), enable.position())));
        }
        return change instanceof TableChange.Distribute distribute
                ? Optional.of(TableStatements.rules(context)
                        .distribute(
                                definition, Objects.requireNonNull(TableTranslation.distribution(distribute.clause()))))
                : Optional.empty();
    }

    private Optional<TableDefinition> ofIndex(TableChange change) {
        if (change instanceof TableChange.AddIndex add) {
            return Optional.of(
                    add.index().ifNotExists()
                                    && IndexChanges.has(definition, add.index().name())
                            ? definition
                            : IndexChanges.add(
                                    definition,
                                    TableTranslation.indexes(List.of(add.index()))
                                            .get(0)));
        }
        if (change instanceof TableChange.DropIndex drop) {
            return Optional.of(
                    drop.ifExists() && !IndexChanges.has(definition, drop.name().text())
                            ? definition
                            : IndexChanges.drop(definition, word(drop.name())));
        }
        return Optional.empty();
    }

    private Optional<TableDefinition> ofRollup(TableChange change) {
        if (change instanceof TableChange.AddRollup add) {
            Optional.ofNullable(add.source())
                    .ifPresent(source -> requireColumnsIn(source, add.rollup().columns()));
            return Optional.of(rollups.add(TableTranslation.rollup(add.rollup())));
        }
        if (change instanceof TableChange.AddView add) {
            return Optional.of(
                    add.ifNotExists() && has(add.name())
                            ? definition
                            : new ViewRules(add, table, context.now().getZone()).define());
        }
        if (change instanceof TableChange.DropRollup drop) {
            return Optional.of(drop.ifExists() && !has(drop.name()) ? definition : rollups.drop(word(drop.name())));
        }
        return change instanceof TableChange.RenameRollup rename
                ? Optional.of(rollups.rename(word(rename.name()), word(rename.newName())))
                : Optional.empty();
    }

    private TableDefinition ofColumn(TableChange change) {
        if (change instanceof TableChange.AddColumn add) {
            return columns.add(ColumnTranslation.declared(add.column()), place(add.place()));
        }
        if (change instanceof TableChange.ModifyColumn modify) {
            return columns.modify(ColumnTranslation.declared(modify.column()), place(modify.place()));
        }
        if (change instanceof TableChange.DropColumn drop) {
            return columns.drop(word(drop.name()), rollup(drop.rollup()));
        }
        if (change instanceof TableChange.OrderColumns order) {
            return columns.reorder(TableTranslation.words(order.names()), rollup(order.rollup()));
        }
        TableChange.RenameColumn rename = (TableChange.RenameColumn) change;
        return columns.rename(word(rename.name()), word(rename.newName()));
    }

    private void requireColumnsIn(Identifier source, List<Identifier> names) {
        Word name = rollup(source);
        TableDefinition held = name == null ? definition : rollups.find(name).definitionIn(definition);
        for (Identifier column : names) {
            if (held.column(column.text()).isEmpty()) {
                throw new TarnException(
                        ErrorCode.UNKNOWN_COLUMN,
                        "Unknown column '" + column.text() + "' in '" + source.text() + "'",
                        column.position(),
                        "Remove FROM.");
            }
        }
    }

    private boolean has(Identifier rollup) {
        return definition.rollup(rollup.text()).isPresent();
    }

    private ColumnChanges.Place place(TableChange.Place place) {
        Identifier after = place.after();
        return new ColumnChanges.Place(place.first(), after == null ? null : word(after), rollup(place.rollup()));
    }

    /** The table's own name stands for no rollup. */
    private @Nullable Word rollup(@Nullable Identifier name) {
        return name == null || Names.same(name.text(), table.name()) ? null : word(name);
    }
}
