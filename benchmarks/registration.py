"""Registration error in flight, by day and at dusk, with the true rig and with none."""

from typing import Any

from rich.progress import track

from aerofuse_offline.simulation.flight import Flight
from benchmarks.registration_truth import Trial

SECONDS = 12


def measure(seed: int) -> dict[str, Any]:
    figures = {}
    for condition, prefix in (("day", ""), ("dusk", "dusk_")):
        trial = Trial(Flight(seed, condition, SECONDS))
        for frame in track(trial.frames, f"Rendering the flight at {condition}"):
            _ = frame.image
        figures |= {prefix + name: round(float(x), 3) for name, x in trial.figures().items()}
    return figures
