"""pandas_timer.py FILE.csv: times pandas.read_csv on it, in CPU time. Prints JSON."""

import json
import sys
import time

import pandas as pd


def time_peer(file: str) -> dict[str, float]:
    reading = []
    for _ in range(5):
        start = time.process_time()
        table = pd.read_csv(file)
        reading.append(1000 * (time.process_time() - start))
    return {"ms": min(reading), "rows": len(table), "columns": len(table.columns)}


if __name__ == "__main__":
    print(json.dumps(time_peer(sys.argv[1])))
