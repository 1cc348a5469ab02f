"""Steady frames, against the graph as written, hand-tuned twins and Movit."""

import json
from statistics import geometric_mean

import numpy as np
from PIL import Image

from measure import ROOT, Bench, output_of, print_table, times

SIX = ["grade", "grade_hdr", "bloom", "ping_pong", "picker", "scene"]


def share_differing(bench: Bench, graph: object, *options: object) -> float:
    """The share of pixels that optimising changes by more than 2/255."""
    images = []
    for mode in ([], ["--no-optimize"]):
        output_of(bench.weft, "render", graph, "--frames", "0:1", "-o", bench.scratch / "frame%d.png", *options, *mode)
        images.append(np.asarray(Image.open(bench.scratch / "frame0.png").convert("RGBA"), np.int16))
    return float((abs(images[0] - images[1]).max(2) > 2).mean())


def six(bench: Bench) -> None:
    width, height = bench.image.size
    (bench.graphs / "tuned/size.glsl").write_text(f"const vec2 image_size = vec2({width}, {height});\n")
    scene_size = ["--size", f"{width}x{height}"] if width > 1920 else []
    rows = []
    for name in SIX:
        graph, twin = bench.graphs / f"six/{name}.json", bench.graphs / f"tuned/{name}.json"
        options = scene_size if name == "scene" else ["--input", bench.photo()]
        written, ours, tuned = bench.side_by_side(
            bench.frame_ms(graph, *options, "--no-optimize"),
            bench.frame_ms(graph, *options),
            bench.frame_ms(twin, *options, "--no-optimize"),
        )
        rows.append((name, written, ours, tuned, share_differing(bench, graph, *options)))
    gains = [(name, written / ours) for name, written, ours, _, _ in rows]
    bench.chart["Against the graph as written"] = gains
    table = [(f"`{n}`", w, o, t, times(w / o), times(o / t), f"{d:.3%}") for n, w, o, t, d in rows]
    mean = ("Geometric mean", "", "", "", times(geometric_mean(g for _, g in gains)), times(geometric_mean(r[2] / r[3] for r in rows)), "")
    print_table("Six graphs", ["Graph", "As written, ms", "Optimised, ms", "Twin, ms", "Gain", "Time ÷ twin's", "Pixels off"], [*table, mean])


def movit(bench: Bench) -> None:
    raw = bench.scratch / "photo.rgba"
    raw.write_bytes(Image.open(bench.photo()).convert("RGBA").tobytes())
    jobs = [("grade", 0, [bench.graphs / "six/grade_hdr.json"])]
    jobs += [(job, n, [graph, "--set", f"sigma={n}"]) for job, graph in (("blur", "std/blur"), ("glow", "std/bloom")) for n in (4, 24)]
    rows = []
    for job, radius, graph in jobs:
        theirs, ours = bench.side_by_side(
            lambda: float(output_of(bench.program("movit_bench"), raw, *bench.image.size, job, radius)),
            bench.frame_ms(*graph, "--input", bench.photo()),
        )
        rows.append((f"{job} {radius}" if radius else job, theirs, ours))
    gains = [(name, theirs / ours) for name, theirs, ours in rows]
    bench.chart["Against Movit"] = gains
    mean = ("Geometric mean", "", "", times(geometric_mean(gain for _, gain in gains)))
    print_table("Movit", ["Job", "Movit, ms", "Weft, ms", "Gain"], [*((*row, times(row[1] / row[2])) for row in rows), mean])


def blur(bench: Bench) -> None:
    sigmas = [4, 5, 7, 10, 24, 60, 200]
    ms = bench.side_by_side(*(bench.frame_ms("std/blur", "--input", bench.photo(), "--set", f"sigma={s}") for s in sigmas))
    print_table("`std/blur`", ["Sigma", *map(str, sigmas)], [["ms", *ms], ["÷ the time at 4", *(times(t / ms[0]) for t in ms)]])


def reuse(bench: Bench) -> None:
    job = [bench.graphs / "still_then_moving.json", "--input", bench.photo()]
    whole, cached, alone = bench.side_by_side(
        bench.frame_ms(*job), bench.frame_ms(*job, "--cached"), bench.frame_ms(*job, "--set", "heavy=false")
    )
    print_table("Reuse", ["Every pass, ms", "`--cached`, ms", "The last pass alone, ms", "Cached ÷ alone"], [(whole, cached, alone, times(cached / alone))])


def overhead(bench: Bench) -> None:
    runs = [output_of(bench.program("overhead_bench"), bench.graphs / "tiny_passes.json").split() for _ in range(2 * bench.rounds + 1)]
    engine, bare = (float(ms) for ms in np.median(np.array(runs, float), axis=0))
    print_table("1,000 tiny passes", ["Weft, CPU ms", "Bare OpenGL, CPU ms", "Ratio"], [(engine, bare, times(engine / bare))])


def contacts(bench: Bench) -> None:
    rows = []
    for count in (1_000, 10_000, 100_000):
        job = [ROOT / "graphs/examples/contacts.json", "--set", f"count={count}", "--set", "chart=false"]
        batched, apart = bench.side_by_side(bench.frame_ms(*job), bench.frame_ms(*job, "--set", "batched=false"))
        rows.append((f"{count:,}", batched, apart, times(apart / batched)))
    print_table("Instancing", ["Contacts", "One call, ms", "A call each, ms", "Gain"], rows)


def memory(bench: Bench) -> None:
    names = ["photo", *(f"step{n}" for n in range(49)), "output"]
    passes = [
        {"fragment": "shaders/gauss.frag", "inputs": {"source": source}, "uniforms": {"axis": [1, 1], "sigma": 1}, "color": target}
        for source, target in zip(names, names[1:])
    ]
    graph = bench.graphs / "chain.json"
    graph.write_text(json.dumps({"version": 1, "textures": {"photo": {}}, "attachments": dict.fromkeys(names[1:], {}), "passes": passes}))
    one = 4 * bench.image.width * bench.image.height
    held = [
        json.loads(output_of(bench.weft, "plan", graph, "--json", "--input", bench.photo(), *mode))["attachment_bytes"] / one
        for mode in (["--no-optimize"], [])
    ]
    print_table("Memory of a 50-pass chain, in attachments", ["As written", "Optimised"], [held])
