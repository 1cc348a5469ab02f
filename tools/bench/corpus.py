#!/usr/bin/python3
"""Holds the optimiser to its promise on a folder of other people's shaders: ISF, Shadertoy exports or plain GLSL.

Each shader's second frame is drawn optimised and as written. The exit status is 1 if more than 0.1% of any one's pixels
differ by more than 2/255, unless the promise's one exception explains it, or the driver itself is unsteady.
With --time, the shaders whose plans the optimiser changed are also timed both ways.
"""

import argparse
import enum
import json
import os
import re
import resource
import statistics
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

from measure import ROOT, generated_photo, output_of, print_table, times

SUFFIXES = {".json", ".fs", ".frag", ".glsl"}
MOST_CHANGED = 0.001


class Outcome(enum.Enum):
    KEPT = "keep the promise"
    FILTER = "differ only where a read on a texel's centre is exact"
    BROKEN = "break it"
    UNSTEADY = "differ from run to run as written"
    REFUSED = "do not run as written"
    SLOW = "take too long as written"


@dataclass
class Trial:
    shader: Path
    outcome: Outcome
    options: list[str]
    detail: str = ""


class Corpus:
    def __init__(self, weft: Path, size: str, seconds: int, scratch: Path) -> None:
        self.weft, self.size, self.seconds, self.scratch = weft, size, seconds, scratch
        # A photo of the frame's size is read on texel centres, which gives the optimiser most to do.
        width, height = map(int, size.split("x"))
        self.photo = scratch / "photo.png"
        generated_photo((width, height)).save(self.photo)

    def render(self, shader: Path, name: str, options: list[str]) -> subprocess.CompletedProcess[str]:
        command = [self.weft, "render", shader, "--frames", "1:2", "-o", self.scratch / name, *options]
        return subprocess.run(command, capture_output=True, text=True, errors="replace", stdin=subprocess.DEVNULL,
                              preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (self.seconds, self.seconds)))

    def share_changed(self, name: str) -> float:
        ours, written = (np.asarray(Image.open(self.scratch / file).convert("RGBA"), int) for file in (name, "written.png"))
        return float((abs(ours - written).max(axis=2) > 2).mean())

    def keeps_promise(self, shader: Path, options: list[str]) -> bool:
        return self.render(shader, "again.png", options).returncode == 0 and self.share_changed("again.png") <= MOST_CHANGED

    def is_filter_alone(self, shader: Path, options: list[str]) -> bool:
        """Tells whether the author's shaders give both pictures: one with their filters, and one without those at centres."""
        unchanged = [*options, "--skip", "budget"]
        if not self.keeps_promise(shader, [*unchanged, "--skip", "nearest"]):
            return False
        return self.render(shader, "written.png", unchanged).returncode == 0 and self.share_changed("optimised.png") <= MOST_CHANGED

    def compare(self, shader: Path) -> Trial:
        options = ["--size", self.size]
        done = self.render(shader, "written.png", [*options, "--no-optimize"])
        if textures := re.findall(r"give it one with --input (\S+)=FILE", done.stderr):
            options += [word for name in textures for word in ("--input", f"{name}={self.photo}")]
            done = self.render(shader, "written.png", [*options, "--no-optimize"])
        if done.returncode:
            return Trial(shader, Outcome.SLOW if done.returncode == -9 else Outcome.REFUSED, options)
        if (done := self.render(shader, "optimised.png", options)).returncode or "optimiser-fallback" in done.stderr:
            return Trial(shader, Outcome.BROKEN, options, f"exit status {done.returncode}: {done.stderr[-200:]!r}")
        if (share := self.share_changed("optimised.png")) <= MOST_CHANGED:
            outcome = Outcome.KEPT
        elif not all(self.keeps_promise(shader, [*options, "--no-optimize"]) for _ in range(3)):
            outcome = Outcome.UNSTEADY
        elif self.is_filter_alone(shader, options):
            outcome = Outcome.FILTER
        else:
            outcome = Outcome.BROKEN
        return Trial(shader, outcome, options, f"{share:.2%} of pixels differ")

    def is_changed(self, trial: Trial) -> bool:
        plan = json.loads(output_of(self.weft, "plan", trial.shader, "--json", *trial.options))
        return any(decision["applied"] and decision["optimisation"] != "reuse" for decision in plan["decisions"])

    def gain(self, trial: Trial, rounds: int) -> float:
        def frame_ms(*flags: str) -> float:
            return float(json.loads(output_of(self.weft, "bench", trial.shader, "--json", "--frames", 5, *trial.options, *flags))["frame_ms"])

        return statistics.median(frame_ms("--no-optimize") / frame_ms() for _ in range(rounds))


def report_gains(corpus: Corpus, trials: list[Trial]) -> None:
    gains = {}
    for trial in filter(corpus.is_changed, trials):
        # One round is enough for a clear gain, and a loss may be noise.
        gain = corpus.gain(trial, 1)
        gains[trial.shader.name] = gain if gain > 1 else corpus.gain(trial, 5)
    if not gains:
        return
    slowest = sorted(gains.items(), key=lambda entry: entry[1])[:10]
    print_table("The least gains", ["Shader", "Gain"], [(name, times(gain)) for name, gain in slowest])
    print(f"\n{len(gains)} shaders changed: geometric mean {times(statistics.geometric_mean(gains.values()))}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--weft", type=Path, default=ROOT / "build" / "weft")
    parser.add_argument("--size", default="320x160")
    parser.add_argument("--count", type=int, help="stop once this many have been compared")
    parser.add_argument("--seconds", type=int, default=10, help="the processor time that one render may take")
    parser.add_argument("--time", action="store_true")
    options = parser.parse_args()
    # Small frames are timed more steadily on one thread.
    os.environ.setdefault("LP_NUM_THREADS", "0")

    counts: Counter[Outcome] = Counter()
    kept = []
    with tempfile.TemporaryDirectory() as scratch:
        corpus = Corpus(options.weft.resolve(), options.size, options.seconds, Path(scratch))
        for shader in sorted(path for path in options.folder.iterdir() if path.suffix in SUFFIXES):
            trial = corpus.compare(shader)
            counts[trial.outcome] += 1
            if trial.outcome is Outcome.KEPT:
                kept.append(trial)
            elif trial.detail:
                print(f"{shader.name} ({trial.outcome.name.lower()}): {trial.detail}", flush=True)
            if counts[Outcome.KEPT] + counts[Outcome.FILTER] + counts[Outcome.BROKEN] == options.count:
                break
        print(", ".join(f"{counts[outcome]} {outcome.value}" for outcome in Outcome), flush=True)
        if options.time:
            report_gains(corpus, kept)
    return 1 if counts[Outcome.BROKEN] or not kept else 0


if __name__ == "__main__":
    sys.exit(main())
