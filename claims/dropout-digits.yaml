# scikit-learn's 8x8 digits, split 70/30 once. A 64-w-w-10 ReLU network with dropout after each hidden
# layer, trained by full-batch Adam. `dropout` is the probability of dropping a unit, as in torch.
title: Dropout on 8x8 digits
source: A tutorial's small version of Srivastava et al. 2014

experiments:
  mlp:
    python: checker.experiments.mlp:run
    params: {width: 128, dropout: 0.0, lr: 0.01, epochs: 300}

metrics:
  gap: train_acc - test_acc

claims:
  - id: gap-shrinks
    says: Dropout 0.5 narrows the gap between training and test accuracy.
    assert: gap(dropout=0.5) < gap(dropout=0)
    published: 0.059 without dropout, 0.005 with it
    tags: [headline]

  - id: inverted-u
    says: Test accuracy rises and then falls as the dropout rate grows.
    assert: inverted_u(test_acc, dropout=[0, 0.2, 0.5, 0.7])
    published: 0.941, 0.956, 0.963, 0.900
    tags: [headline]

  - id: wider-gains-more
    says: Dropout narrows the gap more at width 512 than at width 128.
    assert: >
      gap(width=512, dropout=0) - gap(width=512, dropout=0.5)
      > gap(width=128, dropout=0) - gap(width=128, dropout=0.5)
    seeds: {min: 10, max: 20}  # a run at width 512 costs eight at 128
    expect: [fail, inconclusive]
    note: >
      The tutorial poses this as an exercise and gives no figure. The effect points the other way:
      without dropout, the wide network already has the smaller gap.
    tags: [headline]

  - id: eval-deterministic
    says: A trained network repeats its output exactly in eval mode, and does not in train mode.
    assert: always(eval_change == 0) and always(train_change > 0)
    given: {dropout: 0.5}
    tags: [headline]

  - id: printed-train-accuracy
    says: Training accuracy at dropout {dropout} is {published}, as printed.
    assert: plausible(train_acc, published)
    tolerance: 0.0005  # the printed precision
    seeds: 10
    expect: fail
    note: The network fits its training set at every rate. The tutorial prints one run, after 281 of the 300 updates.
    for_each:
      - {dropout: 0.0, published: 1.000, expect: pass, note: Every run fits the training set.}
      - {dropout: 0.2, published: 0.996}
      - {dropout: 0.5, published: 0.968}
      - {dropout: 0.7, published: 0.878}

  - id: printed-test-accuracy
    says: Test accuracy at dropout {dropout} is {published}, as printed.
    assert: plausible(test_acc, published)
    tolerance: 0.0005
    seeds: 10
    expect: fail
    note: Every run scores above it. The tutorial prints one run, after 281 of the 300 updates.
    for_each:
      - {dropout: 0.0, published: 0.941}
      - {dropout: 0.2, published: 0.956}
      - {dropout: 0.5, published: 0.963, expect: [fail, inconclusive]}
      - {dropout: 0.7, published: 0.900}

  - id: heavy-worse-than-half
    says: Dropout 0.7 gives lower training and test accuracy than dropout 0.5.
    assert: train_acc(dropout=0.7) < train_acc(dropout=0.5) and test_acc(dropout=0.7) < test_acc(dropout=0.5)
    published: train 0.878 against 0.968, test 0.900 against 0.963
    seeds: {min: 10, max: 20}
    expect: [pass, inconclusive]
    note: The tutorial says that 0.7 hurts both, but not against what. This is one reading; both losses are tiny.

  - id: heavy-worse-than-none
    says: Dropout 0.7 gives lower training and test accuracy than no dropout.
    assert: train_acc(dropout=0.7) < train_acc(dropout=0) and test_acc(dropout=0.7) < test_acc(dropout=0)
    published: train 0.878 against 1.000, test 0.900 against 0.941
    seeds: {min: 10, max: 20}
    expect: [fail, inconclusive]
    note: The other reading. Test accuracy is higher at 0.7 than without dropout.

  - id: half-is-best
    says: Of the rates 0, 0.2, 0.5 and 0.7, the best is 0.5.
    assert: best(test_acc, dropout=[0, 0.2, 0.5, 0.7]) in [0.5]
    published: 0.963 at 0.5, then 0.956 at 0.2
    seeds: {min: 10, max: 20}
    expect: [fail, inconclusive]
    note: Dropout 0.2 does about as well.

  - id: light-barely-helps
    says: Dropout 0.2 barely improves test accuracy.
    assert: test_acc(dropout=0.2) <= test_acc(dropout=0)
    tolerance: 0.005
    published: 0.956 against 0.941
    seeds: {min: 10, max: 20}
    expect: [fail, inconclusive]
    note: We read "barely" as at most 0.005. Dropout 0.2 gives the whole gain, which is itself not much above that.

  - id: gap-falls-steadily
    says: The gap falls with each step of dropout.
    assert: decreasing(gap, dropout=[0, 0.2, 0.5, 0.7])
    published: 0.059, 0.040, 0.005, -0.022
    seeds: {min: 10, max: 20}
    expect: [fail, inconclusive]
    note: It falls as far as 0.2 and then rises again.

  - id: extreme-worse-than-none
    says: Dropout 0.9 gives lower training and test accuracy than no dropout.
    source: Our follow-up to heavy-worse-than-none
    assert: train_acc(dropout=0.9) < train_acc(dropout=0) and test_acc(dropout=0.9) < test_acc(dropout=0)
    seeds: {min: 5, max: 20, first: 1001}
    tags: [follow-up]

  - id: narrow-is-hurt
    says: At width 16, dropout 0.5 lowers test accuracy.
    source: Our follow-up to wider-gains-more
    assert: test_acc(dropout=0.5) < test_acc(dropout=0)
    given: {width: 16}
    seeds: {first: 1001}
    tags: [follow-up]
