package dev.tarn.syntax.tree;

import java.util.ArrayList;
import java.util.List;

/** Gathers the names of the clauses that a statement has. */
final class ClauseNames {
    private final List<String> names = new ArrayList<>();

    ClauseNames add(String name, boolean written) {
        if (written) {
            names.add(name);
        }
        return this;
    }

    List<String> toList() {
        return List.copyOf(names);
    }
}
