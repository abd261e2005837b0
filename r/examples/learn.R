if (!is.na(roam_home())) {
  study <- roam_simulate("experiment2", set = "rot15", model = "delta", subjects = 2, blocks = 2, trials = 0)
  roam_learn(study, models = c("delta", "guess"))
}
