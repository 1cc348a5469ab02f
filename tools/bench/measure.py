"""What the benchmarks share: running programs side by side, test images, and printing tables."""

import json
import statistics
import subprocess
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
Size = tuple[int, int]


def output_of(*command: object) -> str:
    done = subprocess.run([str(part) for part in command], capture_output=True, text=True, stdin=subprocess.DEVNULL)
    if done.returncode:
        raise SystemExit(f"{' '.join(map(str, command))} failed:\n{done.stderr}")
    return done.stdout


def process_ms(*command: object) -> float:
    start = time.perf_counter()
    output_of(*command)
    return 1000 * (time.perf_counter() - start)


def generated_photo(size: Size) -> Image.Image:
    """Clouds of colour with detail at every scale, and some highlights."""
    random = np.random.default_rng(1)
    layers = [Image.fromarray(random.integers(0, 256, (2**n, 2**n * 3 // 2, 3), np.uint8)) for n in range(2, 10)]
    total = sum((np.asarray(layer.resize(size, Image.BICUBIC), np.float32) - 128) * 0.7**n for n, layer in enumerate(layers))
    return Image.fromarray(np.clip(128 + 0.8 * total, 0, 255).astype(np.uint8))


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    def line(cells: Sequence[object]) -> str:
        return "| " + " | ".join(number(cell) if isinstance(cell, float) else str(cell) for cell in cells) + " |"

    print(f"\n### {title}\n\n{line(header)}\n{line(['---'] * len(header))}", flush=True)
    for row in rows:
        print(line(row), flush=True)


def number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def times(ratio: float) -> str:
    return f"{ratio:.2f}×"


@dataclass
class Bench:
    """One run of the benchmarks."""

    build: Path
    scratch: Path
    image: Image.Image
    rounds: int
    frames: int
    chart: dict[str, list[tuple[str, float]]] = field(default_factory=dict)

    @property
    def weft(self) -> Path:
        return self.build / "weft"

    @property
    def graphs(self) -> Path:
        return self.scratch / "graphs"

    def program(self, name: str) -> Path:
        return self.build / "tools/bench" / name

    def photo(self, size: Size | None = None) -> Path:
        """The image as a JPEG file, at its own size or another."""
        size = size or self.image.size
        path = self.scratch / f"photo_{size[0]}x{size[1]}.jpg"
        if not path.exists():
            self.image.resize(size).save(path, quality=90)
        return path

    def report(self, graph: object, *options: object) -> dict[str, Any]:
        return json.loads(output_of(self.weft, "bench", graph, "--json", "--frames", self.frames, *options))

    def frame_ms(self, graph: object, *options: object) -> Callable[[], float]:
        return lambda: self.report(graph, *options)["frame_ms"]

    def side_by_side(self, *jobs: Callable[[], float], rounds: int | None = None) -> list[float]:
        """Each job's median, taken in turns so that a slow spell of the machine falls on all alike."""
        samples = [[job() for job in jobs] for _ in range(rounds or self.rounds)]
        return [statistics.median(column) for column in zip(*samples)]
