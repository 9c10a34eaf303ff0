"""What it costs to make and edit a scene through the C++ library."""

import subprocess
from collections.abc import Iterator

from benchmarks.jobs import Bench
from benchmarks.results import Row, Series


def library_rows(is_quick: bool, bench: Bench) -> Iterator[Row]:
    command = [str(bench.program.with_name("nestray_library_bench")), str(bench.rounds),
               "1000" if is_quick else "200000"]
    printed = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    columns = zip(*(map(float, line.split()) for line in printed.splitlines()))
    adding, casting, after_edits = (Series(list(column), "µs") for column in columns)
    yield Row("library, adding a shape", str(adding), "", adding.median(), 2, True, " µs")
    yield Row("library, a cast after another scene's edit, over a plain one", str(after_edits),
              str(casting), after_edits.over(casting), 1.2, True)
