# Each method's strength is the one with the best mean test accuracy on seeds 9001 to 9003, which no claim uses:
#
#   weight_decay from 1e-5, 1e-4, 1e-3, 1e-2:  1e-3 alone, 1e-5 with dropout
#   max_norm from 0.5, 1, 2, 3, 4:             1 alone, 3 with dropout (1, 3 and 4 tied)
title: Dropout beside other regularisers
source: Srivastava et al. 2014, section 6.5 (https://jmlr.org/papers/v15/srivastava14a.html)
about: >
  A network with two hidden layers of 128 ReLU units learns scikit-learn's 8x8 images of handwritten digits,
  with 1,257 for training and 540 for testing. It takes 300 steps of Adam on the whole training set. "dropout"
  is the probability of dropping a hidden unit. L2 (weight_decay) pulls every weight toward zero, and max-norm
  limits the length of each unit's incoming weights. We chose each method's strength on seeds that no claim
  uses. The paper reports errors on MNIST, where lower is better; we compare accuracies, where higher is better.
seeds: 10

experiments:
  mlp:
    python: checker.experiments.mlp:run
    inputs: []
    # Every study of this network declares the same parameters, so that they share their runs.
    params:
      {width: 128, dropout: 0.0, lr: 0.01, epochs: 300, train_size: 1257, input_dropout: 0.0, noise: bernoulli,
       samples: 1, weight_decay: 0.0, max_norm: null}

claims:
  - id: beats-l2
    says: Dropout with max-norm gives higher test accuracy than L2.
    assert: test_acc(dropout=0.5, max_norm=3) > test_acc(weight_decay=1e-3)
    published: MNIST error 1.05% against 1.62%
    expect: [fail, inconclusive]
    note: >
      On digits L2 is usually a little ahead. It falls behind in the rare run whose training becomes unstable
      near the end, which ten seeds can miss.

  - id: beats-max-norm
    says: Dropout with max-norm gives higher test accuracy than max-norm alone.
    assert: test_acc(dropout=0.5, max_norm=3) > test_acc(max_norm=1)
    published: MNIST error 1.05% against 1.35%
    expect: [fail, inconclusive]
    note: On digits a tight max-norm does about as well without dropout.

  - id: beats-dropout-with-l2
    says: Dropout with max-norm gives higher test accuracy than dropout with L2.
    assert: test_acc(dropout=0.5, max_norm=3) > test_acc(dropout=0.5, weight_decay=1e-5)
    published: MNIST error 1.05% against 1.25%
    expect: [fail, inconclusive]
    note: On digits the two are nearly level, with L2 slightly ahead.
