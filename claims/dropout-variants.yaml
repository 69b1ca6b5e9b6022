title: Dropout's variants, and the size of the training set
source: Srivastava et al. 2014 (https://jmlr.org/papers/v15/srivastava14a.html)
about: >
  A network with two hidden layers of 128 ReLU units learns scikit-learn's 8x8 images of handwritten digits,
  with 1,257 for training and 540 for testing. It takes 300 steps of Adam on the whole training set. The paper
  uses MNIST. Each claim changes one thing. "dropout" is the probability of dropping a hidden unit, and
  "input_dropout" that of dropping a pixel. A smaller training set is a subset drawn from the seed, and the test
  set stays the same. The gap is training accuracy minus test accuracy.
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
  gap: train_acc - test_acc

claims:
  - id: best-input-rate
    says: >
      With half the hidden units dropped, dropping 0.2 of the inputs gives higher test accuracy than dropping
      none or half.
    source: Srivastava et al. 2014, appendix A.4 (https://jmlr.org/papers/v15/srivastava14a.html)
    assert: best(test_acc, input_dropout=[0, 0.2, 0.5]) in [0.2]
    given: {dropout: 0.5}
    published: keep 0.5 of hidden units and 0.8 of inputs
    expect: [fail, inconclusive]
    note: >
      Summaries of the paper give this rule; the paper itself also keeps 0.9 and 0.7 of the inputs. Here dropping
      any inputs costs accuracy, perhaps because 64 pixels are less redundant than MNIST's 784.

  - id: no-gain-on-tiny-sets
    says: With 30 training examples, dropout does not improve test accuracy.
    source: Srivastava et al. 2014, section 7.4 (https://jmlr.org/papers/v15/srivastava14a.html)
    assert: test_acc(dropout=0.5) <= test_acc(dropout=0)
    given: {train_size: 30}
    tolerance: 0.005
    published: no gain at 100 and 500 MNIST examples
    seeds: {max: 40}
    expect: [fail, inconclusive]
    note: >
      We read "no gain" as at most 0.005. Averaged over random subsets dropout helps even here, though on some
      subsets it hurts.

  - id: gain-rises-then-falls
    says: Dropout's gain in test accuracy rises and then falls as the training set grows.
    source: Srivastava et al. 2014, section 7.4 (https://jmlr.org/papers/v15/srivastava14a.html)
    assert: inverted_u(test_acc(dropout=0.5) - test_acc(dropout=0), train_size=[30, 100, 300, 1257])
    expect: [pass, inconclusive]
    note: The fall is clear. The rise from 30 to 100 examples is small beside the spread between subsets.

  - id: less-data-overfits-more
    says: Without dropout, the gap between training and test accuracy grows as the training set shrinks.
    source: Srivastava et al. 2014, as summaries put it (https://jmlr.org/papers/v15/srivastava14a.html)
    assert: decreasing(gap(dropout=0), train_size=[30, 100, 300, 1257])

  - id: dropout-curbs-small-sets
    says: With 100 training examples, dropout 0.5 narrows the gap between training and test accuracy.
    source: Srivastava et al. 2014, as summaries put it (https://jmlr.org/papers/v15/srivastava14a.html)
    assert: gap(dropout=0.5) < gap(dropout=0)
    given: {train_size: 100}
    seeds: {max: 40}

  - id: fifty-samples-match-scaling
    says: Averaging 50 predictions made with dropout on is as accurate as the usual single prediction with it off.
    source: Srivastava et al. 2014, section 7.5 (https://jmlr.org/papers/v15/srivastava14a.html)
    assert: sampled_acc == test_acc
    given: {dropout: 0.5, samples: 50}
    tolerance: 0.005
    published: equal at about 50 samples
    note: We read "as accurate" as within 0.005. The paper calls the usual prediction weight scaling.

  - id: one-sample-is-worse
    says: One prediction made with dropout on is less accurate than the usual prediction with it off.
    source: Srivastava et al. 2014, section 7.5 (https://jmlr.org/papers/v15/srivastava14a.html)
    assert: sampled_acc < test_acc
    given: {dropout: 0.5, samples: 1}

  - id: gaussian-as-good
    says: Multiplying units by Gaussian noise of the same mean and variance as dropout 0.5 is as accurate, or more so.
    source: Srivastava et al. 2014, section 10 (https://jmlr.org/papers/v15/srivastava14a.html)
    assert: test_acc(noise="gaussian") >= test_acc(noise="bernoulli")
    given: {dropout: 0.5}
    tolerance: 0.005
    published: MNIST error 0.95% against 1.08%
    expect: [pass, inconclusive]
    note: We read "as accurate" as no more than 0.005 worse.
