package dev.tarn.mysql;

import dev.tarn.scenario.Outcome;
import dev.tarn.scenario.PrivilegeTable;
import dev.tarn.types.ErrorCode;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PrivilegesTest extends WithServer {
    @Test
    void everyKindOfStatementIsRefusedWithoutItsPrivileges(@TempDir Path scratch) throws Exception {
        try (Connection root = Driver.MARIADB.connect(server)) {
            PrivilegeTable table = new PrivilegeTable(sql -> outcome(root, sql), scratch);
            try (Connection user = DriverManager.getConnection(
                    "jdbc:mariadb://127.0.0.1:" + server.mysqlPort(), PrivilegeTable.USER, PrivilegeTable.PASSWORD)) {
                table.assertHolds(sql -> outcome(user, sql));
            }
        }
    }

    private static Outcome outcome(Connection connection, String sql) {
        try {
            return new Outcome.Answer(
                    Driver.run(connection, sql).stream().map(List::of).toList());
        } catch (SQLException failure) {
            boolean meant = failure.getErrorCode() > 0 && failure.getErrorCode() != ErrorCode.INTERNAL.number();
            return meant ? new Outcome.Refusal(failure.getMessage()) : new Outcome.Fault(failure.toString());
        }
    }
}
