"""The models of the security_camera example. Lengths are metres, and y is up."""

import numpy as np
from modelling import Material, Model, Solid, ball, box, circle, lathe, rod

WHITE = Material("white", (0.78, 0.8, 0.82), 0.35)
ORANGE = Material("orange", (0.9, 0.2, 0.03), 0.35)
DARK = Material("dark", (0.04, 0.045, 0.055), 0.45)
STEEL = Material("steel", (0.4, 0.43, 0.47), 0.35, 0.7)
GLASS = Material("glass", (0.02, 0.07, 0.13), 0.12, 0.6)
CONCRETE = Material("concrete", (0.3, 0.3, 0.31), 0.85)
DECK = Material("deck", (0.075, 0.085, 0.105), 0.6)
YELLOW = Material("yellow", (0.9, 0.58, 0.04))
TEAL = Material("teal", (0.03, 0.25, 0.3), 0.5)
SAND = Material("sand", (0.45, 0.25, 0.14), 0.95)
ROCK = Material("rock", (0.36, 0.17, 0.1), 0.95)
BLUE_LIGHT = Material("blue_light", (0, 0, 0), emissive=(0.35, 0.85, 1))
RED_LIGHT = Material("red_light", (0, 0, 0), emissive=(1, 0.12, 0.08))
SCREEN = Material("screen", (0, 0, 0), 0.5, emissive=(0.05, 0.1, 0.15))

MAST = (5.2, 4.1, 2.2)  # Where security_camera.json puts its camera.


def fuselage(stations: list[tuple[float, float, float, float]]) -> Solid:
    """Rounded sections, each (z, centre y, half width, half height)."""
    section = np.sign(circle(24)) * np.abs(circle(24)) ** 0.8
    return Solid(np.array([np.insert(section * (w, h) + (0, y), 2, z, axis=1) for z, y, w, h in stations]), True)


def wing(stations: list[tuple[float, float, float, float]]) -> Solid:
    """Aerofoil sections, each (x, y, leading z, trailing z)."""
    foil = [(0, 0), (0.12, 0.03), (0.6, 0.03), (1, 0), (0.6, -0.02), (0.12, -0.02)]
    return Solid(np.array([[(x, y + up * (a - b), a + (b - a) * t) for t, up in foil] for x, y, a, b in stations]))


def along_z(profile: list[tuple[float, float]]) -> Solid:
    return lathe(profile).turned("x", 90)


def craft() -> Model:
    """It stands on y = 0, with its nose towards +z."""
    model = Model()
    nose = [(3.1, 0.84, 0.02, 0.02), (3.0, 0.85, 0.11, 0.07), (2.75, 0.87, 0.23, 0.15), (2.4, 0.9, 0.34, 0.23)]
    body = [(1.8, 0.95, 0.48, 0.33), (1, 1, 0.6, 0.42), (0, 1.04, 0.68, 0.47), (-1, 1.04, 0.66, 0.46)]
    tail = [(-1.8, 1.04, 0.52, 0.36), (-2.2, 1.04, 0.38, 0.26)]
    model.add(ORANGE, fuselage(nose))
    model.add(WHITE, fuselage(nose[-1:] + body + tail))
    model.add(GLASS, ball(1, 24).turned("x", 90).scaled(0.37, 0.36, 1.05).turned("x", 9).moved(0, 1.3, 1.05))
    model.add(DARK, ball(1, 24).turned("x", 90).scaled(0.42, 0.27, 1.14).turned("x", 9).moved(0, 1.26, 1.03))
    model.add(ORANGE, ball(1).turned("x", 90).scaled(0.24, 0.24, 1.25).turned("x", -3).moved(0, 1.38, -0.75))

    root, band, tip = (0.4, 0.95, 1.3, -1.8), (2.15, 0.86, -0.65, -1.9), (2.75, 0.83, -1.3, -1.95)
    model.add(WHITE, *wing([root, band]).pair(), *wing([(0.3, 0.92, 2.15, 1.45), (1, 0.92, 1.5, 1.3)]).pair())
    model.add(ORANGE, *wing([band, tip, (2.98, 1.25, -1.85, -2.15)]).pair())
    fin = [(0, 0, -0.7, -2), (0.8, 0, -1.6, -2.3), (1.15, 0, -2, -2.43)]
    for material, part in (WHITE, fin[:2]), (ORANGE, fin[1:]):
        model.add(material, *wing(part).turned("z", 68).moved(1, 1.3, 0).pair())

    engine = [
        (WHITE, [(0.3, -1.9), (0.37, -1.4), (0.38, -0.6), (0.35, -0.1)]),
        (ORANGE, [(0.35, -0.1), (0.32, 0.1), (0.28, 0.16)]),
        (DARK, [(0.25, 0), (0.25, 0.17)]),
        (STEEL, [(0.11, 0.17), (0.08, 0.27), (0.01, 0.36)]),
        (STEEL, [(0.24, -2.35), (0.3, -2.1), (0.3, -2.1), (0.27, -1.9)]),
        (BLUE_LIGHT, [(0.1, -2.42), (0.21, -2.35)]),
    ]
    for material, profile in engine:
        model.add(material, *along_z(profile).moved(1, 1.1, 0).pair())
    model.add(RED_LIGHT, *ball(0.05, 10).moved(2.76, 0.83, -1.28).pair())

    for x, z in (0, 1.8), (1.35, -1), (-1.35, -1):
        model.add(
            STEEL, rod((0.8 * x, 0.9, z), (x, 0.08, z), 0.05), rod((0.6 * x, 0.8, z - 0.5), (0.95 * x, 0.25, z), 0.03)
        )
        model.add(DARK, box(0.26, 0.09, 0.6, 0.03).moved(x, 0.045, z), rod((0.8 * x, 0.9, z), (0.9 * x, 0.45, z), 0.08))
    return model


def add_pad(model: Model) -> None:
    """An octagon whose top is y = 0."""
    model.add(CONCRETE, lathe([(5, -0.4), (4.75, -0.06), (4.65, -0.01)], 8))
    model.add(DECK, lathe([(4.4, -0.1), (4.4, 0)], 8))
    model.add(YELLOW, lathe([(3.4, -0.1), (3.4, 0.006)], 64))
    model.add(DECK, lathe([(3.22, -0.1), (3.22, 0.012)], 64))
    for angle in range(0, 360, 45):
        model.add(WHITE, *(box(0.14, 0.02, 0.36).moved(x, 0, 3.76).turned("y", angle) for x in (-0.3, 0, 0.3)))
        model.add(DARK, lathe([(0.15, -0.05), (0.12, 0.08)], 10).moved(0, 0, 4.5).turned("y", angle + 22.5))
        model.add(BLUE_LIGHT, ball(0.09, 10).moved(0, 0.1, 4.5).turned("y", angle + 22.5))
    model.add(CONCRETE, *(box(1.8, 0.13, 0.4 * step + 0.4).moved(0, 0.04 - 0.13 * step, 4.5) for step in (1, 2, 3)))


def add_monitor(model: Model) -> None:
    def placed(solid: Solid) -> Solid:
        return solid.turned("y", 22).moved(-4.5, -0.4, 4.6)

    model.add(
        DARK, placed(box(3.4, 2.25, 0.2, 0.05).moved(0, 2.07, 0)), placed(box(2, 1.3, 0.3, 0.1).moved(0, 2, -0.15))
    )
    model.add(
        STEEL,
        placed(box(0.4, 1.6, 0.16, 0.04).moved(0, 0.8, -0.2)),
        placed(box(1.6, 0.1, 0.9, 0.04).moved(0, 0.05, -0.1)),
    )
    model.add(STEEL, *(placed(box(0.1, 0.035, 0.04).moved(x, 1.04, 0.1)) for x in (1, 1.15, 1.3)))
    model.add(BLUE_LIGHT, placed(ball(0.025, 10).moved(1.5, 1.04, 0.1)))
    screen = np.array([[(x, y, 0.105) for y in (1.12, 3.12)] for x in (-1.6, 1.6)])
    model.add_sheet(SCREEN, placed(Solid(screen)).rings)


def add_mast(model: Model) -> None:
    x, top, z = MAST
    model.add(CONCRETE, box(0.8, 0.3, 0.8, 0.05).moved(x, -0.28, z))
    model.add(STEEL, lathe([(0.2, -0.15), (0.11, 0.1), (0.11, 0.1), (0.07, top - 0.4)], 12).moved(x, 0, z))
    model.add(DARK, ball(0.15).moved(x, top - 0.3, z), lathe([(0.12, -0.62), (0.12, -0.4)], 12).moved(x, top, z))
    model.add(WHITE, box(0.36, 0.5, 0.22, 0.03).moved(x, 1.1, z + 0.18))
    model.add(YELLOW, *(lathe([(0.115, y), (0.115, y + 0.12)], 12).moved(x, 0, z) for y in (0.2, 0.44)))


def add_stores(model: Model) -> None:
    for paint, x, y, z, turn in (TEAL, 4.4, 0, -4.6, 10), (YELLOW, 5.7, 0, -4.2, -15), (WHITE, 5, 1, -4.5, 30):
        model.add(paint, box(1, 1, 1, 0.06).turned("y", turn).moved(x, y + 0.1, z))
        model.add(
            DARK,
            *(
                strap.turned("y", turn).moved(x, y + 0.1, z)
                for strap in box(0.1, 1.03, 1.03, 0.04).moved(0.3, 0, 0).pair()
            ),
        )
    for x, z in (2, -11), (4.2, -11.4):
        model.add(
            WHITE,
            lathe([(0.9, -0.4), (0.9, 1.6), (0.85, 1.85), (0.7, 2.08), (0.45, 2.24), (0.15, 2.3)], 24).moved(x, 0, z),
        )
        model.add(ORANGE, lathe([(0.915, 1.1), (0.915, 1.45)], 24).moved(x, 0, z))


def add_desert(model: Model) -> None:
    model.add(SAND, lathe([(150, -1), (150, -0.4)], 8))
    random = np.random.RandomState(4)
    for angle in np.arange(0, 360, 15) + random.uniform(-6, 6, 24):
        mesa = lathe([(1.7, 0), (1.05, 0.4), (0.9, 0.5), (0.8, 0.95), (0.6, 1)], 8)
        mesa = Solid(mesa.rings * random.uniform(0.88, 1.12, mesa.rings.shape))
        mesa = mesa.scaled(*random.uniform((4, 2.5, 4), (11, 9, 7)))
        model.add(ROCK, mesa.moved(0, -0.5, random.uniform(60, 115)).turned("y", angle))
    for angle in random.uniform(0, 360, 70):
        stone = Solid(ball(1, 6).rings * random.uniform(0.88, 1.12, (4, 6, 3))).scaled(
            *random.uniform((0.8, 0.5, 0.8), (1.3, 0.8, 1.3)) * random.uniform(0.1, 0.6)
        )
        model.add(ROCK, stone.moved(0, -0.4, random.uniform(9, 30)).turned("y", angle))


def landing_pad() -> Model:
    model = Model()
    for add in add_pad, add_monitor, add_mast, add_stores, add_desert:
        add(model)
    return model


def camera() -> Model:
    """In the space of the camera that it follows: it looks along -z."""
    model = Model()
    model.add(WHITE, box(0.4, 0.36, 1, 0.06), box(0.48, 0.1, 1.25, 0.04).moved(0, 0.19, -0.14))
    model.add(WHITE, *box(0.03, 0.16, 1.1).moved(0.225, 0.1, -0.12).pair())
    model.add(
        DARK,
        box(0.33, 0.29, 1.04, 0.04),
        along_z([(0.14, -0.68), (0.12, -0.5)]),
        box(0.2, 0.1, 0.36, 0.03).moved(0, -0.2, 0),
    )
    model.add(GLASS, ball(0.11).scaled(1, 1, 0.4).moved(0, 0, -0.68))
    model.add(RED_LIGHT, *ball(0.035, 10).moved(0.2, -0.07, -0.38).pair())
    return model
