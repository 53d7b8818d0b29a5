package dev.tarn.mysql;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;

/** The server's certificate, and whether clients must use it. */
public final class Tls {
    private final SSLContext context;
    private final boolean required;

    private Tls(SSLContext context, boolean required) {
        this.context = context;
        this.required = required;
    }

    /** Reads PEM files, which may be one and the same: a chain with the server's certificate first, and its key. */
    public static Tls fromPem(Path certificates, Path key, boolean required) {
        List<byte[]> chainBlocks = blocks(certificates, "CERTIFICATE", "Name a PEM file of certificates.");
        List<byte[]> keyBlocks =
                blocks(key, "PRIVATE KEY", "Convert the key with: openssl pkcs8 -topk8 -nocrypt -in OLD -out NEW");
        try {
            CertificateFactory x509 = CertificateFactory.getInstance("X.509");
            Certificate[] chain = new Certificate[chainBlocks.size()];
            for (int index = 0; index < chain.length; index++) {
                chain[index] = x509.generateCertificate(new ByteArrayInputStream(chainBlocks.get(index)));
            }
            PrivateKey secret = KeyFactory.getInstance(chain[0].getPublicKey().getAlgorithm())
                    .generatePrivate(new PKCS8EncodedKeySpec(keyBlocks.get(0)));
            checkPair(secret, chain[0].getPublicKey());
            return new Tls(context(secret, chain), required);
        } catch (GeneralSecurityException | IOException failure) {
            throw invalid(
                            "Cannot use the certificate '" + certificates + "' with the key '" + key + "': "
                                    + failure.getMessage(),
                            "Give the key of the file's first certificate.")
                    .because(failure);
        }
    }

    private static List<byte[]> blocks(Path file, String label, String fix) {
        try {
            List<byte[]> blocks = Pattern.compile("-----BEGIN " + label + "-----([^-]*)-----END")
                    .matcher(Files.readString(file, ISO_8859_1))
                    .results()
                    .map(block -> Base64.getMimeDecoder().decode(block.group(1)))
                    .toList();
            if (blocks.isEmpty()) {
                throw invalid("'" + file + "' has no BEGIN " + label + " line", fix);
            }
            return blocks;
        } catch (IOException | IllegalArgumentException failure) {
            throw invalid("Cannot read '" + file + "' as PEM", "Check its name and permissions.")
                    .because(failure);
        }
    }

    /** Java takes any key with any certificate, and every client would then fail obscurely. */
    private static void checkPair(PrivateKey secret, PublicKey known) throws GeneralSecurityException {
        Signature signature = Signature.getInstance(
                switch (known.getAlgorithm()) {
                    case "RSA" -> "SHA256withRSA";
                    case "EC" -> "SHA256withECDSA";
                    default -> known.getAlgorithm();
                });
        signature.initSign(secret);
        byte[] signed = signature.sign();
        signature.initVerify(known);
        if (!signature.verify(signed)) {
            throw new GeneralSecurityException("they do not belong together");
        }
    }

    private static SSLContext context(PrivateKey secret, Certificate[] chain)
            throws GeneralSecurityException, IOException {
        char[] noPassword = {};
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        store.setKeyEntry("server", secret, noPassword, chain);
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(store, noPassword);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), null, null);
        return context;
    }

    private static TarnException invalid(String reason, String fix) {
        return new TarnException(ErrorCode.INVALID_ARGUMENT, reason, fix);
    }

    public SSLContext context() {
        return context;
    }

    boolean isRequired() {
        return required;
    }

    /** TLS reads through {@code input}, which may hold the start of its handshake already. */
    Socket accept(Socket socket, InputStream input) throws IOException {
        SSLSocket secured = (SSLSocket) context.getSocketFactory().createSocket(socket, input, true);
        secured.setEnabledProtocols(new String[] {"TLSv1.3", "TLSv1.2"});
        secured.startHandshake();
        return secured;
    }
}
