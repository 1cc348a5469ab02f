"""Whole commands, from the start of the process to its end."""

import json
import os
import subprocess
import time
from pathlib import Path

import numpy as np

from measure import Bench, output_of, print_table, process_ms, times


def photo(bench: Bench) -> None:
    out = bench.scratch / "blurred.png"
    ours, magick, ffmpeg = bench.side_by_side(
        lambda: process_ms(bench.weft, "render", "std/blur", "--input", bench.photo(), "--set", "sigma=24", "-o", out),
        lambda: process_ms("convert", bench.photo(), "-blur", "0x24", out),
        lambda: process_ms("ffmpeg", "-y", "-i", bench.photo(), "-vf", "gblur=sigma=24", out),
        rounds=2 * bench.rounds + 1,
    )
    rows = [("Weft", ours, ""), ("ImageMagick `-blur 0x24`", magick, times(magick / ours)), ("ffmpeg `gblur`", ffmpeg, times(ffmpeg / ours))]
    print_table("A photo blurred by sigma 24, to PNG", ["Program", "ms", "÷ Weft's time"], rows)


def write_chain(bench: Bench, shaders: list[Path], length: int) -> Path:
    """A chain of passes with the shaders in turn, each with its own value."""
    passes: list[dict[str, object]] = [{"fragment": "shaders/fill.frag", "uniforms": {"fill": [0.2, 0.4, 0.6, 1]}}]
    for n in range(1, length):
        passes.append({"fragment": str(shaders[n % len(shaders)]), "inputs": {"source": "output"}, "uniforms": {"amount": 1 + n * 1e-5}})
    graph = bench.graphs / f"chain_{length}.json"
    graph.write_text(json.dumps({"version": 1, "size": [256, 256], "passes": passes}, indent=1))
    return graph


def distinct_shaders(bench: Bench, count: int) -> list[Path]:
    source = (bench.graphs / "shaders/saturate.frag").read_text()
    paths = [bench.graphs / f"saturate_{n}.frag" for n in range(count)]
    for n, path in enumerate(paths):
        path.write_text(source.replace("c.a);", f"c.a) + {n + 1}e-2 * (v_texcoord.x - 0.5);"))
    return paths


def checking(bench: Bench) -> None:
    shaders = distinct_shaders(bench, 9)
    graph = write_chain(bench, shaders, 10)
    ours, theirs = bench.side_by_side(
        lambda: process_ms(bench.weft, "check", graph),
        lambda: process_ms("glslangValidator", bench.graphs / "shaders/fill.frag", *shaders),
        rounds=15,
    )
    print_table("Checking ten passes", ["`weft check`, ms", "`glslangValidator`, ms", "Ratio"], [(ours, theirs, times(ours / theirs))])


def cold_run(*command: object) -> str:
    """The time and peak memory of a command whose driver has no shaders cached."""
    start = time.perf_counter()
    cold = {**os.environ, "MESA_SHADER_CACHE_DISABLE": "true", "__GL_SHADER_DISK_CACHE": "0"}
    # Through time(1), as a child's own peak starts from the size of this process.
    done = subprocess.run(["time", "-f", "%M", *map(str, command)], capture_output=True, text=True, env=cold, check=True)
    return f"{1000 * (time.perf_counter() - start):,.0f} ms, {int(done.stderr.split()[-1]) / 1024:.0f} MiB"


def scaling(bench: Bench) -> None:
    shaders = distinct_shaders(bench, 9)
    rows = []
    for length in (200, 1_000, 10_000):
        graph = write_chain(bench, shaders, length)
        commands = [["check"], ["plan"], ["render", "-o", bench.scratch / "chain.png"]]
        rows.append((f"{length:,}", *(cold_run(bench.weft, *command, graph) for command in commands)))
    print_table("Long chains at 256×256, with no shader cache", ["Passes", "`check`", "`plan`", "`render`"], rows)


def table(bench: Bench) -> None:
    file, graph = bench.scratch / "points.csv", bench.scratch / "points.json"
    np.savetxt(file, np.random.default_rng(1).uniform(-100, 100, (1_000_000, 4)), "%.4f", ",", header="x,y,z,w", comments="")
    points = {"file": file.name, "attributes": {"a_point": {"type": "vec4", "columns": list("xyzw")}}}
    graph.write_text(json.dumps({"version": 1, "buffers": {"points": points}, "passes": []}))
    ours, alone = map(float, output_of(bench.program("table_bench"), graph, file).split())
    print_table("A million rows of four numbers", ["Loading, ms", "Parsing alone, ms", "Ratio"], [(ours, alone, times(ours / alone))])
