# R's usual questions to a fitted model. Each is answered with one of the result's own tables.

#' @importFrom generics tidy
#' @export
generics::tidy

#' @importFrom generics glance
#' @export
generics::glance

first_of <- function(result, names) {
  tables <- tables_of(result)
  tables[[c(intersect(names, names(tables)), names(tables))[[1]]]]
}

#' @rdname roam_result
#' @export
tidy.roam_result <- function(x, ...) {
  table <- first_of(x, c("population", "parameters", "space", "recovery", "predictions", "responses", "subjects"))
  # The names that broom's users expect.
  usual <- c(parameter = "term", value = "estimate", lower = "conf.low", upper = "conf.high")
  known <- names(table) %in% names(usual)
  names(table)[known] <- usual[names(table)[known]]
  table
}

#' @rdname roam_result
#' @export
glance.roam_result <- function(x, ...) {
  table <- first_of(x, c("comparison", "summary", "confusion", "population", "sets"))
  # A comparison has rows for the whole study, with no set, and then for each set.
  is_whole <- table[["set"]] %in% ""
  if (any(is_whole)) table[is_whole, names(table) != "set"] else table
}

#' @rdname roam_result
#' @export
predict.roam_result <- function(object, newdata = NULL, ...) {
  predictions <- (if (is.null(newdata)) object else roam_predict(object, newdata))[["predictions"]]
  if (is.null(predictions)) {
    stop(input_error("this result has no predictions; they come from roam_fit() and roam_learn()"))
  }
  predictions
}

#' @rdname roam_result
#' @export
summary.roam_result <- function(object, ...) {
  conclusion <- if (nzchar(object$verdict)) object$verdict else object$text
  table <- glance(object)
  # The columns of a comparison that go by other criteria would fill the screen.
  table <- table[!grepl("^(p|mean_rank|standing)_|_(aicc|guessing)$|exceedance|^guessing$", names(table))]
  structure(list(verdict = conclusion, table = table, notes = object$notes), class = "summary.roam_result")
}

#' @export
print.summary.roam_result <- function(x, ...) {
  cat(strwrap(strsplit(x$verdict, "\n")[[1]]), "", sep = "\n")
  print(x$table, digits = 4, row.names = FALSE)
  cat("", strwrap(x$notes), sep = "\n")
  invisible(x)
}
