# A soft-committee machine: the output is the sum of units erf(w.x / sqrt 2). A student of 100 units learns
# from a teacher of 2 by on-line SGD, going again and again over N = 1000 examples of N normal inputs.
#
# The paper gives curves and no figures. Where it is silent, our reading is:
#   - the step is lr / N, and the student starts with weights of variance 1 / N, like the teacher;
#   - the examples come in a fixed order, time is steps / N, and training stops at 1000 (a million steps);
#   - dropout switches on exactly its share of the units at each step, and scales the test output by it;
#   - an ensemble trains one member, picked at random, at each step, and averages the members at test time;
#   - an error is half the mean square, and "almost the same" is within 10%.
#
# It gives no L2 strength either. Weights decay by `decay` / N a step, chosen by mean test error on seeds
# 9001 and 9002, which no claim uses:
#
#   decay                            0.001  0.003  0.01   0.03    0.1
#   equal variances                  0.38   0.16   0.10   0.080   0.086
#   unequal variances, 250 inputs    0.20   0.081  0.058  0.0476  0.0473
title: Dropout as an ensemble
source: Hara, Saitoh and Shouno 2016 (arXiv 1706.06859)
seeds: 4  # a run takes several seconds

experiments:
  committee:
    python: checker.experiments.committee:run
    params:
      {units: 100, dropout: 0.0, members: 1, decay: 0.0, time: 1000, lr: 0.01, inputs: 1000, variance_ratio: 1.0}

metrics:
  gap: test_error - learning_error

claims:
  - id: plain-overfits
    says: Under plain SGD the learning error vanishes and the test error does not.
    assert: learning_error < 0.1 * test_error
    given: {time: 300}
    note: We read the curves' parting as a factor of ten. They have levelled off by time 300.

  - id: dropout-smaller-gap
    says: Dropout has a smaller gap between test and learning error than plain SGD.
    assert: gap(dropout=0.5) < gap(dropout=0)
    given: {time: 300}

  - id: ensemble-beats-one
    says: Two averaged 50-unit students beat one.
    assert: test_error(units=100, members=2) < test_error(units=50)

  - id: average-of-halves
    says: At dropout 0.5, the test-time network is the average of its two halves.
    assert: always(halves_distance(dropout=0.5) < 1e-9)
    published: an identity

  - id: dropout-beats-ensemble
    says: Dropout on 100 units, whose halves are redrawn at each step, beats the ensemble of two fixed halves.
    assert: test_error(dropout=0.5) < test_error(members=2)
    note: Only after long training. At time 300 the two are about level.

  - id: l2-matches-dropout
    says: L2 reaches almost the same test error as dropout.
    assert: test_error(decay=0.03) == test_error(dropout=0.5)
    tolerance: 10%
    expect: fail
    note: >
      At its best strength L2 does far better than dropout 0.5. The outcome depends on that strength, which
      the paper does not give.

  - id: nothing-to-tune
    says: "Dropout has no parameter to tune: rates 0.3 and 0.7 give the same test error as 0.5."
    assert: test_error(dropout=0.3) == test_error(dropout=0.5) and test_error(dropout=0.7) == test_error(dropout=0.5)
    tolerance: 10%
    expect: fail
    note: This test of the claim is ours. The error roughly halves with each step from 0.3 to 0.5 to 0.7.

  - id: beats-ensemble-at-other-rates
    says: Dropout {dropout} also beats the ensemble.
    source: An open question about Hara, Saitoh and Shouno 2016
    assert: test_error < test_error(dropout=0, members=2)
    for_each:
      - {dropout: 0.3, expect: fail, note: At this rate dropout is still behind after a million steps.}
      - {dropout: 0.7}

  - id: beats-fully-trained-ensemble
    says: Dropout beats the ensemble even when each member gets as many steps as the whole dropout network.
    source: An open question about Hara, Saitoh and Shouno 2016
    assert: test_error(dropout=0.5) < test_error(members=2, time=2000)
    given: {inputs: 250}
    seeds: {min: 5, max: 10, first: 1001}
    note: With 250 inputs and examples, to save time.
    tags: [follow-up]

  - id: l2-matches-with-unequal-variances
    says: L2 reaches almost the same test error as dropout when half the inputs have 16 times the variance.
    source: An open question about Hara, Saitoh and Shouno 2016
    assert: test_error(decay=0.1) == test_error(dropout=0.5)
    given: {inputs: 250, variance_ratio: 16}
    tolerance: 10%
    seeds: {min: 5, max: 10, first: 1001}
    expect: fail
    note: >
      Dropout's penalty grows with an input's square, so it could be plain L2 only for equal variances. But L2
      does far better here too. With 250 inputs and examples, to save time.
    tags: [follow-up]
