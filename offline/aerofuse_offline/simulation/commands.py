"""`aerofuse simulate`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

simulate = typer.Typer(
    no_args_is_help=True, help="Render scenes with exact labels, depth, poses and rig."
)

Out = Annotated[
    Path, typer.Option(help="A new folder, or one that the same command left unfinished.")
]
Seed = Annotated[int, typer.Option(min=0, help="Sets the scene, the rig and the path.")]
Condition = Annotated[Literal["day", "dusk", "night", "fog"], typer.Option()]
Scale = Annotated[float, typer.Option(min=0.05, max=2, help="Of 1920x1080 and 640x512.")]


@simulate.command()
def flight(
    out: Out,
    seed: Seed = 0,
    condition: Condition = "day",
    seconds: Annotated[float, typer.Option(min=0.2, max=3600)] = 10.0,
    height: Annotated[float, typer.Option(min=20, max=200, help="Metres.")] = 40.0,
    speed: Annotated[float, typer.Option(min=0, max=20, help="Metres a second.")] = 10.0,
    tilt: Annotated[float, typer.Option(min=0, max=75, help="Degrees forward of nadir.")] = 0.0,
    scale: Scale = 1.0,
    video: Annotated[
        bool, typer.Option("--video", help="Write two MP4s and the rig only.")
    ] = False,
) -> None:
    """Fly two cameras that share no clock: RGB at 30 Hz and thermal at 9 Hz."""
    from aerofuse_offline.simulation import recording
    from aerofuse_offline.simulation.flight import Flight

    path = {"seconds": seconds, "height": height, "speed": speed, "tilt": tilt}
    recording.claim(out, "flight", seed=seed, condition=condition, **path, scale=scale, video=video)
    write = recording.write_videos if video else recording.write_flight
    write(Flight(seed, condition, seconds, height, speed, tilt, scale), out)
    typer.echo(f"Wrote the flight to {out}")


@simulate.command()
def survey(
    out: Out,
    seed: Seed = 0,
    condition: Condition = "day",
    side: Annotated[float, typer.Option(min=1, max=200, help="Of the square, in metres.")] = 60.0,
    scale: Scale = 1.0,
) -> None:
    """Photograph a square with both cameras, from 30, 40 and 50 m."""
    from aerofuse_offline.simulation import recording
    from aerofuse_offline.simulation.survey import Survey

    recording.claim(out, "survey", seed=seed, condition=condition, side=side, scale=scale)
    flown = Survey(seed, condition, side, scale)
    recording.write_survey(flown, out)
    typer.echo(f"Wrote {len(flown.photos)} photos from each camera to {out}")


@simulate.command()
def dataset(
    out: Out,
    seed: Annotated[int, typer.Option(min=0, help="The number of the first scene.")] = 0,
    scenes: Annotated[int, typer.Option(min=1)] = 96,
    pairs: Annotated[int, typer.Option(min=1, help="From each scene.")] = 12,
    scale: Scale = 1.0,
) -> None:
    """Render registered, labelled pairs to train on, in all four conditions."""
    from aerofuse_offline.simulation import recording

    recording.claim(out, "dataset", seed=seed, scenes=scenes, pairs=pairs, scale=scale)
    recording.write_dataset(out, seed, scenes, pairs, scale)
    typer.echo(f"Wrote {scenes * pairs} pairs to {out}")
