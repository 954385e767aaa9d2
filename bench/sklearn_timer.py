"""sklearn_timer.py FOLDS FILE: times scikit-learn's LDA on one thread, with its faster solver. Prints milliseconds.

The file is ARFF with numbers and then the class. With 0 folds it fits all the rows and then predicts them.
"""

import sys
import time

import numpy as np
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.model_selection import StratifiedKFold
from threadpoolctl import threadpool_limits


def read_table(file: str) -> tuple[np.ndarray, np.ndarray]:
    with open(file, encoding="utf-8") as lines:
        rows = [line.strip().split(",") for line in lines if line.strip() and line[0] not in "%@"]
    classes = np.unique([row[-1] for row in rows], return_inverse=True)[1]
    return np.array([row[:-1] for row in rows], dtype=float), classes


def time_once(solver: str, folds: int, numbers: np.ndarray, classes: np.ndarray) -> float:
    start = time.process_time()
    whole = [(slice(None), slice(None))]
    for fitted, tested in StratifiedKFold(folds, shuffle=True, random_state=1).split(numbers, classes) if folds else whole:
        LinearDiscriminantAnalysis(solver=solver).fit(numbers[fitted], classes[fitted]).predict_proba(numbers[tested])
    return 1000 * (time.process_time() - start)


if __name__ == "__main__":
    table = read_table(sys.argv[2])
    with threadpool_limits(1):
        print(min(time_once(solver, int(sys.argv[1]), *table) for solver in ["svd", "lsqr"] for _ in range(3)))
