package dev.tarn.query.function;

import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Scalar.Constant;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.IpText;
import dev.tarn.types.TarnException;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

final class IpFunctions {
    private IpFunctions() {}

    static void define(Entries table) {
        table.add("ipv4_num_to_string inet_ntoa(n bigint) text?", "The number as a dotted address, or NULL.")
                .sql(
                        "CASE WHEN $n BETWEEN 0 AND 4294967295 THEN concat_ws('.', $n >> 24, ($n >> 16) & 255, ($n >> 8) & 255, $n & 255) END");
        table.add("ipv4_string_to_num(s text) bigint", "The address as a number; other text fails the statement.")
                .java(row -> required(IpText.parseV4(row.text(0)), row, "IPv4"));
        table.add("ipv4_string_to_num_or_null inet_aton(s text) bigint?", "The address as a number, or NULL.")
                .java(row -> IpText.parseV4(row.text(0)));
        table.add("ipv4_string_to_num_or_default(s text) bigint", "The address as a number, or 0.")
                .bind(call -> orElse(call, "inet_aton", 0L));
        table.add("to_ipv4(s text) ipv4", "The address; other text fails the statement.")
                .java(row -> required(IpText.parseV4(row.text(0)), row, "IPv4"));
        table.add("to_ipv4_or_null(s text) ipv4?", "The address, or NULL.").java(row -> IpText.parseV4(row.text(0)));
        table.add("to_ipv4_or_default(s text) ipv4", "The address, or 0.0.0.0.")
                .bind(call -> orElse(call, "to_ipv4_or_null", 0L));
        table.add("to_ipv6(s text) ipv6", "The address; other text fails the statement.")
                .java(row -> required(IpText.parseV6(row.text(0)), row, "IPv6"));
        table.add("to_ipv6_or_null(s text) ipv6?", "The address, or NULL.").java(row -> IpText.parseV6(row.text(0)));
        table.add("to_ipv6_or_default(s text) ipv6", "The address, or `::`.")
                .bind(call -> orElse(call, "to_ipv6_or_null", BigInteger.ZERO));
        table.add("ipv4_to_ipv6(address ipv4) ipv6", "The address mapped into IPv6.")
                .bind(call -> call.functions().cast(call.argument(0), DataType.IPV6));
        table.add("is_ipv4_string is_ipv4(s text) boolean", "Whether the text is an IPv4 address.")
                .java(row -> IpText.parseV4(row.text(0)) != null);
        table.add("is_ipv6_string is_ipv6(s text) boolean", "Whether the text is an IPv6 address.")
                .java(row -> IpText.parseV6(row.text(0)) != null);
        table.add(
                        "is_ip_address_in_range(address text, network text) boolean",
                        "Whether the address is in a network such as `10.0.0.0/8`.")
                .java(IpFunctions::isInRange);
        IpNumberFunctions.define(table);
    }

    static <T> T required(@Nullable T address, Row row, String kind) {
        if (address == null) {
            throw new TarnException(
                    ErrorCode.INVALID_ARGUMENT,
                    "Invalid " + kind + " value '" + row.text(0) + "'",
                    "Filter such rows out with is_ipv4 or is_ipv6.");
        }
        return address;
    }

    private static Scalar orElse(CallSite call, String parser, Object fallback) {
        return call.call("coalesce", call.call(parser, call.argument(0)), new Constant(fallback, call.resultType()));
    }

    private static boolean isInRange(Row row) {
        BigInteger address = required(number(row.text(0)), row, "IP");
        List<String> network = Splitter.on('/').splitToList(row.text(1));
        BigInteger prefix = number(network.get(0));
        int bits = width(network.get(0));
        Integer length = network.size() == 2 ? Ints.tryParse(network.get(1)) : null;
        if (prefix == null || length == null || length < 0 || length > bits) {
            throw new TarnException(
                    ErrorCode.INVALID_ARGUMENT,
                    "Invalid network '" + row.text(1) + "'",
                    "Write an address and a prefix length, as in 10.0.0.0/8.");
        }
        return bits == width(row.text(0)) && address.xor(prefix).bitLength() <= bits - length;
    }

    private static int width(String address) {
        return address.contains(":") ? 128 : 32;
    }

    private static @Nullable BigInteger number(String address) {
        Long version4 = IpText.parseV4(address);
        return version4 == null ? IpText.parseV6(address) : BigInteger.valueOf(version4);
    }
}
