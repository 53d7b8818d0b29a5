package dev.tarn.session.statements;

import dev.tarn.query.bind.Namespace;
import dev.tarn.schema.Column;
import dev.tarn.schema.KeyModel;
import dev.tarn.schema.TableDefinition;
import dev.tarn.types.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Keys and indexes in {@code information_schema}. The key of a UNIQUE table is its primary key; no other key is one. */
final class KeyTables {
    private static final String PRIMARY = "PRIMARY";

    private record Member(
            Described table, String index, boolean unique, String kind, String comment, int position, Column column) {}

    private final Supplier<List<Described>> described;

    KeyTables(Supplier<List<Described>> described) {
        this.described = described;
    }

    SystemTable<?> statistics() {
        Listing<Member> listing = SchemaTables.naming(Member::table)
                .number("NON_UNIQUE", member -> member.unique() ? 0 : 1)
                .text("INDEX_SCHEMA", member -> member.table().database())
                .text("INDEX_NAME", Member::index)
                .number("SEQ_IN_INDEX", Member::position)
                .text("COLUMN_NAME", member -> member.column().name())
                .text("COLLATION", member -> member.unique() ? "A" : null)
                .absent(DataType.BIGINT, "CARDINALITY", "SUB_PART")
                .fixed(null, "PACKED")
                .text("NULLABLE", member -> member.column().nullable() ? "YES" : "")
                .text("INDEX_TYPE", Member::kind)
                .fixed("", "COMMENT")
                .text("INDEX_COMMENT", Member::comment);
        return table(listing, member -> true);
    }

    SystemTable<?> usage() {
        Listing<Member> listing = constraint()
                .fixed(Namespace.INTERNAL, "TABLE_CATALOG")
                .text("TABLE_SCHEMA", member -> member.table().database())
                .text("TABLE_NAME", member -> member.table().name())
                .text("COLUMN_NAME", member -> member.column().name())
                .number("ORDINAL_POSITION", Member::position)
                .absent(DataType.BIGINT, "POSITION_IN_UNIQUE_CONSTRAINT")
                .fixed(null, "REFERENCED_TABLE_SCHEMA", "REFERENCED_TABLE_NAME", "REFERENCED_COLUMN_NAME");
        return table(listing, Member::unique);
    }

    SystemTable<?> constraints() {
        Listing<Member> listing = constraint()
                .text("TABLE_SCHEMA", member -> member.table().database())
                .text("TABLE_NAME", member -> member.table().name())
                .fixed("PRIMARY KEY", "CONSTRAINT_TYPE");
        return table(listing, member -> member.unique() && member.position() == 1);
    }

    private static Listing<Member> constraint() {
        return new Listing<Member>()
                .fixed(Namespace.INTERNAL, "CONSTRAINT_CATALOG")
                .text("CONSTRAINT_SCHEMA", member -> member.table().database())
                .text("CONSTRAINT_NAME", Member::index);
    }

    private SystemTable<?> table(Listing<Member> listing, Predicate<Member> wanted) {
        return new SystemTable<>(
                listing,
                () -> described.get().stream()
                        .filter(Described::isWhollyVisible)
                        .flatMap(owner ->
                                owner.table().stream().flatMap(table -> members(owner, table.definition()).stream()))
                        .filter(wanted)
                        .toList());
    }

    private static List<Member> members(Described owner, TableDefinition table) {
        List<Member> members = new ArrayList<>();
        if (table.keyModel() == KeyModel.UNIQUE) {
            for (Column key : table.keyColumns()) {
                members.add(new Member(owner, PRIMARY, true, "SORTED", "", members.size() + 1, key));
            }
        }
        table.indexes()
                .forEach(index -> members.add(new Member(
                        owner,
                        index.name(),
                        false,
                        index.kind().name(),
                        index.comment(),
                        1,
                        table.column(index.columnId()))));
        return members;
    }
}
