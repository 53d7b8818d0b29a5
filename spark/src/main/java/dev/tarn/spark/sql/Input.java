package dev.tarn.spark.sql;

import java.util.Map;
import dev.tarn.formats.SharedRows;
import java.util.TreeMap;
import org.apache.spark.connect.proto.Read;
import org.apache.spark.connect.proto.Relation;
import org.apache.spark.connect.proto.SubqueryAlias;

/** Files that Spark opens with one of its readers, under a name that the SQL can use. */
record Input(String name, String format, Map<String, String> options) {
    static final String ICEBERG = "iceberg";

    static Input iceberg(String name, SharedRows.Iceberg table) {
        Map<String, String> options = new TreeMap<>(Map.of("path", table.metadataLocation()));
        if (table.snapshot() != null) {
            options.put("versionAsOf", table.snapshot().toString());
        }
        return new Input(name, ICEBERG, options);
    }

    Relation relation() {
        Read.DataSource.Builder source = Read.DataSource.newBuilder().setFormat(format).putAllOptions(options);
        Relation read = Relation.newBuilder().setRead(Read.newBuilder().setDataSource(source)).build();
        return Relation.newBuilder()
                .setSubqueryAlias(SubqueryAlias.newBuilder().setAlias(name).setInput(read))
                .build();
    }

    String line() {
        return "VIEW " + name + " USING " + format + " " + options;
    }
}
