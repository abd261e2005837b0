package org.roamkit.table;

import static java.util.Objects.requireNonNull;
import static org.roamkit.Prose.quote;

import java.io.IOException;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;
import org.roamkit.InputException;
import org.roamkit.Prose;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseError;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlPosition;
import org.tomlj.TomlTable;

/**
 * A TOML file of settings, or one table within it. A getter with no default requires its key. Every error names the
 * file, the line and the key.
 */
public final class SettingsFile {
    private static final int MOST_CHARS = 1_000_000;

    private final String source;
    private final TomlTable table;
    /** The line of this table's heading, or 0 at the top of the file. */
    private final int line;

    private SettingsFile(String source, TomlTable table, int line) {
        this.source = source;
        this.table = table;
        this.line = line;
    }

    public static SettingsFile read(Path file) {
        return parse(file.toString(), textOf(file));
    }

    private static String textOf(Path file) {
        Bytes.requireFile(file);
        try (Reader reader = Text.of(file, "").open()) {
            char[] text = new char[MOST_CHARS + 1];
            int length = IOUtils.read(reader, text);
            if (length > MOST_CHARS) {
                throw new InputException(file + ": past the limit for a file of settings, 1 million characters");
            }
            return new String(text, 0, length);
        } catch (CharacterCodingException e) {
            throw new InputException(file + ": not text; save it as UTF-8", e);
        } catch (IOException e) {
            throw Bytes.unreadable(file, e);
        }
    }

    /** Settings from text; the source is what messages call it. */
    public static SettingsFile parse(String source, String text) {
        TomlParseResult result;
        try {
            result = Toml.parse(text.replaceAll("\r\n?", "\n"));
        } catch (StackOverflowError e) {
            throw new InputException(source + ": brackets are nested too deeply", e);
        } catch (AssertionError e) {
            // With assertions on, the library trips over a broken [heading] that a comment follows.
            throw new InputException(source + ": not valid TOML; check its [headings]", e);
        }
        if (result.hasErrors()) {
            TomlParseError first = result.errors().getFirst();
            String message = String.valueOf(first.getMessage()).replaceAll("\\p{Cc}", " ");
            throw new InputException(source + " line " + first.position().line() + ": not valid TOML. "
                    + message.substring(0, Math.min(message.length(), 200)));
        }
        return new SettingsFile(source, result, 0);
    }

    /** No settings at all. */
    public static SettingsFile empty(String source) {
        return parse(source, "");
    }

    /**
     * Sets some keys at the top of a file, which starts with the heading if it is new. Its other lines, and all comments
     * on lines of their own, stay as they are.
     *
     * @param values as they are written in TOML
     */
    public static void update(Path file, String heading, Map<String, String> values) {
        String text = Files.exists(file) ? textOf(file) : heading;
        SettingsFile old = parse(file.toString(), text);
        List<String> lines = new ArrayList<>(text.lines().toList());
        Map<String, String> added = new LinkedHashMap<>(values);
        int end = lines.size();
        int firstTable = lines.size();
        List<String> keys = old.keys().stream()
                .sorted(Comparator.comparingInt(old::lineOf).reversed())
                .toList();
        for (String key : keys) {
            int start = old.lineOf(key) - 1;
            String value = added.remove(key);
            if (value != null && !old.isSetTo(key, value)) {
                int before = lines.size();
                lines.subList(start, end)
                        .removeIf(line -> !line.isBlank() && !line.strip().startsWith("#"));
                lines.add(start, key + " = " + value);
                firstTable += lines.size() - before;
            } else if (lines.get(start).strip().startsWith("[")) {
                firstTable = start;
            }
            end = start;
        }
        lines.addAll(
                firstTable,
                added.entrySet().stream()
                        .map(each -> each.getKey() + " = " + each.getValue())
                        .toList());
        Path draft = file.resolveSibling("." + file.getFileName() + ".new");
        try {
            Files.write(draft, lines);
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new InputException(
                    file + ": cannot be written; check the folder's permissions, or name another file", e);
        }
    }

    private boolean isSetTo(String key, String toml) {
        Object other = requireNonNull(Toml.parse("key = " + toml).get("key"));
        return (value(key) instanceof TomlArray list && other instanceof TomlArray given)
                ? list.toList().equals(given.toList())
                : value(key).equals(other);
    }

    /** Text as TOML writes it. The library's own way would spell out every accent as a code. */
    public static String quoted(String text) {
        return text.codePoints()
                .mapToObj(c -> c > 0x7f
                        ? Character.toString(c)
                        : Toml.tomlEscape(Character.toString(c)).toString().replace("\\'", "'"))
                .collect(Collectors.joining("", "\"", "\""));
    }

    /** Refuses any other key, with the nearest of these as a suggestion. */
    public SettingsFile allowOnly(String... known) {
        return allowOnly(List.of(known));
    }

    public SettingsFile allowOnly(Collection<String> known) {
        for (String key : keys()) {
            if (!known.contains(key)) {
                throw error(key, "no setting " + quote(key) + "; " + Prose.suggest(key, known));
            }
        }
        return this;
    }

    /** The keys, in the order of the file. */
    public List<String> keys() {
        return List.copyOf(table.keySet());
    }

    public boolean has(String key) {
        return table.contains(List.of(key));
    }

    public boolean isList(String key) {
        return table.isArray(List.of(key));
    }

    public boolean isFlag(String key) {
        return table.isBoolean(List.of(key));
    }

    /** Text. A whole number counts as text, since labels and keys are often digits. */
    public String text(String key) {
        return asText(key, value(key));
    }

    public String text(String key, String fallback) {
        return has(key) ? text(key) : fallback;
    }

    public double number(String key) {
        return asNumber(key, value(key));
    }

    public double number(String key, double fallback) {
        return has(key) ? number(key) : fallback;
    }

    int integer(String key) {
        double number = number(key);
        if (number != (int) number) {
            throw wrong(key, value(key), "a whole number below 2 billion");
        }
        return (int) number;
    }

    public int integer(String key, int fallback) {
        return has(key) ? integer(key) : fallback;
    }

    /** A whole number within bounds, both included. */
    public int integer(String key, int fallback, int least, int most) {
        int number = integer(key, fallback);
        if (number < least || number > most) {
            throw wrong(key, number, "from " + least + " to " + most);
        }
        return number;
    }

    public boolean flag(String key, boolean fallback) {
        return has(key) ? as(Boolean.class, key, value(key), "true or false") : fallback;
    }

    /** One of an enum's constants, written in lower case with hyphens or underscores. */
    public <E extends Enum<E>> E choice(String key, E fallback) {
        Function<String, String> spell = name -> name.toLowerCase(Locale.ROOT).replace('_', '-');
        E[] all = fallback.getDeclaringClass().getEnumConstants();
        List<String> names = Arrays.stream(all).map(Enum::name).map(spell).toList();
        String typed = text(key, fallback.name());
        int at = names.indexOf(spell.apply(typed));
        if (at < 0) {
            throw error(key, "no " + key + " " + quote(typed) + "; " + Prose.suggest(typed, names));
        }
        return all[at];
    }

    List<String> texts(String key) {
        return asList(key, value(key)).stream().map(each -> asText(key, each)).toList();
    }

    public List<String> texts(String key, List<String> fallback) {
        return has(key) ? texts(key) : fallback;
    }

    /** A value, or each of a list of them, as it would be typed. */
    public List<String> words(String key) {
        return (isList(key) ? asList(key, value(key)) : List.of(value(key)))
                .stream()
                        .map(each -> each instanceof Double number ? Csv.format(number) : asText(key, each))
                        .toList();
    }

    public double[] numbers(String key) {
        return asNumbers(key, value(key));
    }

    public double[] numbers(String key, double[] fallback) {
        return has(key) ? numbers(key) : fallback;
    }

    /** A list of lists of numbers, which may differ in length. */
    public double[][] matrix(String key) {
        return asList(key, value(key)).stream().map(row -> asNumbers(key, row)).toArray(double[][]::new);
    }

    /** The table {@code [key]}; an empty one if there is none. */
    public SettingsFile table(String key) {
        Object inner = has(key) ? value(key) : Toml.parse("");
        return new SettingsFile(source, as(TomlTable.class, key, inner, "a table, [" + key + "]"), lineOf(key));
    }

    /** The tables {@code [[key]]}, in their order; {@code [key]} counts as one. */
    public List<SettingsFile> tables(String key) {
        if (!(value(key) instanceof TomlArray array)) {
            return List.of(table(key));
        }
        return IntStream.range(0, array.size())
                .mapToObj(i -> new SettingsFile(
                        source,
                        as(TomlTable.class, key, array.get(i), "tables, each headed [[" + key + "]]"),
                        Objects.requireNonNull(array.inputPositionOf(i)).line()))
                .toList();
    }

    /** An error at a key's line or, if the key is absent, at this table's. */
    public InputException error(String key, String message) {
        return errorAt(lineOf(key), message);
    }

    /** An error about this table as a whole. */
    public InputException error(String message) {
        return errorAt(line, message);
    }

    private InputException errorAt(int at, String message) {
        return new InputException(source + (at > 0 ? " line " + at : "") + ": " + message);
    }

    private int lineOf(String key) {
        TomlPosition position = table.inputPositionOf(List.of(key));
        return position == null ? line : position.line();
    }

    private Object value(String key) {
        Object value = table.get(List.of(key));
        if (value == null) {
            throw error("the setting " + quote(key) + " is missing; add it");
        }
        return value;
    }

    private String asText(String key, Object value) {
        return value instanceof Long ? value.toString() : as(String.class, key, value, "text in quotes");
    }

    private double asNumber(String key, Object value) {
        double number = as(Number.class, key, value, "a number").doubleValue();
        if (!Double.isFinite(number)) {
            throw wrong(key, value, "a finite number");
        }
        return number;
    }

    private double[] asNumbers(String key, Object value) {
        return asList(key, value).stream()
                .mapToDouble(each -> asNumber(key, each))
                .toArray();
    }

    private List<Object> asList(String key, Object value) {
        return as(TomlArray.class, key, value, "a list in [brackets]").toList();
    }

    private <T> T as(Class<T> type, String key, Object value, String wanted) {
        if (!type.isInstance(value)) {
            throw wrong(key, value, wanted);
        }
        return type.cast(value);
    }

    private InputException wrong(String key, Object value, String wanted) {
        String found = switch (value) {
            case TomlArray _ -> "a list";
            case TomlTable _ -> "a table";
            case String text -> quote(text);
            default -> value.toString();
        };
        return error(key, key + " must be " + wanted + ", not " + found);
    }
}
