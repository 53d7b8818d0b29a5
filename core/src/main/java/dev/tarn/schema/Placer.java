package dev.tarn.schema;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multiset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Chooses backends for tablets. A layout lists, for each bucket of a partition, the backends of its replicas. */
public final class Placer {
    /** The warehouse as a whole is left so far out of balance, so that not every new table moves another. */
    private static final int SLACK_DIVISOR = 10;

    public enum Fitness {
        FIT,
        /** It keeps its replicas, and takes more only if nothing else can. */
        FULL,
        /** Down, but not for long: it keeps its replicas. */
        SILENT,
        DOWN,
        LEAVING
    }

    public record Candidate(long id, String tag, Medium medium, Fitness fitness) {}

    /** Replicas by backend, in the table at hand and in all tables. {@link #improve} keeps both current. */
    public record Load(Multiset<Long> table, Multiset<Long> all) {
        /** For a layout that is to be even in itself, whatever else the backends hold. */
        public static Load alone(List<Set<Long>> layout) {
            return new Load(
                    HashMultiset.create(Iterables.concat(layout)), HashMultiset.create(Iterables.concat(layout)));
        }
    }

    private final List<Candidate> candidates;

    public Placer(List<Candidate> candidates) {
        this.candidates = List.copyOf(candidates);
    }

    /** How many replicas of a tablet there are backends for, if all come up. */
    public long room(Demand demand) {
        return demand.replicas().copiesByTag().entrySet().stream()
                .mapToLong(tag -> Math.min(eligible(demand, tag.getKey()).count(), tag.getValue()))
                .sum();
    }

    /**
     * A layout for a new partition: the best backends, and equal ones in turn from {@code firstTurn} on. Where backends
     * are lacking it has fewer replicas than demanded.
     */
    public List<Set<Long>> place(Demand demand, int buckets, long firstTurn) {
        List<Set<Long>> layout =
                Stream.<Set<Long>>generate(TreeSet::new).limit(buckets).toList();
        demand.replicas().copiesByTag().forEach((tag, copies) -> {
            int lacking = copies;
            for (List<Candidate> equals : eligible(demand, tag)
                    .collect(Collectors.groupingBy(
                            candidate -> rank(candidate, demand, false), TreeMap::new, Collectors.toList()))
                    .values()) {
                for (int copy = 0; copy < equals.size() && lacking > 0; copy++, lacking--) {
                    for (int bucket = 0; bucket < buckets; bucket++) {
                        layout.get(bucket)
                                .add(equals.get(Math.floorMod(firstTurn + bucket + copy, equals.size()))
                                        .id());
                    }
                }
            }
        });
        return layout;
    }

    /**
     * The layout with as few changes as make it meet the demand and spread it evenly: within the partition first, then
     * within the table, then within the warehouse. A replica that nothing can replace stays where it is.
     */
    public List<Set<Long>> improve(Demand demand, List<Set<Long>> layout, Load load) {
        Multiset<Long> partition = HashMultiset.create(Iterables.concat(layout));
        List<Multiset<Long>> counts = List.of(partition, load.table(), load.all());
        List<Set<Long>> improved = new ArrayList<>();
        for (Set<Long> held : layout) {
            counts.forEach(count -> held.forEach(count::remove));
            Comparator<Candidate> best = Comparator.<Candidate>comparingInt(
                            one -> rank(one, demand, held.contains(one.id())))
                    .thenComparingInt(one -> partition.count(one.id()))
                    .thenComparingInt(one -> load.table().count(one.id()))
                    .thenComparingInt(one -> burden(load.all().count(one.id()), held.contains(one.id())))
                    .thenComparing(one -> !held.contains(one.id()));
            Set<Long> chosen = choose(demand, held, best);
            counts.forEach(count -> count.addAll(chosen));
            improved.add(chosen);
        }
        return improved;
    }

    /** These backends without those that are leaving or down, and as many others in their place as can be had. */
    public Set<Long> replaceUnfit(Set<Long> held) {
        return candidates.stream()
                .filter(one -> one.fitness() != Fitness.LEAVING && mayHold(one, held))
                .sorted(Comparator.comparing((Candidate one) -> one.fitness() == Fitness.DOWN)
                        .thenComparing(one -> !held.contains(one.id())))
                .limit(held.size())
                .map(Candidate::id)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private Set<Long> choose(Demand demand, Set<Long> held, Comparator<Candidate> best) {
        Set<Long> chosen = new TreeSet<>();
        demand.replicas()
                .copiesByTag()
                .forEach((tag, copies) -> eligible(demand, tag)
                        .filter(one -> mayHold(one, held))
                        .sorted(best)
                        .limit(copies)
                        .forEach(one -> chosen.add(one.id())));
        held.stream()
                .filter(id -> !chosen.contains(id))
                .limit(demand.replicas().total() - chosen.size())
                .toList()
                .forEach(chosen::add);
        return chosen;
    }

    private Stream<Candidate> eligible(Demand demand, String tag) {
        return candidates.stream()
                .filter(one -> one.fitness() != Fitness.LEAVING && one.tag().equals(tag) && demand.takes(one.medium()));
    }

    private static boolean mayHold(Candidate candidate, Set<Long> held) {
        return held.contains(candidate.id())
                || candidate.fitness() == Fitness.FIT
                || candidate.fitness() == Fitness.FULL;
    }

    private static int burden(int replicas, boolean holds) {
        return holds ? replicas - replicas / SLACK_DIVISOR : replicas;
    }

    /** The lower, the better. */
    private static int rank(Candidate candidate, Demand demand, boolean holds) {
        if (candidate.fitness() == Fitness.FIT || (holds && candidate.fitness() != Fitness.DOWN)) {
            return candidate.medium() == demand.medium() ? 0 : 1;
        }
        return candidate.fitness() == Fitness.FULL ? 2 : 3;
    }
}
