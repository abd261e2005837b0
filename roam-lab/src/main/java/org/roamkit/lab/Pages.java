package org.roamkit.lab;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.Header;
import io.javalin.http.HttpStatus;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FilenameUtils;

/** The files of the two pages. They are read at the start, so that rebuilding Roam cannot disturb a running study. */
final class Pages {
    private static final String JSPSYCH = "jspsych.js";
    private static final List<String> SHARED = List.of(
            "style.css",
            "participant.css",
            "experimenter.css",
            "common.js",
            "participant.js",
            "experiment.js",
            "arrival.js",
            "between.js",
            "answers.js",
            "outbox.js",
            "seat.js",
            "stage.js",
            "tones.js",
            "screen-plugin.js",
            "trial-plugin.js",
            "experimenter.js",
            "curves.js");
    private static final Map<String, String> TYPES =
            Map.of("html", "text/html", "css", "text/css", "js", "text/javascript");

    /** The browser itself then refuses any outside request, inline script or framing by another site. */
    private static final String POLICY =
            "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

    private Pages() {}

    static boolean hasJsPsych() {
        return Resources.has("web/" + JSPSYCH);
    }

    static void addTo(RoutesConfig routes) {
        SHARED.forEach(name -> routes.get("/web/" + name, file(name)));
        if (hasJsPsych()) {
            routes.get("/web/" + JSPSYCH, file(JSPSYCH));
        }
    }

    private static Handler file(String name) {
        byte[] bytes = Resources.text("web/" + name).getBytes(StandardCharsets.UTF_8);
        String type = TYPES.get(FilenameUtils.getExtension(name)) + "; charset=utf-8";
        return request -> request.contentType(type).result(bytes);
    }

    /** A page's links are relative, so that a proxy may put it under any path, and they need its address to end in a slash. */
    static Handler page(String name) {
        Handler page = file(name);
        return request -> {
            if (request.path().endsWith("/")) {
                page.handle(request);
            } else {
                String query = request.queryString() == null ? "" : "?" + request.queryString();
                request.status(HttpStatus.FOUND)
                        .header(Header.LOCATION, FilenameUtils.getName(request.path()) + "/" + query);
            }
        };
    }

    static void protect(Context request) {
        request.header(Header.CONTENT_SECURITY_POLICY, POLICY)
                .header(Header.X_CONTENT_TYPE_OPTIONS, "nosniff")
                .header(Header.REFERRER_POLICY, "same-origin")
                .header(Header.CACHE_CONTROL, "no-store");
    }
}
