"""When a claim is looked at, how wide its intervals must be at each look, and when it gives up."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

import numpy as np
import scipy

HOPELESS = 0.04  # a claim gives up when its remaining seeds have less than this chance of settling it
EVERY_SEED_UP_TO = 40  # later looks are a fortieth further apart for each forty seeds


@dataclass(frozen=True)
class Schedule:
    fewest: int
    most: int

    @cached_property
    def looks(self) -> tuple[int, ...]:
        """The seed counts at which the claim is judged."""
        looks = [self.fewest]
        while looks[-1] < self.most:
            looks.append(min(looks[-1] + max(looks[-1] // EVERY_SEED_UP_TO, 1), self.most))
        return tuple(looks)

    def is_last(self, look: int) -> bool:
        return look == len(self.looks) - 1

    def growth(self, look: int) -> float:
        """How many times its present seeds a claim would have at the last look."""
        return self.most / self.looks[look]

    def alpha(self, overall: float) -> float:
        """The chance of a miss that each look may take, so that the chance of any miss is `overall`."""
        return overall if self.fewest == self.most else _alpha_per_look(self.looks, overall)


@lru_cache(maxsize=1024)
def _alpha_per_look(looks: tuple[int, ...], overall: float) -> float:
    """Pocock's constant boundary. The overall chance is nearly proportional to each look's, so scaling converges."""
    alpha = overall / math.sqrt(len(looks))
    for _ in range(4):
        alpha *= overall / chance_of_any_miss(looks, alpha)
    return float(f"{alpha:.2g}")  # so that reports can state it, and no platform's rounding changes it


def chance_of_any_miss(looks: tuple[int, ...], alpha: float) -> float:
    """For a normal mean, by Armitage, McPherson and Rowe's recursion.

    It follows the density of the standardised mean from look to look, on the paths that have not yet missed.
    """
    critical = -float(scipy.special.ndtri(alpha / 2))
    # The grid is finer than the narrowest step of the path, so that Gauss's rule integrates each step well.
    nodes, weights = _gauss_rule(math.ceil(critical) * 32)
    z, weights = nodes * critical, weights * critical
    mass, missed = weights * np.exp(-(z**2) / 2) / math.sqrt(2 * math.pi), alpha
    for before, after in pairwise(looks):
        kept = math.sqrt(min(before / after, 1 - 1 / (2 * EVERY_SEED_UP_TO + 1)))
        step = math.sqrt(1 - kept**2)
        missed += 2 * float(mass @ scipy.special.ndtr((kept * z - critical) / step))
        moves = np.exp(-(((z[:, None] - kept * z) / step) ** 2) / 2) / (step * math.sqrt(2 * math.pi))
        mass = weights * (moves @ mass)
    return missed


_gauss_rule = lru_cache(maxsize=8)(np.polynomial.legendre.leggauss)
