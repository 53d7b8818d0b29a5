package dev.tarn.sweep;

import java.util.function.Consumer;
import java.util.function.Function;

/**
 * One kind of write.
 *
 * @param state what users can see of it
 * @param upkeep what has to be asked for to free the space of a failure
 */
record Write(
        String name,
        Promise promise,
        Consumer<Rig> setUp,
        Consumer<Rig> work,
        Function<Rig, String> state,
        Consumer<Rig> upkeep) {
    Write(String name, Promise promise, Consumer<Rig> setUp, Consumer<Rig> work, Function<Rig, String> state) {
        this(name, promise, setUp, work, state, rig -> {});
    }

    enum Promise {
        /** A failure that is not called unknown has changed nothing. */
        ATOMIC,
        /** The same, and once it is acknowledged it survives the loss of the data directory. */
        REPLICATED,
        /** It may fail after it has taken effect, and is then run again. */
        REPEATABLE
    }
}
