package dev.tarn.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.faults.Ledger.Range;
import dev.tarn.faults.Ledger.Table;
import dev.tarn.scenario.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes its own rows of the shared tables in every way there is, and deletes as much as it adds. */
final class RowWriter implements Actor<RowWriter.State> {
    private static final String COLUMNS = "writer, band, k, v";
    private static final int MOST_SMALL_ROWS = 100;
    private static final int MOST_LARGE_ROWS = 2_000;

    /** Rows for one table. */
    record Batch(Table table, Range keys, long stamp) {}

    /**
     * @param loads the number in the label of the last Stream Load that took effect
     * @param prepared that load's rows, while they wait for a second phase
     */
    record State(List<Ledger> ledgers, int loads, String loadState, Batch prepared) {
        Ledger of(Table table) {
            return ledgers.get(Table.ALL.indexOf(table));
        }

        State with(Ledger changed) {
            List<Ledger> all = new ArrayList<>(ledgers);
            all.set(Table.ALL.indexOf(changed.table()), changed);
            return new State(all, loads, loadState, prepared);
        }

        State with(Batch batch) {
            return with(of(batch.table()).insert(batch.keys(), batch.stamp()));
        }

        State withLoad(int number, String state, Batch waiting) {
            return new State(ledgers, number, state, waiting);
        }
    }

    private final int writer;
    private final Random random;

    RowWriter(int writer, Random random) {
        this.writer = writer;
        this.random = random;
    }

    @Override
    public State first() {
        return new State(Stream.of(Table.values()).map(Ledger::new).toList(), 0, "UNKNOWN", null);
    }

    @Override
    public Step<State> next(State state) {
        if (state.prepared() != null && random.nextBoolean()) {
            return decide(state);
        }
        return switch (random.nextInt(12)) {
            case 0, 1, 2 -> insert(state, batch(Table.any(random), 1, MOST_SMALL_ROWS));
            case 3 -> insert(state, batch(Table.any(random), MOST_SMALL_ROWS + 1, MOST_LARGE_ROWS));
            case 4, 5, 6 -> state.prepared() != null ? decide(state) : load(state, random.nextInt(3) == 0);
            case 7 -> update(state);
            case 8 -> delete(state, Table.any(random));
            case 9 -> transaction(state);
            default -> query(state);
        };
    }

    @Override
    public List<String> observe(Link link, State state) {
        List<String> seen = new ArrayList<>(link.run(state.ledgers().stream()
                .flatMap(ledger -> Stream.of(ledger.digestSql(writer, Range.ALL), ledger.totalSql(writer)))
                .collect(Collectors.joining(" UNION ALL ", "", " ORDER BY 1"))));
        seen.add(link.loadState(label(state.loads())));
        seen.add(link.loadState(label(state.loads() + 1)).replace("ABORTED", "UNKNOWN"));
        return seen;
    }

    @Override
    public List<String> expected(State state) {
        return Stream.concat(
                        state.ledgers().stream().flatMap(ledger -> Stream.of(ledger.digest(Range.ALL), ledger.total())),
                        Stream.of(state.loadState(), "UNKNOWN"))
                .toList();
    }

    private Step<State> insert(State state, Batch batch) {
        Kind kind =
                batch.table() == Table.LATEST ? Kind.UPSERT : isSmall(batch) ? Kind.SMALL_INSERT : Kind.LARGE_INSERT;
        return new Step<>(kind, link -> link.run(insertSql(batch)), state.with(batch));
    }

    private Step<State> load(State state, boolean twoPhases) {
        Batch batch = batch(Table.any(random), 1, random.nextBoolean() ? MOST_SMALL_ROWS : MOST_LARGE_ROWS);
        int number = state.loads() + 1;
        String body = rows(batch, "%d\t%d\t%d\t%d\n", "");
        return new Step<>(
                twoPhases ? Kind.FIRST_PHASE : Kind.STREAM_LOAD,
                link -> link.streamLoad(batch.table().name(), label(number), twoPhases, COLUMNS, body),
                twoPhases
                        ? state.withLoad(number, "PRECOMMITTED", batch)
                        : state.with(batch).withLoad(number, "VISIBLE", null));
    }

    private Step<State> decide(State state) {
        boolean commit = random.nextInt(5) > 0;
        return new Step<>(
                Kind.SECOND_PHASE,
                link -> link.decide(label(state.loads()), commit),
                commit
                        ? state.with(state.prepared()).withLoad(state.loads(), "VISIBLE", null)
                        : state.withLoad(state.loads(), "ABORTED", null));
    }

    private Step<State> update(State state) {
        Range keys = range(1, MOST_LARGE_ROWS);
        String sql = "UPDATE latest SET v = v + 7 WHERE writer = " + writer + " AND " + keys.condition();
        return new Step<>(
                Kind.UPDATE,
                link -> link.run(sql),
                state.with(state.of(Table.LATEST).add(keys, 7)));
    }

    /** By bands, since a DELETE may filter only on columns that the rollups have. */
    private Step<State> delete(State state, Table table) {
        int first = random.nextInt(Ledger.KEYS / Ledger.KEYS_PER_BAND + 5) - 5;
        Range keys = new Range(
                Math.max(0, first * Ledger.KEYS_PER_BAND), Math.min(Ledger.KEYS, (first + 6) * Ledger.KEYS_PER_BAND));
        String sql = "DELETE FROM %s WHERE writer = %d AND band >= %d AND band < %d"
                .formatted(table, writer, first, first + 6);
        return new Step<>(
                Kind.DELETE, link -> link.run(sql), state.with(state.of(table).delete(keys)));
    }

    private Step<State> transaction(State state) {
        Batch event = batch(Table.EVENTS, 1, 2 * MOST_SMALL_ROWS);
        Batch total = batch(Table.TOTALS, 1, 2 * MOST_SMALL_ROWS);
        Step<State> inner =
                random.nextInt(3) == 0 ? update(state) : insert(state, batch(Table.LATEST, 1, MOST_SMALL_ROWS));
        return new Step<>(
                Kind.TRANSACTION,
                link -> {
                    link.run("BEGIN");
                    link.run(insertSql(event));
                    link.run(insertSql(total));
                    inner.send().accept(link);
                    link.run("COMMIT");
                },
                inner.after().with(event).with(total));
    }

    private Step<State> query(State state) {
        Ledger ledger = state.of(Table.any(random));
        Range keys = range(1, Ledger.KEYS);
        String lookup = "SELECT v FROM latest WHERE writer = %d AND band = %d AND k = %d"
                .formatted(writer, keys.from() / Ledger.KEYS_PER_BAND, keys.from());
        return new Step<>(
                Kind.QUERY,
                link -> {
                    assertThat(link.run(ledger.digestSql(writer, keys))).containsExactly(ledger.digest(keys));
                    assertThat(link.run(lookup))
                            .containsExactly(state.of(Table.LATEST).valueOf(keys.from()));
                },
                state);
    }

    private String insertSql(Batch batch) {
        String start = "INSERT INTO " + batch.table() + " (" + COLUMNS + ") ";
        if (isSmall(batch)) {
            return start + "VALUES " + rows(batch, "(%d, %d, %d, %d)", ", ");
        }
        return start
                + "SELECT %d, number DIV %d, number, %d + number FROM numbers('number' = '%d') WHERE number >= %d"
                        .formatted(
                                writer,
                                Ledger.KEYS_PER_BAND,
                                batch.stamp(),
                                batch.keys().to(),
                                batch.keys().from());
    }

    private String rows(Batch batch, String format, String separator) {
        IntFunction<String> row = k -> format.formatted(writer, k / Ledger.KEYS_PER_BAND, k, batch.stamp() + k);
        return IntStream.range(batch.keys().from(), batch.keys().to())
                .mapToObj(row)
                .collect(Collectors.joining(separator));
    }

    private static boolean isSmall(Batch batch) {
        return batch.keys().to() - batch.keys().from() <= MOST_SMALL_ROWS;
    }

    private Batch batch(Table table, int least, int most) {
        return new Batch(table, range(least, most), random.nextInt(1, 100_000_000));
    }

    private Range range(int least, int most) {
        int size = random.nextInt(least, most + 1);
        int from = random.nextInt(Ledger.KEYS - size + 1);
        return new Range(from, from + size);
    }

    private String label(int number) {
        return "writer-" + writer + "-load-" + number;
    }
}
