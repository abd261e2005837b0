package org.roamkit.report;

import java.util.List;

/** A piece of a page. All text is plain: the template escapes it. */
sealed interface Block
        permits Block.Heading,
                Block.Headline,
                Block.Paragraph,
                Block.Items,
                Block.Folded,
                Block.Pictures,
                Figure,
                Grid {
    record Heading(String text) implements Block {}

    /** An answer, set apart so that it is read first. */
    record Headline(String text) implements Block {}

    record Paragraph(String text) implements Block {}

    record Items(List<String> texts) implements Block {}

    /** Detail that is shown on a click, and printed only then. */
    record Folded(String summary, List<Block> blocks) implements Block {}

    record Pictures(List<Picture> pictures, String caption) implements Block {}

    record Picture(String label, String dataUri) {}
}
