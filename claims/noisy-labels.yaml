title: Dropout and weight decay under label noise
source: A lesson's example of overfitting
about: >
  A network with one hidden layer of 256 ReLU units learns 200 of scikit-learn's 8x8 digits, of which every
  fourth has its label replaced at random. The other 1,597 are for testing. It takes 200 steps of Adam on the
  whole training set. The lesson gives no learning rate or split, so we use 0.01 and a split drawn from the
  seed. It adds dropout 0.5 and weight decay 0.01 together, so we also try each alone. Training accuracy is
  measured against the noisy labels, and the gap is training accuracy minus test accuracy.

experiments:
  mlp:
    python: checker.experiments.mlp:run
    inputs: []
    params:
      width: 256
      depth: 1
      dropout: 0.0
      weight_decay: 0.0
      lr: 0.01
      epochs: 200
      test_size: 1597
      split_seed: null
      label_noise: 0.25

metrics:
  gap: train_acc - test_acc

claims:
  - id: plain-memorises
    says: Without dropout or weight decay, the network fits every training label, the wrong ones too.
    assert: always(train_acc == 1)
    published: 1.0

  - id: printed-plain-test
    says: Without dropout or weight decay, test accuracy is 0.713, as printed.
    assert: plausible(test_acc, 0.713)
    tolerance: 0.0005  # the printed precision
    published: 0.713

  - id: printed-regularised-train
    says: With dropout and weight decay, training accuracy is 0.83, as printed.
    assert: plausible(train_acc(dropout=0.5, weight_decay=0.01), 0.83)
    tolerance: 0.005
    published: 0.83
    expect: [pass, inconclusive]

  - id: printed-regularised-test
    says: With dropout and weight decay, test accuracy is 0.85, as printed.
    assert: plausible(test_acc(dropout=0.5, weight_decay=0.01), 0.85)
    tolerance: 0.005
    published: 0.85

  - id: both-help
    says: Dropout and weight decay together raise test accuracy and lower training accuracy.
    assert: >
      test_acc(dropout=0.5, weight_decay=0.01) > test_acc
      and train_acc(dropout=0.5, weight_decay=0.01) < train_acc
    published: test 0.85 against 0.713, train 0.83 against 1.0

  - id: dropout-alone-helps
    says: Dropout alone raises test accuracy.
    source: Our follow-up, which separates the lesson's two changes
    assert: test_acc(dropout=0.5) > test_acc
    tags: [follow-up]

  - id: decay-alone-helps
    says: Weight decay alone raises test accuracy.
    source: Our follow-up, which separates the lesson's two changes
    assert: test_acc(weight_decay=0.01) > test_acc
    tags: [follow-up]

  - id: decay-does-more
    says: Weight decay alone gives higher test accuracy than dropout alone.
    source: Our follow-up, which separates the lesson's two changes
    assert: test_acc(weight_decay=0.01) > test_acc(dropout=0.5)
    tags: [follow-up]

  - id: wider-gains-more-with-noise
    says: Under label noise, dropout narrows the gap more as the network widens.
    source: Our follow-up to wider-gains-more in dropout-digits.yaml
    assert: increasing(gap(dropout=0) - gap(dropout=0.5), width=[32, 128, 512])
    seeds: {first: 1001}
    expect: fail
    note: >
      The opposite holds, as it does with clean labels. Dropout stops a narrow network from memorising the
      labels, but not a wide one.
    tags: [follow-up]
