if (!is.na(roam_home())) {
  study <- roam_simulate("experiment2", set = "rot15", model = "gcm", subjects = 6)
  result <- roam_fit(study, models = c("gcm", "pbi"))
  summary(result)
  head(tidy(result))
  roam_report(result, tempfile(fileext = ".html"))
}
