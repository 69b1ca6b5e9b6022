import random


def run(seed, x):
    y = x + random.Random(f"{seed} {x}").gauss(0, 0.1)
    return {"y": y, "curve": [0, y / 2, y]}
