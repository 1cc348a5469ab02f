#!/usr/bin/python3
"""Reports the optimiser's gain over the multi-pass shaders in a folder of ISF shaders."""

import argparse
import json
import statistics
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from measure import ROOT, output_of, print_table, times


@dataclass
class Timing:
    name: str
    written_ms: float
    optimised_ms: float

    @property
    def gain(self) -> float:
        return self.written_ms / self.optimised_ms


def imported_graph(weft: Path, shader: Path) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as folder:
        output_of(weft, "import", shader, "-o", folder)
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
    arguments: list[object] = ["bench", shader, "--json", "--size", options.size, "--frames", options.frames]
    for name, texture in graph.get("textures", {}).items():
        if texture.get("optional") == "warn":
            arguments += ["--input", f"{name}={options.image}"]

    def frame_ms(*flags: str) -> float:
        return float(json.loads(output_of(options.weft, *arguments, *flags))["frame_ms"])

    return Timing(shader.stem, frame_ms("--no-optimize"), frame_ms())


def summary(timings: list[Timing]) -> str:
    gains = [timing.gain for timing in timings]
    return (
        f"{len(gains)} multi-pass shaders: geometric mean {times(statistics.geometric_mean(gains))}, "
        f"median {times(statistics.median(gains))}, from {times(min(gains))} to {times(max(gains))}"
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds the .fs files")
    parser.add_argument("image", type=Path, help="given to every image input")
    parser.add_argument("--weft", type=Path, default=ROOT / "build" / "weft")
    parser.add_argument("--size", default="640x360")
    parser.add_argument("--frames", type=int, default=5)
    options = parser.parse_args()
    options.weft = options.weft.resolve()

    timings: list[Timing] = []
    failures = 0
    for shader in sorted(options.folder.glob("*.fs")):
        try:
            timing = time_shader(shader, options)
        except SystemExit as failure:  # One shader that fails does not stop the rest.
            print(failure, file=sys.stderr)
            failures += 1
            continue
        if timing:
            timings.append(timing)
    if not timings:
        sys.exit(f"'{options.folder}' has no multi-pass shader that runs")
    print_table(f"Multi-pass ISF shaders at {options.size}", ["Shader", "As written, ms", "Optimised, ms", "Gain"],
                [(timing.name, timing.written_ms, timing.optimised_ms, times(timing.gain)) for timing in timings])
    print(f"\n{summary(timings)}")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
