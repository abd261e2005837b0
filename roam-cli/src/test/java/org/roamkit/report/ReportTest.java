package org.roamkit.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.StringEscapeUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.roamkit.cli.Run;
import org.roamkit.io.ImageFile;
import org.roamkit.model.Model;
import org.w3c.dom.Document;

class ReportTest {
    @TempDir
    Path temp;

    private Path out;

    /** Runs a command, checks that every figure was drawn and is well-formed, and returns the page. */
    private String report(Object... words) throws Exception {
        out = Files.createTempDirectory(temp, "out");
        Run.ok(Stream.concat(Stream.of(words), Stream.of("--out", out)).toArray());
        String page = Files.readString(out.resolve("report.html"));
        assertThat(page).doesNotContain("Could not be drawn", "NaN", "Infinity");
        for (String name : files("figures").keySet()) {
            assertThat(svg(name).getElementsByTagName("text").getLength())
                    .as(name)
                    .isGreaterThan(2);
            assertThat(download(page, name))
                    .isEqualTo(Files.readString(out.resolve("figures").resolve(name)));
        }
        if (Files.exists(out.resolve("tables"))) {
            files("tables")
                    .forEach((name, latex) -> assertThat(download(page, name)).isEqualTo(latex));
        }
        return page;
    }

    /** What a link of the page holds. */
    private static String download(String page, String name) {
        String uri = StringUtils.substringBetween(page, "download=\"" + name + "\" href=\"data:", "\"");
        return new String(Base64.getDecoder().decode(uri.substring(uri.indexOf(',') + 1)), StandardCharsets.UTF_8);
    }

    private static String section(String page, String heading) {
        return StringEscapeUtils.unescapeHtml4(
                StringUtils.substringBefore(StringUtils.substringAfter(page, heading + "</h2>"), "<h2"));
    }

    private Document svg(String name) throws Exception {
        return DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(out.resolve("figures").resolve(name).toFile());
    }

    private Map<String, String> files(String folder) throws IOException {
        Map<String, String> files = new TreeMap<>();
        try (Stream<Path> paths = Files.list(out.resolve(folder))) {
            for (Path path : paths.toList()) {
                files.put(path.getFileName().toString(), Files.readString(path));
            }
        }
        return files;
    }

    private Path study(int subjects, List<String> features, String... categories) throws IOException {
        return Studies.write(
                temp.resolve("study"), List.of("p1", "p2", "p3").subList(0, subjects), features, List.of(categories));
    }

    @Test
    void showsEveryCheckThatWasRunAndIsTheSameEachTime() throws Exception {
        Object[] command = {
            "fit",
            study(3, List.of("x", "y", "z"), "A", "B"),
            "--models",
            "gcm,pbi,rxm1",
            "--cross-validate",
            3,
            "--bootstrap",
            3,
            "--count",
            "paper"
        };
        String page = report(command);
        assertThat(files("figures").keySet().stream().map(name -> name.replace(".svg", "")))
                .containsExactlyInAnyOrder(
                        "aic-differences",
                        "stored-exemplars",
                        "observed-predicted",
                        "responses",
                        "attention",
                        "boundaries",
                        "criteria",
                        "random-effects",
                        "cross-validation",
                        "intervals",
                        "test-of-fit");
        assertThat(page).contains("3-fold cross-validation", "refitted to 3 samples", "one parameter fewer", "probit");
        double aic = Double.parseDouble(
                Run.rows(out.resolve("comparison.csv")).getFirst().get("median_aic"));
        assertThat(page).contains(">" + Words.number(aic, 2) + "<");
        assertThat(files("tables").get("comparison.tex")).contains(Words.number(aic, 2));
        assertThat(report(command)).isEqualTo(page);
    }

    @Test
    void theLeadingModelsAreThoseThatFitAndKeepTheirColours() throws Exception {
        // A boundary on y or z alone explains little, though it is named first.
        String page = report(
                "fit",
                study(2, List.of("x", "y", "z"), "A", "B"),
                "--models",
                "pbi:features=y,pbi:features=z,gcm,wpsm,pbi");
        String blue = "rgb(0,114,178)";
        String vermilion = "rgb(213,94,0)";
        String green = "rgb(0,158,115)";
        String pink = "rgb(204,121,167)";
        String orange = "rgb(230,159,0)";
        // They are third, fourth and fifth in the palette, as in a figure of all five.
        assertThat(files("figures").get("responses.svg"))
                .contains(green, pink, orange)
                .doesNotContain(blue, vermilion);
        assertThat(page).contains("best for both subjects");
    }

    @Test
    void usersTextStaysText() throws Exception {
        Path study = Studies.hostile(temp.resolve("study"));
        String page = report("fit", study, "--models", "gcm,pbi:features=y&z", "--bootstrap", 2);
        assertThat(page).doesNotContain("<script", "<b>x", "<i>").contains("&lt;script&gt;alert(1)&lt;/script&gt;");
        assertThat(svg("intervals.svg").getDocumentElement().getTextContent())
                .contains(Studies.SCRIPT, Studies.HOSTILE.get(1), Studies.HOSTILE.get(3));
        assertThat(files("figures").keySet()).allMatch(name -> name.matches("[a-z-]+\\.svg"));
        assertThat(files("tables").get("comparison.tex")).contains("y\\&z");
        assertThat(Latex.escape(Studies.SCRIPT + "\\input{a_b}%\n"))
                .isEqualTo(
                        "\\textless{}script\\textgreater{}alert(1)\\textless{}/script\\textgreater{}\\textbackslash{}input\\{a\\_b\\}\\% ");
    }

    @Test
    void oneFeatureOneSubjectAndOneModelClaimNoComparison() throws Exception {
        String page = report("fit", study(1, List.of("x"), "A", "B"), "--models", "guess");
        assertThat(files("figures")).containsOnlyKeys("observed-predicted.svg", "responses.svg", "boundaries.svg");
        assertThat(page).doesNotContain("Wilcoxon", "probit", "bootstrap", "convex hull");
    }

    @Test
    void eachGroupOfAStudyWithThreeCategoriesGetsASection() throws Exception {
        String page = report("fit", study(2, List.of("x", "y"), "A", "B", "C"), "--models", "gcm,pbi", "--by", "block");
        assertThat(page)
                .contains(">In block 0</h2>", ">In block 1</h2>", "Luce", "multinomial")
                .doesNotContain("probit");
        assertThat(files("figures").get("boundaries-1.svg")).contains(">C</text>");
        assertThat(files("tables")).containsKeys("overview.tex", "comparison-1.tex", "comparison-2.tex");
    }

    @Test
    void takesInImagesAndNoOtherFiles() throws Exception {
        Path study = Files.createDirectory(temp.resolve("study"));
        ImageFile.writePng(new BufferedImage(8, 8, BufferedImage.TYPE_BYTE_GRAY), study.resolve("a.png"));
        Files.writeString(study.resolve("b.png"), "private notes");
        Files.writeString(study.resolve("stimuli.csv"), "stimulus,category,image,x\na,A,a.png,1\nb,B,b.png,2\n");
        Files.writeString(study.resolve("responses.csv"), "subject,stimulus,response\np,a,A\np,b,B\n");
        // Two trials also leave AICc infinite.
        assertThat(report("fit", study, "--models", "gcm,pbi"))
                .containsOnlyOnce("<img")
                .contains("data:image/png;base64,", "no PNG or JPEG images: 1.", "AICc does not exist");
    }

    @Test
    void saysWhichDataWereUsedWhatEachPersonDidAndWhatTheTermsMean() throws Exception {
        Path study = study(3, List.of("x", "y"), "A", "B");
        Files.writeString(
                study.resolve("responses.csv"),
                Files.readString(study.resolve("responses.csv")).replace(",A,", ",f,"));
        String page = report(
                "fit",
                study,
                "--models",
                "gcm:r=1,pbi",
                "--where",
                "block=1",
                "--where",
                "subject!=p2",
                "--recode",
                "f=A");

        assertThat(page)
                .contains(
                        "<h1>Models of categorization: study (block = 1 and subject other than p2)",
                        "Linear decision boundary: a straight line");
        assertThat(section(page, "Which data were analysed"))
                .contains("block = 1 and subject other than p2", "f as A", "responses.csv");
        assertThat(section(page, "Methods"))
                .contains("with block = 1 and subject other than p2", "recoded (f as A)", "were city-block", "flagged");
        for (Map<String, String> row : Run.rows(out.resolve("parameters.csv"))) {
            String name = row.get("parameter");
            if (Model.parse(row.get("model")).declaration(name).isPresent()) {
                assertThat(section(page, "What each person did"))
                        .contains(name + Words.NO_BREAK + Words.estimate(Double.parseDouble(row.get("value"))));
                assertThat(section(page, Glossary.HEADING))
                        .contains(Model.parse(row.get("model"))
                                .declaration(name)
                                .orElseThrow()
                                .meaning());
            }
        }
    }

    @Test
    void aMapGivesEveryonesObservedAndPredictedPercentages() throws Exception {
        report("fit", study(3, List.of("x", "y"), "A", "B"), "--models", "pbi");
        // By stimulus: its trials, its A responses, and the A responses that are expected.
        Map<String, double[]> sums = new TreeMap<>();
        for (Map<String, String> row : Run.rows(out.resolve("predictions.csv"))) {
            if ("A".equals(row.get("category"))) {
                double trials = Double.parseDouble(row.get("trials"));
                double[] own = sums.computeIfAbsent(row.get("stimulus"), _ -> new double[3]);
                own[0] += trials;
                own[1] += Double.parseDouble(row.get("count"));
                own[2] += trials * Double.parseDouble(row.get("predicted"));
            }
        }
        List<String> texts = Pattern.compile(">(\\d+)</text>")
                .matcher(files("figures").get("responses.svg"))
                .results()
                .map(found -> found.group(1))
                .toList();
        assertThat(sums).hasSize(9);
        for (int kind : List.of(1, 2)) {
            assertThat(texts)
                    .containsSequence(sums.values().stream()
                            .map(own -> Long.toString(Math.round(100 * own[kind] / own[0])))
                            .toList());
        }
    }

    @Test
    void pooledDataAreNobodysOwn() throws Exception {
        String page = report("fit", study(2, List.of("x", "y"), "A", "B"), "--models", "gcm,pbi", "--pool");
        assertThat(StringEscapeUtils.unescapeHtml4(page))
                .contains("Subjects pooled")
                .doesNotContain("the subject", "this subject", "subject's", "ach person");
    }

    @Test
    void canBeSkipped() throws IOException {
        Run.ok("fit", study(1, List.of("x"), "A", "B"), "--models", "pbi", "--no-report", "--out", temp.resolve("out"));
        assertThat(temp.resolve("out/fits.csv")).exists();
        assertThat(temp.resolve("out")).isDirectoryNotContaining("glob:**/{report.html,figures,tables}");
    }

    @Test
    void recoveryShowsConfusionParametersAndTrials() throws Exception {
        String page = report(
                "recover",
                study(1, List.of("x", "y"), "A", "B"),
                "--models",
                "gcm,pbi",
                "--simulations",
                5,
                "--trials",
                "5,20");
        assertThat(files("figures"))
                .containsOnlyKeys(
                        "recovery-by-trials.svg",
                        "confusion-5.svg",
                        "confusion-20.svg",
                        "parameters-1.svg",
                        "parameters-2.svg");
        assertThat(files("figures").values()).allMatch(svg -> svg.contains("simulated data"));
        assertThat(page)
                .contains(
                        "5 or 20 trials",
                        "Model recovery: study",
                        "The design had 9 stimuli in 2 categories",
                        "how fast similarity");
    }

    @Test
    void scalingShowsBothTasksAgainstTheTarget() throws Exception {
        Path study = study(1, List.of("x", "y"), "A", "B");
        var pairs = new StringBuilder("subject,a,b,rating\n");
        var triads = new StringBuilder("subject,anchor,a,b,choice\n");
        for (int a = 0; a < 9; a++) {
            for (int b = 0; b < a; b++) {
                pairs.append(Studies.SCRIPT + ",s" + a + ",s" + b + "," + (9 - a + b) + "\n");
                for (int c = 0; c < b; c++) {
                    triads.append(Studies.SCRIPT + ",s" + b + ",s" + a + ",s" + c + ",s"
                            + (a - b + c % 2 < b - c ? a : c) + "\n");
                }
            }
        }
        Files.writeString(study.resolve("pairs.csv"), pairs);
        Files.writeString(study.resolve("triads.csv"), triads);
        assertThat(report("scale", study, "--target", study, "--dims", "1-2", "--starts", 2))
                .doesNotContain("<script");
        assertThat(files("figures"))
                .containsOnlyKeys(
                        "configuration.svg",
                        "configuration-space2.svg",
                        "shepard.svg",
                        "scree.svg",
                        "chance.svg",
                        "pairs-against-triads.svg");
        assertThat(files("tables")).containsKeys("dimensions.tex", "fit.tex");
        Files.writeString(study.resolve("more.csv"), pairs.toString().replace(Studies.SCRIPT, "p2"));
        assertThat(report("scale", study.resolve("pairs.csv"), study.resolve("more.csv"), "--dims", 2, "--individual"))
                .doesNotContain("<script")
                .contains("same_weights");
        assertThat(files("tables").get("scaling.tex"))
                .contains("\\textless{}script")
                .doesNotContain("<");
        assertThat(report("scale", study.resolve("pairs.csv"), "--dims", 1)).doesNotContain("target", "Triads");
    }
}
