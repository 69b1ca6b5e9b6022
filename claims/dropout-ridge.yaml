# A random regression problem with eight inputs of unequal scale. The expectation is taken exactly, over
# all 256 masks. The ridge penalty is keep * (1 - keep) * sum of w_j^2 * (X'X)_jj.
title: Dropout on linear regression
source: Srivastava et al. 2014, section 9.1

experiments:
  regression:
    python: checker.experiments.ridge:run
    params: {dropout: 0.5}

claims:
  - id: dropout-is-ridge
    says: The expected loss under dropout {dropout} is the ridge loss, and both have the same minimum.
    assert: always(dropout_loss == ridge_loss) and always(fit_distance < 1e-9)
    published: exact
    for_each: {dropout: [0.2, 0.5]}
