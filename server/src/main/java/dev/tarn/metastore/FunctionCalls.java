package dev.tarn.metastore;

import dev.tarn.catalog.hive.DatabaseName;
import dev.tarn.catalog.hive.HiveCatalog;
import dev.tarn.catalog.hive.HiveFunction;
import dev.tarn.catalog.hive.HiveFunctions;
import java.util.List;
import java.util.function.Predicate;
import org.apache.hadoop.hive.metastore.api.Function;
import org.apache.hadoop.hive.metastore.api.GetAllFunctionsResponse;
import org.apache.hadoop.hive.metastore.api.GetFunctionsRequest;
import org.apache.hadoop.hive.metastore.api.GetFunctionsResponse;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.alter_function_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.create_function_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.drop_function_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_all_functions_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_function_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_functions_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_functions_req_args;
import org.jspecify.annotations.Nullable;

/** Other engines' functions. */
final class FunctionCalls {
    private final HiveFunctions functions;

    FunctionCalls(HiveFunctions functions) {
        this.functions = functions;
    }

    void register(Calls calls) {
        calls.run(create_function_args.class, given -> functions.create(read(given.getFunc())));
        calls.run(
                alter_function_args.class,
                given -> functions.alter(Given.name(given.getDbName(), given.getFuncName()), read(given.getNewFunc())));
        calls.run(
                drop_function_args.class, given -> functions.drop(Given.name(given.getDbName(), given.getFuncName())));
        calls.on(
                get_function_args.class,
                given -> ToThrift.function(functions.get(Given.name(given.getDbName(), given.getFuncName()))));
        calls.on(
                get_functions_args.class,
                given -> names(matching(Given.database(given.getDbName()), given.getPattern())));
        calls.on(get_functions_req_args.class, given -> {
            GetFunctionsRequest request = given.getRequest();
            List<Function> found =
                    matching(Given.database(request.getCatalogName(), request.getDbName()), request.getPattern());
            GetFunctionsResponse response = new GetFunctionsResponse();
            response.setFunction_names(request.isReturnNames() ? names(found) : null);
            response.setFunctions(request.isReturnNames() ? null : found);
            return response;
        });
        calls.on(get_all_functions_args.class, given -> {
            GetAllFunctionsResponse response = new GetAllFunctionsResponse();
            response.setFunctions(functions.listAll(HiveCatalog.MAIN).stream()
                    .map(ToThrift::function)
                    .toList());
            return response;
        });
    }

    private List<Function> matching(DatabaseName database, @Nullable String pattern) {
        Predicate<String> wanted = Given.pattern(pattern);
        return functions.list(database).stream()
                .filter(function -> wanted.test(function.name().name()))
                .map(ToThrift::function)
                .toList();
    }

    private static List<String> names(List<Function> found) {
        return found.stream().map(Function::getFunctionName).toList();
    }

    private static HiveFunction read(@Nullable Function given) {
        Function function = Given.required(given, "function");
        function.setCreateTime(0);
        return FromThrift.function(function);
    }
}
