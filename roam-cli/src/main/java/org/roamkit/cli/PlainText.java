package org.roamkit.cli;

import java.io.IOException;
import java.io.Writer;

/** Users' text may hold control characters, which a terminal would obey. This prints a space for each but line ends. */
final class PlainText extends Writer {
    private final Writer out;

    PlainText(Writer out) {
        this.out = out;
    }

    static String of(String text) {
        char[] plain = text.toCharArray();
        for (int i = 0; i < plain.length; i++) {
            boolean endsLine = plain[i] == '\n' || text.startsWith("\r\n", i);
            plain[i] = Character.isISOControl(plain[i]) && !endsLine ? ' ' : plain[i];
        }
        return new String(plain);
    }

    @Override
    public void write(char[] text, int from, int length) throws IOException {
        out.write(of(new String(text, from, length)));
    }

    @Override
    public void flush() throws IOException {
        out.flush();
    }

    @Override
    public void close() throws IOException {
        out.close();
    }
}
