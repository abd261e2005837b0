package org.roamkit.report;

import java.util.List;
import java.util.stream.Collectors;
import org.roamkit.report.Grid.Cell;

/** A table as a LaTeX float, to be read in with input. */
final class Latex {
    /** How many characters of the small font fit across the article class's narrow page. */
    private static final int WIDTH = 80;

    private Latex() {}

    static String of(Grid grid, boolean isSimulated) {
        String caption = grid.title() + ". " + grid.caption() + (isSimulated ? " The data are simulated." : "");
        return "% Needs \\usepackage{booktabs}.\n\\begin{table}\n\\centering\\footnotesize\\setlength{\\tabcolsep}{4pt}\n\\caption{"
                + escape(caption)
                + "}\n"
                + grid.parts(WIDTH).stream().map(Latex::tabular).collect(Collectors.joining("\\par\\medskip\n"))
                + "\\end{table}\n";
    }

    private static String tabular(List<List<Cell>> rows) {
        var text = new StringBuilder("\\begin{tabular}{@{}");
        for (int column = 0; column < rows.getFirst().size(); column++) {
            int own = column;
            boolean wraps = rows.stream().anyMatch(row -> row.get(own).text().length() > Grid.WIDEST_TEXT);
            text.append(rows.getLast().get(column).isNumber() ? "r" : wraps ? "p{5cm}" : "l");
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
        String text = escape(cell.text());
        return (cell.isBest() ? "\\textbf{" + text + "}" : text) + (cell.isStarred() ? "\\rlap{*}" : "");
    }

    static String escape(String plain) {
        var text = new StringBuilder();
        for (int at = 0; at < plain.length(); at++) {
            char c = plain.charAt(at);
            switch (c) {
                case '&', '%', '$', '#', '_', '{', '}' -> text.append('\\').append(c);
                case '\\' -> text.append("\\textbackslash{}");
                case '~' -> text.append("\\textasciitilde{}");
                case '^' -> text.append("\\textasciicircum{}");
                case '<' -> text.append("\\textless{}");
                case '>' -> text.append("\\textgreater{}");
                case '|' -> text.append("\\textbar{}");
                case '−' -> text.append("$-$");
                case '–' -> text.append("--");
                default -> text.append(Character.isISOControl(c) ? ' ' : c);
            }
        }
        return text.toString();
    }
}
