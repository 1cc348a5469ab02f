#!/usr/bin/env python3
"""Reports the optimiser's gain over the multi-pass shaders in a folder of ISF shaders."""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]


@dataclass
class Timing:
    name: str
    written_ms: float
    optimised_ms: float

    @property
    def gain(self) -> float:
        return self.written_ms / self.optimised_ms


def run_weft(weft: Path, *arguments: str | Path) -> str:
    return subprocess.run([weft.resolve(), *arguments], check=True, capture_output=True, text=True).stdout


def imported_graph(weft: Path, shader: Path) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as folder:
        run_weft(weft, "import", shader, "-o", folder)
        graph: dict[str, Any] = json.loads((Path(folder) / f"{shader.stem}.json").read_text(encoding="utf-8"))
    return graph


def time_shader(shader: Path, options: argparse.Namespace) -> Timing | None:
    """Nothing unless the shader runs in more than one pass."""
    if b"PASSES" not in shader.read_bytes():
        return None
    graph = imported_graph(options.weft, shader)
    own_passes = [item for item in graph["passes"] if "PASSINDEX" in item.get("uniforms", {})]
    if len(own_passes) < 2:
        return None
    arguments = ["bench", shader, "--json", "--size", options.size, "--frames", str(options.frames)]
    for name, texture in graph.get("textures", {}).items():
        if texture.get("optional") == "warn":
            arguments += ["--input", f"{name}={options.image}"]

    def frame_ms(*flags: str) -> float:
        return float(json.loads(run_weft(options.weft, *arguments, *flags))["frame_ms"])

    return Timing(shader.stem, frame_ms("--no-optimize"), frame_ms())


def summary(timings: list[Timing]) -> str:
    gains = [timing.gain for timing in timings]
    return (
        f"{len(gains)} multi-pass shaders: geometric mean {statistics.geometric_mean(gains):.2f}x, "
        f"median {statistics.median(gains):.2f}x, from {min(gains):.2f}x to {max(gains):.2f}x"
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds the .fs files")
    parser.add_argument("image", type=Path, help="given to every image input")
    parser.add_argument("--weft", type=Path, default=ROOT / "build" / "weft")
    parser.add_argument("--size", default="640x360")
    parser.add_argument("--frames", type=int, default=5)
    options = parser.parse_args()

    timings: list[Timing] = []
    failures = 0
    print(f"{'shader':32} {'as written':>13} {'optimised':>13} {'gain':>7}")
    for shader in sorted(options.folder.glob("*.fs")):
        try:
            timing = time_shader(shader, options)
        except subprocess.CalledProcessError as error:
            print(f"{shader.name} failed:\n{error.stderr}", file=sys.stderr)
            failures += 1
            continue
        if timing:
            timings.append(timing)
            print(f"{timing.name:32} {timing.written_ms:10.2f} ms {timing.optimised_ms:10.2f} ms {timing.gain:6.2f}x")
    if not timings:
        sys.exit(f"'{options.folder}' has no multi-pass shader that runs")
    print(summary(timings))
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
