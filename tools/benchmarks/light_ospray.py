"""Renders with OSPRay 3's C library: LIBRARY SCENE.json SAMPLES SEED THREADS OUTPUT.npz."""

import ctypes
import json
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np

# These are from OSPEnums.h.
INT, UINT, VEC3UI, FLOAT, VEC3F = 4000, 4500, 4502, 6000, 6002
DATA, GEOMETRIC_MODEL, INSTANCE, LIGHT, MATERIAL = (0x8000064 + step for step in (0, 4, 8, 9, 10))
RGBA32F, COLOR, ACCUMULATE, BOX_FILTER = 3, 1, 4, 1


class Handle(ctypes.c_void_p):
    """A subclass is returned as it is, where ctypes would make a pointer an int."""


class Ospray:
    def __init__(self, library: str, threads: str) -> None:
        self.library = ctypes.CDLL(library, ctypes.RTLD_GLOBAL)
        self.shared: list[Any] = []  # OSPRay reads these arrays in place.
        arguments = (ctypes.c_char_p * 3)(b"bench", f"--osp:num-threads={threads}".encode(),
                                          b"--osp:error-output=cerr")
        if self.library.ospInit(ctypes.byref(ctypes.c_int(3)), arguments) != 0:
            sys.exit("OSPRay did not start")

    def call(self, name: str, *arguments: Any) -> Any:
        function = getattr(self.library, "osp" + name)
        function.restype = Handle
        return function(*(word.encode() if isinstance(word, str) else word for word in arguments))

    def data(self, kind: int, values: Any) -> tuple[int, Handle]:
        if kind in (VEC3UI, VEC3F):
            array = np.ascontiguousarray(values, np.float32 if kind == VEC3F else np.uint32)
        else:
            array = np.array([handle.value for handle in values], np.uint64)
        self.shared.append(array)
        counts = [ctypes.c_int64(count) for count in (len(array), 0, 1, 0, 1, 0, 0, 0)]
        return DATA, self.call("NewSharedData", Handle(array.ctypes.data), kind, *counts)

    def make(self, name: str, *arguments: Any, **parameters: Any) -> Any:
        """A parameter is a float, a list of three, or a pair of its type and its value."""
        thing = self.call("New" + name, *arguments)
        for key, value in parameters.items():
            if isinstance(value, float):
                value = FLOAT, ctypes.c_float(value)
            elif isinstance(value, list):
                value = VEC3F, (ctypes.c_float * 3)(*value)
            kind, held = value
            self.call("SetParam", thing, key.replace("_", "."), kind,
                      ctypes.byref(ctypes.c_int(held) if isinstance(held, int) else held))
        self.call("Commit", thing)
        return thing


def world_of(scene: dict[str, Any], osp: Ospray) -> Any:
    models = [osp.make("GeometricModel",
                       osp.make("Geometry", "mesh", index=osp.data(VEC3UI, part["faces"]),
                                vertex_position=osp.data(VEC3F, part["vertices"])),
                       material=(MATERIAL, osp.make("Material", "obj", kd=part["material"])))
              for part in scene["parts"]]
    instance = osp.make("Instance", osp.make("Group", geometry=osp.data(GEOMETRIC_MODEL, models)))
    if lamp := scene["lamp"]:
        side = lamp["side"]
        light = osp.make("Light", "quad", position=[-side / 2, lamp["height"], -side / 2],
                         edge1=[side, 0, 0], edge2=[0, 0, side], intensity=float(lamp["radiance"]))
    else:
        light = osp.make("Light", "ambient", intensity=float(scene["sky"]))
    return osp.make("World", instance=osp.data(INSTANCE, [instance]),
                    light=osp.data(LIGHT, [light]))


def main(library: str, scene_file: str, samples: str, seed: str, threads: str, output: str) -> None:
    scene = json.loads(Path(scene_file).read_text())
    side = scene["side"]
    osp = Ospray(library, threads)
    world = world_of(scene, osp)
    camera = osp.make("Camera", "perspective", position=scene["eye"], up=[0, 1, 0],
                      direction=np.subtract(scene["target"], scene["eye"]).tolist(),
                      fovy=float(scene["angle"]))
    renderer = osp.make("Renderer", "pathtracer", pixelSamples=(INT, int(samples)),
                        maxPathLength=(INT, 1024), maxScatteringEvents=(INT, 1024),
                        pixelFilter=(UINT, BOX_FILTER), minContribution=0.0)
    frame = osp.make("FrameBuffer", side, side, RGBA32F, COLOR | ACCUMULATE)
    # It has no seed, but each further frame has other samples. The mean gives the last one.
    total = earlier = np.zeros((side, side, 3))
    for count in range(1, int(seed) + 2):
        start = time.perf_counter()
        osp.call("Wait", osp.call("RenderFrame", frame, renderer, camera, world), 100000)
        seconds = time.perf_counter() - start
        mapped = osp.call("MapFrameBuffer", frame, COLOR)
        mean = np.ctypeslib.as_array(ctypes.cast(mapped, ctypes.POINTER(ctypes.c_float)),
                                     (side, side, 4))
        earlier, total = total, mean[..., :3].astype(np.float64) * float(count)
    np.savez(output, seconds=seconds, picture=total - earlier)


if __name__ == "__main__":
    main(*sys.argv[1:])
