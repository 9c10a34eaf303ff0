"""The kernel alone against Embree, through the program that kernel_main.cpp describes."""

import functools
import os
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass

from benchmarks.jobs import Bench, Disagreement
from benchmarks.results import Row, Series

# Floats and doubles may part ways on a ray that grazes an outline.
LEAST_SHARE_AGREEING = 0.999

LONGEST_ROUND_SECONDS = 90

# For camera and shadow rays, and for incoherent ones.
TARGETS = {"mesh": (1.5, 1.3), "fine-mesh": (1.2, 1.3), "sphereflake": (2.0, 2.0)}


@dataclass
class Entry:
    rays: str
    engine: str
    setting: str
    agreeing: float
    speed: Series


def printed_by_race(scene: str, bench: Bench) -> str:
    """Embree's AVX-512 code can hang, as kernel_embree.cpp explains."""
    command = [str(bench.program.with_name("nestray_kernel_bench")), f"{scene}.txt",
               str(bench.rounds)]
    run = functools.partial(subprocess.run, command, cwd=bench.folder, check=True,
                            capture_output=True, text=True)
    try:
        return run(timeout=LONGEST_ROUND_SECONDS * bench.rounds).stdout
    except subprocess.TimeoutExpired:
        print(f"warning: the kernels did not finish {scene}, so its rows keep Embree to AVX2",
              file=sys.stderr)
        return run(env={**os.environ, "EMBREE_SETTINGS": "max_isa=avx2"}).stdout


def race(scene: str, bench: Bench) -> list[Entry]:
    entries = []
    for line in printed_by_race(scene, bench).splitlines():
        rays, engine, setting, agreeing, *speeds = line.split("\t")
        if float(agreeing) < LEAST_SHARE_AGREEING:
            raise Disagreement(f"{engine} ({setting}) found other hits for the {rays} rays of "
                               f"{scene}: {float(agreeing):.2%} agree")
        entries.append(Entry(rays, engine, setting, float(agreeing),
                             Series([float(speed) for speed in speeds], "Mrays/s")))
    return entries


def fastest(entries: list[Entry], engine: str) -> Entry:
    return max((entry for entry in entries if entry.engine == engine),
               key=lambda entry: entry.speed.median())


def kernel_rows(scene: str, bench: Bench) -> Iterator[Row]:
    everything = race(scene, bench)
    for rays in ("camera", "shadow", "incoherent"):
        entries = [entry for entry in everything if entry.rays == rays]
        ours, *slower = (entry for entry in entries if entry.engine == "nestray")
        watertight, default = fastest(entries, "Embree"), fastest(entries, "Embree, default mode")
        others = "".join(f"; {entry.setting} {entry.speed.median():.3g}"
                         for entry in slower)
        yield Row(f"kernel, {scene}, {rays} rays, against Embree",
                  f"{ours.setting} {ours.speed}{others}",
                  f"{watertight.speed} ({watertight.setting}), {watertight.agreeing:.2%} alike; "
                  f"default mode {default.speed.median():.3g}",
                  ours.speed.over(watertight.speed), TARGETS[scene][rays == "incoherent"],
                  is_comparison=True)
