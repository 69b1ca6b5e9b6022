title: Bagging predictors
source: Breiman 1996, Machine Learning 24

experiments:
  waveform:
    python: bagging.py:run  # each seed draws new training and test sets, so runs are independent
    params: {model: tree, bags: 0}

claims:
  - id: helps-trees
    says: Bagging lowers the error of decision trees.
    assert: error(bags=50) < error(bags=0)
    given: {model: tree}
    note: The paper prunes its trees. These are scikit-learn's unpruned ones.

  - id: leaves-neighbours
    says: Bagging makes no difference to a nearest-neighbour classifier.
    assert: error(bags=50) == error(bags=0)
    given: {model: neighbour}
    tolerance: 10%
    note: That a tenth of the error counts as no difference is our reading.
