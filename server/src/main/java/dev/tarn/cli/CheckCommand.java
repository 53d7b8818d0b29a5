package dev.tarn.cli;

import dev.tarn.check.Check;
import dev.tarn.check.CheckReport;
import dev.tarn.cli.output.ScreenText;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "check",
        description = "Read a whole warehouse, running or not, and report any damage. It changes nothing.",
        footerHeading = "%nExample:%n",
        footer = {"  tarn check --data /srv/tarn", "%nExit status: 0 if sound, 3 if damaged, 1 if it could not tell."})
final class CheckCommand implements Callable<Integer> {
    private static final int DAMAGED = 3;

    private final Terminal terminal;

    @Mixin
    private WarehouseOptions warehouse = new WarehouseOptions();

    CheckCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        CheckReport report =
                Check.run(warehouse.data(), warehouse.catalogUrl(), warehouse.engineBytes(Check.USUAL_ENGINE_BYTES));
        for (String line : report.lines()) {
            terminal.out().write(ScreenText.harmless(line) + "\n");
        }
        terminal.out().flush();
        return report.isSound() ? 0 : DAMAGED;
    }
}
