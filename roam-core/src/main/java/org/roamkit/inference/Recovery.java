package org.roamkit.inference;

import java.util.List;
import org.roamkit.Message;
import org.roamkit.study.Study;

/**
 * The outcome of a recovery study. All of it rests on simulated observers.
 *
 * @param study its fits gave the generating parameters; if it has no units, they were drawn
 * @param confusions one for each number of trials
 */
public record Recovery(Study study, RecoveryPlan plan, List<Confusion> confusions, List<Message> notes) {}
