"""What posing a model costs."""

import json
import sys
from pathlib import Path

import numpy as np

from measure import ROOT, Bench, print_table, times

sys.path.insert(0, str(ROOT / "assets/source"))
from glb import Glb, grid_triangles

JOINTS = 32
RINGS, SIDES = 500, 200


def write_tentacle(path: Path) -> None:
    """A tube along y that waves. Four joints pull on each of its vertices."""
    height, angle = (axis.ravel() for axis in np.meshgrid(np.linspace(0, 1, RINGS), np.linspace(0, 2 * np.pi, SIDES), indexing="ij"))
    normals = np.stack([np.sin(angle), 0 * angle, np.cos(angle)], axis=1)
    along = height[:, None] * (JOINTS - 4)
    joints = np.floor(along) + np.arange(4)
    weights = np.exp(-((joints - along - 1) ** 2))

    model = Glb()
    attributes = {
        "POSITION": model.accessor(0.2 * normals + height[:, None] * [0, 1, 0]),
        "NORMAL": model.accessor(normals),
        "JOINTS_0": model.accessor(joints, "<u2"),
        "WEIGHTS_0": model.accessor(weights / weights.sum(axis=1, keepdims=True)),
    }
    indices = model.accessor(grid_triangles(RINGS, SIDES), "<u4")
    for joint in range(JOINTS):
        model.add("nodes", **({"children": [joint + 1]} if joint + 1 < JOINTS else {}))
        bends = 0.01 * np.sin(np.linspace(0, 2 * np.pi, 9) + joint / 4)
        model.animate(joint, "rotation", np.linspace(0, 2, 9), [(0, 0, np.sin(bend), np.cos(bend)) for bend in bends])
    mesh = model.add("meshes", primitives=[{"attributes": attributes, "indices": indices}])
    model.add("nodes", mesh=mesh, skin=model.add("skins", joints=list(range(JOINTS))))
    model.save(path)


def posing(bench: Bench) -> None:
    write_tentacle(bench.scratch / "tentacle.glb")
    lit = "#version 330 core\nin vec3 v_normal; out vec4 color; void main() { color = vec4(0.5 + 0.5 * v_normal, 1.0); }"
    material = '#version 330 core\n#include "std/material.glsl"\nout vec4 color; void main() { color = vec4(read_surface().normal, 1.0); }'
    shaders = {
        "Positions and normals": {"fragment": {"source": lit}},
        "With tangents, for `std/material.glsl`": {"vertex": "std/material.vert", "fragment": {"source": material}},
    }
    rows: list[tuple[object, ...]] = []
    for title, keys in shaders.items():
        graphs = {bench.scratch / "still.json": {}, bench.scratch / "posed.json": {"animation": {}}}
        for graph, draw in graphs.items():
            graph.write_text(json.dumps({
                "version": 1,
                "size": [1280, 720],
                "attachments": {"depth": {"format": "depth24"}},
                "meshes": {"tentacle": {"file": "tentacle.glb"}},
                "cameras": {"eye": {"position": [0, 0.5, 2], "target": [0, 0.5, 0]}},
                "passes": [{**keys, "depth_stencil": "depth", "cull": "back", "draws": [{"mesh": "tentacle", **draw}]}],
            }))
        still, posed = bench.side_by_side(*map(bench.frame_ms, graphs))
        rows.append((title, still, posed, times(posed / still)))
    print_table(f"A skinned model of {RINGS * SIDES:,} vertices, at 1280×720", ["Shader", "Still, ms", "Posed, ms", "Posed ÷ still"], rows)
