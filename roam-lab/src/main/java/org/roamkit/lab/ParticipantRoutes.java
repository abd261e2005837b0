package org.roamkit.lab;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import java.util.List;
import java.util.Map;
import org.apache.commons.codec.digest.DigestUtils;
import org.roamkit.study.StimulusSet;

/** What a participant's page can ask for. Its token is all that says whose session is meant. */
final class ParticipantRoutes {
    record Batch(List<TrialReport> trials) {
        Batch {
            trials = List.copyOf(trials);
        }
    }

    private final Experiment experiment;
    private final String linkCode;
    private final GroupCommit store;
    private final Enrolment enrolment;
    private final Sessions sessions;

    ParticipantRoutes(
            Experiment experiment, String linkCode, GroupCommit store, Enrolment enrolment, Sessions sessions) {
        this.experiment = experiment;
        this.linkCode = linkCode;
        this.store = store;
        this.enrolment = enrolment;
        this.sessions = sessions;
    }

    void addTo(RoutesConfig routes) {
        routes.get("/s/{code}", invited(Pages.page("participant.html")));
        routes.get("/s/{code}/experiment", invited(this::describe));
        routes.get("/s/{code}/pictures/{set}/{stimulus}", invited(this::picture));
        routes.put("/s/{code}/session", invited(this::enrol));
        routes.get("/s/{code}/session", invited(this::resume));
        routes.post("/s/{code}/trials", invited(this::record));
    }

    private Handler invited(Handler handler) {
        return request -> {
            if (!Secrets.matches(linkCode, request.pathParam("code"))) {
                throw Requests.notFound();
            }
            handler.handle(request);
        };
    }

    private void describe(Context request) {
        Requests.reply(
                request,
                Map.of(
                        "task", experiment.task().toString(),
                        "presentation", experiment.presentation(),
                        "text", experiment.wording().text(),
                        "idParameters", experiment.wording().idParameters()));
    }

    private void picture(Context request) {
        List<StimulusSet> sets = experiment.sets();
        List<Picture> pictures = experiment.pictures(
                sets.get(Requests.number(request, "set", sets.size())).name());
        Picture picture = pictures.get(Requests.number(request, "stimulus", pictures.size()));
        request.contentType(picture.mediaType()).result(picture.bytes());
    }

    private void enrol(Context request) {
        String token = tokenHash(request);
        Enrolment.Request wish = Requests.body(request, Enrolment.Request.class);
        Requests.reply(request, store.run(() -> {
            enrolment.enrol(token, wish);
            return sessions.standing(token);
        }));
    }

    private void resume(Context request) {
        String token = tokenHash(request);
        Requests.reply(request, store.run(() -> sessions.standing(token)));
    }

    private void record(Context request) {
        String token = tokenHash(request);
        Batch batch = Requests.body(request, Batch.class);
        Requests.reply(request, Map.of("answered", store.run(() -> sessions.record(token, batch.trials()))));
    }

    /** Only hashes are stored, so a copy of the database lets nobody act as a participant. */
    private static String tokenHash(Context request) {
        return DigestUtils.sha256Hex(Requests.token(request));
    }
}
