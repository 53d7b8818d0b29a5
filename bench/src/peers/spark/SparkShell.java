import java.io.BufferedOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import scala.Product;
import scala.collection.Iterable;
import scala.collection.Iterator;

/**
 * Runs inside Spark's class path, straight from this source. It takes statements on standard input, and answers each
 * with its rows or with the text of its failure. Values get the Java classes that Tarn's results have.
 */
public final class SparkShell {
    public static void main(String[] arguments) throws IOException, ClassNotFoundException {
        ObjectOutputStream answers = new ObjectOutputStream(new BufferedOutputStream(System.out));
        System.setOut(System.err);
        SparkSession spark = SparkSession.builder().getOrCreate();
        answers.flush();
        ObjectInputStream statements = new ObjectInputStream(System.in);
        try {
            while (true) {
                answers.writeObject(answer(spark, (String) statements.readObject()));
                answers.reset();
                answers.flush();
            }
        } catch (EOFException finished) {
            Runtime.getRuntime().halt(0);
        }
    }

    private static Object answer(SparkSession spark, String sql) {
        try {
            List<Object> rows = new ArrayList<>();
            spark.sql(sql).collectAsList().forEach(row -> rows.add(plain(row)));
            return rows;
        } catch (Throwable failure) {
            StringWriter trace = new StringWriter();
            failure.printStackTrace(new PrintWriter(trace));
            return trace.toString();
        }
    }

    private static Object plain(Object value) {
        if (value instanceof Row row) {
            return all(row.toSeq().iterator());
        }
        if (value instanceof Iterable<?> items) {
            return all(items.iterator());
        }
        if (value instanceof Product mapEntry) {
            return all(mapEntry.productIterator());
        }
        if (value instanceof Byte || value instanceof Short || value instanceof Integer) {
            return ((Number) value).longValue();
        }
        return value instanceof Instant moment ? LocalDateTime.ofInstant(moment, ZoneOffset.UTC) : value;
    }

    private static List<Object> all(Iterator<?> items) {
        List<Object> values = new ArrayList<>();
        while (items.hasNext()) {
            values.add(plain(items.next()));
        }
        return values;
    }
}
