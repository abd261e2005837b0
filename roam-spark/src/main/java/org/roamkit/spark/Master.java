package org.roamkit.spark;

import static org.roamkit.Prose.quote;

import java.io.File;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.serializer.JavaSerializer;
import org.apache.spark.util.Utils;
import org.roamkit.InputException;
import org.roamkit.workflow.Cluster;

/** Where Spark is to run, and the settings that follow from that. Those given as {@code -Dspark.*} come first. */
record Master(String url) {
    private static final String STANDALONE = "spark://";
    private static final String LOOPBACK = "127.0.0.1";
    private static final int MILLISECONDS_TO_ANSWER = 10_000;

    /** The driver is its own executor. */
    boolean isLocal() {
        return url.matches("local(\\[(\\*|[1-9]\\d{0,3})(, *\\d+)?])?");
    }

    boolean isStandalone() {
        return url.startsWith(STANDALONE);
    }

    /** A standalone cluster may have standby masters. */
    private List<URI> addresses() {
        return Arrays.stream(url.substring(STANDALONE.length()).split(",", -1))
                .map(this::address)
                .toList();
    }

    private URI address(String hostAndPort) {
        try {
            var address = new URI(STANDALONE + hostAndPort);
            if (address.getHost() != null && address.getPort() > 0 && address.getPort() <= Character.MAX_VALUE) {
                return address;
            }
        } catch (URISyntaxException e) {
            throw malformed();
        }
        throw malformed();
    }

    InputException malformed() {
        return new InputException("--spark " + quote(url) + " is no master's address; give local[N], with N cores, or"
                + " spark://HOST:PORT");
    }

    /** Refuses what cannot work. Spark itself would try an unreachable master for a minute. */
    void check() {
        if (url.startsWith("local[") && !isLocal()) {
            throw malformed();
        }
        if (isStandalone() && addresses().parallelStream().noneMatch(Master::answers)) {
            throw new InputException("cannot reach the Spark master at " + url
                    + "; check that it is running, and copy its address from the top of its web page");
        }
    }

    private static boolean answers(URI address) {
        try (var socket = new Socket()) {
            socket.connect(new InetSocketAddress(address.getHost(), address.getPort()), MILLISECONDS_TO_ANSWER);
            return true;
        } catch (IOException _) {
            return false;
        }
    }

    private boolean isOnLoopback() {
        return isStandalone()
                ? addresses().stream().allMatch(each -> each.getHost().matches("localhost|127(\\.\\d+){3}|\\[::1]"))
                : url.startsWith("local");
    }

    SparkConf settings() {
        if (isOnLoopback()) {
            // Spark would otherwise look up this machine's name, which on a laptop may lead nowhere.
            Utils.setCustomHostname(LOOPBACK);
        }
        SparkConf settings = new SparkConf()
                .setMaster(url)
                // Jobs and results are records that are made for Java's serialization, whatever the cluster prefers.
                .set("spark.serializer", JavaSerializer.class.getName())
                .setIfMissing("spark.app.name", "Roam")
                .setIfMissing("spark.ui.enabled", "false")
                .set("spark.ui.showConsoleProgress", "false");
        if (isOnLoopback()) {
            settings.setIfMissing("spark.driver.host", LOOPBACK).setIfMissing("spark.driver.bindAddress", LOOPBACK);
        }
        if (isLocal()) {
            // Others on this machine can reach loopback too; and a laptop that sleeps has not lost its executor.
            settings.setIfMissing("spark.authenticate", "true").setIfMissing("spark.network.timeout", "20d");
        } else if (!settings.contains("spark.jars")) {
            sendJars(settings);
        }
        return settings;
    }

    /** Sends executors the class path, less Spark's own jars where they lie apart, as the launcher has them. */
    private static void sendJars(SparkConf settings) {
        Path spark = jarOf(SparkConf.class);
        boolean liesApart = isBeside(jarOf(Master.class), spark) && !isBeside(jarOf(Cluster.class), spark);
        // A cluster made from that directory has this module too, but loaded where it cannot see the rest of Roam.
        settings.setIfMissing("spark.executor.userClassPathFirst", Boolean.toString(liesApart));
        Stream<Path> others = Arrays.stream(
                        System.getProperty("java.class.path").split(File.pathSeparator))
                .map(entry -> Path.of(entry).toAbsolutePath())
                .filter(jar -> !(liesApart && isBeside(jar, spark)));
        settings.setJars(Stream.concat(Stream.of(jarOf(Master.class)), others)
                .filter(Files::isRegularFile)
                .map(jar -> jar.toUri().toString())
                .distinct()
                .toArray(String[]::new));
    }

    private static boolean isBeside(Path jar, Path other) {
        return Files.exists(other.resolveSibling(jar.toFile().getName()));
    }

    private static Path jarOf(Class<?> type) {
        return Path.of(URI.create(
                type.getProtectionDomain().getCodeSource().getLocation().toString()));
    }
}
