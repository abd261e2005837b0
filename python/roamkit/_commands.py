# Written by scripts/bindings from the commands' own options. Do not edit.
"""One function for each of Roam's commands."""

from typing import Literal

from ._call import call
from ._result import Result
from ._types import Data, Folder, Models, Pairs, Several


def fit(
    trials: Data | None = None,
    stimuli: Data | None = None,
    *,
    models: Models | None = None,
    effort: Literal["normal", "thorough"] | None = None,
    search: Literal["default", "anneal"] | None = None,
    count: Literal["free", "paper"] | None = None,
    space: Data | None = None,
    joint: bool = False,
    criterion: Literal["aic", "aicc", "bic", "cv"] | None = None,
    cross_validate: int | None = None,
    bootstrap: int | None = None,
    features: Several[str | float] | None = None,
    by: Several[str | float] | None = None,
    recode: Pairs | None = None,
    categories: Several[str | float] | None = None,
    feedback: Pairs | None = None,
    skip_invalid: bool = False,
    skip_files: Several[str | float] | None = None,
    where: Pairs | None = None,
    pool: bool = False,
    column: Pairs | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
    header_line: int | None = None,
    names: Several[str | float] | None = None,
    options: Data | None = None,
    components: int | None = None,
    blocks: int | None = None,
    min_accuracy: float | None = None,
    min_trials: int | None = None,
    out: Folder | None = None,
    seed: int | None = None,
    threads: int | None = None,
    spark: str | None = None,
    no_report: bool = False,
    progress: bool = True,
) -> Result:
    """Fit models to each subject, and compare them.

    Args:
        trials: A data frame with a row for each trial, the path of a study's folder or files,
            or a simulated result.
        stimuli: A table with a row for each stimulus: its id, category and features. Leave it
            out if each trial has its own features.
        models: The models to fit, as in gcm,pbi (roam models lists them), or a ready-made list:
            paper, strategies or learners. Default: the usual models that suit the design; for
            learn, the six learners.
        effort: normal (default), or thorough, which searches ten times longer.
        search: default, or anneal: the paper's annealing and Nelder-Mead.
        count: How AIC and BIC count a fitted exemplar: free (default) counts each coordinate,
            and paper one fewer, as Peters et al. (2003) did.
        space: Use the coordinates in this file, from roamkit.scale() or roamkit.hmax(), in
            place of the features. Repeat it to compare spaces; the name physical stands for the
            features.
        joint: Fit all of a subject's stimulus sets (or, with one set, all `by` groups) with the
            same parameters. To let some differ, name them in the model, as in gcm:vary=c.
        criterion: How models are compared: aic (default), aicc, bic, or cv (cross-validation).
        cross_validate: Also test how well every model predicts responses left out of its fit,
            in K folds.
        bootstrap: Also give 95% intervals for the parameters, and test whether each model fits
            at all, from N simulated data sets for each fit.
        features: The feature columns, by name, as a range (x1-x9, x1:y9) or as a pattern
            ('unit*') (default: every numeric column of stimuli.csv).
        by: Analyse each value of this column separately, such as each block.
        recode: Turn responses into labels, as in j=A,f=B. For some rows only:
            subject=2,4:j=B,f=A.
        categories: The trained labels; any other marks a transfer item.
        feedback: The rows that had feedback, as in phase=1,2 (default: all but a phase named
            like test or transfer).
        skip_invalid: Leave out, and count, responses that are not one of the categories.
        skip_files: Files or folders to leave out, as in 'pilot*,p7.csv'.
        where: Use only these rows, as in block=5, trial=200-299 or subject!=7. Repeat it for
            more values or more columns.
        pool: Treat all subjects as one.
        column: A column has another name than Roam's own, as in subject=participant; with no
            header, as in response=5.
        encoding: Of text files, such as windows-1252 (default: detected).
        separator: comma, semicolon, tab or space (default: detected).
        decimal: point or comma (default: detected).
        sheet: Which sheet of a workbook, or variable of a MAT-file, to read.
        header_line: The line that names the columns (default: detected).
        names: The columns of a file that has no header.
        options: A file of reading options, or none (default: roam.toml in the data's folder).
        components: Replace the features, or a space's dimensions, by their first N principal
            components.
        blocks: Cut each subject's trials into blocks of N, as the column block.
        min_accuracy: Leave out subjects with a lower share correct on the fitted trials, as in
            0.6.
        min_trials: Leave out subjects with fewer valid trials.
        out: A folder to write the results and the report into, as the command does (default:
            none).
        seed: The random seed; the same one gives the same results (default: 2003).
        threads: How many cores to use (default: all).
        spark: Not available here: only the command can use a Spark cluster.
        no_report: Write only the tables: no report.html, figures or LaTeX.
        progress: Show how far a long run has come.

    Returns:
        The tables as data frames, with the verdict and any report.

    Raises:
        InputError: If the data or an argument cannot be used. It says why.
    """
    return call("fit", locals())


def learn(
    trials: Data | None = None,
    stimuli: Data | None = None,
    *,
    score: Pairs | None = None,
    models: Models | None = None,
    effort: Literal["normal", "thorough"] | None = None,
    search: Literal["default", "anneal"] | None = None,
    count: Literal["free", "paper"] | None = None,
    space: Data | None = None,
    joint: bool = False,
    criterion: Literal["aic", "aicc", "bic", "cv"] | None = None,
    cross_validate: int | None = None,
    bootstrap: int | None = None,
    features: Several[str | float] | None = None,
    by: Several[str | float] | None = None,
    recode: Pairs | None = None,
    categories: Several[str | float] | None = None,
    feedback: Pairs | None = None,
    skip_invalid: bool = False,
    skip_files: Several[str | float] | None = None,
    where: Pairs | None = None,
    pool: bool = False,
    column: Pairs | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
    header_line: int | None = None,
    names: Several[str | float] | None = None,
    options: Data | None = None,
    components: int | None = None,
    blocks: int | None = None,
    min_accuracy: float | None = None,
    min_trials: int | None = None,
    out: Folder | None = None,
    seed: int | None = None,
    threads: int | None = None,
    spark: str | None = None,
    no_report: bool = False,
    progress: bool = True,
) -> Result:
    """Fit models that learn trial by trial, and compare them.

    Args:
        trials: A data frame with a row for each trial, the path of a study's folder or files,
            or a simulated result.
        stimuli: A table with a row for each stimulus: its id, category and features. Leave it
            out if each trial has its own features.
        score: Fit only the responses on these trials, as in phase=test. It is for models that
            learn, which still learn from every trial.
        models: The models to fit, as in gcm,pbi (roam models lists them), or a ready-made list:
            paper, strategies or learners. Default: the usual models that suit the design; for
            learn, the six learners.
        effort: normal (default), or thorough, which searches ten times longer.
        search: default, or anneal: the paper's annealing and Nelder-Mead.
        count: How AIC and BIC count a fitted exemplar: free (default) counts each coordinate,
            and paper one fewer, as Peters et al. (2003) did.
        space: Use the coordinates in this file, from roamkit.scale() or roamkit.hmax(), in
            place of the features. Repeat it to compare spaces; the name physical stands for the
            features.
        joint: Fit all of a subject's stimulus sets (or, with one set, all `by` groups) with the
            same parameters. To let some differ, name them in the model, as in gcm:vary=c.
        criterion: How models are compared: aic (default), aicc, bic, or cv (cross-validation).
        cross_validate: Also test how well every model predicts responses left out of its fit,
            in K folds.
        bootstrap: Also give 95% intervals for the parameters, and test whether each model fits
            at all, from N simulated data sets for each fit.
        features: The feature columns, by name, as a range (x1-x9, x1:y9) or as a pattern
            ('unit*') (default: every numeric column of stimuli.csv).
        by: Analyse each value of this column separately, such as each block.
        recode: Turn responses into labels, as in j=A,f=B. For some rows only:
            subject=2,4:j=B,f=A.
        categories: The trained labels; any other marks a transfer item.
        feedback: The rows that had feedback, as in phase=1,2 (default: all but a phase named
            like test or transfer).
        skip_invalid: Leave out, and count, responses that are not one of the categories.
        skip_files: Files or folders to leave out, as in 'pilot*,p7.csv'.
        where: Use only these rows, as in block=5, trial=200-299 or subject!=7. Repeat it for
            more values or more columns.
        pool: Treat all subjects as one.
        column: A column has another name than Roam's own, as in subject=participant; with no
            header, as in response=5.
        encoding: Of text files, such as windows-1252 (default: detected).
        separator: comma, semicolon, tab or space (default: detected).
        decimal: point or comma (default: detected).
        sheet: Which sheet of a workbook, or variable of a MAT-file, to read.
        header_line: The line that names the columns (default: detected).
        names: The columns of a file that has no header.
        options: A file of reading options, or none (default: roam.toml in the data's folder).
        components: Replace the features, or a space's dimensions, by their first N principal
            components.
        blocks: Cut each subject's trials into blocks of N, as the column block.
        min_accuracy: Leave out subjects with a lower share correct on the fitted trials, as in
            0.6.
        min_trials: Leave out subjects with fewer valid trials.
        out: A folder to write the results and the report into, as the command does (default:
            none).
        seed: The random seed; the same one gives the same results (default: 2003).
        threads: How many cores to use (default: all).
        spark: Not available here: only the command can use a Spark cluster.
        no_report: Write only the tables: no report.html, figures or LaTeX.
        progress: Show how far a long run has come.

    Returns:
        The tables as data frames, with the verdict and any report.

    Raises:
        InputError: If the data or an argument cannot be used. It says why.
    """
    return call("learn", locals())


def population(
    trials: Data | None = None,
    stimuli: Data | None = None,
    *,
    models: Models,
    condition: str | None = None,
    prior_mean: Pairs | None = None,
    prior_sd: Pairs | None = None,
    budget: int | None = None,
    score: Pairs | None = None,
    features: Several[str | float] | None = None,
    by: Several[str | float] | None = None,
    recode: Pairs | None = None,
    categories: Several[str | float] | None = None,
    feedback: Pairs | None = None,
    skip_invalid: bool = False,
    skip_files: Several[str | float] | None = None,
    where: Pairs | None = None,
    pool: bool = False,
    column: Pairs | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
    header_line: int | None = None,
    names: Several[str | float] | None = None,
    options: Data | None = None,
    components: int | None = None,
    blocks: int | None = None,
    min_accuracy: float | None = None,
    min_trials: int | None = None,
    out: Folder | None = None,
    seed: int | None = None,
    threads: int | None = None,
    spark: str | None = None,
    no_report: bool = False,
    progress: bool = True,
) -> Result:
    """Fit a model to all subjects at once, and say whether conditions differ.

    Args:
        trials: A data frame with a row for each trial, the path of a study's folder or files,
            or a simulated result.
        stimuli: A table with a row for each stimulus: its id, category and features. Leave it
            out if each trial has its own features.
        models: The model to fit (roam models lists them), or several to compare. Not rxm or
            spc.
        condition: The column that gives the conditions to compare, such as set. They may be
            between or within subjects.
        prior_mean: The normal prior of each population mean (default: 0,2.5), on the
            parameter's free scale, such as the logarithm of c. Repeat it for single parameters, as
            in c=1,0.5.
        prior_sd: The scale of the half-normal prior of each standard deviation between people
            (default: 2).
        budget: The most steps that each MCMC chain may take before Roam gives up (default:
            20000).
        score: Fit only the responses on these trials, as in phase=test. It is for models that
            learn, which still learn from every trial.
        features: The feature columns, by name, as a range (x1-x9, x1:y9) or as a pattern
            ('unit*') (default: every numeric column of stimuli.csv).
        by: Analyse each value of this column separately, such as each block.
        recode: Turn responses into labels, as in j=A,f=B. For some rows only:
            subject=2,4:j=B,f=A.
        categories: The trained labels; any other marks a transfer item.
        feedback: The rows that had feedback, as in phase=1,2 (default: all but a phase named
            like test or transfer).
        skip_invalid: Leave out, and count, responses that are not one of the categories.
        skip_files: Files or folders to leave out, as in 'pilot*,p7.csv'.
        where: Use only these rows, as in block=5, trial=200-299 or subject!=7. Repeat it for
            more values or more columns.
        pool: Treat all subjects as one.
        column: A column has another name than Roam's own, as in subject=participant; with no
            header, as in response=5.
        encoding: Of text files, such as windows-1252 (default: detected).
        separator: comma, semicolon, tab or space (default: detected).
        decimal: point or comma (default: detected).
        sheet: Which sheet of a workbook, or variable of a MAT-file, to read.
        header_line: The line that names the columns (default: detected).
        names: The columns of a file that has no header.
        options: A file of reading options, or none (default: roam.toml in the data's folder).
        components: Replace the features, or a space's dimensions, by their first N principal
            components.
        blocks: Cut each subject's trials into blocks of N, as the column block.
        min_accuracy: Leave out subjects with a lower share correct on the fitted trials, as in
            0.6.
        min_trials: Leave out subjects with fewer valid trials.
        out: A folder to write the results and the report into, as the command does (default:
            none).
        seed: The random seed; the same one gives the same results (default: 2003).
        threads: How many cores to use (default: all).
        spark: Not available here: only the command can use a Spark cluster.
        no_report: Write only the tables: no report.html, figures or LaTeX.
        progress: Show how far a long run has come.

    Returns:
        The tables as data frames, with the verdict and any report.

    Raises:
        InputError: If the data or an argument cannot be used. It says why.
    """
    return call("population", locals())


def predict(
    results: Data,
    stimuli: Data,
    *,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
    header_line: int | None = None,
    names: Several[str | float] | None = None,
    options: Data | None = None,
    out: Folder | None = None,
    seed: int | None = None,
    threads: int | None = None,
    models: Models | None = None,
    progress: bool = True,
) -> Result:
    """Predict responses to new stimuli from saved fits.

    Args:
        results: A folder that roamkit.fit() or roamkit.learn() wrote. Or the result itself.
        stimuli: A table with the columns stimulus, optionally set, and the fitted features.
        encoding: Of text files, such as windows-1252 (default: detected).
        separator: comma, semicolon, tab or space (default: detected).
        decimal: point or comma (default: detected).
        sheet: Which sheet of a workbook, or variable of a MAT-file, to read.
        header_line: The line that names the columns (default: detected).
        names: The columns of a file that has no header.
        options: A file of reading options, or none (default: roam.toml in the data's folder).
        out: A folder to write the results and the report into, as the command does (default:
            none).
        seed: The random seed; the same one gives the same results (default: 2003).
        threads: How many cores to use (default: all).
        models: Your own models, if the fits are in a folder and include any. A result remembers
            its own.
        progress: Show how far a long run has come.

    Returns:
        The tables as data frames, with the verdict and any report.

    Raises:
        InputError: If the data or an argument cannot be used. It says why.
    """
    return call("predict", locals())


def simulate(
    study: Data | None = None,
    stimuli: Data | None = None,
    *,
    task: Literal["categorization", "pairs", "triads"] | None = None,
    model: Models | None = None,
    from_: Data | None = None,
    subjects: int | None = None,
    order: Literal["random", "study"] | None = None,
    blocks: int | None = None,
    block_trials: int | None = None,
    trials: int | None = None,
    accuracy: float | None = None,
    noise: float | None = None,
    set: Several[str | float] | None = None,
    features: Several[str | float] | None = None,
    by: Several[str | float] | None = None,
    recode: Pairs | None = None,
    categories: Several[str | float] | None = None,
    feedback: Pairs | None = None,
    skip_invalid: bool = False,
    skip_files: Several[str | float] | None = None,
    where: Pairs | None = None,
    pool: bool = False,
    column: Pairs | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
    header_line: int | None = None,
    names: Several[str | float] | None = None,
    options: Data | None = None,
    out: Folder | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: bool = True,
) -> Result:
    """Simulate observers in any of the three tasks.

    Args:
        study: A data frame with a row for each trial, the path of a study's folder or files, or
            a simulated result; or a design file, or the name of a built-in design.
        stimuli: A table with a row for each stimulus: its id, category and features. Leave it
            out if each trial has its own features.
        task: categorization (default), pairs or triads.
        model: How observers categorize. Parameters that the spec does not give, as gcm:c=20
            does, are drawn.
        from_: Take the parameters from these saved fits.
        subjects: Observers for each set in each condition (default: 10; with `order` study, as
            many as it has).
        order: random (default), or study: the very trials and feedback that its subjects had.
        blocks: Train for just so many blocks (default: as the experiment says; for most
            designs, until one is 85% correct, at most 10).
        block_trials: The trials in a block (default: 100).
        trials: How often the test shows each stimulus (default: 7), pair (3) or triad (1). With
            0 there is only training.
        accuracy: How often drawn observers are right in training (default: 0.85).
        noise: Noise in pairs and triads, relative to a typical distance (default: 0.3).
        set: Use only these sets.
        features: The feature columns, by name, as a range (x1-x9, x1:y9) or as a pattern
            ('unit*') (default: every numeric column of stimuli.csv).
        by: Analyse each value of this column separately, such as each block.
        recode: Turn responses into labels, as in j=A,f=B. For some rows only:
            subject=2,4:j=B,f=A.
        categories: The trained labels; any other marks a transfer item.
        feedback: The rows that had feedback, as in phase=1,2 (default: all but a phase named
            like test or transfer).
        skip_invalid: Leave out, and count, responses that are not one of the categories.
        skip_files: Files or folders to leave out, as in 'pilot*,p7.csv'.
        where: Use only these rows, as in block=5, trial=200-299 or subject!=7. Repeat it for
            more values or more columns.
        pool: Treat all subjects as one.
        column: A column has another name than Roam's own, as in subject=participant; with no
            header, as in response=5.
        encoding: Of text files, such as windows-1252 (default: detected).
        separator: comma, semicolon, tab or space (default: detected).
        decimal: point or comma (default: detected).
        sheet: Which sheet of a workbook, or variable of a MAT-file, to read.
        header_line: The line that names the columns (default: detected).
        names: The columns of a file that has no header.
        options: A file of reading options, or none (default: roam.toml in the data's folder).
        out: A folder to write the results and the report into, as the command does (default:
            none).
        seed: The random seed; the same one gives the same results (default: 2003).
        threads: How many cores to use (default: all).
        progress: Show how far a long run has come.

    Returns:
        The tables as data frames, with the verdict and any report.

    Raises:
        InputError: If the data or an argument cannot be used. It says why.
    """
    return call("simulate", locals())


def recover(
    study: Data | None = None,
    stimuli: Data | None = None,
    *,
    simulations: int | None = None,
    trials: Several[int] | None = None,
    score: Pairs | None = None,
    accuracy: float | None = None,
    models: Models | None = None,
    effort: Literal["normal", "thorough"] | None = None,
    search: Literal["default", "anneal"] | None = None,
    count: Literal["free", "paper"] | None = None,
    set: Several[str | float] | None = None,
    features: Several[str | float] | None = None,
    by: Several[str | float] | None = None,
    recode: Pairs | None = None,
    categories: Several[str | float] | None = None,
    feedback: Pairs | None = None,
    skip_invalid: bool = False,
    skip_files: Several[str | float] | None = None,
    where: Pairs | None = None,
    pool: bool = False,
    column: Pairs | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
    header_line: int | None = None,
    names: Several[str | float] | None = None,
    options: Data | None = None,
    components: int | None = None,
    out: Folder | None = None,
    seed: int | None = None,
    threads: int | None = None,
    spark: str | None = None,
    no_report: bool = False,
    progress: bool = True,
) -> Result:
    """Test by simulation whether a design tells the models apart.

    Args:
        study: A data frame with a row for each trial, the path of a study's folder or files, or
            a simulated result; or a design file, or the name of a built-in design.
        stimuli: A table with a row for each stimulus: its id, category and features. Leave it
            out if each trial has its own features.
        simulations: Observers simulated from each model (default: 100).
        trials: How often each stimulus is shown. Give several numbers to see how many trials
            you need (default: as in the study, or 7; 16 if a model learns; 1 if each trial has a
            new stimulus).
        score: Fit only the responses on these trials, as in phase=test. It is for models that
            learn, which still learn from every trial.
        accuracy: The share correct in training of observers with random parameters (default:
            0.85).
        models: The models to fit, as in gcm,pbi (roam models lists them), or a ready-made list:
            paper, strategies or learners. Default: the usual models that suit the design; for
            learn, the six learners.
        effort: normal (default), or thorough, which searches ten times longer.
        search: default, or anneal: the paper's annealing and Nelder-Mead.
        count: How AIC and BIC count a fitted exemplar: free (default) counts each coordinate,
            and paper one fewer, as Peters et al. (2003) did.
        set: Use only these sets.
        features: The feature columns, by name, as a range (x1-x9, x1:y9) or as a pattern
            ('unit*') (default: every numeric column of stimuli.csv).
        by: Analyse each value of this column separately, such as each block.
        recode: Turn responses into labels, as in j=A,f=B. For some rows only:
            subject=2,4:j=B,f=A.
        categories: The trained labels; any other marks a transfer item.
        feedback: The rows that had feedback, as in phase=1,2 (default: all but a phase named
            like test or transfer).
        skip_invalid: Leave out, and count, responses that are not one of the categories.
        skip_files: Files or folders to leave out, as in 'pilot*,p7.csv'.
        where: Use only these rows, as in block=5, trial=200-299 or subject!=7. Repeat it for
            more values or more columns.
        pool: Treat all subjects as one.
        column: A column has another name than Roam's own, as in subject=participant; with no
            header, as in response=5.
        encoding: Of text files, such as windows-1252 (default: detected).
        separator: comma, semicolon, tab or space (default: detected).
        decimal: point or comma (default: detected).
        sheet: Which sheet of a workbook, or variable of a MAT-file, to read.
        header_line: The line that names the columns (default: detected).
        names: The columns of a file that has no header.
        options: A file of reading options, or none (default: roam.toml in the data's folder).
        components: Replace the features, or a space's dimensions, by their first N principal
            components.
        out: A folder to write the results and the report into, as the command does (default:
            none).
        seed: The random seed; the same one gives the same results (default: 2003).
        threads: How many cores to use (default: all).
        spark: Not available here: only the command can use a Spark cluster.
        no_report: Write only the tables: no report.html, figures or LaTeX.
        progress: Show how far a long run has come.

    Returns:
        The tables as data frames, with the verdict and any report.

    Raises:
        InputError: If the data or an argument cannot be used. It says why.
    """
    return call("recover", locals())


def scale(
    data: Data,
    *,
    dims: Several[str | float] | None = None,
    individual: bool = False,
    target: Data | None = None,
    features: Several[str | float] | None = None,
    no_reflection: bool = False,
    images: Data | None = None,
    type: Literal["ratio", "interval", "ordinal"] | None = None,
    method: Literal["likelihood", "proportions"] | None = None,
    starts: int | None = None,
    folds: int | None = None,
    test: Data | None = None,
    scale: Several[float] | None = None,
    similarities: bool = False,
    keep_direction: bool = False,
    choices: Several[str | float] | None = None,
    by: Several[str | float] | None = None,
    where: Pairs | None = None,
    pool: bool = False,
    column: Pairs | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
    header_line: int | None = None,
    names: Several[str | float] | None = None,
    options: Data | None = None,
    out: Folder | None = None,
    seed: int | None = None,
    threads: int | None = None,
    no_report: bool = False,
    progress: bool = True,
) -> Result:
    """Turn pair ratings, triads, odd-one-out trials or a matrix into a psychological space.

    Args:
        data: Tables of pairs, triads or odd-one-out trials, matrices, or a folder with
            pairs.csv and triads.csv. A table may be a data frame.
        dims: How many dimensions: a number (default: 4), or a list or range such as 1-6, from
            which the data choose.
        individual: Fit one space for the group, and a weight for each subject and dimension
            (INDSCAL).
        target: A stimuli table or a space to align with and to test against chance.
        features: The target's feature columns (default: every numeric column).
        no_reflection: Only turn a space to meet the target, and never mirror it.
        images: Pictures for the report's map: a folder of images named for the stimuli, or a
            table with an image column (default: the target's).
        type: How distances follow dissimilarities: ratio (default), interval or ordinal.
        method: How choices are scaled: likelihood (default) or proportions.
        starts: How many starts to make (default: as needed).
        folds: Cross-validate in N folds (default: 5 with several `dims`, otherwise 0).
        test: Further triads or odd-one-out trials to predict.
        scale: The ratings for least and most alike (default: 1,9). For ratings of difference,
            reverse them.
        similarities: A matrix holds similarities: subtract them from the largest.
        keep_direction: Scale the numbers as given, even if they seem to run backwards.
        choices: The answers that mean a and b, as in left,right, and c too for odd-one-out
            trials (default: the stimulus's id).
        by: Treat each value of this column apart, such as each session.
        where: Use only these rows, as in block=5, trial=200-299 or subject!=7. Repeat it for
            more values or more columns.
        pool: Treat all subjects as one.
        column: A column has another name than Roam's own, as in subject=participant; with no
            header, as in response=5.
        encoding: Of text files, such as windows-1252 (default: detected).
        separator: comma, semicolon, tab or space (default: detected).
        decimal: point or comma (default: detected).
        sheet: Which sheet of a workbook, or variable of a MAT-file, to read.
        header_line: The line that names the columns (default: detected).
        names: The columns of a file that has no header.
        options: A file of reading options, or none (default: roam.toml in the data's folder).
        out: A folder to write the results and the report into, as the command does (default:
            none).
        seed: The random seed; the same one gives the same results (default: 2003).
        threads: How many cores to use (default: all).
        no_report: Write only the tables: no report.html, figures or LaTeX.
        progress: Show how far a long run has come.

    Returns:
        The tables as data frames, with the verdict and any report.

    Raises:
        InputError: If the data or an argument cannot be used. It says why.
    """
    return call("scale", locals())


def hmax(
    images: Data,
    *,
    preset: Literal["peters", "standard"] | None = None,
    dims: int | None = None,
    invert: bool = False,
    size: int | None = None,
    features: Several[str | float] | None = None,
    out: Folder | None = None,
    seed: int | None = None,
    threads: int | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
    header_line: int | None = None,
    names: Several[str | float] | None = None,
    options: Data | None = None,
    progress: bool = True,
) -> Result:
    """Make a space from images, through a model of visual cortex.

    Args:
        images: A folder of PNG or JPEG files (each subfolder is a set), or a study whose
            stimuli.csv has a column image. A table may be a data frame.
        preset: peters (576 units; the default) or standard (256).
        dims: Principal components to keep (default: 4).
        invert: The images are dark drawings on white.
        size: Rescale each image to fit a square of this side.
        features: The physical features to check against (default: every numeric column).
        out: A folder to write the results and the report into, as the command does (default:
            none).
        seed: The random seed; the same one gives the same results (default: 2003).
        threads: How many cores to use (default: all).
        encoding: Of text files, such as windows-1252 (default: detected).
        separator: comma, semicolon, tab or space (default: detected).
        decimal: point or comma (default: detected).
        sheet: Which sheet of a workbook, or variable of a MAT-file, to read.
        header_line: The line that names the columns (default: detected).
        names: The columns of a file that has no header.
        options: A file of reading options, or none (default: roam.toml in the data's folder).
        progress: Show how far a long run has come.

    Returns:
        The tables as data frames, with the verdict and any report.

    Raises:
        InputError: If the data or an argument cannot be used. It says why.
    """
    return call("hmax", locals())


def stimuli(
    design: Data,
    *,
    kind: Literal["brunswik", "cartoon", "fish", "gabor", "line", "shape"] | None = None,
    size: int | None = None,
    line_width: float | None = None,
    on_white: bool = False,
    format: Several[Literal["png", "svg"]] | None = None,
    out: Folder | None = None,
    seed: int | None = None,
    threads: int | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
    header_line: int | None = None,
    names: Several[str | float] | None = None,
    options: Data | None = None,
    progress: bool = True,
) -> Result:
    """Draw the stimuli of a design: gratings, lines, shapes, faces or fish.

    Args:
        design: experiment1, experiment2, shepard, rule-based, information-integration, a design
            or experiment file (.toml), or a table with a column for each parameter that varies. A
            table may be a data frame.
        kind: What a table's rows are: brunswik, cartoon, fish, gabor, line, shape.
        size: The side of an image (default: 128).
        line_width: Default: 1.5 at a size of 128, and in proportion at others.
        on_white: Dark lines on white, not light lines on black.
        format: png, svg, or both (the default).
        out: A folder to write the results and the report into, as the command does (default:
            none).
        seed: The random seed; the same one gives the same results (default: 2003).
        threads: How many cores to use (default: all).
        encoding: Of text files, such as windows-1252 (default: detected).
        separator: comma, semicolon, tab or space (default: detected).
        decimal: point or comma (default: detected).
        sheet: Which sheet of a workbook, or variable of a MAT-file, to read.
        header_line: The line that names the columns (default: detected).
        names: The columns of a file that has no header.
        options: A file of reading options, or none (default: roam.toml in the data's folder).
        progress: Show how far a long run has come.

    Returns:
        The tables as data frames, with the verdict and any report.

    Raises:
        InputError: If the data or an argument cannot be used. It says why.
    """
    return call("stimuli", locals())


def check(
    trials: Data | None = None,
    stimuli: Data | None = None,
    *,
    all: bool = False,
    save: bool = False,
    features: Several[str | float] | None = None,
    by: Several[str | float] | None = None,
    recode: Pairs | None = None,
    categories: Several[str | float] | None = None,
    feedback: Pairs | None = None,
    skip_invalid: bool = False,
    skip_files: Several[str | float] | None = None,
    where: Pairs | None = None,
    pool: bool = False,
    column: Pairs | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
    header_line: int | None = None,
    names: Several[str | float] | None = None,
    options: Data | None = None,
    blocks: int | None = None,
    min_accuracy: float | None = None,
    min_trials: int | None = None,
    progress: bool = True,
) -> Result:
    """Show how a study or trial files are understood, without fitting.

    Args:
        trials: A data frame with a row for each trial, the path of a study's folder or files,
            or a simulated result.
        stimuli: A table with a row for each stimulus: its id, category and features. Leave it
            out if each trial has its own features.
        all: List every subject and every stimulus, not only the first few.
        save: Keep the reading options in roam.toml in the data's folder, for every later
            command.
        features: The feature columns, by name, as a range (x1-x9, x1:y9) or as a pattern
            ('unit*') (default: every numeric column of stimuli.csv).
        by: Analyse each value of this column separately, such as each block.
        recode: Turn responses into labels, as in j=A,f=B. For some rows only:
            subject=2,4:j=B,f=A.
        categories: The trained labels; any other marks a transfer item.
        feedback: The rows that had feedback, as in phase=1,2 (default: all but a phase named
            like test or transfer).
        skip_invalid: Leave out, and count, responses that are not one of the categories.
        skip_files: Files or folders to leave out, as in 'pilot*,p7.csv'.
        where: Use only these rows, as in block=5, trial=200-299 or subject!=7. Repeat it for
            more values or more columns.
        pool: Treat all subjects as one.
        column: A column has another name than Roam's own, as in subject=participant; with no
            header, as in response=5.
        encoding: Of text files, such as windows-1252 (default: detected).
        separator: comma, semicolon, tab or space (default: detected).
        decimal: point or comma (default: detected).
        sheet: Which sheet of a workbook, or variable of a MAT-file, to read.
        header_line: The line that names the columns (default: detected).
        names: The columns of a file that has no header.
        options: A file of reading options, or none (default: roam.toml in the data's folder).
        blocks: Cut each subject's trials into blocks of N, as the column block.
        min_accuracy: Leave out subjects with a lower share correct on the fitted trials, as in
            0.6.
        min_trials: Leave out subjects with fewer valid trials.
        progress: Show how far a long run has come.

    Returns:
        The tables as data frames, with the verdict and any report.

    Raises:
        InputError: If the data or an argument cannot be used. It says why.
    """
    return call("check", locals())
