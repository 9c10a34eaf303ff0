"""Whole processes, from reading the scene to writing the PNG."""

import os
import re
import statistics
import subprocess
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks.results import Row, Series
from benchmarks.scenes import HEIGHT, WIDTH

# Past its last bounce Tachyon sees the background, where the others see black: up to 4 levels.
SAME_COLOUR = {"POV-Ray": 2, "Tachyon": 5}
# The peers' fixed epsilons lose the smallest spheres' shadows.
LEAST_PERCENT_ALIKE = 97.0

SPEED_TARGETS = {("mesh", "POV-Ray"): 30, ("mesh", "Tachyon"): 8,
                 ("sphereflake", "POV-Ray"): 30, ("sphereflake", "Tachyon"): 8,
                 ("fine-mesh", "POV-Ray"): 20, ("fine-mesh", "Tachyon"): 6,
                 ("field", "POV-Ray"): 10, ("plate", "POV-Ray"): 25}


class Disagreement(Exception):
    """Two engines did different work, so their times cannot be compared."""


@dataclass
class Bench:
    program: Path
    folder: Path
    rounds: int
    threads: int
    has_peers: bool


@dataclass
class Cost:
    seconds: Series
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds}, {self.megabytes:.0f} MB"


Costs = dict[tuple[str, str], Cost]  # By scene and engine.


def commands_for(scene: str, bench: Bench) -> dict[str, list[str]]:
    threads = str(bench.threads)
    commands = {"nestray": [str(bench.program), f"{scene}.txt", f"{scene}-nestray.png",
                            "--threads", threads]}
    if bench.has_peers and (scene, "POV-Ray") in SPEED_TARGETS:
        commands["POV-Ray"] = ["povray", f"{scene}.pov", f"+O{scene}-POV-Ray.png", f"+W{WIDTH}",
                               f"+H{HEIGHT}", f"+WT{threads}", "-D", "-A", "-V", "+FN",
                               "File_Gamma=1.0"]
    if bench.has_peers and (bench.folder / f"{scene}.dat").exists():
        commands["Tachyon"] = ["tachyon-nox", f"{scene}.dat", "-o", f"{scene}-Tachyon.png",
                               "-format", "PNG", "-numthreads", threads, "-V"]
    return commands


def run_once(command: list[str], folder: Path) -> tuple[float, float]:
    """Memory comes from GNU time, since a child of this process would start out as large as it."""
    start = time.perf_counter()
    subprocess.run(["time", "-f", "%M", "-o", "memory", *command], cwd=folder, check=True,
                   capture_output=True)
    return time.perf_counter() - start, int((folder / "memory").read_text()) / 1024


def costs_of(scenes: list[str], bench: Bench) -> Costs:
    """Each round runs every engine on every scene, so that any two can be compared."""
    commands = {(scene, engine): command for scene in scenes
                for engine, command in commands_for(scene, bench).items()}

    def draw(scene: str, engine: str) -> tuple[float, float]:
        # A peer may exit with 0 when it fails, and an older picture must not stand in for its own.
        picture = bench.folder / f"{scene}-{engine}.png"
        picture.unlink(missing_ok=True)
        cost = run_once(commands[scene, engine], bench.folder)
        if not picture.exists():
            raise Disagreement(f"{engine} drew no picture of {scene}")
        return cost

    rounds = [[draw(*key) for key in commands] for _ in range(bench.rounds)]
    return {key: Cost(Series([seconds for seconds, _ in runs], "s"), max(size for _, size in runs))
            for key, runs in zip(commands, zip(*rounds))}


def percent_alike(scene: str, engine: str, folder: Path) -> float:
    ours, theirs = (np.asarray(Image.open(folder / f"{scene}-{name}.png").convert("RGB"), dtype=int)
                    for name in ("nestray", engine))
    percent = float(100 * (abs(ours - theirs).max(axis=2) <= SAME_COLOUR[engine]).mean())
    if percent < LEAST_PERCENT_ALIKE:
        raise Disagreement(f"{engine} drew another picture of {scene}: {percent:.1f}% is alike")
    return percent


def peer_rows(costs: Costs, folder: Path) -> Iterator[Row]:
    for (scene, engine), theirs in costs.items():
        if engine != "nestray":
            ours = costs[scene, "nestray"]
            alike = f"{percent_alike(scene, engine, folder):.2f}% alike"
            yield Row(f"{scene}, against {engine}", str(ours), f"{theirs}, {alike}",
                      theirs.seconds.over(ours.seconds), SPEED_TARGETS.get((scene, engine)),
                      is_comparison=True)


def growth_rows(costs: Costs) -> Iterator[Row]:
    ours = {scene: cost for (scene, engine), cost in costs.items() if engine == "nestray"}
    for scene, most in (("fine-mesh", 200), ("deep", 30), ("lamps", 50), ("field", 350),
                        ("cut-fractal", 60)):
        if scene in ours:
            yield Row(f"{scene}, memory", str(ours[scene]), "", ours[scene].megabytes, most, True,
                      " MB")
    for scene, other, most in (("deep", "sphereflake", 2), ("field", "field-tenth", 12),
                               ("fine-plate", "plate", 3)):
        if scene in ours and other in ours:
            yield Row(f"{scene}, time over {other}'s", str(ours[scene]), str(ours[other]),
                      ours[scene].seconds.over(ours[other].seconds), most, True)
    for label, key, most in (("field-tenth", ("field-tenth", "nestray"), 12),
                             ("POV-Ray", ("field", "POV-Ray"), 1)):
        if "field" in ours and key in costs:
            yield Row(f"field, memory over {label}'s", f"{ours['field'].megabytes:.0f} MB",
                      f"{costs[key].megabytes:.0f} MB",
                      ours["field"].megabytes / costs[key].megabytes, most, True)


def example_rows(is_quick: bool, bench: Bench) -> Iterator[Row]:
    """The scenes that a newcomer renders first, at their own settings."""
    for name in ("table", "forest"):
        scene = Path(__file__).resolve().parents[2] / "scenes" / f"{name}.txt"
        command = [str(bench.program), str(scene), "example.png", "--threads", str(bench.threads),
                   *(["--size", "64x36"] if is_quick else [])]
        runs = [run_once(command, bench.folder) for _ in range(bench.rounds)]
        cost = Cost(Series([seconds for seconds, _ in runs], "s"), max(size for _, size in runs))
        yield Row(f"scenes/{name}.txt", str(cost), "", cost.seconds.median(), unit=" s")


def tracing_row(scene: str, bench: Bench) -> Row:
    def seconds(threads: int) -> float:
        command = [str(bench.program), f"{scene}.txt", "--stats", "--threads", str(threads)]
        stats = subprocess.run(command, cwd=bench.folder, check=True, capture_output=True,
                               text=True)
        return float(re.findall(r"trace ([0-9.]+)", stats.stdout)[0])

    two, one = (Series(list(values), "s")
                for values in zip(*((seconds(2), seconds(1)) for _ in range(3 * bench.rounds))))
    return Row(f"{scene}, tracing on two threads against one", str(two), str(one),
               one.over(two), 1.9)


def start_up_row(scene: Path, bench: Bench) -> Row:
    def milliseconds(words: list[str]) -> float:
        with subprocess.Popen([str(bench.program), *words], cwd=bench.folder,
                              stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as child:
            _, status, usage = os.wait4(child.pid, 0)
        if status != 0:
            raise subprocess.CalledProcessError(status, words)
        return 1000 * float(usage.ru_utime + usage.ru_stime)

    render = [str(scene), "small.png", "--size", "200x200", "--samples", "1"]
    pairs = [(milliseconds(render), milliseconds(["--version"])) for _ in range(20 * bench.rounds)]
    small, idle = (statistics.median(values) for values in zip(*pairs))
    return Row("a small picture, CPU time with start-up", f"{small:.1f} ms",
               f"`--version` {idle:.1f} ms", small, 10, True, " ms")
