import cv2
import numpy as np
import pytest
from scipy.spatial import KDTree
from scipy.spatial.transform import Rotation

from aerofuse.camera import Camera, pixel_grid
from aerofuse.errors import Unaligned
from aerofuse.frames import SECOND, Frame
from aerofuse.images import write_image
from aerofuse.rig import Rig
from aerofuse_offline.calibration.board_calibration import calibrate_board
from aerofuse_offline.calibration.board_fit import compose, move
from aerofuse_offline.calibration.board_views import Views, pair_up
from aerofuse_offline.calibration.boards import Board

RGB = Camera(width=720, height=480, fx=520, fy=521, cx=364, cy=236, distortion=(-0.08, 0.02))
THERMAL = Camera(width=320, height=256, fx=380, fy=380, cx=156, cy=131, distortion=(-0.3, 0.1))
BETWEEN = np.array([0.01, -0.02, 0.015, 0.05, -0.01, 0.0])
CHECKER = Board("checker", 6, 5, 0.06)


def poses(count, tilt=0.45, spread=1.0):
    rng = np.random.default_rng(0)
    z = 1.25 + spread * rng.uniform(-0.3, 0.6, (count, 1))
    xy = spread * rng.uniform(-1, 1, (count, 2)) * (z * (0.38, 0.3) - 0.21)
    return np.hstack([rng.uniform(-1, 1, (count, 3)) * (tilt, tilt, 0.3), xy, z])


def render(board, camera, pose):
    """The board as shares of white, on a white wall."""
    fine = camera.resized(camera.width // 4, camera.height // 4)
    rays = cv2.resize(fine.unproject(pixel_grid(*fine.size)), None, fx=8, fy=8)
    turn = Rotation.from_rotvec(pose[:3]).as_matrix()
    rays, eye = rays @ turn, -pose[3:] @ turn
    place = (eye - rays * eye[2] / rays[..., 2:])[..., :2]
    cells = (place - board.points[0, :2]) / board.spacing
    if board.pattern == "checker":
        inside = ((cells > -1) & (cells < (board.columns, board.rows))).all(axis=2)
        dark = inside & (np.floor(cells).sum(axis=2) % 2 == 0)
    else:
        reach = 0.22 * board.spacing
        dark = KDTree(board.points[:, :2]).query(place, distance_upper_bound=reach)[0] < reach
    return cv2.GaussianBlur(cv2.resize(1 - dark.astype("f4"), camera.size), None, 0.8)


def as_rgb(white):
    return np.dstack([30 + 190 * white] * 3).astype(np.uint8)


def as_heated(white):
    """Faint, noisy and bright on dark."""
    return np.random.default_rng(0).normal(8100 - 100 * white, 2).astype(np.uint16)


def views_of(board, all_poses, between=BETWEEN, rgb=RGB, sway=0.0):
    """Points as a detector gives them: noisy, and each image's in any of the board's orders."""
    rng = np.random.default_rng(1)
    views = Views({"thermal": THERMAL.size, "rgb": rgb.size})
    for index, pose in enumerate(all_poses):
        later = compose(between, compose(rng.normal(0, sway, 6), pose))
        pair = THERMAL.project(move(pose, board.points)), rgb.project(move(later, board.points))
        views.names.append(f"view{index}")
        pixels = [points[board.orders[rng.integers(len(board.orders))]] for points in pair]
        views.pixels.append(rng.normal(pixels, 0.08))
    return views


def far_error(rig, between=BETWEEN, rgb=RGB):
    """The median miss of far points, in thermal pixels."""
    pixels = pixel_grid(*THERMAL.size)[::16, ::16]
    true = rgb.project(THERMAL.unproject(pixels) @ Rotation.from_rotvec(between[:3]).as_matrix().T)
    misses = rig.to_rgb(rig.thermal.unproject(pixels)) - true
    return np.median(np.linalg.norm(misses, axis=2)) * THERMAL.fx / rgb.fx


@pytest.mark.parametrize(
    "board", [CHECKER, Board("circles", 6, 5, 0.06), Board("staggered", 4, 9, 0.08)], ids=str
)
def test_boards_are_found_in_either_polarity(board):
    for pose in poses(2):
        true, white = THERMAL.project(move(pose, board.points)), render(board, THERMAL, pose)
        for image in (as_rgb(white), as_heated(white)):
            found = board.find(image)
            assert min(np.abs(found[order] - true).mean() for order in board.orders) < 0.15


def test_no_board_is_found_in_a_blank_or_a_larger_one():
    assert CHECKER.find(np.zeros((256, 320), np.uint16)) is None
    image = as_rgb(render(CHECKER, THERMAL, poses(1)[0]))
    assert Board("checker", 5, 4, 0.06).find(image) is None
    assert Board("checker", 5, 6, 0.06).find(image) is not None


def test_command_recovers_a_known_rig_from_images(cli, tmp_path):
    for index, pose in enumerate(poses(12)):
        colour = as_rgb(render(CHECKER, RGB, compose(BETWEEN, pose)))
        write_image(tmp_path / f"rgb/{index}.jpg", colour)
        write_image(tmp_path / f"thermal/{index}.png", as_heated(render(CHECKER, THERMAL, pose)))
    (tmp_path / "rgb/3.jpg").write_bytes(b"damaged")
    out = tmp_path / "<b>.yaml"
    folders = "--rgb", tmp_path / "rgb", "--thermal", tmp_path / "thermal"
    command = "calibrate", "board", *folders, "--corners", "6x5", "--square", 0.06, "--out", out
    status, said = cli(*command)
    assert (status, "3.jpg" in said) == (0, True)
    rig = Rig.load(out)
    assert rig.origin.details["used"] == 11
    assert rig.origin.residual_px < 0.2
    assert far_error(rig) < 0.6
    assert rig.translation == pytest.approx(BETWEEN[3:], abs=0.015)
    assert (rig.rgb.fx, rig.thermal.fx) == pytest.approx((RGB.fx, THERMAL.fx), rel=0.015)
    page = out.with_suffix(".html").read_text()
    assert page.count("data:image/jpeg") >= 4
    assert "&lt;b&gt;.yaml" in page
    assert "already exists" in cli(*command)[1]


@pytest.mark.parametrize("roll", [0, np.pi / 2, np.pi])
@pytest.mark.parametrize("board", [CHECKER, Board("circles", 5, 5, 0.06)], ids=str)
def test_orders_are_made_to_agree_however_the_cameras_are_mounted(board, roll):
    between = BETWEEN + np.array([0, 0, roll, 0, 0, 0])
    rig = calibrate_board(board, views_of(board, poses(14), between)).rig
    assert far_error(rig, between) < min(0.6, 3 * rig.origin.details["uncertainty_px"])


def test_a_fisheye_gets_its_own_model():
    wide = Camera.ideal(720, 480, 300).model_copy(update={"model": "equidistant"})
    views = views_of(CHECKER, poses(14), rgb=wide)
    for pose in poses(10, spread=0) * (1, 1, 1, 0, 0, 0.5):  # out where only RGB sees
        aside = compose(np.array([*2 * pose[:2] * (0.6, 1), 0, 0, 0, 0]), pose)
        pixels = wide.project(move(aside, CHECKER.points))
        views.names.append("aside")
        views.pixels.append(np.array([np.nan * pixels, pixels]))
    rig = calibrate_board(CHECKER, views).rig
    assert (rig.rgb.model, rig.thermal.model) == ("equidistant", "plumb_bob")
    assert rig.origin.details["rgb"]["views"] == 24
    assert far_error(rig, rgb=wide) < 0.6


def test_a_pair_whose_board_moved_is_dropped():
    views = views_of(CHECKER, poses(14))
    views.pixels[5][1] += (9, -4)
    rig = calibrate_board(CHECKER, views).rig
    assert rig.origin.details["dropped"] == ["view5"]
    assert far_error(rig) < 0.6


def test_a_hovering_rig_is_averaged_and_says_so():
    rig = calibrate_board(CHECKER, views_of(CHECKER, poses(24), sway=0.004)).rig
    details = rig.origin.details
    assert "moved" in details["warning"]
    assert details["left_out_px"] > 1.5 > 0.5 > details["left_out_less_shift_px"]
    assert far_error(rig) < 2.5 * details["uncertainty_px"]


@pytest.mark.parametrize(
    ("all_poses", "cause"),
    [
        (poses(4), "4 RGB and 4 thermal"),
        (poses(14, tilt=0), "tilt|focal"),
        (poses(14, spread=0), "covers only"),
        (poses(1).repeat(14, axis=0), "covers only|mirror"),
    ],
)
def test_weak_views_are_refused(all_poses, cause):
    with pytest.raises(Unaligned, match=cause):
        calibrate_board(CHECKER, views_of(CHECKER, all_poses))


def test_mirrored_and_shuffled_pairs_are_refused():
    mirrored, shuffled = (views_of(CHECKER, poses(14)) for _ in range(2))
    for pixels in mirrored.pixels:
        pixels[0, :, 0] = THERMAL.width - pixels[0, :, 0]
    with pytest.raises(Unaligned, match="mirror"):
        calibrate_board(CHECKER, mirrored)
    seen = np.array(shuffled.pixels)
    shuffled.pixels = list(np.stack([seen[:, 0], np.roll(seen[:, 1], 1, axis=0)], axis=1))
    with pytest.raises(Unaligned):
        calibrate_board(CHECKER, shuffled)


def test_a_video_gives_two_pairs_a_second():
    stamps = [(i * SECOND // 30, "rgb") for i in range(90)]
    stamps += [(i * SECOND // 9 + 5, "thermal") for i in range(27)]
    pairs = list(pair_up(Frame.of(stream, stamp, None) for stamp, stream in sorted(stamps)))
    assert len(pairs) == 6
    assert max(abs(thermal.stamp - rgb.stamp) for thermal, rgb in pairs) <= SECOND // 30


def test_real_pairs_from_a_hovering_drone(cli, data, tmp_path):
    folders = "--rgb", data / "board-pairs/rgb", "--thermal", data / "board-pairs/thermal"
    command = "calibrate", "board", *folders, "--out", tmp_path / "rig.yaml"
    for corners, square, cause in (("6by5", 0.1, "6x5"), ("6x5", 100, "metres")):
        status, said = cli(*command, "--corners", corners, "--square", square)
        assert (status, cause in said) == (2, True)
    assert cli(*command, "--corners", "6x5", "--square", 0.1)[0] == 0
    details = Rig.load(tmp_path / "rig.yaml").origin.details
    assert details["found"] == details["pairs"] == 15
    assert "moved" in details["warning"]
    assert details["left_out_less_shift_px"] < 1
