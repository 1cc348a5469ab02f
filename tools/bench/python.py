#!/usr/bin/python3
"""Times a 1080p frame of std/blur from Python, against the same from C++ and against OpenCV. The aim is 1.25× C++."""

import argparse
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np

from measure import ROOT, generated_photo, output_of, print_table, times

TYPES = ("uint8", "uint16", "float16", "float32")
LAYOUTS: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "packed": lambda array: array,
    "reversed": lambda array: array[..., ::-1].copy()[..., ::-1],  # As OpenCV's BGR is passed.
    "planes": lambda array: np.moveaxis(np.moveaxis(array, 2, 0).copy(), 0, 2),  # As a tensor is stored.
    "columns": lambda array: array.swapaxes(0, 1).copy().swapaxes(0, 1),  # As np.rot90 leaves it.
}


def median_ms(frames: int, draw: Callable[[], object]) -> float:
    samples = []
    for _ in range(2 + frames):
        start = time.perf_counter()
        draw()
        samples.append(1000 * (time.perf_counter() - start))
    return statistics.median(samples[2:])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("--frames", type=int, default=15)
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--size", type=int, nargs=2, default=(1920, 1080), metavar=("WIDTH", "HEIGHT"))
    parser.add_argument("--dtype", choices=TYPES, default="uint8")
    parser.add_argument("--layout", choices=LAYOUTS, default="packed")
    options = parser.parse_args()
    sys.path.insert(0, str(options.build / "python"))
    import weft

    photo = generated_photo(tuple(options.size))
    white = np.iinfo(options.dtype).max if options.dtype.startswith("uint") else 1
    bench = options.build / "tools/bench/round_trip_bench"
    rows = []
    with tempfile.NamedTemporaryFile(suffix=".png") as file:
        photo.save(file.name, compress_level=1)
        for sigma in (4, 24):
            for mode in ("RGB", "RGBA"):
                packed = (np.asarray(photo.convert(mode), np.float64) * white / 255).astype(options.dtype)
                array, blur = LAYOUTS[options.layout](packed), weft.load("std/blur")
                for_opencv = packed.astype(np.float32) if options.dtype == "float16" else array  # It has no halves.
                jobs = (
                    lambda: float(output_of(bench, file.name, sigma, options.frames, TYPES.index(options.dtype))),
                    lambda: median_ms(options.frames, lambda: blur(array, sigma=sigma)),
                    lambda: median_ms(
                        options.frames,
                        lambda: cv2.GaussianBlur(for_opencv, (0, 0), sigma, borderType=cv2.BORDER_REFLECT),
                    ),
                )
                # They take turns, so that a slow spell of the machine falls on all alike.
                native, python, opencv = map(
                    statistics.median, zip(*([job() for job in jobs] for _ in range(options.rounds)))
                )
                rows.append([sigma, mode, native, python, times(python / native), opencv, times(python / opencv)])
    header = ["Sigma", "Array", "C++, ms", "Python, ms", "Python / C++", "OpenCV, ms", "Python / OpenCV"]
    print_table(f"Upload, frame and read-back on {weft.devices()[0].name}", header, rows)


if __name__ == "__main__":
    main()
