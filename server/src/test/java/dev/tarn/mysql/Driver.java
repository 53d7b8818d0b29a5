package dev.tarn.mysql;

import dev.tarn.cli.TestServer;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** The two JDBC drivers, each preparing statements itself and on the server. */
enum Driver {
    MYSQL("mysql", false),
    MYSQL_BINARY("mysql", true),
    MARIADB("mariadb", false),
    MARIADB_BINARY("mariadb", true);

    private final String scheme;
    private final boolean binary;

    Driver(String scheme, boolean binary) {
        this.scheme = scheme;
        this.binary = binary;
    }

    boolean isMysql() {
        return scheme.equals("mysql");
    }

    Connection connect(TestServer server, String... options) throws SQLException {
        return DriverManager.getConnection("jdbc:" + scheme + "://127.0.0.1:" + server.mysqlPort()
                + "/default?user=root&emulateUnsupportedPstmts=false&useServerPrepStmts=" + binary + "&"
                + String.join("&", options));
    }

    /** Each row as its values' text, joined by bars. */
    static List<String> rows(ResultSet result) throws SQLException {
        try (result) {
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                StringJoiner row = new StringJoiner("|");
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    row.add(result.getString(column));
                }
                rows.add(row.toString());
            }
            return rows;
        }
    }

    static List<String> run(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            return statement.execute(sql) ? rows(statement.getResultSet()) : List.of();
        }
    }
}
