package dev.tarn.sweep;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import dev.tarn.catalog.Recovery;
import dev.tarn.check.CheckReport;
import dev.tarn.check.Problem;
import dev.tarn.storage.LocalStore;
import dev.tarn.sweep.DiskModel.Loss;
import dev.tarn.sweep.Write.Promise;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;

/**
 * One kind of write under every fault. A run without faults gives the steps, and what a crash at each would leave.
 * Then the write runs once more for each step, and that step fails.
 */
final class Sweep {
    /** The journal and the replicas are written by threads of their own, so a step may not come in every run. */
    private static final int MOST_RUNS = 4;

    /** On a busy machine, upkeep may get a few steps into the first run. The figures show them. */
    private static final int MOST_MISSED = 5;

    private final Rig rig;
    private final Write write;
    private final Predicate<Step> losesSync;
    private final List<Step> steps = new ArrayList<>();
    private final Map<Image, Crash> crashes = new LinkedHashMap<>();
    private final ListMultimap<String, String> failures = ArrayListMultimap.create();
    private Image start;
    private String before;
    private String after;
    private Set<Problem> knownProblems;
    private Multiset<String> tidy;
    private final Set<Step> failed = new HashSet<>();
    private int doubts;
    private int crashesTried;

    private record Crash(String name, Image image, boolean acknowledged) {}

    private interface Trial {
        void run() throws IOException;
    }

    Sweep(Rig rig, Write write, Predicate<Step> losesSync) {
        this.rig = rig;
        this.write = write;
        this.losesSync = losesSync;
    }

    /** Tries one fault in so many, and all crashes after the acknowledgement. Gives the faults by what went wrong. */
    ListMultimap<String, String> run(Image empty, int oneIn) throws IOException {
        record(empty);
        int turn = 0;
        for (Crash crash : crashes.values()) {
            if (turn++ % oneIn == 0 || crash.acknowledged()) {
                crashesTried++;
                attempt(crash.name(), () -> reopen(crash.image(), crash.acknowledged()));
            }
        }
        List<Step> missed = new ArrayList<>();
        for (Step step : steps) {
            if (turn++ % oneIn == 0) {
                for (int run = 0; run < MOST_RUNS && !failed.contains(step); run++) {
                    attempt("an error at " + step, () -> failAt(step));
                }
                if (!failed.contains(step)) {
                    missed.add(step);
                } else if (step.isCommit()) {
                    doubts++;
                    attempt("a commit in doubt at " + step, () -> doubt(step));
                }
            }
        }
        if (missed.size() > MOST_MISSED) {
            missed.forEach(step -> failures.put("The step did not come again", step.toString()));
        }
        return failures;
    }

    String figures() {
        return "| %s | %d | %d | %d | %d |".formatted(write.name(), steps.size(), failed.size(), doubts, crashesTried);
    }

    private void record(Image empty) throws IOException {
        rig.restore(empty);
        write.setUp().accept(rig);
        rig.stop();
        start = new Image(new DiskModel(rig.root()).files(Loss.NONE), rig.objects());
        // A query that meets a bad copy has it repaired, so it comes last.
        knownProblems = rig.warehouse().check().problems();
        before = write.state().apply(rig);
        try (Watch watch = begin()) {
            watch.during(() -> write.work().accept(rig), step -> {
                        steps.add(step);
                        note(watch.images(), "before " + step, false);
                        return false;
                    })
                    .ifPresent(failure -> {
                        throw failure;
                    });
            note(watch.images(), "at the end", true);
            if (write.promise() == Promise.REPLICATED) {
                Image rest = watch.images().get(Loss.ALL).without("data");
                crashes.put(rest, new Crash("a power cut and the loss of the data directory", rest, true));
            }
        }
        after = write.state().apply(rig);
        require(write.promise() == Promise.REPEATABLE || !after.equals(before), "The write changes nothing: " + after);
        tidy = finish();
    }

    /** Crashes that differ only in scratch files count as one. */
    private void note(Map<Loss, Image> images, String moment, boolean acknowledged) {
        images.forEach((loss, image) ->
                crashes.put(image.without("data/spill"), new Crash(loss + " " + moment, image, acknowledged)));
    }

    private Watch begin() throws IOException {
        rig.restore(start);
        Watch watch = new Watch(rig, losesSync);
        // The engine starts, and the catalog's log is made.
        rig.answer("SELECT * FROM numbers('number' = '1')");
        return watch;
    }

    /** The same process must get over the error, and what it acknowledges then must survive a power cut. */
    private void failAt(Step wanted) throws IOException {
        Image image;
        try (Watch watch = begin()) {
            Optional<RuntimeException> failure = inject(watch, wanted, wanted::equals);
            String state = write.state().apply(rig);
            requireOutcome(failure, state);
            if (!state.equals(after) || write.promise() == Promise.REPEATABLE) {
                write.work().accept(rig);
            }
            image = watch.images().get(failure.isEmpty() || !state.equals(after) ? Loss.ALL : Loss.NONE);
        }
        reopen(image, true);
    }

    /** A commit is written, but its sync and all later work on the catalog fail. It shows at the next start. */
    private void doubt(Step wanted) throws IOException {
        AtomicBoolean broken = new AtomicBoolean();
        Optional<RuntimeException> failure;
        Image image;
        try (Watch watch = begin()) {
            failure = inject(
                    watch,
                    wanted,
                    step -> step.isInCatalog() && (broken.get() || (step.equals(wanted) && !broken.getAndSet(true))));
            image = watch.images().get(Loss.NONE);
            // Once its catalog works again, the process that lived on can do the write.
            if (!write.state().apply(rig).equals(after)) {
                write.work().accept(rig);
            }
        }
        rig.restore(image);
        requireOutcome(failure, write.state().apply(rig));
        goOn(false);
    }

    private Optional<RuntimeException> inject(Watch watch, Step wanted, Predicate<Step> fails) {
        return watch.during(() -> write.work().accept(rig), step -> {
            if (step.equals(wanted)) {
                failed.add(step);
            }
            return fails.test(step);
        });
    }

    private void requireOutcome(Optional<RuntimeException> failure, String state) {
        if (failure.isEmpty()) {
            requireState(state, true);
        } else if (failure.get() instanceof TarnException known && known.code().kind() == ErrorCode.Kind.RESOURCES) {
            requireState(state, false);
            require(
                    state.equals(before)
                            || known.code() == ErrorCode.COMMIT_UNKNOWN
                            || write.promise() == Promise.REPEATABLE,
                    "It took effect, but was refused: " + known.getMessage());
        } else {
            throw new AssertionError("The failure is not told as one of the storage: " + failure.get());
        }
    }

    private void reopen(Image image, boolean acknowledged) throws IOException {
        rig.restore(image);
        if (!Files.exists(rig.data()) && write.promise() == Promise.REPLICATED) {
            Recovery.run(rig.data(), List.of(new LocalStore(rig.root().resolve("second"))), false);
            rig.run("ADMIN REBALANCE DISK");
        }
        goOn(acknowledged);
    }

    private void goOn(boolean acknowledged) {
        String state = write.state().apply(rig);
        requireState(state, acknowledged);
        boolean again = !state.equals(after) || (write.promise() == Promise.REPEATABLE && !acknowledged);
        // Otherwise nothing changes before the last check.
        if (again || hasSeveralDisks()) {
            CheckReport report = rig.warehouse().check();
            require(
                    report.problems().stream()
                            .allMatch(problem -> !problem.isDamage() || (again && knownProblems.contains(problem))),
                    report.toString());
        }
        if (again) {
            write.work().accept(rig);
            requireState(write.state().apply(rig), true);
        }
        Multiset<String> leaked = Multisets.difference(finish(), tidy);
        require(leaked.isEmpty(), "It leaks " + new TreeSet<>(leaked.elementSet()));
    }

    private Multiset<String> finish() {
        write.upkeep().accept(rig);
        if (hasSeveralDisks()) {
            rig.run("ADMIN REBALANCE DISK");
        }
        CheckReport report = rig.warehouse().check();
        require(report.findings().isEmpty(), "In the end: " + report);
        return rig.settle();
    }

    private boolean hasSeveralDisks() {
        return Files.exists(rig.root().resolve("second"));
    }

    private void requireState(String state, boolean acknowledged) {
        require(state.equals(after) || state.equals(before), "The state is neither before nor after: " + state);
        require(state.equals(after) || !acknowledged, "An acknowledged write is lost");
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new AssertionError(otherwise);
        }
    }

    private void attempt(String fault, Trial trial) throws IOException {
        try {
            trial.run();
        } catch (AssertionError | RuntimeException failure) {
            String text = failure instanceof AssertionError ? failure.getMessage() : "It fails again: " + failure;
            failures.put(Step.generalised(text.replace(rig.root() + "/", "")), fault);
        }
    }
}
