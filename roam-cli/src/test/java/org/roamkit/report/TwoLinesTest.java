package org.roamkit.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class TwoLinesTest {
    @Test
    void aLongLabelIsDrawnWholeAndStaysText() {
        String svg = Charts.strips(
                        List.of("exemplar, ratio rule with scaling", "linear boundary on <b>$1</b> & \"x\""),
                        new double[][] {{1}, {2}})
                .svg("id", false);
        assertThat(svg)
                .contains(
                        ">exemplar, ratio rule</tspan>",
                        ">with scaling</tspan>",
                        "&lt;b&gt;$1&lt;/b&gt; &amp; &quot;x&quot;")
                .doesNotContain("<b>");
    }
}
