package org.roamkit;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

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
            Map.entry("scaling", List.of("study", "numeric")),
            Map.entry("stimulus", List.of("study", "numeric")),
            Map.entry("vision", List.of("study", "numeric")),
            Map.entry("task", List.of("study", "numeric")),
            Map.entry("io", List.of("table", "inference", "scaling", "stimulus", "vision", "task")),
            Map.entry("workflow", List.of("io")),
            Map.entry("lab", List.of("workflow")),
            Map.entry("paper", List.of("workflow")),
            Map.entry("report", List.of("paper")),
            Map.entry("cli", List.of("report", "lab")));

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
    void packagesHaveNoCycles() {
        slices().matching("org.roamkit.(*)..").should().beFreeOfCycles().check(CLASSES);
    }
}
