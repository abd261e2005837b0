test_that("a data frame gives the command's numbers exactly", {
  folder <- tempfile()
  dir.create(folder)
  exact <- trials
  exact[features] <- lapply(exact[features], sprintf, fmt = "%.17g")
  write.csv(exact, file.path(folder, "trials.csv"), row.names = FALSE)
  words <- c("fit", "trials.csv", "--features", "length,angle", "--models", "gcm,pbi", "--out", "out", "--no-report")
  processx::run(find_launcher(), words, wd = folder)

  result <- quietly(roam_fit(trials, features = features, models = c("gcm", "pbi")))
  for (name in c("fits.csv", "parameters.csv")) {
    expect_identical(attr(result, "roam")$files[[name]], readBin(file.path(folder, "out", name), "raw", 1e6))
  }
  # R's own reading of 17 digits can miss the last bit.
  text <- read.csv(file.path(folder, "out", "fits.csv"), colClasses = "character")$nll
  expect_identical(result$fits$nll, jsonlite::fromJSON(paste0("[", toString(text), "]")))
})

test_that("ids, factors, missing values and types survive", {
  odd <- trials
  odd$subject <- factor(odd$subject, c("01", "NA", "=x", "unused"), c("01", "NA", "=J\u00f6rg", "unused"))
  odd$response <- factor(replace(odd$response, 1:2, NA), c("B", "A"))
  fits <- subset(quietly(roam_fit(odd, features = features, models = "pbi"))$fits, model == "pbi")
  expect_identical(fits$trials[match(c("01", "NA", "=J\u00f6rg"), fits$subject)], c(94L, 96L, 96L))
  expect_type(fits$nll, "double")
  expect_type(fits$simulated, "logical")
})

test_that("every digit comes back", {
  stimuli <- data.frame(stimulus = letters[1:4], category = c("A", "A", "B", "B"), x = c(0.1 + 0.2, 1e-7, pi, 1.234))
  expect_identical(roam_simulate(stimuli = stimuli, model = "pbi", subjects = 1)$stimuli$x, stimuli$x)
})

test_that("named lists stand for pairs", {
  keyed <- transform(trials, key = c(A = "f", B = "j")[response], early = trial <= 48, response = NULL)
  result <- quietly(roam_fit(
    keyed,
    features = features, models = "pbi", column = c(response = "key"), recode = c(f = "A", j = "B"),
    where = list(subject = c("01", "NA"), early = FALSE)
  ))
  plain <- quietly(roam_fit(trials, features = features, models = "pbi", where = list("subject!==x", trial = 49:96)))
  expect_identical(result$fits$trials, c(48L, 48L))
  expect_identical(result$fits, plain$fits)
})

test_that("bad input and notes are worded for R", {
  expect_error(roam_fit(trials, features = "lenght"), "^trials: no column \"lenght\"", class = "roam_input_error")
  expect_error(roam_fit(trials, features = features, cross_validate = "many"), "`cross_validate`")
  expect_error(roam_fit(trials, features = features, models = "alcove"), "roam_learn()", fixed = TRUE)
  expect_error(roam_fit(trials, features = features, models = mean), "roam_model()", fixed = TRUE)
  expect_error(roam_fit(trials[0, ], features = features), "no rows")
  study <- roam_simulate("experiment2", set = "rot15", model = "gcm", subjects = 1)
  expect_message(
    roam_fit(study$responses, stimuli = study$stimuli, models = "pbi"), "`where = list(\"phase\" = \"NAME\")`",
    fixed = TRUE, class = "roam_note"
  )
})

test_that("a saved result answers R's usual questions", {
  file <- tempfile()
  saveRDS(quietly(roam_fit(trials, features = features, models = c("gcm", "pbi"), bootstrap = 5)), file)
  close_idle()
  result <- readRDS(file)
  expect_output(print(result), "linear boundary")
  expect_output(print(summary(result)), "median_aic")
  expect_true(all(c("term", "estimate", "conf.low", "conf.high") %in% names(tidy(result))))
  expect_identical(sort(glance(result)$model), c("gcm", "pbi"))
  expect_identical(predict(result), result$predictions)
  new <- subset(predict(result, data.frame(stimulus = "far", length = 1, angle = 1)), model == "pbi" & category == "B")
  expect_true(nrow(new) == 3 && all(new$predicted > 0.9))
  expect_match(paste(readLines(roam_report(result, tempfile())), collapse = ""), "linear boundary")

  bytes_of <- function(drawing) {
    png(picture <- tempfile())
    force(drawing)
    dev.off()
    file.size(picture)
  }
  expect_gt(bytes_of(plot(result)), 5 * bytes_of(plot.new()))

  folder <- tempfile()
  dir.create(folder)
  old <- setwd(folder)
  on.exit(setwd(old))
  page <- knitr::knit(text = c("```{r shown}", "result", "```"), quiet = TRUE)
  expect_match(page, "figure/shown-1.png", fixed = TRUE)
})

test_that("the other commands give data frames", {
  expect_setequal(quietly(roam_learn(trials, features = features, models = "delta"))$curves$subject, trials$subject)
  expect_true(all(tidy(quietly(roam_population(trials, features = features, models = "pbi")))$converged))
  recovery <- roam_recover("experiment2", set = "rot15", models = c("gcm", "pbi"), simulations = 4, trials = c(2, 7))
  expect_setequal(recovery$confusion$trials, c(2, 7))
  expect_identical(quietly(roam_check(trials, features = features))$subjects$trials, rep(96L, 3))
  pictures <- roam_stimuli("experiment1", format = "png")
  expect_identical(nrow(quietly(roam_hmax(pictures))$space), nrow(pictures$stimuli))

  points <- matrix(rnorm(12), 6, dimnames = list(c("01", "02", "NA", "=x", "e", "f")))
  space <- quietly(roam_scale(dist(points), dims = 2))$space
  found <- Filter(is.double, space[match(rownames(points), space$stimulus), ])
  expect_gt(cor(dist(found), dist(points)), 0.9999)
})

test_that("a long run shows progress, and an interrupt leaves nothing", {
  script <- "
    library(roamkit)
    tryCatch(roam_recover('experiment2', models = 'gcm,pbi', simulations = 1e5), interrupt = function(condition) {
      cat('left:', length(list.files(tempdir())), length(ps::ps_children()), '\n')
    })"
  run <- processx::process$new(file.path(R.home("bin"), "Rscript"), c("-e", script), stdout = "|", stderr = "|")
  while (run$is_alive() && !grepl("%", run$read_error())) {
    run$poll_io(1000)
  }
  run$interrupt()
  expect_match(run$read_all_output(), "left: 0 0")
})
