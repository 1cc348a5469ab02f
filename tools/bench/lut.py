"""Look-up tables, compute passes and cube maps."""

import json
from functools import partial
from pathlib import Path

import numpy as np

from measure import ROOT, Bench, Size, print_table, process_ms, times

SIZES: list[Size] = [(640, 360), (3840, 2160)]


def write_table(bench: Bench, side: int) -> Path:
    blue, green, red = np.indices((side,) * 3).reshape(3, -1) / (side - 1)
    path = bench.scratch / f"look_{side}.cube"
    graded = np.stack([red**0.8, 0.9 * green + 0.1 * red * blue, blue**1.3], axis=1)
    np.savetxt(path, graded, "%.6f", header=f"LUT_3D_SIZE {side}", comments="")
    return path


def lut(bench: Bench) -> None:
    out = bench.scratch / "graded.png"
    rows: list[tuple[object, ...]] = []
    for size, side in zip(SIZES, (17, 65)):
        photo, table = bench.photo(size), write_table(bench, side)
        inputs = ["--input", photo, "--input", f"table={table}"]
        ours, ffmpeg, frame = bench.side_by_side(
            partial(process_ms, bench.weft, "render", "std/lut", *inputs, "-o", out),
            partial(process_ms, "ffmpeg", "-y", "-i", photo, "-vf", f"format=rgb24,lut3d={table}:interp=trilinear", out),
            bench.frame_ms("std/lut", *inputs),
        )
        rows.append((f"{size[0]}×{size[1]}", f"{side}³", ours, ffmpeg, times(ffmpeg / ours), frame))
    header = ["Photo", "Table", "Weft, ms", "ffmpeg `lut3d`, ms", "÷ Weft's time", "A steady frame, ms"]
    print_table("A photo through a look-up table, to PNG", header, rows)


def compute(bench: Bench) -> None:
    shaders = ROOT / "shaders/examples"
    histogram = {
        "format": "rgba16f",
        "textures": {"photo": {}},
        "buffers": {"histogram": {"count": 64}, "eye": {"count": 1}},
        "passes": [
            {"use": "std/copy", "inputs": {"source": "photo"}},
            {"name": "timed", "compute": f"{shaders}/exposure/count.comp", "images": {"scene": "output"}, "storage": {"Histogram": "histogram"}},
            {"fragment": f"{shaders}/exposure/chart.frag", "storage": {"Histogram": "histogram", "Eye": "eye"}, "viewport": [0, 0, 0.1, 0.1]},
        ],
    }
    sky = {
        "textures": {"photo": {"cube": True}},
        "passes": [{"name": "timed", "fragment": f"{shaders}/lake/sky.frag", "inputs": {"sky": "photo"}, "uniforms": {"fov": 90}}],
    }

    def pass_ms(graph: Path, size: Size) -> float:
        report = bench.report(graph, "--input", bench.photo(size), "--size", f"{size[0]}x{size[1]}")
        return float(next(step["ms"] for step in report["steps"] if "timed" in step["passes"]))

    rows: list[tuple[object, ...]] = []
    for title, keys in ("A histogram of 64 bins", histogram), ("A sky from a cube map", sky):
        graph = bench.scratch / "timed.json"
        graph.write_text(json.dumps({"version": 1, **keys}))
        small, large = bench.side_by_side(*(partial(pass_ms, graph, size) for size in SIZES))
        rows.append((title, small, large, times(large / small)))
    header = ["Pass", *(f"{width}×{height}, ms" for width, height in SIZES), "For 36× the pixels"]
    print_table("Compute passes and cube maps", header, rows)
