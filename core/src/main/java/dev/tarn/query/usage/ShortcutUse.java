package dev.tarn.query.usage;

import java.util.function.Consumer;

/**
 * One statement's use of the shortcuts.
 *
 * @param forced whether to take those that are right for it even where its tables are too small to gain
 */
public record ShortcutUse(boolean forced, Consumer<Shortcut> tally) {
    public static final ShortcutUse UNCOUNTED = new ShortcutUse(false, shortcut -> {});

    public void note(Shortcut taken) {
        tally.accept(taken);
    }
}
