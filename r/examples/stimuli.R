if (!is.na(roam_home())) {
  head(roam_stimuli("experiment1")$stimuli)
}
