# Run prepare.py first. This takes about ten CPU-minutes.
title: Dropout on vision, text, speech and genetics, at laptop size
source: Srivastava et al. 2014, section 6 (https://jmlr.org/papers/v15/srivastava14a.html)
about: >
  The paper's recipe, cut down: two hidden layers of 512 ReLU units, 30 epochs of SGD with momentum, and 10,000 of
  the 60,000 training images. One set-up serves every data set, and none of it is tuned. "With dropout" means
  dropping 0.5 of the hidden units and 0.2 of the inputs. The error is the percentage of test examples that are
  classified wrongly. The text, speech and genetics data are small stand-ins for the paper's.
seeds: 5

experiments:
  net:
    python: train.py:run
    params:
      dataset: mnist
      train_size: null
      width: 512
      depth: 2
      dropout: 0.0
      input_dropout: 0.0
      max_norm: null
      optimiser: sgd
      momentum: 0.95
      lr: 0.03
      lr_decay: 0.95
      batch_size: 100
      epochs: 30
      curve_points: 5

metrics:
  error: 100 * (1 - test_acc)  # per cent

claims:
  - id: dropout-helps-vision
    says: Dropout lowers the test error on {dataset}.
    assert: error(dropout=0.5, input_dropout=0.2) < error
    given: {train_size: 10000}
    for_each:
      - {dataset: mnist, published: 1.25% against 1.60%}
      - dataset: fashion
        expect: [fail, inconclusive]
        note: Fashion-MNIST is newer than the paper. After 30 epochs the dropout network still underfits.

  - id: max-norm-helps-further
    says: On MNIST, max-norm lowers the error of a dropout network further.
    assert: error(max_norm=2) < error
    given: {train_size: 10000, dropout: 0.5, input_dropout: 0.2}
    published: 1.06% against 1.25%
    expect: [fail, inconclusive]
    note: In so short a training the weights do not reach the paper's bound, so the runs are identical.

  - id: dropout-helps
    says: Dropout lowers the test error on {dataset}.
    assert: error(dropout=0.5, input_dropout=0.2) < error
    for_each:
      - dataset: text
        published: 29.62% against 31.05% on Reuters RCV1
        expect: [pass, inconclusive]
        note: A weak stand-in. On the two-class Reuters sample the gain is about one document in 604.
      - dataset: speech
        expect: fail
        note: Vowel stands in for TIMIT. It has only nine inputs, and the dropout network underfits.
      - dataset: genetics
        expect: [fail, inconclusive]
        note: DNA splice junctions stand in for the paper's alternative-splicing task.

  - id: text-gains-less
    says: Dropout removes a smaller share of the errors on text than on MNIST.
    assert: >
      error(dataset="text", dropout=0.5, input_dropout=0.2) / error(dataset="text")
      > error(train_size=10000, dropout=0.5, input_dropout=0.2) / error(train_size=10000)
    published: 5% of the errors on Reuters, 22% on MNIST
    expect: [pass, inconclusive]
    note: We compare shares, since in points of error the paper's own gain is larger on text.
