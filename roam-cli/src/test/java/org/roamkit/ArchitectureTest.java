package org.roamkit;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.conditions.ArchConditions.be;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.constantpool.StringEntry;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.Test;
import org.roamkit.io.FitTables;
import org.roamkit.io.OutputFolder;
import org.roamkit.model.Families;
import org.roamkit.model.Family;
import org.roamkit.model.Model;

/** Data flows one way, as docs/developing.md draws it. */
class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("org.roamkit");

    /** Each package may use these, and whatever these may use. */
    private static final Map<String, List<String>> MAY_USE = Map.ofEntries(
            Map.entry("numeric", List.of()),
            Map.entry("study", List.of()),
            Map.entry("table", List.of()),
            Map.entry("model", List.of("study", "numeric")),
            Map.entry("fit", List.of("model")),
            Map.entry("evidence", List.of("fit")),
            Map.entry("learning", List.of("model")),
            Map.entry("inference", List.of("fit")),
            Map.entry("population", List.of("fit")),
            Map.entry("scaling", List.of("model")),
            Map.entry("stimulus", List.of("study", "numeric")),
            Map.entry("vision", List.of("study", "numeric")),
            Map.entry("task", List.of("stimulus")),
            Map.entry("results", List.of("table", "inference", "population", "scaling", "stimulus", "vision", "task")),
            Map.entry("folder", List.of("results")),
            Map.entry("io", List.of("folder")),
            Map.entry("workflow", List.of("io")),
            Map.entry("lab", List.of("workflow")),
            Map.entry("paper", List.of("workflow")),
            Map.entry("report", List.of("paper")),
            Map.entry("bridge", List.of("workflow")),
            Map.entry("cli", List.of("report", "bridge", "lab")));

    private static Set<String> reach(String name) {
        Set<String> reached = new HashSet<>(Set.of(name));
        MAY_USE.get(name).forEach(next -> reached.addAll(reach(next)));
        return reached;
    }

    @Test
    void packagesUseOnlyWhatTheyMay() {
        assertThat(MAY_USE.keySet())
                .containsAll(CLASSES.getPackage("org.roamkit").getSubpackages().stream()
                        .map(each -> each.getRelativeName())
                        .toList());
        for (String name : MAY_USE.keySet()) {
            String[] forbidden = MAY_USE.keySet().stream()
                    .filter(other -> !reach(name).contains(other))
                    .map(other -> "org.roamkit." + other + "..")
                    .toArray(String[]::new);
            noClasses()
                    .that()
                    .resideInAPackage("org.roamkit." + name + "..")
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(forbidden)
                    .allowEmptyShould(true)
                    .check(CLASSES);
        }
    }

    @Test
    void readingKnowsNothingOfWriting() {
        noClasses()
                .that()
                .resideInAPackage("org.roamkit.io")
                .and()
                .doNotBelongToAnyOf(OutputFolder.class, FitTables.class)
                .should()
                .dependOnClassesThat(resideInAnyPackage("org.roamkit.results", "org.roamkit.folder")
                        .or(belongToAnyOf(OutputFolder.class, FitTables.class)))
                .check(CLASSES);
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching("org.roamkit.(*)..").should().beFreeOfCycles().check(CLASSES);
    }

    /** The families themselves; the paper's analyses and figures; the default choice of models; and the baseline. */
    private static final Pattern MAY_NAME_MODELS = Pattern.compile("org\\.roamkit\\.((evidence|learning|paper)\\..*"
            + "|report\\.(ReproduceReport|ModelSketch)|cli\\.ReproduceCommand|inference\\.ModelChoice|model\\.Model)");

    /** Code that knows a model by its name, or a parameter by its prefix, would pass over a user's own. */
    @Test
    void onlyAFamilyKnowsItsNamesAndPrefixes() {
        classes()
                .that(describe(
                        "are outside the families",
                        type -> !MAY_NAME_MODELS.matcher(type.getName()).matches()))
                .should(be(describe(
                        "free of names and prefixes", type -> namesIn(type).isEmpty())))
                .check(CLASSES);
    }

    @Test
    void namesAndPrefixesAreFoundWhereTheyAreTested() {
        record Offender(Model model, String parameter) {
            boolean isSpecial() {
                return "rxm2".equals(model.spec()) || parameter.startsWith("alpha.");
            }
        }
        assertThat(new Offender(Model.parse("rxm2"), "c").isSpecial()).isTrue();
        assertThat(namesIn(new ClassFileImporter().importClass(Offender.class)))
                .containsExactlyInAnyOrder("rxm2", "alpha.");
    }

    /** ArchUnit does not see literals, so they are read from the class file. */
    private static List<String> namesIn(JavaClass type) {
        String file = "/" + type.getName().replace('.', '/') + ".class";
        try (InputStream bytes = ArchitectureTest.class.getResourceAsStream(file)) {
            return StreamSupport.stream(
                            ClassFile.of()
                                    .parse(bytes.readAllBytes())
                                    .constantPool()
                                    .spliterator(),
                            false)
                    .filter(StringEntry.class::isInstance)
                    .map(entry -> ((StringEntry) entry).stringValue())
                    .filter(text ->
                            Families.all().stream().filter(Families::isBuiltIn).anyMatch(family -> isOf(family, text)))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static boolean isOf(Family family, String text) {
        return text.replaceFirst("\\d*(:\\w+=.*)?$", "").equals(family.name())
                || (text.endsWith(".")
                        && family.parameters().stream()
                                .anyMatch(each -> each.name().startsWith(text)));
    }
}
