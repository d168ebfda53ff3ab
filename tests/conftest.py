import os
from pathlib import Path

import pytest
from hypothesis import settings

from aerofuse.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")
os.environ["ROS_AUTOMATIC_DISCOVERY_RANGE"] = "LOCALHOST"


@pytest.fixture(scope="session")
def data():
    """The folder of real flights beside the checkout."""
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the real sample data is not beside this checkout, in ../shared/data")
    return folder


@pytest.fixture
def cli(capsys, caplog):
    """Run a command in this process. Gives its exit status and all that it printed or logged."""

    def run(*arguments):
        caplog.clear()
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        printed = capsys.readouterr()
        return stop.value.code, "\n".join([*caplog.messages, printed.err, printed.out])

    return run
