"""Writing a file whole or not at all."""

import os
import tempfile
from pathlib import Path
from shutil import copymode


def write_whole(path: Path, data: bytes) -> None:
    """A file that is there keeps its permissions. A new one can be read only by its owner."""
    path = path.resolve()
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with open(handle, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(handle)
        if path.exists():
            copymode(path, draft)
        os.replace(draft, path)
    finally:
        Path(draft).unlink(missing_ok=True)
