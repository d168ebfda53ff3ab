import numpy as np

from aerofuse.frames import Frame
from aerofuse_ros.joining import Joiner

IMAGES = {"rgb": np.full((4, 6, 3), 9, np.uint8), "thermal": np.full((4, 6), 9, np.uint8)}


def join(joiner, *arrivals, **options):
    for stream, stamp in arrivals:
        joiner.add(Frame.of(stream, stamp, IMAGES[stream]))
    return [(pair.stamp, pair.mode) for pair in joiner.ready(**options)]


def test_only_equal_stamps_join_and_a_lost_image_holds_nothing_up():
    joiner = Joiner()
    assert join(joiner, ("thermal", 1), ("rgb", 2)) == []
    assert join(joiner, ("thermal", 2)) == [(1, "thermal"), (2, "fused")]
    assert join(joiner, ("rgb", 1), flush=True) == []


def test_a_camera_that_is_never_sent_is_awaited_once():
    joiner = Joiner()
    assert join(joiner, ("thermal", 1), flush=True) == [(1, "thermal")]
    assert join(joiner, ("thermal", 2)) == [(2, "thermal")]
    assert join(joiner, ("rgb", 3), ("thermal", 3), ("thermal", 4)) == [(3, "fused")]


def test_the_newest_pair_wins():
    joiner = Joiner()
    arrivals = [(stream, stamp) for stamp in (1, 2, 3) for stream in IMAGES]
    assert join(joiner, *arrivals, newest=True) == [(3, "fused")]
    assert joiner.report()["dropped"] == 2


def test_images_of_two_sizes_are_not_fused():
    joiner = Joiner()
    joiner.add(Frame.of("rgb", 1, np.ones((8, 8, 3), np.uint8)))
    assert join(joiner, ("thermal", 1)) == [(1, "thermal")]
    assert joiner.report()["bad_frames"] == 1
