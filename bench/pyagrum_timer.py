"""pyagrum_timer.py FILE.bif SEED [PROGRAM]: draws evidence, and times pyAgrum on it. Prints JSON.

With PROGRAM, it times that command line instead, since pyAgrum cannot solve the hardest networks.
"""

import json
import os
import random
import statistics
import subprocess
import sys
import time

import pyagrum as gum

Evidence = dict[str, str]


def draw_case(network: gum.BayesNet, observed: list[str], luck: random.Random) -> Evidence:
    states: Evidence = {}
    for node in network.topologicalOrder():
        variable = network.variable(node)
        given = {network.variable(parent).name(): states[network.variable(parent).name()] for parent in network.parents(node)}
        weights = network.cpt(node).extract(given).tolist() if given else network.cpt(node).tolist()
        states[variable.name()] = luck.choices(variable.labels(), weights)[0]
    return {name: states[name] for name in observed}


def draw_cases(network: gum.BayesNet, seed: int, repeats: int) -> list[list[Evidence]]:
    """For a tenth of the nodes, three times over, and for the leaves."""
    luck = random.Random(seed)
    names = sorted(network.names())
    leaves = [name for name in names if not network.children(name)]
    sets = [*(luck.sample(names, round(len(names) / 10)) for _ in range(3)), leaves]
    return [[draw_case(network, observed, luck) for _ in range(repeats)] for observed in sets]


def time_peer(file: str, seed: int) -> dict[str, object]:
    opening = []
    for _ in range(5):
        start = time.perf_counter()
        network = gum.loadBN(file)
        opening.append(1000 * (time.perf_counter() - start))
    cases = []
    for group in draw_cases(network, seed, 4):
        engine = gum.LazyPropagation(network)
        engine.setNumberOfThreads(1)
        for turn, evidence in enumerate(group):
            start = time.perf_counter()
            engine.setEvidence(evidence) if turn == 0 else engine.updateEvidence(evidence)
            posteriors = {name: engine.posterior(name) for name in network.names()}
            elapsed = 1000 * (time.perf_counter() - start)
            # The first builds the junction tree, and is not counted.
            if turn > 0:
                firsts = {name: posterior.tolist()[0] for name, posterior in posteriors.items()}
                cases.append({"evidence": evidence, "ms": elapsed, "firsts": firsts})
    return {"openMs": statistics.median(opening), "cases": cases}


def time_program(file: str, seed: int, program: str) -> dict[str, object]:
    slowest = largest = 0.0
    for evidence in [{}, *(group[0] for group in draw_cases(gum.loadBN(file), seed, 1))]:
        findings = [f"--evidence={name}={state}" for name, state in evidence.items()]
        start = time.perf_counter()
        child = subprocess.Popen([program, "solve", file, "--json", *findings], stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        if status != 0:
            sys.exit(f"{program} failed on {file}")
        slowest = max(slowest, 1000 * (time.perf_counter() - start))
        largest = max(largest, usage.ru_maxrss / 1000)
    return {"ms": slowest, "megabytes": largest}


if __name__ == "__main__":
    gum.setNumberOfThreads(1)
    path, seed_text, *rest = sys.argv[1:]
    print(json.dumps(time_program(path, int(seed_text), rest[0]) if rest else time_peer(path, int(seed_text))))
