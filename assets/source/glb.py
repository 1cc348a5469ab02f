"""Just enough of glTF to write a small GLB file."""

import json
import struct
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Json = dict[str, Any]


def grid_triangles(rows: int, columns: int) -> NDArray[np.int64]:
    """The indices of a grid of vertices, whose front is where a row runs to the right and the rows go up."""
    corner = np.arange(rows * columns).reshape(rows, columns)[:-1, :-1].reshape(-1, 1)
    return (corner + [0, 1, columns + 1, 0, columns + 1, columns]).ravel()


class Glb:
    def __init__(self) -> None:
        self.file: Json = {"asset": {"version": "2.0"}}
        self.data = b""

    def add(self, kind: str, **item: object) -> int:
        """Adds an item to one of the file's lists, and returns its index."""
        self.file.setdefault(kind, []).append(item)
        return len(self.file[kind]) - 1

    def accessor(self, values: ArrayLike, dtype: str = "<f4") -> int:
        """Adds a list of numbers or of vectors."""
        array = np.asarray(values, dtype)
        array = array.reshape(len(array), -1)
        view = self.add("bufferViews", buffer=0, byteOffset=len(self.data), byteLength=array.nbytes)
        self.data += array.tobytes() + bytes(-array.nbytes % 4)
        return self.add(
            "accessors", bufferView=view, count=len(array), min=array.min(0).tolist(), max=array.max(0).tolist(),
            componentType={"<u2": 5123, "<u4": 5125, "<f4": 5126}[dtype],
            type={1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4"}[array.shape[1]],
        )

    def animate(self, node: int, path: str, times: ArrayLike, values: ArrayLike) -> None:
        """Adds a channel to the file's one animation."""
        animation = self.file.setdefault("animations", [{"channels": [], "samplers": []}])[0]
        animation["channels"].append({"sampler": len(animation["samplers"]), "target": {"node": node, "path": path}})
        animation["samplers"].append({"input": self.accessor(times), "output": self.accessor(values)})

    def save(self, path: Path) -> None:
        text = json.dumps(self.file | {"buffers": [{"byteLength": len(self.data)}]}, separators=(",", ":")).encode()
        chunks = [(b"JSON", text + b" " * (-len(text) % 4)), (b"BIN\0", self.data)]
        body = b"".join(struct.pack("<I", len(data)) + kind + data for kind, data in chunks)
        path.write_bytes(b"glTF" + struct.pack("<II", 2, 12 + len(body)) + body)
