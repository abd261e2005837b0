if (!is.na(roam_home())) {
  roam_recover("experiment2", set = "rot15", models = c("gcm", "pbi"), simulations = 10)
}
