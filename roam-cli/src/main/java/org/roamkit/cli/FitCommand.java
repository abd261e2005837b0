package org.roamkit.cli;

import java.util.function.UnaryOperator;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "fit",
        description = "Fit models to each subject, and compare them.",
        footer = {
            "%nExamples:",
            "  roam fit examples/experiment2",
            "  roam fit my-study --models gcm,pbi,rxm1 --cross-validate 5 --out results/cv",
            "  roam fit data/*.csv --features angle,radius --categories A,B \\",
            "      --column subject=participant --column response=key_resp.keys --recode j=A,f=B"
        })
final class FitCommand implements Runnable {
    @Mixin
    private Fitting fitting;

    @Override
    public void run() {
        fitting.run(UnaryOperator.identity());
    }
}
