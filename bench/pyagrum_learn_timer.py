"""pyagrum_learn_timer.py NETWORK ROWS SEED OUT.csv: draws records, and times pyAgrum's searches on them.

Prints JSON. The columns are shuffled, so that their order says nothing of the arcs.
"""

import json
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path

import pyagrum as gum


def draw_records(network: gum.BayesNet, rows: int, file: Path) -> None:
    generator = gum.BNDatabaseGenerator(network)
    generator.drawSamples(rows)
    generator.setRandomVarOrder()
    generator.toCSV(str(file), False)
    # As names, so that no reader takes a state for a number or for a missing value.
    header, *lines = file.read_text().split()
    file.write_text("\n".join([header, *("s" + line.replace(",", ",s") for line in lines), ""]))


def time_search(file: Path, choose: Callable[[gum.BNLearner], object]) -> dict[str, object]:
    times: list[float] = []
    while len(times) < 5 and sum(times) < 1000:
        learner = gum.BNLearner(str(file))
        learner.setNumberOfThreads(1)
        learner.useScoreBIC()
        learner.useNoPrior()
        choose(learner)
        start = time.process_time()
        graph = learner.learnDAG()
        times.append(1000 * (time.process_time() - start))
    arcs = [[learner.nameFromId(end) for end in arc] for arc in graph.arcs()]
    return {"ms": statistics.median(times), "arcs": arcs}


def main(path: str, rows: str, seed: str, out: str) -> None:
    gum.setNumberOfThreads(1)
    gum.initRandom(int(seed))
    network = gum.loadBN(path)
    draw_records(network, int(rows), Path(out))
    found = {
        "truth": [[network.variable(end).name() for end in arc] for arc in network.arcs()],
        "climb": time_search(Path(out), gum.BNLearner.useGreedyHillClimbing),
        "tabu": time_search(Path(out), gum.BNLearner.useLocalSearchWithTabuList),
    }
    print(json.dumps(found))


if __name__ == "__main__":
    main(*sys.argv[1:])
