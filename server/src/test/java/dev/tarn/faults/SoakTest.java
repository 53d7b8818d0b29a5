package dev.tarn.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.MultimapBuilder;
import dev.tarn.cli.ChildServer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One server under a steady mixed load, whose live rows are bounded. History and labels are kept for a short time. */
class SoakTest {
    private static final Duration PAUSE = Duration.ofMillis(Long.getLong("pause", 400));
    private static final int SAMPLES_PER_MINUTE = 30;
    private static final int SAMPLES_PER_COLLECTION = 20;

    @TempDir
    Path folder;

    private final ListMultimap<Gauge, Long> samples =
            MultimapBuilder.enumKeys(Gauge.class).arrayListValues().build();

    @Test
    void theCriterionTellsGrowthFromWarmingUpAndFromCycles() {
        assertThat(Gauge.OPEN_FILES.levelsOff(series(i -> 100 + i / 10))).isFalse();
        assertThat(Gauge.RESIDENT_KILOBYTES.levelsOff(series(i -> 300_000 + 40 * i)))
                .isFalse();
        assertThat(Gauge.RESIDENT_KILOBYTES.levelsOff(series(i -> 1_000 * Math.min(i, 300) + i % 15)))
                .isTrue();
    }

    @Test
    @Tag("full")
    void nothingGrowsForGood() throws Exception {
        try (ChildServer server = new ChildServer(folder.resolve("data"), Map.of("TARN_MEMORY_LIMIT", "1GB"));
                MixedLoad load = new MixedLoad()) {
            server.run("ALTER SYSTEM ADD BACKEND '" + folder.resolve("second") + "'");
            server.run("SET GLOBAL label_keep_max_second = 60");
            MixedLoad.createTables(server, 20);
            server.run("ALTER TABLE totals SET ('replication_num' = '2')");
            load.start(PAUSE, server);
            for (int minute = 1; minute <= Integer.getInteger("minutes", 30); minute++) {
                watchForAMinute(server);
                load.awaitWrites(1);
            }
            load.verify(server);
            System.out.println(load.tally());
            samples.asMap()
                    .keySet()
                    .forEach(gauge -> System.out.printf(
                            "%s by thirds: %,.0f, %,.0f, %,.0f%n",
                            gauge,
                            Gauge.mean(samples.get(gauge), 0),
                            Gauge.mean(samples.get(gauge), 1),
                            Gauge.mean(samples.get(gauge), 2)));
            assertThat(load.tally().refusals()).isEmpty();
            assertThat(Gauge.values()).allMatch(gauge -> gauge.levelsOff(samples.get(gauge)));
        }
    }

    private void watchForAMinute(ChildServer server) throws Exception {
        for (int sample = 0; sample < SAMPLES_PER_MINUTE; sample++) {
            Thread.sleep(60_000 / SAMPLES_PER_MINUTE);
            for (Gauge gauge : Gauge.values()) {
                if (gauge != Gauge.LIVE_HEAP_KILOBYTES
                        || samples.get(Gauge.RESIDENT_KILOBYTES).size() % SAMPLES_PER_COLLECTION == 0) {
                    samples.put(gauge, gauge.read(server.process().pid(), folder));
                }
            }
        }
        System.out.println(
                Lists.transform(List.of(Gauge.values()), gauge -> gauge + " " + Iterables.getLast(samples.get(gauge))));
    }

    private static List<Long> series(LongUnaryOperator value) {
        return LongStream.range(0, 900).map(value).boxed().toList();
    }
}
