package example;

import dev.tarn.session.Prepared;
import dev.tarn.session.Result;
import dev.tarn.session.Session;
import dev.tarn.session.Warehouse;
import dev.tarn.types.TarnException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;

/** Keeps sales in ./tarn-data. Each run adds to the totals. */
public final class Sales {
    private Sales() {}

    public static void main(String[] arguments) {
        try (Warehouse warehouse = Warehouse.open(Path.of("tarn-data"));
                Session session = warehouse.session()) {
            session.execute("""
                    CREATE TABLE IF NOT EXISTS sales (day DATE, shop VARCHAR(20), amount DECIMAL(10,2) SUM)
                    AGGREGATE KEY(day, shop)
                    DISTRIBUTED BY HASH(shop) BUCKETS 2""");
            add(session);
            report(session);
            try {
                session.execute("SELECT amout FROM sales");
            } catch (TarnException failure) {
                System.out.println(failure.code() + ": " + failure.fix());
            }
        }
    }

    private static void add(Session session) {
        LocalDate day = LocalDate.of(2025, 3, 1);
        Prepared insert = session.prepare("INSERT INTO sales VALUES (?, ?, ?)");
        session.execute("BEGIN");
        insert.execute(List.of(day, "Lyon", new BigDecimal("19.90")));
        insert.execute(List.of(day, "Lyon", new BigDecimal("5.10")));
        insert.execute(List.of(day, "Oslo", new BigDecimal("7.00")));
        session.execute("COMMIT");
    }

    private static void report(Session session) {
        try (Result totals = session.execute("SELECT shop, sum(amount) FROM sales GROUP BY shop ORDER BY shop")) {
            while (totals.next()) {
                BigDecimal total = (BigDecimal) totals.get(1);
                System.out.println(totals.text(0) + " " + total);
            }
        }
    }
}
