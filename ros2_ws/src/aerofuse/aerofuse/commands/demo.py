import signal
from pathlib import Path
from typing import Annotated

from typer import Option


def demo(
    out: Annotated[
        Path | None, Option(metavar="DIR", help="Without one, a new folder under ./out.")
    ] = None,
) -> None:
    """Play the sample flight through the ROS 2 nodes, and write an overlay video."""
    from aerofuse.demo import fresh_folder, play_sample
    from aerofuse.run_folder import describe

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the nodes are stopped too
    out = out or fresh_folder(Path("out"))
    print(describe(play_sample(out), out))
