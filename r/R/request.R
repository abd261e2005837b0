# One request to Roam, and the talk that follows until it is answered. A request holds all that it needs, so it can be
# made again, even in another session.

answer <- function(request, report_of = NULL) {
  process <- take_process()
  # An error or an interrupt ends the process, mid-call as it is.
  is_settled <- FALSE
  on.exit(if (is_settled) release_process(process) else close_process(process))
  if (is.null(process$version)) {
    process$version <- require_version(receive(process)$version, process$launcher)
  }
  write_files(request$files, process$scratch)
  line <- jsonlite::toJSON(
    list(
      command = request$command, arguments = request$arguments, models = lapply(request$models, `[[`, "declaration"),
      folder = as_utf8(request$folder), home = as_utf8(path.expand("~")), `report of` = report_of
    ),
    auto_unbox = TRUE, digits = I(17), null = "null", na = "null"
  )
  send(process, c(charToRaw(line), charToRaw("\n")))
  last <- talk(process, request)
  found <- if (names(last) == "result") collect(last$result, process$scratch)
  is_settled <- TRUE
  switch(names(last), result = found, refusal = stop(input_error(last$refusal)), stop(roam_error(last$fault)))
}

require_version <- function(version, launcher) {
  own <- as.character(utils::packageVersion("roamkit"))
  if (!identical(version, own)) {
    stop(roam_error(paste0(launcher, " is Roam ", version, ", and this package needs ", own, "; see ?roam_install")))
  }
  version
}

write_files <- function(files, folder) {
  for (name in names(files)) {
    path <- file.path(folder, name)
    dir.create(dirname(path), recursive = TRUE, showWarnings = FALSE)
    writeBin(files[[name]], path)
  }
}

collect <- function(result, scratch) {
  result$tables <- lapply(result$tables, function(file) read_frame(file.path(scratch, file)))
  names <- as.character(result$files)
  result$files <- lapply(file.path(result$folder, names), function(path) readBin(path, "raw", file.size(path)))
  names(result$files) <- names
  result
}

# Returns Roam's last message.
talk <- function(process, request) {
  frames <- new.env(parent = emptyenv())
  bar <- ""
  draw <- function(line) {
    if (request$shows_progress && line != bar) {
      cat("\r", formatC(line, width = -nchar(bar)), if (line == "") "\r", sep = "", file = stderr())
      bar <<- line
    }
  }
  on.exit(draw(""))
  repeat {
    heard <- receive(process)
    switch(names(heard),
      evaluate = send(process, evaluate_job(heard$evaluate, request$models, frames, process$scratch)),
      progress = draw(heard$progress),
      note = tell(heard$note),
      return(heard)
    )
  }
}

tell <- function(note) {
  message(structure(list(message = paste0(note, "\n")), class = c("roam_note", "message", "condition")))
}

evaluate_job <- function(job, models, frames, scratch) {
  names <- as.character(job$names)
  values <- readBin(jsonlite::base64_dec(job$values), "double", job$members * length(names), endian = "little")
  exemplars <- frame_of(job$exemplars, frames, scratch)
  trials <- frame_of(job$trials, frames, scratch)
  dim(values) <- c(job$members, length(names))
  answers <- evaluate(models[[job$model + 1]], names, values, trials, exemplars)
  c(charToRaw("#"), ints(length(answers)), doubles(answers))
}

# Each is sent once, and known by its place after that. Its last column holds categories.
frame_of <- function(sent, frames, scratch) {
  place <- as.character(sent$place)
  if (!is.null(sent$file)) {
    path <- file.path(scratch, sent$file)
    frame <- read_frame(path)
    unlink(path)
    frame[[ncol(frame)]] <- factor(frame[[ncol(frame)]], as.character(sent$categories))
    frames[[place]] <- frame
  }
  frames[[place]]
}
