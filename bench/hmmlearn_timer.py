"""hmmlearn_timer.py FILE RUNS: times hmmlearn's Baum-Welch iteration and Viterbi on one thread. Prints JSON.

The file and the output are as for hidden_timer.cpp.
"""

import json
import sys
import time

import numpy as np
from hmmlearn.hmm import CategoricalHMM
from threadpoolctl import threadpool_limits


def model_of(given: dict, implementation: str) -> CategoricalHMM:
    states, kinds = np.shape(given["emissions"])
    model = CategoricalHMM(states, n_features=kinds, n_iter=1, init_params="", implementation=implementation)
    model.startprob_ = np.array(given["start"])
    model.transmat_ = np.array(given["transitions"])
    model.emissionprob_ = np.array(given["emissions"])
    return model


def timed(work, symbols: np.ndarray) -> tuple[float, object]:
    start = time.process_time()
    answer = work(symbols)
    return 1000 * (time.process_time() - start), answer


def measure(given: dict, runs: int) -> dict:
    symbols = np.array(given["symbols"]).reshape(-1, 1)
    # The slower implementation takes a minute on the largest case, so they are tried on a part of it.
    faster = min(["scaling", "log"], key=lambda name: timed(model_of(given, name).fit, symbols[:50_000])[0])
    fits = [timed(model_of(given, faster).fit, symbols) for _ in range(runs)]
    paths = [timed(model_of(given, faster).decode, symbols) for _ in range(runs)]
    fitted = fits[0][1]
    log_probability, path = paths[0][1]
    return {
        "baumWelch": [ms for ms, _ in fits],
        "viterbi": [ms for ms, _ in paths],
        "logLikelihood": fitted.monitor_.history[0],
        "reestimated": [*fitted.startprob_, *fitted.transmat_.flat, *fitted.emissionprob_.flat],
        "pathLogProbability": log_probability,
        "path": path.tolist(),
    }


if __name__ == "__main__":
    with open(sys.argv[1], encoding="utf-8") as file, threadpool_limits(1):
        print(json.dumps(measure(json.load(file), int(sys.argv[2]))))
