"""Three path-traced scenes, as nestray's text and as plain data for the other renderers."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.meshes import Mesh, write_obj
from benchmarks.scenes import rotation

Triple = tuple[float, float, float]
Part = dict[str, Any]  # It has `text`, a `material`, and `vertices` and `faces` or a `sphere`.

WHITE = (0.73, 0.73, 0.73)
BOX_SIDES = [[0, 1, 3, 2], [4, 6, 7, 5], [0, 4, 5, 1], [2, 3, 7, 6], [0, 2, 6, 4], [1, 5, 7, 3]]


def words(numbers: Any) -> str:
    return " ".join(f"{number:g}" for number in numbers)


def matt(color: Triple, shape: str, vertices: Any, faces: Any) -> Part:
    return {"text": f"Material {{ diffuseColor {words(color)} }} {shape}", "material": color,
            "vertices": np.asarray(vertices).tolist(), "faces": np.asarray(faces).tolist()}


def rectangle(color: Triple, center: Triple, axis: int, size: tuple[float, float]) -> Part:
    """One that does not face along y must be square."""
    first, second = np.delete(np.eye(3), axis, 0) * np.array(size)[:, None] / 2
    corners = [center + a * first + b * second for a, b in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    shape = f"center {words(center)}  normal {words(np.eye(3)[axis])}  size {words(size)}"
    return matt(color, f"Rectangle {{ {shape} }}", corners, [[0, 1, 2], [0, 2, 3]])


def block(foot: Triple, turn: float, height: float) -> Part:
    corners = np.array([[x, y, z] for x in (-0.3, 0.3) for y in (0, height) for z in (-0.3, 0.3)])
    shape = (f"Transform {{ Translate {words(foot)}  YRotate {turn}  "
             f"Box {{ min -0.3 0 -0.3  max 0.3 {height} 0.3 }} }}")
    return matt(WHITE, shape, corners @ rotation((2, 0), turn).T + foot,
                np.array(BOX_SIDES)[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3))


def ball(material: str, center: Triple, radius: float) -> Part:
    look = {"glass": "PhysicalMaterial { color 1 1 1  transmission 1  roughness 0 }",
            "mirror": "Material { reflectiveColor 1 1 1 }"}[material]
    return {"text": f"{look} Sphere {{ center {words(center)}  radius {radius} }}",
            "material": material, "sphere": [*center, radius]}


def room(*contents: Part) -> dict[str, Any]:
    """A Cornell box, whose lamp fills a hole in its ceiling."""
    walls = [rectangle((0.65, 0.05, 0.05), (-1, 1, 0), 0, (2, 2)),
             rectangle((0.12, 0.45, 0.15), (1, 1, 0), 0, (2, 2)),
             rectangle(WHITE, (0, 0, 0), 1, (2, 2)), rectangle(WHITE, (0, 1, -1), 2, (2, 2))]
    for side in (-0.65, 0.65):
        walls += [rectangle(WHITE, (0, 2, side), 1, (2, 0.7)),
                  rectangle(WHITE, (side, 2, 0), 1, (0.7, 0.6))]
    return {"eye": (0, 1, 3.9), "target": (0, 1, 0), "angle": 38, "sky": 0,
            "lamp": {"height": 2, "side": 0.6, "radiance": 10}, "parts": [*walls, *contents]}


def write_light_scenes(standing: Mesh, side: int, folder: Path) -> list[str]:
    """Writes NAME.txt and NAME.json, and returns the names."""
    statue = Mesh(0.64 * (standing.vertices + [0, 1, 0]), standing.faces)
    write_obj(statue, folder / "statue.obj")
    scenes = {
        "box": room(block((-0.35, 0, -0.3), 18, 1.2), block((0.35, 0, 0.35), -18, 0.6)),
        "caustic": room(ball("glass", (0.45, 0.5, 0.3), 0.35),
                        ball("mirror", (-0.45, 0.41, -0.35), 0.4)),
        "sky": {"eye": (0, 1.3, 3.6), "target": (0, 0.72, 0), "angle": 35, "sky": 1, "lamp": None,
                "parts": [rectangle((0.5, 0.5, 0.5), (0, 0, 0), 1, (40, 40)),
                          matt((0.8, 0.6, 0.4), "TriangleMesh { obj_file statue.obj }",
                               statue.vertices, statue.faces)]},
    }
    for name, scene in scenes.items():
        lines = [f"Settings {{ integrator path  size {side} {side} }}",
                 f"PerspectiveCamera {{ center {words(scene['eye'])}  "
                 f"lookAt {words(scene['target'])}  angle {scene['angle']} }}",
                 f"Background {{ color {words([scene['sky']] * 3)} }}"]
        if lamp := scene["lamp"]:
            size, color = words([lamp["side"]] * 2), words([lamp["radiance"]] * 3)
            lines.append(f"AreaLight {{ center 0 {lamp['height']} 0  size {size}  color {color} }}")
        lines += [part["text"] for part in scene["parts"]]
        (folder / f"{name}.txt").write_text("\n".join([*lines, ""]))
        (folder / f"{name}.json").write_text(json.dumps({**scene, "side": side}))
    return list(scenes)
