"""Times nestray against other renderers, and prints two Markdown tables.

The engines take turns, and each figure is a median with half its range. A ratio is the median of
the rounds' own ratios. It fails if two engines drew different pictures or found different hits.
"""

import argparse
import functools
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks import film, growth, jobs, kernels, library, light, meshes, reach, results, scenes

SCENES = ["mesh", "fine-mesh", "sphereflake", "deep", "lamps", "field-tenth", "field", "plate",
          "fine-plate", "cut-fractal"]
PARTS = ["jobs", "light", "kernel", "examples", "threads", "start-up", "reach", "film", "library",
         "growth"]
PROGRAM = Path(__file__).resolve().parents[2] / "build" / "nestray"


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="tools/bench", description=__doc__)
    parser.add_argument("--mesh", type=Path, help="an OBJ file (default: a generated knot)")
    parser.add_argument("--small-scene", type=Path, help="for start-up (default: a generated cube)")
    parser.add_argument("--scenes", nargs="+", choices=SCENES, default=SCENES)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--runs", type=int, default=5, help="rounds (default: 5)")
    parser.add_argument("--threads", type=int, default=2, help="for whole jobs (default: 2)")
    parser.add_argument("--alone", action="store_true", help="leave out the other renderers")
    parser.add_argument("--quick", action="store_true", help="tiny scenes, to see that it all runs")
    parser.add_argument("--chart", type=Path, help="also write this SVG file")
    parser.add_argument("--keep", type=Path, help="leave the scenes and pictures in this folder")
    light.add_options(parser)
    reach.add_options(parser)
    options = parser.parse_args()
    if min(options.runs, options.threads) < 1:
        parser.error("--runs and --threads are 1 or more")
    for path in (options.mesh, options.small_scene, options.ospray):
        if path and not path.is_file():
            parser.error(f"there is no file {path}")
    if options.chart and not options.chart.parent.is_dir():
        parser.error(f"there is no folder {options.chart.parent}")
    if options.parts == ["kernel"] and not kernels.TARGETS.keys() & options.scenes:
        parser.error(f"the kernel is timed only on {', '.join(kernels.TARGETS)}")
    return options


def standing_mesh(options: argparse.Namespace) -> meshes.Mesh:
    return meshes.standing(meshes.read_obj(options.mesh) if options.mesh else meshes.knot())


def write_scenes(options: argparse.Namespace, folder: Path) -> None:
    @functools.cache
    def mesh(splits: int) -> meshes.Mesh:
        if splits > 0:
            return meshes.subdivided(mesh(splits - 1))
        return standing_mesh(options)

    writers = scenes.scene_writers(mesh, options.quick)
    for scene in {*options.scenes, *(["fine-mesh"] if "film" in options.parts else [])}:
        writers[scene](folder / scene)
    scenes.write_small_scene(folder / "cube")


def measure(options: argparse.Namespace, folder: Path) -> Iterator[results.Row]:
    bench = jobs.Bench(PROGRAM, folder, options.runs, options.threads, not options.alone)
    if "jobs" in options.parts:
        costs = jobs.costs_of(options.scenes, bench)
        yield from jobs.peer_rows(costs, folder)
        yield from jobs.growth_rows(costs)
        if options.alone:
            for (scene, _), cost in costs.items():
                yield results.Row(scene, str(cost), "", cost.seconds.median(), unit=" s")
    if "light" in options.parts:
        yield from light.light_rows(standing_mesh(options), options, bench)
    if "kernel" in options.parts:
        for scene in (name for name in options.scenes if name in kernels.TARGETS):
            yield from kernels.kernel_rows(scene, bench)
    if "examples" in options.parts:
        yield from jobs.example_rows(options.quick, bench)
    if "threads" in options.parts:
        yield jobs.tracing_row(options.scenes[0], bench)
    if "start-up" in options.parts:
        yield jobs.start_up_row((options.small_scene or folder / "cube.txt").resolve(), bench)
    if "reach" in options.parts:
        yield from reach.reach_rows(options, bench)
    if "film" in options.parts:
        yield from film.film_rows(options.quick, bench)
    if "library" in options.parts:
        yield from library.library_rows(options.quick, bench)
    if "growth" in options.parts:
        yield from growth.growth_rows(options.quick, bench)


def run(options: argparse.Namespace, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for path in (options.mesh, options.small_scene):
        if path:
            subprocess.run([PROGRAM, "check", path], check=True, capture_output=True)
    write_scenes(options, folder)
    rows = []
    for row in measure(options, folder):
        rows.append(row)
        print(f"measured: {row.measure}", file=sys.stderr, flush=True)
    for is_comparison in (True, False):
        if lines := [results.table_line(row) for row in rows if row.is_comparison == is_comparison]:
            print("\n".join([results.TABLE_HEAD, *lines, ""]))
    if options.chart:
        options.chart.write_text(results.chart(rows))


def main() -> int:
    options = parse_options()
    try:
        with tempfile.TemporaryDirectory() as temporary:
            run(options, (options.keep or Path(temporary)).resolve())
    except jobs.Disagreement as disagreement:
        print(f"error: {disagreement}", file=sys.stderr)
        return 1
    except subprocess.CalledProcessError as error:
        said = error.stderr
        said = said.decode(errors="replace") if isinstance(said, bytes) else said
        print(f"error: {error}\n{said or ''}".rstrip(), file=sys.stderr)
        return 2
    except (OSError, meshes.BrokenMesh) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
