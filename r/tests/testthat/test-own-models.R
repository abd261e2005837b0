delta <- roam_model("mine", list(rate = c(1e-4, 1), phi = c(0.01, 50)), function(parameters, trials, exemplars) {
  inputs <- cbind(2 * trials$length - 1, 2 * trials$angle - 1, 1)
  taught <- as.integer(trials$feedback)
  weights <- matrix(0, 3, 2)
  outputs <- matrix(0, nrow(trials), 2)
  for (trial in seq_along(taught)) {
    outputs[trial, ] <- inputs[trial, ] %*% weights
    if (!is.na(taught[trial])) {
      errors <- ifelse(1:2 == taught[trial], 1, -1) - outputs[trial, ]
      weights <- weights + parameters$rate / 3 * tcrossprod(inputs[trial, ], errors)
    }
  }
  plogis(parameters$phi * (outputs - outputs[, 2:1]))
})

boundary <- function(parameters, trials, exemplars) {
  b <- plogis(parameters$slope * (trials$length + trials$angle - 1))
  cbind(B = b, A = 1 - b)
}

test_that("a gcm meets the published optima", {
  folder <- file.path(Sys.getenv("ROAM_DATA"), "nosofsky1989")
  skip_if_not(dir.exists(folder), "ROAM_DATA names no folder of published data")
  gcm <- roam_model("mine", list(c = c(0.01, 20), w = c(0, 1), b = c(0.01, 0.99)), function(p, trials, exemplars) {
    size <- outer(trials$size, exemplars$size, "-")
    angle <- outer(trials$angle, exemplars$angle, "-")
    exponent <- -p$c * (p$w * angle^2 + (1 - p$w) * size^2)
    similarity <- exp(exponent - apply(exponent, 1, max))
    evidence <- t(rowsum(t(similarity), exemplars$category) * c(p$b, 1 - p$b))
    evidence / rowSums(evidence)
  })
  result <- quietly(roam_fit(folder, models = gcm))
  found <- xtabs(value ~ set + parameter, subset(result$parameters, model == "mine"))[, c("c", "w", "b")]
  found <- cbind(found, xtabs(nll ~ set, subset(result$fits, model == "mine")))
  optima <- rbind(
    size = c(1.602, 0.103, 0.500, 40.770), angle = c(3.201, 0.982, 0.428, 44.262),
    diag = c(2.422, 0.807, 0.485, 48.279), criss = c(1.663, 0.813, 0.448, 47.666)
  )
  expect_lt(max(abs(found[rownames(optima), ] - optima)), 0.002)
})

test_that("a delta rule matches the built-in, and is known for a learner", {
  result <- quietly(roam_learn(subset(trials, subject == "01"), features = features, models = c("delta", delta)))
  expect_lt(abs(nll_of(result, "mine") - nll_of(result, "delta")), 0.002)
  expect_error(roam_fit(trials, features = features, models = delta), "learns trial by trial")
})

test_that("columns go by their names, and a variant fixes a parameter", {
  line <- roam_model("line", list(slope = c(0, 20)), boundary)
  result <- quietly(roam_fit(trials, features = features, models = list(line, roam_variant(line, "slope=3"))))
  right <- plogis(3 * (trials$length + trials$angle - 1))
  predicted <- subset(result$predictions, model == "line:slope=3" & category == "B" & subject == "01")$predicted
  expect_equal(sort(predicted), sort(unique(right)))
  expect_true(all(nll_of(result, "line") < nll_of(result, "line:slope=3")))
})

test_that("an error keeps its own calls, and wrong probabilities are named", {
  fit <- function(predict) roam_fit(trials, features = features, models = roam_model("mine", list(c = 0:1), predict))
  inner_step <- function() stop("my own slip")
  calls <- NULL
  expect_message(
    expect_error(
      withCallingHandlers(fit(function(...) inner_step()), error = function(error) calls <<- sys.calls()),
      "my own slip"
    ),
    "parameters c = 0.3"
  )
  expect_true("inner_step()" %in% as.character(calls))
  expect_error(fit(function(p, trials, e) cbind(rep(p$c, nrow(trials)), 0.5)), "with c = 0.35 .*sum to 0.85")
  expect_error(fit(function(p, trials, e) matrix(NA_real_, nrow(trials), 2)), "A = NaN")
  expect_error(suppressMessages(fit(function(p, trials, e) trials$length)), "a column for each of the categories A, B")
})
