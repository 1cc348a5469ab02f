"""Layered attachments: a point light's shadow cube, against the same six draws into plain attachments."""

import json
from typing import Any

from measure import Bench, print_table, times

LOOKS = [([1, 0, 0], [0, -1, 0]), ([-1, 0, 0], [0, -1, 0]), ([0, 1, 0], [0, 0, 1]),
         ([0, -1, 0], [0, 0, -1]), ([0, 0, 1], [0, -1, 0]), ([0, 0, -1], [0, -1, 0])]


def scene(angle: str) -> dict[str, Any]:
    """A room with a ring in front of each wall."""
    rings = {f"ring{i}": {"mesh": "ring", "transform": {"rotate": [angle, 30 * i, 0], "translate": [3 * x for x in ahead]}}
             for i, (ahead, _) in enumerate(LOOKS)}
    return {"version": 1, "size": [16, 16], "objects": {"room": {"mesh": "room"}, **rings},
            "meshes": {"room": {"shape": "box", "size": 12}, "ring": {"shape": "torus"}}}


def reader(declaration: str, depth: str, inputs: dict[str, str]) -> dict[str, Any]:
    """A last pass that is too small to count, and that runs in every frame."""
    source = f"#version 330\nuniform {declaration}; uniform float u_time; out vec4 color; void main() {{ color = vec4({depth}, u_time, 0, 1); }}"
    return {"fragment": {"source": source}, "inputs": inputs}


def as_cube(side: int, angle: str) -> dict[str, Any]:
    graph = scene(angle)
    draw = {"color": [], "depth_stencil": "shadow", "layer": "iteration", "draws": list(graph["objects"])}
    return {**graph, "attachments": {"shadow": {"format": "depth24", "cube": True, "size": [side, side]}},
            "cameras": {"lamp": {"cube": True, "position": [0, 0, 0]}},
            "passes": [{"repeat": 6, "passes": [draw]}, reader("samplerCube shadow", "texture(shadow, gl_FragCoord.xyz).r", {"shadow": "shadow"})]}


def as_six_draws(side: int, angle: str) -> dict[str, Any]:
    graph = scene(angle)
    names = [f"face{i}" for i in range(6)]
    draws = [{"color": [], "depth_stencil": name, "camera": name, "draws": list(graph["objects"])} for name in names]
    depth = " + ".join(f"texture({name}, gl_FragCoord.xy).r" for name in names)
    return {**graph, "attachments": {name: {"format": "depth24", "size": [side, side]} for name in names},
            "cameras": {name: {"position": [0, 0, 0], "target": ahead, "up": up, "fov": 90} for name, (ahead, up) in zip(names, LOOKS)},
            "passes": [*draws, reader("sampler2D " + ", ".join(names), depth, {name: name for name in names})]}


def shadow_cube(bench: Bench) -> None:
    rows: list[tuple[object, ...]] = []
    for side in 512, 2048:
        graphs = {"six": as_six_draws(side, "20 * time"), "cube": as_cube(side, "20 * time"), "still": as_cube(side, "20")}
        for name, graph in graphs.items():
            (bench.scratch / f"{name}.json").write_text(json.dumps(graph))
        six, cube, still = bench.side_by_side(*(bench.frame_ms(bench.scratch / f"{name}.json", "--cached") for name in graphs))
        rows.append((f"{side}×{side}", six, cube, times(cube / six), still))
    print_table("A six-face shadow", ["Face", "Six plain draws, ms", "A cube, ms", "÷ the six draws", "A cube that holds still, ms"], rows)
