title: What dropout does to hidden units
source: Srivastava et al. 2014, sections 7.1 and 7.2 (https://jmlr.org/papers/v15/srivastava14a.html)
about: >
  The paper looks inside an autoencoder, a network that learns to reproduce its input, with one layer of 256
  ReLU units. It uses MNIST, and we use scikit-learn's 8x8 digits. We also look at the second hidden layer of
  the classifier in dropout-digits.yaml. "dropout" is the probability of dropping a hidden unit during training.
  Everything is measured on the test images with dropout off. A unit is active for an image if its output is
  above zero.

experiments:
  autoencoder:
    python: checker.experiments.autoencoder:run
    inputs: []
    params: {width: 256, dropout: 0.0, lr: 0.01, epochs: 300, removed: 0.1}
    metrics:
      damage: damaged_error - test_error
  mlp:
    python: checker.experiments.mlp:run
    inputs: []
    # Every study of this network declares the same parameters, so that they share their runs.
    params:
      {width: 128, dropout: 0.0, lr: 0.01, epochs: 300, train_size: 1257, input_dropout: 0.0, noise: bernoulli,
       samples: 1, weight_decay: 0.0, max_norm: null}

claims:
  - id: less-co-adaptation
    says: Trained with dropout, an autoencoder's error grows less when a tenth of its units are removed.
    source: Srivastava et al. 2014, section 7.1 (https://jmlr.org/papers/v15/srivastava14a.html)
    assert: autoencoder.damage(dropout=0.5) < autoencoder.damage(dropout=0)
    note: >
      The paper says that dropout stops units from relying on each other (co-adaptation), and shows it only in
      pictures. This way to measure it is ours.

  - id: less-correlated-units
    says: Dropout makes a classifier's second-layer units less correlated.
    source: Our follow-up to Srivastava et al. 2014, section 7.1
    assert: mlp.unit_correlation(dropout=0.5) < mlp.unit_correlation(dropout=0)
    note: This is the mean absolute correlation between pairs of units, leaving out those that are never active.
    tags: [follow-up]

  - id: autoencoder-activations-fall
    says: Dropout lowers an autoencoder's mean activation.
    source: Srivastava et al. 2014, section 7.2 (https://jmlr.org/papers/v15/srivastava14a.html)
    assert: autoencoder.mean_activation(dropout=0.5) < autoencoder.mean_activation(dropout=0)
    published: about 0.7 with dropout, against 2.0 without

  - id: autoencoder-sparser
    says: With dropout, fewer of an autoencoder's units are active for an image.
    source: Srivastava et al. 2014, section 7.2 (https://jmlr.org/papers/v15/srivastava14a.html)
    assert: autoencoder.share_active(dropout=0.5) < autoencoder.share_active(dropout=0)

  - id: classifier-sparser
    says: Dropout lowers the mean activation and the share of active units in a classifier's second layer.
    source: Our follow-up to Srivastava et al. 2014, section 7.2
    assert: >
      mlp.mean_activation(dropout=0.5) < mlp.mean_activation(dropout=0)
      and mlp.share_active(dropout=0.5) < mlp.share_active(dropout=0)
    note: The paper measures only the autoencoder.
    tags: [follow-up]
