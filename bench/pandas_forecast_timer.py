"""pandas_forecast_timer.py FILE.csv: times the fixed forecast in pandas, in CPU time. Prints JSON."""

import json
import sys
import time

import numpy as np
import pandas as pd


def fixed_error(file: str) -> float:
    """For a panel with no gaps, whose times count from 1."""
    rows = pd.read_csv(file, dtype={"unit": "category", "state": "category"}).sort_values(["unit", "time"])
    unit, when, state = rows["unit"].cat.codes.to_numpy(), rows["time"].to_numpy(), rows["state"].cat.codes.to_numpy()
    states, last = len(rows["state"].cat.categories), int(when.max())
    origin = int(0.8 * last)
    is_move = (unit[1:] == unit[:-1]) & (when[1:] == when[:-1] + 1) & (when[1:] <= origin)
    moves = np.bincount((state[:-1] * states + state[1:])[is_move], minlength=states**2).reshape(states, states)
    matrix = moves / moves.sum(axis=1, keepdims=True)
    counts = np.bincount(when * states + state).reshape(-1, states)
    ahead = [counts[origin] @ np.linalg.matrix_power(matrix, steps) for steps in range(1, last - origin + 1)]
    return float(np.abs(ahead - counts[origin + 1 :]).mean())


if __name__ == "__main__":
    start = time.process_time()
    error = fixed_error(sys.argv[1])
    print(json.dumps({"ms": 1000 * (time.process_time() - start), "error": error}))
