// The model of docs/population.md for gcm:rule=luce with two features and two categories: z = (ln c, ln alpha ratio, ln beta ratio).
data {
  int S, N, E, C;
  matrix[N, E] gap1, gap2;  // squared differences of each stimulus from each exemplar, standardised
  vector[E] in_first;
  array[S, N] int first, trials;
  array[S] int condition;
}
parameters {
  array[C] vector[3] mu;
  vector<lower=0>[3] tau;
  array[S] vector[3] noise;
}
transformed parameters {
  array[S] vector[3] z;
  for (s in 1:S) z[s] = mu[condition[s]] + tau .* noise[s];
}
model {
  for (c in 1:C) mu[c] ~ normal(0, 2.5);
  tau ~ normal(0, 2);
  for (s in 1:S) {
    real alpha = inv_logit(z[s, 2]);
    matrix[N, E] similarity = exp(-exp(z[s, 1]) * sqrt(1e-300 + alpha * gap1 + (1 - alpha) * gap2));
    noise[s] ~ std_normal();
    first[s] ~ binomial_logit(trials[s], z[s, 3] + log(similarity * in_first) - log(similarity * (1 - in_first)));
  }
}
