# The paper gives no L2 strength. We chose `decay` by mean test error on seeds 9001 and 9002, which no claim uses:
#
#   decay                            0.001  0.003  0.01   0.03    0.1
#   equal variances                  0.38   0.16   0.10   0.080   0.086
#   unequal variances, 250 inputs    0.20   0.081  0.058  0.0476  0.0473
title: Dropout as an ensemble
source: Hara, Saitoh and Shouno 2016 (arXiv:1706.06859)
about: >
  A student network of 100 units learns to copy a teacher of 2. Each is a soft-committee machine, whose output
  is the sum of its units, erf(w.x / sqrt 2). The student goes over N = 1,000 examples of N normal inputs again
  and again, with one step of stochastic gradient descent (SGD) for each. The learning error is on those
  examples, the test error is on all possible inputs, and the gap is the second minus the first. The paper gives
  curves and no figures, so these details are our reading. An error is half the mean square. The examples come
  in a fixed order, "time" counts passes over them, and training stops at 1,000. The step is lr / N, and all
  weights start with variance 1 / N. Dropout keeps exactly its share of the units at each step, and scales the
  test output by that share. An ensemble splits the units into "members", trains one at random at each step, and
  averages them at test time. L2 shrinks the weights by decay / N at each step; we chose its strength on seeds
  that no claim uses.
seeds: 4  # A run takes several seconds, and the effects are many times the spread between seeds.

experiments:
  committee:
    python: checker.experiments.committee:run
    inputs: []
    params:
      {units: 100, dropout: 0.0, members: 1, decay: 0.0, time: 1000, lr: 0.01, inputs: 1000, variance_ratio: 1.0}

metrics:
  gap: test_error - learning_error

claims:
  - id: plain-overfits
    says: Under plain SGD the learning error vanishes and the test error does not.
    assert: learning_error < 0.1 * test_error
    given: {time: 300}
    note: We read this as a learning error below a tenth of the test error. Both have levelled off after 300 passes.

  - id: dropout-smaller-gap
    says: Dropout has a smaller gap between test and learning error than plain SGD.
    assert: gap(dropout=0.5) < gap(dropout=0)
    given: {time: 300}

  - id: ensemble-beats-one
    says: The average of two 50-unit students has a lower test error than one such student.
    assert: test_error(units=100, members=2) < test_error(units=50)

  - id: average-of-halves
    says: At dropout 0.5, the test-time network is the average of its two halves.
    assert: always(halves_distance(dropout=0.5) < 1e-9)
    published: an identity

  - id: dropout-beats-ensemble
    says: >
      Dropout 0.5, which draws a new half of the units at each step, has a lower test error than an ensemble of
      two fixed halves.
    assert: test_error(dropout=0.5) < test_error(members=2)
    note: Dropout gets ahead only with long training. After 300 passes the two are about level.

  - id: l2-matches-dropout
    says: L2 weight decay reaches almost the same test error as dropout 0.5.
    assert: test_error(decay=0.03) == test_error(dropout=0.5)
    tolerance: 10%
    expect: fail
    note: >
      We read "almost the same" as within 10%. At its best strength L2 does far better than dropout. The outcome
      depends on that strength, which the paper does not give.

  - id: nothing-to-tune
    says: "Dropout has no parameter to tune: rates 0.3 and 0.7 give the same test error as 0.5."
    assert: test_error(dropout=0.3) == test_error(dropout=0.5) and test_error(dropout=0.7) == test_error(dropout=0.5)
    tolerance: 10%
    expect: fail
    note: >
      The paper says that there is nothing to tune, and we read that as errors within 10% at these rates. The
      error roughly halves from 0.3 to 0.5, and again from 0.5 to 0.7.

  - id: beats-ensemble-at-other-rates
    says: Dropout {dropout} also has a lower test error than the ensemble of two fixed halves.
    source: Our follow-up to Hara, Saitoh and Shouno 2016
    assert: test_error < test_error(dropout=0, members=2)
    for_each:
      - {dropout: 0.3, expect: fail, note: At this rate dropout is still behind after a million steps.}
      - {dropout: 0.7}
    tags: [follow-up]

  - id: beats-fully-trained-ensemble
    says: Dropout beats the ensemble even when each member gets as many steps as the whole dropout network.
    source: Our follow-up to Hara, Saitoh and Shouno 2016
    assert: test_error(dropout=0.5) < test_error(members=2, time=2000)
    given: {inputs: 250}
    seeds: {min: 5, max: 10, first: 1001}
    note: This uses 250 inputs and examples, to save time.
    tags: [follow-up]

  - id: l2-matches-with-unequal-variances
    says: L2 reaches almost the same test error as dropout when half the inputs have 16 times the variance.
    source: Our follow-up to Hara, Saitoh and Shouno 2016
    assert: test_error(decay=0.1) == test_error(dropout=0.5)
    given: {inputs: 250, variance_ratio: 16}
    tolerance: 10%
    seeds: {min: 5, max: 10, first: 1001}
    expect: fail
    note: >
      We read "almost the same" as within 10%. Dropout acts like a penalty that grows with an input's variance,
      so it could equal plain L2 only when the variances are equal. L2 does far better here too. This uses 250
      inputs and examples, to save time.
    tags: [follow-up]
