if (!is.na(roam_home())) {
  roam_scale(dist(scale(USArrests[1:12, ])), dims = 2)$space
}
