title: Cross-validation on the Wisconsin breast cancer data
about: Five times five-fold cross-validation. Each seed draws the folds anew, the same for every model.
seeds: 5

experiments:
  cancer: {python: models.py:run, params: {model: logistic}, fold: fold}

claims:
  - id: logistic-beats-tree
    says: Logistic regression is more accurate than a decision tree.
    assert: acc(model="logistic") > acc(model="tree")
