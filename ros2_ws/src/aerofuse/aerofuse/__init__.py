"""Register a drone's RGB and thermal streams, and segment them."""

from pathlib import Path

#: The `models`, `launch` and `calib` folders, wherever the package is installed.
SHARE = Path(__file__).parent / "share"
