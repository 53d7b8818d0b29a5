package dev.tarn.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.logging.Level;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Headless Chromium, from the PATH, worked with the keyboard alone. */
final class Browser implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final int MOST_TABS = 60;

    private final ChromeDriver driver;

    Browser(Path downloads) {
        ChromeOptions options = new ChromeOptions()
                .setBinary(program("chromium"))
                .addArguments(
                        "--headless",
                        "--window-size=1280,900",
                        "--disable-gpu",
                        "--disable-quic",
                        "--disable-dev-shm-usage",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--no-proxy-server",
                        // The console must need no other host.
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
                .setExperimentalOption(
                        "prefs",
                        Map.of(
                                "download.default_directory",
                                downloads.toString(),
                                "credentials_enable_service",
                                false));
        if (System.getProperty("user.name").equals("root")) {
            // Chromium does not start as root otherwise.
            options.addArguments("--no-sandbox");
        }
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(program("chromedriver"))
                        .build(),
                options);
    }

    void open(String url) {
        driver.get(url);
    }

    Object script(String body, Object... arguments) {
        return driver.executeScript(body, arguments);
    }

    /** Sends keys to whatever has the focus. */
    void press(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
    }

    void pressWith(Keys modifier, CharSequence key) {
        new Actions(driver).keyDown(modifier).sendKeys(key).keyUp(modifier).perform();
    }

    /** Presses Tab until the focus is on an element that matches and holds the text. */
    void tabTo(String selector, String text) {
        await(selector, text);
        String reached =
                "const at = document.activeElement; return at.matches(arguments[0]) && at.textContent.includes(arguments[1])";
        for (int presses = 0; !Boolean.TRUE.equals(script(reached, selector, text)); presses++) {
            assertThat(presses)
                    .as("presses of Tab to reach %s '%s'", selector, text)
                    .isLessThan(MOST_TABS);
            press(Keys.TAB);
        }
    }

    void activate(String selector, String text) {
        tabTo(selector, text);
        press(Keys.ENTER);
    }

    /** The text of all that matches and is shown. */
    String text(String selector) {
        return (String) script(
                "return [...document.querySelectorAll(arguments[0])].filter(each => each.checkVisibility())"
                        + ".map(each => '|' + each.textContent).join('')",
                selector);
    }

    void await(String selector, String text) {
        until(
                selector + " shows '" + text + "'",
                () -> !text(selector).isEmpty() && text(selector).contains(text));
    }

    void until(String what, BooleanSupplier condition) {
        Instant deadline = Instant.now().plus(PATIENCE);
        while (!condition.getAsBoolean()) {
            assertThat(Instant.now())
                    .as(() -> "until " + what + ", on this page: " + text("body"))
                    .isBefore(deadline);
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(20));
        }
    }

    WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    /** Script errors and breaches of the content security policy since the last call. A refused call is neither. */
    List<String> errors() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .filter(entry -> entry.getLevel().equals(Level.SEVERE))
                .map(LogEntry::getMessage)
                .filter(message -> !message.matches(".*/console/api/.* status of 40[01].*"))
                .toList();
    }

    @Override
    public void close() {
        driver.quit();
    }

    private static File program(String name) {
        return Splitter.on(File.pathSeparator)
                .splitToStream(System.getenv("PATH"))
                .map(folder -> new File(folder, name))
                .filter(File::canExecute)
                .findFirst()
                .orElseThrow(
                        () -> new AssertionError(name + " is not on the PATH; scripts/install-clients installs it"));
    }
}
