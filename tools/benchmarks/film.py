"""What each further frame costs, beside a large mesh that stands still; and a crowd's memory."""

import re
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.jobs import Bench, run_once
from benchmarks.results import Row, Series

SCENES = Path(__file__).resolve().parents[2] / "scenes"
SMALL_FRAME = ["--size", "640x360", "--samples", "1"]

DANCER = f"""Transform {{ Translate 1.8 -1 1
  Skeleton {{ file "{SCENES}/parts/ant-sway.bvh"  Clip {{ loop }} }} }}
"""


def film_command(frames: int, bench: Bench) -> list[str]:
    return [str(bench.program), "film.txt", "frames/####.png", "--frames", f"0-{frames - 1}",
            "--threads", str(bench.threads), *SMALL_FRAME]


def further_frame_row(frames: int, bench: Bench) -> Row:
    def milliseconds() -> tuple[float, float]:
        """Of a frame after the first: all of it, and its tracing and writing."""
        stats = subprocess.run([*film_command(frames, bench), "--stats"], cwd=bench.folder,
                               check=True, capture_output=True, text=True).stdout
        whole, first = re.findall(r"load (\S+), build (\S+), trace (\S+), write (\S+)", stats)
        stages = [1000 * (float(a) - float(b)) / (frames - 1) for a, b in zip(whole, first)]
        return sum(stages), sum(stages[2:])

    total, drawing = (Series(list(values), "ms")
                      for values in zip(*(milliseconds() for _ in range(bench.rounds))))
    return Row("film, a further frame over its tracing and writing", str(total), str(drawing),
               total.over(drawing), 1.2, is_ceiling=True)


def resident_megabytes(process: int) -> float:
    return int(re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{process}/status").read_text())[0]) / 1024


def memory_row(early: int, late: int, bench: Bench) -> Row:
    """It watches the running process, since the peak is at the start and would hide a leak."""
    for picture in (bench.folder / "frames").iterdir():
        picture.unlink()
    command = film_command(2 * late, bench)
    sizes = []
    with subprocess.Popen([*command, "--quiet"], cwd=bench.folder) as child:
        for frame in (early, late):
            while not (bench.folder / f"frames/{frame:04}.png").exists():
                if child.poll() is not None:
                    raise subprocess.CalledProcessError(child.returncode, command)
                time.sleep(0.005)
            sizes.append(resident_megabytes(child.pid))
        child.terminate()
    return Row(f"film, memory at frame {late:,} over frame {early}'s", f"{sizes[1]:.0f} MB",
               f"{sizes[0]:.0f} MB", sizes[1] / sizes[0], 1.05, is_ceiling=True)


def crowd_row(bench: Bench) -> Row:
    command = [str(bench.program), str(SCENES / "ants.txt"), "frames/####.png", "--frames", "40-63",
               "-D", "rows=4", "-D", "across=2500", "--threads", str(bench.threads), *SMALL_FRAME]
    seconds, megabytes = run_once(command, bench.folder)
    return Row("crowd of 10,006, memory", f"{megabytes:.0f} MB; 24 frames in {seconds:.2g} s", "",
               megabytes, 200, is_ceiling=True, unit=" MB")


def film_rows(is_quick: bool, bench: Bench) -> Iterator[Row]:
    (bench.folder / "film.txt").write_text((bench.folder / "fine-mesh.txt").read_text() + DANCER)
    (bench.folder / "frames").mkdir(exist_ok=True)
    yield further_frame_row(3 if is_quick else 100, bench)
    yield memory_row(10, 20 if is_quick else 1000, bench)
    yield crowd_row(bench)
