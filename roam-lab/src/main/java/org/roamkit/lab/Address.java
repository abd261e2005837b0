package org.roamkit.lab;

import static org.roamkit.Prose.quote;

import io.javalin.http.HttpStatus;
import java.io.UncheckedIOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.roamkit.InputException;

/**
 * Where the server listens, and the names that it answers to.
 *
 * @param port 0 for any that is free
 * @param url empty, or the address that participants see, such as that of a TLS proxy
 */
public record Address(String host, int port, String url) {
    public static final String LOOPBACK = "127.0.0.1";

    private static final Pattern PORT = Pattern.compile(":\\d+$");

    public Address {
        if (host.isBlank()) {
            throw new InputException(
                    "--host is empty; leave it out for this computer only, or give 0.0.0.0 for every network");
        }
        if (port < 0 || port > 65_535) {
            throw new InputException("--port must be from 0 to 65535, not " + port);
        }
        if (!url.isEmpty()
                && webAddress(url)
                        .filter(uri -> uri.getRawQuery() == null && uri.getRawFragment() == null)
                        .isEmpty()) {
            throw new InputException(
                    "--url " + quote(url) + " is not an address such as https://lab.example.org/faces");
        }
    }

    /** The text as an http or https address, if it is one. */
    static Optional<URI> webAddress(String text) {
        try {
            return Optional.of(new URI(text))
                    .filter(uri -> uri.getHost() != null
                            && List.of("http", "https").contains(String.valueOf(uri.getScheme())));
        } catch (URISyntaxException _) {
            return Optional.empty();
        }
    }

    /** Whether other computers can connect. */
    public boolean isOnNetwork() {
        return !host.equals("localhost")
                && !literal(host).map(InetAddress::isLoopbackAddress).orElse(false);
    }

    /** The start of every link, ending in a slash. */
    String base(int boundPort) {
        if (!url.isEmpty()) {
            return url.endsWith("/") ? url : url + "/";
        }
        String name = literal(host).filter(InetAddress::isAnyLocalAddress).isPresent() ? addressOnNetwork() : host;
        return "http://" + (name.contains(":") && !name.startsWith("[") ? "[" + name + "]" : name) + ":" + boundPort
                + "/";
    }

    private static String addressOnNetwork() {
        try {
            // Interfaces are numbered as they appear, so real ones come before those of containers and tunnels.
            return NetworkInterface.networkInterfaces()
                    .sorted(Comparator.comparingInt(NetworkInterface::getIndex))
                    .flatMap(NetworkInterface::inetAddresses)
                    .filter(each ->
                            each instanceof Inet4Address && !each.isLoopbackAddress() && !each.isLinkLocalAddress())
                    .map(InetAddress::getHostAddress)
                    .findFirst()
                    .orElse(LOOPBACK);
        } catch (SocketException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Refuses a request that another site's page sent, directly or by pointing its own name at this machine. */
    void check(@Nullable String hostHeader, @Nullable String origin) {
        if (hostHeader == null || !isOurs(PORT.matcher(hostHeader).replaceFirst(""))) {
            throw new Refusal(
                    HttpStatus.FORBIDDEN,
                    "This server does not answer to that name. The experimenter can give it with --url.");
        }
        if (origin != null && !origin.equalsIgnoreCase("http://" + hostHeader) && !isPublicOrigin(origin)) {
            throw new Refusal(
                    HttpStatus.FORBIDDEN,
                    "Requests from other sites are refused. Behind a proxy, the experimenter must give its address with --url.");
        }
    }

    private boolean isOurs(String name) {
        return name.equalsIgnoreCase(host)
                || name.equalsIgnoreCase("localhost")
                || webAddress(url)
                        .filter(uri -> name.equalsIgnoreCase(uri.getHost()))
                        .isPresent()
                || literal(name)
                        .filter(each -> each.isLoopbackAddress() || isOnNetwork())
                        .isPresent();
    }

    private boolean isPublicOrigin(String origin) {
        return webAddress(url)
                .flatMap(
                        ours -> webAddress(origin).filter(theirs -> origin(ours).equalsIgnoreCase(origin(theirs))))
                .isPresent();
    }

    private static String origin(URI uri) {
        int usualPort = uri.getScheme().equals("https") ? 443 : 80;
        return uri.getScheme() + "://" + uri.getHost() + ":" + (uri.getPort() < 0 ? usualPort : uri.getPort());
    }

    /** A name that is itself an IP address. Nothing is looked up. */
    private static Optional<InetAddress> literal(String name) {
        try {
            return Optional.of(InetAddress.ofLiteral(name));
        } catch (IllegalArgumentException _) {
            return Optional.empty();
        }
    }
}
