package dev.tarn.query.plan;

import java.util.List;

/** An entry of WITH. One that is read once is planned where it is read; any other is computed once for all. */
public final class CommonTable {
    private final int number;
    private final String name;
    private final Plan plan;
    private boolean previousRound;
    private int reads;

    public CommonTable(int number, String name, Plan plan) {
        this.number = number;
        this.name = name;
        this.plan = plan;
    }

    /** What the last part of a recursion reads. Its plan gives the first round. */
    public static CommonTable previousRound(int number, String name, Plan first) {
        CommonTable table = new CommonTable(number, name, first);
        table.previousRound = true;
        return table;
    }

    public int number() {
        return number;
    }

    public String name() {
        return name;
    }

    public Plan plan() {
        return plan;
    }

    public Plan.Read read(List<Symbol> outputs) {
        reads++;
        return new Plan.Read(this, outputs);
    }

    public boolean isShared() {
        return reads > 1 || previousRound;
    }

    public boolean isRead() {
        return reads > 0;
    }
}
