package dev.tarn.query.function;

import dev.tarn.query.plan.Scalar;
import java.util.function.Function;

/** One overload of a function. Its description is empty when that of the overload before it serves. */
record Definition(Signature signature, String description, Function<CallSite, Scalar> binding) {}
