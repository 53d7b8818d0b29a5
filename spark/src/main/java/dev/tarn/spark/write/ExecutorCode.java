package dev.tarn.spark.write;

import dev.tarn.spark.connect.Requirement;
import dev.tarn.spark.connect.SparkSession;
import dev.tarn.spark.executor.RowPlacer;
import dev.tarn.write.FileOrder;
import org.apache.spark.connect.proto.Command;
import org.apache.spark.connect.proto.CommonInlineUserDefinedFunction;
import org.apache.spark.connect.proto.DataType;
import org.apache.spark.connect.proto.JavaUDF;

/** Gives a session Tarn's classes and the function that places rows. Classes that need Spark's own are only named here. */
record ExecutorCode() implements Requirement {
    static final String FUNCTION = "tarn_place";
    static final String SINK = "dev.tarn.spark.executor.FileSink";

    private static final String FUNCTION_CLASS = "dev.tarn.spark.executor.PlaceFunction";

    @Override
    public void install(SparkSession session) {
        session.addClassesOf(FileOrder.class);
        session.addClassesOf(RowPlacer.class);
        DataType.Builder placed = DataType.newBuilder()
                .setUnparsed(DataType.Unparsed.newBuilder().setDataTypeString("share BIGINT, key BINARY, row BINARY"));
        session.command(Command.newBuilder()
                .setRegisterFunction(CommonInlineUserDefinedFunction.newBuilder()
                        .setFunctionName(FUNCTION)
                        .setDeterministic(true)
                        .setJavaUdf(JavaUDF.newBuilder()
                                .setClassName(FUNCTION_CLASS)
                                .setOutputType(placed)))
                .build());
    }
}
