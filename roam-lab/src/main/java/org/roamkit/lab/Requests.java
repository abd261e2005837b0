package org.roamkit.lab;

import io.javalin.http.ContentType;
import io.javalin.http.Context;
import io.javalin.http.Header;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.util.Objects;
import tools.jackson.core.JacksonException;

/** What every route needs to read a request and to answer it. */
final class Requests {
    /** Room for several times the trials that a page sends at once. */
    private static final int MOST_BYTES = 64 * 1024;

    private static final String BEARER = "Bearer ";

    private Requests() {}

    /** The token in the Authorization header, which, unlike a cookie, no other site can make a browser send. */
    static String token(Context request) {
        String header = Objects.requireNonNullElse(request.header(Header.AUTHORIZATION), "");
        if (!header.startsWith(BEARER)
                || !Secrets.TOKEN.matcher(header.substring(BEARER.length())).matches()) {
            throw new Refusal(
                    HttpStatus.UNAUTHORIZED, "This request has no token. Use the whole link that you were given.");
        }
        return header.substring(BEARER.length());
    }

    static <T> T body(Context request, Class<T> type) {
        try {
            byte[] bytes = request.req().getInputStream().readNBytes(MOST_BYTES + 1);
            if (bytes.length > MOST_BYTES) {
                throw new Refusal(HttpStatus.CONTENT_TOO_LARGE, "A request may hold at most " + MOST_BYTES + " bytes.");
            }
            T body = JsonText.MAPPER.readValue(bytes, type);
            if (body == null) {
                throw malformed();
            }
            return body;
        } catch (JacksonException | IOException e) {
            throw e.getCause() instanceof Refusal refusal ? refusal : malformed();
        }
    }

    private static Refusal malformed() {
        return new Refusal(HttpStatus.BAD_REQUEST, "The request is not the JSON that this address takes.");
    }

    static int number(Context request, String pathParameter, int bound) {
        String text = request.pathParam(pathParameter);
        if (!text.matches("\\d{1,9}") || Integer.parseInt(text) >= bound) {
            throw notFound();
        }
        return Integer.parseInt(text);
    }

    static Refusal notFound() {
        return new Refusal(
                HttpStatus.NOT_FOUND, "There is nothing at this address. Use the whole link that you were given.");
    }

    static void reply(Context request, Object value) {
        request.contentType(ContentType.APPLICATION_JSON).result(JsonText.MAPPER.writeValueAsBytes(value));
    }
}
