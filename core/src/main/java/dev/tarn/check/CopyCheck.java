package dev.tarn.check;

import com.google.common.collect.Maps;
import dev.tarn.catalog.Audit;
import dev.tarn.storage.Site;
import dev.tarn.storage.Storage;
import dev.tarn.storage.StoredFile;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Reads every copy of every file through to its checksum. */
final class CopyCheck {
    private final Audit audit;
    private final Storage storage;
    private final CheckReport report;
    private final Set<Long> down = new HashSet<>();

    /** @param faults by site, of the copies that are not as they were written */
    private record Outcome(int good, Map<Long, String> faults) {}

    CopyCheck(Audit audit, Storage storage, CheckReport report) {
        this.audit = audit;
        this.storage = storage;
        this.report = report;
    }

    /** Reports the others, whose copies are then not asked for. */
    List<Site> readableSites() {
        List<Site> readable = new ArrayList<>();
        for (Site site : audit.sites()) {
            try {
                site.requireMarker();
                readable.add(site);
            } catch (TarnException failure) {
                if (audit.needsMarker(site)) {
                    down.add(site.id());
                    report.add(new Finding(Problem.BACKEND, "The " + site + ": " + failure.reason()));
                }
            }
        }
        return readable;
    }

    /** Gives the paths of the files that cannot be read. */
    Set<String> check(long tableId, String table, List<Audit.Needed> files) {
        Map<Audit.Needed, Outcome> doubtful = new LinkedHashMap<>();
        for (Audit.Needed file : files) {
            Outcome outcome = read(file);
            if (outcome.good() < file.wanted() || !outcome.faults().isEmpty()) {
                doubtful.put(file, outcome);
            }
        }
        if (doubtful.isEmpty()) {
            return Set.of();
        }
        // No snapshot keeps a prepared load that is aborted, a file whose time ends, or a backend that is dropped.
        Map<String, Audit.Needed> now = Maps.uniqueIndex(
                audit.inventory(tableId).files(), file -> file.file().path());
        Set<String> lost = new HashSet<>();
        doubtful.forEach((file, outcome) -> {
            Optional.ofNullable(now.get(file.file().path()))
                    .ifPresent(still -> describe(table, still, still.equals(file) ? outcome : read(still)));
            if (outcome.good() == 0) {
                lost.add(file.file().path());
            }
        });
        return lost;
    }

    private void describe(String table, Audit.Needed file, Outcome outcome) {
        String path = file.file().path();
        if (outcome.good() == 0) {
            String faults = String.join("; ", outcome.faults().values());
            report.add(new Finding(
                    Problem.LOST_FILE,
                    table + ": " + (faults.isEmpty() ? path + " is on no backend that can be read" : faults)));
        } else if (!outcome.faults().isEmpty()) {
            outcome.faults().values().forEach(fault -> report.add(new Finding(Problem.BAD_COPY, table + ": " + fault)));
        } else if (outcome.good() < file.wanted()) {
            report.add(new Finding(
                    Problem.FEW_COPIES, table + ": " + path + " has " + outcome.good() + " of " + file.wanted()));
        }
    }

    /** A file that is listed nowhere, as a prepared load's is, may be on any backend. */
    private Outcome read(Audit.Needed needed) {
        boolean listed = !needed.holders().isEmpty();
        Map<Long, String> faults = new TreeMap<>();
        int good = 0;
        for (Site site : listed ? storage.sites() : storage.backends()) {
            if (!down.contains(site.id()) && (!listed || needed.holders().contains(site.id()))) {
                Optional<String> fault = inspect(site, needed.file());
                fault.filter(any -> listed).ifPresent(text -> faults.put(site.id(), text));
                good += fault.isEmpty() ? 1 : 0;
            }
        }
        return new Outcome(good, faults);
    }

    private Optional<String> inspect(Site site, StoredFile file) {
        try {
            Optional<String> fault = storage.inspect(site, file, true);
            if (fault.isEmpty()) {
                report.countCopy(file.bytes());
            }
            return fault;
        } catch (TarnException noAnswer) {
            return Optional.of(site.store().address(file.path()) + " cannot be fetched: " + noAnswer.reason());
        }
    }
}
