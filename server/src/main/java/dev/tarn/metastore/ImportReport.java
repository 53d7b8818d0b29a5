package dev.tarn.metastore;

import dev.tarn.catalog.hive.HiveException;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TProtocolException;
import org.apache.thrift.transport.TTransportException;

/** What an import has copied, and what it had to leave. One object's failure does not stop the others. */
public final class ImportReport {
    private static final List<String> KINDS = List.of(
            "catalog", "database", "table", "view", "partition", "function", "column statistic", "role", "privilege");

    private final Consumer<String> progress;
    private final Map<String, Long> counts = new HashMap<>();
    private final List<String> problems = new ArrayList<>();

    interface Step {
        void run() throws TException;
    }

    /** @param progress is told where the import is, often */
    public ImportReport(Consumer<String> progress) {
        this.progress = progress;
    }

    /** Such as "Copied 1 database, 2 tables, 1,000 partitions." */
    public String summary() {
        List<String> parts = new ArrayList<>();
        for (String kind : KINDS) {
            long count = counts.getOrDefault(kind, 0L);
            if (count > 0) {
                parts.add(String.format(Locale.ROOT, "%,d %s%s", count, kind, count == 1 ? "" : "s"));
            }
        }
        return parts.isEmpty() ? "Copied nothing new." : "Copied " + String.join(", ", parts) + ".";
    }

    /** A sentence for each thing that was not copied. */
    public List<String> problems() {
        return List.copyOf(problems);
    }

    void progress(String place) {
        progress.accept(place);
    }

    void count(String kind, long count) {
        counts.merge(kind, count, Long::sum);
    }

    void copy(String kind, Object name, Step step) throws TException {
        attempt(kind + " " + name, () -> {
            step.run();
            count(kind, 1);
        });
    }

    /** A lost connection or a failed catalog ends the import. */
    void attempt(String what, Step step) throws TException {
        try {
            step.run();
        } catch (TTransportException | TProtocolException lost) {
            throw lost;
        } catch (TException | TarnException refusal) {
            if (refusal instanceof TarnException own
                    && !(own instanceof HiveException)
                    && own.code() != ErrorCode.UNSUPPORTED
                    && own.code() != ErrorCode.INVALID_TEXT) {
                throw own;
            }
            problems.add("Left out " + what + ": " + refusal.getMessage());
        }
    }
}
