# Installed from a git URL, the package builds the Roam of the same commit, and holds it. The package remotes has by
# then thrown its clone away, but says where that came from.
source("R/install.R")
origin <- read.dcf("DESCRIPTION", fields = c("RemoteUrl", "RemoteSha"))[1, ]
if (!is.na(origin[["RemoteUrl"]])) {
  if (nzchar(Sys.which("mvn"))) {
    build_from_git(origin[["RemoteUrl"]], origin[["RemoteSha"]], file.path(Sys.getenv("R_PACKAGE_DIR"), "roam"))
  } else {
    message("There is no Maven (mvn) to build Roam with. Install an archive of Roam with roam_install().")
  }
}
