<?xml version="1.0" encoding="utf-8"?>
<testsuites name="reprocheck" time="716.032" tests="78" failures="0" errors="0" skipped="27">
  <testsuite name="claims/dropout-digits.yaml" timestamp="2027-01-04T14:04:05" time="642.029" tests="19" failures="0" errors="0" skipped="13">
    <testcase classname="claims.dropout-digits" name="gap-shrinks" file="claims/dropout-digits.yaml" time="7.064">
      <system-out>Dropout 0.5 narrows the gap between training and test accuracy.
gap(dropout=0.5) &lt; gap(dropout=0)
Over 10 seeds, gap(dropout=0.5) was 0.0219 and gap(dropout=0) was 0.0274. The first is 0.0056 lower (99% interval of the difference: 0.0012 to 0.0098 lower). This shows that it is lower, as claimed.
gap(dropout=0.5) &lt; gap(dropout=0): difference −0.0056, 99% interval −0.0098 to −0.0012, true if &lt; 0 (paired t)
reprocheck verify claims/dropout-digits.yaml --claim gap-shrinks --out reports/repeat</system-out>
    </testcase>
    <testcase classname="claims.dropout-digits" name="inverted-u" file="claims/dropout-digits.yaml" time="24.693">
      <system-out>Test accuracy rises and then falls as the dropout rate grows.
inverted_u(test_acc, dropout=[0, 0.2, 0.5, 0.7])
With up to 16 seeds at each point, test_acc was 0.9726, 0.9797, 0.9780 and 0.9760 at dropout 0, 0.2, 0.5 and 0.7. Of 4 checks, this one is the closest call: over 10 seeds, test_acc(dropout=0.2) was 0.0065 higher than test_acc(dropout=0) (99.55% interval of the difference: 0.0003 to 0.0181 higher). This shows that it is higher, as claimed.
test_acc(dropout=0.2) &gt; test_acc(dropout=0): difference 0.0065, 99.55% interval 0.0003 to 0.0181, true if &gt; 0 (paired t)
test_acc(dropout=0.2) &gt; test_acc(dropout=0.7): difference 0.0037, 99.55% interval 0.0002 to 0.0083, true if &gt; 0 (paired t)
test_acc(dropout=0.5) &gt; test_acc(dropout=0): difference 0.0056, 99.55% interval 0.0004 to 0.0104, true if &gt; 0 (paired t)
test_acc(dropout=0.5) &gt; test_acc(dropout=0.7): difference 0.0020, 99.55% interval −0.0017 to 0.0061, true if &gt; 0 (paired t)
reprocheck verify claims/dropout-digits.yaml --claim inverted-u --out reports/repeat</system-out>
    </testcase>
    <testcase classname="claims.dropout-digits" name="wider-gains-more" file="claims/dropout-digits.yaml" time="448.103">
      <skipped type="pytest.xfail" message="did not reproduce, as expected: Over 29 seeds, gap(width=512, dropout=0) - gap(width=512, dropout=0.5) was 0.0024 and gap(width=128, dropout=0) - gap(width=128, dropout=0.5) was 0.0055. The first is 0.0031 lower (99.33% interval of the difference: 0.0001 to 0.0057 lower). This shows that it is lower, contrary to the claim.">Dropout 0.5 narrows the gap more in a network of width 512 than in one of width 128.
gap(width=512, dropout=0) - gap(width=512, dropout=0.5) &gt; gap(width=128, dropout=0) - gap(width=128, dropout=0.5)
Over 29 seeds, gap(width=512, dropout=0) - gap(width=512, dropout=0.5) was 0.0024 and gap(width=128, dropout=0) - gap(width=128, dropout=0.5) was 0.0055. The first is 0.0031 lower (99.33% interval of the difference: 0.0001 to 0.0057 lower). This shows that it is lower, contrary to the claim.
gap(width=512, dropout=0) - gap(width=512, dropout=0.5) &gt; gap(width=128, dropout=0) - gap(width=128, dropout=0.5): difference −0.0031, 99.33% interval −0.0057 to −0.0001, true if &gt; 0 (paired t)
The tutorial poses this as an exercise and gives no figure. The effect points the other way: without dropout the wide network already has the smaller gap, so dropout has less to remove.

reprocheck verify claims/dropout-digits.yaml --claim wider-gains-more --out reports/repeat</skipped>
    </testcase>
    <testcase classname="claims.dropout-digits" name="eval-deterministic" file="claims/dropout-digits.yaml" time="3.407">
      <system-out>A trained network gives the same output twice in eval mode (dropout off), and not in train mode (dropout on).

always(eval_change == 0) and always(train_change &gt; 0)
The conditions eval_change == 0 and train_change &gt; 0 were true in 10 of 10 runs, as claimed.
always(eval_change == 0): true in 10 of 10 runs (every run)
always(train_change &gt; 0): true in 10 of 10 runs (every run)
eval_change and train_change are the largest difference between two passes over the test images.
reprocheck verify claims/dropout-digits.yaml --claim eval-deterministic --out reports/repeat</system-out>
    </testcase>
    <testcase classname="claims.dropout-digits" name="printed-train-accuracy[dropout=0.0]" file="claims/dropout-digits.yaml" time="3.657">
      <system-out>Training accuracy at dropout 0.0 is 1.000, as printed.
plausible(train_acc, published)
Over 10 seeds, train_acc was 1 every time. So the published 1.000 is within reach of one such run, as claimed.
plausible(train_acc, 1.000): published 1.000, mean 1 (noncentral t; no variation in 10 runs)
Every run fits the training set.
reprocheck verify claims/dropout-digits.yaml --claim 'printed-train-accuracy[dropout=0.0]' --out reports/repeat</system-out>
    </testcase>
    <testcase classname="claims.dropout-digits" name="printed-train-accuracy[dropout=0.2]" file="claims/dropout-digits.yaml" time="8.194">
      <skipped type="pytest.xfail" message="did not reproduce, as expected: Over 10 seeds, train_acc was 1 every time. So the published 0.996 is out of reach for one such run, contrary to the claim.">Training accuracy at dropout 0.2 is 0.996, as printed.
plausible(train_acc, published)
Over 10 seeds, train_acc was 1 every time. So the published 0.996 is out of reach for one such run, contrary to the claim.
plausible(train_acc, 0.996): published 0.996, mean 1 (noncentral t; no variation in 10 runs)
Here the network fits its training set almost perfectly at every rate. The tutorial's figure is from one run, after 281 of the 300 steps.

reprocheck verify claims/dropout-digits.yaml --claim 'printed-train-accuracy[dropout=0.2]' --out reports/repeat</skipped>
    </testcase>
    <testcase classname="claims.dropout-digits" name="printed-train-accuracy[dropout=0.5]" file="claims/dropout-digits.yaml" time="3.407">
      <skipped type="pytest.xfail" message="did not reproduce, as expected: Over 10 seeds, train_acc was 1 every time. So the published 0.968 is out of reach for one such run, contrary to the claim.">Training accuracy at dropout 0.5 is 0.968, as printed.
plausible(train_acc, published)
Over 10 seeds, train_acc was 1 every time. So the published 0.968 is out of reach for one such run, contrary to the claim.
plausible(train_acc, 0.968): published 0.968, mean 1 (noncentral t; no variation in 10 runs)
Here the network fits its training set almost perfectly at every rate. The tutorial's figure is from one run, after 281 of the 300 steps.

reprocheck verify claims/dropout-digits.yaml --claim 'printed-train-accuracy[dropout=0.5]' --out reports/repeat</skipped>
    </testcase>
    <testcase classname="claims.dropout-digits" name="printed-train-accuracy[dropout=0.7]" file="claims/dropout-digits.yaml" time="9.436">
      <skipped type="pytest.xfail" message="did not reproduce, as expected: Over 10 seeds, train_acc averaged 0.99984, with single runs from 0.9992 to 1. The mean ± 2 standard deviations spans 0.99917 to 1.00051. So the published 0.878 is out of reach for one such run, contrary to the claim.">Training accuracy at dropout 0.7 is 0.878, as printed.
plausible(train_acc, published)
Over 10 seeds, train_acc averaged 0.99984, with single runs from 0.9992 to 1. The mean ± 2 standard deviations spans 0.99917 to 1.00051. So the published 0.878 is out of reach for one such run, contrary to the claim.
plausible(train_acc, 0.878): published 0.878, mean 0.99984, mean ± 2 sd 0.99917 to 1.00051 (noncentral t)
Here the network fits its training set almost perfectly at every rate. The tutorial's figure is from one run, after 281 of the 300 steps.

reprocheck verify claims/dropout-digits.yaml --claim 'printed-train-accuracy[dropout=0.7]' --out reports/repeat</skipped>
    </testcase>
    <testcase classname="claims.dropout-digits" name="printed-test-accuracy[dropout=0.0]" file="claims/dropout-digits.yaml" time="3.657">
      <skipped type="pytest.xfail" message="did not reproduce, as expected: Over 10 seeds, test_acc averaged 0.9726, with single runs from 0.9648 to 0.9759. The mean ± 2 standard deviations spans 0.9661 to 0.9791. So the published 0.941 is out of reach for one such run, contrary to the claim.">Test accuracy at dropout 0.0 is 0.941, as printed.
plausible(test_acc, published)
Over 10 seeds, test_acc averaged 0.9726, with single runs from 0.9648 to 0.9759. The mean ± 2 standard deviations spans 0.9661 to 0.9791. So the published 0.941 is out of reach for one such run, contrary to the claim.
plausible(test_acc, 0.941): published 0.941, mean 0.9726, mean ± 2 sd 0.9661 to 0.9791 (noncentral t)
Our runs score higher. The tutorial's figure is from one run, after 281 of the 300 steps.
reprocheck verify claims/dropout-digits.yaml --claim 'printed-test-accuracy[dropout=0.0]' --out reports/repeat</skipped>
    </testcase>
    <testcase classname="claims.dropout-digits" name="printed-test-accuracy[dropout=0.2]" file="claims/dropout-digits.yaml" time="8.194">
      <skipped type="pytest.xfail" message="did not reproduce, as expected: Over 10 seeds, test_acc averaged 0.9791, with single runs from 0.9741 to 0.9833. The mean ± 2 standard deviations spans 0.9728 to 0.9854. So the published 0.956 is out of reach for one such run, contrary to the claim.">Test accuracy at dropout 0.2 is 0.956, as printed.
plausible(test_acc, published)
Over 10 seeds, test_acc averaged 0.9791, with single runs from 0.9741 to 0.9833. The mean ± 2 standard deviations spans 0.9728 to 0.9854. So the published 0.956 is out of reach for one such run, contrary to the claim.
plausible(test_acc, 0.956): published 0.956, mean 0.9791, mean ± 2 sd 0.9728 to 0.9854 (noncentral t)
Our runs score higher. The tutorial's figure is from one run, after 281 of the 300 steps.
reprocheck verify claims/dropout-digits.yaml --claim 'printed-test-accuracy[dropout=0.2]' --out reports/repeat</skipped>
    </testcase>
    <testcase classname="claims.dropout-digits" name="printed-test-accuracy[dropout=0.5]" file="claims/dropout-digits.yaml" time="3.407">
      <skipped type="pytest.xfail" message="did not reproduce, as expected: Over 10 seeds, test_acc averaged 0.9781, with single runs from 0.9759 to 0.9833. The mean ± 2 standard deviations spans 0.9730 to 0.9833. So the published 0.963 is out of reach for one such run, contrary to the claim.">Test accuracy at dropout 0.5 is 0.963, as printed.
plausible(test_acc, published)
Over 10 seeds, test_acc averaged 0.9781, with single runs from 0.9759 to 0.9833. The mean ± 2 standard deviations spans 0.9730 to 0.9833. So the published 0.963 is out of reach for one such run, contrary to the claim.
plausible(test_acc, 0.963): published 0.963, mean 0.9781, mean ± 2 sd 0.9730 to 0.9833 (noncentral t)
Our runs score higher. The tutorial's figure is from one run, after 281 of the 300 steps.
reprocheck verify claims/dropout-digits.yaml --claim 'printed-test-accuracy[dropout=0.5]' --out reports/repeat</skipped>
    </testcase>
    <testcase classname="claims.dropout-digits" name="printed-test-accuracy[dropout=0.7]" file="claims/dropout-digits.yaml" time="9.436">
      <skipped type="pytest.xfail" message="did not reproduce, as expected: Over 10 seeds, test_acc averaged 0.9765, with single runs from 0.9704 to 0.9833. The mean ± 2 standard deviations spans 0.9691 to 0.9839. So the published 0.900 is out of reach for one such run, contrary to the claim.">Test accuracy at dropout 0.7 is 0.900, as printed.
plausible(test_acc, published)
Over 10 seeds, test_acc averaged 0.9765, with single runs from 0.9704 to 0.9833. The mean ± 2 standard deviations spans 0.9691 to 0.9839. So the published 0.900 is out of reach for one such run, contrary to the claim.
plausible(test_acc, 0.900): published 0.900, mean 0.9765, mean ± 2 sd 0.9691 to 0.9839 (noncentral t)
Our runs score higher. The tutorial's figure is from one run, after 281 of the 300 steps.
reprocheck verify claims/dropout-digits.yaml --claim 'printed-test-accuracy[dropout=0.7]' --out reports/repeat</skipped>
    </testcase>
    <testcase classname="claims.dropout-digits" name="heavy-worse-than-half" file="claims/dropout-digits.yaml" time="12.843">
      <skipped type="pytest.xfail" message="inconclusive, as expected: Of 2 checks, this one keeps the claim open: over 40 seeds, train_acc(dropout=0.7) was 0.99988 and train_acc(dropout=0.5) was 1.00000. The first is 0.00012 lower (99% interval of the difference: 0.00002 higher to 0.00028 lower). This does not show whether it is lower.">Dropout 0.7 gives lower training and test accuracy than dropout 0.5.
train_acc(dropout=0.7) &lt; train_acc(dropout=0.5) and test_acc(dropout=0.7) &lt; test_acc(dropout=0.5)
Of 2 checks, this one keeps the claim open: over 40 seeds, train_acc(dropout=0.7) was 0.99988 and train_acc(dropout=0.5) was 1.00000. The first is 0.00012 lower (99% interval of the difference: 0.00002 higher to 0.00028 lower). This does not show whether it is lower.
About 83 seeds would probably make it pass, if the estimate is near the truth. To try, verify with --max-seeds 83.
train_acc(dropout=0.7) &lt; train_acc(dropout=0.5): difference −0.00012, 99% interval −0.00028 to 0.00002, true if &lt; 0 (paired score (McNemar))
test_acc(dropout=0.7) &lt; test_acc(dropout=0.5): difference −0.0022, 99% interval −0.0045 to −0.0001, true if &lt; 0 (paired t)
The tutorial says that dropout 0.7 hurts both, but not compared with what. This claim compares it with 0.5, and heavy-worse-than-none with no dropout. Both differences here are tiny.

reprocheck verify claims/dropout-digits.yaml --claim heavy-worse-than-half --out reports/repeat</skipped>
    </testcase>
    <testcase classname="claims.dropout-digits" name="heavy-worse-than-none" file="claims/dropout-digits.yaml" time="13.092">
      <skipped type="pytest.xfail" message="did not reproduce, as expected: Of 2 checks, this one decides: over 25 seeds, test_acc(dropout=0.7) was 0.9761 and test_acc(dropout=0) was 0.9731. The first is 0.0030 higher (99.55% interval of the difference: 0.0001 to 0.0062 higher). This shows that it is higher, contrary to the claim.">Dropout 0.7 gives lower training and test accuracy than no dropout.
train_acc(dropout=0.7) &lt; train_acc(dropout=0) and test_acc(dropout=0.7) &lt; test_acc(dropout=0)
Of 2 checks, this one decides: over 25 seeds, test_acc(dropout=0.7) was 0.9761 and test_acc(dropout=0) was 0.9731. The first is 0.0030 higher (99.55% interval of the difference: 0.0001 to 0.0062 higher). This shows that it is higher, contrary to the claim.
train_acc(dropout=0.7) &lt; train_acc(dropout=0): difference −0.00010, 99% interval −0.00031 to 0.00012, true if &lt; 0 (paired score (McNemar))
test_acc(dropout=0.7) &lt; test_acc(dropout=0): difference 0.0030, 99.55% interval 0.0001 to 0.0062, true if &lt; 0 (paired t)
The tutorial says that dropout 0.7 hurts both, but not compared with what. Compared with no dropout, its test accuracy is higher.

reprocheck verify claims/dropout-digits.yaml --claim heavy-worse-than-none --out reports/repeat</skipped>
    </testcase>
    <testcase classname="claims.dropout-digits" name="half-is-best" file="claims/dropout-digits.yaml" time="24.693">
      <skipped type="pytest.xfail" message="inconclusive, as expected: With up to 30 seeds at each point, test_acc was 0.9726, 0.9797, 0.9788 and 0.9761 at dropout 0, 0.2, 0.5 and 0.7. Of 3 checks, this one keeps the claim open: over 30 seeds, test_acc(dropout=0.5) was 0.0009 lower than test_acc(dropout=0.2) (99.71% interval of the difference: 0.0011 higher to 0.0032 lower). This does not show whether it is higher.">Of the dropout rates 0, 0.2, 0.5 and 0.7, the one with the best test accuracy is 0.5.
best(test_acc, dropout=[0, 0.2, 0.5, 0.7]) in [0.5]
With up to 30 seeds at each point, test_acc was 0.9726, 0.9797, 0.9788 and 0.9761 at dropout 0, 0.2, 0.5 and 0.7. Of 3 checks, this one keeps the claim open: over 30 seeds, test_acc(dropout=0.5) was 0.0009 lower than test_acc(dropout=0.2) (99.71% interval of the difference: 0.0011 higher to 0.0032 lower). This does not show whether it is higher.
It gave up after 30 of 40 seeds, because the rest had less than a 4% chance of settling it. To run them anyway, set `seeds: 40`. About 290 seeds would probably make it fail, if the estimate is near the truth. To try, verify with --max-seeds 290.
test_acc(dropout=0.5) &gt; test_acc(dropout=0): difference 0.0056, 99% interval 0.0012 to 0.0098, true if &gt; 0 (paired t)
test_acc(dropout=0.5) &gt; test_acc(dropout=0.2): difference −0.0009, 99.71% interval −0.0032 to 0.0011, true if &gt; 0 (paired t)
test_acc(dropout=0.5) &gt; test_acc(dropout=0.7): difference 0.0022, 99% interval 0.0001 to 0.0045, true if &gt; 0 (paired t)
Dropout 0.2 does about as well.
reprocheck verify claims/dropout-digits.yaml --claim half-is-best --out reports/repeat</skipped>
    </testcase>
    <testcase classname="claims.dropout-digits" name="light-barely-helps" file="claims/dropout-digits.yaml" time="11.851">
      <skipped type="pytest.xfail" message="inconclusive, as expected: Over 34 seeds, test_acc(dropout=0.2) was 0.9792 and test_acc(dropout=0) was 0.9729. The first is 0.0064 higher (99% interval of the difference: 0.0040 to 0.0090 higher). This does not show whether it is more than 0.005 higher.">Dropout 0.2 barely improves test accuracy.
test_acc(dropout=0.2) &lt;= test_acc(dropout=0)
Over 34 seeds, test_acc(dropout=0.2) was 0.9792 and test_acc(dropout=0) was 0.9729. The first is 0.0064 higher (99% interval of the difference: 0.0040 to 0.0090 higher). This does not show whether it is more than 0.005 higher.
It gave up after 34 of 40 seeds, because the rest had less than a 4% chance of settling it. To run them anyway, set `seeds: 40`. About 250 seeds would probably make it fail, if the estimate is near the truth. To try, verify with --max-seeds 250.
test_acc(dropout=0.2) &lt;= test_acc(dropout=0): difference 0.0064, 99% interval 0.0040 to 0.0090, true if ≤ 0.005 (paired t)
We read "barely" as a gain of at most 0.005. Dropout 0.2 gains as much as any rate does, but even that is little more than 0.005.

reprocheck verify claims/dropout-digits.yaml --claim light-barely-helps --out reports/repeat</skipped>
    </testcase>
    <testcase classname="claims.dropout-digits" name="gap-falls-steadily" file="claims/dropout-digits.yaml" time="24.693">
      <skipped type="pytest.xfail" message="did not reproduce, as expected: With up to 28 seeds at each point, gap was 0.0274, 0.0202, 0.0215 and 0.0238 at dropout 0, 0.2, 0.5 and 0.7. Of 3 checks, this one decides: over 28 seeds, gap(dropout=0.7) was 0.0023 higher than gap(dropout=0.5) (99.71% interval of the difference: 0.00003 to 0.0046 higher). This shows that it is higher, contrary to the claim.">The gap falls each time that dropout rises, from 0 to 0.2, 0.5 and 0.7.
decreasing(gap, dropout=[0, 0.2, 0.5, 0.7])
With up to 28 seeds at each point, gap was 0.0274, 0.0202, 0.0215 and 0.0238 at dropout 0, 0.2, 0.5 and 0.7. Of 3 checks, this one decides: over 28 seeds, gap(dropout=0.7) was 0.0023 higher than gap(dropout=0.5) (99.71% interval of the difference: 0.00003 to 0.0046 higher). This shows that it is higher, contrary to the claim.
gap(dropout=0.2) &lt; gap(dropout=0): difference −0.0065, 99% interval −0.0160 to −0.0012, true if &lt; 0 (paired t)
gap(dropout=0.5) &lt; gap(dropout=0.2): difference 0.0013, 99.71% interval −0.0007 to 0.0037, true if &lt; 0 (paired t)
gap(dropout=0.7) &lt; gap(dropout=0.5): difference 0.0023, 99.71% interval 0.00003 to 0.0046, true if &lt; 0 (paired t)
The gap falls from dropout 0 to 0.2, and then rises a little.
reprocheck verify claims/dropout-digits.yaml --claim gap-falls-steadily --out reports/repeat</skipped>
    </testcase>
    <testcase classname="claims.dropout-digits" name="extreme-worse-than-none" file="claims/dropout-digits.yaml" time="18.262">
      <system-out>Dropout 0.9 gives lower training and test accuracy than no dropout.
train_acc(dropout=0.9) &lt; train_acc(dropout=0) and test_acc(dropout=0.9) &lt; test_acc(dropout=0)
Of 2 checks, this one is the closest call: over 10 seeds, test_acc(dropout=0.9) was 0.922 and test_acc(dropout=0) was 0.971. The first is 0.049 lower (99% interval of the difference: 0.021 to 0.107 lower). This shows that it is lower, as claimed.
train_acc(dropout=0.9) &lt; train_acc(dropout=0): difference −0.054, 99% interval −0.107 to −0.030, true if &lt; 0 (paired t)
test_acc(dropout=0.9) &lt; test_acc(dropout=0): difference −0.049, 99% interval −0.107 to −0.021, true if &lt; 0 (paired t)
reprocheck verify claims/dropout-digits.yaml --claim extreme-worse-than-none --out reports/repeat</system-out>
    </testcase>
    <testcase classname="claims.dropout-digits" name="narrow-is-hurt" file="claims/dropout-digits.yaml" time="3.942">
      <system-out>At width 16, dropout 0.5 lowers test accuracy.
test_acc(dropout=0.5) &lt; test_acc(dropout=0)
Over 10 seeds, test_acc(dropout=0.5) was 0.925 and test_acc(dropout=0) was 0.963. The first is 0.038 lower (99% interval of the difference: 0.016 to 0.059 lower). This shows that it is lower, as claimed.
test_acc(dropout=0.5) &lt; test_acc(dropout=0): difference −0.038, 99% interval −0.059 to −0.016, true if &lt; 0 (paired t)
reprocheck verify claims/dropout-digits.yaml --claim narrow-is-hurt --out reports/repeat</system-out>
    </testcase>
  </testsuite>
  <testsuite name="claims/dropout-ensemble.yaml" timestamp="2027-01-04T14:04:05" time="195.331" tests="11" failures="0" errors="0" skipped="4">
    <testcase classname="claims.dropout-ensemble" name="plain-overfits" file="claims/dropout-ensemble.yaml" time="3.573">
      <system-out>Under plain SGD the learning error vanishes and the test error does not.
learning_error &lt; 0.1 * test_error
Over 4 seeds, learning_error was 4e-12 and 0.1 * test_error was 0.446. The first is 0.446 lower (95% interval of the difference: 0.401 to 0.492 lower). This shows that it is lower, as claimed.
learning_error &lt; 0.1 * test_error: difference −0.446, 95% interval −0.492 to −0.401, true if &lt; 0 (paired t)
We read this as a learning error below a tenth of the test error. Both have levelled off after 300 passes.
reprocheck verify claims/dropout-ensemble.yaml --claim plain-overfits --out reports/repeat</system-out>
    </testcase>
    <testcase classname="claims.dropout-ensemble" name="dropout-smaller-gap" file="claims/dropout-ensemble.yaml" time="12.336">
      <system-out>Dropout has a smaller gap between test and learning error than plain SGD.
gap(dropout=0.5) &lt; gap(dropout=0)
Over 4 seeds, gap(dropout=0.5) was 0.95 and gap(dropout=0) was 4.46. The first is 3.51 lower (95% interval of the difference: 3.17 to 3.86 lower). This shows that it is lower, as claimed.
gap(dropout=0.5) &lt; gap(dropout=0): difference −3.51, 95% interval −3.86 to −3.17, true if &lt; 0 (paired t)
reprocheck verify claims/dropout-ensemble.yaml --claim dropout-smaller-gap --out reports/repeat</system-out>
    </testcase>
    <testcase classname="claims.dropout-ensemble" name="ensemble-beats-one" file="claims/dropout-ensemble.yaml" time="18.345">
      <system-out>The average of two 50-unit students has a lower test error than one such student.
test_error(units=100, members=2) &lt; test_error(units=50)
Over 4 seeds, test_error(units=100, members=2) was 1.17 and test_error(units=50) was 2.26. The first is 1.09 lower (95% interval of the difference: 0.89 to 1.29 lower). This shows that it is lower, as claimed.
test_error(units=100, members=2) &lt; test_error(units=50): difference −1.09, 95% interval −1.29 to −0.89, true if &lt; 0 (paired t)
reprocheck verify claims/dropout-ensemble.yaml --claim ensemble-beats-one --out reports/repeat</system-out>
    </testcase>
    <testcase classname="claims.dropout-ensemble" name="average-of-halves" file="claims/dropout-ensemble.yaml" time="7.941">
      <system-out>At dropout 0.5, the test-time network is the average of its two halves.
always(halves_distance(dropout=0.5) &lt; 1e-9)
The condition halves_distance(dropout=0.5) &lt; 1e-9 was true in 4 of 4 runs, as claimed.
always(halves_distance(dropout=0.5) &lt; 1e-9): true in 4 of 4 runs (every run)
reprocheck verify claims/dropout-ensemble.yaml --claim average-of-halves --out reports/repeat</system-out>
    </testcase>
    <testcase classname="claims.dropout-ensemble" name="dropout-beats-ensemble" file="claims/dropout-ensemble.yaml" time="13.528">
      <system-out>Dropout 0.5, which draws a new half of the units at each step, has a lower test error than an ensemble of two fixed halves.

test_error(dropout=0.5) &lt; test_error(members=2)
Over 4 seeds, test_error(dropout=0.5) was 0.683 and test_error(members=2) was 1.168. The first is 0.484 lower (95% interval of the difference: 0.437 to 0.532 lower). This shows that it is lower, as claimed.
test_error(dropout=0.5) &lt; test_error(members=2): difference −0.484, 95% interval −0.532 to −0.437, true if &lt; 0 (paired t)
Dropout gets ahead only with long training. After 300 passes the two are about level.
reprocheck verify claims/dropout-ensemble.yaml --claim dropout-beats-ensemble --out reports/repeat</system-out>
    </testcase>
    <testcase classname="claims.dropout-ensemble" name="l2-matches-dropout" file="claims/dropout-ensemble.yaml" time="34.588">
      <skipped type="pytest.xfail" message="did not reproduce, as expected: Over 4 seeds, test_error(decay=0.03) was 0.075 and test_error(dropout=0.5) was 0.683. The first is 0.608 lower (95% interval of the difference: 0.524 to 0.692 lower). This shows that the two differ by more than 10% (0.06835), contrary to the claim.">L2 weight decay reaches almost the same test error as dropout 0.5.
test_error(decay=0.03) == test_error(dropout=0.5)
Over 4 seeds, test_error(decay=0.03) was 0.075 and test_error(dropout=0.5) was 0.683. The first is 0.608 lower (95% interval of the difference: 0.524 to 0.692 lower). This shows that the two differ by more than 10% (0.06835), contrary to the claim.
test_error(decay=0.03) == test_error(dropout=0.5): difference −0.608, 95% interval −0.692 to −0.524, true if within ±0.06835, which is 10% (paired t)
We read "almost the same" as within 10%. At its best strength L2 does far better than dropout. The outcome depends on that strength, which the paper does not give.

reprocheck verify claims/dropout-ensemble.yaml --claim l2-matches-dropout --out reports/repeat</skipped>
    </testcase>
    <testcase classname="claims.dropout-ensemble" name="nothing-to-tune" file="claims/dropout-ensemble.yaml" time="36.315">
      <skipped type="pytest.xfail" message="did not reproduce, as expected: Of 2 checks, this one decides: over 4 seeds, test_error(dropout=0.7) was 0.333 and test_error(dropout=0.5) was 0.683. The first is 0.350 lower (97.5% interval of the difference: 0.297 to 0.404 lower). This shows that the two differ by more than 10% (0.06835), contrary to the claim.">Dropout has no parameter to tune: rates 0.3 and 0.7 give the same test error as 0.5.
test_error(dropout=0.3) == test_error(dropout=0.5) and test_error(dropout=0.7) == test_error(dropout=0.5)
Of 2 checks, this one decides: over 4 seeds, test_error(dropout=0.7) was 0.333 and test_error(dropout=0.5) was 0.683. The first is 0.350 lower (97.5% interval of the difference: 0.297 to 0.404 lower). This shows that the two differ by more than 10% (0.06835), contrary to the claim.
test_error(dropout=0.3) == test_error(dropout=0.5): difference 0.72, 97.5% interval 0.59 to 0.86, true if within ±0.06835, which is 10% (paired t)
test_error(dropout=0.7) == test_error(dropout=0.5): difference −0.350, 97.5% interval −0.404 to −0.297, true if within ±0.06835, which is 10% (paired t)
The paper says that there is nothing to tune, and we read that as errors within 10% at these rates. The error roughly halves from 0.3 to 0.5, and again from 0.5 to 0.7.

reprocheck verify claims/dropout-ensemble.yaml --claim nothing-to-tune --out reports/repeat</skipped>
    </testcase>
    <testcase classname="claims.dropout-ensemble" name="beats-ensemble-at-other-rates[dropout=0.3]" file="claims/dropout-ensemble.yaml" time="20.100">
      <skipped type="pytest.xfail" message="does not hold, as expected: Over 4 seeds, test_error was 1.408 and test_error(dropout=0, members=2) was 1.168. The first is 0.240 higher (95% interval of the difference: 0.172 to 0.309 higher). This shows that it is higher, contrary to the claim.">Dropout 0.3 also has a lower test error than the ensemble of two fixed halves.
test_error &lt; test_error(dropout=0, members=2)
Over 4 seeds, test_error was 1.408 and test_error(dropout=0, members=2) was 1.168. The first is 0.240 higher (95% interval of the difference: 0.172 to 0.309 higher). This shows that it is higher, contrary to the claim.
test_error &lt; test_error(dropout=0, members=2): difference 0.240, 95% interval 0.172 to 0.309, true if &lt; 0 (paired t)
At this rate dropout is still behind after a million steps.
reprocheck verify claims/dropout-ensemble.yaml --claim 'beats-ensemble-at-other-rates[dropout=0.3]' --out reports/repeat</skipped>
    </testcase>
    <testcase classname="claims.dropout-ensemble" name="beats-ensemble-at-other-rates[dropout=0.7]" file="claims/dropout-ensemble.yaml" time="19.447">
      <system-out>Dropout 0.7 also has a lower test error than the ensemble of two fixed halves.
test_error &lt; test_error(dropout=0, members=2)
Over 4 seeds, test_error was 0.333 and test_error(dropout=0, members=2) was 1.168. The first is 0.835 lower (95% interval of the difference: 0.742 to 0.927 lower). This shows that it is lower, as claimed.
test_error &lt; test_error(dropout=0, members=2): difference −0.835, 95% interval −0.927 to −0.742, true if &lt; 0 (paired t)
reprocheck verify claims/dropout-ensemble.yaml --claim 'beats-ensemble-at-other-rates[dropout=0.7]' --out reports/repeat</system-out>
    </testcase>
    <testcase classname="claims.dropout-ensemble" name="beats-fully-trained-ensemble" file="claims/dropout-ensemble.yaml" time="12.792">
      <system-out>Dropout beats the ensemble even when each member gets as many steps as the whole dropout network.
test_error(dropout=0.5) &lt; test_error(members=2, time=2000)
Over 5 seeds, test_error(dropout=0.5) was 0.847 and test_error(members=2, time=2000) was 1.292. The first is 0.445 lower (98% interval of the difference: 0.346 to 0.544 lower). This shows that it is lower, as claimed.
test_error(dropout=0.5) &lt; test_error(members=2, time=2000): difference −0.445, 98% interval −0.544 to −0.346, true if &lt; 0 (paired t)
This uses 250 inputs and examples, to save time.
reprocheck verify claims/dropout-ensemble.yaml --claim beats-fully-trained-ensemble --out reports/repeat</system-out>
    </testcase>
    <testcase classname="claims.dropout-ensemble" name="l2-matches-with-unequal-variances" file="claims/dropout-ensemble.yaml" time="16.366">
      <skipped type="pytest.xfail" message="does not hold, as expected: Over 5 seeds, test_error(decay=0.1) was 0.051 and test_error(dropout=0.5) was 0.296. The first is 0.245 lower (98% interval of the difference: 0.191 to 0.300 lower). This shows that the two differ by more than 10% (0.02963), contrary to the claim.">L2 reaches almost the same test error as dropout when half the inputs have 16 times the variance.
test_error(decay=0.1) == test_error(dropout=0.5)
Over 5 seeds, test_error(decay=0.1) was 0.051 and test_error(dropout=0.5) was 0.296. The first is 0.245 lower (98% interval of the difference: 0.191 to 0.300 lower). This shows that the two differ by more than 10% (0.02963), contrary to the claim.
test_error(decay=0.1) == test_error(dropout=0.5): difference −0.245, 98% interval −0.300 to −0.191, true if within ±0.02963, which is 10% (paired t)
We read "almost the same" as within 10%. Dropout acts like a penalty that grows with an input's variance, so it could equal plain L2 only when the variances are equal. L2 does far better here too. This uses 250 inputs and examples, to save time.

reprocheck verify claims/dropout-ensemble.yaml --claim l2-matches-with-unequal-variances --out reports/repeat</skipped>
    </testcase>
  </testsuite>
  <testsuite name="claims/dropout-features.yaml" timestamp="2027-01-04T14:04:05" time="49.394" tests="5" failures="0" errors="0" skipped="0">
    <testcase classname="claims.dropout-features" name="less-co-adaptation" file="claims/dropout-features.yaml" time="11.756">
      <system-out>Trained with dropout, an autoencoder's error grows less when a tenth of its units are removed.
autoencoder.damage(dropout=0.5) &lt; autoencoder.damage(dropout=0)
Over 10 seeds, autoencoder.damage(dropout=0.5) was 0.0013 and autoencoder.damage(dropout=0) was 0.0220. The first is 0.0208 lower (99% interval of the difference: 0.0160 to 0.0233 lower). This shows that it is lower, as claimed.
autoencoder.damage(dropout=0.5) &lt; autoencoder.damage(dropout=0): difference −0.0208, 99% interval −0.0233 to −0.0160, true if &lt; 0 (paired t)
The paper says that dropout stops units from relying on each other (co-adaptation), and shows it only in pictures. This way to measure it is ours.

reprocheck verify claims/dropout-features.yaml --claim less-co-adaptation --out reports/repeat</system-out>
    </testcase>
    <testcase classname="claims.dropout-features" name="less-correlated-units" file="claims/dropout-features.yaml" time="7.064">
      <system-out>Dropout makes a classifier's second-layer units less correlated.
mlp.unit_correlation(dropout=0.5) &lt; mlp.unit_correlation(dropout=0)
Over 10 seeds, mlp.unit_correlation(dropout=0.5) was 0.3192 and mlp.unit_correlation(dropout=0) was 0.3631. The first is 0.0439 lower (99% interval of the difference: 0.0355 to 0.0555 lower). This shows that it is lower, as claimed.
mlp.unit_correlation(dropout=0.5) &lt; mlp.unit_correlation(dropout=0): difference −0.0439, 99% interval −0.0555 to −0.0355, true if &lt; 0 (paired t)
This is the mean absolute correlation between pairs of units, leaving out those that are never active.
reprocheck verify claims/dropout-features.yaml --claim less-correlated-units --out reports/repeat</system-out>
    </testcase>
    <testcase classname="claims.dropout-features" name="autoencoder-activations-fall" file="claims/dropout-features.yaml" time="11.756">
      <system-out>Dropout lowers an autoencoder's mean activation.
autoencoder.mean_activation(dropout=0.5) &lt; autoencoder.mean_activation(dropout=0)
Over 10 seeds, autoencoder.mean_activation(dropout=0.5) was 0.037 and autoencoder.mean_activation(dropout=0) was 0.146. The first is 0.109 lower (99% interval of the difference: 0.091 to 0.120 lower). This shows that it is lower, as claimed.
autoencoder.mean_activation(dropout=0.5) &lt; autoencoder.mean_activation(dropout=0): difference −0.109, 99% interval −0.120 to −0.091, true if &lt; 0 (paired t)
reprocheck verify claims/dropout-features.yaml --claim autoencoder-activations-fall --out reports/repeat</system-out>
    </testcase>
    <testcase classname="claims.dropout-features" name="autoencoder-sparser" file="claims/dropout-features.yaml" time="11.756">
      <system-out>With dropout, fewer of an autoencoder's units are active for an image.
autoencoder.share_active(dropout=0.5) &lt; autoencoder.share_active(dropout=0)
Over 10 seeds, autoencoder.share_active(dropout=0.5) was 0.218 and autoencoder.share_active(dropout=0) was 0.326. The first is 0.108 lower (99% interval of the difference: 0.088 to 0.130 lower). This shows that it is lower, as claimed.
autoencoder.share_active(dropout=0.5) &lt; autoencoder.share_active(dropout=0): difference −0.108, 99% interval −0.130 to −0.088, true if &lt; 0 (paired t)
reprocheck verify claims/dropout-features.yaml --claim autoencoder-sparser --out reports/repeat</system-out>
    </testcase>
    <testcase classname="claims.dropout-features" name="classifier-sparser" file="claims/dropout-features.yaml" time="7.064">
      <system-out>Dropout lowers the mean activation and the share of active units in a classifier's second layer.
mlp.mean_activation(dropout=0.5) &lt; mlp.mean_activation(dropout=0) and mlp.share_active(dropout=0.5) &lt; mlp.share_active(dropout=0)
Of 2 checks, this one is the closest call: over 10 seeds, mlp.share_active(dropout=0.5) was 0.480 and mlp.share_active(dropout=0) was 0.676. The first is 0.196 lower (99% interval of the difference: 0.149 to 0.226 lower). This shows that it is lower, as claimed.
mlp.mean_activation(dropout=0.5) &lt; mlp.mean_activation(dropout=0): difference −1.72, 99% interval −1.83 to −1.57, true if &lt; 0 (paired t)
mlp.share_active(dropout=0.5) &lt; mlp.share_active(dropout=0): difference −0.196, 99% interval −0.226 to −0.149, true if &lt; 0 (paired t)
The paper measures only the autoencoder.
reprocheck verify claims/dropout-features.yaml --claim classifier-sparser --out reports/repeat</system-out>
    </testcase>
  </testsuite>
  <testsuite name="claims/dropout-generality.yaml" timestamp="2027-01-04T14:04:05" time="161.182" tests="4" failures="0" errors="0" skipped="1">
    <testcase classname="claims.dropout-generality" name="gap-shrinks-over-images" file="claims/dropout-generality.yaml" time="13.765">
      <system-out>Dropout 0.5 narrows the gap on digit images in general, and not only on these 540.
by_image.gap(dropout=0.5) &lt; by_image.gap(dropout=0)
Over 540 test items under 10 seeds, by_image.gap(dropout=0.5) was 0.0209 and by_image.gap(dropout=0) was 0.0287. The first is 0.0078 lower (95% interval of the difference: 0.0009 to 0.0160 lower). This shows that it is lower, as claimed.
by_image.gap(dropout=0.5) &lt; by_image.gap(dropout=0): difference −0.0078, 95% interval −0.0160 to −0.0009, true if &lt; 0 (paired score (McNemar))
Only a few images are classified differently with dropout, so the interval comes close to zero.
reprocheck verify claims/dropout-generality.yaml --claim gap-shrinks-over-images --out reports/repeat</system-out>
    </testcase>
    <testcase classname="claims.dropout-generality" name="inverted-u-over-images" file="claims/dropout-generality.yaml" time="47.631">
      <skipped type="pytest.xfail" message="inconclusive, as expected: As measured, by_image.correct was 0.9713, 0.9794, 0.9791 and 0.9739 at dropout 0, 0.2, 0.5 and 0.7. Of 4 checks, this one keeps the claim open: over 540 test items under 10 seeds, by_image.correct(dropout=0.2) was 0.0056 higher than by_image.correct(dropout=0.7) (97.5% interval of the difference: 0.0016 lower to 0.0143 higher). This does not show whether it is higher.">Test accuracy rises and then falls with dropout on digit images in general, and not only on these 540.
inverted_u(by_image.correct, dropout=[0, 0.2, 0.5, 0.7])
As measured, by_image.correct was 0.9713, 0.9794, 0.9791 and 0.9739 at dropout 0, 0.2, 0.5 and 0.7. Of 4 checks, this one keeps the claim open: over 540 test items under 10 seeds, by_image.correct(dropout=0.2) was 0.0056 higher than by_image.correct(dropout=0.7) (97.5% interval of the difference: 0.0016 lower to 0.0143 higher). This does not show whether it is higher.
About 5,000 test items would probably make it pass, if the estimate is near the truth.
by_image.correct(dropout=0.2) &gt; by_image.correct(dropout=0): difference 0.0081, 97.5% interval 0.0010 to 0.0171, true if &gt; 0 (paired score (McNemar))
by_image.correct(dropout=0.2) &gt; by_image.correct(dropout=0.7): difference 0.0056, 97.5% interval −0.0016 to 0.0143, true if &gt; 0 (paired score (McNemar))
by_image.correct(dropout=0.5) &gt; by_image.correct(dropout=0): difference 0.0078, 97.5% interval −0.0003 to 0.0175, true if &gt; 0 (paired score (McNemar))
by_image.correct(dropout=0.5) &gt; by_image.correct(dropout=0.7): difference 0.0052, 97.5% interval −0.0004 to 0.0120, true if &gt; 0 (paired score (McNemar))
The fall to dropout 0.7 is two or three images, which 540 are too few to establish.
reprocheck verify claims/dropout-generality.yaml --claim inverted-u-over-images --out reports/repeat</skipped>
    </testcase>
    <testcase classname="claims.dropout-generality" name="gap-shrinks-over-splits" file="claims/dropout-generality.yaml" time="22.067">
      <system-out>Dropout 0.5 narrows the gap on average over random splits of the images into training and test sets.
by_split.gap(dropout=0.5) &lt; by_split.gap(dropout=0)
Over 10 seeds, by_split.gap(dropout=0.5) was 0.0206 and by_split.gap(dropout=0) was 0.0309. The first is 0.0104 lower (98.3% interval of the difference: 0.0025 to 0.0220 lower). This shows that it is lower, as claimed.
by_split.gap(dropout=0.5) &lt; by_split.gap(dropout=0): difference −0.0104, 98.3% interval −0.0220 to −0.0025, true if &lt; 0 (paired t)
The splits reuse the same 1,797 images, so this verdict is about this collection and no other.
reprocheck verify claims/dropout-generality.yaml --claim gap-shrinks-over-splits --out reports/repeat</system-out>
    </testcase>
    <testcase classname="claims.dropout-generality" name="inverted-u-over-splits" file="claims/dropout-generality.yaml" time="77.718">
      <system-out>Test accuracy rises and then falls with dropout on average over random splits of the images.
inverted_u(by_split.test_acc, dropout=[0, 0.2, 0.5, 0.7])
With up to 19 seeds at each point, by_split.test_acc was 0.9691, 0.9796, 0.9800 and 0.9757 at dropout 0, 0.2, 0.5 and 0.7. Of 4 checks, this one is the closest call: over 10 seeds, by_split.test_acc(dropout=0.5) was 0.010 higher than by_split.test_acc(dropout=0) (99.2% interval of the difference: 0.001 to 0.025 higher). This shows that it is higher, as claimed.
by_split.test_acc(dropout=0.2) &gt; by_split.test_acc(dropout=0): difference 0.012, 99.2% interval 0.004 to 0.029, true if &gt; 0 (paired t)
by_split.test_acc(dropout=0.2) &gt; by_split.test_acc(dropout=0.7): difference 0.0039, 99.2% interval −0.0001 to 0.0069, true if &gt; 0 (paired t)
by_split.test_acc(dropout=0.5) &gt; by_split.test_acc(dropout=0): difference 0.010, 99.2% interval 0.001 to 0.025, true if &gt; 0 (paired t)
by_split.test_acc(dropout=0.5) &gt; by_split.test_acc(dropout=0.7): difference 0.0043, 99.2% interval 0.0004 to 0.0072, true if &gt; 0 (paired t)
The splits reuse the same 1,797 images, so this verdict is about this collection and no other.
reprocheck verify claims/dropout-generality.yaml --claim inverted-u-over-splits --out reports/repeat</system-out>
    </testcase>
  </testsuite>
  <testsuite name="claims/dropout-layer.yaml" timestamp="2027-01-04T14:04:05" time="1.896" tests="13" failures="0" errors="0" skipped="1">
    <testcase classname="claims.dropout-layer" name="zeroes-share-p[dropout=0.2]" file="claims/dropout-layer.yaml" time="0.474">
      <system-out>In training, a unit is zeroed with probability 0.2.
share_zeroed == dropout
Over 10 seeds, share_zeroed was 0.20015 (99% interval of that value: 0.19950 to 0.20084). This shows that it is between 0.195 and 0.205, as claimed.
share_zeroed == 0.2: difference 0.00015, 99% interval −0.00050 to 0.00084, true if within ±0.005 (t)
reprocheck verify claims/dropout-layer.yaml --claim 'zeroes-share-p[dropout=0.2]' --out reports/repeat</system-out>
    </testcase>
    <testcase classname="claims.dropout-layer" name="zeroes-share-p[dropout=0.5]" file="claims/dropout-layer.yaml" time="0.086">
      <system-out>In training, a unit is zeroed with probability 0.5.
share_zeroed == dropout
Over 10 seeds, share_zeroed was 0.5001 (99% interval of that value: 0.4991 to 0.5016). This shows that it is between 0.495 and 0.505, as claimed.
share_zeroed == 0.5: difference 0.0001, 99% interval −0.0009 to 0.0016, true if within ±0.005 (t)
reprocheck verify claims/dropout-layer.yaml --claim 'zeroes-share-p[dropout=0.5]' --out reports/repeat</system-out>
    </testcase>
    <testcase classname="claims.dropout-layer" name="survivors-scaled[dropout=0.2]" file="claims/dropout-layer.yaml" time="0.474">
      <system-out>At dropout 0.2, every surviving unit is multiplied by 1.25, which is 1 / (1 - dropout).
always(least_scale == published) and always(greatest_scale == published)
The conditions least_scale == 1.25 and greatest_scale == 1.25 were true in 10 of 10 runs, as claimed.
always(least_scale == 1.25): true in 10 of 10 runs (every run)
always(greatest_scale == 1.25): true in 10 of 10 runs (every run)
reprocheck verify claims/dropout-layer.yaml --claim 'survivors-scaled[dropout=0.2]' --out reports/repeat</system-out>
    </testcase>
    <testcase classname="claims.dropout-layer" name="survivors-scaled[dropout=0.5]" file="claims/dropout-layer.yaml" time="0.086">
      <system-out>At dropout 0.5, every surviving unit is multiplied by 2, which is 1 / (1 - dropout).
always(least_scale == published) and always(greatest_scale == published)
The conditions least_scale == 2 and greatest_scale == 2 were true in 10 of 10 runs, as claimed.
always(least_scale == 2): true in 10 of 10 runs (every run)
always(greatest_scale == 2): true in 10 of 10 runs (every run)
reprocheck verify claims/dropout-layer.yaml --claim 'survivors-scaled[dropout=0.5]' --out reports/repeat</system-out>
    </testcase>
    <testcase classname="claims.dropout-layer" name="mean-kept" file="claims/dropout-layer.yaml" time="0.086">
      <system-out>Dropout leaves the mean of its input unchanged.
train_mean == input_mean
Over 10 seeds, train_mean was 0.9999 and input_mean was 1.0001. The first is 0.0003 lower (99% interval of the difference: 0.0018 higher to 0.0027 lower). This shows that the two are within 1% (0.01) of each other, as claimed.
train_mean == input_mean: difference −0.0003, 99% interval −0.0027 to 0.0018, true if within ±0.01, which is 1% (paired t)
reprocheck verify claims/dropout-layer.yaml --claim mean-kept --out reports/repeat</system-out>
    </testcase>
    <testcase classname="claims.dropout-layer" name="masks-redrawn" file="claims/dropout-layer.yaml" time="0.086">
      <system-out>Masks are uncorrelated between passes, between examples and between layers.
pass_correlation == 0 and example_correlation == 0 and layer_correlation == 0
Of 3 checks, this one is the closest call: over 10 seeds, example_correlation was 0.0010 (99% interval of that value: −0.0005 to 0.0036). This shows that it is between −0.01 and 0.01, as claimed.
pass_correlation == 0: difference 0.0008, 99% interval −0.0017 to 0.0020, true if within ±0.01 (t)
example_correlation == 0: difference 0.0010, 99% interval −0.0005 to 0.0036, true if within ±0.01 (t)
layer_correlation == 0: difference 0.0001, 99% interval −0.0010 to 0.0011, true if within ±0.01 (t)
reprocheck verify claims/dropout-layer.yaml --claim masks-redrawn --out reports/repeat</system-out>
    </testcase>
    <testcase classname="claims.dropout-layer" name="dropped-get-no-gradient" file="claims/dropout-layer.yaml" time="0.086">
      <system-out>A dropped unit's weights get no gradient from that example, and a kept unit's do.
always(dropped_gradient == 0) and always(kept_gradient &gt; 0)
The conditions dropped_gradient == 0 and kept_gradient &gt; 0 were true in 10 of 10 runs, as claimed.
always(dropped_gradient == 0): true in 10 of 10 runs (every run)
always(kept_gradient &gt; 0): true in 10 of 10 runs (every run)
reprocheck verify claims/dropout-layer.yaml --claim dropped-get-no-gradient --out reports/repeat</system-out>
    </testcase>
    <testcase classname="claims.dropout-layer" name="dropped-come-back" file="claims/dropout-layer.yaml" time="0.086">
      <system-out>On the next pass, a dropped unit is as likely to be kept as any other.
share_back == 1 - share_zeroed
Over 10 seeds, share_back was 0.4997 and 1 - share_zeroed was 0.4999. The first is 0.0001 lower (99% interval of the difference: 0.0011 higher to 0.0016 lower). This shows that the two are within 0.005 of each other, as claimed.
share_back == 1 - share_zeroed: difference −0.0001, 99% interval −0.0016 to 0.0011, true if within ±0.005 (paired t)
reprocheck verify claims/dropout-layer.yaml --claim dropped-come-back --out reports/repeat</system-out>
    </testcase>
    <testcase classname="claims.dropout-layer" name="eval-is-identity" file="claims/dropout-layer.yaml" time="0.086">
      <system-out>In eval mode the layer returns its input.
always(eval_change == 0)
The condition eval_change == 0 was true in 10 of 10 runs, as claimed.
always(eval_change == 0): true in 10 of 10 runs (every run)
reprocheck verify claims/dropout-layer.yaml --claim eval-is-identity --out reports/repeat</system-out>
    </testcase>
    <testcase classname="claims.dropout-layer" name="weight-scaling-is-expectation" file="claims/dropout-layer.yaml" time="0.086">
      <system-out>Multiplying the weights by the probability of keeping a unit gives the mean output of dropout without scaling.

sampled_output == scaled_output
Over 10 seeds, sampled_output was 63.17 and scaled_output was 63.19. The first is 0.03 lower (99% interval of the difference: 0.39 higher to 0.54 lower). This shows that the two are within 1% (0.6319) of each other, as claimed.
sampled_output == scaled_output: difference −0.03, 99% interval −0.54 to 0.39, true if within ±0.6319, which is 1% (paired t)
This is the paper's form, which scales at test time. PyTorch scales during training instead.
reprocheck verify claims/dropout-layer.yaml --claim weight-scaling-is-expectation --out reports/repeat</system-out>
    </testcase>
    <testcase classname="claims.dropout-layer" name="all-masks-average" file="claims/dropout-layer.yaml" time="0.086">
      <system-out>A ten-unit linear layer averaged over all 1,024 masks equals that layer with its weights halved.
always(small_average_output == small_scaled_output)
The condition small_average_output == small_scaled_output was true in 10 of 10 runs, as claimed.
always(small_average_output == small_scaled_output): true in 10 of 10 runs (every run)
reprocheck verify claims/dropout-layer.yaml --claim all-masks-average --out reports/repeat</system-out>
    </testcase>
    <testcase classname="claims.dropout-layer" name="masks-never-repeat" file="claims/dropout-layer.yaml" time="0.086">
      <system-out>In a layer of 256 units, no mask is drawn twice in 2,000 draws.
always(repeated_masks == 0)
The condition repeated_masks == 0 was true in 10 of 10 runs, as claimed.
always(repeated_masks == 0): true in 10 of 10 runs (every run)
reprocheck verify claims/dropout-layer.yaml --claim masks-never-repeat --out reports/repeat</system-out>
    </testcase>
    <testcase classname="claims.dropout-layer" name="left-on-shrinks-signal" file="claims/dropout-layer.yaml" time="0.086">
      <skipped type="pytest.xfail" message="did not reproduce, as expected: Over 10 seeds, train_mean was 0.9999 and eval_mean was 1.0001. The first is 0.0003 lower (99% interval of the difference: 0.0018 higher to 0.0027 lower). This shows that it is no more than 1% (0.01) lower, contrary to the claim.">Dropout left on at evaluation shrinks the signal, with nothing to compensate.
train_mean &lt; eval_mean
Over 10 seeds, train_mean was 0.9999 and eval_mean was 1.0001. The first is 0.0003 lower (99% interval of the difference: 0.0018 higher to 0.0027 lower). This shows that it is no more than 1% (0.01) lower, contrary to the claim.
train_mean &lt; eval_mean: difference −0.0003, 99% interval −0.0027 to 0.0018, true if &lt; −0.01, which is 1% (paired t)
PyTorch scales the surviving units up, so leaving dropout on adds noise and keeps the mean.
reprocheck verify claims/dropout-layer.yaml --claim left-on-shrinks-signal --out reports/repeat</skipped>
    </testcase>
  </testsuite>
  <testsuite name="claims/dropout-rates.yaml" timestamp="2027-01-04T14:04:05" time="79.183" tests="4" failures="0" errors="0" skipped="1">
    <testcase classname="claims.dropout-rates" name="flat-in-the-middle" file="claims/dropout-rates.yaml" time="32.184">
      <system-out>Test accuracy is flat when 0.4 to 0.8 of the units are kept (dropout 0.6 to 0.2).
test_acc(dropout=0.6) == test_acc(dropout=0.5) and test_acc(dropout=0.2) == test_acc(dropout=0.5)
Of 2 checks, this one is the closest call: over 10 seeds, test_acc(dropout=0.2) was 0.9791 and test_acc(dropout=0.5) was 0.9781. The first is 0.0009 higher (98.3% interval of the difference: 0.0023 lower to 0.0047 higher). This shows that the two are within 0.005 of each other, as claimed.
test_acc(dropout=0.6) == test_acc(dropout=0.5): difference −0.0005, 98.3% interval −0.0040 to 0.0047, true if within ±0.005 (paired t)
test_acc(dropout=0.2) == test_acc(dropout=0.5): difference 0.0009, 98.3% interval −0.0023 to 0.0047, true if within ±0.005 (paired t)
We read "flat" as both ends of the range lying within 0.005 of the accuracy at dropout 0.5.
reprocheck verify claims/dropout-rates.yaml --claim flat-in-the-middle --out reports/repeat</system-out>
    </testcase>
    <testcase classname="claims.dropout-rates" name="best-keep-at-fixed-size" file="claims/dropout-rates.yaml" time="36.278">
      <skipped type="pytest.xfail" message="inconclusive, as expected: Of 4 checks, this one keeps the claim open: over 10 seeds, test_acc(dropout=0.4, width=53) was 0.9750 and test_acc(dropout=0.2, width=40) was 0.9756. The first is 0.0006 lower (98.75% interval of the difference: 0.0046 higher to 0.0050 lower). This does not show whether it is higher.">When the width is set so that 32 units are kept on average, keeping 0.6 of them gives higher test accuracy than keeping 0.2, 0.4, 0.8 or all.

test_acc(dropout=0.4, width=53) &gt; test_acc(dropout=0.8, width=160) and test_acc(dropout=0.4, width=53) &gt; test_acc(dropout=0.6, width=80) and test_acc(dropout=0.4, width=53) &gt; test_acc(dropout=0.2, width=40) and test_acc(dropout=0.4, width=53) &gt; test_acc(dropout=0, width=32)
Of 4 checks, this one keeps the claim open: over 10 seeds, test_acc(dropout=0.4, width=53) was 0.9750 and test_acc(dropout=0.2, width=40) was 0.9756. The first is 0.0006 lower (98.75% interval of the difference: 0.0046 higher to 0.0050 lower). This does not show whether it is higher.
About 1,600 seeds would probably make it fail, if the estimate is near the truth. To try, verify with --max-seeds 1600.
test_acc(dropout=0.4, width=53) &gt; test_acc(dropout=0.8, width=160): difference 0.0011, 95% interval −0.0031 to 0.0043, true if &gt; 0 (paired t)
test_acc(dropout=0.4, width=53) &gt; test_acc(dropout=0.6, width=80): difference 0.0017, 95% interval −0.0011 to 0.0048, true if &gt; 0 (paired t)
test_acc(dropout=0.4, width=53) &gt; test_acc(dropout=0.2, width=40): difference −0.0006, 98.75% interval −0.0050 to 0.0046, true if &gt; 0 (paired t)
test_acc(dropout=0.4, width=53) &gt; test_acc(dropout=0, width=32): difference 0.0061, 95% interval 0.0017 to 0.0090, true if &gt; 0 (paired t)
Keeping 0.6 beats no dropout, but from 0.2 to 0.8 the accuracies are too close to rank.
reprocheck verify claims/dropout-rates.yaml --claim best-keep-at-fixed-size --out reports/repeat</skipped>
    </testcase>
    <testcase classname="claims.dropout-rates" name="longer-overfits-more" file="claims/dropout-rates.yaml" time="3.657">
      <system-out>Without dropout, the gap between test and training loss grows from step 30 to step 300.
loss_gap_growth(dropout=0) &gt; 0
Over 10 seeds, loss_gap_growth(dropout=0) was 0.092 (98.3% interval of that value: 0.081 to 0.108). This shows that it is above 0, as claimed.
loss_gap_growth(dropout=0) &gt; 0: difference 0.092, 98.3% interval 0.081 to 0.108, true if &gt; 0 (t)
We measure overfitting by the loss, since training accuracy soon reaches 1.
reprocheck verify claims/dropout-rates.yaml --claim longer-overfits-more --out reports/repeat</system-out>
    </testcase>
    <testcase classname="claims.dropout-rates" name="dropout-curbs-long-training" file="claims/dropout-rates.yaml" time="7.064">
      <system-out>With dropout 0.5, the gap between test and training loss grows less from step 30 to step 300.
loss_gap_growth(dropout=0.5) &lt; loss_gap_growth(dropout=0)
Over 10 seeds, loss_gap_growth(dropout=0.5) was 0.065 and loss_gap_growth(dropout=0) was 0.092. The first is 0.027 lower (98.3% interval of the difference: 0.004 to 0.047 lower). This shows that it is lower, as claimed.
loss_gap_growth(dropout=0.5) &lt; loss_gap_growth(dropout=0): difference −0.027, 98.3% interval −0.047 to −0.004, true if &lt; 0 (paired t)
reprocheck verify claims/dropout-rates.yaml --claim dropout-curbs-long-training --out reports/repeat</system-out>
    </testcase>
  </testsuite>
  <testsuite name="claims/dropout-regularisers.yaml" timestamp="2027-01-04T14:04:05" time="57.044" tests="3" failures="0" errors="0" skipped="3">
    <testcase classname="claims.dropout-regularisers" name="beats-l2" file="claims/dropout-regularisers.yaml" time="19.461">
      <skipped type="pytest.xfail" message="inconclusive, as expected: Over 10 seeds, test_acc(dropout=0.5, max_norm=3) was 0.9787 and test_acc(weight_decay=1e-3) was 0.9757. The first is 0.0030 higher (95% interval of the difference: 0.0011 lower to 0.0095 higher). This does not show whether it is higher.">Dropout with max-norm gives higher test accuracy than L2.
test_acc(dropout=0.5, max_norm=3) &gt; test_acc(weight_decay=1e-3)
Over 10 seeds, test_acc(dropout=0.5, max_norm=3) was 0.9787 and test_acc(weight_decay=1e-3) was 0.9757. The first is 0.0030 higher (95% interval of the difference: 0.0011 lower to 0.0095 higher). This does not show whether it is higher.
About 63 seeds would probably make it pass, if the estimate is near the truth. To try, verify with --max-seeds 63.
test_acc(dropout=0.5, max_norm=3) &gt; test_acc(weight_decay=1e-3): difference 0.0030, 95% interval −0.0011 to 0.0095, true if &gt; 0 (paired t)
On digits L2 is usually a little ahead. It falls behind in the rare run whose training becomes unstable near the end, which ten seeds can miss.

reprocheck verify claims/dropout-regularisers.yaml --claim beats-l2 --out reports/repeat</skipped>
    </testcase>
    <testcase classname="claims.dropout-regularisers" name="beats-max-norm" file="claims/dropout-regularisers.yaml" time="18.626">
      <skipped type="pytest.xfail" message="inconclusive, as expected: Over 10 seeds, test_acc(dropout=0.5, max_norm=3) was 0.9787 and test_acc(max_norm=1) was 0.9793. The first is 0.0006 lower (95% interval of the difference: 0.0022 higher to 0.0037 lower). This does not show whether it is higher.">Dropout with max-norm gives higher test accuracy than max-norm alone.
test_acc(dropout=0.5, max_norm=3) &gt; test_acc(max_norm=1)
Over 10 seeds, test_acc(dropout=0.5, max_norm=3) was 0.9787 and test_acc(max_norm=1) was 0.9793. The first is 0.0006 lower (95% interval of the difference: 0.0022 higher to 0.0037 lower). This does not show whether it is higher.
About 900 seeds would probably make it fail, if the estimate is near the truth. To try, verify with --max-seeds 900.
test_acc(dropout=0.5, max_norm=3) &gt; test_acc(max_norm=1): difference −0.0006, 95% interval −0.0037 to 0.0022, true if &gt; 0 (paired t)
On digits a tight max-norm does about as well without dropout.
reprocheck verify claims/dropout-regularisers.yaml --claim beats-max-norm --out reports/repeat</skipped>
    </testcase>
    <testcase classname="claims.dropout-regularisers" name="beats-dropout-with-l2" file="claims/dropout-regularisers.yaml" time="18.957">
      <skipped type="pytest.xfail" message="inconclusive, as expected: Over 10 seeds, test_acc(dropout=0.5, max_norm=3) was 0.9787 and test_acc(dropout=0.5, weight_decay=1e-5) was 0.9791. The first is 0.0004 lower (95% interval of the difference: 0.0035 higher to 0.0028 lower). This does not show whether it is higher.">Dropout with max-norm gives higher test accuracy than dropout with L2.
test_acc(dropout=0.5, max_norm=3) &gt; test_acc(dropout=0.5, weight_decay=1e-5)
Over 10 seeds, test_acc(dropout=0.5, max_norm=3) was 0.9787 and test_acc(dropout=0.5, weight_decay=1e-5) was 0.9791. The first is 0.0004 lower (95% interval of the difference: 0.0035 higher to 0.0028 lower). This does not show whether it is higher.
About 1,700 seeds would probably make it fail, if the estimate is near the truth. To try, verify with --max-seeds 1700.
test_acc(dropout=0.5, max_norm=3) &gt; test_acc(dropout=0.5, weight_decay=1e-5): difference −0.0004, 95% interval −0.0028 to 0.0035, true if &gt; 0 (paired t)
On digits the two are nearly level, with L2 slightly ahead.
reprocheck verify claims/dropout-regularisers.yaml --claim beats-dropout-with-l2 --out reports/repeat</skipped>
    </testcase>
  </testsuite>
  <testsuite name="claims/dropout-ridge.yaml" timestamp="2027-01-04T14:04:05" time="0.183" tests="2" failures="0" errors="0" skipped="0">
    <testcase classname="claims.dropout-ridge" name="dropout-is-ridge[dropout=0.2]" file="claims/dropout-ridge.yaml" time="0.109">
      <system-out>The expected loss under dropout 0.2 equals the loss of ridge regression, and the same weights minimise both.

always(dropout_loss == ridge_loss) and always(fit_distance &lt; 1e-9)
The conditions dropout_loss == ridge_loss and fit_distance &lt; 1e-9 were true in 10 of 10 runs, as claimed.
always(dropout_loss == ridge_loss): true in 10 of 10 runs (every run)
always(fit_distance &lt; 1e-9): true in 10 of 10 runs (every run)
reprocheck verify claims/dropout-ridge.yaml --claim 'dropout-is-ridge[dropout=0.2]' --out reports/repeat</system-out>
    </testcase>
    <testcase classname="claims.dropout-ridge" name="dropout-is-ridge[dropout=0.5]" file="claims/dropout-ridge.yaml" time="0.074">
      <system-out>The expected loss under dropout 0.5 equals the loss of ridge regression, and the same weights minimise both.

always(dropout_loss == ridge_loss) and always(fit_distance &lt; 1e-9)
The conditions dropout_loss == ridge_loss and fit_distance &lt; 1e-9 were true in 10 of 10 runs, as claimed.
always(dropout_loss == ridge_loss): true in 10 of 10 runs (every run)
always(fit_distance &lt; 1e-9): true in 10 of 10 runs (every run)
reprocheck verify claims/dropout-ridge.yaml --claim 'dropout-is-ridge[dropout=0.5]' --out reports/repeat</system-out>
    </testcase>
  </testsuite>
  <testsuite name="claims/dropout-variants.yaml" timestamp="2027-01-04T14:04:05" time="115.837" tests="8" failures="0" errors="0" skipped="3">
    <testcase classname="claims.dropout-variants" name="best-input-rate" file="claims/dropout-variants.yaml" time="31.434">
      <skipped type="pytest.xfail" message="did not reproduce, as expected: With up to 11 seeds at each point, test_acc was 0.978, 0.974 and 0.947 at input_dropout 0, 0.2 and 0.5. Of 2 checks, this one decides: over 11 seeds, test_acc(input_dropout=0.2) was 0.0049 lower than test_acc(input_dropout=0) (99.2% interval of the difference: 0.0002 to 0.0095 lower). This shows that it is lower, contrary to the claim.">With half the hidden units dropped, dropping 0.2 of the inputs gives higher test accuracy than dropping none or half.

best(test_acc, input_dropout=[0, 0.2, 0.5]) in [0.2]
With up to 11 seeds at each point, test_acc was 0.978, 0.974 and 0.947 at input_dropout 0, 0.2 and 0.5. Of 2 checks, this one decides: over 11 seeds, test_acc(input_dropout=0.2) was 0.0049 lower than test_acc(input_dropout=0) (99.2% interval of the difference: 0.0002 to 0.0095 lower). This shows that it is lower, contrary to the claim.
test_acc(input_dropout=0.2) &gt; test_acc(input_dropout=0): difference −0.0049, 99.2% interval −0.0095 to −0.0002, true if &gt; 0 (paired t)
test_acc(input_dropout=0.2) &gt; test_acc(input_dropout=0.5): difference 0.0263, 98.3% interval 0.0201 to 0.0347, true if &gt; 0 (paired t)
Summaries of the paper give this rule; the paper itself also keeps 0.9 and 0.7 of the inputs. Here dropping any inputs costs accuracy, perhaps because 64 pixels are less redundant than MNIST's 784.

reprocheck verify claims/dropout-variants.yaml --claim best-input-rate --out reports/repeat</skipped>
    </testcase>
    <testcase classname="claims.dropout-variants" name="no-gain-on-tiny-sets" file="claims/dropout-variants.yaml" time="6.139">
      <skipped type="pytest.xfail" message="did not reproduce, as expected: Over 35 seeds, test_acc(dropout=0.5) was 0.699 and test_acc(dropout=0) was 0.677. The first is 0.023 higher (99% interval of the difference: 0.0054 to 0.039 higher). This shows that it is more than 0.005 higher, contrary to the claim.">With 30 training examples, dropout does not improve test accuracy.
test_acc(dropout=0.5) &lt;= test_acc(dropout=0)
Over 35 seeds, test_acc(dropout=0.5) was 0.699 and test_acc(dropout=0) was 0.677. The first is 0.023 higher (99% interval of the difference: 0.0054 to 0.039 higher). This shows that it is more than 0.005 higher, contrary to the claim.
test_acc(dropout=0.5) &lt;= test_acc(dropout=0): difference 0.023, 99% interval 0.0054 to 0.039, true if ≤ 0.005 (paired t)
We read "no gain" as at most 0.005. Averaged over random subsets dropout helps even here, though on some subsets it hurts.

reprocheck verify claims/dropout-variants.yaml --claim no-gain-on-tiny-sets --out reports/repeat</skipped>
    </testcase>
    <testcase classname="claims.dropout-variants" name="gain-rises-then-falls" file="claims/dropout-variants.yaml" time="21.348">
      <skipped type="pytest.xfail" message="inconclusive, as expected: With up to 11 seeds at each point, test_acc(dropout=0.5) - test_acc(dropout=0) was 0.0227, 0.0268, 0.0163 and 0.0061 at train_size 30, 100, 300 and 1257. Of 4 checks, this one keeps the claim open: over 11 seeds, [test_acc(dropout=0.5) - test_acc(dropout=0) at train_size=100] was 0.004 higher than [test_acc(dropout=0.5) - test_acc(dropout=0) at train_size=30] (99.2% interval of the difference: 0.039 lower to 0.045 higher). This does not show whether it is higher.">Dropout's gain in test accuracy rises and then falls as the training set grows.
inverted_u(test_acc(dropout=0.5) - test_acc(dropout=0), train_size=[30, 100, 300, 1257])
With up to 11 seeds at each point, test_acc(dropout=0.5) - test_acc(dropout=0) was 0.0227, 0.0268, 0.0163 and 0.0061 at train_size 30, 100, 300 and 1257. Of 4 checks, this one keeps the claim open: over 11 seeds, [test_acc(dropout=0.5) - test_acc(dropout=0) at train_size=100] was 0.004 higher than [test_acc(dropout=0.5) - test_acc(dropout=0) at train_size=30] (99.2% interval of the difference: 0.039 lower to 0.045 higher). This does not show whether it is higher.
It gave up after 11 of 20 seeds, because the rest had less than a 4% chance of settling it. To run them anyway, set `seeds: 20`. The estimate is so close to the threshold that no practical number of runs would settle it. To claim a tie, write == with a tolerance of about 0.051.
[test_acc(dropout=0.5) - test_acc(dropout=0) at train_size=100] &gt; [test_acc(dropout=0.5) - test_acc(dropout=0) at train_size=30]: difference 0.004, 99.2% interval −0.039 to 0.045, true if &gt; 0 (paired t)
[test_acc(dropout=0.5) - test_acc(dropout=0) at train_size=100] &gt; [test_acc(dropout=0.5) - test_acc(dropout=0) at train_size=1257]: difference 0.023, 99.2% interval 0.0004 to 0.052, true if &gt; 0 (paired t)
[test_acc(dropout=0.5) - test_acc(dropout=0) at train_size=300] &gt; [test_acc(dropout=0.5) - test_acc(dropout=0) at train_size=30]: difference −0.006, 99.63% interval −0.047 to 0.034, true if &gt; 0 (paired t)
[test_acc(dropout=0.5) - test_acc(dropout=0) at train_size=300] &gt; [test_acc(dropout=0.5) - test_acc(dropout=0) at train_size=1257]: difference 0.010, 99.2% interval −0.0003 to 0.020, true if &gt; 0 (paired t)
The fall is clear. The rise from 30 to 100 examples is small beside the spread between subsets.
reprocheck verify claims/dropout-variants.yaml --claim gain-rises-then-falls --out reports/repeat</skipped>
    </testcase>
    <testcase classname="claims.dropout-variants" name="less-data-overfits-more" file="claims/dropout-variants.yaml" time="8.761">
      <system-out>Without dropout, the gap between training and test accuracy grows as the training set shrinks.
decreasing(gap(dropout=0), train_size=[30, 100, 300, 1257])
As measured, gap(dropout=0) was 0.334, 0.138, 0.066 and 0.027 at train_size 30, 100, 300 and 1257. Of 3 checks, this one is the closest call: over 10 seeds, gap(dropout=0, train_size=100) was 0.196 lower than gap(dropout=0, train_size=30) (98.3% interval of the difference: 0.125 to 0.288 lower). This shows that it is lower, as claimed.
gap(dropout=0, train_size=100) &lt; gap(dropout=0, train_size=30): difference −0.196, 98.3% interval −0.288 to −0.125, true if &lt; 0 (paired t)
gap(dropout=0, train_size=300) &lt; gap(dropout=0, train_size=100): difference −0.072, 98.3% interval −0.092 to −0.054, true if &lt; 0 (paired t)
gap(dropout=0, train_size=1257) &lt; gap(dropout=0, train_size=300): difference −0.0385, 98.3% interval −0.0469 to −0.0318, true if &lt; 0 (paired t)
reprocheck verify claims/dropout-variants.yaml --claim less-data-overfits-more --out reports/repeat</system-out>
    </testcase>
    <testcase classname="claims.dropout-variants" name="dropout-curbs-small-sets" file="claims/dropout-variants.yaml" time="2.024">
      <system-out>With 100 training examples, dropout 0.5 narrows the gap between training and test accuracy.
gap(dropout=0.5) &lt; gap(dropout=0)
Over 10 seeds, gap(dropout=0.5) was 0.109 and gap(dropout=0) was 0.138. The first is 0.029 lower (99% interval of the difference: 0.009 to 0.051 lower). This shows that it is lower, as claimed.
gap(dropout=0.5) &lt; gap(dropout=0): difference −0.029, 99% interval −0.051 to −0.009, true if &lt; 0 (paired t)
reprocheck verify claims/dropout-variants.yaml --claim dropout-curbs-small-sets --out reports/repeat</system-out>
    </testcase>
    <testcase classname="claims.dropout-variants" name="fifty-samples-match-scaling" file="claims/dropout-variants.yaml" time="12.419">
      <system-out>Averaging 50 predictions made with dropout on is as accurate as the usual single prediction with it off.
sampled_acc == test_acc
Over 10 seeds, sampled_acc was 0.9783 and test_acc was 0.9781. The first is 0.0002 higher (98.3% interval of the difference: 0.0013 lower to 0.0025 higher). This shows that the two are within 0.005 of each other, as claimed.
sampled_acc == test_acc: difference 0.0002, 98.3% interval −0.0013 to 0.0025, true if within ±0.005 (paired t)
We read "as accurate" as within 0.005. The paper calls the usual prediction weight scaling.
reprocheck verify claims/dropout-variants.yaml --claim fifty-samples-match-scaling --out reports/repeat</system-out>
    </testcase>
    <testcase classname="claims.dropout-variants" name="one-sample-is-worse" file="claims/dropout-variants.yaml" time="3.407">
      <system-out>One prediction made with dropout on is less accurate than the usual prediction with it off.
sampled_acc &lt; test_acc
Over 10 seeds, sampled_acc was 0.9663 and test_acc was 0.9781. The first is 0.0119 lower (98.3% interval of the difference: 0.0070 to 0.0192 lower). This shows that it is lower, as claimed.
sampled_acc &lt; test_acc: difference −0.0119, 98.3% interval −0.0192 to −0.0070, true if &lt; 0 (paired t)
reprocheck verify claims/dropout-variants.yaml --claim one-sample-is-worse --out reports/repeat</system-out>
    </testcase>
    <testcase classname="claims.dropout-variants" name="gaussian-as-good" file="claims/dropout-variants.yaml" time="30.304">
      <system-out>Multiplying units by Gaussian noise of the same mean and variance as dropout 0.5 is as accurate, or more so.
test_acc(noise="gaussian") &gt;= test_acc(noise="bernoulli")
Over 10 seeds, test_acc(noise='gaussian') was 0.9793 and test_acc(noise='bernoulli') was 0.9781. The first is 0.0011 higher (98.3% interval of the difference: 0.0016 lower to 0.0037 higher). This shows that it is no more than 0.005 lower, as claimed.
test_acc(noise='gaussian') &gt;= test_acc(noise='bernoulli'): difference 0.0011, 98.3% interval −0.0016 to 0.0037, true if ≥ −0.005 (paired t)
We read "as accurate" as no more than 0.005 worse.
reprocheck verify claims/dropout-variants.yaml --claim gaussian-as-good --out reports/repeat</system-out>
    </testcase>
  </testsuite>
  <testsuite name="claims/noisy-labels.yaml" timestamp="2027-01-04T14:04:05" time="30.015" tests="9" failures="0" errors="0" skipped="1">
    <testcase classname="claims.noisy-labels" name="plain-memorises" file="claims/noisy-labels.yaml" time="0.577">
      <system-out>Without dropout or weight decay, the network fits every training label, the wrong ones too.
always(train_acc == 1)
The condition train_acc == 1 was true in 10 of 10 runs, as claimed.
always(train_acc == 1): true in 10 of 10 runs (every run)
reprocheck verify claims/noisy-labels.yaml --claim plain-memorises --out reports/repeat</system-out>
    </testcase>
    <testcase classname="claims.noisy-labels" name="printed-plain-test" file="claims/noisy-labels.yaml" time="0.577">
      <system-out>Without dropout or weight decay, test accuracy is 0.713, as printed.
plausible(test_acc, 0.713)
Over 10 seeds, test_acc averaged 0.698, with single runs from 0.655 to 0.732. The mean ± 2 standard deviations spans 0.649 to 0.747. So the published 0.713 is within reach of one such run, as claimed.
plausible(test_acc, 0.713): published 0.713, mean 0.698, mean ± 2 sd 0.649 to 0.747 (noncentral t)
reprocheck verify claims/noisy-labels.yaml --claim printed-plain-test --out reports/repeat</system-out>
    </testcase>
    <testcase classname="claims.noisy-labels" name="printed-regularised-train" file="claims/noisy-labels.yaml" time="1.041">
      <system-out>With dropout and weight decay, training accuracy is 0.83, as printed.
plausible(train_acc(dropout=0.5, weight_decay=0.01), 0.83)
Over 10 seeds, train_acc(dropout=0.5, weight_decay=0.01) averaged 0.846, with single runs from 0.82 to 0.865. The mean ± 2 standard deviations spans 0.814 to 0.877. So the published 0.83 is within reach of one such run, as claimed.
plausible(train_acc(dropout=0.5, weight_decay=0.01), 0.83): published 0.83, mean 0.846, mean ± 2 sd 0.814 to 0.877 (noncentral t)
reprocheck verify claims/noisy-labels.yaml --claim printed-regularised-train --out reports/repeat</system-out>
    </testcase>
    <testcase classname="claims.noisy-labels" name="printed-regularised-test" file="claims/noisy-labels.yaml" time="1.041">
      <system-out>With dropout and weight decay, test accuracy is 0.85, as printed.
plausible(test_acc(dropout=0.5, weight_decay=0.01), 0.85)
Over 10 seeds, test_acc(dropout=0.5, weight_decay=0.01) averaged 0.854, with single runs from 0.8084 to 0.8848. The mean ± 2 standard deviations spans 0.804 to 0.904. So the published 0.85 is within reach of one such run, as claimed.
plausible(test_acc(dropout=0.5, weight_decay=0.01), 0.85): published 0.85, mean 0.854, mean ± 2 sd 0.804 to 0.904 (noncentral t)
reprocheck verify claims/noisy-labels.yaml --claim printed-regularised-test --out reports/repeat</system-out>
    </testcase>
    <testcase classname="claims.noisy-labels" name="both-help" file="claims/noisy-labels.yaml" time="1.618">
      <system-out>Dropout and weight decay together raise test accuracy and lower training accuracy.
test_acc(dropout=0.5, weight_decay=0.01) &gt; test_acc and train_acc(dropout=0.5, weight_decay=0.01) &lt; train_acc
Of 2 checks, this one is the closest call: over 10 seeds, test_acc(dropout=0.5, weight_decay=0.01) was 0.854 and test_acc was 0.698. The first is 0.156 higher (99% interval of the difference: 0.136 to 0.172 higher). This shows that it is higher, as claimed.
test_acc(dropout=0.5, weight_decay=0.01) &gt; test_acc: difference 0.156, 99% interval 0.136 to 0.172, true if &gt; 0 (paired t)
train_acc(dropout=0.5, weight_decay=0.01) &lt; train_acc: difference −0.154, 99% interval −0.173 to −0.138, true if &lt; 0 (paired t)
reprocheck verify claims/noisy-labels.yaml --claim both-help --out reports/repeat</system-out>
    </testcase>
    <testcase classname="claims.noisy-labels" name="dropout-alone-helps" file="claims/noisy-labels.yaml" time="2.170">
      <system-out>Dropout alone raises test accuracy.
test_acc(dropout=0.5) &gt; test_acc
Over 10 seeds, test_acc(dropout=0.5) was 0.775 and test_acc was 0.698. The first is 0.078 higher (99% interval of the difference: 0.067 to 0.088 higher). This shows that it is higher, as claimed.
test_acc(dropout=0.5) &gt; test_acc: difference 0.078, 99% interval 0.067 to 0.088, true if &gt; 0 (paired t)
reprocheck verify claims/noisy-labels.yaml --claim dropout-alone-helps --out reports/repeat</system-out>
    </testcase>
    <testcase classname="claims.noisy-labels" name="decay-alone-helps" file="claims/noisy-labels.yaml" time="2.025">
      <system-out>Weight decay alone raises test accuracy.
test_acc(weight_decay=0.01) &gt; test_acc
Over 10 seeds, test_acc(weight_decay=0.01) was 0.840 and test_acc was 0.698. The first is 0.142 higher (99% interval of the difference: 0.131 to 0.153 higher). This shows that it is higher, as claimed.
test_acc(weight_decay=0.01) &gt; test_acc: difference 0.142, 99% interval 0.131 to 0.153, true if &gt; 0 (paired t)
reprocheck verify claims/noisy-labels.yaml --claim decay-alone-helps --out reports/repeat</system-out>
    </testcase>
    <testcase classname="claims.noisy-labels" name="decay-does-more" file="claims/noisy-labels.yaml" time="3.041">
      <system-out>Weight decay alone gives higher test accuracy than dropout alone.
test_acc(weight_decay=0.01) &gt; test_acc(dropout=0.5)
Over 10 seeds, test_acc(weight_decay=0.01) was 0.840 and test_acc(dropout=0.5) was 0.775. The first is 0.064 higher (99% interval of the difference: 0.047 to 0.076 higher). This shows that it is higher, as claimed.
test_acc(weight_decay=0.01) &gt; test_acc(dropout=0.5): difference 0.064, 99% interval 0.047 to 0.076, true if &gt; 0 (paired t)
reprocheck verify claims/noisy-labels.yaml --claim decay-does-more --out reports/repeat</system-out>
    </testcase>
    <testcase classname="claims.noisy-labels" name="wider-gains-more-with-noise" file="claims/noisy-labels.yaml" time="17.924">
      <skipped type="pytest.xfail" message="does not hold, as expected: As measured, gap(dropout=0) - gap(dropout=0.5) was 0.222, 0.091 and 0.050 at width 32, 128 and 512. Of 2 checks, this one decides: over 10 seeds, [gap(dropout=0) - gap(dropout=0.5) at width=128] was 0.131 lower than [gap(dropout=0) - gap(dropout=0.5) at width=32] (99.55% interval of the difference: 0.097 to 0.193 lower). This shows that it is lower, contrary to the claim.">Under label noise, dropout narrows the gap more as the network widens.
increasing(gap(dropout=0) - gap(dropout=0.5), width=[32, 128, 512])
As measured, gap(dropout=0) - gap(dropout=0.5) was 0.222, 0.091 and 0.050 at width 32, 128 and 512. Of 2 checks, this one decides: over 10 seeds, [gap(dropout=0) - gap(dropout=0.5) at width=128] was 0.131 lower than [gap(dropout=0) - gap(dropout=0.5) at width=32] (99.55% interval of the difference: 0.097 to 0.193 lower). This shows that it is lower, contrary to the claim.
[gap(dropout=0) - gap(dropout=0.5) at width=128] &gt; [gap(dropout=0) - gap(dropout=0.5) at width=32]: difference −0.131, 99.55% interval −0.193 to −0.097, true if &gt; 0 (paired t)
[gap(dropout=0) - gap(dropout=0.5) at width=512] &gt; [gap(dropout=0) - gap(dropout=0.5) at width=128]: difference −0.041, 99.55% interval −0.074 to −0.015, true if &gt; 0 (paired t)
The opposite holds, as it does with clean labels. Dropout stops a narrow network from memorising the labels, but not a wide one.

reprocheck verify claims/noisy-labels.yaml --claim wider-gains-more-with-noise --out reports/repeat</skipped>
    </testcase>
  </testsuite>
</testsuites>
