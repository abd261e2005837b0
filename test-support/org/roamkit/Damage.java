package org.roamkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.Random;

/** Seeded damage to a valid input, for fuzzing a parser. */
public final class Damage {
    private static final byte[] MEANINGFUL = ",;:=\t \n\r\"'[]{}.-+e0919#\\".getBytes(UTF_8);

    private Damage() {}

    /** The bytes with up to four runs of them deleted, doubled or replaced. */
    public static byte[] to(byte[] valid, Random random) {
        byte[] bytes = valid;
        for (int left = random.nextInt(1, 5); left > 0 && bytes.length > 0; left--) {
            int at = random.nextInt(bytes.length);
            int end = Math.min(bytes.length, at + random.nextInt(random.nextBoolean() ? 3 : 20));
            var damaged = new ByteArrayOutputStream();
            damaged.write(bytes, 0, at);
            switch (random.nextInt(6)) {
                case 0 -> damaged.write(random.nextInt(256));
                case 1 -> {
                    damaged.write(bytes, at, end - at);
                    damaged.write(bytes, at, end - at);
                }
                case 2 -> {}
                default -> damaged.write(MEANINGFUL[random.nextInt(MEANINGFUL.length)]);
            }
            damaged.write(bytes, end, bytes.length - end);
            bytes = damaged.toByteArray();
        }
        return bytes;
    }

    public static String to(String valid, Random random) {
        return new String(to(valid.getBytes(UTF_8), random), UTF_8);
    }
}
