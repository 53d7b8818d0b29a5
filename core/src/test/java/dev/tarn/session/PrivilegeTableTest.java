package dev.tarn.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.scenario.PrivilegeTable;
import dev.tarn.scenario.SessionClient;
import dev.tarn.syntax.SqlParser;
import dev.tarn.syntax.tree.Statement;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PrivilegeTableTest {
    @Test
    void refusesEveryKindOfStatementWithoutItsPrivileges(@TempDir Path data, @TempDir Path scratch) throws IOException {
        try (Warehouse warehouse = Warehouse.open(data)) {
            PrivilegeTable table = new PrivilegeTable(new SessionClient(warehouse.session()), scratch);
            Stream<Class<?>> listed =
                    table.rows(1).stream().map(row -> SqlParser.parse(row.sql()).getClass());
            assertThat(kinds(Statement.class))
                    .as("kinds that privileges.txt must cover")
                    .isSubsetOf(listed.toList());

            Credential password = Credential.password(PrivilegeTable.PASSWORD);
            table.assertHolds(new SessionClient(warehouse.login(PrivilegeTable.USER, "127.0.0.1", password)));
        }
    }

    private static Stream<Class<?>> kinds(Class<?> type) {
        return type.isSealed()
                ? Arrays.stream(type.getPermittedSubclasses()).flatMap(PrivilegeTableTest::kinds)
                : Stream.of(type);
    }
}
