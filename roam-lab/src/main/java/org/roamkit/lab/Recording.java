package org.roamkit.lab;

import java.util.List;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * The sessions behind one link, and the database that they go to. Any thread may call it, and a call returns only once
 * its change is stored. Only the hashes of tokens are, so a copy of the database lets nobody act as a participant.
 */
final class Recording implements AutoCloseable {
    private final Database database;
    private final String linkCode;
    private final boolean isTryOut;
    private final GroupCommit store;
    private final Enrolment enrolment;
    private final Sessions sessions;

    private Recording(Database database, Experiment experiment, String linkCode, boolean isTryOut) {
        this.database = database;
        this.linkCode = linkCode;
        this.isTryOut = isTryOut;
        store = new GroupCommit(database);
        enrolment = new Enrolment(database, experiment);
        sessions = new Sessions(
                database, experiment, isTryOut ? experiment.wording().withoutCredit() : experiment.wording());
    }

    static Recording of(Experiment experiment, Database database) {
        return new Recording(database, experiment, new StoredDesign(database).admit(experiment), false);
    }

    /** The same experiment under a link of its own, in memory alone. It ends with the server. */
    static Recording tryOut(Experiment experiment) {
        Database database = Database.inMemory();
        // Its sessions refer to a design that is never stored.
        database.execute("PRAGMA foreign_keys = OFF");
        return new Recording(database, experiment, Secrets.linkCode(), true);
    }

    String linkCode() {
        return linkCode;
    }

    boolean isTryOut() {
        return isTryOut;
    }

    PageState enrol(String token, Enrolment.Request link) {
        String hash = DigestUtils.sha256Hex(token);
        return store.run(() -> {
                    enrolment.enrol(hash, link);
                    return sessions.standing(hash);
                })
                .get();
    }

    PageState standing(String token) {
        String hash = DigestUtils.sha256Hex(token);
        return store.run(() -> sessions.standing(hash)).get();
    }

    /** Returns how many trials the session now has. */
    int record(String token, List<TrialReport> reports) {
        String hash = DigestUtils.sha256Hex(token);
        return store.run(() -> sessions.record(hash, reports));
    }

    /** Makes a token with which another browser can take a session over. */
    String offerToken(long session) {
        String token = Secrets.token();
        inTurn(() -> sessions.offer(session, DigestUtils.sha256Hex(token)));
        return token;
    }

    void withdrawToken(long session) {
        inTurn(() -> sessions.offer(session, null));
    }

    /** Returns once a trial sent now would have been taken, and fails or hangs if that would have. */
    void awaitTurn() {
        inTurn(() -> {});
    }

    private void inTurn(Runnable work) {
        store.run(() -> {
            work.run();
            return true;
        });
    }

    /** Folds the write-ahead log into the database's file. */
    @Override
    public void close() {
        store.close();
        database.close();
    }
}
