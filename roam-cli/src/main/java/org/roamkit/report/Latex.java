package org.roamkit.report;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.roamkit.report.Grid.Cell;

/** A table as LaTeX floats, to be read in with input. */
final class Latex {
    /** How many characters of the small font fit across the article class's narrow page. */
    private static final int WIDTH = 80;

    /** How many rows fit down it, below a long caption. */
    private static final int HEIGHT = 44;

    private Latex() {}

    static String of(Grid grid, boolean isSimulated) {
        String label = isSimulated ? " The data are simulated." : "";
        String caption = grid.title() + ". " + grid.caption() + label;
        var text = new StringBuilder("% Needs \\usepackage{booktabs}.\n");
        for (List<String> sheet : sheets(grid)) {
            text.append("\\begin{table}\n\\centering\\footnotesize\\setlength{\\tabcolsep}{4pt}\n\\caption{")
                    .append(escape(caption) + "}\n" + String.join("\\par\\medskip\n", sheet) + "\\end{table}\n");
            caption = grid.title() + ", continued." + label;
        }
        return text.toString();
    }

    /** The tabulars of each float. A float cannot break, and what does not fit on its page is lost. */
    private static List<List<String>> sheets(Grid grid) {
        List<List<String>> sheets = new ArrayList<>();
        int room = 0;
        for (List<List<Cell>> part : grid.parts(WIDTH, Grid.WIDEST_TEXT)) {
            for (int from = 1; from < part.size(); from += HEIGHT - 1) {
                List<List<Cell>> rows = new ArrayList<>(part.subList(from, Math.min(part.size(), from + HEIGHT - 1)));
                rows.addFirst(part.getFirst());
                if (rows.size() > room) {
                    sheets.add(new ArrayList<>());
                    room = HEIGHT;
                }
                sheets.getLast().add(tabular(rows));
                room -= rows.size() + 2;
            }
        }
        return sheets;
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
