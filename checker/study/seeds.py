"""Which seeds a claim may use."""

from collections.abc import Sequence
from dataclasses import dataclass

from checker.base import limits
from checker.base.errors import UserError
from checker.study.schema import SeedRange, Seeds

FEWEST, MOST, FIRST = 10, 40, 1


@dataclass(frozen=True)
class SeedOptions:
    """What the command line says about seeds."""

    first: int | None = None
    most: int | None = None


@dataclass(frozen=True)
class SeedBudget:
    seeds: Sequence[int]  # all that the claim may use, in order
    fewest: int  # how many it starts with


def seed_budget(study: Seeds, claim: Seeds | None, options: SeedOptions) -> SeedBudget:
    """The defaults, overridden by the study, then the claim, then the command line."""
    chosen = study if claim is None else claim
    if isinstance(chosen, list):
        if len(set(chosen)) < len(chosen):
            raise UserError("A seed is listed twice, and would count as two runs.")
        return SeedBudget(tuple(chosen), len(chosen))
    fewest, most = FEWEST, MOST
    for layer in (study, claim):
        if isinstance(layer, SeedRange):
            if layer.min and layer.max and layer.min > layer.max:
                raise UserError(f"`seeds` has min {layer.min} above max {layer.max}.")
            most = layer.max or max(most, layer.min or 0)
            fewest = layer.min or min(fewest, most)
        elif layer is not None:
            fewest = most = layer if isinstance(layer, int) else len(layer)
    if options.most is not None:
        if options.most > limits.SEEDS:
            raise UserError(f"--max-seeds is over the limit of {limits.SEEDS:,}.")
        fewest, most = min(fewest, options.most), options.most
    first = _first(study, claim, options.first)
    if not 0 <= first <= 2**32 - most:
        raise UserError(f"Seeds from {first} would leave the range that NumPy accepts, 0 to {2**32 - 1}.")
    return SeedBudget(range(first, first + most), fewest)


def _first(study: Seeds, claim: Seeds | None, wanted: int | None) -> int:
    """A claim on seeds of its own keeps its distance from the study's, so that it stays on other seeds."""
    of_study = study.first if isinstance(study, SeedRange) and study.first is not None else FIRST
    of_claim = claim.first if isinstance(claim, SeedRange) and claim.first is not None else of_study
    return of_claim if wanted is None else wanted + of_claim - of_study
