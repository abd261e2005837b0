package org.roamkit.workflow;

import java.util.ServiceLoader;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Setting;

/** An executor on other machines. The roam-spark module supplies one, so that nothing else depends on Spark. */
public interface Cluster extends Executor, AutoCloseable {
    /** The service that a module provides. */
    interface Provider {
        Cluster at(String master, Progress progress);
    }

    /** The cluster at a Spark master's address, such as {@code local[2]}. It is contacted once there is work for it. */
    static Cluster at(String master, Progress progress) {
        return ServiceLoader.load(Provider.class)
                .findFirst()
                .orElseThrow(() -> new InputException(Message.of(
                        Setting.SPARK,
                        " needs the roam-spark module, which this copy of Roam"
                                + " lacks; run ./roam in a checkout of the source, which builds it")))
                .at(master, progress);
    }

    @Override
    void close();
}
