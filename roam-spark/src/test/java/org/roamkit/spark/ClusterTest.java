package org.roamkit.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.roamkit.spark.Standalone.ROOT;
import static org.roamkit.spark.Standalone.waitUntil;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.roamkit.ManualsModels;
import org.roamkit.Version;

/** The roam command against a real cluster. It needs {@code scripts/build spark} first. */
@Timeout(300)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ClusterTest {
    private static final List<String> RECOVER =
            List.of("recover", "experiment2", "--set=rot15", "--models=gcm,pbi,rxm1", "--simulations=300");
    private static final List<String> FIT = List.of(
            "fit",
            ROOT.resolve("examples/experiment2").toString(),
            "--where=set=rot15",
            "--models=gcm,pbi",
            "--cross-validate=2",
            "--bootstrap=20");

    @TempDir
    static Path root;

    private static Standalone cluster;

    /** A run whose output folder and log have this name. */
    private record Run(String name, Process process) {
        static Run start(String name, ProcessBuilder command) throws IOException {
            command.command().add("--out=" + root.resolve(name));
            return new Run(
                    name,
                    command.redirectErrorStream(true)
                            .redirectOutput(root.resolve(name + ".log").toFile())
                            .start());
        }

        String endsWith(int exit) throws InterruptedException {
            int actual = process.waitFor();
            String log = Standalone.read(root.resolve(name + ".log"));
            assertThat(actual).as(log).isEqualTo(exit);
            return log;
        }

        String isRefused() throws InterruptedException {
            String message = endsWith(2);
            assertThat(message.lines()).hasSizeBetween(1, 2);
            return message;
        }

        boolean hasRecordedWork() {
            String[] journals =
                    root.resolve(name).resolve(".resume-recover").toFile().list();
            return journals != null && journals.length > 0;
        }

        void givesTheTablesOf(String other) throws IOException, InterruptedException {
            endsWith(0);
            try (Stream<Path> files = Files.list(root.resolve(other))) {
                assertThat(files.filter(file -> file.toString().endsWith(".csv")))
                        .hasSizeGreaterThan(3)
                        .allSatisfy(table -> assertThat(root.resolve(name).resolve(table.getFileName()))
                                .hasSameBinaryContentAs(table));
            }
        }
    }

    private static Run roam(String name, List<String> words, String master, String... properties) throws IOException {
        return Run.start(name, launcher(words, master, properties));
    }

    private static ProcessBuilder launcher(List<String> words, String master, String... properties) {
        List<String> command = new ArrayList<>(List.of(ROOT.resolve("roam").toString()));
        command.addAll(words);
        if (!master.isEmpty()) {
            command.add("--spark=" + master);
        }
        var roam = new ProcessBuilder(command);
        roam.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
        roam.environment()
                .put(
                        "ROAM_JAVA_OPTS",
                        "-Xmx512m --sun-misc-unsafe-memory-access=allow -Dspark.roam.patience=3m "
                                + String.join(" ", properties));
        return roam;
    }

    @BeforeAll
    @Timeout(300)
    static void start() throws IOException, InterruptedException {
        roam("recover", RECOVER, "").endsWith(0);
        roam("fit", FIT, "").endsWith(0);
        cluster = new Standalone(root.resolve("spark"));
    }

    @AfterAll
    static void stop() {
        ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
        if (cluster != null) {
            cluster.close();
        }
    }

    @Test
    void localSparkGivesTheSameTables() throws IOException, InterruptedException {
        roam("local", FIT, "local[2]").givesTheTablesOf("fit");
    }

    @Test
    void aUsersOwnModelReachesTheExecutors() throws IOException, InterruptedException {
        Path jar = ManualsModels.build(root.resolve("mylab"), source -> source);
        List<String> words =
                FIT.stream().map(word -> word.replace("gcm,pbi", "nearest")).toList();
        ProcessBuilder here = launcher(words, "");
        ProcessBuilder there = launcher(words, cluster.url);
        Stream.of(here, there).forEach(each -> each.environment().put("ROAM_CLASSPATH", jar.toString()));
        Run.start("own", here).endsWith(0);
        Run.start("sent", there).givesTheTablesOf("own");
    }

    @Test
    void learnersGiveTheSameTables() throws IOException, InterruptedException {
        String study = ROOT.resolve("examples/shepard").toString();
        for (List<String> words : List.of(
                List.of("learn", study, "--where=set=type4", "--cross-validate=2", "--bootstrap=2", "--no-report"),
                List.of(
                        "recover",
                        study,
                        "--set=type4",
                        "--models=delta,sustain,rxl2,gcm",
                        "--simulations=4",
                        "--no-report"))) {
            String name = words.getFirst() + "-learners";
            roam(name, words, "").endsWith(0);
            roam(name + "-on-spark", words, cluster.url).givesTheTablesOf(name);
        }
    }

    @Test
    void sparkSubmitGivesTheSameTables() throws IOException, InterruptedException {
        List<String> words = new ArrayList<>(List.of(
                "--master=" + cluster.url,
                "--class=org.roamkit.cli.Roam",
                "--jars=" + ROOT.resolve("target/app/lib") + "/*.jar",
                "--conf=spark.roam.patience=3m",
                ROOT.resolve("target/app/spark/roam-spark-" + Version.number() + ".jar")
                        .toString()));
        words.addAll(FIT);
        Run run = Run.start("submitted", cluster.program("SparkSubmit", words));
        run.givesTheTablesOf("fit");
        assertThat(run.endsWith(0)).contains("Connected to Spark cluster");
    }

    @Test
    @Order(1)
    void twoExecutorsGiveTheSameTablesThoughOneIsKilled() throws IOException, InterruptedException {
        Run run = roam("two", RECOVER, cluster.url, "-Dspark.executor.cores=1");
        waitUntil(() -> cluster.executorsThatWorked() == 2 && run.hasRecordedWork(), run.process);
        assertThat(cluster.executors()).hasSize(2);
        assertThat(cluster.executors().getFirst().destroyForcibly()).isTrue();
        assertThat(root.resolve("two/confusion.csv")).doesNotExist();
        run.givesTheTablesOf("recover");
    }

    @Test
    void executorsOnAnOlderJavaAreExplained() throws IOException, InterruptedException {
        String java17 = System.getenv("JAVA17_HOME");
        assumeTrue(java17 != null, "JAVA17_HOME names no older Java");
        assertThat(roam("old", FIT, cluster.url, "-Dspark.executorEnv.JAVA_HOME=" + java17)
                        .isRefused())
                .contains("older Java", "JAVA_HOME");
    }

    @Test
    void addressesThatLeadToNoMasterAreExplained() throws IOException, InterruptedException {
        assertThat(roam("none", FIT, "spark://127.0.0.1:" + Standalone.freePort())
                        .isRefused())
                .contains("cannot reach the Spark master");
        assertThat(roam("none", FIT, "spark://127.0.0.1").isRefused()).contains("spark://HOST:PORT");
        assertThat(roam("none", FIT, "local[0]").isRefused()).contains("local[N]");
        try (var silent = new ServerSocket(0, 10, InetAddress.getLoopbackAddress())) {
            assertThat(roam("none", FIT, "spark://127.0.0.1:" + silent.getLocalPort(), "-Dspark.roam.patience=5s")
                            .isRefused())
                    .contains("does not answer as a Spark master");
        }
        assertThat(root.resolve("none")).doesNotExist();
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void workDoneOnAClusterThatIsLostIsFinishedHere() throws IOException, InterruptedException {
        Run run = roam("lost", RECOVER, cluster.url, "-Dspark.roam.patience=30s");
        waitUntil(run::hasRecordedWork, run.process);
        cluster.loseTheWorker();
        assertThat(run.isRefused()).contains("no executor", "Finished work is kept");

        Run here = roam("lost", RECOVER, "");
        here.givesTheTablesOf("recover");
        assertThat(here.endsWith(0)).contains("carrying on from an earlier run");
    }
}
