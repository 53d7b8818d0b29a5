package dev.tarn.cli;

import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import dev.tarn.types.Rows;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A server's rows, typed as far as printing needs: most types stay the text that they came as. */
final class RemoteRows implements Rows {
    private final ResultSet rows;
    private final List<Field> fields = new ArrayList<>();

    RemoteRows(ResultSet rows) throws SQLException {
        this.rows = rows;
        ResultSetMetaData columns = rows.getMetaData();
        for (int column = 1; column <= columns.getColumnCount(); column++) {
            fields.add(new Field(columns.getColumnLabel(column), type(columns, column)));
        }
    }

    private static DataType type(ResultSetMetaData columns, int column) throws SQLException {
        return switch (columns.getColumnType(column)) {
            case Types.BOOLEAN, Types.BIT -> DataType.BOOLEAN;
            case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> DataType.BIGINT;
            case Types.DECIMAL -> DataType.decimal(DataType.MAX_DECIMAL256_PRECISION, columns.getScale(column));
            case Types.REAL -> DataType.FLOAT;
            case Types.DOUBLE -> DataType.DOUBLE;
            case Types.TIMESTAMP -> DataType.datetime(columns.getScale(column));
            case Types.VARBINARY -> DataType.VARBINARY;
            default -> columns.getColumnTypeName(column).equals("JSON") ? DataType.JSON : DataType.STRING;
        };
    }

    @Override
    public List<Field> fields() {
        return fields;
    }

    @Override
    public boolean next() {
        try {
            return rows.next();
        } catch (SQLException failure) {
            throw new RemoteServer.Failure(failure);
        }
    }

    @Override
    public @Nullable Object get(int column) {
        try {
            DataType.Kind kind = fields.get(column).type().kind();
            if (kind == DataType.Kind.VARBINARY) {
                return rows.getBytes(column + 1);
            }
            if (kind == DataType.Kind.DATETIME) {
                return rows.getObject(column + 1, LocalDateTime.class);
            }
            String text = rows.getString(column + 1);
            return text == null ? null : value(text, kind);
        } catch (SQLException failure) {
            throw new RemoteServer.Failure(failure);
        }
    }

    private static Object value(String text, DataType.Kind kind) {
        return switch (kind) {
            case BOOLEAN -> !text.equals("0");
            case BIGINT -> Long.valueOf(text);
            case DECIMAL256 -> new BigDecimal(text);
            case FLOAT -> Float.valueOf(text);
            case DOUBLE -> Double.valueOf(text);
            default -> text;
        };
    }

    /** The driver would fetch all unread rows just to close, so that is left until another statement needs it. */
    @Override
    public void close() {}
}
