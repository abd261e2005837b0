package org.roamkit.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A reader can reach every page, and no link leads nowhere. */
class LinksTest {
    @Test
    void everyLinkLeadsToAFileAndItsHeading() throws IOException {
        assertThat(Page.all().stream()
                        .flatMap(page -> page.links().stream()
                                .filter(link -> !link.contains("://") && !leadsSomewhere(page, link))
                                .map(link -> page + ": " + link)))
                .isEmpty();
    }

    private static boolean leadsSomewhere(Page page, String link) {
        String[] parts = link.split("#", 2);
        Path from = Page.ROOT.resolve(page.name());
        Path file = parts[0].isEmpty() ? from : from.resolveSibling(parts[0]).normalize();
        return Files.exists(file)
                && (parts.length == 1 || Page.read(file).anchors().contains(parts[1]));
    }

    @Test
    void theReadmeListsEveryPage() throws IOException {
        List<String> listed = Page.read(Page.ROOT.resolve("README.md")).links();
        assertThat(Page.all().stream().map(Page::name))
                .filteredOn(name -> name.startsWith("docs/") && !listed.contains(name))
                .isEmpty();
    }
}
