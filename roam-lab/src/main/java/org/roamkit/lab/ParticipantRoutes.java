package org.roamkit.lab;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.roamkit.study.StimulusSet;

/** What a participant's page can ask for. Its token is all that says whose session is meant. */
final class ParticipantRoutes {
    record Batch(List<TrialReport> trials) {
        Batch {
            trials = List.copyOf(trials);
        }
    }

    private final Experiment experiment;
    private final List<Recording> recordings;

    ParticipantRoutes(Experiment experiment, List<Recording> recordings) {
        this.experiment = experiment;
        this.recordings = recordings;
    }

    void addTo(RoutesConfig routes) {
        routes.get("/s/{code}", invited(Pages.page("participant.html")));
        routes.get("/s/{code}/pictures/{set}/{stimulus}", invited(this::picture));
        routes.get("/s/{code}/experiment", replying((_, recording) -> describe(recording)));
        routes.post(
                "/s/{code}/link",
                replying((request, _) -> Map.of("subject", Enrolment.subjectOf(link(request), experiment))));
        routes.put(
                "/s/{code}/session",
                replying((request, recording) -> recording.enrol(Requests.token(request), link(request))));
        routes.get("/s/{code}/session", replying((request, recording) -> recording.standing(Requests.token(request))));
        routes.post("/s/{code}/trials", replying(ParticipantRoutes::record));
    }

    private Recording recording(Context request) {
        return recordings.stream()
                .filter(each -> Secrets.matches(each.linkCode(), request.pathParam("code")))
                .findFirst()
                .orElseThrow(Requests::notFound);
    }

    private Handler invited(Handler handler) {
        return request -> {
            recording(request);
            handler.handle(request);
        };
    }

    private Handler replying(BiFunction<Context, Recording, Object> reply) {
        return request -> Requests.reply(request, reply.apply(request, recording(request)));
    }

    private Object describe(Recording recording) {
        return Map.of(
                "task", experiment.task().toString(),
                "presentation", experiment.presentation(),
                "text", experiment.wording().text(),
                "idParameters", experiment.wording().idParameters(),
                "needsSound", experiment.needsSound(),
                "minutes", experiment.minutes(),
                "isTryOut", recording.isTryOut());
    }

    private void picture(Context request) {
        List<StimulusSet> sets = experiment.sets();
        List<Picture> pictures = experiment
                .pictures()
                .of(sets.get(Requests.number(request, "set", sets.size())).name());
        Picture picture = pictures.get(Requests.number(request, "stimulus", pictures.size()));
        request.contentType(picture.mediaType()).result(picture.bytes());
    }

    private static Enrolment.Request link(Context request) {
        return Requests.body(request, Enrolment.Request.class);
    }

    private static Object record(Context request, Recording recording) {
        return Map.of(
                "answered",
                recording.record(
                        Requests.token(request),
                        Requests.body(request, Batch.class).trials()));
    }
}
