package org.roamkit;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.CaseUtils;

/** How one interface to Roam names a setting in a {@link Message}. */
@FunctionalInterface
public interface Wording {
    /** As the library's methods and record components do: {@code lineWidth}, or {@code where("phase", "test")}. */
    Wording JAVA = mention -> {
        String name = mention.setting() == Setting.OUT
                ? "new OutputFolder"
                : CaseUtils.toCamelCase(mention.setting().label(), false, '_');
        String arguments = Stream.concat(
                        Stream.of(mention.key()).filter(key -> !key.isEmpty()), mention.values().stream())
                .map(each -> each.matches("-?\\d+(\\.\\d+)?") && mention.key().isEmpty() ? each : Prose.quote(each))
                .collect(Collectors.joining(", "));
        return "`" + name + (arguments.isEmpty() ? "" : "(" + arguments + ")") + "`";
    };

    String of(Message.Mention mention);

    default List<String> sentences(List<Message> messages) {
        return messages.stream().map(message -> message.in(this)).toList();
    }
}
