"""The model of launch.ts, vectorized by hand, with the figures that `simulate` reports. Prints JSON."""

import json
import sys
import time

import numpy as np
from numpy.typing import NDArray

Draws = NDArray[np.float64]
PERCENTS = [1, 5, 10, 25, 50, 75, 80, 90, 95, 99]
RANGES = 256


def worth_of(variable: Draws, options: Draws) -> float:
    """EVPPI from the options' means in ranges of equal width, which needs no sorting."""
    low, high = variable.min(), variable.max()
    ranges = ((variable - low) * ((RANGES - 1) / (high - low))).astype(np.intp)
    sums = np.array([np.bincount(ranges, weights=option, minlength=RANGES) for option in options])
    return float((sums.max(axis=0).sum() - sums.sum(axis=1).max()) / variable.size)


def simulate(count: int, seed: int) -> dict[str, object]:
    random = np.random.default_rng(seed)
    p_high = random.uniform(0.25, 0.65, count)
    p_rival = random.triangular(0.1, 0.35, 0.7, count)
    high = random.normal(1400, 200, count)
    low = random.lognormal(5.4, 0.3, count)
    launch_cost = random.triangular(400, 520, 750, count)
    test_cost = random.uniform(15, 55, count)

    kept = 1 - p_rival * (1 - 0.55)
    gain_high, gain_low = high * kept - launch_cost, low * kept - launch_cost
    after_good = p_high * 0.85 * gain_high + (1 - p_high) * 0.25 * gain_low
    after_bad = p_high * 0.15 * gain_high + (1 - p_high) * 0.75 * gain_low
    held = sum(after for after in (after_good, after_bad) if after.mean() > 0) - test_cost
    free = np.maximum(after_good, 0) + np.maximum(after_bad, 0) - test_cost
    options = np.array([after_good + after_bad, held, 0.2 * (p_high * high + (1 - p_high) * low)])

    means = options.mean(axis=1)
    return {
        "means": means.tolist(),
        "errors": (options.std(axis=1, ddof=1) / count**0.5).tolist(),
        "percentiles": np.percentile(options, PERCENTS, axis=1).tolist(),
        "histograms": [np.histogram(option, 50)[0].tolist() for option in options],
        "best": (np.bincount(options.argmax(axis=0), minlength=3) / count).tolist(),
        "evpi": float(np.maximum(np.maximum(options[0], options[2]), free).mean() - means.max()),
        "evppi": [worth_of(each, options) for each in (p_high, p_rival, high, low, launch_cost, test_cost)],
    }


def main() -> None:
    times: list[float] = []
    for seed in range(7):
        start = time.perf_counter()
        report = simulate(int(sys.argv[1]), seed)
        times.append(1000 * (time.perf_counter() - start))
    print(json.dumps({**report, "ms": sorted(times[2:])[2]}))


if __name__ == "__main__":
    main()
