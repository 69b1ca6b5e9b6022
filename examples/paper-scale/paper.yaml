# Run `python prepare.py mnist` first. Without a GPU, remove `gpus` and set `device: cpu`.
title: Dropout on MNIST, at the paper's size
source: Srivastava et al. 2014, Table 2 (https://jmlr.org/papers/v15/srivastava14a.html)
about: >
  Three hidden layers of 1,024 ReLU units learn MNIST in a million steps of SGD with momentum. Dropout drops 0.5 of
  the hidden units and 0.2 of the inputs, and max-norm limits the length of each unit's incoming weights to 2. The
  batch size and the learning rate's start and decay are ours. The error is the percentage of test images that are
  classified wrongly.
seeds: {min: 5, max: 10}

experiments:
  net:
    python: train.py:run
    gpus: 1
    params:
      dataset: mnist
      width: 1024
      depth: 3
      dropout: 0.5
      input_dropout: 0.2
      max_norm: null
      optimiser: sgd
      momentum: 0.95
      lr: 0.03
      lr_decay: 0.998
      batch_size: 100
      epochs: 1667
      curve_points: 30
      device: cuda

metrics:
  error: 100 * (1 - test_acc)  # per cent

claims:
  - id: dropout-helps
    says: Dropout lowers the test error.
    assert: error < error(dropout=0, input_dropout=0)
    published: 1.25% against 1.60%

  - id: max-norm-helps-further
    says: Max-norm lowers the error of a dropout network further.
    assert: error(max_norm=2) < error
    published: 1.06% against 1.25%

  - id: printed-dropout-error
    says: With dropout the test error is 1.25%, as printed.
    assert: plausible(error, 1.25)
    tolerance: 0.005  # the printed precision
    published: 1.25%

  - id: printed-max-norm-error
    says: With dropout and max-norm the test error is 1.06%, as printed.
    assert: plausible(error(max_norm=2), 1.06)
    tolerance: 0.005
    published: 1.06%
