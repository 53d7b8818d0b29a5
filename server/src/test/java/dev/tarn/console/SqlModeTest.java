package dev.tarn.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.syntax.Keywords;
import dev.tarn.types.Names;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class SqlModeTest {
    /** Otherwise the SQL that the console writes for a table of that name would not parse. */
    @Test
    void thePagesQuoteEveryReservedWord() throws IOException {
        String module = Files.readString(Path.of("src/main/resources/dev/tarn/console/ui/sql-mode.js"));
        List<String> known = List.of(Names.fold(module).split("`", -1)[1].split("\\s+"));

        assertThat(Keywords.all().stream().filter(Keywords::isReserved).filter(word -> !known.contains(word)))
                .isEmpty();
    }
}
