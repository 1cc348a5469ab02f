"""Just enough solid modelling to write small OBJ and MTL files: every solid is a skin over rings of points."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

Points = NDArray[np.float64]
Color = tuple[float, float, float]
Pair = tuple[float, float]


@dataclass(frozen=True)
class Material:
    name: str
    color: Color
    roughness: float = 0.6
    metallic: float = 0
    emissive: Color = (0, 0, 0)

    def mtl(self) -> str:
        return (
            f"newmtl {self.name}\nKd {numbers(self.color)}\nKe {numbers(self.emissive)}\n"
            f"Pr {self.roughness:g}\nPm {self.metallic:g}\n"
        )


@dataclass(frozen=True)
class Solid:
    """Rings of points, shaped (ring, point, xyz), capped at both ends. A repeated ring makes a crease."""

    rings: Points
    smooth: bool = False

    def moved(self, x: float, y: float, z: float) -> "Solid":
        return Solid(self.rings + (x, y, z), self.smooth)

    def scaled(self, x: float, y: float, z: float) -> "Solid":
        return Solid(self.rings * (x, y, z), self.smooth)

    def turned(self, axis: str, degrees: float) -> "Solid":
        return Solid(self.rings @ rotation(axis, degrees).T, self.smooth)

    def pair(self) -> list["Solid"]:
        """Itself, and its mirror image in x."""
        return [self, self.scaled(-1, 1, 1)]

    def outward(self) -> Points:
        """The rings, wound so that the faces between them look outwards."""
        centres = self.rings.mean(axis=1)
        areas = np.cross(self.rings, np.roll(self.rings, -1, axis=1)).sum(axis=1)
        volume = ((areas[:-1] + areas[1:]) * np.diff(centres, axis=0)).sum()
        return self.rings if volume > 0 else self.rings[:, ::-1]


def numbers(values: Iterable[float]) -> str:
    return " ".join(f"{round(value, 3) + 0:g}" for value in values)


def rotation(axis: str, degrees: float) -> Points:
    i, j = {"x": (1, 2), "y": (2, 0), "z": (0, 1)}[axis]
    matrix = np.eye(3)
    matrix[i, i] = matrix[j, j] = np.cos(np.radians(degrees))
    matrix[j, i] = np.sin(np.radians(degrees))
    matrix[i, j] = -matrix[j, i]
    return matrix


def unit(vectors: Points) -> Points:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def circle(sides: int) -> Points:
    angles = (np.arange(sides) + 0.5) * 2 * np.pi / sides
    return np.stack([np.cos(angles), np.sin(angles)], axis=1)


def lathe(profile: Sequence[Pair], sides: int = 20) -> Solid:
    """A profile of (radius, y) turned about y. It is smooth if it has more than 8 sides."""
    return Solid(np.array([np.insert(circle(sides) * radius, 1, y, axis=1) for radius, y in profile]), sides > 8)


def ball(radius: float, sides: int = 16) -> Solid:
    return lathe(
        [(radius * np.sin(a), -radius * np.cos(a)) for a in np.linspace(0.01, np.pi - 0.01, sides // 2 + 1)], sides
    )


def prism(outline: ArrayLike, depth: float) -> Solid:
    """An outline of (x, y), drawn out along z."""
    return Solid(np.array([np.insert(np.array(outline, float), 2, z, axis=1) for z in (-depth / 2, depth / 2)]))


def box(x: float, y: float, z: float, bevel: float = 0) -> Solid:
    if not bevel:
        return prism(np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)]) * (x / 2, y / 2), z)

    def ring(inset: float, depth: float) -> list[tuple[float, float, float]]:
        a, b, cut = x / 2 - inset, y / 2 - inset, bevel - 0.6 * inset
        half = [(a, cut - b), (a, b - cut), (a - cut, b), (cut - a, b)]
        return [(side * u, side * v, depth) for side in (1, -1) for u, v in half]

    return Solid(np.array([ring(bevel, -z / 2), ring(0, bevel - z / 2), ring(0, z / 2 - bevel), ring(bevel, z / 2)]))


def rod(start: ArrayLike, end: ArrayLike, radius: float, sides: int = 9) -> Solid:
    ends = np.array([start, end], float)
    along = unit(ends[1] - ends[0])
    across = unit(np.cross(along, np.eye(3)[np.abs(along).argmin()]))
    return Solid(ends[:, None] + radius * circle(sides) @ np.array([across, np.cross(along, across)]), sides > 8)


class Model:
    """The text of an OBJ file, and the materials that it names."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.materials: dict[str, Material] = {}
        self.vertices = 0
        self.texcoords = 0

    def use(self, material: Material) -> None:
        self.materials[material.name] = material
        self.lines.append(f"usemtl {material.name}")

    def points(self, points: Points) -> NDArray[np.int64]:
        """Adds vertices, and returns their numbers in the same shape."""
        flat = points.reshape(-1, 3)
        self.lines += [f"v {numbers(point)}" for point in flat]
        self.vertices += len(flat)
        return np.arange(self.vertices - len(flat), self.vertices).reshape(points.shape[:-1]) + 1

    def face(self, corners: Iterable[object]) -> None:
        self.lines.append("f " + " ".join(map(str, corners)))

    def add(self, material: Material, *solids: Solid) -> None:
        self.use(material)
        for solid in solids:
            rings = solid.outward()
            index = self.points(rings)
            self.lines.append("s off")
            self.face(index[0][::-1])
            self.face(index[-1])
            self.lines.append("s 1" if solid.smooth else "s off")
            for i in range(len(rings) - 1):
                if not np.array_equal(rings[i], rings[i + 1]):
                    for j in range(index.shape[1]):
                        self.face([index[i, j - 1], index[i, j], index[i + 1, j], index[i + 1, j - 1]])

    def add_sheet(self, material: Material, grid: Points, repeats: Pair = (1, 1), closed: bool = False) -> None:
        """A smooth, textured grid shaped (u, v, xyz). If it is closed, both pairs of edges are joined."""
        self.use(material)
        self.lines.append("s 1")
        index = np.pad(self.points(grid), (0, int(closed)), mode="wrap")
        columns, rows = index.shape
        for u in np.linspace(0, repeats[0], columns):
            self.lines += [f"vt {u:.5g} {v:.4g}" for v in np.linspace(0, repeats[1], rows)]
        for u, v in np.ndindex(columns - 1, rows - 1):
            corners = [(u, v), (u + 1, v), (u + 1, v + 1), (u, v + 1)]
            self.face(f"{index[i, j]}/{self.texcoords + i * rows + j + 1}" for i, j in corners)
        self.texcoords += columns * rows

    def save(self, path: Path) -> None:
        header = "# Made by tools/make_assets.\n"
        path.write_text(f"{header}mtllib {path.stem}.mtl\n" + "\n".join(self.lines) + "\n")
        path.with_suffix(".mtl").write_text(header + "\n".join(material.mtl() for material in self.materials.values()))
