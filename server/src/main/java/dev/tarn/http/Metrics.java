package dev.tarn.http;

import dev.tarn.query.usage.Shortcut;
import dev.tarn.session.Warehouse;
import dev.tarn.session.process.QueryQueue;
import dev.tarn.session.statements.LoadReport;
import dev.tarn.types.Names;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.IntSupplier;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;

/** The server's counts in Prometheus's text format. They name no table and no user, so they need no login. */
final class Metrics {
    private record Metric(String name, String help, LongSupplier value) {}

    private final LongAdder loads = new LongAdder();
    private final LongAdder failures = new LongAdder();
    private final LongAdder rows = new LongAdder();
    private final LongAdder filtered = new LongAdder();
    private final LongAdder bytes = new LongAdder();
    private final List<Metric> all;

    Metrics(Warehouse warehouse, IntSupplier mysqlClients, IntSupplier httpClients) {
        QueryQueue queue = warehouse.queue();
        Runtime jvm = Runtime.getRuntime();
        all = new ArrayList<>(List.of(
                new Metric("mysql_connections", "Open MySQL connections.", mysqlClients::getAsInt),
                new Metric("http_connections", "Open HTTP connections.", httpClients::getAsInt),
                new Metric("statements_running", "Statements that have their turn.", queue::running),
                new Metric("statements_waiting", "Statements that wait for their turn.", queue::waiting),
                new Metric("statements_admitted_total", "Statements that got a turn.", queue::admitted),
                new Metric("statements_refused_total", "Statements that found the queue full.", queue::refused),
                new Metric("stream_loads_total", "Stream Loads that ended, in any way.", loads::sum),
                new Metric("stream_load_failures_total", "Stream Loads that failed or were refused.", failures::sum),
                new Metric("stream_load_rows_total", "Rows that Stream Loads committed or prepared.", rows::sum),
                new Metric("stream_load_filtered_rows_total", "Rows that Stream Loads rejected.", filtered::sum),
                new Metric("stream_load_bytes_total", "Bytes that Stream Loads received.", bytes::sum),
                new Metric("heap_bytes", "Java heap in use.", () -> jvm.totalMemory() - jvm.freeMemory()),
                new Metric(
                        "uptime_seconds",
                        "Time since the process started.",
                        () -> Duration.ofMillis(
                                        ManagementFactory.getRuntimeMXBean().getUptime())
                                .toSeconds())));
        for (Shortcut shortcut : Shortcut.values()) {
            all.add(new Metric(
                    "shortcut_" + Names.fold(shortcut.name()) + "_total",
                    "Statements that " + shortcut.deed() + ".",
                    () -> warehouse.timesTaken(shortcut)));
        }
    }

    void count(LoadReport report, long received) {
        loads.increment();
        failures.add(report.failure().isPresent() ? 1 : 0);
        rows.add(report.loadedRows());
        filtered.add(report.filteredRows());
        bytes.add(received);
    }

    String text() {
        return all.stream()
                .map(metric -> "# HELP tarn_%1$s %2$s\n# TYPE tarn_%1$s %3$s\ntarn_%1$s %4$s\n"
                        .formatted(
                                metric.name(),
                                metric.help(),
                                metric.name().endsWith("_total") ? "counter" : "gauge",
                                metric.value().getAsLong()))
                .collect(Collectors.joining());
    }
}
