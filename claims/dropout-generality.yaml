title: Do the digits claims hold on other images?
source: Our follow-up to gap-shrinks and inverted-u in dropout-digits.yaml
about: >
  A network with two hidden layers of 128 ReLU units learns scikit-learn's 8x8 images of handwritten digits,
  with 1,257 for training and 540 for testing. It takes 300 steps of Adam on the whole training set. "dropout"
  is the probability of dropping a hidden unit, and the gap is training accuracy minus test accuracy. The
  headline claims vary only the seed, so they speak of one split and its 540 test images, of which dropout
  changes about three. Here we ask twice whether they hold more widely. First the test images count as a sample
  of all such images, so the uncertainty has a part from the seeds and a part from the images. Then each seed
  draws its own split of the same 1,797 images.

experiments:
  by_image:
    python: checker.experiments.mlp:run
    inputs: []
    params: {width: 128, dropout: 0.0, lr: 0.01, epochs: 300, per_example: true}
    example: test_example
    metrics:
      gap: train_acc - correct
  by_split:
    python: checker.experiments.mlp:run
    inputs: []
    params: {width: 128, dropout: 0.0, lr: 0.01, epochs: 300, split_seed: null}
    metrics:
      gap: train_acc - test_acc

claims:
  - id: gap-shrinks-over-images
    says: Dropout 0.5 narrows the gap on digit images in general, and not only on these 540.
    assert: by_image.gap(dropout=0.5) < by_image.gap(dropout=0)
    seeds: {min: 10, max: 10, first: 1001}  # More seeds cannot shrink the uncertainty from the images.
    expect: [pass, inconclusive]
    note: Only a few images are classified differently with dropout, so the interval comes close to zero.
    tags: [follow-up]

  - id: inverted-u-over-images
    says: Test accuracy rises and then falls with dropout on digit images in general, and not only on these 540.
    assert: inverted_u(by_image.correct, dropout=[0, 0.2, 0.5, 0.7])
    seeds: {min: 10, max: 10, first: 1001}
    expect: [pass, inconclusive]
    note: The fall to dropout 0.7 is two or three images, which 540 are too few to establish.
    tags: [follow-up]

  - id: gap-shrinks-over-splits
    says: Dropout 0.5 narrows the gap on average over random splits of the images into training and test sets.
    assert: by_split.gap(dropout=0.5) < by_split.gap(dropout=0)
    seeds: {max: 20, first: 2001}
    note: The splits reuse the same 1,797 images, so this verdict is about this collection and no other.
    tags: [follow-up]

  - id: inverted-u-over-splits
    says: Test accuracy rises and then falls with dropout on average over random splits of the images.
    assert: inverted_u(by_split.test_acc, dropout=[0, 0.2, 0.5, 0.7])
    seeds: {max: 20, first: 2001}
    expect: [pass, inconclusive]
    note: The splits reuse the same 1,797 images, so this verdict is about this collection and no other.
    tags: [follow-up]
