package dev.tarn.query.plan;

public record SortKey(Scalar value, boolean descending, boolean nullsFirst) {
    public SortKey with(Scalar other) {
        return new SortKey(other, descending, nullsFirst);
    }
}
