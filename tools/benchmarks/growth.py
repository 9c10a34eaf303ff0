"""Ten times the input, for each kind of file and command, should cost about ten times as much."""

import json
import struct
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks.jobs import Bench, run_once
from benchmarks.results import Row

MOST_GROWTH = 15
TINY_PICTURE = ["-o", "tiny.png", "--size", "8x8", "--samples", "1"]

Writer = Callable[[int, Path], str]  # Writes what it needs in the folder, and gives the scene.


def wide_scene(count: int, _folder: Path) -> str:
    return "".join(f"Transform t{i} {{ Translate {i % 300} {i // 300} 0  Sphere {{ }} }}\n"
                   for i in range(count))


def deep_scene(count: int, _folder: Path) -> str:
    return "Transform { Translate 1 0 0  Box { }\n" * (count // 10) + "}\n" * (count // 10)


def many_names(count: int, _folder: Path) -> str:
    return "".join(f"Let a{i} {i}  Define d{i} {{ Sphere {{ center a{i} 0 0 }} }}  Instance d{i}\n"
                   for i in range(count // 2))


def obj_and_mtl(count: int, folder: Path) -> str:
    (folder / "g.mtl").write_text("".join(f"newmtl m{i}\nKd 1 0 0\n" for i in range(count // 99)))
    faces = (f"usemtl m{i // 100}\nv {i} 0 0\nv {i} 1 0\nv {i} 1 1\nv {i} 0 1\nf -1 -2 -3 -4\n"
             for i in range(count))
    (folder / "g.obj").write_text("mtllib g.mtl\n" + "".join(faces))
    return "TriangleMesh { obj_file g.obj }"


def asf_and_amc(count: int, folder: Path) -> str:
    bones = range(count // 10)
    data = "".join(f"begin\nname b{i}\ndirection 0 1 0\nlength 1\naxis 0 0 0 XYZ\ndof rz\nend\n"
                   for i in bones)
    tree = "".join(f"b{i // 2} b{i}\n" for i in bones[1:])
    (folder / "g.asf").write_text(f":root\norder TX TY TZ\naxis XYZ\n:bonedata\n{data}"
                                  f":hierarchy\nbegin\nroot b0\n{tree}end\n")
    pose = "root 0 0 0\n" + "".join(f"b{i} {i % 90}\n" for i in bones)
    (folder / "g.amc").write_text("".join(f"{frame + 1}\n{pose}" for frame in range(50)))
    return "Skeleton { file g.asf  Clip { file g.amc } }"


def bvh(count: int, folder: Path) -> str:
    joint = "JOINT j{} {{ OFFSET 0 1 0  CHANNELS 1 Zrotation\n"
    joints = "".join(joint.format(i) for i in range(10)) + "}" * 10
    (folder / "g.bvh").write_text(
        f"HIERARCHY\nROOT r {{ OFFSET 0 0 0  CHANNELS 0\n{joints} }}\n"
        f"MOTION\nFrames: {count}\nFrame Time: 0.01\n" + ("12.5 " * 10 + "\n") * count)
    return "Skeleton { file g.bvh }"


def gltf(count: int, folder: Path) -> str:
    (folder / "g.bin").write_bytes(struct.pack("<9f", 0, 0, 0, 1, 0, 0, 0, 1, 0))
    (folder / "g.gltf").write_text(json.dumps({
        "asset": {"version": "2.0"},
        "nodes": [{"mesh": 0, "translation": [i, 0, 0]} for i in range(count // 2)],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"uri": "g.bin", "byteLength": 36}]}))
    return "Model { file g.gltf }"


WRITERS: list[Writer] = [wide_scene, deep_scene, many_names, obj_and_mtl, asf_and_amc, bvh, gltf]
COMMANDS = [["render", *TINY_PICTURE], ["check", "--size", "8x8"], ["tree", "--limit", "10000000"],
            ["export", "--to", "mit2004", "-o", "out.txt"]]


def growth_rows(is_quick: bool, bench: Bench) -> Iterator[Row]:
    """The worst of the commands, for each kind of file."""
    usual = 100 if is_quick else 10_000
    for writer in WRITERS:
        costs = []
        for count in (usual, 10 * usual):
            (bench.folder / "g.txt").write_text(writer(count, bench.folder))
            costs.append([min(run_once([str(bench.program), *words, "g.txt"], bench.folder)
                              for _ in range(min(bench.rounds, 2))) for words in COMMANDS])
        times = {words[0]: large[0] / small[0] for words, small, large in zip(COMMANDS, *costs)}
        memory = max(large[1] / small[1] for small, large in zip(*costs))
        yield Row(f"ten times the {writer.__name__.replace('_', ' ')}",
                  "time: " + ", ".join(f"{name} {ratio:.1f}x" for name, ratio in times.items()),
                  f"memory: at most {memory:.1f}x", max(memory, *times.values()), MOST_GROWTH,
                  is_ceiling=True)
