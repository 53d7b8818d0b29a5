package dev.tarn.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.tarn.cli.ChildServer;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/**
 * Sends an actor's steps, and holds the server to its answers. A step that was acknowledged must have taken effect, one
 * that was refused must not, and one without an answer must have done so whole or not at all. Each new connection starts
 * by comparing everything that the actor owns.
 */
final class Client<S> {
    private static final int STEPS_PER_CONNECTION = 20;
    private static final Duration AFTER_REFUSAL = Duration.ofMillis(20);

    private final Actor<S> actor;
    private final Tally tally;
    private S state;
    private Actor.Step<S> unanswered;
    private long sentNanos;
    private volatile boolean compared;

    Client(Actor<S> actor, Tally tally) {
        this.actor = actor;
        this.tally = tally;
        this.state = actor.first();
    }

    /** Returns when it is told to, or when the server is gone. */
    void work(ChildServer server, Duration pause, BooleanSupplier goOn) {
        while (goOn.getAsBoolean()) {
            try (Link link = new Link(server)) {
                compare(link);
                for (int step = 0; step < STEPS_PER_CONNECTION && goOn.getAsBoolean(); step++) {
                    send(actor.next(state), link);
                    Uninterruptibles.sleepUninterruptibly(pause);
                }
            } catch (Link.Refused refused) {
                tally.refused(refused.getMessage());
                Uninterruptibles.sleepUninterruptibly(AFTER_REFUSAL);
            } catch (Link.Lost lost) {
                if (!hasEnded(server)) {
                    throw new AssertionError("A server that still runs broke a connection", lost);
                }
                return;
            }
        }
    }

    void compare(Link link) {
        if (unanswered != null) {
            S after = unanswered.after();
            boolean tookEffect = actor.observe(link, after).equals(actor.expected(after));
            state = tookEffect ? after : state;
            tally.settled(tookEffect);
            unanswered = null;
        }
        assertThat(actor.observe(link, state)).isEqualTo(actor.expected(state));
        compared = true;
    }

    /** Whether it has compared its part since {@link #forgetComparison}. */
    boolean hasCompared() {
        return compared;
    }

    void forgetComparison() {
        compared = false;
    }

    /** The kind of write that it sent before this time and that got no answer, or null. For a client at rest. */
    Actor.Kind cutOffAt(long nanos) {
        return unanswered != null && nanos - sentNanos > 0 ? unanswered.kind() : null;
    }

    private void send(Actor.Step<S> step, Link link) {
        sentNanos = System.nanoTime();
        unanswered = step.kind() == Actor.Kind.QUERY ? null : step;
        try {
            step.send().accept(link);
        } catch (Link.Refused refused) {
            unanswered = refused.mayHaveCommitted() ? unanswered : null;
            throw new Link.Refused(step.kind() + ": " + refused.getMessage());
        }
        unanswered = null;
        state = step.after();
        tally.acknowledged(step.kind());
    }

    private static boolean hasEnded(ChildServer server) {
        return server.process()
                .onExit()
                .thenApply(ended -> true)
                .completeOnTimeout(false, 10, TimeUnit.SECONDS)
                .join();
    }
}
