package dev.tarn.types;

import com.google.common.net.InetAddresses;
import java.math.BigInteger;
import java.net.Inet4Address;
import java.net.InetAddress;
import org.jspecify.annotations.Nullable;

/** IP addresses to and from text. Nothing here looks a name up. */
public final class IpText {
    private static final BigInteger MAPPED_V4_PREFIX = BigInteger.valueOf(0xFFFF);

    private IpText() {}

    static String formatV4(long address) {
        return InetAddresses.toAddrString(InetAddresses.fromInteger((int) address));
    }

    static String formatV6(BigInteger address) {
        return address.shiftRight(32).equals(MAPPED_V4_PREFIX)
                ? "::ffff:" + formatV4(address.longValue())
                : InetAddresses.toAddrString(InetAddresses.fromIPv6BigInteger(address));
    }

    public static @Nullable Long parseV4(String text) {
        return text.contains(":") || !InetAddresses.isInetAddress(text)
                ? null
                : InetAddresses.toBigInteger(InetAddresses.forString(text)).longValue();
    }

    public static @Nullable BigInteger parseV6(String text) {
        if (!text.contains(":") || text.contains("%") || !InetAddresses.isInetAddress(text)) {
            return null;
        }
        InetAddress address = InetAddresses.forString(text);
        BigInteger number = InetAddresses.toBigInteger(address);
        return address instanceof Inet4Address ? mapV4(number.longValue()) : number;
    }

    static BigInteger mapV4(long address) {
        return MAPPED_V4_PREFIX.shiftLeft(32).or(BigInteger.valueOf(address));
    }
}
