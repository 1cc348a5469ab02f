"""Video from file to file, beside ffmpeg's own filters and beside the same work with no rendering."""

import json
import subprocess
import time
from pathlib import Path

from measure import Bench, output_of, print_table, process_ms, times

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


def generated_clip(bench: Bench) -> Path:
    """A pan across the photo."""
    clip = bench.scratch / "clip.mp4"
    width, height = SIZE
    pan = f"loop={FRAMES - 1}:1,crop={width}:{height}:2*n:n"
    output_of(*FFMPEG, "-i", bench.photo((width + 2 * FRAMES, height + FRAMES)), "-vf", pan, *H264, clip)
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
