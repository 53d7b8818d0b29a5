package dev.tarn.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import dev.tarn.syntax.ScriptSplitter;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;

/** A query as the generator's jar words it, after the statements that it needs (Q15 has a view). */
record TpchQuery(String name, List<String> preparation, String sql) {
    private static final int COUNT = 22;
    // The specification divides this parameter of Q11 by the scale.
    private static final BigDecimal FRACTION = new BigDecimal("0.0001");

    static List<TpchQuery> all(BigDecimal scale) throws IOException {
        String fraction = FRACTION.divide(scale, MathContext.DECIMAL32).toPlainString();
        List<TpchQuery> queries = new ArrayList<>();
        for (int number = 1; number <= COUNT; number++) {
            String script =
                    Resources.toString(Resources.getResource("io/trino/tpch/queries/q" + number + ".sql"), UTF_8);
            List<String> statements = ScriptSplitter.split(standard(script, fraction)).stream()
                    .map(ScriptSplitter.Piece::text)
                    .toList();
            int last = statements.size() - 1;
            queries.add(new TpchQuery("Q" + number, statements.subList(0, last), statements.get(last)));
        }
        return queries;
    }

    /** The jar has Presto's {@code decimal '0.06'} where the specification has the bare number. */
    private static String standard(String script, String fraction) {
        return script.replaceAll("decimal '([0-9.]+)'", "$1").replace(FRACTION.toPlainString(), fraction);
    }
}
