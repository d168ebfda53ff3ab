"""The one array annotation. Docstrings give shapes and types."""

from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]
