import json
import shutil
from pathlib import Path

import cv2
import numpy as np
import onnx
import pytest
import torch
from PIL import Image
from torchmetrics.functional.classification import multiclass_jaccard_index

from aerofuse.bundle import STARTER, Bundle
from aerofuse.errors import InputError
from aerofuse.images import write_image
from aerofuse.runtimes.ort import session
from aerofuse.taxonomy import Taxonomy
from aerofuse_offline.datasets import open_dataset
from aerofuse_offline.datasets.dataset import Labelled
from aerofuse_offline.datasets.folders import Description
from aerofuse_offline.export.graph import Deployed
from aerofuse_offline.training.augment import augment
from aerofuse_offline.training.checkpoint import load_checkpoint
from aerofuse_offline.training.crops import Crops
from aerofuse_offline.training.learner import Learner
from aerofuse_offline.training.recipe import Augmentation, load_recipe
from aerofuse_offline.training.scores import confusion, summarise

RECIPE = """
base: edge
size: [96, 64]
network: {pretrained: false}
schedule: {steps: 60, batch: 4, rate: 0.01}
augmentation: {crop: 64, misalignment: 2, photometric: 0.2}
"""


@pytest.fixture
def discs(tmp_path):
    """Four scenes of warm red discs on grass, with a gap in the class ids."""
    root, rng = tmp_path / "discs", np.random.default_rng(0)
    for scene in range(4):
        flight = root / "thermal" / f"scene_{scene}" / "40m"
        for frame in range(3):
            centre = rng.integers(16, (80, 48)).tolist()
            disc = cv2.circle(np.zeros((64, 96), np.uint8), centre, 14, 1, -1)
            rgb = np.array([[40, 140, 40], [220, 40, 40]], np.uint8)[disc]
            thermal = (7000 + 300.0 * disc + rng.normal(0, 5, disc.shape)).astype(np.uint16)
            write_image(flight / "images" / f"{frame}.png", thermal)
            write_image(flight / "RGB_aligned" / f"{frame}.jpg", rgb)
            write_image(flight / "labels" / f"{frame}.png", 7 * disc)
    Description(taxonomy=Taxonomy.model_validate(["grass", {"name": "disc", "id": 7}])).save(root)
    return root


@pytest.fixture
def recipe(tmp_path):
    (tmp_path / "tiny.yaml").write_text(RECIPE)
    return tmp_path / "tiny.yaml"


def test_a_stopped_run_resumes_to_a_bundle_that_has_learned(
    cli, discs, recipe, tmp_path, monkeypatch
):
    out = tmp_path / "run"
    command = ("train", recipe, "--data", discs, "--out", out)
    step = Learner.training_step

    def power_cut(self, *arguments):
        if self.global_step == 25:
            raise OSError("the power is off")
        return step(self, *arguments)

    with monkeypatch.context() as patch:
        patch.setattr(Learner, "training_step", power_cut)
        assert cli(*command)[0] == 2
    assert "another recipe, dataset or seed" in cli(*command, "--seed", 1)[1]
    status, output = cli(*command)
    assert status == 0 and "Resuming after step 20" in output
    assert "already exists" in cli(*command)[1]

    status, output = cli("evaluate", out / "bundle", "--data", discs, "--json")
    scores = json.loads(output.splitlines()[-1])
    assert scores["frames"] == 3 and scores["iou"]["disc"] > 70
    assert "60 steps" in (out / "bundle" / "README.md").read_text()

    checkpoint, bundle = load_checkpoint(out), Bundle.load(out / "bundle")
    dataset = open_dataset(discs)
    rgb, thermal, _ = dataset.read(dataset.split("test")[0])
    pixels = (
        torch.tensor(rgb).permute(2, 0, 1)[None].float(),
        torch.tensor(thermal)[None, None].float(),
    )
    folded = Deployed(checkpoint.network, bundle.taxonomy)
    torch.testing.assert_close(
        folded.network(*pixels).logits, checkpoint.network(*pixels).logits, atol=1e-3, rtol=0
    )
    expected = folded(torch.tensor(rgb), torch.tensor(thermal))[0].numpy()
    assert set(np.unique(expected)) == {0, 7}
    for precision, least in (("fp32", 0.999), ("fp16", 0.995)):
        mask, _ = session(bundle.graph(precision)).run(None, {"rgb": rgb, "thermal": thermal})
        assert np.mean(mask == expected) >= least
        assert b"site-packages" not in bundle.graph(precision)


@pytest.mark.parametrize("precision", ["fp32", "fp16"])
def test_the_starter_graph_keeps_to_what_tensorrt_10_3_reads(precision):
    model = onnx.shape_inference.infer_shapes(
        onnx.load_from_string(Bundle.load(STARTER).graph(precision))
    )
    graph, kinds = model.graph, onnx.TensorProto
    types = {
        v.name: v.type.tensor_type.elem_type
        for v in (*graph.value_info, *graph.input, *graph.output)
    }
    assert [(entry.domain, entry.version) for entry in model.opset_import] == [("", 18)]
    assert {name for name in types if types[name] == kinds.UINT8} == {
        "rgb",
        "thermal",
        "mask",
        "confidence",
    }
    for node in graph.node:
        ends = {types.get(name) for name in (*node.input, *node.output)}
        if kinds.UINT8 in ends:
            assert node.op_type == "Cast" and ends == {kinds.UINT8, kinds.FLOAT}
        if node.op_type in ("GridSample", "Softmax", "ReduceMean", "MatMul"):
            assert kinds.FLOAT16 not in ends
        if node.op_type == "Conv":
            assert (kinds.FLOAT16 in ends) == (precision == "fp16")


class Trap:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


def test_a_checkpoint_cannot_run_code(cli, tmp_path):
    torch.save({"run": Trap(tmp_path / "ran")}, tmp_path / "a.ckpt")
    (tmp_path / "b.ckpt").write_bytes((tmp_path / "a.ckpt").read_bytes()[:200])
    for name in ("a.ckpt", "b.ckpt"):
        status, output = cli("export", tmp_path / name, "--out", tmp_path / "bundle")
        assert status == 2 and f"{name} is damaged" in output
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("name", "image", "cause"),
    [
        ("labels/1.png", np.full((64, 96), 3, np.uint8), "holds the ids [3]"),
        ("labels/1.png", np.zeros((32, 48), np.uint8), "is 48x32"),
        ("labels/1.png", np.full((64, 96, 3), (1, 2, 3), np.uint8), "holds colours"),
        ("RGB_aligned/1.jpg", None, "has no image named 1"),
    ],
)
def test_a_bad_frame_stops_training_before_it_starts(
    cli, discs, recipe, tmp_path, name, image, cause
):
    path = discs / "thermal" / "scene_1" / "40m" / name
    path.unlink()
    if image is not None:
        write_image(path, image)
    status, output = cli("train", recipe, "--data", discs, "--out", tmp_path / "run")
    assert status == 2 and cause in output and str(path.parent) in output
    assert not (tmp_path / "run").exists()


def test_other_mistakes_get_a_message(cli, discs, tmp_path):
    out = ("--out", tmp_path / "run")
    assert "one of: edge" in cli("train", "egde", "--data", discs, *out)[1]
    assert "known layout" in cli("train", "edge", "--data", discs / "thermal", *out)[1]
    assert "inside the dataset" in cli("train", "edge", "--data", discs, "--out", discs / "run")[1]
    assert "knows other classes" in cli("evaluate", STARTER, "--data", discs)[1]
    assert "train, val, test" in cli("evaluate", STARTER, "--data", discs, "--split", "x")[1]
    (tmp_path / "r.yaml").write_text("{base: edge, schedule: {step: 5}}")
    with pytest.raises(InputError, match=r"schedule\.step"):
        load_recipe(str(tmp_path / "r.yaml"))


def test_splits_never_share_a_scene(discs):
    splits = open_dataset(discs).splits
    scenes = {name: {s.labels.parts[-4] for s in samples} for name, samples in splits.items()}
    assert scenes == {"train": {"scene_0", "scene_1"}, "val": {"scene_2"}, "test": {"scene_3"}}


def test_segfly_as_it_is_downloaded(discs, tmp_path):
    flight = tmp_path / "segfly" / "thermal" / "scene_03" / "30m"
    shutil.copytree(discs / "thermal" / "scene_0" / "40m", flight)
    (flight / "RGB_aligned" / "0.jpg").rename(flight / "RGB_aligned" / "DJI_W.JPG")
    (flight / "images" / "._0.png").write_bytes(b"from a Mac")
    rows = (
        "\ufefffile_name,label,RGB_aligned\r\nimages/0.png,labels\\0.png,RGB_aligned/DJI_W.jpg\r\n"
    )
    (flight / "metadata.csv").write_text(rows)
    rock = Image.new("P", (96, 64), 5)
    rock.putpalette(list(range(255, -1, -1)) * 3)
    rock.save(flight / "labels" / "0.png")
    dataset = open_dataset(tmp_path / "segfly")
    (sample,) = dataset.split("train")
    assert sample.rgb.name == "DJI_W.JPG"
    assert (dataset.read(sample).labels == dataset.taxonomy.names.index("ground obstacle")).all()


def test_mfnet_keeps_its_fourth_channel(data):
    dataset = open_dataset(data / "mfnet")
    assert (len(dataset.split("train")), len(dataset.split("all"))) == (100, 120)
    sample = dataset.split("test_night")[0]
    _, thermal, labels = dataset.read(sample)
    assert sample.condition == "night"
    assert thermal[labels == 2].mean() > thermal.mean() + 40


def test_misalignment_moves_rgb_alone():
    disc = cv2.circle(np.zeros((200, 200), np.uint8), (100, 100), 20, 1, -1)
    frame = Labelled(cv2.merge([200 * disc] * 3), 200 * disc, disc)
    settings = Augmentation(crop=128, zoom=(1, 1), turn=180, photometric=0, partial=0)
    shifts, slips = [], []
    for seed in range(30):
        crop = augment(frame, np.array([104.3, 95.6]), settings, np.random.default_rng(seed))
        rgb, thermal, labels = (
            np.argwhere(x).mean(0)
            for x in (crop.rgb[..., 0] > 100, crop.thermal > 100, crop.labels)
        )
        slips.append(2 * labels + 0.5 - thermal)
        shifts.append(np.hypot(*(rgb - thermal)))
    assert np.abs(slips).max() < 1 and np.abs(np.mean(slips, axis=0)).max() < 0.15
    assert min(shifts) < 1 and 8 < max(shifts) < 13


def test_crops_are_seeded_and_drop_either_camera_but_never_both(discs, recipe):
    crops = Crops(open_dataset(discs), load_recipe(str(recipe)), seed=0)
    assert np.array_equal(crops[3].rgb, crops[3].rgb)
    alive = [(crops[n].rgb.any(), crops[n].thermal.any()) for n in range(32)]
    assert set(alive) == {(True, True), (True, False), (False, True)}


def test_scores_agree_with_torchmetrics_and_leave_absent_classes_out():
    rng = np.random.default_rng(0)
    truth, answer = rng.choice([0, 0, 0, 1, 2, 255], 5000), rng.integers(0, 4, 5000)
    scores = summarise(confusion(truth, answer, 4), ("a", "b", "c", "d"))
    tensors = torch.tensor(answer), torch.tensor(truth)
    each, weighted = (
        100 * multiclass_jaccard_index(*tensors, 4, way, 255) for way in ("none", "weighted")
    )
    assert scores["miou"] == pytest.approx(each[:3].mean().item(), abs=0.01)
    assert scores["fwmiou"] == pytest.approx(weighted.item(), abs=0.01)
    assert scores["iou"]["d"] is None
