package dev.tarn.bench;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** The least that a program on Tarn's two libraries can do: open each, and ask it one thing. */
public final class BareProgram {
    private BareProgram() {}

    /** Takes the JDBC URLs. */
    public static void main(String[] urls) throws SQLException {
        for (String url : urls) {
            try (Connection connection = DriverManager.getConnection(url);
                    Statement statement = connection.createStatement();
                    ResultSet result = statement.executeQuery("SELECT 1")) {
                result.next();
                System.out.println(result.getInt(1));
            }
        }
    }
}
