package dev.tarn.metastore;

import com.google.common.base.Splitter;
import com.google.common.net.InetAddresses;
import com.google.common.primitives.Ints;
import java.math.BigInteger;
import java.net.InetAddress;
import java.util.List;

/** The addresses that share their first so many bits with this one. */
public record Network(InetAddress address, int bits) {
    /** From text such as 10.0.0.0/8, or a single address. Names are not looked up. */
    public static Network parse(String text) {
        List<String> parts = Splitter.on('/').trimResults().limit(2).splitToList(text);
        if (InetAddresses.isInetAddress(parts.get(0))) {
            InetAddress address = InetAddresses.forString(parts.get(0));
            int all = address.getAddress().length * Byte.SIZE;
            Integer bits = parts.size() == 1 ? Integer.valueOf(all) : Ints.tryParse(parts.get(1));
            if (bits != null && bits >= 0 && bits <= all) {
                return new Network(address, bits);
            }
        }
        throw new IllegalArgumentException("'" + text + "' is not a network, such as 10.0.0.0/8.");
    }

    boolean contains(InetAddress other) {
        byte[] own = address.getAddress();
        byte[] others = other.getAddress();
        return own.length == others.length
                && new BigInteger(1, own).xor(new BigInteger(1, others)).bitLength() <= own.length * Byte.SIZE - bits;
    }
}
