"""Inverse kinematics against Orocos KDL, through the program that reach_main.cpp describes."""

import argparse
import csv
import math
import random
import subprocess
from collections.abc import Iterator
from dataclasses import astuple, dataclass
from pathlib import Path

import numpy as np

from benchmarks.jobs import Bench
from benchmarks.results import Row, Series

MOST_PERCENT_UNSOLVED = 0.1
LEAST_SPEED_UP = 5

PANDA_HEIGHT = 0.333  # Metres up to its first joint, which its table leaves out.
CHAIN_COLUMNS = ["lower_rad", "upper_rad", "x", "y", "z", "roll_deg"]
POSE_COLUMNS = ["x", "y", "z", "qx", "qy", "qz", "qw"]

GENERATED_TARGETS = 2000
QUICK_TARGETS = 50


@dataclass
class Link:
    """A turn about z within limits, then a move, then a roll about x. Angles are radians."""

    low: float
    high: float
    x: float
    y: float
    z: float
    roll: float


@dataclass
class Arm:
    name: str
    height: float
    links: list[Link]
    targets: list[list[float]]  # Each as POSE_COLUMNS.


@dataclass
class Score:
    solved: int  # In the worst round.
    mean: Series
    longest: float  # Milliseconds.


def read_table(path: Path, columns: list[str]) -> list[list[float]]:
    with path.open(newline="") as file:
        try:
            rows = [[float(row[column]) for column in columns]
                    for row in csv.DictReader(file, delimiter="\t")]
        except (KeyError, TypeError, ValueError):
            rows = []
    if not rows:
        raise argparse.ArgumentTypeError(
            f"{path} should hold numbers in tab-separated columns named {', '.join(columns)}")
    return rows


class ReadPanda(argparse.Action):
    """Reads the tables with the flags, so that a bad one shows before anything is timed."""

    def __call__(self, parser: argparse.ArgumentParser, options: argparse.Namespace,
                 paths: object, flag: str | None = None) -> None:
        assert isinstance(paths, list)
        try:
            links = [Link(low, high, x, y, z, math.radians(roll))
                     for low, high, x, y, z, roll in read_table(paths[0], CHAIN_COLUMNS)]
            options.panda = Arm("Panda", PANDA_HEIGHT, links, read_table(paths[1], POSE_COLUMNS))
        except (OSError, argparse.ArgumentTypeError) as error:
            parser.error(f"{flag}: {error}")


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--panda", nargs=2, type=Path, action=ReadPanda,
                        metavar=("CHAIN", "TARGETS"),
                        help="the Franka Panda's tables, for reach (default: a generated arm)")


def turned(turn: list[float], axis: int, angle: float) -> list[float]:
    """The quaternion x y z w, after a further turn about one of its own axes."""
    vector, scalar = np.array(turn[:3]), turn[3]
    sine, cosine = math.sin(angle / 2) * np.eye(3)[axis], math.cos(angle / 2)
    return [*(cosine * vector + scalar * sine + np.cross(vector, sine)),
            scalar * cosine - vector @ sine]


def flange_pose(arm: Arm, angles: list[float]) -> list[float]:
    place = np.array([0, 0, arm.height])
    turn = [0.0, 0.0, 0.0, 1.0]
    for link, angle in zip(arm.links, angles):
        turn = turned(turn, 2, angle)
        move = np.array([link.x, link.y, link.z])
        twice_across = 2 * np.cross(turn[:3], move)
        place = place + move + turn[3] * twice_across + np.cross(turn[:3], twice_across)
        turn = turned(turn, 0, link.roll)
    return [float(number) for number in (*place, *turn)]


def generated_arm() -> Arm:
    """A shoulder of three turns, an offset elbow and a wrist of three. Each target is in reach."""
    quarter = math.pi / 2
    links = [Link(-2.9, 2.9, 0, 0, 0, -quarter),
             Link(-2.0, 2.0, 0, -0.4, 0, quarter),
             Link(-2.9, 2.9, 0.05, 0, 0, quarter),
             Link(-2.6, 0, 0, 0.35, 0, -quarter),
             Link(-2.9, 2.9, 0, 0, 0, quarter),
             Link(-1.6, 2.2, 0, 0, 0, -quarter),
             Link(-3.0, 3.0, 0, 0, 0.12, 0)]
    arm = Arm("generated arm", 0.3, links, [])
    dice = random.Random(1)
    for _ in range(GENERATED_TARGETS):
        arm.targets.append(flange_pose(arm, [dice.uniform(link.low, link.high) for link in links]))
    return arm


def race(arm: Arm, targets: list[list[float]], bench: Bench) -> dict[str, Score]:
    lines = [(arm.height, len(arm.links)), *map(astuple, arm.links), *targets]
    numbers = "\n".join(" ".join(map(str, line)) for line in lines)
    command = [str(bench.program.with_name("nestray_reach_bench")), str(bench.rounds)]
    printed = subprocess.run(command, input=numbers, check=True, stdout=subprocess.PIPE, text=True)
    scores: dict[str, Score] = {}
    for line in printed.stdout.splitlines():
        engine, solved, mean, longest = line.split("\t")
        score = scores.setdefault(engine, Score(int(solved), Series([], "ms"), 0))
        score.solved = min(score.solved, int(solved))
        score.mean.values.append(float(mean))
        score.longest = max(score.longest, float(longest))
    return scores


def reach_rows(options: argparse.Namespace, bench: Bench) -> Iterator[Row]:
    arm = options.panda or generated_arm()
    targets = arm.targets[:QUICK_TARGETS] if options.quick else arm.targets
    scores = race(arm, targets, bench)
    ours, theirs, count = scores["nestray"], scores["KDL"], len(targets)
    yield Row(f"reach, {arm.name}, targets unsolved", f"{count - ours.solved:,} of {count:,}",
              f"KDL {count - theirs.solved:,}", 100 * (count - ours.solved) / count,
              MOST_PERCENT_UNSOLVED, is_ceiling=True, unit="%")
    yield Row(f"reach, {arm.name}, against KDL", f"{ours.mean}; longest {ours.longest:.2g} ms",
              str(theirs.mean), theirs.mean.over(ours.mean), LEAST_SPEED_UP, is_comparison=True)
