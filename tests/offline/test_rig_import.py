import json

import cv2
import numpy as np
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from scipy.spatial.transform import Rotation

from aerofuse import SHARE
from aerofuse.camera import Camera, pixel_grid
from aerofuse.errors import InputError
from aerofuse.rig import Rig
from aerofuse_offline.calibration.formats import colmap, read_lenses
from aerofuse_offline.calibration.importing import import_rig

EXAMPLE = SHARE / "calib" / "example.yaml"
RIG = Rig.load(EXAMPLE)
RAYS = np.dstack([(pixel_grid(5, 5) - 2) * (0.19, 0.15), np.ones((5, 5))]).reshape(-1, 3)
TURN = Rotation.from_rotvec((0.1, -0.2, 0.3)).as_matrix()
SHIFT = np.array([0.05, -0.02, 0.01])
POSE = np.block([[TURN, SHIFT[:, None]], [np.zeros(3), 1]])


def write(folder, name, text):
    (folder / name).write_text(text)
    return folder / name


def camera_in(path):
    (lens,) = read_lenses(path)
    return lens.camera


def camchain(first, second, **changes):
    def entry(topic, shift):
        lens = {"camera_model": "pinhole", "distortion_model": "radtan", "resolution": [800, 600]}
        lens |= {"intrinsics": [500, 501, 400, 300], "distortion_coeffs": [-0.1, 0.01, 0, 0]}
        return lens | {"rostopic": topic, "timeshift_cam_imu": shift}

    chain = {"cam0": entry(first, 0.01), "cam1": entry(second, 0.04)}
    chain["cam1"] |= {"T_cn_cnm1": POSE.tolist(), **changes}
    return yaml.safe_dump(chain)


def metashape(kind="frame", **terms):
    terms = {"projection": kind, "width": 640, "height": 512, "f": 760, **terms}
    return f"<calibration>{''.join(f'<{k}>{v}</{k}>' for k, v in terms.items())}</calibration>"


def test_kalibr_gives_the_transform_and_clock_in_either_order(tmp_path):
    rig = import_rig([write(tmp_path, "a.yaml", camchain("/ir/image", "/color/image"))], {})
    assert np.allclose(rig.rotation, TURN)
    assert np.allclose(rig.translation, SHIFT)
    assert (rig.clock_offset, rig.origin.method) == (pytest.approx(-0.03), "import")
    rig = import_rig([write(tmp_path, "b.yaml", camchain("/left", "/boson/image"))], {})
    assert np.allclose(rig.rotation @ (TURN @ RAYS[0] + SHIFT) + rig.translation, RAYS[0])
    assert rig.clock_offset == pytest.approx(0.03)


def test_cameras_that_nothing_tells_apart_must_be_named(cli, tmp_path):
    command = "calibrate", "import", write(tmp_path, "a.yaml", camchain("/left", "/right"))
    command += "--out", tmp_path / "rig.yaml"
    for options, cause in (((), "--rgb and --thermal"), (("--thermal", "cam7"), "cam1 /right")):
        status, said = cli(*command, *options)
        assert (status, cause in said) == (2, True)
    assert cli(*command, "--thermal", "cam0")[0] == 0
    assert np.allclose(Rig.load(tmp_path / "rig.yaml").translation, SHIFT)
    assert "cam0 /left" in (tmp_path / "rig.html").read_text()


@pytest.mark.parametrize("suffix", ["xml", "yml", "json"])
def test_stereo_files_that_opencv_writes(tmp_path, suffix):
    storage = cv2.FileStorage(str(path := tmp_path / f"stereo.{suffix}"), cv2.FILE_STORAGE_WRITE)
    for number, camera in ((1, RIG.thermal), (2, RIG.rgb)):
        storage.write(f"M{number}", camera.matrix)
        storage.write(f"D{number}", np.array([camera.distortion]))
        storage.write(f"image_width{number}", camera.width)
        storage.write(f"image_height{number}", camera.height)
    storage.write("R", TURN)
    storage.write("T", SHIFT[:, None])
    storage.release()
    rig = import_rig([path], {})
    assert np.allclose(rig.rotation, TURN)
    assert np.allclose(rig.translation, SHIFT)
    assert np.allclose(rig.thermal.project(RAYS), RIG.thermal.project(RAYS))


def test_camera_info_goes_out_and_comes_back_as_a_starting_point(cli, tmp_path):
    fisheye = {"model": "equidistant", "distortion": (0.1, 1e-5, 0.02, -0.01)}
    rig = RIG.replace(rgb=RIG.rgb.model_copy(update=fisheye))
    rig.save(tmp_path / "rig.yaml")
    assert cli("calibrate", "export", tmp_path / "rig.yaml", "--out", tmp_path / "info")[0] == 0
    back = import_rig(sorted((tmp_path / "info").iterdir()), {})
    assert back.origin.method == "nominal"
    for ours, theirs in zip(rig.cameras, back.cameras, strict=True):
        assert (ours.size, ours.model) == (theirs.size, theirs.model)
        assert np.array_equal(ours.project(RAYS), theirs.project(RAYS))
    alone = import_rig([tmp_path / "info/thermal.yaml"], {})
    assert (alone.rgb, alone.origin.method) == (None, "nominal")


def test_a_ros_stereo_pair_gives_its_transform(tmp_path):
    k, zero = RIG.thermal.matrix, np.zeros(5)
    turn = Rotation.from_rotvec((0.02, -0.03, 0.01)).as_matrix()
    r1, r2, p1, p2, *_ = cv2.stereoRectify(k, zero, k, zero, (640, 512), turn, SHIFT[:, None])
    paths = []
    for name, r, p in (("thermal", r1, p1), ("rgb", r2, p2)):
        info = {"header": {"frame_id": name}, "width": 640, "height": 512, "d": [0.0] * 5}
        info |= {key: m.ravel().tolist() for key, m in (("k", k), ("r", r), ("p", p))}
        paths.append(write(tmp_path, f"{len(paths)}.yaml", yaml.safe_dump(info) + "---\n"))
    rig = import_rig(paths, {})
    assert np.allclose(rig.rotation, turn)
    assert np.allclose(rig.translation, SHIFT)


@pytest.mark.parametrize("suffix", ["txt", "bin"])
def test_colmap_files_project_as_colmap_does(tmp_path, suffix):
    pycolmap = pytest.importorskip("pycolmap", reason="it has no wheel for Linux on Arm")

    model = pycolmap.Reconstruction()
    for number, name in enumerate(colmap.MODELS, 1):
        camera = pycolmap.Camera.create_from_model_id(number, name, 700, 640, 512)
        camera.params = camera.params + np.linspace(0.04, 0.01, len(camera.params))
        model.add_camera(camera)
    rig = pycolmap.Rig(rig_id=1)
    rig.add_ref_sensor(model.cameras[1].sensor_id)
    rig.add_sensor(model.cameras[2].sensor_id, pycolmap.Rigid3d(pycolmap.Rotation3d(TURN), SHIFT))
    model.add_rig(rig)
    (model.write_text if suffix == "txt" else model.write_binary)(tmp_path)
    path = tmp_path / f"cameras.{suffix}"
    lenses = read_lenses(path)
    assert len(lenses) == len(colmap.MODELS)
    for lens in lenses:
        expected = model.cameras[int(lens.name)].img_from_cam(RAYS) - 0.5
        assert np.allclose(lens.camera.project(RAYS), expected)
    imported = import_rig([path], {"thermal": "1", "rgb": "2"})
    assert np.allclose(imported.rotation, TURN)
    assert imported.translation == (0, 0, 0)


def test_opensfm_counts_from_the_middle_and_keeps_a_rigs_rotation(tmp_path):
    brown = {"projection_type": "brown", "width": 3000, "height": 4000, "focal_x": 0.7}
    brown |= {"focal_y": 0.8, "c_x": 0.01, "c_y": -0.02, "k1": 0.1, "p1": 0.002, "k3": 0.3}
    plain = {"projection_type": "perspective", "width": 640, "height": 512, "focal": 1.2}
    model = {
        "cameras": {"a": brown, "b": plain},
        "shots": {"1.jpg": {"camera": "a"}, "2.jpg": {"camera": "b"}},
        "rig_cameras": {"x": {"rotation": [0.1, -0.2, 0.3]}, "y": {"rotation": [0, 0, 0]}},
        "rig_instances": {"0": {"rig_camera_ids": {"1.jpg": "x", "2.jpg": "y"}}},
    }
    rig = import_rig([write(tmp_path, "reconstruction.json", json.dumps([model]))], {})
    assert np.allclose(rig.rgb.matrix[:2], [[2800, 0, 1539.5], [0, 3200, 1919.5]])
    assert rig.rgb.distortion == (0.1, 0, 0.002, 0, 0.3)
    assert np.allclose(rig.thermal.matrix, Camera.ideal(640, 512, 768).matrix)
    assert np.allclose(rig.rotation, TURN)


def test_metashapes_fourth_radial_term_is_kept(tmp_path):
    camera = camera_in(write(tmp_path, "a.xml", metashape(k1=-0.3, k2=0.1, k4=0.9, b1=2)))
    r2 = np.sum(RAYS[:, :2] ** 2, axis=1, keepdims=True)
    expected = RAYS[:, :2] * (1 - 0.3 * r2 + 0.1 * r2**2 + 0.9 * r2**4) * (762, 760)
    assert np.abs(camera.project(RAYS) - expected - (319.5, 255.5)).max() < 0.02


def test_metashapes_exported_cameras_give_the_adjusted_lens(tmp_path):
    lenses = "".join(
        f'<calibration type="frame" class="{kind}"><resolution width="640" height="512"/>'
        f"<f>{focal}</f></calibration>"
        for kind, focal in (("initial", 700), ("adjusted", 760))
    )
    text = (
        f'<document><chunk><sensors><sensor id="0">{lenses}</sensor></sensors></chunk></document>'
    )
    assert camera_in(write(tmp_path, "cameras.xml", text)).fx == 760


@pytest.mark.parametrize(("flag", "shrink"), [(0, 1), (1, 1), (0, 2)])
def test_dji_dewarp_data(tmp_path, flag, shrink):
    xmp = (
        f'<x drone-dji:DewarpFlag="{flag}" drone-dji:CalibratedOpticalCenterX="200.0" '
        'drone-dji:CalibratedOpticalCenterY="150.0"><drone-dji:DewarpData>'
        "2022-06-08;300,302,4,-2,-0.1,0.01,0.001,0.002,0.03</drone-dji:DewarpData></x>"
    )
    size = 400 // shrink, 300 // shrink
    Image.new("RGB", size).save(path := tmp_path / "DJI_0001_W.JPG", xmp=xmp.encode())
    distortion = () if flag else (-0.1, 0.01, 0.001, 0.002, 0.03)
    full = Camera(width=400, height=300, fx=300, fy=302, cx=203.5, cy=147.5, distortion=distortion)
    assert import_rig([path], {}).rgb == full.resized(*size)
    assert camera_in(write(tmp_path, "DJI_0001.XMP", xmp)) == full


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.yaml", camchain("/ir", "/rgb", camera_model="omni"), "omni"),
        ("a.yaml", camchain("/ir", "/rgb", T_cn_cnm1=(POSE * (1, 1, 1, 1e3)).tolist()), "metres"),
        ("a.yaml", camchain("/ir", "/rgb", T_cn_cnm1=(2 * POSE).tolist()[:3]), "cannot be read"),
        ("a.yaml", camchain("/ir", "/rgb", resolution=[320, 240]), "principal point"),
        ("a.yaml", "K: [500, 0, 320, 0, 500, 256, 0, 0, 1]\nD: []", "image size"),
        ("a.yaml", "{K: [0, 0, 0, 0, 0, 0, 0, 0, 0], D: [], width: 4, height: 3}", "never"),
        ("a.yaml", "", "no calibrated camera"),
        ("a.xml", metashape(b2=3), "b2"),
        ("a.xml", metashape("spherical"), "spherical"),
        ("a.xml", metashape()[:-9], "cannot be read"),
        ("cameras.txt", "1 FOV 640 512 500 500 320 256 0.9\n", "FOV"),
        ("cameras.bin", "\1\0\0", "cannot be read"),
        ("a.jpg", "not a photo", "a.jpg"),
    ],
    ids=lambda value: value[:12],
)
def test_unusable_files_say_why(tmp_path, name, text, cause):
    with pytest.raises(InputError, match=cause):
        import_rig([write(tmp_path, name, text)], {})


@given(st.sampled_from(["a.yaml", "a.xml"]), st.integers(0, 900), st.integers(1, 30))
def test_a_damaged_file_imports_or_is_refused(tmp_path_factory, name, start, length):
    text = camchain("/ir", "/rgb") if name == "a.yaml" else metashape(k1=-0.3, k4=0.1)
    start %= len(text)
    path = write(tmp_path_factory.getbasetemp(), name, text[:start] + text[start + length :])
    try:
        assert import_rig([path], {}).thermal
    except InputError as error:
        assert name in str(error)


def test_every_real_file_imports(data):
    paths = sorted((data / "calibration-files").glob("*/*"))
    assert len(paths) == 18
    for path in paths:
        rig = import_rig([path], {})
        if path.parent.name == "kalibr":
            assert rig.thermal.fx < 520 < 670 < rig.rgb.fx
            assert rig.translation[0] == pytest.approx(
                0.025 if "mono" in path.name else -0.025, 0.01
            )
        elif path.name.startswith("reconstruction") or "rgb_" in path.name or "color" in path.name:
            assert rig.rgb and not rig.thermal
        else:
            assert rig.thermal and not rig.rgb


def test_one_real_lens_reads_the_same_from_metashape_and_opencv(data):
    ours = camera_in(data / "calibration-files/metashape/camera_calib_m3t.xml")
    theirs = camera_in(data / "calibration-files/opencv/cam_calib_m3t_opencv.xml")
    assert np.allclose(ours.project(RAYS), theirs.project(RAYS), atol=1e-6)


def test_nominal_rigs_are_marked_and_near_real_calibrations(data):
    rigs = {path.stem[4:]: Rig.load(path) for path in EXAMPLE.parent.glob("dji-*.yaml")}
    assert {rig.origin.method for rig in rigs.values()} == {"nominal"}
    for name in ("h30t", "m30t", "m3t", "m4t", "m2ea"):
        file = f"cam_calib_{name.replace('m2ea', 'm2t')}_opencv.xml"
        for prefix, camera in zip(("rgb_", ""), rigs[name].cameras, strict=True):
            if (name, prefix) != ("m4t", "rgb_"):  # that file is not of the wide lens
                real = camera_in(data / "calibration-files/opencv" / (prefix + file))
                assert real.resized(*camera.size).fx == pytest.approx(camera.fx, rel=0.07)
    photo = import_rig([data / "thermal-formats/H20T_DJI_0002_R.JPG"], {})
    assert photo.thermal.fx == pytest.approx(rigs["h20t"].thermal.fx, rel=0.03)
