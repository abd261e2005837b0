# People choose the category whose average exemplar is nearer.
nearer_mean <- function(parameters, trials, exemplars) {
  features <- setdiff(names(trials), "feedback")
  means <- rowsum(as.matrix(exemplars[features]), exemplars$category) / tabulate(exemplars$category)
  distance <- apply(means, 1, function(mean) sqrt(colSums((t(trials[features]) - mean)^2)))
  similarity <- exp(-parameters$c * matrix(distance, nrow(trials)))
  similarity / rowSums(similarity)
}
mine <- roam_model("mine", list(c = c(0.01, 20)), nearer_mean, title = "nearer mean")

if (!is.na(roam_home())) {
  study <- roam_simulate("experiment2", set = "rot15", model = "gcm", subjects = 6)
  roam_fit(study, models = list("gcm", mine))
}
