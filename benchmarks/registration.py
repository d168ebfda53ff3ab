"""Registration error in flight, by day and at dusk, with the true rig and with none."""

from rich.progress import track

from aerofuse_offline.simulation.flight import Flight
from aerofuse_offline.simulation.weather import Condition
from benchmarks.registration_truth import Trial

SECONDS = 12
PREFIXES: dict[Condition, str] = {"day": "", "dusk": "dusk_"}


def measure(seed: int) -> dict[str, float]:
    figures: dict[str, float] = {}
    for condition, prefix in PREFIXES.items():
        trial = Trial(Flight(seed, condition, SECONDS))
        for frame in track(trial.frames, f"Rendering the flight at {condition}"):
            _ = frame.image
        figures |= {prefix + name: round(float(x), 3) for name, x in trial.figures().items()}
    return figures
