package dev.tarn.http;

import com.google.common.collect.ImmutableMap;
import com.google.common.primitives.Longs;
import dev.tarn.session.Loads;
import dev.tarn.session.Session;
import dev.tarn.session.statements.LoadOption;
import dev.tarn.session.statements.LoadReport;
import dev.tarn.session.statements.LoadReport.Step;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.eclipse.jetty.http.HttpStatus;

/** Stream Load's requests and replies. A load that fails is still HTTP 200: clients read its status. */
record StreamLoad(Metrics metrics) {
    void load(Exchange exchange, Session session) throws IOException {
        Map<String, String> headers = new HashMap<>();
        for (String name : exchange.request().getHeaders().getFieldNamesCollection()) {
            if (LoadOption.isMeant(Names.fold(name))) {
                headers.put(Names.fold(name), exchange.header(name).orElse(""));
                if (Set.copyOf(exchange.request().getHeaders().getValuesList(name))
                                .size()
                        > 1) {
                    String message = "The header '" + name + "' has several values. Give it once.";
                    exchange.json(HttpStatus.OK_200, ImmutableMap.of("Status", "Fail", "Message", message));
                    return;
                }
            }
        }
        long start = System.nanoTime();
        LoadReport report = new Loads(session)
                .load(
                        exchange.names().get(0),
                        exchange.names().get(1),
                        headers,
                        check -> Unpacked.open(
                                exchange.body().checking(check),
                                exchange.header(LoadOption.COMPRESS_TYPE.toString()),
                                exchange.header("Content-Encoding")));
        metrics.count(report, exchange.body().bytes());
        exchange.json(HttpStatus.OK_200, reply(report, Duration.ofNanos(System.nanoTime() - start), exchange));
    }

    private static Map<String, Object> reply(LoadReport report, Duration time, Exchange exchange) {
        Map<String, Object> reply = new LinkedHashMap<>();
        reply.put("TxnId", report.transactionId());
        reply.put("Label", report.label());
        reply.put("Comment", exchange.header(LoadOption.COMMENT.toString()).orElse(""));
        reply.put("TwoPhaseCommit", Boolean.toString(report.twoPhase()));
        if (exchange.header(LoadOption.GROUP_COMMIT.toString())
                .filter(mode -> !mode.isEmpty() && !mode.equalsIgnoreCase("off_mode"))
                .isPresent()) {
            reply.put("GroupCommit", true);
        }
        reply.put("Status", report.failure().isEmpty() ? "Success" : "Fail");
        report.rivalState().ifPresent(state -> {
            reply.put("Status", "Label Already Exists");
            reply.put(
                    "ExistingJobStatus",
                    switch (state) {
                        case PREPARE -> "RUNNING";
                        case VISIBLE -> "FINISHED";
                        default -> state.name();
                    });
        });
        reply.put("Message", report.failure().map(TarnException::getMessage).orElse("OK"));
        reply.put("NumberTotalRows", report.totalRows());
        reply.put("NumberLoadedRows", report.loadedRows());
        reply.put("NumberFilteredRows", report.filteredRows());
        reply.put("NumberUnselectedRows", report.unselectedRows());
        reply.put("LoadBytes", exchange.body().bytes());
        reply.put("LoadTimeMs", time.toMillis());
        reply.put("BeginTxnTimeMs", report.time(Step.BEGIN).toMillis());
        // Doris's time for planning, which here is part of writing.
        reply.put("StreamLoadPutTimeMs", 0);
        reply.put("ReadDataTimeMs", report.time(Step.RECEIVE).toMillis());
        reply.put("WriteDataTimeMs", report.time(Step.WRITE).toMillis());
        reply.put("ReceiveDataTimeMs", report.time(Step.RECEIVE).toMillis());
        reply.put("CommitAndPublishTimeMs", report.time(Step.COMMIT).toMillis());
        if (!report.errorLog().isEmpty()) {
            reply.put("ErrorURL", exchange.origin() + "/api/_load_error_log?file=" + report.errorLog());
            reply.put("FirstErrorMsg", report.firstError());
        }
        return reply;
    }

    static void decide(Exchange exchange, Session session) throws IOException {
        String operation = Names.fold(exchange.header("txn_operation").orElse(""));
        Optional<String> idText = exchange.header("txn_id");
        Long id = idText.map(Longs::tryParse).orElse(null);
        String label = exchange.header("label").orElse("");
        Map<String, String> reply;
        try {
            if (!List.of("commit", "abort").contains(operation)
                    || (id == null && (idText.isPresent() || label.isEmpty()))) {
                throw new TarnException(
                        ErrorCode.INVALID_ARGUMENT,
                        "The request must name a load and what to do with it",
                        "Give a number in txn_id, or a label; and commit or abort in txn_operation.");
            }
            new Loads(session)
                    .decide(
                            exchange.names().get(0),
                            id == null ? OptionalLong.empty() : OptionalLong.of(id),
                            label,
                            operation.equals("commit"));
            String subject = id == null ? "label [" + label : "transaction [" + id;
            reply = ImmutableMap.of("status", "Success", "msg", subject + "] " + operation + " successfully.");
        } catch (TarnException failure) {
            reply = ImmutableMap.of("status", "Fail", "msg", String.valueOf(failure.getMessage()));
        }
        exchange.json(HttpStatus.OK_200, reply);
    }

    static void state(Exchange exchange, Session session) throws IOException {
        String label = exchange.parameter("label")
                .orElseThrow(() -> new TarnException(ErrorCode.INVALID_ARGUMENT, "No label selected", "Add ?label=."));
        exchange.success(new Loads(session)
                .state(exchange.names().get(0), label)
                .map(Enum::name)
                .orElse("UNKNOWN"));
    }

    static void errorLog(Exchange exchange, Session session) throws IOException {
        Optional<String> log =
                new Loads(session).errorLog(exchange.parameter("file").orElse(""));
        if (log.isPresent()) {
            exchange.text(log.get());
        } else {
            exchange.failure(
                    HttpStatus.NOT_FOUND_404, HttpStatus.NOT_FOUND_404, "There is no such log, or it has expired.");
        }
    }
}
