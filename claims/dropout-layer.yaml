# Nothing is trained here. Each run passes 2,000 examples of 256 positive values through torch's own
# nn.Dropout. Where a property holds only on average, the tolerance is ours.
title: The dropout layer itself
source: Srivastava et al. 2014, sections 2, 4 and 10, as a tutorial explains them

experiments:
  layer:
    python: checker.experiments.layer:run
    params: {dropout: 0.5, units: 256, examples: 2000}

claims:
  - id: zeroes-share-p
    says: In training, a unit is zeroed with probability {dropout}.
    assert: share_zeroed == dropout
    tolerance: 0.005
    for_each: {dropout: [0.2, 0.5]}

  - id: survivors-scaled
    says: At dropout {dropout}, every surviving unit is multiplied by {published}, which is 1 / (1 - p).
    assert: always(least_scale == published) and always(greatest_scale == published)
    for_each:
      - {dropout: 0.2, published: 1.25}
      - {dropout: 0.5, published: 2}

  - id: mean-kept
    says: Dropout keeps the mean activation.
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
    says: Outgoing weights times the keep probability give the expected output of unscaled dropout.
    assert: sampled_output == scaled_output
    tolerance: 1%
    note: The paper's form, which scales at test time. torch scales in training instead.

  - id: all-masks-average
    says: A ten-unit linear layer averaged over all 1,024 masks equals the scaled layer exactly.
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
    note: torch scales the survivors up, so leaving dropout on adds noise and keeps the mean.
