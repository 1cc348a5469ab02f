#!/usr/bin/python3
"""Times the real viewer under Xvfb, until its pixels change: a cold start, against saving one shader of ten."""

import argparse
import json
import mmap
import os
import random
import statistics
import struct
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from measure import ROOT, print_table

Colour = tuple[int, int, int]

EFFECTS = [
    "0.5 + 0.5 * sin(vec3(31, 17, 23) * uv.xyx + 4.0 * sin(13.0 * uv.yxy))",
    "(at(-2, 0) + at(-1, 0) + at(0, 0) + at(1, 0) + at(2, 0)) / 5.0",
    "(at(0, -2) + at(0, -1) + at(0, 0) + at(0, 1) + at(0, 2)) / 5.0",
    "pow(at(0, 0), vec3(1.2, 1.0, 0.8))",
    "mix(at(0, 0), vec3(dot(at(0, 0), vec3(0.3, 0.6, 0.1))), 0.3)",
    "5.0 * at(0, 0) - at(-1, 0) - at(1, 0) - at(0, -1) - at(0, 1)",
    "vec3(at(-3, 0).r, at(0, 0).g, at(3, 0).b)",
    "smoothstep(0.0, 1.0, at(0, 0))",
    "at(0, 0) * (1.0 - dot(uv - 0.5, uv - 0.5))",
    "floor(at(0, 0) * 16.0) / 16.0",
]
EDITED = 4


def shader(index: int, marker: Colour) -> str:
    """The edited pass paints the top left corner with the marker, and the later ones leave that alone."""
    corner = f"vec3{marker} / 255.0" if index == EDITED else "at(0, 0)" if index > EDITED else "vec3(0)"
    source = "uniform sampler2D source;\nvec3 at(int x, int y) { return texture(source, uv + vec2(x, y) / 1000.0).rgb; }"
    return (f"#version 330\nin vec2 v_texcoord;\nout vec4 color;\n#define uv v_texcoord\n{source if index else ''}\n"
            f"void main() {{ color = vec4(uv.x < 0.1 && uv.y > 0.9 ? {corner} : {EFFECTS[index]}, 1); }}\n")


def write_graph(folder: Path) -> None:
    passes = [{"fragment": f"{index}.frag", **({"inputs": {"source": "output"}} if index else {})} for index in range(10)]
    (folder / "graph.json").write_text(json.dumps({"version": 1, "passes": passes}))
    for index in range(10):
        (folder / f"{index}.frag").write_text(shader(index, (0, 0, 0)))


@contextmanager
def running(command: list[object], **options: Any) -> Iterator[subprocess.Popen[str]]:
    with subprocess.Popen([str(part) for part in command], **options) as process:
        try:
            yield process
        finally:
            process.terminate()


class Screen:
    """The XWD file in which Xvfb keeps its pixels."""

    def __init__(self, file: Path) -> None:
        with file.open("rb") as opened:
            self.bytes = mmap.mmap(opened.fileno(), 0, prot=mmap.PROT_READ)
        header = struct.unpack_from(">20I", self.bytes)
        self.offset = header[0] + 12 * header[19] + 4 * header[12] + 4 * 4

    def ms_until(self, marker: Colour, start: float) -> float:
        while tuple(self.bytes[self.offset : self.offset + 3][::-1]) != marker:
            if time.perf_counter() - start > 120:
                raise SystemExit("the viewer never showed the edit")
            time.sleep(0.001)
        return 1000 * (time.perf_counter() - start)


def save_new_marker(folder: Path) -> tuple[Colour, float]:
    """No cache has seen the shader that it writes. Gives the marker, and when it was saved."""
    marker = (random.randrange(1, 256), random.randrange(256), random.randrange(256))
    start = time.perf_counter()
    (folder / f"{EDITED}.frag").write_text(shader(EDITED, marker))
    return marker, start


def one_round(command: list[object], environment: dict[str, str], folder: Path, screen: Screen) -> tuple[float, float]:
    marker, start = save_new_marker(folder)
    with running(command, env=environment):
        started = screen.ms_until(marker, start)
        saves: list[float] = []
        for _ in range(5):
            time.sleep(random.uniform(0.3, 0.4))
            saves.append(screen.ms_until(*save_new_marker(folder)))
    return started, statistics.median(saves)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("--size", default="1280x720")
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_graph(folder)
        xvfb = ["Xvfb", "-displayfd", 1, "-screen", 0, f"{arguments.size}x24", "-fbdir", folder, "-nolisten", "tcp", "-noreset"]
        with running(xvfb, stdout=subprocess.PIPE, text=True) as server:
            display = ":" + server.stdout.readline().strip()
            screen = Screen(folder / "Xvfb_screen0")
            command = [arguments.build.resolve() / "weft", "view", folder / "graph.json", "--size", arguments.size, "--no-gui"]
            rounds: dict[str, list[tuple[float, float]]] = {"empty": [], "filled by the last run": []}
            for number in range(arguments.rounds):
                environment = os.environ | {"DISPLAY": display, "MESA_SHADER_CACHE_DIR": str(folder / f"cache{number}")}
                for results in rounds.values():
                    results.append(one_round(command, environment, folder, screen))
    medians = {cache: [statistics.median(column) for column in zip(*results)] for cache, results in rounds.items()}
    print_table(f"Saving one shader of ten, at {arguments.size}", ["Mesa's shader cache", "Cold start, ms", "Save, ms", "Ratio"],
                [(cache, start, save, save / start) for cache, (start, save) in medians.items()])


if __name__ == "__main__":
    main()
