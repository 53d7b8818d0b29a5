package dev.tarn.scenario;

import com.google.common.base.Throwables;
import dev.tarn.session.Result;
import dev.tarn.session.Session;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Sends statements through the Java API. */
public record SessionClient(Session session) implements Function<String, Outcome> {
    @Override
    public Outcome apply(String sql) {
        try (Result result = session.execute(sql)) {
            List<List<String>> rows = new ArrayList<>();
            while (result.next()) {
                rows.add(IntStream.range(0, result.fields().size())
                        .mapToObj(result::text)
                        .toList());
            }
            return new Outcome.Answer(rows);
        } catch (RuntimeException | StackOverflowError failure) {
            return failure instanceof TarnException known && known.code().kind() != ErrorCode.Kind.INTERNAL
                    ? new Outcome.Refusal(known.getMessage())
                    : new Outcome.Fault(trace(failure));
        }
    }

    private static String trace(Throwable failure) {
        StringBuilder trace = new StringBuilder();
        for (Throwable cause : Throwables.getCausalChain(failure)) {
            trace.append(cause).append('\n');
            Arrays.stream(cause.getStackTrace())
                    .limit(6)
                    .forEach(frame -> trace.append("  at ").append(frame).append('\n'));
        }
        return trace.toString();
    }
}
