package dev.tarn.query.function;

import dev.tarn.engine.EngineSql;
import dev.tarn.query.plan.Scalar;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Values;

/** Buckets, distributions and distances on the globe. */
final class DistributionFunctions {
    /** Doris's radius of the earth, in metres. */
    private static final int EARTH_RADIUS = 6_371_010;
    /** From so many deviations on, the continued fraction is exact at this depth. */
    private static final double TAIL = 2.5;

    private static final int DEPTH = 120;

    private DistributionFunctions() {}

    static void define(Entries table) {
        table.add(
                        "width_bucket(x double, low double, high double, n bigint) bigint",
                        "Which of n equal buckets from `low` to below `high` holds x; 0 below them and n + 1 above.")
                .sql(
                        "CASE WHEN $x + $low + $high IS NULL THEN NULL WHEN $n <= 0 THEN "
                                + EngineSql.failure(
                                        ErrorCode.INVALID_ARGUMENT,
                                        "'The number of buckets of width_bucket is below 1'",
                                        "Give a number from 1 up.")
                                + " WHEN $x < $low THEN 0 * $n WHEN $x >= $high THEN $n + 1 ELSE trunc(1 + ($x - $low) / (($high - $low) / $n)) END");
        table.add(
                        "interval(n bigint, bounds bigint...) int!",
                        "How many of the rising bounds are at most n; -1 for NULL.")
                .sql(
                        "CASE WHEN $n IS NULL THEN -1 ELSE len(list_filter([$bounds], lambda bound: coalesce(bound, 0) <= $n)) END");
        table.add(
                        "normal_cdf(mean double, deviation double, x double) double?",
                        "The share of a normal distribution up to x; NULL unless the deviation is above 0.")
                .java(row -> row.real(1) > 0 ? normalShare((row.real(2) - row.real(0)) / row.real(1)) : null);
        table.add(
                        "uniform(low number, high number, seed bigint) number",
                        "A number between the constant bounds that the seed decides; an integer if they are.")
                .bind(DistributionFunctions::uniform);
        String angle = "CASE WHEN abs($from_x) <= 180 AND abs($to_x) <= 180 AND abs($from_y) <= 90 AND abs($to_y) <= 90"
                + " THEN 2 * asin(sqrt(least(1,"
                + " pow(sin(radians($to_y - $from_y) / 2), 2) + cos(radians($from_y)) * cos(radians($to_y)) * pow(sin(radians($to_x - $from_x) / 2), 2)))) END";
        String points = "(from_x double, from_y double, to_x double, to_y double) double?";
        table.add("st_distance_sphere" + points, "The metres between two points, each a longitude and a latitude.")
                .sql(EARTH_RADIUS + " * " + angle);
        table.add("st_angle_sphere" + points, "The degrees between them, seen from the centre of the earth.")
                .sql("degrees(" + angle + ")");
    }

    /** Through the error function, as in Doris, so that a far tail is rounded alike. */
    private static double normalShare(double z) {
        double size = Math.abs(z);
        double density = Math.exp(-z * z / 2) / Math.sqrt(2 * Math.PI);
        double within = size < TAIL ? 2 * density * series(size) : 1 - 2 * density / continuedFraction(size);
        return (Math.copySign(within, z) + 1) / 2;
    }

    /** z + z^3/3 + z^5/15 and so on. */
    private static double series(double z) {
        double sum = 0;
        double term = z;
        for (int divisor = 3; sum + term != sum; divisor += 2) {
            sum += term;
            term *= z * z / divisor;
        }
        return sum;
    }

    /** z + 1/(z + 2/(z + 3/(z + …))). */
    private static double continuedFraction(double z) {
        double value = z;
        for (int level = DEPTH; level > 0; level--) {
            value = z + level / value;
        }
        return value;
    }

    private static Scalar uniform(CallSite given) {
        DataType type = given.type(0).isInteger() && given.type(1).isInteger() ? DataType.BIGINT : DataType.DOUBLE;
        CallSite call = given.casting(0, type).casting(1, type).returning(type);
        if (Values.compare(call.requireKnown(0), call.requireKnown(1)) >= 0) {
            throw call.invalid(0, "is not below 'high'", "Give the lower bound first.");
        }
        return call.java(row -> row.get(0) instanceof Double low
                ? (Object) (low + new Twister(row.integer(2)).fraction() * (row.real(1) - low))
                : (Object) new Twister(row.integer(2)).between(row.integer(0), row.integer(1)));
    }
}
