package dev.tarn.bench.oracle;

import dev.tarn.query.usage.Shortcut;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What came of a statement: its rows as text and the shortcuts that it took, or else a failure. */
record Answer(List<List<String>> rows, Set<Shortcut> taken, Optional<RuntimeException> failure) {
    boolean overflowed() {
        return failure.orElse(null) instanceof TarnException known && known.code() == ErrorCode.OUT_OF_RANGE;
    }

    /** A failure that no statement deserves: an internal one, or one in the engine's own words. */
    boolean isFault() {
        return failure.filter(thrown -> !(thrown instanceof TarnException known)
                        || known.code().kind() != ErrorCode.Kind.USER
                        || known.getMessage().contains("the engine says"))
                .isPresent();
    }
}
