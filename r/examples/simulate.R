if (!is.na(roam_home())) {
  study <- roam_simulate("experiment2", set = "rot15", model = "gcm", subjects = 6)
  head(study$responses)
}
