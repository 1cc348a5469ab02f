"""Exported C against `weft bench`."""

from measure import Bench, output_of, print_table, times


def exported(bench: Bench) -> None:
    """The export runs at the settings that it was made with. Like `weft bench`, it runs every pass in every frame."""
    rows: list[tuple[object, ...]] = []
    for graph in [*sorted((bench.graphs / "six").glob("*.json")), "std/blur", "std/bloom"]:
        name = graph if isinstance(graph, str) else graph.stem
        takes_photo = isinstance(graph, str) or '"textures"' in graph.read_text()
        options = ["--input", bench.photo()] if takes_photo else []
        folder = bench.scratch / "exported" / name
        output_of(bench.weft, "export", graph, *options, "--to", "c", "-o", folder)
        output_of("cc", "-O2", folder / "effect.c", folder / "demo.c", "-lEGL", "-lm", "-o", folder / "demo")
        ours, written, theirs = bench.side_by_side(
            bench.frame_ms(graph, *options),
            bench.frame_ms(graph, *options, "--no-optimize"),
            lambda demo=folder / "demo": float(output_of(demo, bench.frames, "--time")),
        )
        rows.append((f"`{name}`", theirs, times(theirs / ours), times(theirs / written)))
    header = ["Graph", "Exported C, ms", "÷ `weft bench`", "÷ `--no-optimize`"]
    print_table("The time of a frame in exported C", header, rows)
