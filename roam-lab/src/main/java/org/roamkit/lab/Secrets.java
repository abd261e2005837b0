package org.roamkit.lab;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.regex.Pattern;

/** Unguessable words. They never come from the experiment's seed, which is published with its results. */
final class Secrets {
    /** A participant's token, or the experimenter's secret. */
    static final Pattern TOKEN = Pattern.compile("[0-9a-f]{32}");

    private static final SecureRandom RANDOM = new SecureRandom();

    private Secrets() {}

    static String token() {
        return hex(16);
    }

    /** The part of the participants' link that keeps strangers from enrolling. */
    static String linkCode() {
        return hex(8);
    }

    private static String hex(int bytes) {
        byte[] random = new byte[bytes];
        RANDOM.nextBytes(random);
        return HexFormat.of().formatHex(random);
    }

    /** A comparison whose duration tells nothing about the secret. */
    static boolean matches(String secret, String offered) {
        return MessageDigest.isEqual(offered.getBytes(StandardCharsets.UTF_8), secret.getBytes(StandardCharsets.UTF_8));
    }
}
