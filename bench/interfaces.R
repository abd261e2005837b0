# Prints the seconds that R takes for each job that interfaces.py has listed in a file.
library(roamkit)

results <- list()
given <- function(value) {
  if (endsWith(format(value), ".csv")) read.csv(value) else if (value %in% names(results)) results[[value]] else value
}

for (job in jsonlite::read_json(commandArgs(TRUE))) {
  arguments <- c(lapply(c(job$data, job$options), given), progress = FALSE)
  began <- Sys.time()
  results[[job$out]] <- suppressMessages(do.call(paste0("roam_", job$command), arguments))
  if (job$report) roam_report(results[[job$out]], file.path(job$out, "from-r.html"))
  cat(difftime(Sys.time(), began, units = "secs"), "\n")
}
