package org.roamkit.lab;

import static org.roamkit.Prose.quote;

import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.http.Header;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.UnresolvedAddressException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.io.IOUtils;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.ServerConnector;
import org.roamkit.InputException;
import org.roamkit.Message;

/** A running experiment: the web server and its database. */
public final class Server implements AutoCloseable {
    /** Connections that may wait to be accepted, as when a class starts together. */
    private static final int BACKLOG = 2048;

    private final Experiment experiment;
    private final Address address;
    private final Path file;
    private final Recording study;
    private final Recording tryOut;
    private final Trouble trouble;
    private final String secret = Secrets.token();
    private final List<Message> notes = new ArrayList<>();
    private final String base;
    private final Javalin web;

    /** Whether this build can show participants their page, which needs the part that comes from npm. */
    public static boolean hasJsPsych() {
        return Pages.hasJsPsych();
    }

    /**
     * Starts serving, on a new database or on one that this experiment has already used.
     *
     * @param warnings is told of trouble that the experimenter must see to, such as a full disk
     */
    public static Server start(Experiment experiment, Path file, Address address, Consumer<String> warnings) {
        // The port comes first, so that a busy one leaves no database behind.
        ServerSocketChannel socket = listen(address);
        Database database = null;
        try {
            database = Database.openOrCreate(file);
            return new Server(experiment, database, address, socket, warnings);
        } catch (RuntimeException e) {
            IOUtils.closeQuietly(socket);
            if (database != null) {
                database.close();
            }
            throw e;
        }
    }

    private static ServerSocketChannel listen(Address address) {
        var local = new InetSocketAddress(address.host(), address.port());
        ServerSocketChannel socket = null;
        try {
            socket = ServerSocketChannel.open();
            return socket.bind(local, BACKLOG);
        } catch (IOException | UnresolvedAddressException e) {
            IOUtils.closeQuietly(socket);
            String cause = String.valueOf(e.getMessage());
            throw new InputException(
                    cause.contains("in use")
                            ? "port " + address.port()
                                    + " is in use, perhaps by another roam serve; choose another with --port"
                            : "cannot listen on " + quote(address.host()) + " port " + address.port()
                                    + "; --host must be an address of this computer, and a --port below 1024 needs special rights",
                    e);
        }
    }

    private Server(
            Experiment given,
            Database database,
            Address address,
            ServerSocketChannel socket,
            Consumer<String> warnings) {
        boolean isOld = new StoredDesign(database).keepsFirstDefaults(given.task());
        experiment = isOld ? given.with(ExperimentFile.Defaults.OF_0_1_0) : given;
        notes.addAll(experiment.notes());
        if (isOld) {
            notes.add(Message.of(
                    "This task was begun with Roam 0.1.0 and goes on as it began: by keyboard, with no \"too slow\","
                            + " with any feedback by tone alone, and with every exemplar shown equally often."));
        }
        this.address = address;
        file = database.file();
        trouble = new Trouble(warnings);
        study = Recording.of(experiment, database);
        tryOut = Recording.tryOut(experiment);
        base = address.base(socket.socket().getLocalPort());
        web = Javalin.start(config -> {
            configure(config, socket);
            route(config);
        });
    }

    /** A sentence on what a participant will do, and for how long. */
    public String summary() {
        return experiment.summary();
    }

    /** Sentences for the experimenter on how the stimuli were read, and on how an older study goes on. */
    public List<Message> notes() {
        return notes;
    }

    /** The link for participants. It stays the same when the server starts again on the same database. */
    public String participantsLink() {
        return link(study);
    }

    private String link(Recording recording) {
        return base + "s/" + recording.linkCode() + "/";
    }

    /** The link to the experimenter's page. Its secret is new at each start, and no log holds it: browsers do not send a fragment. */
    public String experimentersLink() {
        return base + "experimenter/#" + secret;
    }

    private static void configure(JavalinConfig config, ServerSocketChannel socket) {
        config.startup.showJavalinBanner = false;
        config.startup.showOldJavalinVersionWarning = false;
        config.startup.startupWatcherEnabled = false;
        // A request waits for the disk, or for a slow sender, without using up a thread.
        config.concurrency.useVirtualThreads = true;
        config.http.compressionStrategy = CompressionStrategy.NONE;
        config.jetty.addConnector((jetty, http) -> {
            http.setSendServerVersion(false);
            var connector = new ServerConnector(jetty, new HttpConnectionFactory(http));
            try {
                connector.open(socket);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return connector;
        });
    }

    private void route(JavalinConfig config) {
        var routes = config.routes;
        routes.before(request -> {
            Pages.protect(request);
            address.check(request.header(Header.HOST), request.header(Header.ORIGIN));
        });
        Pages.addTo(routes);
        new ParticipantRoutes(experiment, List.of(study, tryOut)).addTo(routes);
        var links = new ExperimenterRoutes.Links(secret, link(study), link(tryOut));
        new ExperimenterRoutes(experiment, file, study, trouble, links).addTo(routes);
        routes.exception(Refusal.class, Server::refuse);
        routes.exception(HttpResponseException.class, (_, request) -> refuse(Requests.notFound(), request));
        routes.exception(Exception.class, this::fail);
    }

    private static void refuse(Refusal refusal, Context request) {
        request.status(refusal.status())
                .contentType("text/plain; charset=utf-8")
                .result(String.valueOf(refusal.getMessage()));
    }

    /** The page keeps its trials and tries again. The cause, which may name a file, is for the experimenter alone. */
    private void fail(Exception error, Context request) {
        trouble.note(error);
        refuse(
                new Refusal(
                        HttpStatus.SERVICE_UNAVAILABLE,
                        "The server cannot do this now. The experimenter's terminal says why."),
                request);
    }

    /** Stops serving, and folds the write-ahead log into the database's file. */
    @Override
    public void close() {
        web.stop();
        tryOut.close();
        study.close();
    }
}
