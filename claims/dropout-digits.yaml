title: Dropout on 8x8 digits
source: A tutorial's small version of Srivastava et al. 2014
about: >
  A network with two hidden layers of 128 ReLU units learns scikit-learn's 8x8 images of handwritten digits,
  with 1,257 for training and 540 for testing. It takes 300 steps of Adam on the whole training set. "dropout"
  is the probability of dropping a hidden unit during training, and "width" is the number of units in a layer.
  The gap is training accuracy minus test accuracy. The split is the same in every run; the seed draws the
  starting weights and the dropped units. One test image is 0.0019 of accuracy.

experiments:
  mlp:
    python: checker.experiments.mlp:run
    inputs: []
    # Every study of this network declares the same parameters, so that they share their runs.
    params:
      {width: 128, dropout: 0.0, lr: 0.01, epochs: 300, train_size: 1257, input_dropout: 0.0, noise: bernoulli,
       samples: 1, weight_decay: 0.0, max_norm: null}

metrics:
  gap: train_acc - test_acc

claims:
  - id: gap-shrinks
    says: Dropout 0.5 narrows the gap between training and test accuracy.
    assert: gap(dropout=0.5) < gap(dropout=0)
    published: 0.005 with dropout, against 0.059 without
    tags: [headline]

  - id: inverted-u
    says: Test accuracy rises and then falls as the dropout rate grows.
    assert: inverted_u(test_acc, dropout=[0, 0.2, 0.5, 0.7])
    published: 0.941, 0.956, 0.963 and 0.900 at dropout 0, 0.2, 0.5 and 0.7
    tags: [headline]

  - id: wider-gains-more
    says: Dropout 0.5 narrows the gap more in a network of width 512 than in one of width 128.
    assert: >
      gap(width=512, dropout=0) - gap(width=512, dropout=0.5)
      > gap(width=128, dropout=0) - gap(width=128, dropout=0.5)
    seeds: {max: 80}  # The effect is about half the spread between seeds.
    expect: fail
    note: >
      The tutorial poses this as an exercise and gives no figure. The effect points the other way:
      without dropout the wide network already has the smaller gap, so dropout has less to remove.
    tags: [headline]

  - id: eval-deterministic
    says: >
      A trained network gives the same output twice in eval mode (dropout off), and not in train mode (dropout
      on).
    assert: always(eval_change == 0) and always(train_change > 0)
    given: {dropout: 0.5}
    note: eval_change and train_change are the largest difference between two passes over the test images.
    tags: [headline]

  - id: printed-train-accuracy
    says: Training accuracy at dropout {dropout} is {published}, as printed.
    assert: plausible(train_acc, published)
    tolerance: 0.0005  # the printed precision
    seeds: 10
    expect: fail
    note: >
      Here the network fits its training set almost perfectly at every rate. The tutorial's figure is from one
      run, after 281 of the 300 steps.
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
    note: Our runs score higher. The tutorial's figure is from one run, after 281 of the 300 steps.
    for_each:
      - {dropout: 0.0, published: 0.941}
      - {dropout: 0.2, published: 0.956}
      - {dropout: 0.5, published: 0.963, expect: [fail, inconclusive]}
      - {dropout: 0.7, published: 0.900}

  - id: heavy-worse-than-half
    says: Dropout 0.7 gives lower training and test accuracy than dropout 0.5.
    assert: train_acc(dropout=0.7) < train_acc(dropout=0.5) and test_acc(dropout=0.7) < test_acc(dropout=0.5)
    published: train 0.878 against 0.968, test 0.900 against 0.963
    expect: [pass, inconclusive]
    note: >
      The tutorial says that dropout 0.7 hurts both, but not compared with what. This claim compares it with
      0.5, and heavy-worse-than-none with no dropout. Both differences here are tiny.

  - id: heavy-worse-than-none
    says: Dropout 0.7 gives lower training and test accuracy than no dropout.
    assert: train_acc(dropout=0.7) < train_acc(dropout=0) and test_acc(dropout=0.7) < test_acc(dropout=0)
    published: train 0.878 against 1.000, test 0.900 against 0.941
    expect: [fail, inconclusive]
    note: >
      The tutorial says that dropout 0.7 hurts both, but not compared with what. Compared with no dropout, its
      test accuracy is higher.

  - id: half-is-best
    says: Of the dropout rates 0, 0.2, 0.5 and 0.7, the one with the best test accuracy is 0.5.
    assert: best(test_acc, dropout=[0, 0.2, 0.5, 0.7]) in [0.5]
    published: 0.963 at 0.5, then 0.956 at 0.2
    expect: [fail, inconclusive]
    note: Dropout 0.2 does about as well.

  - id: light-barely-helps
    says: Dropout 0.2 barely improves test accuracy.
    assert: test_acc(dropout=0.2) <= test_acc(dropout=0)
    tolerance: 0.005
    published: 0.956 against 0.941
    expect: [fail, inconclusive]
    note: >
      We read "barely" as a gain of at most 0.005. Dropout 0.2 gains as much as any rate does, but even that
      is little more than 0.005.

  - id: gap-falls-steadily
    says: The gap falls each time that dropout rises, from 0 to 0.2, 0.5 and 0.7.
    assert: decreasing(gap, dropout=[0, 0.2, 0.5, 0.7])
    published: 0.059, 0.040, 0.005, -0.022
    expect: [fail, inconclusive]
    note: The gap falls from dropout 0 to 0.2, and then rises a little.

  - id: extreme-worse-than-none
    says: Dropout 0.9 gives lower training and test accuracy than no dropout.
    source: Our follow-up to heavy-worse-than-none
    assert: train_acc(dropout=0.9) < train_acc(dropout=0) and test_acc(dropout=0.9) < test_acc(dropout=0)
    seeds: {first: 1001}
    tags: [follow-up]

  - id: narrow-is-hurt
    says: At width 16, dropout 0.5 lowers test accuracy.
    source: Our follow-up to wider-gains-more
    assert: test_acc(dropout=0.5) < test_acc(dropout=0)
    given: {width: 16}
    seeds: {first: 1001}
    tags: [follow-up]
