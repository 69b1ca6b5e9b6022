title: Three classifiers on many data sets
about: Twelve synthetic data sets of different widths and difficulties, each with 200 training and 400 test points.
seeds: 2

experiments:
  suite: {python: suite.py:run, params: {model: forest, dataset: 1}}

claims:
  - id: forest-beats-tree
    says: On data sets like these, a random forest is more accurate than one tree.
    assert: acc(model="forest") > acc(model="tree")
    over: &datasets {dataset: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]}

  - id: tree-ranks-low
    says: The single tree ranks worse than the middle of the three, where rank 1 is the best.
    assert: rank(acc(model="tree"), model=["forest", "neighbours", "tree"]) > 2
    over: *datasets
