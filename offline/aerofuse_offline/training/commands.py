"""`aerofuse train` and `aerofuse evaluate`."""

from enum import Enum
from pathlib import Path
from typing import Annotated

import typer

Data = Annotated[Path, typer.Option(help="A dataset: ours, SegFly or MFNet.")]


class Cameras(str, Enum):
    fused = "fused"
    rgb = "rgb"
    thermal = "thermal"


def train(
    recipe: Annotated[str, typer.Argument(help="A name, such as edge, or a YAML file.")],
    data: Data,
    out: Annotated[Path, typer.Option(help="A new folder, or a stopped run's to resume it.")],
    minutes: Annotated[
        float | None, typer.Option(min=0.01, help="Train this long, not the recipe's steps.")
    ] = None,
    seed: Annotated[int, typer.Option(min=0, max=2**32 - 1)] = 0,
) -> None:
    """Train a model, and write it to OUT/bundle."""
    from aerofuse_offline.training.recipe import load_recipe
    from aerofuse_offline.training.train import train

    typer.echo(f"Wrote {train(load_recipe(recipe), data, out, minutes, seed)}")


def evaluate(
    bundle: Annotated[Path, typer.Argument(help="A model bundle.")],
    data: Data,
    split: Annotated[str, typer.Option(help="train, val, test or all.")] = "test",
    cameras: Annotated[Cameras, typer.Option(help="Both cameras, or one alone.")] = Cameras.fused,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Score a bundle on labelled frames, in percent."""
    import json

    from aerofuse.segmenter import Segmenter
    from aerofuse_offline.datasets import open_dataset
    from aerofuse_offline.training.scores import score, table

    dataset = open_dataset(data)
    samples = dataset.split(split)
    scores = score(Segmenter(bundle), dataset, samples, cameras.value)
    columns = {f"{scores['frames']} frames": scores, **scores["conditions"]}
    typer.echo(json.dumps(scores) if as_json else table(columns))
