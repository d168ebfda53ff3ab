"""Start ROS processes whose traffic stays on this machine, away from any robot that runs on it."""

import os
import secrets
import signal
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Literal

from aerofuse import SHARE

#: Fast DDS reads the first up to Jazzy, and the second after it.
PROFILE_VARIABLES = ("FASTRTPS_DEFAULT_PROFILES_FILE", "FASTDDS_DEFAULT_PROFILES_FILE")
#: Settings that would add peers or transports to those of a profile.
PEER_VARIABLES = ("ROS_DISCOVERY_SERVER", "ROS_STATIC_PEERS", "ROS_LOCALHOST_ONLY")


def profile(reach: Literal["loopback", "network"]) -> dict[str, str]:
    """The variables that select one of our Fast DDS profiles."""
    return dict.fromkeys(PROFILE_VARIABLES, str(SHARE / "launch" / f"fastdds-{reach}.xml"))


LOOPBACK = {
    **profile("loopback"),
    "RMW_IMPLEMENTATION": "rmw_fastrtps_cpp",
    "ROS_AUTOMATIC_DISCOVERY_RANGE": "SYSTEM_DEFAULT",  # the profile alone decides
}


def private_environment() -> dict[str, str]:
    """This process's environment, on loopback and on a domain that is unlikely to be in use."""
    kept = {name: value for name, value in os.environ.items() if name not in PEER_VARIABLES}
    return kept | LOOPBACK | {"ROS_DOMAIN_ID": str(43 + secrets.randbelow(59))}


@contextmanager
def running(
    command: Sequence[str], environment: Mapping[str, str], **options: Any
) -> Iterator["subprocess.Popen[Any]"]:
    """A process that gets SIGINT when the block ends, and is killed if it ignores that."""
    with subprocess.Popen(command, env=environment, **options) as process:
        try:
            yield process
        finally:
            process.send_signal(signal.SIGINT)
            try:
                process.wait(15)
            except subprocess.TimeoutExpired:
                process.kill()
