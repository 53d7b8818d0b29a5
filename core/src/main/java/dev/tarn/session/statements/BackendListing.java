package dev.tarn.session.statements;

import com.google.common.math.LongMath;
import dev.tarn.catalog.Backend;
import dev.tarn.catalog.Replicas;
import dev.tarn.session.Result;
import dev.tarn.storage.Site;
import dev.tarn.storage.Store;
import dev.tarn.types.Names;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Doris's columns of SHOW BACKENDS, and after them each backend's location and medium. */
final class BackendListing {
    private static final List<String> UNITS = List.of("B", "KB", "MB", "GB", "TB", "PB");

    private record Line(
            Backend backend, Optional<Site.Fault> fault, Replicas.Usage usage, Optional<Store.Space> space) {
        @Nullable
        String capacity(ToLongFunction<Store.Space> part) {
            return space.map(known -> size(part.applyAsLong(known))).orElse(null);
        }

        @Nullable
        String usedShare() {
            return space.map(known -> percent(known.total() - known.free(), known.total()))
                    .orElse(null);
        }
    }

    private BackendListing() {}

    /** Each backend is asked to take a write, so the listing is as of now. */
    static Result show(String host, int httpPort, Instant started, StatementContext context) {
        Map<Long, Replicas.Usage> usage = context.catalog().replicas().usage();
        ZoneId zone = context.now().getZone();
        return new Listing<Line>()
                .number("BackendId", line -> line.backend().id())
                .fixed(host, "Host")
                .number("HeartbeatPort", line -> -1)
                .number("BePort", line -> -1)
                .number("HttpPort", line -> httpPort)
                .number("BrpcPort", line -> -1)
                .number("ArrowFlightSqlPort", line -> -1)
                .time("LastStartTime", line -> started, zone)
                .time(
                        "LastHeartbeat",
                        line -> line.fault()
                                .map(Site.Fault::since)
                                .orElse(context.now().toInstant()),
                        zone)
                .text("Alive", line -> Boolean.toString(line.fault().isEmpty()))
                .text(
                        "SystemDecommissioned",
                        line -> Boolean.toString(line.backend().leaving()))
                .number("TabletNum", line -> line.usage().tablets())
                .text("DataUsedCapacity", line -> size(line.usage().bytes()))
                .text("TrashUsedCapacity", line -> size(line.usage().retiredBytes()))
                .text("AvailCapacity", line -> line.capacity(Store.Space::free))
                .text("TotalCapacity", line -> line.capacity(Store.Space::total))
                .text("UsedPct", Line::usedShare)
                .text("MaxDiskUsedPct", Line::usedShare)
                .fixed(null, "RemoteUsedCapacity")
                .text(
                        "Tag",
                        line -> "{\"location\" : "
                                + Names.quoteText(line.backend().tag()) + "}")
                .text("ErrMsg", line -> line.fault().map(Site.Fault::reason).orElse(""))
                .fixed(null, "Version", "Status")
                .number(
                        "HeartbeatFailureCounter",
                        line -> line.fault().map(Site.Fault::count).orElse(0))
                .fixed("mix", "NodeRole")
                .fixed(null, "CpuCores", "Memory", "LiveSince", "RunningTasks")
                .text("Location", line -> BackendStatements.location(line.backend(), context))
                .text("StorageMedium", line -> line.backend().medium().name())
                .show(context.snapshot().backends().stream()
                        .map(backend -> line(backend, usage, context))
                        .toList());
    }

    /** As Doris prints one. */
    static String size(long bytes) {
        int unit = bytes == 0 ? 0 : Math.min(UNITS.size() - 1, LongMath.log2(bytes, RoundingMode.FLOOR) / 10);
        return String.format(Locale.ROOT, "%.3f %s", bytes / Math.pow(1024, unit), bytes == 0 ? "" : UNITS.get(unit));
    }

    static String percent(long part, long whole) {
        return String.format(Locale.ROOT, "%.2f %%", whole == 0 ? 0 : 100.0 * part / whole);
    }

    private static Line line(Backend backend, Map<Long, Replicas.Usage> usage, StatementContext context) {
        Site site =
                context.catalog().storage().site(backend.spec(context.catalog().directory()));
        boolean alive = site.isWritable();
        return new Line(
                backend,
                site.fault(),
                usage.getOrDefault(backend.id(), Replicas.Usage.NONE),
                alive ? site.store().space() : Optional.empty());
    }
}
