package org.roamkit.table;

import java.io.IOException;
import java.nio.ByteBuffer;
import us.hebi.matlab.mat.format.BufferAllocator;
import us.hebi.matlab.mat.format.Mat5Reader;
import us.hebi.matlab.mat.format.Mat5Tag;
import us.hebi.matlab.mat.format.Mat5Type;
import us.hebi.matlab.mat.types.Array;
import us.hebi.matlab.mat.types.Source;

/** The library makes room for whatever a MAT-file declares. This charges each such request to an allowance first. */
final class BoundedMatReader extends Mat5Reader {
    /** About what the library's objects for one array take. */
    private static final int BYTES_FOR_AN_ARRAY = 200;

    private static final int DEEPEST = 50;

    static final class Allowance implements BufferAllocator {
        private long left;
        private int depth;

        Allowance(long bytes) {
            left = bytes;
        }

        boolean isSpent() {
            return left < 0;
        }

        private void spend(double bytes) {
            left = bytes < 0 || bytes > left ? -1 : left - (long) bytes;
            if (isSpent()) {
                throw new IllegalStateException("past the limit");
            }
        }

        @Override
        public ByteBuffer allocate(int bytes) {
            spend(bytes);
            return ByteBuffer.allocate(bytes);
        }

        @Override
        public void release(ByteBuffer buffer) {}
    }

    private final Allowance allowance;

    BoundedMatReader(Source source, Allowance allowance) {
        super(source);
        this.allowance = allowance;
        setBufferAllocator(allowance);
        disableSubsystemProcessing();
    }

    @Override
    protected Mat5Reader createChildReader(Source inflated) {
        return new BoundedMatReader(inflated, allowance);
    }

    @Override
    protected Mat5Tag readTagWithExpectedType(Mat5Type expected) throws IOException {
        Mat5Tag tag = super.readTagWithExpectedType(expected);
        // An array's bytes are charged as its parts are read.
        allowance.spend(expected == Mat5Type.Matrix ? 0 : tag.getNumBytes());
        return tag;
    }

    @Override
    protected Array readCell(EntryHeader header) throws IOException {
        allowance.spend((double) BYTES_FOR_AN_ARRAY * header.getNumElements());
        return super.readCell(header);
    }

    @Override
    protected Array[][] readValues(EntryHeader header, int fields, String[] names) throws IOException {
        allowance.spend((double) BYTES_FOR_AN_ARRAY * header.getNumElements() * Math.max(fields, 1));
        return super.readValues(header, fields, names);
    }

    @Override
    protected Array readNestedArray() throws IOException {
        if (++allowance.depth > DEEPEST) {
            throw new IOException("nested too deeply");
        }
        Array nested = super.readNestedArray();
        allowance.depth--;
        return nested;
    }
}
