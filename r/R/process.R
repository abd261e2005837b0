# Roam as a process that stays warm between calls, and ends with R. Its scratch folder holds data frames and results for
# the length of one call.

state <- new.env(parent = emptyenv())
state$idle <- NULL

start_process <- function() {
  launcher <- find_launcher()
  if (is.na(launcher)) {
    stop(roam_error("Roam itself was not found. Install it with roam_install(), or set ROAM_HOME to its folder."))
  }
  scratch <- tempfile("roamkit-", tempdir(check = TRUE))
  dir.create(scratch)
  errors <- paste0(scratch, ".txt")
  words <- c(if (.Platform$OS.type == "windows") c("cmd.exe", "/c", "call"), launcher, "bridge", "r")
  handle <- processx::process$new(words[[1]], words[-1], stdin = "|", stdout = "|", stderr = errors, wd = scratch)
  list(
    handle = handle, input = handle$get_input_connection(), output = handle$get_output_connection(),
    scratch = scratch, errors = errors, launcher = launcher, owner = Sys.getpid()
  )
}

# The idle process or a new one, so that a call from within a model's function has its own.
take_process <- function() {
  process <- state$idle
  state$idle <- NULL
  if (is.null(process)) {
    return(start_process())
  } else if (process$owner != Sys.getpid()) {
    # It came with a fork. If nothing held it, the garbage collector would end it for the parent too.
    state$parents <- process
  } else if (process$handle$is_alive() && dir.exists(process$scratch)) {
    return(process)
  } else {
    close_process(process)
  }
  start_process()
}

release_process <- function(process) {
  unlink(list.files(process$scratch, all.files = TRUE, no.. = TRUE, full.names = TRUE), recursive = TRUE)
  close_idle()
  state$idle <- process
}

close_idle <- function() {
  if (!is.null(state$idle) && state$idle$owner == Sys.getpid()) {
    close_process(state$idle)
    state$idle <- NULL
  }
}

# It ends by itself when its input does.
close_process <- function(process) {
  on.exit({
    process$handle$kill()
    unlink(c(process$scratch, process$errors), recursive = TRUE)
  })
  close(process$input)
  close(process$output)
  process$handle$wait(2000)
}

.onUnload <- function(libpath) {
  close_idle()
}

# A write takes only what fits in the pipe, and copies the rest. So a long message goes in pieces.
send <- function(process, bytes) {
  piece <- 2^17
  for (from in seq.int(1, length(bytes), piece)) {
    left <- if (length(bytes) <= piece) bytes else bytes[from:min(from + piece - 1, length(bytes))]
    while (length(left <- processx::conn_write(process$input, left)) > 0) {
      Sys.sleep(1e-4)
    }
  }
}

# The next message, as a list with one element, which is named for its kind.
receive <- function(process) {
  while (length(line <- processx::conn_read_lines(process$output, 1)) == 0) {
    if (!processx::conn_is_incomplete(process$output)) {
      stop(stopped(process, character()))
    }
    processx::poll(list(process$output), -1L)
  }
  if (!startsWith(line, "{")) {
    stop(stopped(process, line))
  }
  jsonlite::parse_json(line)
}

stopped <- function(process, said) {
  process$handle$wait(1000)
  roam_error(paste(c("Roam stopped.", said, readLines(process$errors, warn = FALSE)), collapse = "\n"))
}

roam_error <- function(message, class = NULL) {
  errorCondition(message, class = c(class, "roam_error"))
}

input_error <- function(message) {
  roam_error(message, "roam_input_error")
}
