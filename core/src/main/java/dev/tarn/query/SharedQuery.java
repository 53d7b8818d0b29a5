package dev.tarn.query;

import dev.tarn.query.function.CallContext;
import dev.tarn.types.Field;
import java.util.function.Function;
import java.util.List;
import java.util.Optional;
import dev.tarn.query.plan.Plan;
import dev.tarn.formats.SharedRows;

/** A bound query for another engine. A source that such an engine cannot read as Tarn does gives nothing. */
public record SharedQuery(
        Plan plan, List<Field> fields, CallContext call, Function<Plan.Source, Optional<SharedRows>> sources) {}
