title: A script left unchanged

experiments:
  circle:
    command: python train.py --hidden {hidden} --seed {seed}
    params: {hidden: 32}
    capture: {acc: 'test accuracy: (\S+)'}
    inputs: [train.py]  # otherwise every file of the project counts
    parallel: true      # it writes no file, so runs may overlap

claims:
  - id: hidden-layer-helps
    says: A hidden layer adds at least ten points of accuracy on a circular boundary.
    assert: acc(hidden=32) > acc(hidden=0)
    tolerance: 0.1
