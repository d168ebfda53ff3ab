"""`aerofuse engine`."""

from pathlib import Path
from typing import Annotated

import typer


def engine(
    bundle: Annotated[Path | None, typer.Argument(help="A bundle. Default: the starter.")] = None,
) -> None:
    """Build and check a bundle's TensorRT engine, so that the first flight need not wait."""
    from aerofuse import runtimes
    from aerofuse.bundle import STARTER, Bundle

    loaded = Bundle.load(bundle or STARTER)
    runtime = runtimes.load(loaded, "tensorrt")
    milliseconds = 1000 * runtimes.frame_times([runtime], loaded)[0]
    typer.echo(f"{runtime.name} passed the probe, and takes {milliseconds:.1f} ms a frame.")
