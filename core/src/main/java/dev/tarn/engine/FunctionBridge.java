package dev.tarn.engine;

import dev.tarn.types.DataType;
import dev.tarn.types.TarnException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBLogicalType;
import org.duckdb.DuckDBScalarFunctionBuilder;
import org.duckdb.DuckDBWritableVector;

/** Registers a {@link JavaFunction} with the driver. */
final class FunctionBridge {
    private FunctionBridge() {}

    static void register(DuckDBConnection connection, String name, JavaFunction function) throws SQLException {
        try (DuckDBScalarFunctionBuilder builder = DuckDBFunctions.scalarFunction();
                DuckDBLogicalType result = logicalType(function.result())) {
            builder.withName(name).withReturnType(result);
            for (DataType parameter : function.parameters()) {
                try (DuckDBLogicalType type = logicalType(parameter)) {
                    builder.withParameter(type);
                }
            }
            if (!function.repeatable()) {
                builder.withVolatile();
            }
            builder.withVectorizedFunction((chunk, results) -> apply(function, chunk, results))
                    .register(connection);
        }
    }

    private static void apply(JavaFunction function, DuckDBDataChunkReader chunk, DuckDBWritableVector results) {
        List<InputVector> arguments = new ArrayList<>();
        for (DataType parameter : function.parameters()) {
            arguments.add(new InputVector(chunk.vector(arguments.size()), parameter));
        }
        try {
            function.body().apply(arguments, (int) chunk.rowCount(), new OutputVector(results, function.result()));
        } catch (TarnException failure) {
            throw new IllegalArgumentException(CarriedErrors.text(failure), failure);
        }
    }

    private static DuckDBLogicalType logicalType(DataType type) throws SQLException {
        if (type.is(DataType.Kind.DECIMAL)) {
            return DuckDBLogicalType.decimal(type.precision(), type.scale());
        }
        return DuckDBLogicalType.of(
                DuckDBColumnType.valueOf(Transfer.changes(type) ? "VARCHAR" : EngineSql.type(type)));
    }
}
