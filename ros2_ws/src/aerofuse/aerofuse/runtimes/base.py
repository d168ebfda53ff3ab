"""What every runtime is, and the proof that it must give before it serves."""

import hashlib
import logging
import os
from pathlib import Path
from typing import Protocol

import cv2
import numpy as np
from platformdirs import user_cache_path

from aerofuse import files
from aerofuse.arrays import Array
from aerofuse.bundle import Bundle
from aerofuse.errors import InputError

log = logging.getLogger(__name__)

#: FP16 moves a few pixels at class edges. A miscompiled graph moves far more.
LEAST_AGREEMENT = 0.98
MOST_CONFIDENCE_ERROR = 3.0


class Refused(InputError):
    """A runtime that cannot run a bundle, or gets its probe wrong."""


class Runtime(Protocol):
    name: str

    def __call__(self, rgb: Array, thermal: Array) -> tuple[Array, Array]:
        """Contiguous bytes of the bundle's size in. A new mask and confidence out."""


def proven(runtime: Runtime, bundle: Bundle) -> Runtime:
    """Hand back the runtime only if it answers the bundle's probe as the trained network did."""
    probe = bundle.probe
    mask, confidence = runtime(probe.rgb, probe.thermal)
    if any(out.shape != probe.mask.shape or out.dtype != np.uint8 for out in (mask, confidence)):
        raise Refused(f"{bundle.path}: its graph's outputs are not byte images. Export it again.")
    agreement = float(np.mean(mask == probe.mask))
    error = float(np.mean(cv2.absdiff(confidence, probe.confidence)))
    if agreement < LEAST_AGREEMENT or error > MOST_CONFIDENCE_ERROR:
        raise Refused(
            f"{runtime.name} gets the probe of {bundle.path} wrong: {agreement:.1%} of the mask "
            f"agrees, and confidence is off by {error:.1f} of 255. "
            "Choose another runtime, or export the bundle again."
        )
    return runtime


def cores() -> int:
    """The cores that this process may use, which `taskset` can make fewer than the machine's."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def cache_file(suffix: str, *key: object) -> Path:
    """Where to keep something that holds only while every part of `key` stays the same."""
    name = hashlib.sha256(repr(key).encode()).hexdigest()[:24]
    return user_cache_path("aerofuse") / f"{name}{suffix}"


def remember(path: Path, data: bytes) -> None:
    """Write a cache file. A read-only disk must not ground the drone."""
    try:
        with files.atomic(path) as scratch:
            scratch.write_bytes(data)
    except OSError as error:
        log.warning("Cannot write %s (%s), so the next start is as slow.", path, error.strerror)
