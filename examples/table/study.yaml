# runs.csv is what `reprocheck verify examples/bagging` wrote beside its report.
title: Claims about runs that exist already

experiments:
  bagging:
    table: runs.csv

claims:
  - id: bagged-trees-beat-neighbours
    says: Bagged trees make fewer errors than a nearest-neighbour classifier.
    assert: error(model="tree", bags=50) < error(model="neighbour", bags=0)

  - id: better-than-chance
    says: Every run of either model is better than guessing among three classes.
    assert: always(error < 2 / 3)
    across: [model, bags]
