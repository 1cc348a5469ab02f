#!/usr/bin/python3
"""Times video from file to file, beside ffmpeg's own filters and another build, and measures a stream's memory."""

import argparse
import contextlib
import json
import resource
import subprocess
import tempfile
import time
from functools import partial
from pathlib import Path

from measure import ROOT, Bench, generated_photo, output_of, print_table, process_ms, times

SIZE = (1920, 1080)
FRAMES = 90
FFMPEG = ["ffmpeg", "-nostdin", "-loglevel", "error", "-y"]
# What Weft asks of ffmpeg for an MP4.
H264 = ["-c:v", "libx264", "-preset", "veryfast", "-crf", "18", "-pix_fmt", "yuv420p"]

# Each effect of the chain, and the nearest of ffmpeg's filters.
CHAIN = {
    "std/hue_shift": "hue=h=180",
    "std/sepia": "colorchannelmixer=.499:.587:.114:0:.299:.587:.114:0:.099:.587:.114",
    "std/vignette": "vignette",
    "std/quantize": "lutrgb=" + ":".join(f"{channel}=floor(val/25.5)*25.5" for channel in "rgb"),
    "std/invert": "negate",
}


def generated_clip(bench: Bench, frames: int = FRAMES) -> Path:
    """A pan across the photo."""
    clip = bench.scratch / "clip.mp4"
    width, height = SIZE
    pan = f"loop={frames - 1}:1,crop={width}:{height}:2*n:n"
    output_of(*FFMPEG, "-i", bench.photo((width + 2 * frames, height + frames)), "-vf", pan, *H264, clip)
    return clip


def chain_graph(bench: Bench) -> Path:
    passes = [{"use": effect, "inputs": {"source": "output" if n else "source"}} for n, effect in enumerate(CHAIN)]
    graph = bench.scratch / "five.json"
    graph.write_text(json.dumps({"version": 1, "textures": {"source": {}}, "passes": passes}))
    return graph


def rendered_frames(bench: Bench, clip: Path, graph: object, *options: str) -> Path:
    """As raw RGBA. The time to encode depends on the picture: blurred frames take twice as long as the clip's own."""
    images, raw = bench.scratch / "rendered%d.png", bench.scratch / "rendered.rgba"
    output_of(bench.weft, "render", graph, "--input", clip, *options, "-o", images)
    output_of(*FFMPEG, "-i", images, "-pix_fmt", "rgba", "-f", "rawvideo", raw)
    return raw


def piping_ms(clip: Path, rendered: Path, out: Path) -> float:
    """One ffmpeg decodes the clip to RGBA into a pipe, while another encodes the rendered frames from one, as BT.709."""
    decode = [*FFMPEG, "-i", str(clip), "-pix_fmt", "rgba", "-f", "rawvideo", "-"]
    raw = ["-f", "rawvideo", "-pixel_format", "rgba", "-video_size", f"{SIZE[0]}x{SIZE[1]}", "-i", "-"]
    start = time.perf_counter()
    with (
        subprocess.Popen(decode, stdout=subprocess.PIPE) as decoder,
        subprocess.Popen(["cat"], stdin=decoder.stdout, stdout=subprocess.DEVNULL),
        subprocess.Popen(["cat", rendered], stdout=subprocess.PIPE) as frames,
    ):
        subprocess.run([*FFMPEG, *raw, "-vf", "scale=out_color_matrix=bt709", *H264, str(out)], stdin=frames.stdout, check=True)
    return 1000 * (time.perf_counter() - start)


def compare(bench: Bench, clip: Path, filters: str, graph: object, *options: str) -> list[object]:
    out = bench.scratch / "out.mp4"
    rendered = rendered_frames(bench, clip, graph, *options)
    ours, piping, frame, theirs = bench.side_by_side(
        lambda: process_ms(bench.weft, "render", graph, "--input", clip, *options, "-o", out),
        lambda: piping_ms(clip, rendered, out),
        bench.frame_ms(graph, "--input", clip, *options),
        lambda: process_ms(*FFMPEG, "-i", clip, "-vf", filters, *H264, out),
    )
    parts = piping + FRAMES * frame
    return [ours, parts, times(parts / ours), theirs, times(theirs / ours)]


def video(bench: Bench) -> None:
    clip = generated_clip(bench)
    print_table(
        f"{FRAMES} frames of {SIZE[0]}×{SIZE[1]}, from MP4 to MP4",
        ["Effect", "Weft, ms", "Piping + `weft bench`, ms", "÷ Weft's time", "ffmpeg's filters, ms", "÷ Weft's time"],
        [
            ["Blur, sigma 24", *compare(bench, clip, "gblur=sigma=24", "std/blur", "--set", "sigma=24")],
            ["Five effects", *compare(bench, clip, ",".join(CHAIN.values()), chain_graph(bench))],
        ],
    )


def processor_ms(*command: object) -> float:
    """The processor time of a command and of all that it starts, which other work on the machine hardly changes."""

    def so_far() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return 1000 * (usage.ru_utime + usage.ru_stime)

    before = so_far()
    output_of(*command)
    return so_far() - before


def builds(bench: Bench, others: list[Path], frames: int, by_processor: bool) -> None:
    clip, out = generated_clip(bench, frames), bench.scratch / "out.mp4"
    measure = processor_ms if by_processor else process_ms
    programs = [bench.weft, *others]
    rows = []
    for name, filters, graph in [
        ("Blur, sigma 24", "gblur=sigma=24", ["std/blur", "--set", "sigma=24"]),
        ("Five effects", ",".join(CHAIN.values()), [chain_graph(bench)]),
    ]:
        # Copying frames that have the effect already costs all that the job does, but for the effect itself.
        done = bench.scratch / "done.mp4"
        output_of(bench.weft, "render", *graph, "--input", clip, "-o", done)
        theirs, copied, *ours = bench.side_by_side(
            partial(measure, *FFMPEG, "-i", clip, "-vf", filters, *H264, out),
            partial(measure, bench.weft, "render", "std/copy", "--input", done, "-o", out),
            *(partial(measure, weft, "render", *graph, "--input", clip, "-o", out) for weft in programs),
        )
        rows += [(name, weft, ms, theirs, times(theirs / ms)) for weft, ms in zip(programs, ours)]
        rows.append((name, "`std/copy` of its result", copied, theirs, times(theirs / copied)))
    print_table(
        f"{frames} frames of {SIZE[0]}×{SIZE[1]}, from MP4 to MP4, by {'processor' if by_processor else 'wall'} time",
        ["Effect", "Program", "ms", "ffmpeg's filters, ms", "÷ the program's time"],
        rows,
    )


def stream_peak_kib(bench: Bench, muxer: str, frames: int) -> tuple[int, int]:
    """The peak memory of Weft and of its decoder, while a stream runs from standard input to standard output."""
    codec = ["-c:v", "rawvideo"] if muxer == "nut" else []
    source = ["-f", "lavfi", "-i", "testsrc2=320x180", "-frames:v", str(frames), *codec, "-f", muxer, "-"]
    command = [bench.weft, "render", "std/motion_blur", "--input", "-", "-o", "-"]
    peaks = {"weft": 0, "ffmpeg": 0}
    with (
        subprocess.Popen([*FFMPEG, *source], stdout=subprocess.PIPE) as camera,
        subprocess.Popen(command, stdin=camera.stdout, stdout=subprocess.DEVNULL) as weft,
    ):
        while weft.poll() is None:
            # A process may end while its files in /proc are being read.
            with contextlib.suppress(OSError):
                tasks = Path(f"/proc/{weft.pid}/task").glob("*/children")
                for pid in [weft.pid, *(child for task in tasks for child in task.read_text().split())]:
                    status = dict(line.split(":", 1) for line in Path(f"/proc/{pid}/status").read_text().splitlines())
                    name = "weft" if pid == weft.pid else status["Name"].strip()
                    if name in peaks:
                        peaks[name] = max(peaks[name], int(status.get("VmHWM", "0").split()[0]))
            time.sleep(0.02)
    if weft.returncode:
        raise SystemExit("the stream failed")
    return peaks["weft"], peaks["ffmpeg"]


def stream(bench: Bench, short: int = 2000) -> None:
    stream_peak_kib(bench, "nut", 2)  # Compiling takes memory too, so the driver's cache is filled first.
    rows = []
    for name, muxer in [("Y4M", "yuv4mpegpipe"), ("NUT", "nut")]:
        peaks = zip(stream_peak_kib(bench, muxer, short), stream_peak_kib(bench, muxer, 10 * short))
        rows += [(name, program, few / 1024, many / 1024, times(many / few)) for program, (few, many) in zip(["Weft", "Its ffmpeg"], peaks)]
    print_table("Peak memory for a stream of 320×180", ["Stream", "Process", f"{short:,} frames, MiB", f"{10 * short:,} frames, MiB", "Ratio"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the folder of a release build")
    parser.add_argument("--against", type=Path, action="append", default=[], help="another weft program; may be repeated")
    parser.add_argument("--frames", type=int, help=f"the length of the clip ({FRAMES}), or of the shorter stream (2000)")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--processor", action="store_true", help="count processor time, ffmpeg's included, and not the wall's")
    parser.add_argument("--stream", action="store_true", help="measure a stream's memory, and not speed")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options.build, Path(scratch), generated_photo((1800, 1200)), options.rounds, 0)
        if options.stream:
            stream(bench, options.frames or 2000)
        else:
            builds(bench, options.against, options.frames or FRAMES, options.processor)


if __name__ == "__main__":
    main()
