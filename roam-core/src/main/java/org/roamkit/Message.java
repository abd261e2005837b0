package org.roamkit;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A note or an error for the user. It holds the settings that it refers to as values, since a command, a Java program
 * and an R script each name them differently. Join messages with {@link #of}: {@code +} would fix Java's wording.
 */
public record Message(List<Part> parts) implements Serializable {
    public sealed interface Part extends Serializable {}

    record Text(String text) implements Part {}

    /** A setting, with the key and the values to give it, if any. */
    public record Mention(Setting setting, String key, List<String> values) implements Part {}

    record Hint(Message clause) implements Part {}

    public Message {
        parts = List.copyOf(parts);
    }

    /** Joins text, settings and other messages. */
    public static Message of(Object... pieces) {
        List<Part> parts = new ArrayList<>();
        for (Object piece : pieces) {
            switch (piece) {
                case Message message -> parts.addAll(message.parts);
                case Part part -> parts.add(part);
                case Setting setting -> parts.add(setting.to());
                default -> parts.add(new Text(piece.toString()));
            }
        }
        return new Message(parts);
    }

    /** "A, B and C". */
    public static Message list(List<?> items) {
        List<Object> pieces = new ArrayList<>();
        for (int i = 0; i < items.size(); i++) {
            pieces.add(i == 0 ? "" : i == items.size() - 1 ? " and " : ", ");
            pieces.add(items.get(i));
        }
        return of(pieces.toArray());
    }

    /** A clause, to follow a semicolon, that says how to choose otherwise. The sentence is whole without it. */
    public static Part hint(Object... pieces) {
        return new Hint(of(pieces));
    }

    /** For a job that does not offer the settings of the steps within it. */
    public Message withoutHints() {
        return new Message(
                parts.stream().filter(part -> !(part instanceof Hint)).toList());
    }

    public String in(Wording wording) {
        return parts.stream()
                .map(part -> switch (part) {
                    case Text(String text) -> text;
                    case Mention mention -> wording.of(mention);
                    case Hint(Message clause) -> "; " + clause.in(wording);
                })
                .collect(Collectors.joining());
    }

    @Override
    public String toString() {
        return in(Wording.JAVA);
    }
}
