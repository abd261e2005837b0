package org.roamkit.io;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.roamkit.InputException;
import org.roamkit.Message;
import org.roamkit.Setting;

/**
 * Applies {@link Setting#BLOCKS}. A trial's block is known only once its person's trials are in order, so the settings
 * that choose or split by block take effect here, and not as the rows are read.
 */
final class BlockCutter {
    private final Request request;
    private final List<RowCondition> conditions = new ArrayList<>();
    private boolean replacesOwn;
    private long unscored;

    BlockCutter(Request request) {
        this.request = request;
        ask(Setting.WHERE, request.where);
        ask(Setting.SCORE, request.score);
        boolean choosesFeedback =
                request.feedback.stream().map(Selection::column).anyMatch(request::isCutBlock);
        if (choosesFeedback
                || request.recodings.stream().map(Request.Recoding::column).anyMatch(request::isCutBlock)) {
            throw new InputException(Message.of(
                    choosesFeedback ? Setting.FEEDBACK : Setting.RECODE,
                    " cannot go by the blocks that ",
                    Setting.BLOCKS,
                    " makes; go by a column of the file, such as the trial or the phase"));
        }
    }

    private void ask(Setting setting, List<Selection> selections) {
        var condition = new RowCondition(Role.BLOCK.label(), setting, request);
        selections.stream().filter(each -> request.isCutBlock(each.column())).forEach(condition::add);
        conditions.add(condition);
    }

    /** Numbers the blocks of rows that are in order. */
    void cut(SubjectRows rows) {
        if (request.blocks == 0) {
            return;
        }
        long[] before = trialsBefore(rows);
        if (!rows.whyUnordered.isEmpty()) {
            refuseToDivide(rows, before);
        }
        Map<Occasion, Map<Long, Occasion>> made = new HashMap<>();
        for (int row = 0; row < rows.size; row++) {
            Occasion read = rows.occasion[row];
            rows.occasion[row] = made.computeIfAbsent(read, _ -> new HashMap<>())
                    .computeIfAbsent(1 + before[row] / request.blocks, block -> inBlock(read, block));
            unscored += read.isScored() && !rows.occasion[row].isScored() ? 1 : 0;
            replacesOwn |= !Double.isNaN(read.block());
        }
        rows.areCut = true;
    }

    /**
     * For each row, the trials before it that count towards its block. A phase that is not fitted is counted by itself,
     * so that the test begins with block 1 for everybody, however long their training took.
     */
    private long[] trialsBefore(SubjectRows rows) {
        Set<String> together = request.by.stream().anyMatch(name -> request.is(Role.PHASE, name))
                ? Set.of()
                : rows.rows()
                        .filter(row -> rows.occasion[row].isScored())
                        .mapToObj(row -> rows.occasion[row].phase())
                        .collect(Collectors.toSet());
        Map<String, long[]> apart = new HashMap<>();
        long[] shared = {0};
        long[] before = new long[rows.size];
        for (int row = 0; row < rows.size; row++) {
            String phase = rows.occasion[row].phase();
            long[] counted = together.contains(phase) ? shared : apart.computeIfAbsent(phase, _ -> new long[1]);
            before[row] = counted[0];
            counted[0] += rows.count(row);
        }
        return before;
    }

    /** Without an order of trials, the data's own blocks can be joined, but not divided. */
    private void refuseToDivide(SubjectRows rows, long[] before) {
        Map<List<Object>, Long> blockOfOwn = new HashMap<>();
        for (int row : rows.rows().filter(each -> rows.count(each) > 0).toArray()) {
            Occasion own = rows.occasion[row];
            long last = (before[row] + rows.count(row) - 1) / request.blocks;
            long first = before[row] / request.blocks;
            if (last != blockOfOwn.computeIfAbsent(List.of(own.phase(), own.session(), own.block()), _ -> first)) {
                throw new InputException(
                        Message.of(
                                rows.place(row) + ": ",
                                Setting.BLOCKS,
                                " needs the trials in their order, but " + rows.whyUnordered + "\n",
                                Double.isNaN(own.block())
                                        ? "Give each trial a row, and its number in a column called trial."
                                        : "Leave it out to use the data's own blocks, or give a length that joins whole ones."));
            }
        }
    }

    private Occasion inBlock(Occasion read, long block) {
        String name = Long.toString(block);
        boolean isRefused = read.isScored()
                && conditions.stream().filter(each -> !each.admits(name)).count() > 0;
        List<String> group = IntStream.range(0, request.by.size())
                .mapToObj(g -> request.isCutBlock(request.by.get(g))
                        ? name
                        : read.group().get(g))
                .toList();
        return new Occasion(
                read.stage(), read.session(), (double) block, read.feedback(), read.isScored() && !isRefused, group);
    }

    /** The rows that were not scored for their block alone. */
    long unscored() {
        return unscored;
    }

    void finish(String source, Notes notes) {
        conditions.forEach(each -> each.refuseUnmet(source));
        if (replacesOwn) {
            notes.add("The blocks that ", Setting.BLOCKS, " makes take the place of the data's own.");
        }
    }
}
