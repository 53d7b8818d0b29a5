import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.doris.flink.catalog.doris.DataModel;
import org.apache.doris.flink.catalog.doris.FieldSchema;
import org.apache.doris.flink.catalog.doris.TableSchema;
import org.apache.doris.flink.cfg.DorisOptions;
import org.apache.doris.flink.sink.schema.SchemaChangeManager;

/**
 * Makes the calls by which the connector follows a source database's DDL, and says which of them worked. The arguments are
 * the server, the user and the password.
 */
public final class SchemaChanges {
    public static void main(String[] arguments) throws Exception {
        SchemaChangeManager changes = new SchemaChangeManager(DorisOptions.builder()
                .setFenodes(arguments[0])
                .setUsername(arguments[1])
                .setPassword(arguments[2])
                .build());
        Map<String, FieldSchema> fields = new LinkedHashMap<>();
        fields.put("id", new FieldSchema("id", "BIGINT", "The key"));
        fields.put("name", new FieldSchema("name", "VARCHAR(30)", null));
        fields.put("fax", new FieldSchema("fax", "STRING", null));
        TableSchema table = new TableSchema();
        table.setDatabase("copied");
        table.setTable("people");
        table.setModel(DataModel.UNIQUE);
        table.setFields(fields);
        table.setKeys(List.of("id"));
        table.setDistributeKeys(List.of("id"));

        LocalFlink.ask(List.of(
                        changes.createTable(table),
                        changes.addColumn("copied", "people", new FieldSchema("age", "INT", "18", "In years")),
                        changes.addColumn("copied", "people", new FieldSchema("age", "INT", "18", "In years")),
                        changes.modifyColumnDataType("copied", "people", new FieldSchema("age", "BIGINT", null)),
                        changes.renameColumn("copied", "people", "name", "nickname"),
                        changes.modifyColumnComment("copied", "people", "nickname", "As friends say"),
                        changes.dropColumn("copied", "people", "fax"))
                .toString());
    }
}
