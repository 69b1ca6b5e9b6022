title: The dropout layer itself
source: >
  Srivastava et al. 2014, sections 2, 4 and 10 (https://jmlr.org/papers/v15/srivastava14a.html), as a tutorial
  explains them
about: >
  Nothing is trained here. Each run passes 2,000 examples of 256 positive values through PyTorch's own
  nn.Dropout, in train mode (dropout on) and in eval mode (dropout off). "dropout" is the probability of
  dropping a unit, and a mask is one choice of which units to drop. Where a property holds only on average, we
  chose the tolerance.

experiments:
  layer:
    python: checker.experiments.layer:run
    inputs: []
    params: {dropout: 0.5, units: 256, examples: 2000}

claims:
  - id: zeroes-share-p
    says: In training, a unit is zeroed with probability {dropout}.
    assert: share_zeroed == dropout
    tolerance: 0.005
    for_each: {dropout: [0.2, 0.5]}

  - id: survivors-scaled
    says: At dropout {dropout}, every surviving unit is multiplied by {published}, which is 1 / (1 - dropout).
    assert: always(least_scale == published) and always(greatest_scale == published)
    for_each:
      - {dropout: 0.2, published: 1.25}
      - {dropout: 0.5, published: 2}

  - id: mean-kept
    says: Dropout leaves the mean of its input unchanged.
    assert: train_mean == input_mean
    tolerance: 1%

  - id: masks-redrawn
    says: Masks are uncorrelated between passes, between examples and between layers.
    assert: pass_correlation == 0 and example_correlation == 0 and layer_correlation == 0
    tolerance: 0.01

  - id: dropped-get-no-gradient
    says: A dropped unit's weights get no gradient from that example, and a kept unit's do.
    assert: always(dropped_gradient == 0) and always(kept_gradient > 0)

  - id: dropped-come-back
    says: On the next pass, a dropped unit is as likely to be kept as any other.
    assert: share_back == 1 - share_zeroed
    tolerance: 0.005

  - id: eval-is-identity
    says: In eval mode the layer returns its input.
    assert: always(eval_change == 0)

  - id: weight-scaling-is-expectation
    says: >
      Multiplying the weights by the probability of keeping a unit gives the mean output of dropout without
      scaling.
    assert: sampled_output == scaled_output
    tolerance: 1%
    note: This is the paper's form, which scales at test time. PyTorch scales during training instead.

  - id: all-masks-average
    says: A ten-unit linear layer averaged over all 1,024 masks equals that layer with its weights halved.
    assert: always(small_average_output == small_scaled_output)

  - id: masks-never-repeat
    says: In a layer of 256 units, no mask is drawn twice in 2,000 draws.
    assert: always(repeated_masks == 0)

  - id: left-on-shrinks-signal
    says: Dropout left on at evaluation shrinks the signal, with nothing to compensate.
    source: A tutorial on dropout
    assert: train_mean < eval_mean
    tolerance: 1%
    expect: fail
    note: PyTorch scales the surviving units up, so leaving dropout on adds noise and keeps the mean.
