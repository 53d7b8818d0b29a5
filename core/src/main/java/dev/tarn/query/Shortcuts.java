package dev.tarn.query;

import dev.tarn.query.cache.ParseCache;
import dev.tarn.query.cache.PlanCache;
import dev.tarn.query.cache.ResultCache;
import dev.tarn.query.hot.HotCopies;

/** What a process keeps from one statement to the next to make queries faster. Losing it changes no answer. */
public record Shortcuts(HotCopies hotCopies, ParseCache trees, PlanCache plans, ResultCache results) {
    public Shortcuts(HotCopies hotCopies) {
        this(hotCopies, new ParseCache(), new PlanCache(), new ResultCache());
    }
}
