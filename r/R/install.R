#' Install Roam, or find it
#'
#' The package needs Roam itself, of the same version. `roam_install()` puts it in the package's own folder for data,
#' once for all sessions. An archive whose name ends in your system's, such as `linux-x86_64`, needs no Java.
#'
#' `roam_home()` takes the first of these: the folder in the environment variable `ROAM_HOME`; the Roam that was built
#' when the package was installed from a git URL; the one from `roam_install()`; and the `roam` on the PATH.
#'
#' @param from The path or URL of an archive of Roam (`.tar.gz` or `.zip`). Or the URL of its git repository, which
#'   takes git, Maven and a JDK 25 to build.
#' @return The folder that holds Roam. `roam_home()` gives `NA` if there is none.
#' @examples
#' roam_home()
#' \dontrun{
#' roam_install("~/Downloads/roam-0.2.0-linux-x86_64.tar.gz")
#' }
#' @export
roam_install <- function(from) {
  home <- installed_home()
  dir.create(dirname(home), recursive = TRUE, showWarnings = FALSE)
  # Beside its place, so that a failure leaves any earlier one as it was.
  staging <- tempfile("unfinished-", dirname(home))
  on.exit(unlink(staging, recursive = TRUE))
  if (grepl("\\.(tar\\.gz|tgz|zip)$", from)) {
    unpack(from, staging)
  } else {
    build_from_git(from, "HEAD", file.path(staging, "roam"))
  }
  unpacked <- list.files(staging, full.names = TRUE)
  if (length(unpacked) != 1 || !file.exists(file.path(unpacked, "bin", "roam"))) {
    stop(from, " is not an archive of Roam", call. = FALSE)
  }
  Sys.chmod(file.path(unpacked, c("bin/roam", "lib/find-jdk")), "755")
  close_idle()
  unlink(home, recursive = TRUE)
  file.rename(unpacked, home)
  message("Roam is installed in ", home)
  invisible(home)
}

#' @rdname roam_install
#' @export
roam_home <- function() {
  launcher <- find_launcher()
  if (is.na(launcher)) NA_character_ else sub("/bin$", "", dirname(launcher))
}

installed_home <- function() {
  file.path(tools::R_user_dir("roamkit"), paste0("roam-", utils::packageVersion("roamkit")))
}

find_launcher <- function() {
  name <- if (.Platform$OS.type == "windows") "roam.cmd" else "roam"
  chosen <- Sys.getenv("ROAM_HOME")
  # An unpacked archive has it in bin, and a checkout at the top.
  places <- if (nzchar(chosen)) {
    file.path(chosen, c(file.path("bin", name), name))
  } else {
    c(system.file("roam", "bin", name, package = "roamkit"), file.path(installed_home(), "bin", name), Sys.which(name))
  }
  found <- places[utils::file_test("-f", places)]
  if (length(found) == 0) NA_character_ else normalizePath(found[[1]], winslash = "/")
}

unpack <- function(archive, folder) {
  if (grepl("^[a-z]+://", archive)) {
    file <- tempfile(fileext = paste0("-", basename(archive)))
    on.exit(unlink(file))
    utils::download.file(archive, file, mode = "wb", quiet = TRUE)
    archive <- file
  } else if (!file.exists(archive)) {
    stop(archive, ": no such file", call. = FALSE)
  }
  if (endsWith(archive, ".zip")) {
    utils::unzip(archive, exdir = folder)
  } else if (utils::untar(path.expand(archive), exdir = folder) != 0) {
    stop(archive, " is damaged or cut short; copy it again", call. = FALSE)
  }
}

build_from_git <- function(url, commit, folder) {
  clone <- tempfile("roam-")
  on.exit(unlink(clone, recursive = TRUE))
  run <- function(...) processx::run(..., echo = TRUE)
  run("git", c("clone", "--quiet", "--", url, clone))
  run("git", c("checkout", "--quiet", commit), wd = clone)
  for (step in c("assemble", "add-runtime")) {
    run("bash", c(file.path(clone, "scripts", step), folder))
  }
}
