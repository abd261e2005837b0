package org.roamkit.study;

import java.util.Comparator;

/** The order in which people list ids: s2 before s10. Ids that differ only in leading zeros stay distinct. */
public enum NaturalOrder implements Comparator<String> {
    IDS;

    @Override
    public int compare(String one, String other) {
        // Ids often share a long beginning, which cannot decide but for a number that runs on past it.
        int i = 0;
        while (i < one.length() && i < other.length() && one.charAt(i) == other.charAt(i)) {
            i++;
        }
        while (i > 0 && isDigit(one, i - 1)) {
            i--;
        }
        int j = i;
        while (i < one.length() && j < other.length()) {
            if (isDigit(one, i) && isDigit(other, j)) {
                i = skip(one, i, '0');
                j = skip(other, j, '0');
                int digits = skip(one, i, '9') - i;
                int longer = digits - (skip(other, j, '9') - j);
                if (longer != 0) {
                    return longer;
                }
                for (int end = i + digits; i < end; i++, j++) {
                    if (one.charAt(i) != other.charAt(j)) {
                        return one.charAt(i) - other.charAt(j);
                    }
                }
            } else if (one.charAt(i) != other.charAt(j)) {
                return one.charAt(i) - other.charAt(j);
            } else {
                i++;
                j++;
            }
        }
        int rest = (one.length() - i) - (other.length() - j);
        return rest != 0 ? rest : one.compareTo(other);
    }

    static boolean isDigit(String id, int at) {
        return id.charAt(at) >= '0' && id.charAt(at) <= '9';
    }

    /** The end of the run of digits, none above the highest, that starts here. */
    static int skip(String id, int from, char highest) {
        int at = from;
        while (at < id.length() && id.charAt(at) >= '0' && id.charAt(at) <= highest) {
            at++;
        }
        return at;
    }
}
