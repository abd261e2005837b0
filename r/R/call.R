# From a function's arguments to its result.

call_roam <- function(command, arguments) {
  request <- list2env(parent = emptyenv(), list(
    command = command, shows_progress = isTRUE(arguments[["progress"]]), folder = getwd(),
    files = list(), models = list()
  ))
  arguments <- arguments[names(arguments) != "progress" & !vapply(arguments, is.null, NA)]
  request$arguments <- Map(plain, arguments, names(arguments), list(request))
  result <- new_result(request, answer(request))
  for (note in result$notes) {
    tell(note)
  }
  result
}

# The value as JSON can hold it. Data frames, results and models go into the request, under this name.
plain <- function(value, name, request) {
  if (is_table(value)) {
    attach_files(list(encode_frame(value)), "", name, request)
  } else if (inherits(value, "roam_result")) {
    inner <- attr(value, "roam")
    lapply(inner$models, declare, request)
    attach_files(inner$files, paste0("/", names(inner$files), recycle0 = TRUE), name, request)
  } else if (inherits(value, "roam_model")) {
    declare(value, request)
    value$spec
  } else if (is.function(value)) {
    stop(input_error(paste0("`", name, "` cannot be a function; make a model of it with roam_model()")))
  } else if (is_single(value)) {
    plain_single(value)
  } else {
    plain_list(as.list(value), name, request)
  }
}

is_single <- function(value) {
  is.atomic(value) && length(value) == 1 && is.null(names(value))
}

# TRUE is spelt as in a data frame's cells, so that where = list(practice = FALSE) finds them.
plain_single <- function(value) {
  if (is.na(value) || (is.numeric(value) && is.finite(value))) value else as_utf8(as.character(value))
}

plain_list <- function(values, name, request) {
  keys <- if (is.null(names(values))) rep("", length(values)) else as_utf8(names(values))
  # One object for each name, since names may repeat, or be given to only some.
  unname(Map(function(value, key) {
    own <- plain(value, if (key == "") name else key, request)
    if (key == "") own else stats::setNames(list(own), key)
  }, values, keys))
}

attach_files <- function(contents, endings, name, request) {
  if (startsWith(name, ".") || grepl("[/\\\\]", name)) {
    stop(input_error(paste0("\"", name, "\" cannot name a table; use letters and digits")))
  }
  taken <- tolower(sub("/.*", "", names(request$files)))
  numbered <- c(name, paste0(name, "-", seq_along(taken) + 1))
  free <- numbered[!tolower(numbered) %in% taken][[1]]
  request$files[paste0(free, endings, recycle0 = TRUE)] <- contents
  list(`written as` = free)
}

declare <- function(model, request) {
  is_same <- function(other) identical(other$declaration, model$declaration) && identical(other$predict, model$predict)
  if (!any(vapply(request$models, is_same, NA))) {
    request$models <- c(request$models, model)
  }
}
