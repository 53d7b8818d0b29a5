package dev.tarn.query.plan;

import java.util.List;

/** One step of a bound query. */
public interface Plan {
    List<Symbol> outputs();
}
