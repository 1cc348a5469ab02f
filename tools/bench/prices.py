"""The driver's prices, as the optimiser's cost model has them."""

import json
import time
from collections.abc import Callable
from pathlib import Path

from measure import Bench, print_table, process_ms

PASSES = 8


def write_graph(bench: Bench, name: str, bodies: list[str]) -> Path:
    """A chain with a pass for each body, which turns `c` into its colour."""
    head = ["#version 330", "in vec2 v_texcoord; out vec4 c; uniform sampler2D source; uniform vec4 k;"]
    passes = [
        {
            "fragment": {"source": [*head, f"void main() {{ c = v_texcoord.xyxy + k; {body} }}"]},
            "inputs": {"source": {"from": "output" if n else "photo", "filter": "nearest"}},
            "uniforms": {"k": [0.1, 0.2, 0.3, 0.4]},
        }
        for n, body in enumerate(bodies)
    ]
    graph = bench.scratch / f"{name}.json"
    graph.write_text(json.dumps({"version": 1, "textures": {"photo": {}}, "passes": passes}))
    return graph


def arithmetic(operations: int) -> str:
    return "c = c * c.yzwx + k;" * (operations // 8)


def prices(bench: Bench) -> None:
    as_written = ["--input", bench.photo(), "--no-optimize"]

    def frame_ms(name: str, body: str) -> Callable[[], float]:
        return bench.frame_ms(write_graph(bench, name, [body] * PASSES), *as_written)

    def compile_ms(count: int, body: str) -> float:
        # No cache has seen a shader with the time in it.
        graph = write_graph(bench, "new", [f"{body} c += {time.time_ns() % 10**6 + n}e-9;" for n in range(count)])
        command = [bench.weft, "render", graph, *as_written, "--size=16x16", "-o", bench.scratch / "new.png"]
        return process_ms(*command) - process_ms(*command)

    reads = "".join(f"c += texture(source, v_texcoord + {n}e-4);" for n in range(16))
    empty, short, long, reading, tiny, small, large = bench.side_by_side(
        frame_ms("empty", ""),
        frame_ms("short", arithmetic(256)),
        frame_ms("long", arithmetic(512)),
        frame_ms("reading", reads),
        bench.frame_ms(bench.graphs / "tiny_passes.json", "--no-optimize"),
        lambda: compile_ms(20, "") / 20,
        lambda: compile_ms(20, arithmetic(1000)) / 20,
    )
    addition = (long - short) / 256
    picoseconds = 1e9 * addition / (PASSES * bench.image.width * bench.image.height)
    header = ["An addition, ps", "A read, additions", "A pass, additions", "A step, µs", "A program, ms", "Compiling an addition, µs"]
    print_table("The cost model's prices", header, [(picoseconds, (reading - empty) / 16 / addition, empty / addition, tiny, small, large - small)])
