package dev.tarn.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.hash.Hashing;
import com.google.common.io.BaseEncoding;
import com.google.common.primitives.Longs;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.time.Instant;
import java.util.List;

/**
 * Tokens that stand for a user's password until a stated time. Nothing is stored: a token is signed with the password's
 * hash and the warehouse's id, which no client sees. So it outlasts a restart, works on every server of the warehouse,
 * and ends when the password changes.
 */
public final class AccessTokens {
    private static final BaseEncoding TEXT = BaseEncoding.base64Url().omitPadding();

    private final Warehouse warehouse;
    private final String secret;

    AccessTokens(Warehouse warehouse, String secret) {
        this.warehouse = warehouse;
        this.secret = secret;
    }

    public String issue(Session session, Instant expiry) {
        String claim = "tarn~" + TEXT.encode(session.user().getBytes(UTF_8)) + "~" + expiry.getEpochSecond();
        return claim + "~" + TEXT.encode(sign(claim, session.passwordHash()));
    }

    /** A session for the token's user, under the rules of any login from this address. */
    public Session login(String token, String address) {
        List<String> parts = Splitter.on('~').splitToList(token);
        Long expiry = parts.size() == 4 ? Longs.tryParse(parts.get(2)) : null;
        if (expiry == null
                || expiry <= Instant.now().getEpochSecond()
                || !TEXT.canDecode(parts.get(1))
                || !TEXT.canDecode(parts.get(3))) {
            throw new TarnException(
                    ErrorCode.LOGIN_DENIED, "Access denied: the token has expired, or is not Tarn's", "Get a new one.");
        }
        String claim = token.substring(0, token.lastIndexOf('~'));
        return warehouse.login(
                new String(TEXT.decode(parts.get(1)), UTF_8),
                address,
                Credential.signature(TEXT.decode(parts.get(3)), hash -> sign(claim, hash)));
    }

    private byte[] sign(String claim, String passwordHash) {
        return Hashing.hmacSha256((secret + passwordHash).getBytes(UTF_8))
                .hashString(claim, UTF_8)
                .asBytes();
    }
}
