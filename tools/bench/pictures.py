#!/usr/bin/python3
"""Times a 12-megapixel Display P3 JPEG against the same in sRGB, and the start of `weft check` against another build."""

import argparse
import struct
import tempfile
import zlib
from functools import partial
from pathlib import Path

from PIL import Image

from measure import ROOT, Bench, generated_photo, output_of, print_table, process_ms, times


def display_p3_profile(bench: Bench) -> bytes:
    """Has Weft make the profile, by saving a PNG whose cICP chunk names Display P3 as a JPEG."""
    png, jpeg = bench.scratch / "tagged.png", bench.scratch / "tagged.jpg"
    Image.new("RGB", (1, 1)).save(png)
    chunk = b"cICP" + bytes([12, 13, 0, 1])
    plain, after_header = png.read_bytes(), 33
    png.write_bytes(plain[:after_header] + struct.pack(">I8sI", 4, chunk, zlib.crc32(chunk)) + plain[after_header:])
    output_of(bench.weft, "render", "std/copy", "--input", png, "-o", jpeg)
    return Image.open(jpeg).info["icc_profile"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the folder of a release build")
    parser.add_argument("--against", type=Path, help="another weft program, such as the last release")
    parser.add_argument("--rounds", type=int, default=9)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options.build, Path(scratch), generated_photo((4032, 3024)), options.rounds, 0)
        srgb, p3 = bench.photo(), bench.scratch / "p3.jpg"
        bench.image.save(p3, quality=90, icc_profile=display_p3_profile(bench))

        def copy(weft: Path, photo: Path) -> float:
            return process_ms(weft, "render", "std/copy", "--input", photo, "-o", bench.scratch / "out.jpg")

        jobs = {"sRGB": partial(copy, bench.weft, srgb), "Display P3": partial(copy, bench.weft, p3)}
        if options.against:
            jobs["sRGB, with the other program"] = partial(copy, options.against, srgb)
        medians = bench.side_by_side(*jobs.values())
        print_table("A 12-megapixel JPEG to JPEG", ["Photo", "ms", "Against sRGB"],
                    [(name, ms, times(ms / medians[0])) for name, ms in zip(jobs, medians)])

        programs = [bench.weft, *([options.against] if options.against else [])]
        starts = bench.side_by_side(*(partial(process_ms, weft, "check", "std/copy") for weft in programs),
                                    rounds=5 * options.rounds)
        print_table("weft check std/copy", ["Program", "ms"], zip(programs, starts))


if __name__ == "__main__":
    main()
