package dev.tarn.faults;

import com.google.common.collect.EnumMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import dev.tarn.faults.Actor.Kind;
import java.util.List;
import java.util.regex.Pattern;

/** What became of all clients' steps. */
final class Tally {
    /** Refusals that the load brings on itself, by changing schemas under transactions and prepared loads. */
    private static final Pattern CONFLICT =
            Pattern.compile("after this transaction had begun|has prepared rows for|An open transaction has written"
                    + "|^TRANSACTION: Another statement changed");

    private final Multiset<Kind> acknowledged = EnumMultiset.create(Kind.class);
    private final Multiset<String> refusals = TreeMultiset.create();
    private int conflicts;
    private int unanswered;
    private int tookEffect;

    synchronized void acknowledged(Kind kind) {
        acknowledged.add(kind);
    }

    synchronized void refused(String message) {
        if (CONFLICT.matcher(message).find()) {
            conflicts++;
        } else {
            refusals.add(message.replaceAll("[0-9a-f]{12,}|\\d+", "N"));
        }
    }

    synchronized void settled(boolean isThere) {
        unanswered++;
        tookEffect += isThere ? 1 : 0;
    }

    /** The acknowledged ones. */
    synchronized int writes() {
        return acknowledged.size() - acknowledged.count(Kind.QUERY);
    }

    synchronized List<Kind> acknowledgedKinds() {
        return List.copyOf(acknowledged.elementSet());
    }

    /** Each distinct message but those of conflicts, with N for its numbers. */
    synchronized List<String> refusals() {
        return List.copyOf(refusals.elementSet());
    }

    synchronized int refusalCount() {
        return refusals.size();
    }

    @Override
    public synchronized String toString() {
        return "%,d writes acknowledged %s; %,d conflicts; %,d other refusals; %,d writes without an answer, of which %,d"
                        .formatted(writes(), acknowledged, conflicts, refusals.size(), unanswered, tookEffect)
                + " were found whole and the rest not at all";
    }
}
