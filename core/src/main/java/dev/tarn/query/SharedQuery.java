package dev.tarn.query;

import dev.tarn.formats.WantedRows;
import dev.tarn.query.function.CallContext;
import dev.tarn.query.plan.Plan;
import dev.tarn.types.Field;
import java.util.List;
import java.util.function.Function;

/** A bound query for another engine, with the rows that it wants of each table outside the warehouse. */
public record SharedQuery(Plan plan, List<Field> fields, CallContext call, Function<Plan.Source, WantedRows> wanted) {}
