# R's figures for packages.py, on the files in the folder that it names.
library(roamkit)

folder <- commandArgs(TRUE)
read <- function(name) read.csv(file.path(folder, paste0(name, ".csv")))
now <- function() unclass(Sys.time())
show <- function(job, figure) cat(sprintf("%-58s %s\n", paste("R:", job), figure))

seconds <- function(command, trials, ...) {
  force(trials)
  began <- now()
  suppressMessages(command(trials, features = c("x", "y"), ...))
  now() - began
}

# A boundary that is made to take 100 microseconds a call.
own_model <- function(trials) {
  inside <- 0
  calls <- 0
  boundary <- function(p, trials, exemplars) {
    began <- now()
    b <- plogis(p$wx * trials$x + p$wy * trials$y + p$t)
    answer <- cbind(1 - b, b, deparse.level = 0)
    calls <<- calls + 1
    while ((taken <- now() - began) < 1e-4) NULL
    inside <<- inside + taken
    answer
  }
  mine <- roam_model("mine", list(wx = c(-5, 5), wy = c(-5, 5), t = c(-5, 5)), boundary)
  whole <- seconds(roam_fit, trials, models = mine, progress = FALSE)
  sprintf("%7.2f s, %.2fx its own time, at %.0f microseconds a call", whole, whole / inside, 1e6 * inside / calls)
}

for (which in c("first", "second")) {
  show(paste(which, "small fit"), sprintf("%7.2f s", seconds(roam_fit, read("small"), models = c("gcm", "pbi"))))
}
for (which in c("first", "second")) {
  show(paste("a user's model, 12 subjects,", which, "time"), own_model(read("several")))
}
show("check, a million trials", sprintf("%7.2f s", seconds(roam_check, read("large"))))
