"""Graphs that nothing was tuned to, optimised against as written, at each size and through each interface."""

import re
import subprocess
from collections.abc import Callable
from pathlib import Path
from statistics import geometric_mean

from measure import ROOT, Bench, Size, output_of, print_table, process_ms, times

SIZES: dict[str, Size] = {"256×256": (256, 256), "1080p": (1920, 1080), "4K": (3840, 2160)}
# The gain of one graph at one size, given the textures that it needs.
Gain = Callable[[Bench, Path, Size, list[str]], float]


def missing_textures(bench: Bench, graph: Path) -> list[str]:
    """The names of the textures that a graph has no file for."""
    attempt = subprocess.run([bench.weft, "bench", graph, "--size=16x16", "--frames=1"], capture_output=True, text=True)
    return re.findall(r"--input (\w+)=FILE", attempt.stderr)


def options(bench: Bench, size: Size, textures: list[str]) -> list[str]:
    return ["--size", f"{size[0]}x{size[1]}", *(f"--input={name}={bench.photo(size)}" for name in textures)]


def steady_gain(bench: Bench, graph: Path, size: Size, textures: list[str]) -> float:
    given = options(bench, size, textures)
    ours, written = bench.side_by_side(bench.frame_ms(graph, *given), bench.frame_ms(graph, *given, "--no-optimize"))
    return written / ours


def host_gain(bench: Bench, graph: Path, size: Size, textures: list[str]) -> float:
    ours, written = map(float, output_of(bench.program("host_bench"), graph, *size, bench.frames, *textures).split())
    return written / ours


def render_gain(bench: Bench, graph: Path, size: Size, textures: list[str]) -> float:
    command = [bench.weft, "render", graph, "-o", bench.scratch / "one.png", *options(bench, size, textures)]
    jobs = [lambda: process_ms(*command), lambda: process_ms(*command, "--no-optimize")]
    bench.side_by_side(*jobs, rounds=1)  # To fill the driver's shader cache for both.
    ours, written = bench.side_by_side(*jobs)
    return written / ours


def sweep(bench: Bench, title: str, gain: Gain, sizes: list[str]) -> None:
    graphs = sorted((bench.graphs / "styles").glob("*.json")) + sorted(ROOT.glob("graphs/*/*.json"))
    columns: list[list[float]] = [[] for _ in sizes]

    def row(graph: Path) -> list[str]:
        textures = missing_textures(bench, graph)
        for column, size in zip(columns, sizes):
            column.append(gain(bench, graph, SIZES[size], textures))
        return [f"`{graph.parent.name}/{graph.stem}`", *(times(column[-1]) for column in columns)]

    # std/lut needs a table and not a photo; the `lut` benchmark times it.
    print_table(title, ["Graph", *sizes], (row(graph) for graph in graphs if graph.stem != "lut"))
    for name, summarise in (("Geometric mean", geometric_mean), ("Least", min)):
        print(f"| {name} | " + " | ".join(times(summarise(column)) for column in columns) + " |")
