# The script in the manual of 0.1.0, which must keep working. Never edit it.
roam <- function(...) {
  status <- system2("roam", shQuote(c(...)))
  if (status != 0) stop("roam failed; see its message above")
}

read_roam <- function(file) {
  table <- read.csv(file, colClasses = "character", na.strings = NULL, encoding = "UTF-8")
  numbers <- setdiff(names(table), c("subject", "set", "stimulus", "category"))
  table[numbers] <- lapply(table[numbers], type.convert, as.is = TRUE)
  table
}

set.seed(1)
stimuli <- expand.grid(size = 1:4, angle = c(10, 20, 30, 40))
stimuli$stimulus <- sprintf("%02d", seq_len(nrow(stimuli)))
stimuli$category <- ifelse(stimuli$size > 2, "B", "A")
trials <- merge(stimuli, expand.grid(subject = c("01", "02", "03"), repetition = 1:20))
trials$response <- ifelse(runif(nrow(trials)) < pnorm(trials$size - 2.5), "B", "A")
trials$simulated <- TRUE

dir.create("r-study", showWarnings = FALSE)
write.csv(stimuli, "r-study/stimuli.csv", row.names = FALSE, fileEncoding = "UTF-8")
write.csv(trials, "r-study/responses.csv", row.names = FALSE, fileEncoding = "UTF-8")

roam("fit", "r-study", "--models", "gcm,pbi", "--out", "r-results")

fits <- read_roam("r-results/fits.csv")
print(xtabs(aic ~ subject + model, fits))
stopifnot(setequal(fits$subject, trials$subject), fits$trials == 320)
