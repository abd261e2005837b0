# Written by scripts/bindings from the commands' own options. Do not edit.

#' Fit models to each subject, and compare them
#'
#' @param trials A data frame with a row for each trial, the path of a study's folder or files, or
#'   a simulated result.
#' @param stimuli A table with a row for each stimulus: its id, category and features. Leave it
#'   out if each trial has its own features.
#' @param models The models to fit, as in gcm,pbi (roam models lists them), or a ready-made list:
#'   paper, strategies or learners. Default: the usual models that suit the design; for learn, the
#'   six learners.
#' @param effort normal (default), or thorough, which searches ten times longer.
#' @param search default, or anneal: the paper's annealing and Nelder-Mead.
#' @param count How AIC and BIC count a fitted exemplar: free (default) counts each coordinate,
#'   and paper one fewer, as Peters et al. (2003) did.
#' @param space Use the coordinates in this file, from roam_scale() or roam_hmax(), in place of
#'   the features. Repeat it to compare spaces; the name physical stands for the features.
#' @param joint Fit all of a subject's stimulus sets (or, with one set, all `by` groups) with the
#'   same parameters. To let some differ, name them in the model, as in gcm:vary=c.
#' @param criterion How models are compared: aic (default), aicc, bic, or cv (cross-validation).
#' @param cross_validate Also test how well every model predicts responses left out of its fit, in
#'   K folds.
#' @param bootstrap Also give 95% intervals for the parameters, and test whether each model fits
#'   at all, from N simulated data sets for each fit.
#' @param features The feature columns, by name, as a range (x1-x9, x1:y9) or as a pattern
#'   ('unit\*') (default: every numeric column of stimuli.csv).
#' @param by Analyse each value of this column separately, such as each block.
#' @param recode Turn responses into labels, as in j=A,f=B. For some rows only:
#'   subject=2,4:j=B,f=A.
#' @param categories The trained labels; any other marks a transfer item.
#' @param feedback The rows that had feedback, as in phase=1,2 (default: all but a phase named
#'   like test or transfer).
#' @param skip_invalid Leave out, and count, responses that are not one of the categories.
#' @param skip_files Files or folders to leave out, as in 'pilot\*,p7.csv'.
#' @param where Use only these rows, as in block=5, trial=200-299 or subject!=7. Repeat it for
#'   more values or more columns.
#' @param pool Treat all subjects as one.
#' @param column A column has another name than Roam's own, as in subject=participant; with no
#'   header, as in response=5.
#' @param encoding Of text files, such as windows-1252 (default: detected).
#' @param separator comma, semicolon, tab or space (default: detected).
#' @param decimal point or comma (default: detected).
#' @param sheet Which sheet of a workbook, or variable of a MAT-file, to read.
#' @param header_line The line that names the columns (default: detected).
#' @param names The columns of a file that has no header.
#' @param options A file of reading options, or none (default: roam.toml in the data's folder).
#' @param components Replace the features, or a space's dimensions, by their first N principal
#'   components.
#' @param blocks Cut each subject's trials into blocks of N, as the column block.
#' @param min_accuracy Leave out subjects with a lower share correct on the fitted trials, as in
#'   0.6.
#' @param min_trials Leave out subjects with fewer valid trials.
#' @param out A folder to write the results and the report into, as the command does (default:
#'   none).
#' @param seed The random seed; the same one gives the same results (default: 2003).
#' @param threads How many cores to use (default: all).
#' @param spark Not available here: only the command can use a Spark cluster.
#' @param no_report Write only the tables: no report.html, figures or LaTeX.
#' @param progress Show how far a long run has come.
#' @return A [roam_result]: the tables as data frames, with the verdict and any report.
#' @example examples/fit.R
#' @export
roam_fit <- function(
    trials = NULL,
    stimuli = NULL,
    models = NULL,
    effort = NULL,
    search = NULL,
    count = NULL,
    space = NULL,
    joint = FALSE,
    criterion = NULL,
    cross_validate = NULL,
    bootstrap = NULL,
    features = NULL,
    by = NULL,
    recode = NULL,
    categories = NULL,
    feedback = NULL,
    skip_invalid = FALSE,
    skip_files = NULL,
    where = NULL,
    pool = FALSE,
    column = NULL,
    encoding = NULL,
    separator = NULL,
    decimal = NULL,
    sheet = NULL,
    header_line = NULL,
    names = NULL,
    options = NULL,
    components = NULL,
    blocks = NULL,
    min_accuracy = NULL,
    min_trials = NULL,
    out = NULL,
    seed = NULL,
    threads = NULL,
    spark = NULL,
    no_report = FALSE,
    progress = TRUE) {
  call_roam("fit", as.list(environment()))
}

#' Fit models that learn trial by trial, and compare them
#'
#' @param trials A data frame with a row for each trial, the path of a study's folder or files, or
#'   a simulated result.
#' @param stimuli A table with a row for each stimulus: its id, category and features. Leave it
#'   out if each trial has its own features.
#' @param score Fit only the responses on these trials, as in phase=test. It is for models that
#'   learn, which still learn from every trial.
#' @param models The models to fit, as in gcm,pbi (roam models lists them), or a ready-made list:
#'   paper, strategies or learners. Default: the usual models that suit the design; for learn, the
#'   six learners.
#' @param effort normal (default), or thorough, which searches ten times longer.
#' @param search default, or anneal: the paper's annealing and Nelder-Mead.
#' @param count How AIC and BIC count a fitted exemplar: free (default) counts each coordinate,
#'   and paper one fewer, as Peters et al. (2003) did.
#' @param space Use the coordinates in this file, from roam_scale() or roam_hmax(), in place of
#'   the features. Repeat it to compare spaces; the name physical stands for the features.
#' @param joint Fit all of a subject's stimulus sets (or, with one set, all `by` groups) with the
#'   same parameters. To let some differ, name them in the model, as in gcm:vary=c.
#' @param criterion How models are compared: aic (default), aicc, bic, or cv (cross-validation).
#' @param cross_validate Also test how well every model predicts responses left out of its fit, in
#'   K folds.
#' @param bootstrap Also give 95% intervals for the parameters, and test whether each model fits
#'   at all, from N simulated data sets for each fit.
#' @param features The feature columns, by name, as a range (x1-x9, x1:y9) or as a pattern
#'   ('unit\*') (default: every numeric column of stimuli.csv).
#' @param by Analyse each value of this column separately, such as each block.
#' @param recode Turn responses into labels, as in j=A,f=B. For some rows only:
#'   subject=2,4:j=B,f=A.
#' @param categories The trained labels; any other marks a transfer item.
#' @param feedback The rows that had feedback, as in phase=1,2 (default: all but a phase named
#'   like test or transfer).
#' @param skip_invalid Leave out, and count, responses that are not one of the categories.
#' @param skip_files Files or folders to leave out, as in 'pilot\*,p7.csv'.
#' @param where Use only these rows, as in block=5, trial=200-299 or subject!=7. Repeat it for
#'   more values or more columns.
#' @param pool Treat all subjects as one.
#' @param column A column has another name than Roam's own, as in subject=participant; with no
#'   header, as in response=5.
#' @param encoding Of text files, such as windows-1252 (default: detected).
#' @param separator comma, semicolon, tab or space (default: detected).
#' @param decimal point or comma (default: detected).
#' @param sheet Which sheet of a workbook, or variable of a MAT-file, to read.
#' @param header_line The line that names the columns (default: detected).
#' @param names The columns of a file that has no header.
#' @param options A file of reading options, or none (default: roam.toml in the data's folder).
#' @param components Replace the features, or a space's dimensions, by their first N principal
#'   components.
#' @param blocks Cut each subject's trials into blocks of N, as the column block.
#' @param min_accuracy Leave out subjects with a lower share correct on the fitted trials, as in
#'   0.6.
#' @param min_trials Leave out subjects with fewer valid trials.
#' @param out A folder to write the results and the report into, as the command does (default:
#'   none).
#' @param seed The random seed; the same one gives the same results (default: 2003).
#' @param threads How many cores to use (default: all).
#' @param spark Not available here: only the command can use a Spark cluster.
#' @param no_report Write only the tables: no report.html, figures or LaTeX.
#' @param progress Show how far a long run has come.
#' @return A [roam_result]: the tables as data frames, with the verdict and any report.
#' @example examples/learn.R
#' @export
roam_learn <- function(
    trials = NULL,
    stimuli = NULL,
    score = NULL,
    models = NULL,
    effort = NULL,
    search = NULL,
    count = NULL,
    space = NULL,
    joint = FALSE,
    criterion = NULL,
    cross_validate = NULL,
    bootstrap = NULL,
    features = NULL,
    by = NULL,
    recode = NULL,
    categories = NULL,
    feedback = NULL,
    skip_invalid = FALSE,
    skip_files = NULL,
    where = NULL,
    pool = FALSE,
    column = NULL,
    encoding = NULL,
    separator = NULL,
    decimal = NULL,
    sheet = NULL,
    header_line = NULL,
    names = NULL,
    options = NULL,
    components = NULL,
    blocks = NULL,
    min_accuracy = NULL,
    min_trials = NULL,
    out = NULL,
    seed = NULL,
    threads = NULL,
    spark = NULL,
    no_report = FALSE,
    progress = TRUE) {
  call_roam("learn", as.list(environment()))
}

#' Fit a model to all subjects at once, and say whether conditions differ
#'
#' @param trials A data frame with a row for each trial, the path of a study's folder or files, or
#'   a simulated result.
#' @param stimuli A table with a row for each stimulus: its id, category and features. Leave it
#'   out if each trial has its own features.
#' @param models The model to fit (roam models lists them), or several to compare. Not rxm or spc.
#' @param condition The column that gives the conditions to compare, such as set. They may be
#'   between or within subjects.
#' @param prior_mean The normal prior of each population mean (default: 0,2.5), on the parameter's
#'   free scale, such as the logarithm of c. Repeat it for single parameters, as in c=1,0.5.
#' @param prior_sd The scale of the half-normal prior of each standard deviation between people
#'   (default: 2).
#' @param budget The most steps that each MCMC chain may take before Roam gives up (default:
#'   20000).
#' @param score Fit only the responses on these trials, as in phase=test. It is for models that
#'   learn, which still learn from every trial.
#' @param features The feature columns, by name, as a range (x1-x9, x1:y9) or as a pattern
#'   ('unit\*') (default: every numeric column of stimuli.csv).
#' @param by Analyse each value of this column separately, such as each block.
#' @param recode Turn responses into labels, as in j=A,f=B. For some rows only:
#'   subject=2,4:j=B,f=A.
#' @param categories The trained labels; any other marks a transfer item.
#' @param feedback The rows that had feedback, as in phase=1,2 (default: all but a phase named
#'   like test or transfer).
#' @param skip_invalid Leave out, and count, responses that are not one of the categories.
#' @param skip_files Files or folders to leave out, as in 'pilot\*,p7.csv'.
#' @param where Use only these rows, as in block=5, trial=200-299 or subject!=7. Repeat it for
#'   more values or more columns.
#' @param pool Treat all subjects as one.
#' @param column A column has another name than Roam's own, as in subject=participant; with no
#'   header, as in response=5.
#' @param encoding Of text files, such as windows-1252 (default: detected).
#' @param separator comma, semicolon, tab or space (default: detected).
#' @param decimal point or comma (default: detected).
#' @param sheet Which sheet of a workbook, or variable of a MAT-file, to read.
#' @param header_line The line that names the columns (default: detected).
#' @param names The columns of a file that has no header.
#' @param options A file of reading options, or none (default: roam.toml in the data's folder).
#' @param components Replace the features, or a space's dimensions, by their first N principal
#'   components.
#' @param blocks Cut each subject's trials into blocks of N, as the column block.
#' @param min_accuracy Leave out subjects with a lower share correct on the fitted trials, as in
#'   0.6.
#' @param min_trials Leave out subjects with fewer valid trials.
#' @param out A folder to write the results and the report into, as the command does (default:
#'   none).
#' @param seed The random seed; the same one gives the same results (default: 2003).
#' @param threads How many cores to use (default: all).
#' @param spark Not available here: only the command can use a Spark cluster.
#' @param no_report Write only the tables: no report.html, figures or LaTeX.
#' @param progress Show how far a long run has come.
#' @return A [roam_result]: the tables as data frames, with the verdict and any report.
#' @example examples/population.R
#' @export
roam_population <- function(
    trials = NULL,
    stimuli = NULL,
    models = NULL,
    condition = NULL,
    prior_mean = NULL,
    prior_sd = NULL,
    budget = NULL,
    score = NULL,
    features = NULL,
    by = NULL,
    recode = NULL,
    categories = NULL,
    feedback = NULL,
    skip_invalid = FALSE,
    skip_files = NULL,
    where = NULL,
    pool = FALSE,
    column = NULL,
    encoding = NULL,
    separator = NULL,
    decimal = NULL,
    sheet = NULL,
    header_line = NULL,
    names = NULL,
    options = NULL,
    components = NULL,
    blocks = NULL,
    min_accuracy = NULL,
    min_trials = NULL,
    out = NULL,
    seed = NULL,
    threads = NULL,
    spark = NULL,
    no_report = FALSE,
    progress = TRUE) {
  call_roam("population", as.list(environment()))
}

#' Predict responses to new stimuli from saved fits
#'
#' @param results A folder that roam_fit() or roam_learn() wrote. Or the result itself.
#' @param stimuli A table with the columns stimulus, optionally set, and the fitted features.
#' @param encoding Of text files, such as windows-1252 (default: detected).
#' @param separator comma, semicolon, tab or space (default: detected).
#' @param decimal point or comma (default: detected).
#' @param sheet Which sheet of a workbook, or variable of a MAT-file, to read.
#' @param header_line The line that names the columns (default: detected).
#' @param names The columns of a file that has no header.
#' @param options A file of reading options, or none (default: roam.toml in the data's folder).
#' @param out A folder to write the results and the report into, as the command does (default:
#'   none).
#' @param seed The random seed; the same one gives the same results (default: 2003).
#' @param threads How many cores to use (default: all).
#' @param models Your own models, if the fits are in a folder and include any. A result remembers
#'   its own.
#' @param progress Show how far a long run has come.
#' @return A [roam_result]: the tables as data frames, with the verdict and any report.
#' @example examples/predict.R
#' @export
roam_predict <- function(
    results = NULL,
    stimuli = NULL,
    encoding = NULL,
    separator = NULL,
    decimal = NULL,
    sheet = NULL,
    header_line = NULL,
    names = NULL,
    options = NULL,
    out = NULL,
    seed = NULL,
    threads = NULL,
    models = NULL,
    progress = TRUE) {
  call_roam("predict", as.list(environment()))
}

#' Simulate observers in any of the three tasks
#'
#' @param study A data frame with a row for each trial, the path of a study's folder or files, or
#'   a simulated result; or a design file, or the name of a built-in design.
#' @param stimuli A table with a row for each stimulus: its id, category and features. Leave it
#'   out if each trial has its own features.
#' @param task categorization (default), pairs or triads.
#' @param model How observers categorize. Parameters that the spec does not give, as gcm:c=20
#'   does, are drawn.
#' @param from Take the parameters from these saved fits.
#' @param subjects Observers for each set in each condition (default: 10; with `order` study, as
#'   many as it has).
#' @param order random (default), or study: the very trials and feedback that its subjects had.
#' @param blocks Train for just so many blocks (default: as the experiment says; for most designs,
#'   until one is 85% correct, at most 10).
#' @param block_trials The trials in a block (default: 100).
#' @param trials How often the test shows each stimulus (default: 7), pair (3) or triad (1). With
#'   0 there is only training.
#' @param accuracy How often drawn observers are right in training (default: 0.85).
#' @param noise Noise in pairs and triads, relative to a typical distance (default: 0.3).
#' @param set Use only these sets.
#' @param features The feature columns, by name, as a range (x1-x9, x1:y9) or as a pattern
#'   ('unit\*') (default: every numeric column of stimuli.csv).
#' @param by Analyse each value of this column separately, such as each block.
#' @param recode Turn responses into labels, as in j=A,f=B. For some rows only:
#'   subject=2,4:j=B,f=A.
#' @param categories The trained labels; any other marks a transfer item.
#' @param feedback The rows that had feedback, as in phase=1,2 (default: all but a phase named
#'   like test or transfer).
#' @param skip_invalid Leave out, and count, responses that are not one of the categories.
#' @param skip_files Files or folders to leave out, as in 'pilot\*,p7.csv'.
#' @param where Use only these rows, as in block=5, trial=200-299 or subject!=7. Repeat it for
#'   more values or more columns.
#' @param pool Treat all subjects as one.
#' @param column A column has another name than Roam's own, as in subject=participant; with no
#'   header, as in response=5.
#' @param encoding Of text files, such as windows-1252 (default: detected).
#' @param separator comma, semicolon, tab or space (default: detected).
#' @param decimal point or comma (default: detected).
#' @param sheet Which sheet of a workbook, or variable of a MAT-file, to read.
#' @param header_line The line that names the columns (default: detected).
#' @param names The columns of a file that has no header.
#' @param options A file of reading options, or none (default: roam.toml in the data's folder).
#' @param out A folder to write the results and the report into, as the command does (default:
#'   none).
#' @param seed The random seed; the same one gives the same results (default: 2003).
#' @param threads How many cores to use (default: all).
#' @param progress Show how far a long run has come.
#' @return A [roam_result]: the tables as data frames, with the verdict and any report.
#' @example examples/simulate.R
#' @export
roam_simulate <- function(
    study = NULL,
    stimuli = NULL,
    task = NULL,
    model = NULL,
    from = NULL,
    subjects = NULL,
    order = NULL,
    blocks = NULL,
    block_trials = NULL,
    trials = NULL,
    accuracy = NULL,
    noise = NULL,
    set = NULL,
    features = NULL,
    by = NULL,
    recode = NULL,
    categories = NULL,
    feedback = NULL,
    skip_invalid = FALSE,
    skip_files = NULL,
    where = NULL,
    pool = FALSE,
    column = NULL,
    encoding = NULL,
    separator = NULL,
    decimal = NULL,
    sheet = NULL,
    header_line = NULL,
    names = NULL,
    options = NULL,
    out = NULL,
    seed = NULL,
    threads = NULL,
    progress = TRUE) {
  call_roam("simulate", as.list(environment()))
}

#' Test by simulation whether a design tells the models apart
#'
#' @param study A data frame with a row for each trial, the path of a study's folder or files, or
#'   a simulated result; or a design file, or the name of a built-in design.
#' @param stimuli A table with a row for each stimulus: its id, category and features. Leave it
#'   out if each trial has its own features.
#' @param simulations Observers simulated from each model (default: 100).
#' @param trials How often each stimulus is shown. Give several numbers to see how many trials you
#'   need (default: as in the study, or 7; 16 if a model learns; 1 if each trial has a new
#'   stimulus).
#' @param score Fit only the responses on these trials, as in phase=test. It is for models that
#'   learn, which still learn from every trial.
#' @param accuracy The share correct in training of observers with random parameters (default:
#'   0.85).
#' @param models The models to fit, as in gcm,pbi (roam models lists them), or a ready-made list:
#'   paper, strategies or learners. Default: the usual models that suit the design; for learn, the
#'   six learners.
#' @param effort normal (default), or thorough, which searches ten times longer.
#' @param search default, or anneal: the paper's annealing and Nelder-Mead.
#' @param count How AIC and BIC count a fitted exemplar: free (default) counts each coordinate,
#'   and paper one fewer, as Peters et al. (2003) did.
#' @param set Use only these sets.
#' @param features The feature columns, by name, as a range (x1-x9, x1:y9) or as a pattern
#'   ('unit\*') (default: every numeric column of stimuli.csv).
#' @param by Analyse each value of this column separately, such as each block.
#' @param recode Turn responses into labels, as in j=A,f=B. For some rows only:
#'   subject=2,4:j=B,f=A.
#' @param categories The trained labels; any other marks a transfer item.
#' @param feedback The rows that had feedback, as in phase=1,2 (default: all but a phase named
#'   like test or transfer).
#' @param skip_invalid Leave out, and count, responses that are not one of the categories.
#' @param skip_files Files or folders to leave out, as in 'pilot\*,p7.csv'.
#' @param where Use only these rows, as in block=5, trial=200-299 or subject!=7. Repeat it for
#'   more values or more columns.
#' @param pool Treat all subjects as one.
#' @param column A column has another name than Roam's own, as in subject=participant; with no
#'   header, as in response=5.
#' @param encoding Of text files, such as windows-1252 (default: detected).
#' @param separator comma, semicolon, tab or space (default: detected).
#' @param decimal point or comma (default: detected).
#' @param sheet Which sheet of a workbook, or variable of a MAT-file, to read.
#' @param header_line The line that names the columns (default: detected).
#' @param names The columns of a file that has no header.
#' @param options A file of reading options, or none (default: roam.toml in the data's folder).
#' @param components Replace the features, or a space's dimensions, by their first N principal
#'   components.
#' @param out A folder to write the results and the report into, as the command does (default:
#'   none).
#' @param seed The random seed; the same one gives the same results (default: 2003).
#' @param threads How many cores to use (default: all).
#' @param spark Not available here: only the command can use a Spark cluster.
#' @param no_report Write only the tables: no report.html, figures or LaTeX.
#' @param progress Show how far a long run has come.
#' @return A [roam_result]: the tables as data frames, with the verdict and any report.
#' @example examples/recover.R
#' @export
roam_recover <- function(
    study = NULL,
    stimuli = NULL,
    simulations = NULL,
    trials = NULL,
    score = NULL,
    accuracy = NULL,
    models = NULL,
    effort = NULL,
    search = NULL,
    count = NULL,
    set = NULL,
    features = NULL,
    by = NULL,
    recode = NULL,
    categories = NULL,
    feedback = NULL,
    skip_invalid = FALSE,
    skip_files = NULL,
    where = NULL,
    pool = FALSE,
    column = NULL,
    encoding = NULL,
    separator = NULL,
    decimal = NULL,
    sheet = NULL,
    header_line = NULL,
    names = NULL,
    options = NULL,
    components = NULL,
    out = NULL,
    seed = NULL,
    threads = NULL,
    spark = NULL,
    no_report = FALSE,
    progress = TRUE) {
  call_roam("recover", as.list(environment()))
}

#' Turn pair ratings, triads, odd-one-out trials or a matrix into a psychological space
#'
#' @param data Tables of pairs, triads or odd-one-out trials, matrices, or a folder with pairs.csv
#'   and triads.csv. A table may be a data frame.
#' @param dims How many dimensions: a number (default: 4), or a list or range such as 1-6, from
#'   which the data choose.
#' @param individual Fit one space for the group, and a weight for each subject and dimension
#'   (INDSCAL).
#' @param target A stimuli table or a space to align with and to test against chance.
#' @param features The target's feature columns (default: every numeric column).
#' @param no_reflection Only turn a space to meet the target, and never mirror it.
#' @param images Pictures for the report's map: a folder of images named for the stimuli, or a
#'   table with an image column (default: the target's).
#' @param type How distances follow dissimilarities: ratio (default), interval or ordinal.
#' @param method How choices are scaled: likelihood (default) or proportions.
#' @param starts How many starts to make (default: as needed).
#' @param folds Cross-validate in N folds (default: 5 with several `dims`, otherwise 0).
#' @param test Further triads or odd-one-out trials to predict.
#' @param scale The ratings for least and most alike (default: 1,9). For ratings of difference,
#'   reverse them.
#' @param similarities A matrix holds similarities: subtract them from the largest.
#' @param keep_direction Scale the numbers as given, even if they seem to run backwards.
#' @param choices The answers that mean a and b, as in left,right, and c too for odd-one-out
#'   trials (default: the stimulus's id).
#' @param by Treat each value of this column apart, such as each session.
#' @param where Use only these rows, as in block=5, trial=200-299 or subject!=7. Repeat it for
#'   more values or more columns.
#' @param pool Treat all subjects as one.
#' @param column A column has another name than Roam's own, as in subject=participant; with no
#'   header, as in response=5.
#' @param encoding Of text files, such as windows-1252 (default: detected).
#' @param separator comma, semicolon, tab or space (default: detected).
#' @param decimal point or comma (default: detected).
#' @param sheet Which sheet of a workbook, or variable of a MAT-file, to read.
#' @param header_line The line that names the columns (default: detected).
#' @param names The columns of a file that has no header.
#' @param options A file of reading options, or none (default: roam.toml in the data's folder).
#' @param out A folder to write the results and the report into, as the command does (default:
#'   none).
#' @param seed The random seed; the same one gives the same results (default: 2003).
#' @param threads How many cores to use (default: all).
#' @param no_report Write only the tables: no report.html, figures or LaTeX.
#' @param progress Show how far a long run has come.
#' @return A [roam_result]: the tables as data frames, with the verdict and any report.
#' @example examples/scale.R
#' @export
roam_scale <- function(
    data = NULL,
    dims = NULL,
    individual = FALSE,
    target = NULL,
    features = NULL,
    no_reflection = FALSE,
    images = NULL,
    type = NULL,
    method = NULL,
    starts = NULL,
    folds = NULL,
    test = NULL,
    scale = NULL,
    similarities = FALSE,
    keep_direction = FALSE,
    choices = NULL,
    by = NULL,
    where = NULL,
    pool = FALSE,
    column = NULL,
    encoding = NULL,
    separator = NULL,
    decimal = NULL,
    sheet = NULL,
    header_line = NULL,
    names = NULL,
    options = NULL,
    out = NULL,
    seed = NULL,
    threads = NULL,
    no_report = FALSE,
    progress = TRUE) {
  call_roam("scale", as.list(environment()))
}

#' Make a space from images, through a model of visual cortex
#'
#' @param images A folder of PNG or JPEG files (each subfolder is a set), or a study whose
#'   stimuli.csv has a column image. A table may be a data frame.
#' @param preset peters (576 units; the default) or standard (256).
#' @param dims Principal components to keep (default: 4).
#' @param invert The images are dark drawings on white.
#' @param size Rescale each image to fit a square of this side.
#' @param features The physical features to check against (default: every numeric column).
#' @param out A folder to write the results and the report into, as the command does (default:
#'   none).
#' @param seed The random seed; the same one gives the same results (default: 2003).
#' @param threads How many cores to use (default: all).
#' @param encoding Of text files, such as windows-1252 (default: detected).
#' @param separator comma, semicolon, tab or space (default: detected).
#' @param decimal point or comma (default: detected).
#' @param sheet Which sheet of a workbook, or variable of a MAT-file, to read.
#' @param header_line The line that names the columns (default: detected).
#' @param names The columns of a file that has no header.
#' @param options A file of reading options, or none (default: roam.toml in the data's folder).
#' @param progress Show how far a long run has come.
#' @return A [roam_result]: the tables as data frames, with the verdict and any report.
#' @example examples/hmax.R
#' @export
roam_hmax <- function(
    images = NULL,
    preset = NULL,
    dims = NULL,
    invert = FALSE,
    size = NULL,
    features = NULL,
    out = NULL,
    seed = NULL,
    threads = NULL,
    encoding = NULL,
    separator = NULL,
    decimal = NULL,
    sheet = NULL,
    header_line = NULL,
    names = NULL,
    options = NULL,
    progress = TRUE) {
  call_roam("hmax", as.list(environment()))
}

#' Draw the stimuli of a design: gratings, lines, shapes, faces or fish
#'
#' @param design experiment1, experiment2, shepard, rule-based, information-integration, a design
#'   or experiment file (.toml), or a table with a column for each parameter that varies. A table
#'   may be a data frame.
#' @param kind What a table's rows are: brunswik, cartoon, fish, gabor, line, shape.
#' @param size The side of an image (default: 128).
#' @param line_width Default: 1.5 at a size of 128, and in proportion at others.
#' @param on_white Dark lines on white, not light lines on black.
#' @param format png, svg, or both (the default).
#' @param out A folder to write the results and the report into, as the command does (default:
#'   none).
#' @param seed The random seed; the same one gives the same results (default: 2003).
#' @param threads How many cores to use (default: all).
#' @param encoding Of text files, such as windows-1252 (default: detected).
#' @param separator comma, semicolon, tab or space (default: detected).
#' @param decimal point or comma (default: detected).
#' @param sheet Which sheet of a workbook, or variable of a MAT-file, to read.
#' @param header_line The line that names the columns (default: detected).
#' @param names The columns of a file that has no header.
#' @param options A file of reading options, or none (default: roam.toml in the data's folder).
#' @param progress Show how far a long run has come.
#' @return A [roam_result]: the tables as data frames, with the verdict and any report.
#' @example examples/stimuli.R
#' @export
roam_stimuli <- function(
    design = NULL,
    kind = NULL,
    size = NULL,
    line_width = NULL,
    on_white = FALSE,
    format = NULL,
    out = NULL,
    seed = NULL,
    threads = NULL,
    encoding = NULL,
    separator = NULL,
    decimal = NULL,
    sheet = NULL,
    header_line = NULL,
    names = NULL,
    options = NULL,
    progress = TRUE) {
  call_roam("stimuli", as.list(environment()))
}

#' Show how a study or trial files are understood, without fitting
#'
#' @param trials A data frame with a row for each trial, the path of a study's folder or files, or
#'   a simulated result.
#' @param stimuli A table with a row for each stimulus: its id, category and features. Leave it
#'   out if each trial has its own features.
#' @param all List every subject and every stimulus, not only the first few.
#' @param save Keep the reading options in roam.toml in the data's folder, for every later
#'   command.
#' @param features The feature columns, by name, as a range (x1-x9, x1:y9) or as a pattern
#'   ('unit\*') (default: every numeric column of stimuli.csv).
#' @param by Analyse each value of this column separately, such as each block.
#' @param recode Turn responses into labels, as in j=A,f=B. For some rows only:
#'   subject=2,4:j=B,f=A.
#' @param categories The trained labels; any other marks a transfer item.
#' @param feedback The rows that had feedback, as in phase=1,2 (default: all but a phase named
#'   like test or transfer).
#' @param skip_invalid Leave out, and count, responses that are not one of the categories.
#' @param skip_files Files or folders to leave out, as in 'pilot\*,p7.csv'.
#' @param where Use only these rows, as in block=5, trial=200-299 or subject!=7. Repeat it for
#'   more values or more columns.
#' @param pool Treat all subjects as one.
#' @param column A column has another name than Roam's own, as in subject=participant; with no
#'   header, as in response=5.
#' @param encoding Of text files, such as windows-1252 (default: detected).
#' @param separator comma, semicolon, tab or space (default: detected).
#' @param decimal point or comma (default: detected).
#' @param sheet Which sheet of a workbook, or variable of a MAT-file, to read.
#' @param header_line The line that names the columns (default: detected).
#' @param names The columns of a file that has no header.
#' @param options A file of reading options, or none (default: roam.toml in the data's folder).
#' @param blocks Cut each subject's trials into blocks of N, as the column block.
#' @param min_accuracy Leave out subjects with a lower share correct on the fitted trials, as in
#'   0.6.
#' @param min_trials Leave out subjects with fewer valid trials.
#' @param progress Show how far a long run has come.
#' @return A [roam_result]: the tables as data frames, with the verdict and any report.
#' @example examples/check.R
#' @export
roam_check <- function(
    trials = NULL,
    stimuli = NULL,
    all = FALSE,
    save = FALSE,
    features = NULL,
    by = NULL,
    recode = NULL,
    categories = NULL,
    feedback = NULL,
    skip_invalid = FALSE,
    skip_files = NULL,
    where = NULL,
    pool = FALSE,
    column = NULL,
    encoding = NULL,
    separator = NULL,
    decimal = NULL,
    sheet = NULL,
    header_line = NULL,
    names = NULL,
    options = NULL,
    blocks = NULL,
    min_accuracy = NULL,
    min_trials = NULL,
    progress = TRUE) {
  call_roam("check", as.list(environment()))
}
