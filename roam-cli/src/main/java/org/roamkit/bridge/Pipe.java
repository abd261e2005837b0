package org.roamkit.bridge;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.apache.commons.io.IOUtils;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * The standard input and output that join Roam to a script. Each way, a message is one line of JSON; only a model's
 * probabilities come as bytes. Any thread may send.
 */
final class Pipe {
    /** Escapes all but ASCII, so that no locale can misread it. */
    static final JsonMapper JSON =
            JsonMapper.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();

    /** Followed by an int and so many doubles. */
    private static final int NUMBERS = '#';

    private final InputStream in;
    private final OutputStream out;
    private final BlockingQueue<JsonNode> requests = new LinkedBlockingQueue<>();
    private final Queue<CompletableFuture<DoubleBuffer>> unanswered = new ConcurrentLinkedQueue<>();

    Pipe(InputStream in, OutputStream out) {
        this.in = new BufferedInputStream(in, 1 << 16);
        this.out = out;
    }

    /** Reads until the script closes its end, whether or not a command is running. */
    void listen() throws IOException {
        for (int first; (first = in.read()) >= 0; ) {
            if (first == NUMBERS) {
                int count = read(Integer.BYTES).getInt();
                DoubleBuffer numbers =
                        read(Math.multiplyExact(count, Double.BYTES)).asDoubleBuffer();
                unanswered.remove().complete(numbers);
            } else {
                requests.add(JSON.readTree(lineFrom(first)));
            }
        }
    }

    private ByteBuffer read(int bytes) throws IOException {
        return ByteBuffer.wrap(IOUtils.readFully(in, bytes)).order(ByteOrder.LITTLE_ENDIAN);
    }

    private byte[] lineFrom(int first) throws IOException {
        var line = new ByteArrayOutputStream();
        for (int next = first; next != '\n'; next = in.read()) {
            if (next < 0) {
                throw new EOFException();
            }
            line.write(next);
        }
        return line.toByteArray();
    }

    /** Waits for the next call. */
    JsonNode request() throws InterruptedException {
        return requests.take();
    }

    synchronized void send(String kind, Object content) {
        try {
            out.write(JSON.writeValueAsBytes(Map.of(kind, content)));
            out.write('\n');
            out.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The script answers in the order of the questions, so one thread can ask while it is busy with another's. */
    synchronized CompletableFuture<DoubleBuffer> ask(String kind, Object content) {
        var answer = new CompletableFuture<DoubleBuffer>();
        unanswered.add(answer);
        send(kind, content);
        return answer;
    }
}
