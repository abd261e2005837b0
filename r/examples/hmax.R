if (!is.na(roam_home())) {
  faces <- roam_stimuli("experiment1")
  head(roam_hmax(faces)$space)
}
