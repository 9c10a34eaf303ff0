"""Blender runs this: SCENE.json SAMPLES SEED THREADS OUTPUT.npz, after its own arguments."""

import json
import math
import sys
import time
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from mathutils import Vector


def material_of(look: Any) -> Any:
    material = bpy.data.materials.new("material")
    material.use_nodes = True
    kind = {"glass": "Glass", "mirror": "Glossy"}[look] if isinstance(look, str) else "Diffuse"
    node = material.node_tree.nodes.new(f"ShaderNodeBsdf{kind}")
    node.inputs["Color"].default_value = (*(look if kind == "Diffuse" else (1, 1, 1)), 1)
    node.inputs["Roughness"].default_value = 0
    if kind == "Glass":
        node.inputs["IOR"].default_value = 1.5
    material.node_tree.links.new(node.outputs[0],
                                 material.node_tree.nodes["Material Output"].inputs[0])
    return material


def add(data: Any) -> Any:
    thing = bpy.data.objects.new("thing", data)
    bpy.context.scene.collection.objects.link(thing)
    return thing


def add_mesh(vertices: Any, faces: Any) -> Any:
    mesh = bpy.data.meshes.new("mesh")
    mesh.from_pydata(vertices, [], faces)
    return add(mesh)


def add_lamp(height: float, side: float, radiance: float) -> None:
    """Cycles's own area light is not seen by the camera, so this is a mesh. None sees its back."""
    half = side / 2
    corners = [(x * half, height, z * half) for x, z in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    material = bpy.data.materials.new("lamp")
    material.use_nodes = True
    node = material.node_tree.nodes.new("ShaderNodeEmission")
    node.inputs["Color"].default_value = (1, 1, 1, 1)
    node.inputs["Strength"].default_value = radiance
    material.node_tree.links.new(node.outputs[0],
                                 material.node_tree.nodes["Material Output"].inputs[0])
    add_mesh(corners, [[0, 1, 2, 3]]).data.materials.append(material)


def build(scene: dict[str, Any]) -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    for part in scene["parts"]:
        if "sphere" in part:
            bpy.ops.mesh.primitive_ico_sphere_add(subdivisions=6, radius=part["sphere"][3],
                                                  location=part["sphere"][:3])
            bpy.ops.object.shade_smooth()
            thing = bpy.context.object
        else:
            thing = add_mesh(part["vertices"], part["faces"])
        thing.data.materials.append(material_of(part["material"]))
    if scene["lamp"]:
        add_lamp(**scene["lamp"])
    camera = bpy.context.scene.camera = add(bpy.data.cameras.new("camera"))
    camera.data.angle = math.radians(scene["angle"])
    camera.location = scene["eye"]
    ahead = Vector(scene["target"]) - Vector(scene["eye"])
    camera.rotation_euler = (math.atan2(ahead.y, -ahead.z), 0, 0)
    world = bpy.context.scene.world = bpy.data.worlds.new("world")
    world.use_nodes = True
    world.node_tree.nodes["Background"].inputs["Color"].default_value = (*[scene["sky"]] * 3, 1)


def make_unbiased(cycles: Any) -> None:
    cycles.use_adaptive_sampling = cycles.use_denoising = False
    cycles.sample_clamp_direct = cycles.sample_clamp_indirect = 0
    cycles.blur_glossy = cycles.light_sampling_threshold = 0
    cycles.max_bounces = cycles.diffuse_bounces = 1024
    cycles.glossy_bounces = cycles.transmission_bounces = 1024
    cycles.pixel_filter_type = "BOX"


def seconds_for(samples: int) -> float:
    bpy.context.scene.cycles.samples = samples
    start = time.perf_counter()
    bpy.ops.render.render()
    return time.perf_counter() - start


def main(scene_file: str, samples: str, seed: str, threads: str, output: str) -> None:
    scene = json.loads(Path(scene_file).read_text())
    build(scene)
    render = bpy.context.scene.render
    render.engine = "CYCLES"
    render.resolution_x = render.resolution_y = scene["side"]
    render.threads_mode, render.threads = "FIXED", int(threads)
    render.image_settings.file_format = "OPEN_EXR"
    make_unbiased(bpy.context.scene.cycles)
    bpy.context.scene.cycles.seed = int(seed)
    # What one sample takes is the loading and the building, which are left out.
    seconds_for(1)
    least = seconds_for(1)
    seconds = max(seconds_for(int(samples)) - least, 1e-6) * int(samples) / (int(samples) - 1)
    picture = str(Path(output).with_suffix(".exr"))
    bpy.data.images["Render Result"].save_render(picture)
    pixels = np.array(bpy.data.images.load(picture).pixels[:])
    np.savez(output, seconds=seconds, picture=pixels.reshape(scene["side"], -1, 4)[..., :3])


if __name__ == "__main__":
    main(*sys.argv[sys.argv.index("--") + 1:])
