"""How the command refuses."""

import os
from pathlib import Path


class CommandError(Exception):
    """The command cannot do what was asked. Only the message, which has the fix, is shown."""


def output_file(option: str, path: Path, suffix: str | None = None) -> Path:
    """The absolute path of a file to be written, refused now if that would fail after the run."""
    if suffix is not None and path.suffix.lower() != suffix:
        raise CommandError(f"{option} needs a file name that ends in {suffix}, not {str(path)!r}.")
    if path.is_dir():
        raise CommandError(f"{option} needs a file name, but {path} is a folder.")
    if not path.parent.is_dir():
        raise CommandError(f"{option}: there is no folder {path.parent}. Make it first.")
    if not os.access(path.parent, os.W_OK):
        raise CommandError(f"{option}: the folder {path.parent} cannot be written to.")
    return path.absolute()
