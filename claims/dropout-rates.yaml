# The network and data of dropout-digits.yaml. The paper's p is the probability of keeping a unit, which is
# 1 - dropout.
title: Dropout rate and training length
source: Srivastava et al. 2014, section 7.3
seeds: {min: 10, max: 20}

experiments:
  mlp:
    python: checker.experiments.mlp:run
    params: {width: 128, dropout: 0.0, lr: 0.01, epochs: 300}

metrics:
  # The curves' first point is at epoch 30.
  loss_gap_growth: (test_loss - train_loss) - (test_loss_curve[0] - train_loss_curve[0])

claims:
  - id: flat-in-the-middle
    says: Test accuracy is flat for keep probabilities from 0.4 to 0.8.
    assert: test_acc(dropout=0.6) == test_acc(dropout=0.5) and test_acc(dropout=0.2) == test_acc(dropout=0.5)
    tolerance: 0.005
    expect: [pass, inconclusive]
    note: We read "flat" as both ends of the range lying within 0.005 of keep 0.5.

  - id: best-keep-at-fixed-size
    says: With keep times width held at 32, keeping 0.6 beats keeping 0.2, 0.4, 0.8 or all of the units.
    assert: >
      test_acc(dropout=0.4, width=53) > test_acc(dropout=0.8, width=160)
      and test_acc(dropout=0.4, width=53) > test_acc(dropout=0.6, width=80)
      and test_acc(dropout=0.4, width=53) > test_acc(dropout=0.2, width=40)
      and test_acc(dropout=0.4, width=53) > test_acc(dropout=0, width=32)
    published: best at a keep probability of about 0.6
    seeds: 10
    expect: [fail, inconclusive]
    note: Keeping 0.6 beats no dropout, but from 0.2 to 0.8 the accuracies are too close to rank.

  - id: longer-overfits-more
    says: Without dropout, the gap between test and training loss grows from epoch 30 to epoch 300.
    source: Srivastava et al. 2014, as summaries put it
    assert: loss_gap_growth(dropout=0) > 0
    note: We measure overfitting by the loss, since training accuracy soon reaches 1.

  - id: dropout-curbs-long-training
    says: With dropout 0.5 that gap grows less.
    source: Srivastava et al. 2014, as summaries put it
    assert: loss_gap_growth(dropout=0.5) < loss_gap_growth(dropout=0)
