package dev.tarn.bench.oracle;

import com.google.common.collect.Maps;
import dev.tarn.check.CheckReport;
import dev.tarn.query.usage.Shortcut;
import dev.tarn.session.Result;
import dev.tarn.session.Session;
import dev.tarn.session.Settings;
import dev.tarn.session.Warehouse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A session on a warehouse of its own. It keeps the script that brings a new warehouse to the same state. */
final class Client implements AutoCloseable {
    private final Warehouse warehouse;
    private final Session session;
    private final UnaryOperator<String> tampering;
    private final List<String> script = new ArrayList<>();
    private boolean shortcuts = true;
    private boolean forced;

    /** {@code tampering} changes each query that takes shortcuts, to show that a wrong answer is noticed. */
    Client(Path directory, UnaryOperator<String> tampering) {
        this.warehouse = Warehouse.open(directory, Settings.defaults().withThreads(1));
        this.session = warehouse.session();
        this.tampering = tampering;
    }

    /** Runs a statement that belongs in the script, unless it fails. */
    Answer change(String sql) {
        Answer answer = run(sql, true);
        if (answer.failure().isEmpty()) {
            script.add(sql);
        }
        return answer;
    }

    /** The same for one that must not fail. */
    void require(String sql) {
        change(sql).failure().ifPresent(failure -> {
            throw failure;
        });
    }

    Answer withShortcuts(String query) {
        return run(tampering.apply(query), true);
    }

    Answer withoutShortcuts(String query) {
        return run(query, false);
    }

    void forceShortcuts(boolean on) {
        if (forced != on) {
            forced = on;
            session.execute("SET force_shortcuts = " + on).close();
        }
    }

    CheckReport checkFiles() {
        return warehouse.check();
    }

    List<String> script() {
        return Stream.concat(script.stream(), Stream.of("SET force_shortcuts = " + forced))
                .toList();
    }

    private Answer run(String sql, boolean withShortcuts) {
        if (shortcuts != withShortcuts) {
            shortcuts = withShortcuts;
            session.execute("SET enable_shortcuts = " + shortcuts).close();
        }
        Map<Shortcut, Long> before = Maps.toMap(EnumSet.allOf(Shortcut.class), warehouse::timesTaken);
        List<List<String>> rows = new ArrayList<>();
        try (Result result = session.execute(sql)) {
            while (result.next()) {
                rows.add(IntStream.range(0, result.fields().size())
                        .mapToObj(column -> text(result, column))
                        .toList());
            }
        } catch (RuntimeException failure) {
            return new Answer(List.of(), Set.of(), Optional.of(failure));
        } catch (StackOverflowError endless) {
            return new Answer(List.of(), Set.of(), Optional.of(new IllegalStateException(endless)));
        }
        Set<Shortcut> taken = EnumSet.allOf(Shortcut.class);
        taken.removeIf(shortcut -> warehouse.timesTaken(shortcut) == before.get(shortcut));
        return new Answer(rows, taken, Optional.empty());
    }

    /** The two zeros are equal, so either may stand for a group that has both. */
    private static String text(Result result, int column) {
        String text = result.text(column);
        return result.fields().get(column).type().isFloating() && "-0".equals(text) ? "0" : text;
    }

    @Override
    public void close() {
        warehouse.close();
    }
}
