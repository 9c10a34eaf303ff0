"""Path tracing: the time that each renderer takes to reach the same error.

That time is in proportion to its seconds times its relative variance. The variance is measured
between rounds, which have different seeds, so no converged picture is needed.
"""

import argparse
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from benchmarks.jobs import Bench, Disagreement, run_once
from benchmarks.light_scenes import write_light_scenes
from benchmarks.meshes import Mesh
from benchmarks.results import Row, Series

HERE = Path(__file__).resolve().parent
SAMPLES = "64"
TARGETS = {"Cycles": 4, "OSPRay": 2}
MOST_MEAN_DIFFERENCE = 0.02

Run = tuple[float, NDArray[np.float64]]  # Its seconds, and its picture from the bottom up.


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--ospray", type=Path, help="libospray.so of OSPRay 3 (default: left out)")


def run_nestray(scene: str, seed: int, side: int, bench: Bench) -> Run:
    seconds, _ = run_once([str(bench.program), f"{scene}.txt", "lit.pfm", "--samples", SAMPLES,
                           "--seed", str(seed), "--threads", str(bench.threads)], bench.folder)
    floats = np.frombuffer((bench.folder / "lit.pfm").read_bytes()[-12 * side * side:], "<f4")
    return seconds, floats.reshape(side, side, 3).astype(np.float64)


def run_peer(command: list[str], scene: str, seed: int, bench: Bench) -> Run:
    output = bench.folder / "lit.npz"
    output.unlink(missing_ok=True)
    # Debian's Blender looks for Debian's Python on the path.
    subprocess.run([*command, f"{scene}.json", SAMPLES, str(seed), str(bench.threads), str(output)],
                   cwd=bench.folder, check=True, capture_output=True,
                   env={**os.environ, "PATH": "/usr/bin:/bin"})
    with np.load(output) as result:
        return float(result["seconds"]), result["picture"]


def peers_for(scene: str, options: argparse.Namespace) -> dict[str, list[str]]:
    peers = {}
    if blender := shutil.which("blender"):
        peers["Cycles"] = [blender, "-b", "--factory-startup", "--python-exit-code", "1", "-P",
                           str(HERE / "light_cycles.py"), "--"]
    # OSPRay's shadow rays pass through glass, so its caustic is another picture.
    if options.ospray and scene != "caustic":
        peers["OSPRay"] = [sys.executable, "-B", str(HERE / "light_ospray.py"),
                           str(options.ospray.resolve())]
    return peers


def light_rows(mesh: Mesh, options: argparse.Namespace, bench: Bench) -> Iterator[Row]:
    side = 32 if options.quick else 256
    for scene in write_light_scenes(mesh, side, bench.folder):
        peers = peers_for(scene, options) if bench.has_peers else {}
        runs: dict[str, list[Run]] = {engine: [] for engine in ("nestray", *peers)}
        for seed in range(max(bench.rounds, 2)):
            runs["nestray"].append(run_nestray(scene, seed, side, bench))
            for engine, command in peers.items():
                runs[engine].append(run_peer(command, scene, seed, bench))
        pictures = {engine: np.array([run[1] for run in own]) for engine, own in runs.items()}
        seconds = {engine: Series([run[0] for run in own], "s") for engine, own in runs.items()}
        mean = np.concatenate(list(pictures.values())).mean(axis=0)
        errors = {engine: float((own.var(axis=0, ddof=1) / (mean**2 + 0.01)).mean())
                  for engine, own in pictures.items()}
        costs = {engine: f"{seconds[engine]}, error {errors[engine]:.2g}" for engine in runs}
        if not peers:
            yield Row(f"{scene}, path traced", costs["nestray"], "", seconds["nestray"].median(),
                      unit=" s")
        for engine in peers:
            difference = abs(pictures[engine].mean() / pictures["nestray"].mean() - 1)
            if not difference <= MOST_MEAN_DIFFERENCE:
                raise Disagreement(f"{engine}'s {scene} differs in its mean by {difference:.1%}")
            yield Row(f"{scene}, to equal error, against {engine}", costs["nestray"], costs[engine],
                      seconds[engine].over(seconds["nestray"]) * errors[engine] / errors["nestray"],
                      TARGETS[engine], is_comparison=True)
