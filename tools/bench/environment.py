"""Image-based lighting: what a still environment adds to each frame of the example `model`."""

import re

from measure import ROOT, Bench, print_table, times


def environment(bench: Bench) -> None:
    example = ROOT / "graphs/examples/model.json"
    text = example.read_text("utf-8").replace("../../", f"{ROOT.as_posix()}/")
    unprepared = bench.scratch / "unprepared.json"
    unprepared.write_text(re.sub(r'"use": "std/(irradiance|prefilter|brdf_table)"', r'"when": false, \g<0>', text), "utf-8")
    bare, once, always = bench.side_by_side(
        bench.frame_ms(unprepared, "--cached"), bench.frame_ms(example, "--cached"), bench.frame_ms(example))
    print_table("A moving model in a still environment", ["The environment is prepared", "ms", "÷ never"],
                [("Never", bare, times(1)), ("Once, as by default", once, times(once / bare)),
                 ("In every frame", always, times(always / bare))])
