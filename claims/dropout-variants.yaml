# The network and data of dropout-digits.yaml, with one thing changed at a time. A smaller training set is
# a subset drawn from the seed; the test set stays the same.
title: Dropout's variants, and the size of the training set
source: Srivastava et al. 2014
seeds: {min: 5, max: 10}

experiments:
  mlp:
    python: checker.experiments.mlp:run
    params: {dropout: 0.5, input_dropout: 0.0, noise: bernoulli, samples: 1, train_size: 1257}

metrics:
  gap: train_acc - test_acc

claims:
  - id: best-input-rate
    says: With half the hidden units dropped, dropping 0.2 of the inputs beats dropping none or half.
    source: Srivastava et al. 2014, appendix A.4
    assert: best(test_acc, input_dropout=[0, 0.2, 0.5]) in [0.2]
    published: keep 0.5 of hidden units and 0.8 of inputs
    expect: [fail, inconclusive]
    note: >
      This is how summaries put it; the paper also keeps 0.9 and 0.7 of the inputs. Here any input dropout
      costs accuracy, perhaps because 64 pixels are less redundant than MNIST's 784.

  - id: no-gain-on-tiny-sets
    says: With 30 training examples, dropout does not improve test accuracy.
    source: Srivastava et al. 2014, section 7.4
    assert: test_acc(dropout=0.5) <= test_acc(dropout=0)
    given: {train_size: 30}
    tolerance: 0.005
    published: no gain at 100 and 500 MNIST examples
    seeds: {min: 10, max: 40}
    expect: [fail, inconclusive]
    note: >
      We read "no gain" as at most 0.005. Averaged over random subsets dropout helps even here, though on some
      subsets it hurts.

  - id: gain-rises-then-falls
    says: Dropout's gain in test accuracy rises and then falls as the training set grows.
    source: Srivastava et al. 2014, section 7.4
    assert: inverted_u(test_acc(dropout=0.5) - test_acc(dropout=0), train_size=[30, 100, 300, 1257])
    seeds: {min: 10, max: 20}
    expect: [pass, inconclusive]
    note: The fall is clear. The rise from 30 examples is small beside the spread between subsets.

  - id: less-data-overfits-more
    says: Without dropout, the gap between training and test accuracy grows as the training set shrinks.
    source: Srivastava et al. 2014, as summaries put it
    assert: decreasing(gap(dropout=0), train_size=[30, 100, 300, 1257])

  - id: dropout-curbs-small-sets
    says: With 100 training examples, dropout narrows that gap.
    source: Srivastava et al. 2014, as summaries put it
    assert: gap(dropout=0.5) < gap(dropout=0)
    given: {train_size: 100}
    seeds: {min: 10, max: 40}

  - id: fifty-samples-match-scaling
    says: Averaging 50 sampled networks matches weight scaling.
    source: Srivastava et al. 2014, section 7.5
    assert: sampled_acc == test_acc
    given: {samples: 50}
    tolerance: 0.005
    published: equal at about 50 samples
    note: We read "matches" as within 0.005.

  - id: one-sample-is-worse
    says: One sampled network is less accurate than weight scaling.
    source: Srivastava et al. 2014, section 7.5
    assert: sampled_acc < test_acc
    given: {samples: 1}

  - id: gaussian-as-good
    says: Gaussian noise of the same mean and variance does as well as dropping units, or better.
    source: Srivastava et al. 2014, section 10
    assert: test_acc(noise="gaussian") >= test_acc(noise="bernoulli")
    tolerance: 0.005
    published: MNIST error 0.95% against 1.08%
    seeds: {min: 5, max: 20}
    expect: [pass, inconclusive]
    note: We read "as well" as no more than 0.005 worse.
