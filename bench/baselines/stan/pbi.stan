// The model of docs/population.md for pbi with two categories: z = (b.1, ..., b.R, t) on standardised features.
data {
  int S, N, R, C;
  matrix[N, R] x;
  array[S, N] int first, trials;
  array[S] int condition;
}
parameters {
  array[C] vector[R + 1] mu;
  vector<lower=0>[R + 1] tau;
  array[S] vector[R + 1] z;
}
model {
  for (c in 1:C) mu[c] ~ normal(0, 2.5);
  tau ~ normal(0, 2);
  for (s in 1:S) {
    z[s] ~ normal(mu[condition[s]], tau);
    // Phi rounds to 0 or 1 far from the boundary, which stops the sampler.
    first[s] ~ binomial(trials[s], 1e-12 + (1 - 2e-12) * Phi(x * z[s, 1:R] - z[s, R + 1]));
  }
}
