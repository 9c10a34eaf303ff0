"""The benchmark's meshes: read, generated, subdivided and written."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray


@dataclass
class Mesh:
    vertices: NDArray[np.float64]
    faces: NDArray[np.int64]  # Three indices from 0 in each row.


class BrokenMesh(Exception):
    pass


def read_obj(path: Path) -> Mesh:
    """Only positions are kept, and polygons become fans, so that every engine gets the same."""
    try:
        mesh = parse_obj(path.read_text("utf-8-sig", errors="replace"))
        used, faces = np.unique(mesh.faces, return_inverse=True)
        return Mesh(mesh.vertices[used], faces.reshape(-1, 3))
    except (ValueError, IndexError) as error:
        raise BrokenMesh(f"cannot read {path} as a mesh") from error


def parse_obj(text: str) -> Mesh:
    vertices: list[list[float]] = []
    faces: list[list[int]] = []
    bare = "\n".join(line.split("#")[0].rstrip() for line in text.lower().splitlines())
    for words in (line.split() for line in bare.replace("\\\n", " ").splitlines()):
        if words[:1] == ["v"]:
            vertices.append([float(word) for word in words[1:4]])
        elif words[:1] == ["f"]:
            written = [int(word.split("/")[0]) for word in words[1:]]
            corners = [i - 1 if i > 0 else len(vertices) + i for i in written]
            faces += [[corners[0], b, c] for b, c in zip(corners[1:], corners[2:])]
    return Mesh(np.array(vertices), np.array(faces))


def write_obj(mesh: Mesh, path: Path) -> None:
    with path.open("w") as file:
        np.savetxt(file, mesh.vertices, "v %.6f %.6f %.6f")
        np.savetxt(file, mesh.faces + 1, "f %d %d %d")


def knot() -> Mesh:
    """A lumpy trefoil of 69,120 triangles, which shadows and mirrors itself."""
    along, around = 540, 64
    t = np.linspace(0, 2 * np.pi, along, endpoint=False)[:, None, None]
    turn = np.linspace(0, 2 * np.pi, around, endpoint=False)[None, :, None]
    path = np.concatenate([np.sin(t) + 2 * np.sin(2 * t), np.cos(t) - 2 * np.cos(2 * t),
                           -np.sin(3 * t)], axis=2)
    tangent = np.roll(path, -1, axis=0) - np.roll(path, 1, axis=0)
    side = np.cross(tangent, [0, 0, 1])
    side /= np.linalg.norm(side, axis=2, keepdims=True)
    up = np.cross(side, tangent / np.linalg.norm(tangent, axis=2, keepdims=True))
    radius = 0.75 + 0.05 * np.sin(36 * t + 3 * turn) * np.cos(5 * turn)
    vertices = path + radius * (np.cos(turn) * side + np.sin(turn) * up)
    here = np.arange(along * around).reshape(along, around)
    ahead = np.roll(here, -1, axis=0)
    beside, diagonal = np.roll(here, -1, axis=1), np.roll(ahead, -1, axis=1)
    faces = np.stack([here, ahead, diagonal, here, diagonal, beside], axis=2)
    return Mesh(vertices.reshape(-1, 3), faces.reshape(-1, 3))


def subdivided(mesh: Mesh) -> Mesh:
    """Each triangle split in four."""
    ends = np.sort(np.stack([mesh.faces, np.roll(mesh.faces, -1, axis=1)], axis=2), axis=2)
    edges, edge_of = np.unique(ends.reshape(-1, 2), axis=0, return_inverse=True)
    a, b, c = mesh.faces.T
    ab, bc, ca = (edge_of.reshape(-1, 3) + len(mesh.vertices)).T
    faces = np.stack([a, ab, ca, ab, b, bc, ca, bc, c, ab, bc, ca], axis=1).reshape(-1, 3)
    return Mesh(np.concatenate([mesh.vertices, mesh.vertices[edges].mean(axis=1)]), faces)


def standing(mesh: Mesh) -> Mesh:
    """On the plane y = -1, filling about two thirds of the picture's height."""
    low, high = mesh.vertices.min(axis=0), mesh.vertices.max(axis=0)
    size = high - low
    foot = (low + high) / 2 - [0, size[1] / 2, 0]
    scale = 2.4 / max(size[1], size[0] / 2, size[2] / 2)
    return Mesh(((mesh.vertices - foot) * scale - [0, 1, 0]).round(6), mesh.faces)
