#' A model of your own
#'
#' Makes a model of a function. Give it wherever Roam takes a model's name, and it gets the search, the verdict,
#' cross-validation, the bootstrap, recovery, population fits and the report. It cannot go to Spark. Saved fits hold its
#' parameters but not the function, so [roam_predict()] needs it again if it is given a folder.
#'
#' @param name What the tables call it: a letter, then letters, digits and `_`.
#' @param parameters The range of each, as in `list(c = c(0.01, 20))`. In place of a range, `w = "attention"` makes a
#'   weight for each feature, such as `w.size`, and `"bias"` one for each category; each kind sums to 1.
#' @param predict A function of `(parameters, trials, exemplars)` that returns each category's probability on each
#'   trial. `parameters` is a list of numbers. `trials` has the features and `feedback`, the category that the person
#'   was told after answering, or `NA`; its rows are in order. `exemplars` has the features and `category` of the
#'   training stimuli. Return a matrix or a data frame with a row for each trial and a column for each category: named
#'   for them, or else in the order of `levels(exemplars$category)`.
#' @param title Two or three words for it, in reports and in the verdict.
#' @param claim A sentence on what it says that people do.
#' @param meanings A line on each parameter, by name, for reports.
#' @param learns Whether its answers change with feedback. By default Roam finds out by trying it.
#' @param model A model from `roam_model()`.
#' @param options Options or fixed parameters, as in `"lapse=free"` or `"c=2:w.size=0.5"`.
#' @return A model.
#' @example examples/model.R
#' @export
roam_model <- function(name, parameters, predict, title = NULL, claim = NULL, meanings = NULL, learns = NULL) {
  if (!is.function(predict)) {
    stop(input_error("`predict` must be a function of (parameters, trials, exemplars)"))
  }
  if (length(unique(setdiff(names(parameters), ""))) != length(parameters)) {
    stop(input_error("`parameters` needs a different name for each range, as in list(c = c(0.01, 20))"))
  }
  declaration <- list(
    name = name, parameters = as.list(parameters), title = title, claim = claim, meanings = as.list(meanings),
    learns = learns
  )
  new_model(name, declaration, predict)
}

#' @rdname roam_model
#' @export
roam_variant <- function(model, options) {
  new_model(paste0(model$spec, ":", options), model$declaration, model$predict)
}

# An environment, so that c("gcm", model) keeps it whole.
new_model <- function(spec, declaration, predict) {
  fields <- list(spec = spec, declaration = declaration, predict = predict)
  structure(list2env(fields, parent = emptyenv()), class = "roam_model")
}

#' @export
print.roam_model <- function(x, ...) {
  cat("<roam_model ", x$spec, ", with parameters ", toString(names(x$declaration$parameters)), ">\n", sep = "")
  invisible(x)
}

# The probabilities for each row of parameters, as trials by categories by rows.
evaluate <- function(model, names, values, trials, exemplars) {
  predict <- model$predict
  categories <- levels(.subset2(exemplars, "category"))
  shape <- c(.row_names_info(trials, 2L), length(categories))
  answers <- vector("list", nrow(values))
  colnames(values) <- names
  # The error goes on as it is, so that traceback() shows the user's own calls.
  withCallingHandlers(
    for (member in seq_along(answers)) {
      parameters <- as.vector(values[member, ], "list")
      found <- predict(parameters, trials, exemplars)
      labels <- dimnames(found)[[2]]
      is_plain <- is.double(found) && identical(dim(found), shape) && (is.null(labels) || identical(labels, categories))
      answers[[member]] <- if (is_plain) found else arranged(found, shape, categories, model$spec)
    },
    error = function(error) {
      given <- toString(paste(names, "=", format(values[member, ], digits = 17)))
      message("Roam called \"", model$spec, "\" with the parameters ", given, ".")
    }
  )
  unlist(answers, use.names = FALSE)
}

arranged <- function(found, shape, categories, spec) {
  if (is.list(found)) {
    found <- do.call(cbind, as.list(found))
  } else if (shape[[1]] == 1 && is.null(dim(found))) {
    # With one trial, R drops the matrix to a vector.
    found <- t(found)
  }
  if (!is.numeric(found) || !identical(dim(found), shape)) {
    stop(input_error(paste0(
      "model \"", spec, "\": it must return numbers, with a row for each of ", shape[[1]], " trials and a column for",
      " each of the categories ", toString(categories), "; it returned ", NROW(found), " by ", NCOL(found)
    )))
  }
  # cbind(p, 1 - p) names its columns by accident.
  if (!any(colnames(found) %in% categories)) {
    return(found)
  }
  if (!setequal(colnames(found), categories)) {
    stop(input_error(paste0(
      "model \"", spec, "\": it returned the columns ", toString(colnames(found)), ", but the categories are ",
      toString(categories)
    )))
  }
  found[, categories]
}
