package org.roamkit.report;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.roamkit.report.Grid.Cell;

/** A table as LaTeX floats, to be read in with input. */
final class Latex {
    /** How many characters of the small font fit across the article class's narrow page. */
    private static final int WIDTH = 80;

    /** How many rows fit down it, below a long caption. */
    private static final int HEIGHT = 44;

    /** A word of more letters than this may be broken, in a column that wraps. */
    private static final int LONGEST_WORD = 16;

    /** The letters with accents that any LaTeX has. */
    private static final Pattern PLAIN =
            Pattern.compile("[ßøØæÆœŒłŁ]|[A-Za-z][\\u0300-\\u0304\\u0306-\\u0308\\u030a-\\u030c\\u0327]");

    private static final Pattern GREEK = Pattern.compile("GREEK SMALL LETTER (?!OMICRON)([A-Z]+)");

    /** pdfLaTeX stops at a letter that it lacks, and so gets its number; XeLaTeX and LuaLaTeX get the letter. */
    private static final String OTHER_LETTERS =
            "\\providecommand{\\roamletter}[2]{\\ifdefined\\Umathchar#1\\else[U+#2]\\fi}\n";

    private Latex() {}

    static String of(Grid grid, boolean isSimulated) {
        String label = isSimulated ? " The data are simulated." : "";
        String caption = grid.title() + ". " + grid.caption() + label;
        var text = new StringBuilder();
        for (List<String> sheet : sheets(grid)) {
            text.append("\\begin{table}\n\\centering\\footnotesize\\setlength{\\tabcolsep}{4pt}\n\\caption{")
                    .append(escape(caption) + "}\n" + String.join("\\par\\medskip\n", sheet) + "\\end{table}\n");
            caption = grid.title() + ", continued." + label;
        }
        return "% Needs \\usepackage{booktabs}.\n" + Words.when(text.indexOf("\\roamletter") >= 0, OTHER_LETTERS)
                + text;
    }

    /** The tabulars of each float. A float cannot break, and what does not fit on its page is lost. */
    private static List<List<String>> sheets(Grid grid) {
        List<List<String>> sheets = new ArrayList<>();
        int room = 0;
        for (List<List<Cell>> part : grid.parts(WIDTH, Grid.WIDEST_TEXT)) {
            for (int from = 1, to; from < part.size(); from = to) {
                int lines = lines(part.getFirst()) + lines(part.get(from));
                for (to = from + 1; to < part.size() && lines + lines(part.get(to)) <= HEIGHT; to++) {
                    lines += lines(part.get(to));
                }
                List<List<Cell>> rows = new ArrayList<>(part.subList(from, to));
                rows.addFirst(part.getFirst());
                if (lines > room) {
                    sheets.add(new ArrayList<>());
                    room = HEIGHT;
                }
                sheets.getLast().add(tabular(rows));
                room -= lines + 2;
            }
        }
        return sheets;
    }

    private static int lines(List<Cell> row) {
        return row.stream()
                .filter(Latex::wraps)
                .mapToInt(cell -> 1 + cell.text().length() / (Grid.WIDEST_TEXT - 8))
                .max()
                .orElse(1);
    }

    private static boolean wraps(Cell cell) {
        return cell.text().length() > Grid.WIDEST_TEXT;
    }

    private static String tabular(List<List<Cell>> rows) {
        var text = new StringBuilder("\\begin{tabular}{@{}");
        for (int column = 0; column < rows.getFirst().size(); column++) {

            text.append(rows.getLast().get(column).isNumber() ? "r" : "l");
        }
        text.append("@{}}\n\\toprule\n");
        for (int r = 0; r < rows.size(); r++) {
            // The braces keep a leading [ or * from being read as part of the command before it.
            text.append(rows.get(r).stream().map(Latex::cell).collect(Collectors.joining(" & ", "{}", " \\\\\n")));
            text.append(r == 0 ? "\\midrule\n" : "");
        }
        return text + "\\bottomrule\n\\end{tabular}\n";
    }

    private static String cell(Cell cell) {
        // A box that is ragged right, since a narrow column cannot be justified.
        String text = wraps(cell)
                ? "\\parbox[t]{5cm}{\\raggedright "
                        + escape(cell.text().replaceAll("\\S{" + LONGEST_WORD + "}(?=\\S{4})", "$0\u200b")) + "\\strut}"
                : escape(cell.text());
        return (cell.isBest() ? "\\textbf{" + text + "}" : text) + (cell.isStarred() ? "\\rlap{*}" : "");
    }

    static String escape(String plain) {
        var text = new StringBuilder();
        int before = ' ';
        for (int c :
                Normalizer.normalize(plain, Normalizer.Form.NFC).codePoints().toArray()) {
            switch (c) {
                case '&', '%', '$', '#', '_', '{', '}' -> text.append('\\').appendCodePoint(c);
                case '\\' -> text.append("\\textbackslash{}");
                case '~' -> text.append("\\textasciitilde{}");
                case '^' -> text.append("\\textasciicircum{}");
                case '<' -> text.append("\\textless{}");
                case '>' -> text.append("\\textgreater{}");
                case '|' -> text.append("\\textbar{}");
                case '−' -> text.append("$-$");
                case '–' -> text.append("--");
                case '“' -> text.append("``");
                case '”' -> text.append("''");
                case '"' -> text.append(before == ' ' || before == '(' ? "``" : "''");
                case '’' -> text.append('\'');
                case '²' -> text.append("$^2$");
                case '†' -> text.append("\\dag{}");
                case '°' -> text.append("$^\\circ$");
                case '…' -> text.append("\\dots{}");
                case '\u200b' -> text.append("\\allowbreak{}");
                default -> text.append(Character.isISOControl(c) ? " " : letter(c));
            }
            before = c;
        }
        return text.toString();
    }

    private static String letter(int c) {
        String letter = Character.toString(c);
        if (c < 0x80
                || c == '\u00a0'
                || (c < 0x180
                        && PLAIN.matcher(Normalizer.normalize(letter, Normalizer.Form.NFD))
                                .matches())) {
            return letter;
        }
        Matcher greek = GREEK.matcher(String.valueOf(Character.getName(c)));
        return greek.matches()
                ? "$\\" + greek.group(1).toLowerCase(Locale.ROOT).replace("lamda", "lambda") + "$"
                : "\\protect\\roamletter{" + letter + "}{" + String.format(Locale.ROOT, "%04X", c) + "}";
    }
}
