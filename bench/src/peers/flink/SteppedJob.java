import java.util.List;
import java.util.Properties;
import org.apache.doris.flink.cfg.DorisExecutionOptions;
import org.apache.doris.flink.cfg.DorisOptions;
import org.apache.doris.flink.cfg.DorisReadOptions;
import org.apache.doris.flink.sink.DorisSink;
import org.apache.doris.flink.sink.writer.serializer.RowDataSerializer;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.RichFlatMapFunction;
import org.apache.flink.api.common.state.CheckpointListener;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.connector.source.util.ratelimit.RateLimiterStrategy;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.datagen.source.DataGeneratorSource;
import org.apache.flink.runtime.state.FunctionInitializationContext;
import org.apache.flink.runtime.state.FunctionSnapshotContext;
import org.apache.flink.streaming.api.checkpoint.CheckpointedFunction;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.runtime.typeutils.InternalTypeInfo;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.BigIntType;
import org.apache.flink.types.RowKind;
import org.apache.flink.util.Collector;

/**
 * Sends the numbers from 0, a batch for each checkpoint, through two of Doris's sinks: as rows of {@code log} in CSV, and as
 * upserts and deletes of {@code latest} in JSON. It stops at each step of a batch, and fails there if the test says so.
 * The arguments are the server, the user, the password, the rows of a batch and the number of keys.
 */
public final class SteppedJob {
    public static void main(String[] arguments) throws Exception {
        Configuration configuration = LocalFlink.configuration();
        configuration.setString("restart-strategy.type", "fixed-delay");
        configuration.setString("restart-strategy.fixed-delay.attempts", "4");
        configuration.setString("restart-strategy.fixed-delay.delay", "10 ms");
        StreamExecutionEnvironment flink = StreamExecutionEnvironment.createLocalEnvironment(configuration);
        long keys = Long.parseLong(arguments[4]);
        InternalTypeInfo<RowData> pair = InternalTypeInfo.ofFields(new BigIntType(), new BigIntType());

        DataGeneratorSource<Long> ticks =
                new DataGeneratorSource<>(n -> n, Long.MAX_VALUE, RateLimiterStrategy.perSecond(50), Types.LONG);
        DataStream<Long> numbers = flink.fromSource(ticks, WatermarkStrategy.noWatermarks(), "ticks")
                .flatMap(new Batches(Long.parseLong(arguments[3])));
        numbers.map(n -> (RowData) GenericRowData.of(n % keys, n), pair).sinkTo(sink(arguments, "log", "csv", false));
        numbers.map(
                        n -> (RowData)
                                GenericRowData.ofKind(n % 3 == 0 ? RowKind.DELETE : RowKind.UPDATE_AFTER, n % keys, n),
                        pair)
                .sinkTo(sink(arguments, "latest", "json", true));
        flink.execute();
    }

    /** For a UNIQUE table, two phases must be asked for. Small buffers have rows on their way before a checkpoint. */
    private static DorisSink<RowData> sink(String[] arguments, String table, String format, boolean deletes) {
        Properties headers = new Properties();
        headers.setProperty("format", format);
        return DorisSink.<RowData>builder()
                .setDorisReadOptions(DorisReadOptions.builder().build())
                .setDorisOptions(DorisOptions.builder()
                        .setFenodes(arguments[0])
                        .setUsername(arguments[1])
                        .setPassword(arguments[2])
                        .setTableIdentifier("shop." + table)
                        .build())
                .setDorisExecutionOptions(DorisExecutionOptions.builder()
                        .enable2PC()
                        .setLabelPrefix("stepped")
                        .setBufferSize(1024)
                        .setDeletable(deletes)
                        .setStreamLoadProp(headers)
                        .build())
                .setSerializer(RowDataSerializer.builder()
                        .setFieldNames(new String[] {"k", "n"})
                        .setFieldType(new DataType[] {DataTypes.BIGINT(), DataTypes.BIGINT()})
                        .setType(format)
                        .setFieldDelimiter("\t")
                        .enableDelete(deletes)
                        .build())
                .build();
    }

    /** The sinks share its task, so they have prepared before its snapshot, and committed before its next batch. */
    private static final class Batches extends RichFlatMapFunction<Long, Long>
            implements CheckpointedFunction, CheckpointListener {
        private static final long NONE = Long.MAX_VALUE;

        private final long rows;
        private transient ListState<Long> state;
        private long batch;
        private long preparedIn = NONE;
        private boolean pending;

        Batches(long rows) {
            this.rows = rows;
        }

        @Override
        public void initializeState(FunctionInitializationContext context) throws Exception {
            state = context.getOperatorStateStore().getListState(new ListStateDescriptor<>("batch", Long.class));
            state.get().forEach(saved -> batch = saved);
        }

        @Override
        public void flatMap(Long tick, Collector<Long> out) throws Exception {
            if (!pending) {
                for (long n = batch * rows; n < (batch + 1) * rows; n++) {
                    out.collect(n);
                }
                batch++;
                step("sent");
                pending = true;
            }
        }

        @Override
        public void snapshotState(FunctionSnapshotContext context) throws Exception {
            state.update(List.of(batch));
            if (pending && preparedIn == NONE) {
                step("prepared");
                preparedIn = context.getCheckpointId();
            }
        }

        @Override
        public void notifyCheckpointComplete(long checkpoint) throws Exception {
            if (checkpoint >= preparedIn) {
                step("checkpointed");
                preparedIn = NONE;
                pending = false;
            }
        }

        @Override
        public void close() throws Exception {
            step("stopped");
        }

        private void step(String name) throws Exception {
            if (LocalFlink.ask(name + " " + batch).equals("fail")) {
                throw new IllegalStateException("The test asked for a failure");
            }
        }
    }
}
