"""The Sick-Sicker model, vectorized by hand, with the figures that `simulate` reports. Prints JSON."""

import json
import sys
import time

import numpy as np
from numpy_simulation import PERCENTS, Draws, worth_of

CYCLES = 75
PRICE = 100_000
BLOCK = 8192  # draws at a time, so that they stay in the cache

WEIGHTS = np.where(np.arange(CYCLES + 1) % 2 == 1, 2 / 3, 4 / 3)
WEIGHTS[[0, CYCLES]] = 1 / 3
WEIGHTS /= 1.03 ** np.arange(CYCLES + 1)


def time_in_states(hh: Draws, hs: Draws, sh: Draws, ss: Draws, sw: Draws, ww: Draws) -> Draws:
    """Discounted years when healthy, sick and worse, from the chances of moving between them."""
    years = np.zeros((3, hh.size))
    for first in range(0, hh.size, BLOCK):
        a, b, c, d, e, f = (each[first : first + BLOCK] for each in (hh, hs, sh, ss, sw, ww))
        healthy, sick, worse = np.ones(a.size), np.zeros(a.size), np.zeros(a.size)
        total = years[:, first : first + BLOCK]
        for weight in WEIGHTS:
            total[0] += weight * healthy
            total[1] += weight * sick
            total[2] += weight * worse
            healthy, sick, worse = healthy * a + sick * c, healthy * b + sick * d, sick * e + worse * f
    return years


def simulate(count: int, seed: int) -> dict[str, object]:
    start = time.perf_counter()
    random = np.random.default_rng(seed)
    rates = [random.gamma(shape, 1 / rate, count) for shape, rate in ((20, 1e4), (30, 200), (60, 120), (84, 800))]
    ratios = [random.lognormal(np.log(median), sd, count) for median, sd in ((3, 0.01), (10, 0.02), (0.6, 0.02))]
    prices = [random.gamma(*each, count) for each in ((100, 20), (177.8, 22.5), (225, 66.7), (73.5, 163.3), (86.2, 150.8))]
    utilities = [random.beta(*each, count) for each in ((200, 3), (130, 45), (230, 230), (300, 15))]
    (r_hd, r_hs, r_sh, r_sw), (hr_s, hr_w, hr_b) = rates, ratios
    (c_h, c_s, c_w, c_a, c_b), (u_h, u_s, u_w, u_a) = prices, utilities

    lives_h, lives_s, lives_w = np.exp(-r_hd), np.exp(-r_hd * hr_s), np.exp(-r_hd * hr_w)
    hs, sh = lives_h * -np.expm1(-r_hs), lives_s * -np.expm1(-r_sh)
    costs, effects = [], []
    for rate, extra in ((r_sw, 0), (r_sw * hr_b, c_b)):
        sw = lives_s * -np.expm1(-rate)
        healthy, sick, worse = time_in_states(lives_h - hs, hs, sh, lives_s - sh - sw, sw, lives_w)
        for treatment, utility in ((extra, u_s), (extra + c_a, u_a)):
            costs.append(healthy * c_h + sick * (c_s + treatment) + worse * (c_w + treatment))
            effects.append(healthy * u_h + sick * utility + worse * u_w)
    cost, effect = np.array(costs), np.array(effects)
    options = PRICE * effect - cost
    means = options.mean(axis=1)
    draws_ms = 1000 * (time.perf_counter() - start)

    return {
        "draws_ms": draws_ms,
        "means": means.tolist(),
        "errors": (options.std(axis=1, ddof=1) / count**0.5).tolist(),
        "percentiles": np.percentile(options, PERCENTS, axis=1).tolist(),
        "best": (np.bincount(options.argmax(axis=0), minlength=4) / count).tolist(),
        "evpi": float(options.max(axis=0).mean() - means.max()),
        "evppi": [worth_of(each, options) for each in rates + ratios + prices + utilities],
        "acceptability": [
            np.bincount((price * effect - cost).argmax(axis=0), minlength=4).tolist() for price in np.linspace(0, 3 * PRICE, 41)
        ],
    }


def main() -> None:
    times: list[tuple[float, object]] = []
    for seed in range(7):
        start = time.perf_counter()
        report = simulate(int(sys.argv[1]), seed)
        times.append((1000 * (time.perf_counter() - start), report["draws_ms"]))
    whole, draws = sorted(times[2:], key=lambda each: each[0])[2]
    print(json.dumps({**report, "ms": whole, "draws_ms": draws}))


main()
