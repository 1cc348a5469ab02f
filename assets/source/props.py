"""The models of the materials, deferred and billboard examples."""

import numpy as np
from modelling import Material, Model, ball, box, circle, lathe, prism, rod, unit


def knot() -> Model:
    """A trefoil that faces +z, about 1.2 in radius. Its texture repeats along it, so that texels are square."""
    t = np.linspace(0, 2 * np.pi, 4001)
    curve = 0.31 * np.stack(
        [np.sin(t) + 2 * np.sin(2 * t), np.cos(t) - 2 * np.cos(2 * t), -1.15 * np.sin(3 * t)], axis=1
    )
    length = np.insert(np.linalg.norm(np.diff(curve, axis=0), axis=1).cumsum(), 0, 0)
    centres = curve[np.searchsorted(length, np.linspace(0, length[-1], 216, endpoint=False))]
    along = unit(np.roll(centres, -1, axis=0) - np.roll(centres, 1, axis=0))
    across = unit(np.cross(along, (0, 0, 1)))
    tube = centres[:, None] + 0.235 * circle(28) @ np.stack([across, np.cross(across, along)], axis=1)
    model = Model()
    model.add_sheet(Material("gold", (1, 0.68, 0.25), 0.28, 1), tube, repeats=(6, 1), closed=True)
    return model


def court() -> Model:
    """Arcades on three sides of a round plinth. The floor is the graph's own."""
    stone = Material("stone", (0.72, 0.62, 0.52), 0.8)
    plaster = Material("plaster", (0.07, 0.24, 0.36), 0.9)
    arch = [(0.95 * np.cos(a), 2.5 + 0.95 * np.sin(a)) for a in np.linspace(0, np.pi, 17)]
    trim = [(1.09 * np.cos(a), 2.5 + 1.09 * np.sin(a)) for a in np.linspace(np.pi, 0, 17)]
    column = lathe(
        [(0.28, 0.2), (0.29, 0.26), (0.22, 0.34), (0.22, 0.34), (0.18, 2.1), (0.18, 2.1), (0.22, 2.16), (0.29, 2.34)],
        16,
    )
    model = Model()
    for side in -90, 0, 90:
        for x in np.arange(-2, 3) * 2.4:
            bay = [
                (plaster, prism([(-1.2, 2.5), (-1.2, 4), (1.2, 4), (1.2, 2.5), *arch], 0.44)),
                (stone, prism([*(0.99 * np.array(arch) + (0, 0.025)), *trim], 0.52)),
                (stone, box(2.4, 0.22, 0.7).moved(0, 4.1, 0)),
            ]
            for material, solid in bay:
                model.add(material, solid.moved(x, 0, -6).turned("y", side))
        for x in 6 - 2.4 * np.arange(6 if side > 0 else 5):
            parts = column, box(0.66, 0.2, 0.66, 0.02).moved(0, 0.1, 0), box(0.64, 0.16, 0.64, 0.02).moved(0, 2.42, 0)
            model.add(stone, *(solid.moved(x, 0, -6).turned("y", side) for solid in parts))
    model.add(plaster, box(13, 4.2, 0.3).moved(0, 2.1, -8.4))
    model.add(stone, box(13, 0.2, 2.4).moved(0, 4.1, -7.4))
    for radius, top in (1.6, 0.14), (1.25, 0.28):
        model.add(stone, lathe([(radius, 0), (radius, top - 0.02), (radius, top - 0.02), (radius - 0.02, top)], 64))
    return model


def hoarding() -> Model:
    """What holds up a 4 by 2 poster that stands at the origin and faces +z."""
    steel = Material("steel", (0.3, 0.34, 0.4))
    model = Model()
    model.add(Material("frame", (0.14, 0.15, 0.19)), box(4.44, 2.44, 0.2, 0.03).moved(0, 0, -0.11))
    model.add(steel, box(4.6, 0.05, 0.55).moved(0, -1.35, 0.15), box(4.2, 0.14, 0.14).moved(0, -1.45, -0.1))
    for solid in (
        box(0.18, 7, 0.18, 0.02).moved(1.3, -2.5, -0.3),
        rod((1.3, -1.5, -0.3), (-1.3, -2.9, -0.3), 0.025),
        rod((1.3, -2.9, -0.3), (-1.3, -4.3, -0.3), 0.025),
        rod((1.3, -1.95, -0.25), (1.3, -1.38, 0.38), 0.025),
        rod((1.3, -1.95, -0.3), (2.05, -1.48, -0.1), 0.025),
    ):
        model.add(steel, *solid.pair())
    model.add(steel, *(rod((x, -1.35, 0.44), (x, -6, 0.44), 0.015) for x in (1.75, 2.05)))
    model.add(steel, *(rod((1.75, y, 0.44), (2.05, y, 0.44), 0.012) for y in np.arange(-1.55, -6, -0.22)))
    shade = lathe([(0.17, -0.1), (0.13, 0), (0.05, 0.06), (0.04, 0.12)], 16).turned("x", 35)
    model.add(
        steel,
        rod((0, 1.2, -0.1), (0, 1.62, 0.1), 0.02),
        rod((0, 1.62, 0.1), (0, 1.62, 1), 0.02),
        shade.moved(0, 1.52, 0.93),
    )
    model.add(Material("bulb", (1, 1, 0.9), emissive=(1, 0.9, 0.7)), ball(0.08).moved(0, 1.42, 0.86))
    return model
