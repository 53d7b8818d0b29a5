package dev.tarn.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import dev.tarn.syntax.ScriptSplitter;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** TPC-H's tables, and its queries as the generator's jar words them. */
final class TpchSuite {
    private static final int COUNT = 22;
    // The specification divides this parameter of Q11 by the scale.
    private static final BigDecimal FRACTION = new BigDecimal("0.0001");

    private TpchSuite() {}

    static Suite of(Lab lab) throws IOException {
        List<Suite.Table> tables = new ArrayList<>();
        for (TpchTable<?> table : TpchTable.getTables()) {
            TpchSchema schema = new TpchSchema(table);
            Path csv = lab.tpch().csv(table);
            List<String> inTarn = new ArrayList<>(schema.createInTarn(csv));
            inTarn.add(schema.loadInTarn(csv));
            tables.add(new Suite.Table(schema.name(), inTarn, List.of(schema.create(), schema.loadInDuck(csv))));
        }
        BigDecimal scale = lab.tpch().scale();
        return new Suite("TPC-H at scale " + scale.toPlainString(), tables, queries(scale));
    }

    static List<Suite.Query> queries(BigDecimal scale) throws IOException {
        String fraction = FRACTION.divide(scale, MathContext.DECIMAL32).toPlainString();
        List<Suite.Query> queries = new ArrayList<>();
        for (int number = 1; number <= COUNT; number++) {
            String script =
                    Resources.toString(Resources.getResource("io/trino/tpch/queries/q" + number + ".sql"), UTF_8);
            List<String> statements = ScriptSplitter.split(standard(script, fraction)).stream()
                    .map(ScriptSplitter.Piece::text)
                    .toList();
            int last = statements.size() - 1;
            queries.add(new Suite.Query("Q" + number, statements.subList(0, last), statements.get(last)));
        }
        return queries;
    }

    /**
     * The jar has Presto's {@code decimal '0.06'} where the specification has the bare number. Q11 gets a second sort
     * key, because at scale 10 its values tie, and answers are compared row by row.
     */
    private static String standard(String script, String fraction) {
        return script.replaceAll("decimal '([0-9.]+)'", "$1")
                .replace(FRACTION.toPlainString(), fraction)
                .replace("value DESC", "value DESC, ps_partkey");
    }
}
