# A result's figures: on a graphics device, in knitr and in Jupyter.

figures_shown <- 3

#' @rdname roam_result
#' @export
plot.roam_result <- function(x, which = 1, ...) {
  if (!requireNamespace("rsvg", quietly = TRUE)) {
    stop(roam_error("plot() needs the package rsvg. Install it, or see the figures with roam_report()."))
  }
  figures <- roam_figures(x)
  if (anyNA(figures[which])) {
    stop(input_error(paste0(
      "there is no such figure; this result has ", if (length(figures) == 0) "none" else toString(names(figures))
    )))
  }
  for (svg in figures[which]) {
    grid::grid.newpage()
    grid::grid.raster(rsvg::rsvg_nativeraster(charToRaw(svg), width = 2000))
  }
  invisible(x)
}

as_html <- function(result) {
  text <- gsub("<", "&lt;", gsub("&", "&amp;", paste(format(result), collapse = "\n")))
  images <- vapply(utils::head(roam_figures(result), figures_shown), function(svg) {
    paste0(
      "<img alt=\"A figure from the report\" style=\"max-width: 100%; background: white\"",
      " src=\"data:image/svg+xml;base64,", processx::base64_encode(charToRaw(svg)), "\">"
    )
  }, "")
  paste0("<pre style=\"white-space: pre-wrap\">", text, "</pre>", paste(images, collapse = ""))
}

#' @exportS3Method knitr::knit_print
knit_print.roam_result <- function(x, ...) { # nolint: object_name_linter.
  if (knitr::is_html_output() && !is.null(knitr::pandoc_to())) {
    return(knitr::raw_html(as_html(x)))
  }
  print(x)
  if (requireNamespace("rsvg", quietly = TRUE)) {
    plot(x, seq_len(min(figures_shown, length(roam_figures(x)))))
  }
  invisible(x)
}

#' @exportS3Method repr::repr_html
repr_html.roam_result <- function(obj, ...) { # nolint: object_name_linter.
  as_html(obj)
}
