import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.api.TableEnvironment;

/** Runs each line as Flink SQL to its end, and answers "ok" or the failure. */
public final class SqlShell {
    public static void main(String[] arguments) throws Exception {
        Configuration configuration = LocalFlink.configuration();
        configuration.setString("restart-strategy.type", "none");
        TableEnvironment flink = TableEnvironment.create(configuration);
        for (String answer = "ready"; ; ) {
            String statement = LocalFlink.ask(answer);
            try {
                flink.executeSql(statement).await();
                answer = "ok";
            } catch (Exception failure) {
                answer = "";
                for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
                    answer += cause + " ";
                }
            }
        }
    }
}
