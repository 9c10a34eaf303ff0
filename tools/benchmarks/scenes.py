"""The benchmark's scenes, each in the language of each engine that can draw it.

Every scene but `lamps` has a plane, two point lights, 30% mirrors and two bounces, at one sample.
"""

import io
import math
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from benchmarks.meshes import Mesh, write_obj

WIDTH, HEIGHT = 1920, 1080

NESTRAY_STAGE = f"""
Settings {{ size {WIDTH} {HEIGHT}  samples 1  bounces 2 }}
PerspectiveCamera {{ center 1.5 2.2 6  lookAt 0 0.3 0  angle 50 }}
PointLight {{ position 6 9 7  color 1 1 1 }}
PointLight {{ position -7 6 4  color 0.6 0.6 0.6 }}
Background {{ color 0.2 0.3 0.5  ambientLight 0.1 0.1 0.1 }}
Material {{ diffuseColor 0.4 0.4 0.4  reflectiveColor 0.3 0.3 0.3 }}
Plane {{ offset -1 }}
Material {{ diffuseColor 0.6 0.4 0.2  reflectiveColor 0.3 0.3 0.3 }}
"""

POVRAY_STAGE = """
#version 3.7;
global_settings { assumed_gamma 1  max_trace_level 3  adc_bailout 0 }
camera { location <1.5, 2.2, 6>  right -x * 16 / 9  angle 50  look_at <0, 0.3, 0> }
light_source { <6, 9, 7> rgb 1 }
light_source { <-7, 6, 4> rgb 0.6 }
background { rgb <0.2, 0.3, 0.5> }
#default { finish { ambient 0.1  diffuse 1  reflection 0.3 } }
plane { y, -1  pigment { rgb 0.4 } }
#default { pigment { rgb <0.6, 0.4, 0.2> } }
"""

# Tachyon's frame is left-handed, so every z is negated for it.
TACHYON_AXES = np.array([1, 1, -1])


def tachyon_scene(objects: str) -> str:
    # It counts pixels from 1 and aims at their corners, so its window moves by half a pixel.
    pixel = 2 * math.tan(math.radians(25)) / WIDTH
    window = " ".join(str(pixel * (side * count - 1) / 2)
                      for count in (WIDTH, HEIGHT) for side in (-1, 1))
    finish = "AMBIENT 0.1 DIFFUSE 1 SPECULAR 0.3 OPACITY 1"
    return f"""BEGIN_SCENE
RESOLUTION {WIDTH} {HEIGHT}
CAMERA ZOOM 1 ASPECTRATIO 1 ANTIALIASING 0 RAYDEPTH 4
  CENTER 1.5 2.2 -6 VIEWDIR -1.5 -1.9 6 UPDIR 0 1 0 FRUSTUM {window} END_CAMERA
BACKGROUND 0.2 0.3 0.5
LIGHT CENTER 6 9 -7 RAD 0 COLOR 1 1 1
LIGHT CENTER -7 6 -4 RAD 0 COLOR 0.6 0.6 0.6
TEXDEF floor {finish} COLOR 0.4 0.4 0.4 TEXFUNC 0
TEXDEF t {finish} COLOR 0.6 0.4 0.2 TEXFUNC 0
PLANE CENTER 0 -1 0 NORMAL 0 1 0 floor
{objects}END_SCENE
"""


def rows(table: NDArray[np.float64] | NDArray[np.int64], pattern: str) -> str:
    text = io.StringIO()
    np.savetxt(text, table, pattern)
    return text.getvalue()


def write_mesh_scene(mesh: Mesh, stem: Path) -> None:
    write_obj(mesh, stem.with_suffix(".obj"))
    stem.with_suffix(".txt").write_text(
        NESTRAY_STAGE + f"TriangleMesh {{ obj_file {stem.name}.obj }}\n")
    points = rows(mesh.vertices, ",<%.6f,%.6f,%.6f>")
    corners = rows(mesh.faces, ",<%d,%d,%d>")
    stem.with_suffix(".pov").write_text(
        POVRAY_STAGE + f"mesh2 {{ vertex_vectors {{ {len(mesh.vertices)} {points} }}\n"
        f"face_indices {{ {len(mesh.faces)} {corners} }} }}\n")
    triangles = (mesh.vertices * TACHYON_AXES)[mesh.faces].reshape(-1, 9)
    pattern = "TRI " + "".join(f"V{corner} %.6f %.6f %.6f " for corner in range(3)) + "t"
    stem.with_suffix(".dat").write_text(tachyon_scene(rows(triangles, pattern)))


def rotation(axes: tuple[int, int], degrees: float) -> NDArray[np.float64]:
    """Turns the first of two axes toward the second."""
    a, b = axes
    matrix = np.eye(3)
    matrix[a, a] = matrix[b, b] = math.cos(math.radians(degrees))
    matrix[b, a] = math.sin(math.radians(degrees))
    matrix[a, b] = -matrix[b, a]
    return matrix


FLAKE_TURNS = [(60 * i, 90) for i in range(6)] + [(30 + 120 * i, 35) for i in range(3)]


def write_sphereflake(depth: int, stem: Path) -> None:
    text = "Define flake0 { Sphere { } }\n"
    pov = "#declare flake0 = sphere { 0, 1 }\n"
    spheres = np.array([[0.0, 0, 0, 1]])
    for level in range(1, depth + 1):
        text += f"Define flake{level} {{\n  Sphere {{ }}\n"
        pov += f"#declare flake{level} = union {{ sphere {{ 0, 1 }}\n"
        parts = [np.array([[0.0, 0, 0, 1]])]
        for y, z in FLAKE_TURNS:
            text += (f"  Transform {{ YRotate {y}  ZRotate {z}  Translate 0 (4/3) 0  "
                     f"UniformScale (1/3)  Instance flake{level - 1} }}\n")
            pov += (f"  object {{ flake{level - 1} scale 1/3 translate 4/3 * y "
                    f"rotate {z} * z rotate {y} * y }}\n")
            turn = rotation((2, 0), y) @ rotation((0, 1), z)
            centers = (spheres[:, :3] / 3 + [0, 4 / 3, 0]) @ turn.T
            parts.append(np.column_stack([centers, spheres[:, 3] / 3]))
        text += "}\n"
        pov += "}\n"
        spheres = np.concatenate(parts)
    stem.with_suffix(".txt").write_text(
        NESTRAY_STAGE + text + f"Instance flake{depth}\n")
    stem.with_suffix(".pov").write_text(POVRAY_STAGE + pov + f"object {{ flake{depth} }}\n")
    stem.with_suffix(".dat").write_text(tachyon_scene(
        rows(spheres * [*TACHYON_AXES, 1], "SPHERE CENTER %.7f %.7f %.7f RAD %.7f t")))


def write_deep_graph(stem: Path) -> None:
    """4^20 spheres, about 10^12, from 20 definitions. No other engine can hold it."""
    corners = ["0.5 0.5 0.5", "0.5 -0.5 -0.5", "-0.5 0.5 -0.5", "-0.5 -0.5 0.5"]
    text = ""
    for level in range(1, 21):
        below = f"Instance level{level - 1}" if level > 1 else "Sphere { }"
        copies = [f"Transform {{ Translate {at}  UniformScale 0.5  {below} }}\n" for at in corners]
        text += f"Define level{level} {{\n{''.join(copies)}}}\n"
    stem.with_suffix(".txt").write_text(
        NESTRAY_STAGE + text
        + "Transform { Translate 0 0.2 0  UniformScale 1.2  Instance level20 }\n")


def write_lamps(stem: Path) -> None:
    """4^14 area lights over a sphere, path traced."""
    stem.with_suffix(".txt").write_text("""
Settings { integrator path  size 128 128 }
PerspectiveCamera { center 0 3 8  lookAt 0 1 0 }
Plane { }
Sphere { center 0 1 0 }
Define lamps(n) {
  If (n == 0) { AreaLight { size 0.5 0.5  color 20 20 20 } } Else {
    Repeat i 4 {
      Transform {
        Translate (i % 2 / 2 - 0.25) 0 (floor(i / 2) / 2 - 0.25)  UniformScale 0.5
        Instance lamps(n - 1)
      }
    }
  }
}
Transform { Translate 0 4 0  UniformScale 2  Instance lamps(14) }
""")


def write_field(side: int, stem: Path) -> None:
    """A wavy sheet of spheres, each written out in its own Transform."""
    x, z = (10 * (grid.ravel() / side) for grid in np.meshgrid(range(side), range(side)))
    centers = np.column_stack([x - 5, 0.3 * np.sin(2 * x) * np.cos(2 * z) - 0.5, z - 7])
    radius = f"{5 / side:.4f}"
    stem.with_suffix(".txt").write_text(NESTRAY_STAGE + rows(
        centers, f"Transform {{ Translate %.4f %.4f %.4f Sphere {{ radius {radius} }} }}"))
    stem.with_suffix(".pov").write_text(POVRAY_STAGE + rows(
        centers, f"sphere {{ 0, {radius} translate <%.4f, %.4f, %.4f> }}"))


def write_plate(columns: int, lines: int, stem: Path) -> None:
    """One plate, less a cylinder for each hole. POV-Ray needs its cutters to stick out."""
    pitch = 4 / columns
    x, z = (pitch * (grid.ravel() + 0.5) for grid in np.meshgrid(range(columns), range(lines)))
    holes = np.column_stack([x - 2, z - 1.25] * 2)
    radius = f"{pitch / 3:.6f}"
    top, bottom = f"{pitch / 2:.6f}", f"{-pitch:.6f}"
    stem.with_suffix(".txt").write_text(
        NESTRAY_STAGE + f"Difference {{ Box {{ min -2 -{top} -1.25  max 2 0 1.25 }}\n"
        + rows(holes, f"Cylinder {{ base %.6f {bottom} %.6f  top %.6f {top} %.6f  "
                      f"radius {radius} }}") + "}\n")
    stem.with_suffix(".pov").write_text(
        POVRAY_STAGE + f"difference {{ box {{ <-2, -{top}, -1.25> <2, 0, 1.25> }}\n"
        + rows(holes, f"cylinder {{ <%.6f, {bottom}, %.6f> <%.6f, {top}, %.6f> {radius} }}")
        + "}\n")


def write_cut_fractal(stem: Path) -> None:
    """4^17 solids, about 2 x 10^10, less a sphere."""
    stem.with_suffix(".txt").write_text(NESTRAY_STAGE + """
Define level(n) {
  If (n == 0) { Intersection { Box { min -1 -1 -1  max 1 1 1 }  Sphere { radius 1.4 } } } Else {
    Repeat p in [[1 1 1] [1 -1 -1] [-1 1 -1] [-1 -1 1]] {
      Transform { Translate (p / 2)  UniformScale 0.5  Instance level(n - 1) }
    }
  }
}
Transform { Translate 0 0.2 0  UniformScale 1.2
  Difference { Instance level(17)  Sphere { center 0.5 0.5 0.8  radius 0.9 } }
}
""")


def write_small_scene(stem: Path) -> None:
    """A cube of 12 triangles, as in a course's first weeks."""
    corners = np.array([[x, y, z] for x in (-1.0, 1) for y in (-1, 1) for z in (-1, 1)])
    sides = [[0, 1, 3, 2], [4, 6, 7, 5], [0, 4, 5, 1], [2, 3, 7, 6], [0, 2, 6, 4], [1, 5, 7, 3]]
    write_obj(Mesh(corners, np.array(sides)[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3)),
              stem.with_suffix(".obj"))
    stem.with_suffix(".txt").write_text(
        "PerspectiveCamera { center 4 4 8  lookAt 0 0 0  angle 25 }\n"
        "DirectionalLight { direction -1 -2 -3 }\n"
        f"TriangleMesh {{ obj_file {stem.name}.obj }}\n")


def scene_writers(mesh: Callable[[int], Mesh], is_quick: bool) -> dict[str, Callable[[Path], None]]:
    """By name. `mesh(n)` is the mesh subdivided n times. Quick scenes only show that it runs."""
    return {
        "mesh": lambda stem: write_mesh_scene(mesh(0), stem),
        "fine-mesh": lambda stem: write_mesh_scene(mesh(1 if is_quick else 2), stem),
        "sphereflake": lambda stem: write_sphereflake(3 if is_quick else 6, stem),
        "deep": write_deep_graph,
        "lamps": write_lamps,
        "field-tenth": lambda stem: write_field(10 if is_quick else 316, stem),
        "field": lambda stem: write_field(32 if is_quick else 1000, stem),
        "plate": lambda stem: write_plate(*((8, 5) if is_quick else (40, 25)), stem),
        "fine-plate": lambda stem: write_plate(*((16, 10) if is_quick else (400, 250)), stem),
        "cut-fractal": write_cut_fractal,
    }
