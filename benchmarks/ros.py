"""Simulated cameras over DDS into nodes that run as processes of their own.

This process is both camera drivers and the consumer. It plays a rendered stretch of flight in a
loop, in real time and with stamps that run on, and never waits for the node.
"""

import os
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import psutil
import rclpy
from sensor_msgs.msg import Image

from aerofuse import dds, messages
from aerofuse.arrays import Array
from aerofuse.frames import SECOND, Stream
from aerofuse.progress import progress
from aerofuse_offline.simulation.flight import Flight
from aerofuse_ros.outputs import image_message
from aerofuse_ros.process import keep_freed_memory, spinning

LOOP = 6  # seconds that are rendered
PAIR = ("registered/rgb", "registered/thermal")


class Shot(NamedTuple):
    time: float
    stream: Stream
    stamp: int
    image: Array


class Trial(NamedTuple):
    sent: int  # thermal frames
    answered: int  # of those, with a message on every topic that was listened to
    cpu: float  # the node's seconds, in all of its threads, after the first loop
    timed: int  # the answers in that time
    latencies: list[float]  # from sending the thermal frame to its last answer
    rgb_hz: float


def measure(seed: int) -> dict[str, float]:
    flight = Flight(seed, seconds=LOOP)
    shots = render(flight)
    with tempfile.TemporaryDirectory() as folder:
        flight.rig.save(rig := Path(folder) / "rig.yaml")
        return compare(shots, rig)


def render(flight: Flight) -> list[Shot]:
    timeline = [(t, s, stamp) for s, times in flight.times.items() for stamp, t in times.items()]
    shots = []
    with progress("Rendering", len(timeline)) as advance:
        for moment, stream, stamp in sorted(timeline):
            shots.append(Shot(moment, stream, stamp, flight.image(stream, stamp)))
            advance()
    return shots


def compare(shots: Sequence[Shot], rig: Path, rounds: int = 3) -> dict[str, float]:
    os.environ.update(dds.private_environment())
    keep_freed_memory()
    given = "--ros-args", "-p", f"rig:={rig}"
    masks = trial(("aerofuse_ros.perception", *given), ["segmentation/mask"], shots, 3 * rounds)
    ours, plain = [], []
    for _ in range(rounds):  # in turns, so that both meet the same machine
        ours.append(trial(("aerofuse_ros.registration", *given), PAIR, shots, 4))
        plain.append(trial(("benchmarks.plain_node", str(rig)), PAIR, shots, 4))
    return {
        "delivered": round(delivered([masks]), 4),
        "thermal_frames": masks.sent,
        "rgb_hz": round(masks.rgb_hz, 1),
        "latency_median_ms": round(1000 * float(np.median(masks.latencies)), 1),
        "latency_p95_ms": round(1000 * float(np.percentile(masks.latencies, 95)), 1),
        "perception_cpu_ms": round(cpu_ms([masks]), 2),
        "cpu_vs_plain_node": round(cpu_ms(plain) / cpu_ms(ours), 2),
        "registration_cpu_ms": round(cpu_ms(ours), 2),
        "plain_node_cpu_ms": round(cpu_ms(plain), 2),
        "registration_delivered": round(delivered(ours), 4),
        "plain_node_delivered": round(delivered(plain), 4),
    }


def delivered(trials: Sequence[Trial]) -> float:
    return sum(one.answered for one in trials) / sum(one.sent for one in trials)


def cpu_ms(trials: Sequence[Trial]) -> float:
    return 1000 * sum(one.cpu for one in trials) / sum(one.timed for one in trials)


def trial(module: Sequence[str], topics: Sequence[str], shots: Sequence[Shot], loops: int) -> Trial:
    """Delivery counts from the first frame. CPU time counts once the node has warmed up."""
    sent: dict[int, float] = {}
    answers: dict[str, dict[int, float]] = {topic: {} for topic in topics}

    def note(topic: str, data: bytes) -> None:
        stamp = messages.stamp_of(messages.deserialize(data, messages.IMAGE))
        answers[topic][stamp] = time.monotonic()

    with ExitStack() as stack:
        rclpy.init()
        stack.callback(rclpy.try_shutdown)
        node = rclpy.create_node("cameras")
        cameras = {s: node.create_publisher(Image, f"{s}/image_raw", 5) for s in ("rgb", "thermal")}
        for topic in topics:
            node.create_subscription(Image, topic, partial(note, topic), 10, raw=True)
        stack.enter_context(spinning(node))
        command = [sys.executable, "-m", *module]
        child = stack.enter_context(dds.running(command, os.environ, stdout=sys.stderr))
        while not all(camera.get_subscription_count() for camera in cameras.values()):
            if child.poll() is not None:
                raise RuntimeError(f"{module[0]} did not start")
            time.sleep(0.1)
        time.sleep(2)  # for discovery to finish on the node's side

        usage = psutil.Process(child.pid)
        start = time.monotonic()
        for loop in range(loops):
            if loop == 1:
                cpu, warm = sum(usage.cpu_times()[:2]), time.monotonic()
            for shot in shots:
                stamp = shot.stamp + loop * LOOP * SECOND
                message = image_message(shot.image, stamp, shot.stream)
                time.sleep(max(start + loop * LOOP + shot.time - time.monotonic(), 0))
                if shot.stream == "thermal":
                    sent[stamp] = time.monotonic()
                cameras[shot.stream].publish(message)
        rgb_hz = (loops * len(shots) - len(sent)) / (time.monotonic() - start)
        cpu, end = sum(usage.cpu_times()[:2]) - cpu, time.monotonic()
        time.sleep(2)

    answered = set(sent).intersection(*answers.values())
    done = {stamp: max(heard[stamp] for heard in answers.values()) for stamp in answered}
    timed = sum(warm < moment < end for moment in done.values())
    latencies = [done[stamp] - sent[stamp] for stamp in answered]
    return Trial(len(sent), len(answered), cpu, timed, latencies, rgb_hz)
