package dev.tarn.query.function;

import dev.tarn.query.plan.Scalar.Constant;
import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import dev.tarn.types.IpText;
import dev.tarn.types.ValueText;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** IPv6 addresses as 16 bytes, and the ranges of networks. */
final class IpNumberFunctions {
    private static final int BYTES = 16;
    private static final BigInteger MAPPED = BigInteger.valueOf(0xFFFF);

    private IpNumberFunctions() {}

    static void define(Entries table) {
        table.add(
                        "ipv6_string_to_num_or_null inet6_aton(s text) varbinary?",
                        "The 16 bytes of an IPv6 or a mapped IPv4 address, or NULL.")
                .java(row -> parsed(row.text(0)));
        table.add("ipv6_string_to_num(s text) varbinary", "The same; other text fails the statement.")
                .java(row -> IpFunctions.required(parsed(row.text(0)), row, "IPv6"));
        table.add("ipv6_string_to_num_or_default(s text) varbinary!", "The same, or 16 zeros.")
                .bind(call -> call.call(
                        "coalesce",
                        call.call("inet6_aton", call.argument(0)),
                        new Constant(new byte[BYTES], DataType.VARBINARY)));
        table.add("ipv6_num_to_string inet6_ntoa(b bytes) text?", "The address that 16 bytes hold, or NULL.")
                .java(row -> row.bytes(0).length == BYTES ? text(new BigInteger(1, row.bytes(0))) : null);
        table.add("ipv6_num_to_string inet6_ntoa(address ipv6) text")
                .bind(call -> call.functions().cast(call.argument(0), DataType.STRING));
        table.add(
                        "ipv6_from_uint128_string_or_null(s text) ipv6?",
                        "The address of a number from 0 to 2^128 - 1, or NULL.")
                .java(row -> row.text(0).matches("\\d{1,39}") && new BigInteger(row.text(0)).bitLength() <= 128
                        ? new BigInteger(row.text(0))
                        : null);
        table.add("is_ipv4_compat(b bytes) boolean", "Whether the 16 bytes are an address of the form `::1.2.3.4`.")
                .java(row -> hasPrefix(row.bytes(0), BigInteger.ZERO) && new BigInteger(row.bytes(0)).signum() != 0);
        table.add("is_ipv4_mapped(b bytes) boolean", "Whether they are an address of the form `::ffff:1.2.3.4`.")
                .java(row -> hasPrefix(row.bytes(0), MAPPED));
        table.add(
                        "cut_ipv6(address ipv6, bytes int, mapped_bytes int) text",
                        "With so many last bytes zero; the second count is for mapped IPv4 addresses.")
                .checked(IpNumberFunctions::cut);
        for (DataType type : List.of(DataType.IPV4, DataType.IPV6)) {
            DataType range = DataType.struct(List.of(new Field("min", type), new Field("max", type)));
            table.add(
                            "%1$s_cidr_to_range(address %1$s, bits int) struct".formatted(type),
                            "The `min` and `max` of the network with a prefix of so many bits.")
                    .bind(call -> call.returning(range).java(row -> range(row, call)));
        }
    }

    private static byte @Nullable [] parsed(String text) {
        BigInteger address = IpText.parseV6(text.contains(":") ? text : "::ffff:" + text);
        return address == null ? null : Arrays.copyOfRange(address.setBit(128).toByteArray(), 1, BYTES + 1);
    }

    private static String text(BigInteger address) {
        return ValueText.of(address, DataType.IPV6);
    }

    private static boolean hasPrefix(byte[] address, BigInteger prefix) {
        return address.length == BYTES
                && new BigInteger(1, address).shiftRight(32).equals(prefix);
    }

    private static int upTo(int most, Row row, int index, CallSite call) {
        if (row.integer(index) < 0 || row.integer(index) > most) {
            throw call.invalid(index, "is " + row.integer(index), "Give a number from 0 to " + most + ".");
        }
        return (int) row.integer(index);
    }

    private static String cut(Row row, CallSite call) {
        BigInteger address = (BigInteger) row.get(0);
        int plain = upTo(BYTES, row, 1, call);
        int mapped = upTo(BYTES, row, 2, call);
        int bits = Byte.SIZE * (address.shiftRight(32).equals(MAPPED) ? mapped : plain);
        return text(address.shiftRight(bits).shiftLeft(bits));
    }

    private static List<?> range(Row row, CallSite call) {
        boolean wide = row.get(0) instanceof BigInteger;
        int width = wide ? 128 : 32;
        BigInteger hosts =
                BigInteger.ONE.shiftLeft(width - upTo(width, row, 1, call)).subtract(BigInteger.ONE);
        BigInteger first = row.exact(0).toBigInteger().andNot(hosts);
        return wide
                ? List.of(first, first.or(hosts))
                : List.of(first.longValue(), first.or(hosts).longValue());
    }
}
