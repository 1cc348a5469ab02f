#!/usr/bin/python3
"""Times one photo from JPEG to JPEG beside another build, in each state that Mesa's shader cache can be in."""

import argparse
import os
import shutil
import tempfile
from enum import Enum
from functools import partial
from pathlib import Path

from measure import ROOT, Bench, generated_photo, print_table, process_ms, times

SIX = Path(__file__).parent / "graphs/six"
GRAPHS = [*(str(SIX / f"{name}.json") for name in ["grade", "grade_hdr", "bloom", "ping_pong", "picker"]),
          "std/blur", "std/bloom", "std/sepia"]


class Cache(Enum):
    FILLED = "A filled cache"
    # The driver has seen Weft's own probes, and all the other graphs.
    OTHERS = "A new graph"
    EMPTY = "An empty cache"


def render_ms(bench: Bench, weft: Path, graph: str, cache: Path) -> float:
    os.environ["MESA_SHADER_CACHE_DIR"] = str(cache)
    return process_ms(weft, "render", graph, "--input", bench.photo(), "-o", bench.scratch / "out.jpg")


def from_copy_ms(bench: Bench, weft: Path, graph: str, cache: Path) -> float:
    copy = bench.scratch / "copy"
    shutil.rmtree(copy, ignore_errors=True)
    shutil.copytree(cache, copy)
    return render_ms(bench, weft, graph, copy)


def compare(bench: Bench, programs: list[Path], graph: str, state: Cache) -> str:
    # Where a program is drawn in several states, as the probes' is, Mesa 22's cache takes a few runs to fill.
    seen = {Cache.FILLED: 4 * [graph], Cache.OTHERS: [other for other in GRAPHS if other != graph], Cache.EMPTY: []}[state]
    jobs = []
    for weft in programs:
        cache = Path(tempfile.mkdtemp(dir=bench.scratch))
        for earlier in seen:
            render_ms(bench, weft, earlier, cache)
        jobs.append(partial(from_copy_ms, bench, weft, graph, cache))
    ours, theirs = bench.side_by_side(*jobs)
    return f"{ours:.0f} ms, {times(ours / theirs)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("against", type=Path, help="another weft program, such as the last release")
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the folder of a release build")
    parser.add_argument("--rounds", type=int, default=21)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options.build, Path(scratch), generated_photo((1800, 1200)), options.rounds, 0)
        programs = [bench.weft, options.against]
        print_table("One photo: its time, and that ÷ the other program's", ["Graph", *(state.value for state in Cache)],
                    ([graph if graph.startswith("std/") else Path(graph).stem, *(compare(bench, programs, graph, state) for state in Cache)] for graph in GRAPHS))


if __name__ == "__main__":
    main()
