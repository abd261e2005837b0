package org.roamkit.table;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.roamkit.InputException;

/** The formats that people have their data in and Roam does not read, each with the way to bring it in. */
final class OtherFormats {
    /**
     * @param start how such a file begins, with a character for each byte
     * @param extensions by which to know it where its start does not tell, as when it is packed
     */
    private record Format(String start, String extensions, String advice) {}

    private static final String NEVER = "(?!)";
    private static final String WRITE = ", \"trials.csv\", row.names = FALSE)";

    private static final List<Format> KNOWN = List.of(
            new Format("X\n\\x00{3}", "rds", "an R data file (.rds); in R, run write.csv(readRDS(FILE)" + WRITE),
            new Format(
                    "RD[ABX][23]\n",
                    "rda|rdata",
                    "an R workspace (.rda, .RData); in R, run load(FILE) and then write.csv(TABLE" + WRITE),
            new Format("\\$FL[23]", "z?sav", "an SPSS file (.sav); in SPSS, save it as CSV with File > Save As"),
            new Format("<stata_dta>", "dta", "a Stata file (.dta); in Stata, run export delimited trials.csv"),
            new Format(NEVER, "sas7bdat", "a SAS file; in SAS, export it as CSV"),
            new Format(
                    "MATLAB 7\\.3 MAT",
                    NEVER,
                    "a MAT-file of version 7.3; in MATLAB, load it and save it again with save(FILE, '-v7')"),
            new Format(NEVER, "mat", "not a MAT-file of version 5 to 7; in MATLAB, save it with save(FILE, '-v7')"),
            new Format("\\x89HDF", "h5|hdf5", "an HDF5 file; save its table as CSV from the program that wrote it"),
            new Format(
                    "PAR1\\x15|ARROW1\\x00",
                    "parquet|feather|arrow",
                    "a Parquet or Feather file; read it with pandas or R's arrow, and save it as CSV"),
            new Format("\\x93NUMPY", "np[yz]", "a NumPy file; in Python, save the array with numpy.savetxt"),
            new Format(NEVER, "psydat", "PsychoPy's own file (.psydat); give the CSV file that it saves beside it"),
            new Format(NEVER, "pkl|pickle", "a Python pickle; in Python, load it and save the table with to_csv"),
            new Format(
                    NEVER,
                    "edat[23]?|emrg[23]?",
                    "E-Prime's own file; give the .txt log beside it, or export it as text from E-DataAid"),
            new Format(NEVER, "jasp|omv", "a JASP or jamovi file; export its data as CSV"),
            new Format(NEVER, "ods|numbers|xlsb", "a spreadsheet that is not .xlsx; save it as .xlsx or CSV"),
            new Format("SQLite format 3", NEVER, "a database; if roam serve wrote it, get its tables with roam export"),
            new Format(
                    "\\xd0\\xcf\\x11\\xe0",
                    NEVER,
                    "an old .xls workbook, or one with a password; save it as .xlsx or CSV"),
            new Format(
                    "BZh\\d1AY|\\xfd7zXZ|7z\\xbc\\xaf|Rar!\\x1a|\\(\\xb5/\\xfd|(?s:.{257})ustar[\\x00 ]",
                    NEVER,
                    "packed, but not as zip or gzip; unpack it first"),
            new Format("%PDF-", NEVER, "a PDF file; save its table as CSV"),
            new Format("\\x89PNG|\\xff\\xd8\\xff", NEVER, "a picture, where a table is needed"));

    private static final Pattern ANY_START =
            Pattern.compile(KNOWN.stream().map(Format::start).collect(Collectors.joining("|")));

    private OtherFormats() {}

    static boolean startsLikeOne(String head) {
        return ANY_START.matcher(head).lookingAt();
    }

    /** For a file that is known not to be text or a workbook: refuses it by the name of its format, if that is known. */
    static void refuse(Path file, String head) {
        String name = String.valueOf(file.getFileName());
        for (Format each : KNOWN) {
            if (Pattern.compile(each.start).matcher(head).lookingAt()
                    || name.matches("(?is).*\\.(" + each.extensions + ")")) {
                throw new InputException(file + ": " + each.advice);
            }
        }
    }
}
