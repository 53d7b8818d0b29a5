package dev.tarn.session.access;

import com.google.common.net.InetAddresses;
import dev.tarn.catalog.Accounts;
import dev.tarn.catalog.Principal.User;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.LikeMatcher;
import dev.tarn.types.TarnException;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Who a session acts for.
 *
 * @param account as it was at login; each statement looks it up again
 * @param address the client's IP address
 */
public record Login(User account, String address) {
    public static final String LOOPBACK = "127.0.0.1";

    // An unknown user's password is checked against it, so that the refusal takes as long as any other.
    private static final String NOBODYS_HASH = "*" + "0".repeat(40);

    /** As in MySQL, only the account with the most specific matching host is tried. */
    public static Login check(Accounts accounts, String name, String client, Predicate<String> fitsHash) {
        String address = inFull(client);
        Optional<User> account = accounts.users().stream()
                .filter(user -> user.name().equals(name) && admits(user.host(), address))
                .max(Comparator.comparing(Login::specificity));
        String hash = account.map(User::passwordHash).orElse(NOBODYS_HASH);
        if (!fitsHash.test(hash) || account.isEmpty() || (hash.isEmpty() && !isLoopback(address))) {
            throw new TarnException(
                    ErrorCode.LOGIN_DENIED,
                    "Access denied for user '" + name + "'@'" + address + "'",
                    "Check the name and the password. A user without a password can log in only on the server's machine.");
        }
        return new Login(account.get(), address);
    }

    /** The account as it is now. */
    public User userIn(Accounts accounts) {
        return accounts.user(account.id())
                .orElseThrow(() -> new TarnException(
                        ErrorCode.LOGIN_DENIED,
                        "Access denied for user " + account + ": the user has been dropped",
                        "Log in again."));
    }

    /** The name and address, as {@code user()} gives them. */
    @Override
    public String toString() {
        return "'" + account.name() + "'@'" + address + "'";
    }

    /** IPv6 addresses have many spellings, and hosts are matched as text. */
    private static String inFull(String address) {
        String bare = address.replaceAll("^\\[|%.*|]$", "");
        return InetAddresses.isInetAddress(bare) ? InetAddresses.forString(bare).getHostAddress() : address;
    }

    private static boolean admits(String host, String address) {
        return host.equals("localhost") ? isLoopback(address) : new LikeMatcher(host).test(address);
    }

    private static int specificity(User user) {
        String fixed = user.host().replace("%", "").replace("_", "");
        return fixed.equals(user.host()) ? Integer.MAX_VALUE : fixed.length();
    }

    private static boolean isLoopback(String address) {
        return InetAddresses.isInetAddress(address)
                && InetAddresses.forString(address).isLoopbackAddress();
    }
}
