#' Fit and compare models of visual categorization
#'
#' Each function is one of Roam's commands. It takes data frames or paths, and returns a [roam_result] with data frames.
#' Start with [roam_fit()], or with `vignette("roamkit")`. [roam_model()] makes a model of a function of your own.
#'
#' Where a command takes `KEY=VALUE`, give a named list, as in `where = list(block = 4:5)`.
#'
#' Bad input is an error of the class `roam_input_error`. Notes, on what was assumed or left out, are messages of the
#' class `roam_note`.
#'
#' @importFrom stats predict
#' @keywords internal
"_PACKAGE"
