#' What Roam's functions return
#'
#' A list with each table as a data frame, such as `result$fits`, and with `verdict`, the conclusion in sentences;
#' `text`, what the command would print; and `notes`, what was assumed or left out. It needs no file or process, so
#' [saveRDS()] keeps it whole. Give it to another of Roam's functions in place of a folder.
#'
#' `roam_report()` writes the report, a page that can be sent alone. `roam_save()` writes every file into a new folder,
#' as the command would have. `roam_figures()` gives the report's figures, and `plot()` draws them, which takes the
#' package rsvg. In knitr and Jupyter a result shows its first figures by itself.
#'
#' `tidy()` gives a row for each estimate, and `glance()` one for each model. `predict()` gives the predicted
#' probability of each category: for the fitted stimuli, or for new ones.
#'
#' @param result,x,object A result.
#' @param path The file to write.
#' @param folder A folder that is new or empty.
#' @param which The figures to draw, by number or by name.
#' @param newdata A data frame of stimuli, with the column `stimulus` and the fitted features.
#' @param ... Not used.
#' @return `roam_report()` and `roam_save()` give the path, and `roam_figures()` each figure as SVG, by name. `tidy()`,
#'   `glance()` and `predict()` give data frames.
#' @example examples/result.R
#' @name roam_result
NULL

new_result <- function(request, found) {
  inner <- list(files = found$files, models = request$models, id = found$id)
  # A report takes longer than a small fit, so it is made when it is first wanted.
  inner$for_report <- if (found$postponed) request
  structure(
    c(found$tables, list(verdict = found$verdict, text = found$text, notes = as.character(found$notes))),
    roam = list2env(inner, parent = emptyenv()),
    class = "roam_result"
  )
}

files_with_report <- function(result) {
  inner <- attr(result, "roam")
  if (!is.null(inner$for_report)) {
    inner$files <- c(inner$files, answer(inner$for_report, report_of = inner$id)$files)
    inner$for_report <- NULL
  }
  inner$files
}

#' @rdname roam_result
#' @export
roam_report <- function(result, path = "report.html") {
  page <- files_with_report(result)[["report.html"]]
  if (is.null(page)) {
    stop(input_error("this command makes no report"))
  }
  writeBin(page, path)
  invisible(path)
}

#' @rdname roam_result
#' @export
roam_save <- function(result, folder) {
  if (utils::file_test("-f", folder) || length(list.files(folder, all.files = TRUE, no.. = TRUE)) > 0) {
    stop(input_error(paste(folder, "is already in use; choose a new folder")))
  }
  write_files(files_with_report(result), folder)
  invisible(folder)
}

#' @rdname roam_result
#' @export
roam_figures <- function(result) {
  files <- files_with_report(result)
  names <- grep("^(figures|sheets)/.*\\.svg$", names(files), value = TRUE)
  place <- function(name) c(grepRaw(basename(name), c(raw(), files[["report.html"]]), fixed = TRUE), 0L)[[1]]
  names <- names[order(vapply(names, place, 0L))]
  figures <- vapply(files[names], function(bytes) `Encoding<-`(rawToChar(bytes), "UTF-8"), "")
  stats::setNames(figures, tools::file_path_sans_ext(basename(names)))
}

tables_of <- function(result) {
  Filter(is.data.frame, unclass(result))
}

#' @export
print.roam_result <- function(x, ...) {
  cat(format(x), sep = "\n")
  invisible(x)
}

#' @export
format.roam_result <- function(x, ...) {
  c(if (nzchar(x$text)) c(x$text, ""), paste("Tables:", toString(names(tables_of(x)))))
}
