title: My first study

experiments:
  estimate:
    python: experiment.py:run
    # For a script:  command: python train.py --samples {samples} --seed {seed}
    # For results that exist already:  table: results.csv
    params: {samples: 10}
    inputs: []  # Its data files. Where runs cannot be observed, as on macOS, only these are watched.

claims:
  - id: more-data-helps
    says: A mean of 1,000 samples is closer to the truth than a mean of 10.
    assert: error(samples=1000) < error(samples=10)
