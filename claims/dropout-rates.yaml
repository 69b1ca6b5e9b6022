title: Dropout rate and training length
source: Srivastava et al. 2014, section 7.3 (https://jmlr.org/papers/v15/srivastava14a.html)
about: >
  A network with two hidden layers of 128 ReLU units learns scikit-learn's 8x8 images of handwritten digits,
  with 1,257 for training and 540 for testing. It takes 300 steps of Adam on the whole training set. The paper
  uses MNIST. "dropout" is the probability of dropping a hidden unit; the paper gives the probability of keeping
  one, which is 1 - dropout. "width" is the number of units in a layer. loss_gap_growth is how much test loss
  minus training loss grows from step 30 to step 300.
seeds: {max: 20}

experiments:
  mlp:
    python: checker.experiments.mlp:run
    inputs: []
    # Every study of this network declares the same parameters, so that they share their runs.
    params:
      {width: 128, dropout: 0.0, lr: 0.01, epochs: 300, train_size: 1257, input_dropout: 0.0, noise: bernoulli,
       samples: 1, weight_decay: 0.0, max_norm: null}

metrics:
  # The curves' first point is at step 30.
  loss_gap_growth: (test_loss - train_loss) - (test_loss_curve[0] - train_loss_curve[0])

claims:
  - id: flat-in-the-middle
    says: Test accuracy is flat when 0.4 to 0.8 of the units are kept (dropout 0.6 to 0.2).
    assert: test_acc(dropout=0.6) == test_acc(dropout=0.5) and test_acc(dropout=0.2) == test_acc(dropout=0.5)
    tolerance: 0.005
    expect: [pass, inconclusive]
    note: We read "flat" as both ends of the range lying within 0.005 of the accuracy at dropout 0.5.

  - id: best-keep-at-fixed-size
    says: >
      When the width is set so that 32 units are kept on average, keeping 0.6 of them gives higher test accuracy
      than keeping 0.2, 0.4, 0.8 or all.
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
    says: Without dropout, the gap between test and training loss grows from step 30 to step 300.
    source: Srivastava et al. 2014, as summaries put it (https://jmlr.org/papers/v15/srivastava14a.html)
    assert: loss_gap_growth(dropout=0) > 0
    note: We measure overfitting by the loss, since training accuracy soon reaches 1.

  - id: dropout-curbs-long-training
    says: With dropout 0.5, the gap between test and training loss grows less from step 30 to step 300.
    source: Srivastava et al. 2014, as summaries put it (https://jmlr.org/papers/v15/srivastava14a.html)
    assert: loss_gap_growth(dropout=0.5) < loss_gap_growth(dropout=0)
