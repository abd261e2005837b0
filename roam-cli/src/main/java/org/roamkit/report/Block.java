package org.roamkit.report;

import java.util.List;

/** A piece of a page. All text is plain: the template escapes it. */
sealed interface Block
        permits Block.Heading,
                Block.Subheading,
                Block.Headline,
                Block.Paragraph,
                Block.Items,
                Block.Definitions,
                Block.Link,
                Block.Folded,
                Block.Pictures,
                Figure,
                Grid {

    /** Begins a section, which the page's contents list. */
    record Heading(String text) implements Block {
        String anchor() {
            return "s" + Integer.toHexString(text.hashCode());
        }
    }

    record Subheading(String text) implements Block {}

    /** An answer, set apart so that it is read first. */
    record Headline(String text) implements Block {}

    record Paragraph(String text) implements Block {}

    record Items(List<String> texts) implements Block {}

    record Definitions(List<Definition> all) implements Block {}

    record Definition(String term, String meaning) {}

    /** To another file of the same results folder, whose name is never a user's text. */
    record Link(String file, String about) implements Block {}

    /** Detail that a screen shows on a click. It is always printed. */
    record Folded(String summary, List<Block> blocks) implements Block {}

    record Pictures(List<Picture> pictures, String caption) implements Block {}

    record Picture(String label, String dataUri) {}
}
