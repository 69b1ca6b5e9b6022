# The paper looks at a 256-unit ReLU autoencoder on MNIST. This is the same network on 8x8 digits, beside
# the classifier of dropout-digits.yaml. Everything is measured on the test images, in eval mode.
title: What dropout does to hidden units
source: Srivastava et al. 2014, sections 7.1 and 7.2
seeds: {min: 5, max: 10}

experiments:
  autoencoder:
    python: checker.experiments.autoencoder:run
    params: {width: 256, dropout: 0.0, lr: 0.01, epochs: 300, removed: 0.1}
    metrics:
      damage: damaged_error - test_error
  mlp:
    python: checker.experiments.mlp:run
    params: {width: 128, dropout: 0.0, lr: 0.01, epochs: 300}

claims:
  - id: less-co-adaptation
    says: Trained with dropout, an autoencoder loses less when a tenth of its units are removed.
    source: Srivastava et al. 2014, section 7.1
    assert: autoencoder.damage(dropout=0.5) < autoencoder.damage(dropout=0)
    note: The paper shows co-adaptation only in pictures of features. This measure of it is ours.

  - id: less-correlated-units
    says: Dropout makes a classifier's second-layer units less correlated.
    source: Srivastava et al. 2014, section 7.1
    assert: mlp.unit_correlation(dropout=0.5) < mlp.unit_correlation(dropout=0)
    seeds: {min: 5, max: 20}
    note: A second measure of ours, the mean absolute correlation between units that are ever active.

  - id: autoencoder-activations-fall
    says: Dropout lowers an autoencoder's mean activation.
    source: Srivastava et al. 2014, section 7.2
    assert: autoencoder.mean_activation(dropout=0.5) < autoencoder.mean_activation(dropout=0)
    published: about 2.0 without dropout, 0.7 with it

  - id: autoencoder-sparser
    says: With dropout, fewer of an autoencoder's units are active for an image.
    source: Srivastava et al. 2014, section 7.2
    assert: autoencoder.share_active(dropout=0.5) < autoencoder.share_active(dropout=0)

  - id: classifier-sparser
    says: Dropout lowers the mean activation and the share of active units in a classifier's second layer.
    source: Srivastava et al. 2014, section 7.2
    assert: >
      mlp.mean_activation(dropout=0.5) < mlp.mean_activation(dropout=0)
      and mlp.share_active(dropout=0.5) < mlp.share_active(dropout=0)
    note: The paper measures only the autoencoder.
