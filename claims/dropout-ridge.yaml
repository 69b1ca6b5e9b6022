title: Dropout on linear regression
source: Srivastava et al. 2014, section 9.1 (https://jmlr.org/papers/v15/srivastava14a.html)
about: >
  Each run draws a regression problem with 50 examples and eight inputs of unequal scale. "dropout" is the
  probability of dropping an input. The expected loss is computed exactly, over all 256 choices of inputs to
  drop. Ridge regression adds a penalty on the weights instead, here dropout * (1 - dropout) times the sum over
  the inputs of the squared weight times the input's sum of squares.

experiments:
  regression:
    python: checker.experiments.ridge:run
    inputs: []
    params: {dropout: 0.5}

claims:
  - id: dropout-is-ridge
    says: >
      The expected loss under dropout {dropout} equals the loss of ridge regression, and the same weights
      minimise both.
    assert: always(dropout_loss == ridge_loss) and always(fit_distance < 1e-9)
    published: exact
    for_each: {dropout: [0.2, 0.5]}
