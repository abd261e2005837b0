features <- c("length", "angle")

# Simulated: three people who learn a diagonal boundary between 12 stimuli.
simulated_trials <- function() {
  set.seed(5)
  points <- rbind(0, 1, matrix(runif(20), 10))
  shown <- as.vector(replicate(24, sample(12)))
  trials <- data.frame(
    subject = rep(c("01", "NA", "=x"), each = 96), trial = 1:96, length = points[shown, 1], angle = points[shown, 2]
  )
  evidence <- trials$length + trials$angle - 1
  trials$category <- ifelse(evidence > 0, "B", "A")
  trials$response <- ifelse(evidence * trials$trial / 12 + rnorm(288) > 0, "B", "A")
  cbind(trials, simulated = TRUE)
}

trials <- simulated_trials()

quietly <- function(call) suppressMessages(call, classes = "roam_note")

nll_of <- function(result, model) result$fits$nll[result$fits$model == model]
