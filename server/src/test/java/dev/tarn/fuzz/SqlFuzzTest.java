package dev.tarn.fuzz;

import dev.tarn.scenario.Scenario;
import dev.tarn.scenario.Step;
import dev.tarn.session.Result;
import dev.tarn.session.Session;
import dev.tarn.syntax.Lexeme;
import dev.tarn.syntax.SqlParser;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.Position;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Mutations of the scenarios' statements, each tried on the tables that its scenario has made by then. */
class SqlFuzzTest extends Fuzzer {
    private static final Path PROJECT = Path.of("..");
    private static final Pattern CREATION = Pattern.compile("^(CREATE (?:TABLE|VIEW) (?:files\\.)?)\\w+");
    private static final int MUTANTS_PER_STEP = 94;
    private static final int CALLS_PER_STEP = 5;
    private static final int ROWS_READ = 3000;

    @Override
    protected int allInputs() {
        return 300_000;
    }

    @Override
    protected List<String> stages() {
        return List.of("parsed", "bound", "run", "succeeded");
    }

    @Override
    protected void fuzz(int inputs) throws IOException {
        Calls calls = new Calls(noise, PROJECT.resolve("docs/functions.md"));
        List<Path> files = scenarios();
        for (int next = 0; campaign.inputs() < inputs; next++) {
            List<String> steps = Scenario.read(files.get(next % files.size()), Map.of()).steps().stream()
                    .map(Step::sql)
                    .toList();
            server.sql("DROP DATABASE IF EXISTS fuzzed FORCE", "CREATE DATABASE fuzzed");
            try (Session session = session()) {
                session.use("fuzzed");
                SqlMutator mutator = new SqlMutator(noise, calls, steps);
                steps.forEach(step -> fuzzStep(step, mutator, calls, session));
            }
        }
    }

    private List<Path> scenarios() throws IOException {
        try (Stream<Path> found = Files.walk(PROJECT.resolve("core/src/test/sql"))) {
            List<Path> files =
                    new ArrayList<>(found.filter(file -> file.toString().endsWith(".sql"))
                            .sorted()
                            .toList());
            noise.shuffle(files);
            return files;
        }
    }

    private void fuzzStep(String step, SqlMutator mutator, Calls calls, Session session) {
        if (staysInside(step)) {
            campaign.watch(step, () -> read(session.execute(step)));
        }
        // Under its own name, a second table would be refused before its definition is looked at.
        String seed = CREATION.matcher(step).replaceFirst("$1made_" + campaign.inputs());
        List<Lexeme> words = SqlMutator.words(seed);
        for (int i = 0; i < MUTANTS_PER_STEP; i++) {
            attempt(mutator.mutate(seed, words), 16, session);
        }
        for (int i = 0; i < CALLS_PER_STEP; i++) {
            attempt("SELECT " + calls.call(), 1, session);
        }
    }

    private void attempt(String sql, int oneRunIn, Session session) {
        boolean runs = noise.oneIn(oneRunIn);
        campaign.attempt(sql, () -> {
            Statement tree = SqlParser.parse(sql, session.sqlMode());
            campaign.reached("parsed");
            if (!staysInside(sql)) {
                return;
            }
            if (tree instanceof Statement.Select || tree instanceof Statement.RowChange) {
                read(session.execute(new Statement.Explain(new Position(1, 1), false, false, tree), sql));
                campaign.reached("bound");
            }
            if (runs) {
                campaign.reached("run");
                read(session.execute(tree, sql));
                campaign.reached("succeeded");
            }
        });
    }

    private static void read(Result result) {
        try (result) {
            for (int row = 0; row < ROWS_READ && result.next(); row++) {
                IntStream.range(0, result.fields().size()).forEach(result::text);
            }
        }
    }
}
