package org.roamkit.study;

import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** When two spellings are the same label, key or id, and when they are so alike that one may be a slip. */
public final class Names {
    private static final Pattern AS_FRACTION = Pattern.compile("[-+]?\\d+[.,]0+");
    private static final Pattern WITH_EXPONENT = Pattern.compile("[-+]?\\d([.,]\\d+)?[eE][-+]\\d{2,3}");
    private static final Pattern MAYBE_THOUSANDS = Pattern.compile("[1-9]\\d{0,2}[.,]000");

    /** The natural order of ids, in which 7 and 7.0 are one. */
    static final Comparator<String> ID_ORDER = Comparator.comparing(Names::idKey, NaturalOrder.IDS);

    private Names() {}

    /** The position of a name, however it spells a number, or -1. */
    public static int indexOf(List<String> names, String name) {
        int exact = names.indexOf(name);
        return exact >= 0 || names.isEmpty()
                ? exact
                : names.stream().map(Names::plain).toList().indexOf(plain(name));
    }

    public static boolean areSame(String one, String other) {
        return one.equals(other) || plain(one).equals(plain(other));
    }

    /** The form in which names are compared. pandas writes the label 1 as 1.0 once its column has a blank. */
    public static String plain(String name) {
        return AS_FRACTION.matcher(name).matches() ? decimal(name) : withoutExponent(name);
    }

    /** The same for the ids of subjects, sets and stimuli. Those run into the thousands, so 1,000 is not taken for 1. */
    public static String idKey(String id) {
        String plain = plain(id);
        return plain.equals(id) || MAYBE_THOUSANDS.matcher(id).matches() ? id : plain;
    }

    public static boolean areSameId(String one, String other) {
        return idKey(one).equals(idKey(other));
    }

    /** The form in which names are shown. NumPy writes 1 as 1.000e+00, and MATLAB as 1.0000000e+000, which nobody means as a name. */
    public static String withoutExponent(String name) {
        return name.length() > 4 && WITH_EXPONENT.matcher(name).matches() ? decimal(name) : name;
    }

    private static String decimal(String number) {
        return new BigDecimal(number.replace(',', '.')).stripTrailingZeros().toPlainString();
    }

    /** What names have in common that differ only by a slip: letter case, letter width, a final period, or .0 after a number. */
    public static String likeness(String name) {
        String plain = plain(Normalizer.normalize(name, Normalizer.Form.NFKC)).toLowerCase(Locale.ROOT);
        int last = plain.length() - 1;
        return last > 0 && plain.charAt(last) == '.' && Character.isLetterOrDigit(plain.charAt(last - 1))
                ? plain.substring(0, last)
                : plain;
    }
}
