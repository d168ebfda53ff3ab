"""The `aerofuse` command. Offline subcommands join through the `aerofuse.commands` entry points."""

import logging
import sys
from importlib.metadata import EntryPoint, entry_points
from typing import NoReturn

import typer

from aerofuse.errors import InputError

GROUP = "aerofuse.commands"
ONBOARD = [
    EntryPoint(name, f"aerofuse.commands.{name}:{name}", GROUP)
    for name in ("demo", "run", "engine", "doctor")
]


def build(arguments: list[str]) -> typer.Typer:
    """The command line, with only the subcommand that `arguments` name, if they name one."""
    app = typer.Typer(
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )

    @app.callback()
    def aerofuse() -> None:
        """Register and segment a drone's RGB and thermal streams."""

    known = [*ONBOARD, *entry_points(group=GROUP)]
    for entry in [entry for entry in known if [entry.name] == arguments[:1]] or known:
        command = entry.load()
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=entry.name)
        else:
            app.command(entry.name)(command)
    return app


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    logging.basicConfig(format="%(message)s")
    for package in ("aerofuse", "aerofuse_offline"):
        logging.getLogger(package).setLevel(logging.INFO)
    try:
        build(arguments)(arguments, prog_name="aerofuse")
    except InputError as error:
        _fail(str(error))
    except ModuleNotFoundError as error:
        _fail(
            f"this command needs {error.name}, which is not installed. "
            "In the aerofuse checkout, run `make setup` or `pip install '.[offline]'`."
        )
    except OSError as error:
        _fail(f"{error}. Check the path, its permissions and the free space.")


def _fail(message: str) -> NoReturn:
    print(f"aerofuse: {message}", file=sys.stderr)
    sys.exit(2)
