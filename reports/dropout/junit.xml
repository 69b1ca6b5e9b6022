<?xml version="1.0" encoding="utf-8"?>
<testsuites name="reprocheck" time="462.506" tests="74" failures="0" errors="0" skipped="26">
  <testsuite name="claims/dropout-digits.yaml" timestamp="2027-01-02T10:15:14" tests="19" failures="0" errors="0" skipped="13">
    <testcase classname="claims/dropout-digits.yaml" name="gap-shrinks" file="claims/dropout-digits.yaml">
      <system-out>Dropout 0.5 narrows the gap between training and test accuracy.
gap(dropout=0.5) &lt; gap(dropout=0)
With dropout=0.5, gap was 0.0056 lower than with dropout=0 (98.75% interval 0.0019 to 0.0092; 20 seeds), so it is lower, as claimed.
gap(dropout=0.5) &lt; gap(dropout=0): difference −0.0056, 98.75% interval −0.0092 to −0.0019, true if &lt; 0 (paired t)
reprocheck verify claims/dropout-digits.yaml -k gap-shrinks</system-out>
    </testcase>
    <testcase classname="claims/dropout-digits.yaml" name="inverted-u" file="claims/dropout-digits.yaml">
      <system-out>Test accuracy rises and then falls as the dropout rate grows.
inverted_u(test_acc, dropout=[0, 0.2, 0.5, 0.7])
test_acc was highest at dropout=0.2; with dropout=0.2, it was 0.0042 higher than with dropout=0.7 (99.75% interval 0.0006 to 0.0077; 20 seeds; the deciding one of 4 checks), so it is higher, as claimed.
test_acc(dropout=0.2) &gt; test_acc(dropout=0): difference 0.0069, 99.75% interval 0.0024 to 0.0113, true if &gt; 0 (paired t)
test_acc(dropout=0.2) &gt; test_acc(dropout=0.7): difference 0.0042, 99.75% interval 0.0006 to 0.0077, true if &gt; 0 (paired t)
test_acc(dropout=0.5) &gt; test_acc(dropout=0): difference 0.0056, 99.75% interval 0.0009 to 0.0102, true if &gt; 0 (paired t)
test_acc(dropout=0.5) &gt; test_acc(dropout=0.7): difference 0.0029, 99.75% interval −0.0009 to 0.0066, true if &gt; 0 (paired t)
reprocheck verify claims/dropout-digits.yaml -k inverted-u</system-out>
    </testcase>
    <testcase classname="claims/dropout-digits.yaml" name="wider-gains-more" file="claims/dropout-digits.yaml">
      <skipped type="pytest.xfail" message="inconclusive: With width=512, gap(dropout=0) - gap(dropout=0.5) was 0.0031 lower than with width=128 (97.5% interval 0.0004 higher to 0.0067 lower; 20 seeds), which leaves open whether it is higher.">Dropout narrows the gap more at width 512 than at width 128.
gap(width=512, dropout=0) - gap(width=512, dropout=0.5) &gt; gap(width=128, dropout=0) - gap(width=128, dropout=0.5)
With width=512, gap(dropout=0) - gap(dropout=0.5) was 0.0031 lower than with width=128 (97.5% interval 0.0004 higher to 0.0067 lower; 20 seeds), which leaves open whether it is higher.
gap(width=512, dropout=0) - gap(width=512, dropout=0.5) &gt; gap(width=128, dropout=0) - gap(width=128, dropout=0.5): difference −0.0031, 97.5% interval −0.0067 to 0.0004, true if &gt; 0 (paired t)
About 25 seeds would settle it, if the estimate stays where it is.
The tutorial poses this as an exercise and gives no figure. The effect points the other way: without dropout, the wide network already has the smaller gap.

reprocheck verify claims/dropout-digits.yaml -k wider-gains-more</skipped>
    </testcase>
    <testcase classname="claims/dropout-digits.yaml" name="eval-deterministic" file="claims/dropout-digits.yaml">
      <system-out>A trained network repeats its output exactly in eval mode, and does not in train mode.
always(eval_change == 0) and always(train_change &gt; 0)
eval_change == 0 was true in 5 of 5 runs (the deciding one of 2 checks), as claimed.
always(eval_change == 0): broken in 0 of 5 runs (every run)
always(train_change &gt; 0): broken in 0 of 5 runs (every run)
reprocheck verify claims/dropout-digits.yaml -k eval-deterministic</system-out>
    </testcase>
    <testcase classname="claims/dropout-digits.yaml" name="printed-train-accuracy[dropout=0.0]" file="claims/dropout-digits.yaml">
      <system-out>Training accuracy at dropout 0.0 is 1.000, as printed.
plausible(train_acc, published)
train_acc averaged 1, and the published 1.000 lies within two standard deviations of that (95% interval 0 to 0; 10 seeds; no variation in 10 runs), so it is plausible for one run with a tolerance of 0.0005, as claimed.
plausible(train_acc, 1.000): distance beyond 2 sd 0, 95% interval 0 to 0, true if ≤ 0.0005 (noncentral t; no variation in 10 runs)
Every run fits the training set.
reprocheck verify claims/dropout-digits.yaml -k 'printed-train-accuracy[dropout=0.0]'</system-out>
    </testcase>
    <testcase classname="claims/dropout-digits.yaml" name="printed-train-accuracy[dropout=0.2]" file="claims/dropout-digits.yaml">
      <skipped type="pytest.xfail" message="did not reproduce: train_acc averaged 1, and the published 0.996 lies 0.004 outside two standard deviations of that (95% interval 0.004 to 0.004; 10 seeds; no variation in 10 runs), so it is not plausible for one run with a tolerance of 0.0005, contrary to the claim.">Training accuracy at dropout 0.2 is 0.996, as printed.
plausible(train_acc, published)
train_acc averaged 1, and the published 0.996 lies 0.004 outside two standard deviations of that (95% interval 0.004 to 0.004; 10 seeds; no variation in 10 runs), so it is not plausible for one run with a tolerance of 0.0005, contrary to the claim.
plausible(train_acc, 0.996): distance beyond 2 sd 0.004, 95% interval 0.004 to 0.004, true if ≤ 0.0005 (noncentral t; no variation in 10 runs)
The network fits its training set at every rate. The tutorial prints one run, after 281 of the 300 updates.
reprocheck verify claims/dropout-digits.yaml -k 'printed-train-accuracy[dropout=0.2]'</skipped>
    </testcase>
    <testcase classname="claims/dropout-digits.yaml" name="printed-train-accuracy[dropout=0.5]" file="claims/dropout-digits.yaml">
      <skipped type="pytest.xfail" message="did not reproduce: train_acc averaged 1, and the published 0.968 lies 0.032 outside two standard deviations of that (95% interval 0.032 to 0.032; 10 seeds; no variation in 10 runs), so it is not plausible for one run with a tolerance of 0.0005, contrary to the claim.">Training accuracy at dropout 0.5 is 0.968, as printed.
plausible(train_acc, published)
train_acc averaged 1, and the published 0.968 lies 0.032 outside two standard deviations of that (95% interval 0.032 to 0.032; 10 seeds; no variation in 10 runs), so it is not plausible for one run with a tolerance of 0.0005, contrary to the claim.
plausible(train_acc, 0.968): distance beyond 2 sd 0.032, 95% interval 0.032 to 0.032, true if ≤ 0.0005 (noncentral t; no variation in 10 runs)
The network fits its training set at every rate. The tutorial prints one run, after 281 of the 300 updates.
reprocheck verify claims/dropout-digits.yaml -k 'printed-train-accuracy[dropout=0.5]'</skipped>
    </testcase>
    <testcase classname="claims/dropout-digits.yaml" name="printed-train-accuracy[dropout=0.7]" file="claims/dropout-digits.yaml">
      <skipped type="pytest.xfail" message="did not reproduce: train_acc averaged 0.9999, and the published 0.878 lies 0.12142 outside two standard deviations of that (95% interval 0.12095 to 0.12162; 10 seeds), so it is not plausible for one run with a tolerance of 0.0005, contrary to the claim.">Training accuracy at dropout 0.7 is 0.878, as printed.
plausible(train_acc, published)
train_acc averaged 0.9999, and the published 0.878 lies 0.12142 outside two standard deviations of that (95% interval 0.12095 to 0.12162; 10 seeds), so it is not plausible for one run with a tolerance of 0.0005, contrary to the claim.
plausible(train_acc, 0.878): distance beyond 2 sd 0.12142, 95% interval 0.12095 to 0.12162, true if ≤ 0.0005 (noncentral t)
The network fits its training set at every rate. The tutorial prints one run, after 281 of the 300 updates.
reprocheck verify claims/dropout-digits.yaml -k 'printed-train-accuracy[dropout=0.7]'</skipped>
    </testcase>
    <testcase classname="claims/dropout-digits.yaml" name="printed-test-accuracy[dropout=0.0]" file="claims/dropout-digits.yaml">
      <skipped type="pytest.xfail" message="did not reproduce: test_acc averaged 0.9722, and the published 0.941 lies 0.0234 outside two standard deviations of that (95% interval 0.0161 to 0.0266; 10 seeds), so it is not plausible for one run with a tolerance of 0.0005, contrary to the claim.">Test accuracy at dropout 0.0 is 0.941, as printed.
plausible(test_acc, published)
test_acc averaged 0.9722, and the published 0.941 lies 0.0234 outside two standard deviations of that (95% interval 0.0161 to 0.0266; 10 seeds), so it is not plausible for one run with a tolerance of 0.0005, contrary to the claim.
plausible(test_acc, 0.941): distance beyond 2 sd 0.0234, 95% interval 0.0161 to 0.0266, true if ≤ 0.0005 (noncentral t)
Every run scores above it. The tutorial prints one run, after 281 of the 300 updates.
reprocheck verify claims/dropout-digits.yaml -k 'printed-test-accuracy[dropout=0.0]'</skipped>
    </testcase>
    <testcase classname="claims/dropout-digits.yaml" name="printed-test-accuracy[dropout=0.2]" file="claims/dropout-digits.yaml">
      <skipped type="pytest.xfail" message="did not reproduce: test_acc averaged 0.9791, and the published 0.956 lies 0.0173 outside two standard deviations of that (95% interval 0.0118 to 0.0196; 10 seeds), so it is not plausible for one run with a tolerance of 0.0005, contrary to the claim.">Test accuracy at dropout 0.2 is 0.956, as printed.
plausible(test_acc, published)
test_acc averaged 0.9791, and the published 0.956 lies 0.0173 outside two standard deviations of that (95% interval 0.0118 to 0.0196; 10 seeds), so it is not plausible for one run with a tolerance of 0.0005, contrary to the claim.
plausible(test_acc, 0.956): distance beyond 2 sd 0.0173, 95% interval 0.0118 to 0.0196, true if ≤ 0.0005 (noncentral t)
Every run scores above it. The tutorial prints one run, after 281 of the 300 updates.
reprocheck verify claims/dropout-digits.yaml -k 'printed-test-accuracy[dropout=0.2]'</skipped>
    </testcase>
    <testcase classname="claims/dropout-digits.yaml" name="printed-test-accuracy[dropout=0.5]" file="claims/dropout-digits.yaml">
      <skipped type="pytest.xfail" message="did not reproduce: test_acc averaged 0.9769, and the published 0.963 lies 0.0080 outside two standard deviations of that (95% interval 0.0025 to 0.0104; 10 seeds), so it is not plausible for one run with a tolerance of 0.0005, contrary to the claim.">Test accuracy at dropout 0.5 is 0.963, as printed.
plausible(test_acc, published)
test_acc averaged 0.9769, and the published 0.963 lies 0.0080 outside two standard deviations of that (95% interval 0.0025 to 0.0104; 10 seeds), so it is not plausible for one run with a tolerance of 0.0005, contrary to the claim.
plausible(test_acc, 0.963): distance beyond 2 sd 0.0080, 95% interval 0.0025 to 0.0104, true if ≤ 0.0005 (noncentral t)
Every run scores above it. The tutorial prints one run, after 281 of the 300 updates.
reprocheck verify claims/dropout-digits.yaml -k 'printed-test-accuracy[dropout=0.5]'</skipped>
    </testcase>
    <testcase classname="claims/dropout-digits.yaml" name="printed-test-accuracy[dropout=0.7]" file="claims/dropout-digits.yaml">
      <skipped type="pytest.xfail" message="did not reproduce: test_acc averaged 0.9759, and the published 0.900 lies 0.0683 outside two standard deviations of that (95% interval 0.0612 to 0.0714; 10 seeds), so it is not plausible for one run with a tolerance of 0.0005, contrary to the claim.">Test accuracy at dropout 0.7 is 0.900, as printed.
plausible(test_acc, published)
test_acc averaged 0.9759, and the published 0.900 lies 0.0683 outside two standard deviations of that (95% interval 0.0612 to 0.0714; 10 seeds), so it is not plausible for one run with a tolerance of 0.0005, contrary to the claim.
plausible(test_acc, 0.900): distance beyond 2 sd 0.0683, 95% interval 0.0612 to 0.0714, true if ≤ 0.0005 (noncentral t)
Every run scores above it. The tutorial prints one run, after 281 of the 300 updates.
reprocheck verify claims/dropout-digits.yaml -k 'printed-test-accuracy[dropout=0.7]'</skipped>
    </testcase>
    <testcase classname="claims/dropout-digits.yaml" name="heavy-worse-than-half" file="claims/dropout-digits.yaml">
      <skipped type="pytest.xfail" message="inconclusive: With dropout=0.7, train_acc was 0.00012 lower than with dropout=0.5 (98.75% interval 0.00006 higher to 0.00030 lower; 20 seeds; the deciding one of 2 checks), which leaves open whether it is lower.">Dropout 0.7 gives lower training and test accuracy than dropout 0.5.
train_acc(dropout=0.7) &lt; train_acc(dropout=0.5) and test_acc(dropout=0.7) &lt; test_acc(dropout=0.5)
With dropout=0.7, train_acc was 0.00012 lower than with dropout=0.5 (98.75% interval 0.00006 higher to 0.00030 lower; 20 seeds; the deciding one of 2 checks), which leaves open whether it is lower.
train_acc(dropout=0.7) &lt; train_acc(dropout=0.5): difference −0.00012, 98.75% interval −0.00030 to 0.00006, true if &lt; 0 (paired t)
test_acc(dropout=0.7) &lt; test_acc(dropout=0.5): difference −0.0029, 98.75% interval −0.0058 to 0.0001, true if &lt; 0 (paired t)
About 45 seeds would settle it, if the estimate stays where it is.
The tutorial says that 0.7 hurts both, but not against what. This is one reading; both losses are tiny.
reprocheck verify claims/dropout-digits.yaml -k heavy-worse-than-half</skipped>
    </testcase>
    <testcase classname="claims/dropout-digits.yaml" name="heavy-worse-than-none" file="claims/dropout-digits.yaml">
      <skipped type="pytest.xfail" message="did not reproduce: With dropout=0.7, test_acc was 0.0037 higher than with dropout=0 (98.75% interval 0.0003 to 0.0071; 10 seeds; the deciding one of 2 checks), so it is not lower, contrary to the claim.">Dropout 0.7 gives lower training and test accuracy than no dropout.
train_acc(dropout=0.7) &lt; train_acc(dropout=0) and test_acc(dropout=0.7) &lt; test_acc(dropout=0)
With dropout=0.7, test_acc was 0.0037 higher than with dropout=0 (98.75% interval 0.0003 to 0.0071; 10 seeds; the deciding one of 2 checks), so it is not lower, contrary to the claim.
train_acc(dropout=0.7) &lt; train_acc(dropout=0): difference −0.00008, 98.75% interval −0.00033 to 0.00017, true if &lt; 0 (paired t)
test_acc(dropout=0.7) &lt; test_acc(dropout=0): difference 0.0037, 98.75% interval 0.0003 to 0.0071, true if &lt; 0 (paired t)
The other reading. Test accuracy is higher at 0.7 than without dropout.
reprocheck verify claims/dropout-digits.yaml -k heavy-worse-than-none</skipped>
    </testcase>
    <testcase classname="claims/dropout-digits.yaml" name="half-is-best" file="claims/dropout-digits.yaml">
      <skipped type="pytest.xfail" message="inconclusive: test_acc was highest at dropout=0.2; with dropout=0.5, it was 0.0013 lower than with dropout=0.2 (99.16% interval 0.0007 higher to 0.0033 lower; 20 seeds; the deciding one of 3 checks), which leaves open whether it is higher.">Of the rates 0, 0.2, 0.5 and 0.7, the best is 0.5.
best(test_acc, dropout=[0, 0.2, 0.5, 0.7]) in [0.5]
test_acc was highest at dropout=0.2; with dropout=0.5, it was 0.0013 lower than with dropout=0.2 (99.16% interval 0.0007 higher to 0.0033 lower; 20 seeds; the deciding one of 3 checks), which leaves open whether it is higher.
test_acc(dropout=0.5) &gt; test_acc(dropout=0): difference 0.0056, 99.16% interval 0.0017 to 0.0095, true if &gt; 0 (paired t)
test_acc(dropout=0.5) &gt; test_acc(dropout=0.2): difference −0.0013, 99.16% interval −0.0033 to 0.0007, true if &gt; 0 (paired t)
test_acc(dropout=0.5) &gt; test_acc(dropout=0.7): difference 0.0029, 99.16% interval −0.0003 to 0.0060, true if &gt; 0 (paired t)
About 47 seeds would settle it, if the estimate stays where it is.
Dropout 0.2 does about as well.
reprocheck verify claims/dropout-digits.yaml -k half-is-best</skipped>
    </testcase>
    <testcase classname="claims/dropout-digits.yaml" name="light-barely-helps" file="claims/dropout-digits.yaml">
      <skipped type="pytest.xfail" message="inconclusive: With dropout=0.2, test_acc was 0.0069 higher than with dropout=0 (97.5% interval 0.0037 to 0.0100; 20 seeds), which leaves open whether it is not higher by more than 0.005.">Dropout 0.2 barely improves test accuracy.
test_acc(dropout=0.2) &lt;= test_acc(dropout=0)
With dropout=0.2, test_acc was 0.0069 higher than with dropout=0 (97.5% interval 0.0037 to 0.0100; 20 seeds), which leaves open whether it is not higher by more than 0.005.
test_acc(dropout=0.2) &lt;= test_acc(dropout=0): difference 0.0069, 97.5% interval 0.0037 to 0.0100, true if ≤ 0.005 (paired t)
About 57 seeds would settle it, if the estimate stays where it is.
We read "barely" as at most 0.005. Dropout 0.2 gives the whole gain, which is itself not much above that.
reprocheck verify claims/dropout-digits.yaml -k light-barely-helps</skipped>
    </testcase>
    <testcase classname="claims/dropout-digits.yaml" name="gap-falls-steadily" file="claims/dropout-digits.yaml">
      <skipped type="pytest.xfail" message="inconclusive: With dropout=0.5, gap was 0.0013 higher than with dropout=0.2 (99.16% interval 0.0007 lower to 0.0033 higher; 20 seeds; the deciding one of 3 checks), which leaves open whether it is lower.">The gap falls with each step of dropout.
decreasing(gap, dropout=[0, 0.2, 0.5, 0.7])
With dropout=0.5, gap was 0.0013 higher than with dropout=0.2 (99.16% interval 0.0007 lower to 0.0033 higher; 20 seeds; the deciding one of 3 checks), which leaves open whether it is lower.
gap(dropout=0.2) &lt; gap(dropout=0): difference −0.0069, 99.16% interval −0.0106 to −0.0031, true if &lt; 0 (paired t)
gap(dropout=0.5) &lt; gap(dropout=0.2): difference 0.0013, 99.16% interval −0.0007 to 0.0033, true if &lt; 0 (paired t)
gap(dropout=0.7) &lt; gap(dropout=0.5): difference 0.0028, 99.16% interval −0.0003 to 0.0058, true if &lt; 0 (paired t)
About 25 seeds would settle it, if the estimate stays where it is.
It falls as far as 0.2 and then rises again.
reprocheck verify claims/dropout-digits.yaml -k gap-falls-steadily</skipped>
    </testcase>
    <testcase classname="claims/dropout-digits.yaml" name="extreme-worse-than-none" file="claims/dropout-digits.yaml">
      <system-out>Dropout 0.9 gives lower training and test accuracy than no dropout.
train_acc(dropout=0.9) &lt; train_acc(dropout=0) and test_acc(dropout=0.9) &lt; test_acc(dropout=0)
With dropout=0.9, test_acc was 0.062 lower than with dropout=0 (99.16% interval 0.016 to 0.108; 10 seeds; the deciding one of 2 checks), so it is lower, as claimed.
train_acc(dropout=0.9) &lt; train_acc(dropout=0): difference −0.065, 99.16% interval −0.101 to −0.028, true if &lt; 0 (paired t)
test_acc(dropout=0.9) &lt; test_acc(dropout=0): difference −0.062, 99.16% interval −0.108 to −0.016, true if &lt; 0 (paired t)
reprocheck verify claims/dropout-digits.yaml -k extreme-worse-than-none</system-out>
    </testcase>
    <testcase classname="claims/dropout-digits.yaml" name="narrow-is-hurt" file="claims/dropout-digits.yaml">
      <system-out>At width 16, dropout 0.5 lowers test accuracy.
test_acc(dropout=0.5) &lt; test_acc(dropout=0)
With dropout=0.5, test_acc was 0.044 lower than with dropout=0 (98.75% interval 0.029 to 0.059; 5 seeds), so it is lower, as claimed.
test_acc(dropout=0.5) &lt; test_acc(dropout=0): difference −0.044, 98.75% interval −0.059 to −0.029, true if &lt; 0 (paired t)
reprocheck verify claims/dropout-digits.yaml -k narrow-is-hurt</system-out>
    </testcase>
  </testsuite>
  <testsuite name="claims/dropout-ensemble.yaml" timestamp="2027-01-02T10:15:14" tests="11" failures="0" errors="0" skipped="4">
    <testcase classname="claims/dropout-ensemble.yaml" name="plain-overfits" file="claims/dropout-ensemble.yaml">
      <system-out>Under plain SGD the learning error vanishes and the test error does not.
learning_error &lt; 0.1 * test_error
learning_error was 0.446 lower than 0.1 * test_error (95% interval 0.401 to 0.492; 4 seeds), so it is lower, as claimed.
learning_error &lt; 0.1 * test_error: difference −0.446, 95% interval −0.492 to −0.401, true if &lt; 0 (paired t)
We read the curves' parting as a factor of ten. They have levelled off by time 300.
reprocheck verify claims/dropout-ensemble.yaml -k plain-overfits</system-out>
    </testcase>
    <testcase classname="claims/dropout-ensemble.yaml" name="dropout-smaller-gap" file="claims/dropout-ensemble.yaml">
      <system-out>Dropout has a smaller gap between test and learning error than plain SGD.
gap(dropout=0.5) &lt; gap(dropout=0)
With dropout=0.5, gap was 3.51 lower than with dropout=0 (95% interval 3.17 to 3.86; 4 seeds), so it is lower, as claimed.
gap(dropout=0.5) &lt; gap(dropout=0): difference −3.51, 95% interval −3.86 to −3.17, true if &lt; 0 (paired t)
reprocheck verify claims/dropout-ensemble.yaml -k dropout-smaller-gap</system-out>
    </testcase>
    <testcase classname="claims/dropout-ensemble.yaml" name="ensemble-beats-one" file="claims/dropout-ensemble.yaml">
      <system-out>Two averaged 50-unit students beat one.
test_error(units=100, members=2) &lt; test_error(units=50)
With units=100 and members=2, test_error was 1.09 lower than with units=50 (95% interval 0.89 to 1.29; 4 seeds), so it is lower, as claimed.
test_error(units=100, members=2) &lt; test_error(units=50): difference −1.09, 95% interval −1.29 to −0.89, true if &lt; 0 (paired t)
reprocheck verify claims/dropout-ensemble.yaml -k ensemble-beats-one</system-out>
    </testcase>
    <testcase classname="claims/dropout-ensemble.yaml" name="average-of-halves" file="claims/dropout-ensemble.yaml">
      <system-out>At dropout 0.5, the test-time network is the average of its two halves.
always(halves_distance(dropout=0.5) &lt; 1e-9)
halves_distance(dropout=0.5) &lt; 1e-9 was true in 4 of 4 runs, as claimed.
always(halves_distance(dropout=0.5) &lt; 1e-9): broken in 0 of 4 runs (every run)
reprocheck verify claims/dropout-ensemble.yaml -k average-of-halves</system-out>
    </testcase>
    <testcase classname="claims/dropout-ensemble.yaml" name="dropout-beats-ensemble" file="claims/dropout-ensemble.yaml">
      <system-out>Dropout on 100 units, whose halves are redrawn at each step, beats the ensemble of two fixed halves.
test_error(dropout=0.5) &lt; test_error(members=2)
With dropout=0.5, test_error was 0.484 lower than with members=2 (95% interval 0.437 to 0.532; 4 seeds), so it is lower, as claimed.
test_error(dropout=0.5) &lt; test_error(members=2): difference −0.484, 95% interval −0.532 to −0.437, true if &lt; 0 (paired t)
Only after long training. At time 300 the two are about level.
reprocheck verify claims/dropout-ensemble.yaml -k dropout-beats-ensemble</system-out>
    </testcase>
    <testcase classname="claims/dropout-ensemble.yaml" name="l2-matches-dropout" file="claims/dropout-ensemble.yaml">
      <skipped type="pytest.xfail" message="did not reproduce: With decay=0.03, test_error was 0.61 lower than with dropout=0.5 (97.5% interval 0.50 to 0.72; 4 seeds; the deciding one of 2 checks), so it is lower by more than 0.06835, contrary to the claim.">L2 reaches almost the same test error as dropout.
test_error(decay=0.03) == test_error(dropout=0.5)
With decay=0.03, test_error was 0.61 lower than with dropout=0.5 (97.5% interval 0.50 to 0.72; 4 seeds; the deciding one of 2 checks), so it is lower by more than 0.06835, contrary to the claim.
test_error(decay=0.03) &gt;= test_error(dropout=0.5): difference −0.61, 97.5% interval −0.72 to −0.50, true if ≥ −0.06835 (paired t)
test_error(decay=0.03) &lt;= test_error(dropout=0.5): difference −0.61, 97.5% interval −0.74 to −0.48, true if ≤ 0.06835 (paired t)
At its best strength L2 does far better than dropout 0.5. The outcome depends on that strength, which the paper does not give.

reprocheck verify claims/dropout-ensemble.yaml -k l2-matches-dropout</skipped>
    </testcase>
    <testcase classname="claims/dropout-ensemble.yaml" name="nothing-to-tune" file="claims/dropout-ensemble.yaml">
      <skipped type="pytest.xfail" message="did not reproduce: With dropout=0.7, test_error was 0.350 lower than with dropout=0.5 (98.75% interval 0.281 to 0.419; 4 seeds; the deciding one of 4 checks), so it is lower by more than 0.06835, contrary to the claim.">Dropout has no parameter to tune: rates 0.3 and 0.7 give the same test error as 0.5.
test_error(dropout=0.3) == test_error(dropout=0.5) and test_error(dropout=0.7) == test_error(dropout=0.5)
With dropout=0.7, test_error was 0.350 lower than with dropout=0.5 (98.75% interval 0.281 to 0.419; 4 seeds; the deciding one of 4 checks), so it is lower by more than 0.06835, contrary to the claim.
test_error(dropout=0.3) &gt;= test_error(dropout=0.5): difference 0.72, 98.75% interval 0.52 to 0.93, true if ≥ −0.06835 (paired t)
test_error(dropout=0.3) &lt;= test_error(dropout=0.5): difference 0.72, 98.75% interval 0.55 to 0.90, true if ≤ 0.06835 (paired t)
test_error(dropout=0.7) &gt;= test_error(dropout=0.5): difference −0.350, 98.75% interval −0.419 to −0.281, true if ≥ −0.06835 (paired t)
test_error(dropout=0.7) &lt;= test_error(dropout=0.5): difference −0.350, 98.75% interval −0.449 to −0.252, true if ≤ 0.06835 (paired t)
This test of the claim is ours. The error roughly halves with each step from 0.3 to 0.5 to 0.7.
reprocheck verify claims/dropout-ensemble.yaml -k nothing-to-tune</skipped>
    </testcase>
    <testcase classname="claims/dropout-ensemble.yaml" name="beats-ensemble-at-other-rates[dropout=0.3]" file="claims/dropout-ensemble.yaml">
      <skipped type="pytest.xfail" message="did not reproduce: test_error was 0.240 higher than test_error(dropout=0, members=2) (95% interval 0.172 to 0.309; 4 seeds), so it is not lower, contrary to the claim.">Dropout 0.3 also beats the ensemble.
test_error &lt; test_error(dropout=0, members=2)
test_error was 0.240 higher than test_error(dropout=0, members=2) (95% interval 0.172 to 0.309; 4 seeds), so it is not lower, contrary to the claim.
test_error &lt; test_error(dropout=0, members=2): difference 0.240, 95% interval 0.172 to 0.309, true if &lt; 0 (paired t)
At this rate dropout is still behind after a million steps.
reprocheck verify claims/dropout-ensemble.yaml -k 'beats-ensemble-at-other-rates[dropout=0.3]'</skipped>
    </testcase>
    <testcase classname="claims/dropout-ensemble.yaml" name="beats-ensemble-at-other-rates[dropout=0.7]" file="claims/dropout-ensemble.yaml">
      <system-out>Dropout 0.7 also beats the ensemble.
test_error &lt; test_error(dropout=0, members=2)
test_error was 0.835 lower than test_error(dropout=0, members=2) (95% interval 0.742 to 0.927; 4 seeds), so it is lower, as claimed.
test_error &lt; test_error(dropout=0, members=2): difference −0.835, 95% interval −0.927 to −0.742, true if &lt; 0 (paired t)
reprocheck verify claims/dropout-ensemble.yaml -k 'beats-ensemble-at-other-rates[dropout=0.7]'</system-out>
    </testcase>
    <testcase classname="claims/dropout-ensemble.yaml" name="beats-fully-trained-ensemble" file="claims/dropout-ensemble.yaml">
      <system-out>Dropout beats the ensemble even when each member gets as many steps as the whole dropout network.
test_error(dropout=0.5) &lt; test_error(members=2, time=2000)
With dropout=0.5, test_error was 0.445 lower than with members=2 and time=2000 (97.5% interval 0.352 to 0.537; 5 seeds), so it is lower, as claimed.
test_error(dropout=0.5) &lt; test_error(members=2, time=2000): difference −0.445, 97.5% interval −0.537 to −0.352, true if &lt; 0 (paired t)
With 250 inputs and examples, to save time.
reprocheck verify claims/dropout-ensemble.yaml -k beats-fully-trained-ensemble</system-out>
    </testcase>
    <testcase classname="claims/dropout-ensemble.yaml" name="l2-matches-with-unequal-variances" file="claims/dropout-ensemble.yaml">
      <skipped type="pytest.xfail" message="did not reproduce: With decay=0.1, test_error was 0.245 lower than with dropout=0.5 (98.75% interval 0.183 to 0.308; 5 seeds; the deciding one of 2 checks), so it is lower by more than 0.02963, contrary to the claim.">L2 reaches almost the same test error as dropout when half the inputs have 16 times the variance.
test_error(decay=0.1) == test_error(dropout=0.5)
With decay=0.1, test_error was 0.245 lower than with dropout=0.5 (98.75% interval 0.183 to 0.308; 5 seeds; the deciding one of 2 checks), so it is lower by more than 0.02963, contrary to the claim.
test_error(decay=0.1) &gt;= test_error(dropout=0.5): difference −0.245, 98.75% interval −0.308 to −0.183, true if ≥ −0.02963 (paired t)
test_error(decay=0.1) &lt;= test_error(dropout=0.5): difference −0.245, 98.75% interval −0.324 to −0.167, true if ≤ 0.02963 (paired t)
Dropout's penalty grows with an input's square, so it could be plain L2 only for equal variances. But L2 does far better here too. With 250 inputs and examples, to save time.

reprocheck verify claims/dropout-ensemble.yaml -k l2-matches-with-unequal-variances</skipped>
    </testcase>
  </testsuite>
  <testsuite name="claims/dropout-features.yaml" timestamp="2027-01-02T10:15:14" tests="5" failures="0" errors="0" skipped="0">
    <testcase classname="claims/dropout-features.yaml" name="less-co-adaptation" file="claims/dropout-features.yaml">
      <system-out>Trained with dropout, an autoencoder loses less when a tenth of its units are removed.
autoencoder.damage(dropout=0.5) &lt; autoencoder.damage(dropout=0)
With dropout=0.5, autoencoder.damage was 0.0188 lower than with dropout=0 (97.5% interval 0.0145 to 0.0231; 5 seeds), so it is lower, as claimed.
autoencoder.damage(dropout=0.5) &lt; autoencoder.damage(dropout=0): difference −0.0188, 97.5% interval −0.0231 to −0.0145, true if &lt; 0 (paired t)
The paper shows co-adaptation only in pictures of features. This measure of it is ours.
reprocheck verify claims/dropout-features.yaml -k less-co-adaptation</system-out>
    </testcase>
    <testcase classname="claims/dropout-features.yaml" name="less-correlated-units" file="claims/dropout-features.yaml">
      <system-out>Dropout makes a classifier's second-layer units less correlated.
mlp.unit_correlation(dropout=0.5) &lt; mlp.unit_correlation(dropout=0)
With dropout=0.5, mlp.unit_correlation was 0.047 lower than with dropout=0 (98.3% interval 0.035 to 0.059; 5 seeds), so it is lower, as claimed.
mlp.unit_correlation(dropout=0.5) &lt; mlp.unit_correlation(dropout=0): difference −0.047, 98.3% interval −0.059 to −0.035, true if &lt; 0 (paired t)
A second measure of ours, the mean absolute correlation between units that are ever active.
reprocheck verify claims/dropout-features.yaml -k less-correlated-units</system-out>
    </testcase>
    <testcase classname="claims/dropout-features.yaml" name="autoencoder-activations-fall" file="claims/dropout-features.yaml">
      <system-out>Dropout lowers an autoencoder's mean activation.
autoencoder.mean_activation(dropout=0.5) &lt; autoencoder.mean_activation(dropout=0)
With dropout=0.5, autoencoder.mean_activation was 0.103 lower than with dropout=0 (97.5% interval 0.083 to 0.122; 5 seeds), so it is lower, as claimed.
autoencoder.mean_activation(dropout=0.5) &lt; autoencoder.mean_activation(dropout=0): difference −0.103, 97.5% interval −0.122 to −0.083, true if &lt; 0 (paired t)
reprocheck verify claims/dropout-features.yaml -k autoencoder-activations-fall</system-out>
    </testcase>
    <testcase classname="claims/dropout-features.yaml" name="autoencoder-sparser" file="claims/dropout-features.yaml">
      <system-out>With dropout, fewer of an autoencoder's units are active for an image.
autoencoder.share_active(dropout=0.5) &lt; autoencoder.share_active(dropout=0)
With dropout=0.5, autoencoder.share_active was 0.102 lower than with dropout=0 (97.5% interval 0.080 to 0.125; 5 seeds), so it is lower, as claimed.
autoencoder.share_active(dropout=0.5) &lt; autoencoder.share_active(dropout=0): difference −0.102, 97.5% interval −0.125 to −0.080, true if &lt; 0 (paired t)
reprocheck verify claims/dropout-features.yaml -k autoencoder-sparser</system-out>
    </testcase>
    <testcase classname="claims/dropout-features.yaml" name="classifier-sparser" file="claims/dropout-features.yaml">
      <system-out>Dropout lowers the mean activation and the share of active units in a classifier's second layer.
mlp.mean_activation(dropout=0.5) &lt; mlp.mean_activation(dropout=0) and mlp.share_active(dropout=0.5) &lt; mlp.share_active(dropout=0)
With dropout=0.5, mlp.share_active was 0.205 lower than with dropout=0 (98.75% interval 0.169 to 0.241; 5 seeds; the deciding one of 2 checks), so it is lower, as claimed.
mlp.mean_activation(dropout=0.5) &lt; mlp.mean_activation(dropout=0): difference −1.74, 98.75% interval −1.88 to −1.59, true if &lt; 0 (paired t)
mlp.share_active(dropout=0.5) &lt; mlp.share_active(dropout=0): difference −0.205, 98.75% interval −0.241 to −0.169, true if &lt; 0 (paired t)
The paper measures only the autoencoder.
reprocheck verify claims/dropout-features.yaml -k classifier-sparser</system-out>
    </testcase>
  </testsuite>
  <testsuite name="claims/dropout-layer.yaml" timestamp="2027-01-02T10:15:14" tests="13" failures="0" errors="0" skipped="1">
    <testcase classname="claims/dropout-layer.yaml" name="zeroes-share-p[dropout=0.2]" file="claims/dropout-layer.yaml">
      <system-out>In training, a unit is zeroed with probability 0.2.
share_zeroed == dropout
share_zeroed was 0.20021 (98.75% interval 0.19937 to 0.20106; 5 seeds), so it is between 0.195 and 0.205, as claimed.
share_zeroed == 0.2: difference 0.00021, 98.75% interval −0.00063 to 0.00106, true if within ±0.005 (t)
reprocheck verify claims/dropout-layer.yaml -k 'zeroes-share-p[dropout=0.2]'</system-out>
    </testcase>
    <testcase classname="claims/dropout-layer.yaml" name="zeroes-share-p[dropout=0.5]" file="claims/dropout-layer.yaml">
      <system-out>In training, a unit is zeroed with probability 0.5.
share_zeroed == dropout
share_zeroed was 0.5003 (98.75% interval 0.4984 to 0.5022; 5 seeds), so it is between 0.495 and 0.505, as claimed.
share_zeroed == 0.5: difference 0.0003, 98.75% interval −0.0016 to 0.0022, true if within ±0.005 (t)
reprocheck verify claims/dropout-layer.yaml -k 'zeroes-share-p[dropout=0.5]'</system-out>
    </testcase>
    <testcase classname="claims/dropout-layer.yaml" name="survivors-scaled[dropout=0.2]" file="claims/dropout-layer.yaml">
      <system-out>At dropout 0.2, every surviving unit is multiplied by 1.25, which is 1 / (1 - p).
always(least_scale == published) and always(greatest_scale == published)
least_scale == published was true in 5 of 5 runs (the deciding one of 2 checks), as claimed.
always(least_scale == published): broken in 0 of 5 runs (every run)
always(greatest_scale == published): broken in 0 of 5 runs (every run)
reprocheck verify claims/dropout-layer.yaml -k 'survivors-scaled[dropout=0.2]'</system-out>
    </testcase>
    <testcase classname="claims/dropout-layer.yaml" name="survivors-scaled[dropout=0.5]" file="claims/dropout-layer.yaml">
      <system-out>At dropout 0.5, every surviving unit is multiplied by 2, which is 1 / (1 - p).
always(least_scale == published) and always(greatest_scale == published)
least_scale == published was true in 5 of 5 runs (the deciding one of 2 checks), as claimed.
always(least_scale == published): broken in 0 of 5 runs (every run)
always(greatest_scale == published): broken in 0 of 5 runs (every run)
reprocheck verify claims/dropout-layer.yaml -k 'survivors-scaled[dropout=0.5]'</system-out>
    </testcase>
    <testcase classname="claims/dropout-layer.yaml" name="mean-kept" file="claims/dropout-layer.yaml">
      <system-out>Dropout keeps the mean activation.
train_mean == input_mean
train_mean was 0.0006 lower than input_mean (99.37% interval 0.0040 higher to 0.0052 lower; 5 seeds; the deciding one of 2 checks), so it is not lower by more than 0.009998, as claimed.
train_mean &gt;= input_mean: difference −0.0006, 99.37% interval −0.0052 to 0.0040, true if ≥ −0.009998 (paired t)
train_mean &lt;= input_mean: difference −0.0006, 99.37% interval −0.0052 to 0.0041, true if ≤ 0.009998 (paired t)
reprocheck verify claims/dropout-layer.yaml -k mean-kept</system-out>
    </testcase>
    <testcase classname="claims/dropout-layer.yaml" name="masks-redrawn" file="claims/dropout-layer.yaml">
      <system-out>Masks are uncorrelated between passes, between examples and between layers.
pass_correlation == 0 and example_correlation == 0 and layer_correlation == 0
example_correlation was 0.0011 (99.58% interval −0.0035 to 0.0058; 5 seeds; the deciding one of 3 checks), so it is between −0.01 and 0.01, as claimed.
pass_correlation == 0: difference 0.0007, 99.58% interval −0.0034 to 0.0048, true if within ±0.01 (t)
example_correlation == 0: difference 0.0011, 99.58% interval −0.0035 to 0.0058, true if within ±0.01 (t)
layer_correlation == 0: difference 0.0003, 99.58% interval −0.0019 to 0.0024, true if within ±0.01 (t)
reprocheck verify claims/dropout-layer.yaml -k masks-redrawn</system-out>
    </testcase>
    <testcase classname="claims/dropout-layer.yaml" name="dropped-get-no-gradient" file="claims/dropout-layer.yaml">
      <system-out>A dropped unit's weights get no gradient from that example, and a kept unit's do.
always(dropped_gradient == 0) and always(kept_gradient &gt; 0)
dropped_gradient == 0 was true in 5 of 5 runs (the deciding one of 2 checks), as claimed.
always(dropped_gradient == 0): broken in 0 of 5 runs (every run)
always(kept_gradient &gt; 0): broken in 0 of 5 runs (every run)
reprocheck verify claims/dropout-layer.yaml -k dropped-get-no-gradient</system-out>
    </testcase>
    <testcase classname="claims/dropout-layer.yaml" name="dropped-come-back" file="claims/dropout-layer.yaml">
      <system-out>On the next pass, a dropped unit is as likely to be kept as any other.
share_back == 1 - share_zeroed
share_back was 0.0003 higher than 1 - share_zeroed (98.75% interval 0.0021 lower to 0.0027 higher; 5 seeds), so they differ by at most 0.005, as claimed.
share_back == 1 - share_zeroed: difference 0.0003, 98.75% interval −0.0021 to 0.0027, true if within ±0.005 (paired t)
reprocheck verify claims/dropout-layer.yaml -k dropped-come-back</system-out>
    </testcase>
    <testcase classname="claims/dropout-layer.yaml" name="eval-is-identity" file="claims/dropout-layer.yaml">
      <system-out>In eval mode the layer returns its input.
always(eval_change == 0)
eval_change == 0 was true in 5 of 5 runs, as claimed.
always(eval_change == 0): broken in 0 of 5 runs (every run)
reprocheck verify claims/dropout-layer.yaml -k eval-is-identity</system-out>
    </testcase>
    <testcase classname="claims/dropout-layer.yaml" name="weight-scaling-is-expectation" file="claims/dropout-layer.yaml">
      <system-out>Outgoing weights times the keep probability give the expected output of unscaled dropout.
sampled_output == scaled_output
sampled_output was 0.03 lower than scaled_output (99.37% interval 0.43 higher to 0.48 lower; 10 seeds; the deciding one of 2 checks), so it is not lower by more than 0.6319, as claimed.
sampled_output &gt;= scaled_output: difference −0.03, 99.37% interval −0.48 to 0.43, true if ≥ −0.6319 (paired t)
sampled_output &lt;= scaled_output: difference −0.03, 99.37% interval −0.48 to 0.43, true if ≤ 0.6319 (paired t)
The paper's form, which scales at test time. torch scales in training instead.
reprocheck verify claims/dropout-layer.yaml -k weight-scaling-is-expectation</system-out>
    </testcase>
    <testcase classname="claims/dropout-layer.yaml" name="all-masks-average" file="claims/dropout-layer.yaml">
      <system-out>A ten-unit linear layer averaged over all 1,024 masks equals the scaled layer exactly.
always(small_average_output == small_scaled_output)
small_average_output == small_scaled_output was true in 5 of 5 runs, as claimed.
always(small_average_output == small_scaled_output): broken in 0 of 5 runs (every run)
reprocheck verify claims/dropout-layer.yaml -k all-masks-average</system-out>
    </testcase>
    <testcase classname="claims/dropout-layer.yaml" name="masks-never-repeat" file="claims/dropout-layer.yaml">
      <system-out>In a layer of 256 units, no mask is drawn twice in 2,000 draws.
always(repeated_masks == 0)
repeated_masks == 0 was true in 5 of 5 runs, as claimed.
always(repeated_masks == 0): broken in 0 of 5 runs (every run)
reprocheck verify claims/dropout-layer.yaml -k masks-never-repeat</system-out>
    </testcase>
    <testcase classname="claims/dropout-layer.yaml" name="left-on-shrinks-signal" file="claims/dropout-layer.yaml">
      <skipped type="pytest.xfail" message="did not reproduce: train_mean was 0.0006 lower than eval_mean (98.75% interval 0.0032 higher to 0.0044 lower; 5 seeds), so it is not lower by more than 0.009998, contrary to the claim.">Dropout left on at evaluation shrinks the signal, with nothing to compensate.
train_mean &lt; eval_mean
train_mean was 0.0006 lower than eval_mean (98.75% interval 0.0032 higher to 0.0044 lower; 5 seeds), so it is not lower by more than 0.009998, contrary to the claim.
train_mean &lt; eval_mean: difference −0.0006, 98.75% interval −0.0044 to 0.0032, true if &lt; −0.009998 (paired t)
torch scales the survivors up, so leaving dropout on adds noise and keeps the mean.
reprocheck verify claims/dropout-layer.yaml -k left-on-shrinks-signal</skipped>
    </testcase>
  </testsuite>
  <testsuite name="claims/dropout-rates.yaml" timestamp="2027-01-02T10:15:14" tests="4" failures="0" errors="0" skipped="1">
    <testcase classname="claims/dropout-rates.yaml" name="flat-in-the-middle" file="claims/dropout-rates.yaml">
      <system-out>Test accuracy is flat for keep probabilities from 0.4 to 0.8.
test_acc(dropout=0.6) == test_acc(dropout=0.5) and test_acc(dropout=0.2) == test_acc(dropout=0.5)
With dropout=0.2, test_acc was 0.0013 higher than with dropout=0.5 (98.75% interval 0.0006 lower to 0.0032 higher; 20 seeds; the deciding one of 2 checks), so they differ by at most 0.005, as claimed.
test_acc(dropout=0.6) == test_acc(dropout=0.5): difference −0.0008, 98.75% interval −0.0033 to 0.0016, true if within ±0.005 (paired t)
test_acc(dropout=0.2) == test_acc(dropout=0.5): difference 0.0013, 98.75% interval −0.0006 to 0.0032, true if within ±0.005 (paired t)
We read "flat" as both ends of the range lying within 0.005 of keep 0.5.
reprocheck verify claims/dropout-rates.yaml -k flat-in-the-middle</system-out>
    </testcase>
    <testcase classname="claims/dropout-rates.yaml" name="best-keep-at-fixed-size" file="claims/dropout-rates.yaml">
      <skipped type="pytest.xfail" message="inconclusive: With dropout=0.4 and width=53, test_acc was 0.0004 lower than with dropout=0.2 and width=40 (98.75% interval 0.0038 higher to 0.0046 lower; 10 seeds; the deciding one of 4 checks), which leaves open whether it is higher.">With keep times width held at 32, keeping 0.6 beats keeping 0.2, 0.4, 0.8 or all of the units.
test_acc(dropout=0.4, width=53) &gt; test_acc(dropout=0.8, width=160) and test_acc(dropout=0.4, width=53) &gt; test_acc(dropout=0.6, width=80) and test_acc(dropout=0.4, width=53) &gt; test_acc(dropout=0.2, width=40) and test_acc(dropout=0.4, width=53) &gt; test_acc(dropout=0, width=32)
With dropout=0.4 and width=53, test_acc was 0.0004 lower than with dropout=0.2 and width=40 (98.75% interval 0.0038 higher to 0.0046 lower; 10 seeds; the deciding one of 4 checks), which leaves open whether it is higher.
test_acc(dropout=0.4, width=53) &gt; test_acc(dropout=0.8, width=160): difference 0.0015, 98.75% interval −0.0027 to 0.0057, true if &gt; 0 (paired t)
test_acc(dropout=0.4, width=53) &gt; test_acc(dropout=0.6, width=80): difference 0.0009, 98.75% interval −0.0032 to 0.0051, true if &gt; 0 (paired t)
test_acc(dropout=0.4, width=53) &gt; test_acc(dropout=0.2, width=40): difference −0.0004, 98.75% interval −0.0046 to 0.0038, true if &gt; 0 (paired t)
test_acc(dropout=0.4, width=53) &gt; test_acc(dropout=0, width=32): difference 0.0061, 98.75% interval 0.0020 to 0.0102, true if &gt; 0 (paired t)
The estimate is too close to the threshold for even 250 seeds to settle it. To claim a tie, write == with a tolerance of about 0.0062.
Keeping 0.6 beats no dropout, but from 0.2 to 0.8 the accuracies are too close to rank.
reprocheck verify claims/dropout-rates.yaml -k best-keep-at-fixed-size</skipped>
    </testcase>
    <testcase classname="claims/dropout-rates.yaml" name="longer-overfits-more" file="claims/dropout-rates.yaml">
      <system-out>Without dropout, the gap between test and training loss grows from epoch 30 to epoch 300.
loss_gap_growth(dropout=0) &gt; 0
loss_gap_growth(dropout=0) was 0.092 (97.5% interval 0.082 to 0.103; 10 seeds), so it is above 0, as claimed.
loss_gap_growth(dropout=0) &gt; 0: difference 0.092, 97.5% interval 0.082 to 0.103, true if &gt; 0 (t)
We measure overfitting by the loss, since training accuracy soon reaches 1.
reprocheck verify claims/dropout-rates.yaml -k longer-overfits-more</system-out>
    </testcase>
    <testcase classname="claims/dropout-rates.yaml" name="dropout-curbs-long-training" file="claims/dropout-rates.yaml">
      <system-out>With dropout 0.5 that gap grows less.
loss_gap_growth(dropout=0.5) &lt; loss_gap_growth(dropout=0)
With dropout=0.5, loss_gap_growth was 0.029 lower than with dropout=0 (97.5% interval 0.014 to 0.044; 10 seeds), so it is lower, as claimed.
loss_gap_growth(dropout=0.5) &lt; loss_gap_growth(dropout=0): difference −0.029, 97.5% interval −0.044 to −0.014, true if &lt; 0 (paired t)
reprocheck verify claims/dropout-rates.yaml -k dropout-curbs-long-training</system-out>
    </testcase>
  </testsuite>
  <testsuite name="claims/dropout-regularisers.yaml" timestamp="2027-01-02T10:15:14" tests="3" failures="0" errors="0" skipped="3">
    <testcase classname="claims/dropout-regularisers.yaml" name="beats-l2" file="claims/dropout-regularisers.yaml">
      <skipped type="pytest.xfail" message="inconclusive: With dropout=0.5 and max_norm=3, test_acc was 0.010 higher than with weight_decay=1e-3 (95% interval 0.012 lower to 0.032 higher; 10 seeds), which leaves open whether it is higher.">Dropout with max-norm beats L2.
test_acc(dropout=0.5, max_norm=3) &gt; test_acc(weight_decay=1e-3)
With dropout=0.5 and max_norm=3, test_acc was 0.010 higher than with weight_decay=1e-3 (95% interval 0.012 lower to 0.032 higher; 10 seeds), which leaves open whether it is higher.
test_acc(dropout=0.5, max_norm=3) &gt; test_acc(weight_decay=1e-3): difference 0.010, 95% interval −0.012 to 0.032, true if &gt; 0 (paired t)
About 52 seeds would settle it, if the estimate stays where it is.
The two are usually level on digits. L2 falls behind in the rare run whose training becomes unstable near the end.

reprocheck verify claims/dropout-regularisers.yaml -k beats-l2</skipped>
    </testcase>
    <testcase classname="claims/dropout-regularisers.yaml" name="beats-max-norm" file="claims/dropout-regularisers.yaml">
      <skipped type="pytest.xfail" message="did not reproduce: With dropout=0.5 and max_norm=3, test_acc was 0.0026 lower than with max_norm=1 (95% interval 0.0005 to 0.0047; 10 seeds), so it is not higher, contrary to the claim.">Dropout with max-norm beats max-norm alone.
test_acc(dropout=0.5, max_norm=3) &gt; test_acc(max_norm=1)
With dropout=0.5 and max_norm=3, test_acc was 0.0026 lower than with max_norm=1 (95% interval 0.0005 to 0.0047; 10 seeds), so it is not higher, contrary to the claim.
test_acc(dropout=0.5, max_norm=3) &gt; test_acc(max_norm=1): difference −0.0026, 95% interval −0.0047 to −0.0005, true if &gt; 0 (paired t)
On digits a tight max-norm does about as well without dropout.
reprocheck verify claims/dropout-regularisers.yaml -k beats-max-norm</skipped>
    </testcase>
    <testcase classname="claims/dropout-regularisers.yaml" name="beats-dropout-with-l2" file="claims/dropout-regularisers.yaml">
      <skipped type="pytest.xfail" message="did not reproduce: With max_norm=3, test_acc(dropout=0.5) was 0.0028 lower than with weight_decay=1e-5 (95% interval 0.0009 to 0.0047; 10 seeds), so it is not higher, contrary to the claim.">Dropout with max-norm beats dropout with L2.
test_acc(dropout=0.5, max_norm=3) &gt; test_acc(dropout=0.5, weight_decay=1e-5)
With max_norm=3, test_acc(dropout=0.5) was 0.0028 lower than with weight_decay=1e-5 (95% interval 0.0009 to 0.0047; 10 seeds), so it is not higher, contrary to the claim.
test_acc(dropout=0.5, max_norm=3) &gt; test_acc(dropout=0.5, weight_decay=1e-5): difference −0.0028, 95% interval −0.0047 to −0.0009, true if &gt; 0 (paired t)
On digits the two are nearly level, and L2 is if anything ahead.
reprocheck verify claims/dropout-regularisers.yaml -k beats-dropout-with-l2</skipped>
    </testcase>
  </testsuite>
  <testsuite name="claims/dropout-ridge.yaml" timestamp="2027-01-02T10:15:14" tests="2" failures="0" errors="0" skipped="0">
    <testcase classname="claims/dropout-ridge.yaml" name="dropout-is-ridge[dropout=0.2]" file="claims/dropout-ridge.yaml">
      <system-out>The expected loss under dropout 0.2 is the ridge loss, and both have the same minimum.
always(dropout_loss == ridge_loss) and always(fit_distance &lt; 1e-9)
dropout_loss == ridge_loss was true in 5 of 5 runs (the deciding one of 2 checks), as claimed.
always(dropout_loss == ridge_loss): broken in 0 of 5 runs (every run)
always(fit_distance &lt; 1e-9): broken in 0 of 5 runs (every run)
reprocheck verify claims/dropout-ridge.yaml -k 'dropout-is-ridge[dropout=0.2]'</system-out>
    </testcase>
    <testcase classname="claims/dropout-ridge.yaml" name="dropout-is-ridge[dropout=0.5]" file="claims/dropout-ridge.yaml">
      <system-out>The expected loss under dropout 0.5 is the ridge loss, and both have the same minimum.
always(dropout_loss == ridge_loss) and always(fit_distance &lt; 1e-9)
dropout_loss == ridge_loss was true in 5 of 5 runs (the deciding one of 2 checks), as claimed.
always(dropout_loss == ridge_loss): broken in 0 of 5 runs (every run)
always(fit_distance &lt; 1e-9): broken in 0 of 5 runs (every run)
reprocheck verify claims/dropout-ridge.yaml -k 'dropout-is-ridge[dropout=0.5]'</system-out>
    </testcase>
  </testsuite>
  <testsuite name="claims/dropout-variants.yaml" timestamp="2027-01-02T10:15:14" tests="8" failures="0" errors="0" skipped="3">
    <testcase classname="claims/dropout-variants.yaml" name="best-input-rate" file="claims/dropout-variants.yaml">
      <skipped type="pytest.xfail" message="did not reproduce: test_acc was highest at input_dropout=0; with input_dropout=0.2, it was 0.0087 lower than with input_dropout=0 (98.75% interval 0.0038 to 0.0136; 10 seeds; the deciding one of 2 checks), so it is not higher, contrary to the claim.">With half the hidden units dropped, dropping 0.2 of the inputs beats dropping none or half.
best(test_acc, input_dropout=[0, 0.2, 0.5]) in [0.2]
test_acc was highest at input_dropout=0; with input_dropout=0.2, it was 0.0087 lower than with input_dropout=0 (98.75% interval 0.0038 to 0.0136; 10 seeds; the deciding one of 2 checks), so it is not higher, contrary to the claim.
test_acc(input_dropout=0.2) &gt; test_acc(input_dropout=0): difference −0.0087, 98.75% interval −0.0136 to −0.0038, true if &gt; 0 (paired t)
test_acc(input_dropout=0.2) &gt; test_acc(input_dropout=0.5): difference 0.0244, 98.75% interval 0.0205 to 0.0284, true if &gt; 0 (paired t)
This is how summaries put it; the paper also keeps 0.9 and 0.7 of the inputs. Here any input dropout costs accuracy, perhaps because 64 pixels are less redundant than MNIST's 784.

reprocheck verify claims/dropout-variants.yaml -k best-input-rate</skipped>
    </testcase>
    <testcase classname="claims/dropout-variants.yaml" name="no-gain-on-tiny-sets" file="claims/dropout-variants.yaml">
      <skipped type="pytest.xfail" message="did not reproduce: With dropout=0.5, test_acc was 0.027 higher than with dropout=0 (98.3% interval 0.006 to 0.048; 20 seeds), so it is higher by more than 0.005, contrary to the claim.">With 30 training examples, dropout does not improve test accuracy.
test_acc(dropout=0.5) &lt;= test_acc(dropout=0)
With dropout=0.5, test_acc was 0.027 higher than with dropout=0 (98.3% interval 0.006 to 0.048; 20 seeds), so it is higher by more than 0.005, contrary to the claim.
test_acc(dropout=0.5) &lt;= test_acc(dropout=0): difference 0.027, 98.3% interval 0.006 to 0.048, true if ≤ 0.005 (paired t)
We read "no gain" as at most 0.005. Averaged over random subsets dropout helps even here, though on some subsets it hurts.

reprocheck verify claims/dropout-variants.yaml -k no-gain-on-tiny-sets</skipped>
    </testcase>
    <testcase classname="claims/dropout-variants.yaml" name="gain-rises-then-falls" file="claims/dropout-variants.yaml">
      <skipped type="pytest.xfail" message="inconclusive: test_acc(dropout=0.5) - test_acc(dropout=0) was highest at train_size=100; with train_size=100, it was 0.004 higher than with train_size=30 (99.5% interval 0.026 lower to 0.033 higher; 20 seeds; the deciding one of 4 checks), which leaves open whether it is higher.">Dropout's gain in test accuracy rises and then falls as the training set grows.
inverted_u(test_acc(dropout=0.5) - test_acc(dropout=0), train_size=[30, 100, 300, 1257])
test_acc(dropout=0.5) - test_acc(dropout=0) was highest at train_size=100; with train_size=100, it was 0.004 higher than with train_size=30 (99.5% interval 0.026 lower to 0.033 higher; 20 seeds; the deciding one of 4 checks), which leaves open whether it is higher.
[test_acc(dropout=0.5) - test_acc(dropout=0) at train_size=100] &gt; [test_acc(dropout=0.5) - test_acc(dropout=0) at train_size=30]: difference 0.004, 99.5% interval −0.026 to 0.033, true if &gt; 0 (paired t)
[test_acc(dropout=0.5) - test_acc(dropout=0) at train_size=100] &gt; [test_acc(dropout=0.5) - test_acc(dropout=0) at train_size=1257]: difference 0.024, 99.5% interval 0.011 to 0.037, true if &gt; 0 (paired t)
[test_acc(dropout=0.5) - test_acc(dropout=0) at train_size=300] &gt; [test_acc(dropout=0.5) - test_acc(dropout=0) at train_size=30]: difference −0.010, 99.5% interval −0.037 to 0.017, true if &gt; 0 (paired t)
[test_acc(dropout=0.5) - test_acc(dropout=0) at train_size=300] &gt; [test_acc(dropout=0.5) - test_acc(dropout=0) at train_size=1257]: difference 0.0107, 99.5% interval 0.0041 to 0.0174, true if &gt; 0 (paired t)
The estimate is too close to the threshold for even 500 seeds to settle it. To claim a tie, write == with a tolerance of about 0.04.
The fall is clear. The rise from 30 examples is small beside the spread between subsets.
reprocheck verify claims/dropout-variants.yaml -k gain-rises-then-falls</skipped>
    </testcase>
    <testcase classname="claims/dropout-variants.yaml" name="less-data-overfits-more" file="claims/dropout-variants.yaml">
      <system-out>Without dropout, the gap between training and test accuracy grows as the training set shrinks.
decreasing(gap(dropout=0), train_size=[30, 100, 300, 1257])
With train_size=100, gap(dropout=0) was 0.16 lower than with train_size=30 (99.16% interval 0.02 to 0.30; 5 seeds; the deciding one of 3 checks), so it is lower, as claimed.
gap(dropout=0, train_size=100) &lt; gap(dropout=0, train_size=30): difference −0.16, 99.16% interval −0.30 to −0.02, true if &lt; 0 (paired t)
gap(dropout=0, train_size=300) &lt; gap(dropout=0, train_size=100): difference −0.075, 99.16% interval −0.115 to −0.035, true if &lt; 0 (paired t)
gap(dropout=0, train_size=1257) &lt; gap(dropout=0, train_size=300): difference −0.037, 99.16% interval −0.056 to −0.017, true if &lt; 0 (paired t)
reprocheck verify claims/dropout-variants.yaml -k less-data-overfits-more</system-out>
    </testcase>
    <testcase classname="claims/dropout-variants.yaml" name="dropout-curbs-small-sets" file="claims/dropout-variants.yaml">
      <system-out>With 100 training examples, dropout narrows that gap.
gap(dropout=0.5) &lt; gap(dropout=0)
With dropout=0.5, gap was 0.031 lower than with dropout=0 (98.3% interval 0.013 to 0.049; 10 seeds), so it is lower, as claimed.
gap(dropout=0.5) &lt; gap(dropout=0): difference −0.031, 98.3% interval −0.049 to −0.013, true if &lt; 0 (paired t)
reprocheck verify claims/dropout-variants.yaml -k dropout-curbs-small-sets</system-out>
    </testcase>
    <testcase classname="claims/dropout-variants.yaml" name="fifty-samples-match-scaling" file="claims/dropout-variants.yaml">
      <system-out>Averaging 50 sampled networks matches weight scaling.
sampled_acc == test_acc
sampled_acc was 0.0004 higher than test_acc (97.5% interval 0.0020 lower to 0.0027 higher; 10 seeds), so they differ by at most 0.005, as claimed.
sampled_acc == test_acc: difference 0.0004, 97.5% interval −0.0020 to 0.0027, true if within ±0.005 (paired t)
We read "matches" as within 0.005.
reprocheck verify claims/dropout-variants.yaml -k fifty-samples-match-scaling</system-out>
    </testcase>
    <testcase classname="claims/dropout-variants.yaml" name="one-sample-is-worse" file="claims/dropout-variants.yaml">
      <system-out>One sampled network is less accurate than weight scaling.
sampled_acc &lt; test_acc
sampled_acc was 0.0178 lower than test_acc (97.5% interval 0.0121 to 0.0234; 5 seeds), so it is lower, as claimed.
sampled_acc &lt; test_acc: difference −0.0178, 97.5% interval −0.0234 to −0.0121, true if &lt; 0 (paired t)
reprocheck verify claims/dropout-variants.yaml -k one-sample-is-worse</system-out>
    </testcase>
    <testcase classname="claims/dropout-variants.yaml" name="gaussian-as-good" file="claims/dropout-variants.yaml">
      <system-out>Gaussian noise of the same mean and variance does as well as dropping units, or better.
test_acc(noise="gaussian") &gt;= test_acc(noise="bernoulli")
With noise='gaussian', test_acc was 0.0009 lower than with noise='bernoulli' (98.3% interval 0.0027 higher to 0.0046 lower; 10 seeds), so it is not lower by more than 0.005, as claimed.
test_acc(noise='gaussian') &gt;= test_acc(noise='bernoulli'): difference −0.0009, 98.3% interval −0.0046 to 0.0027, true if ≥ −0.005 (paired t)
We read "as well" as no more than 0.005 worse.
reprocheck verify claims/dropout-variants.yaml -k gaussian-as-good</system-out>
    </testcase>
  </testsuite>
  <testsuite name="claims/noisy-labels.yaml" timestamp="2027-01-02T10:15:14" tests="9" failures="0" errors="0" skipped="1">
    <testcase classname="claims/noisy-labels.yaml" name="plain-memorises" file="claims/noisy-labels.yaml">
      <system-out>The plain network fits every training label, the wrong ones too.
always(train_acc == 1)
train_acc == 1 was true in 5 of 5 runs, as claimed.
always(train_acc == 1): broken in 0 of 5 runs (every run)
reprocheck verify claims/noisy-labels.yaml -k plain-memorises</system-out>
    </testcase>
    <testcase classname="claims/noisy-labels.yaml" name="printed-plain-test" file="claims/noisy-labels.yaml">
      <system-out>The plain network's test accuracy is 0.713, as printed.
plausible(test_acc, 0.713)
test_acc averaged 0.6942, and the published 0.713 lies 0.04 inside two standard deviations of that (98.75% interval 0.004 to 0.25; 5 seeds), so it is plausible for one run with a tolerance of 0.0005, as claimed.
plausible(test_acc, 0.713): distance beyond 2 sd −0.04, 98.75% interval −0.25 to 0, true if ≤ 0.0005 (noncentral t)
reprocheck verify claims/noisy-labels.yaml -k printed-plain-test</system-out>
    </testcase>
    <testcase classname="claims/noisy-labels.yaml" name="printed-regularised-train" file="claims/noisy-labels.yaml">
      <system-out>With dropout and weight decay, training accuracy is 0.83, as printed.
plausible(train_acc(dropout=0.5, weight_decay=0.01), 0.83)
train_acc(dropout=0.5, weight_decay=0.01) averaged 0.836, and the published 0.83 lies 0.020 inside two standard deviations of that (98.75% interval 0.004 to 0.108; 5 seeds), so it is plausible for one run with a tolerance of 0.005, as claimed.
plausible(train_acc(dropout=0.5, weight_decay=0.01), 0.83): distance beyond 2 sd −0.020, 98.75% interval −0.108 to −0.004, true if ≤ 0.005 (noncentral t)
reprocheck verify claims/noisy-labels.yaml -k printed-regularised-train</system-out>
    </testcase>
    <testcase classname="claims/noisy-labels.yaml" name="printed-regularised-test" file="claims/noisy-labels.yaml">
      <system-out>With dropout and weight decay, test accuracy is 0.85, as printed.
plausible(test_acc(dropout=0.5, weight_decay=0.01), 0.85)
test_acc(dropout=0.5, weight_decay=0.01) averaged 0.8465, and the published 0.85 lies 0.036 inside two standard deviations of that (98.75% interval 0.011 to 0.170; 5 seeds), so it is plausible for one run with a tolerance of 0.005, as claimed.
plausible(test_acc(dropout=0.5, weight_decay=0.01), 0.85): distance beyond 2 sd −0.036, 98.75% interval −0.170 to −0.011, true if ≤ 0.005 (noncentral t)
reprocheck verify claims/noisy-labels.yaml -k printed-regularised-test</system-out>
    </testcase>
    <testcase classname="claims/noisy-labels.yaml" name="both-help" file="claims/noisy-labels.yaml">
      <system-out>Dropout and weight decay together raise test accuracy and lower training accuracy.
test_acc(dropout=0.5, weight_decay=0.01) &gt; test_acc and train_acc(dropout=0.5, weight_decay=0.01) &lt; train_acc
train_acc(dropout=0.5, weight_decay=0.01) was 0.164 lower than train_acc (99.37% interval 0.134 to 0.194; 5 seeds; the deciding one of 2 checks), so it is lower, as claimed.
test_acc(dropout=0.5, weight_decay=0.01) &gt; test_acc: difference 0.152, 99.37% interval 0.125 to 0.180, true if &gt; 0 (paired t)
train_acc(dropout=0.5, weight_decay=0.01) &lt; train_acc: difference −0.164, 99.37% interval −0.194 to −0.134, true if &lt; 0 (paired t)
reprocheck verify claims/noisy-labels.yaml -k both-help</system-out>
    </testcase>
    <testcase classname="claims/noisy-labels.yaml" name="dropout-alone-helps" file="claims/noisy-labels.yaml">
      <system-out>Dropout alone raises test accuracy.
test_acc(dropout=0.5) &gt; test_acc
test_acc(dropout=0.5) was 0.077 higher than test_acc (98.75% interval 0.063 to 0.090; 5 seeds), so it is higher, as claimed.
test_acc(dropout=0.5) &gt; test_acc: difference 0.077, 98.75% interval 0.063 to 0.090, true if &gt; 0 (paired t)
reprocheck verify claims/noisy-labels.yaml -k dropout-alone-helps</system-out>
    </testcase>
    <testcase classname="claims/noisy-labels.yaml" name="decay-alone-helps" file="claims/noisy-labels.yaml">
      <system-out>Weight decay alone raises test accuracy.
test_acc(weight_decay=0.01) &gt; test_acc
test_acc(weight_decay=0.01) was 0.140 higher than test_acc (98.75% interval 0.116 to 0.165; 5 seeds), so it is higher, as claimed.
test_acc(weight_decay=0.01) &gt; test_acc: difference 0.140, 98.75% interval 0.116 to 0.165, true if &gt; 0 (paired t)
reprocheck verify claims/noisy-labels.yaml -k decay-alone-helps</system-out>
    </testcase>
    <testcase classname="claims/noisy-labels.yaml" name="decay-does-more" file="claims/noisy-labels.yaml">
      <system-out>Weight decay alone gives more of the gain than dropout alone.
test_acc(weight_decay=0.01) &gt; test_acc(dropout=0.5)
With weight_decay=0.01, test_acc was 0.064 higher than with dropout=0.5 (98.75% interval 0.033 to 0.094; 5 seeds), so it is higher, as claimed.
test_acc(weight_decay=0.01) &gt; test_acc(dropout=0.5): difference 0.064, 98.75% interval 0.033 to 0.094, true if &gt; 0 (paired t)
reprocheck verify claims/noisy-labels.yaml -k decay-does-more</system-out>
    </testcase>
    <testcase classname="claims/noisy-labels.yaml" name="wider-gains-more-with-noise" file="claims/noisy-labels.yaml">
      <skipped type="pytest.xfail" message="did not reproduce: With width=128, gap(dropout=0) - gap(dropout=0.5) was 0.117 lower than with width=32 (99.37% interval 0.067 to 0.167; 5 seeds; the deciding one of 2 checks), so it is not higher, contrary to the claim.">Under label noise, dropout narrows the gap more as the network widens.
increasing(gap(dropout=0) - gap(dropout=0.5), width=[32, 128, 512])
With width=128, gap(dropout=0) - gap(dropout=0.5) was 0.117 lower than with width=32 (99.37% interval 0.067 to 0.167; 5 seeds; the deciding one of 2 checks), so it is not higher, contrary to the claim.
[gap(dropout=0) - gap(dropout=0.5) at width=128] &gt; [gap(dropout=0) - gap(dropout=0.5) at width=32]: difference −0.117, 99.37% interval −0.167 to −0.067, true if &gt; 0 (paired t)
[gap(dropout=0) - gap(dropout=0.5) at width=512] &gt; [gap(dropout=0) - gap(dropout=0.5) at width=128]: difference −0.045, 99.37% interval −0.086 to −0.004, true if &gt; 0 (paired t)
It is reversed here too. Dropout stops a narrow network from memorising the labels, but not a wide one.
reprocheck verify claims/noisy-labels.yaml -k wider-gains-more-with-noise</skipped>
    </testcase>
  </testsuite>
</testsuites>
