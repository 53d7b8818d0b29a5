package dev.tarn.cli;

import com.google.common.base.Strings;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Spelling;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.IDefaultValueProvider;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * Where a setting comes from when its flag is absent: {@code --mysql-port} is {@code TARN_MYSQL_PORT} in the
 * environment, and failing that {@code mysql-port = …} in the file.
 */
final class SettingSources implements IDefaultValueProvider {
    static final String CONFIG = "--config";

    // The launcher reads memory-limit from the file by the same rule.
    private static final Pattern LINE = Pattern.compile("([\\w-]+)\\s*=\\s*(.*)");

    private final Map<String, String> environment;
    private @Nullable Map<String, String> file;

    SettingSources(Map<String, String> environment) {
        this.environment = environment;
    }

    @Override
    public @Nullable String defaultValue(ArgSpec argument) {
        if (!(argument instanceof OptionSpec option) || !isSetting(option)) {
            return null;
        }
        if (file == null) {
            file = readFile(option.command());
        }
        String value = fromEnvironment(option.longestName());
        return value != null ? value : file.get(option.longestName());
    }

    private static boolean isSetting(@Nullable OptionSpec option) {
        return option != null
                && !option.usageHelp()
                && !option.versionHelp()
                && !option.longestName().equals(CONFIG);
    }

    private @Nullable String fromEnvironment(String flag) {
        return Strings.emptyToNull(
                environment.get("TARN_" + flag.substring(2).replace('-', '_').toUpperCase(Locale.ROOT)));
    }

    private Map<String, String> readFile(CommandSpec command) {
        List<String> given = command.findOption(CONFIG).stringValues();
        String name = given.isEmpty() ? fromEnvironment(CONFIG) : given.get(0);
        Map<String, String> values = new HashMap<>();
        List<String> lines = name == null ? List.of() : lines(Path.of(name));
        for (int index = 0; index < lines.size(); index++) {
            String line = lines.get(index).replace("\uFEFF", "").strip();
            if (!line.isEmpty() && !line.startsWith("#")) {
                add(line, "line " + (index + 1) + " of " + name, command, values);
            }
        }
        return values;
    }

    private static void add(String line, String place, CommandSpec command, Map<String, String> values) {
        Matcher setting = LINE.matcher(line);
        if (!setting.matches()) {
            throw invalid("There is no setting on " + place, "Write it as name = value.");
        }
        String name = setting.group(1);
        if (!isSetting(command.findOption("--" + name))) {
            List<String> known = command.options().stream()
                    .filter(SettingSources::isSetting)
                    .map(option -> option.longestName().substring(2))
                    .toList();
            throw invalid(
                    "Unknown setting '" + name + "' on " + place,
                    Spelling.suggest(name, known, "tarn serve --help lists them."));
        }
        if (values.put("--" + name, setting.group(2)) != null) {
            throw invalid("The setting '" + name + "' is repeated on " + place, "Keep one of them.");
        }
    }

    private static List<String> lines(Path path) {
        try {
            return Files.readAllLines(path);
        } catch (IOException failure) {
            throw invalid("Cannot read the settings in '" + path + "'", "Name a readable file of UTF-8 text.")
                    .because(failure);
        }
    }

    private static TarnException invalid(String reason, String fix) {
        return new TarnException(ErrorCode.INVALID_ARGUMENT, reason, fix);
    }
}
