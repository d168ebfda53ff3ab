"""A recipe: the network, and how to train it. See docs/models.md."""

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt

from aerofuse import files
from aerofuse.bundle import MODELS
from aerofuse.errors import InputError
from aerofuse_offline.networks.gscnet import Architecture

RECIPES = MODELS / "recipes"
Side = Annotated[int, Field(ge=64, le=4096, multiple_of=32)]
Share = Annotated[float, Field(ge=0, le=1)]


class Augmentation(files.Record):
    crop: Side = 256
    zoom: tuple[PositiveFloat, PositiveFloat] = (0.7, 1.5)
    turn: float = Field(default=10, ge=0, le=180)  # degrees either way
    #: RGB moves by up to this many pixels, while thermal and the labels stay put.
    misalignment: NonNegativeFloat = 12
    #: The share of crops that are placed on a class, rare classes first.
    balance: Share = 0.6
    #: The share of crops without RGB, and the share without thermal.
    dropped: float = Field(default=0.125, ge=0, le=0.5)
    #: The share of crops that RGB covers only in part.
    partial: Share = 0.1
    #: Scales every change of colour, contrast, sharpness and noise.
    photometric: float = Field(default=0.6, ge=0, le=1.5)


class Losses(files.Record):
    """The paper's weights, and `dice`, which it does not have."""

    hard_below: Share = 0.7
    dice: NonNegativeFloat = 0
    decoupling: NonNegativeFloat = 0.1
    align: NonNegativeFloat = 0.2
    semantic: NonNegativeFloat = 0.1
    orthogonal: NonNegativeFloat = 0.05
    graph: NonNegativeFloat = 0.01


class Schedule(files.Record):
    steps: PositiveInt
    batch: int = Field(8, ge=2)
    rate: PositiveFloat = 1e-4
    encoder_rate: PositiveFloat = 1e-4
    weight_decay: NonNegativeFloat = 0.01
    warmup: float = Field(0.1, gt=0, lt=1)  # as a share of the run
    #: Keep the encoders' depthwise kernels as pretrained. Their gradients are half a CPU step.
    freeze_depthwise: bool = False
    #: Frames held decoded in memory, at 1.6 MB each for 640x512.
    cached_frames: int = Field(default=128, ge=0)


class Recipe(files.Record):
    version: Literal[1] = 1
    #: The graph's width and height. Frames are fitted into it, in training as in flight.
    size: tuple[Side, Side] = (640, 512)
    network: Architecture
    schedule: Schedule
    augmentation: Augmentation = Augmentation()
    losses: Losses = Losses()


def load_recipe(name: str) -> Recipe:
    """A recipe that ships, by its name, or a file."""
    path = Path(name) if Path(name).is_file() else _shipped(name)
    return files.validate(Recipe, _with_base(path), path)


def _shipped(name: str) -> Path:
    shipped = {path.stem: path for path in sorted(RECIPES.glob("*.yaml"))}
    if name not in shipped:
        raise InputError(f"{name} is no recipe. Give a YAML file, or one of: {', '.join(shipped)}.")
    return shipped[name]


def _with_base(path: Path) -> Any:
    """A file's settings, laid over those of the shipped recipe that its `base` names."""
    data = files.read_yaml(path)
    if not isinstance(data, dict) or "base" not in data:
        return data
    base = _with_base(_shipped(str(data.pop("base"))))
    for key, value in data.items():
        base[key] = (
            {**base.get(key, {}), **value}
            if isinstance(value, dict) and isinstance(base.get(key, {}), dict)
            else value
        )
    return base
