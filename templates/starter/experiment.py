import random
import statistics


def run(seed: int, samples: int) -> dict[str, float]:
    """Estimate the mean of a standard normal. Replace this with your own training."""
    generator = random.Random(seed)
    estimate = statistics.fmean(generator.gauss(0, 1) for _ in range(samples))
    return {"error": abs(estimate)}
