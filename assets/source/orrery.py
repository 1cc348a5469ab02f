"""A brass orrery under a glass dome: a glTF model with an animation and a transparent part."""

from collections.abc import Sequence

import numpy as np

from glb import Glb, grid_triangles
from modelling import Pair, unit

LOOP_SECONDS = 48
# Each has a colour, a roughness, its radius, its distance, where it starts in degrees, and its turns in one loop.
PLANETS = [
    ((0.75, 0.75, 0.78), 0.3, 0.045, 0.27, 200, 8),
    ((0.02, 0.2, 0.6), 0.15, 0.075, 0.42, 310, 4),
    ((0.6, 0.06, 0.03), 0.25, 0.06, 0.56, 60, 3),
    ((0.05, 0.42, 0.33), 0.2, 0.09, 0.66, 235, 1),
]


def arc(centre: Pair, radius: float, start: float, end: float, steps: int) -> list[Pair]:
    angles = np.radians(np.linspace(start, end, steps + 1))
    return [(centre[0] + radius * np.cos(angle), centre[1] + radius * np.sin(angle)) for angle in angles]


def drum(radius: float, bottom: float, top: float, bevel: float) -> list[Pair]:
    """The profile of a cylinder with rounded edges."""
    low, high = (radius - bevel, bottom + bevel), (radius - bevel, top - bevel)
    return [(0, bottom), *arc(low, bevel, -90, 0, 3), *arc(high, bevel, 0, 90, 3), (0, top)]


def turn_about_y(degrees: float) -> list[float]:
    return [0, np.sin(np.radians(degrees) / 2), 0, np.cos(np.radians(degrees) / 2)]


class Orrery(Glb):
    def material(self, name: str, color: Sequence[float], roughness: float, metallic: float = 0, **more: object) -> int:
        surface = {"baseColorFactor": [*color, 1][:4], "roughnessFactor": roughness, "metallicFactor": metallic}
        return self.add("materials", name=name, pbrMetallicRoughness=surface, **more)

    def lathe(self, profile: Sequence[Pair], material: int, sides: int = 32, **node: object) -> int:
        """Adds a node that shows a profile of (radius, y) turned about y. Long edges stay flat beside short ones."""
        points = np.array(profile)
        edges = np.pad(np.diff(points, axis=0), ((1, 1), (0, 0)))
        outwards = unit((edges[:-1] + edges[1:])[:, ::-1] * (1, -1))
        angles = np.linspace(0, 2 * np.pi, sides + 1)
        around = np.stack([np.sin(angles), np.ones_like(angles), np.cos(angles)], axis=1)
        attributes = {
            name: self.accessor((flat[:, None, [0, 1, 0]] * around).reshape(-1, 3))
            for name, flat in (("POSITION", points), ("NORMAL", outwards))
        }
        indices = self.accessor(grid_triangles(len(points), sides + 1), "<u2")
        mesh = self.add("meshes", primitives=[{"attributes": attributes, "indices": indices, "material": material}])
        return self.add("nodes", mesh=mesh, **node)

    def planet(self, index: int, brass: int) -> int:
        color, roughness, radius, distance, start, turns = PLANETS[index]
        height = 0.43 - 0.06 * index
        enamel = self.material(f"planet {index + 1}", color, roughness, metallic=float(index == 0))
        place = [distance, 0.72 - height, 0]
        parts = [
            self.lathe(drum(0.07 + 0.035 * index, -0.02, 0.02, 0.008), brass),
            self.lathe(drum(0.011, 0, distance, 0.003), brass, 10, rotation=[0, 0, -(0.5**0.5), 0.5**0.5]),
            self.lathe(drum(0.009, 0, place[1], 0.003), brass, 10, translation=[distance, 0, 0]),
            self.lathe(arc((0, 0), 0.022, -90, 90, 6), brass, 12, translation=[distance, 0, 0]),
            self.lathe(arc((0, 0), radius, -90, 90, 14), enamel, 28, translation=place),
        ]
        if index == 3:
            ring = arc((0.135, 0), 0.008, -180, 180, 8)
            parts.append(self.lathe(ring, brass, translation=place, rotation=[np.sin(0.2), 0, 0, np.cos(0.2)]))
        arm = self.add("nodes", children=parts, translation=[0, height, 0], rotation=turn_about_y(start))
        quarters = np.arange(4 * turns + 1)
        self.animate(arm, "rotation", quarters / quarters[-1] * LOOP_SECONDS, [turn_about_y(start + 90 * q) for q in quarters])
        return arm


def orrery() -> Orrery:
    model = Orrery()
    brass = model.material("brass", (0.93, 0.66, 0.28), 0.27, metallic=1)
    lacquer = model.material("lacquer", (0.012, 0.016, 0.035), 0.3)
    sun = model.material("sun", (1, 0.62, 0.2), 0.12, metallic=1, emissiveFactor=[0.55, 0.2, 0.02])
    glass = model.material("glass", (0.9, 0.96, 1, 0.04), 0.03, metallic=1, alphaMode="BLEND", doubleSided=True)
    nodes = [
        model.lathe(drum(0.98, 0, 0.07, 0.02), brass, 96),
        model.lathe(drum(0.93, 0.05, 0.2, 0.03), lacquer, 96),
        *(model.lathe(arc((radius, 0.2), size, -20, 200, 6), brass, 96) for radius, size in ((0.86, 0.022), (0.66, 0.005), (0.42, 0.005))),
        model.lathe(drum(0.03, 0.2, 0.62, 0.005), brass),
        model.lathe(arc((0, 0.72), 0.15, -90, 90, 20), sun, 40),
        *(model.planet(index, brass) for index in range(len(PLANETS))),
        model.lathe([(0.85, 0.2), *arc((0, 0.55), 0.85, 0, 90, 20)], glass, 96),
        model.lathe(arc((0, 1.44), 0.05, -90, 90, 10), brass, 20),
    ]
    model.add("scenes", nodes=nodes)
    model.file["animations"][0]["name"] = "orbits"
    return model
