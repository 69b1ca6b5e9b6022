title: A stored study
seeds: 3
experiments:
  e: {python: train.py:run, params: {x: 0}}
claims:
  - id: rises
    assert: increasing(y, x=[0, 2])
  - id: falls
    assert: curve(x=2)[1] < curve[1]
    expect: fail
  - id: tasks
    assert: y > 1
    across: {x: [0, 2]}
    expect: inconclusive
