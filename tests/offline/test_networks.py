import math

import pytest
import torch
from torchvision.ops import deform_conv2d

from aerofuse.taxonomy import Taxonomy
from aerofuse_offline.export.graph import multiply_adds
from aerofuse_offline.networks import sgcm
from aerofuse_offline.networks.fdam import FDAM, Decoupled
from aerofuse_offline.networks.gscnet import GSCNet
from aerofuse_offline.networks.layers import DeformableConv
from aerofuse_offline.training import losses
from aerofuse_offline.training.recipe import Losses, load_recipe


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


@pytest.mark.parametrize(("kernel", "groups"), [(1, 2), (3, 1), (3, 2)])
def test_deformable_sampling_is_torchvisions(kernel, groups):
    conv = DeformableConv(4, kernel, groups)
    torch.nn.init.normal_(conv.weight)
    x, mask = torch.randn(2, 4, 7, 9), torch.rand(2, kernel**2, 7, 9)
    offsets = 3 * torch.randn(2, kernel**2, 2, 7, 9)
    y_first = offsets.flip(2).flatten(1, 2)
    expected = deform_conv2d(x, y_first, conv.weight, padding=kernel // 2, mask=mask)
    torch.testing.assert_close(conv(x, offsets.flatten(1, 2), mask), expected, atol=1e-4, rtol=0)


@pytest.mark.parametrize(
    ("anchor", "light", "moved"),
    [("illumination", 1.0, "thermal"), ("illumination", 0.0, "rgb"), ("thermal", 0.5, "rgb")],
)
def test_the_anchor_stays_put_and_the_other_camera_moves(anchor, light, moved):
    fdam = FDAM(4, 4, 3, anchor).eval()
    for alignment in filter(None, (fdam.to_rgb, fdam.to_thermal)):
        alignment.predict[-1].bias.data[:18:2] = 1  # every tap looks one pixel to the right
    fused, (rgb, thermal) = fdam(*torch.randn(2, 1, 4, 6, 6), torch.tensor(light))
    for name, before, after in (("rgb", rgb, fused[:, 4:8]), ("thermal", thermal, fused[:, 8:])):
        expected = before.private[..., 1:] if name == moved else before.private[..., :-1]
        torch.testing.assert_close(after[..., :-1], expected)


def test_priors_on_a_worked_case():
    groups = (["a", "x"], ["a", "x"], ["a", "y"], ["b", "x"])
    taxonomy = Taxonomy.model_validate(
        [{"name": str(i), "groups": g} for i, g in enumerate(groups)]
    )
    torch.testing.assert_close(sgcm.hierarchy(taxonomy)[0], torch.exp(-torch.arange(4.0)))
    present = torch.tensor([[1, 1, 0], [1, 0, 0], [1, 1, 0], [1, 0, 0]])
    assert sgcm.cooccurrence(present).tolist() == [[1, 0.5, 0], [0.5, 1, 0], [0, 0, 0]]
    expected = torch.tensor([[3 / 4, 1 / 4 / 1.5], [1 / 4 / 1.5, 8 / 9]])
    torch.testing.assert_close(sgcm.normalise(torch.tensor([[3.0, 2], [0, 8]])), expected)


def test_graph_attention_on_a_worked_case():
    layer = sgcm.GraphAttention(1, 1, heads=1)
    layer.project.weight.data.fill_(2)
    layer.attend.data = torch.tensor([[[1.0, -1.0]]])
    adjacency = torch.tensor([[0.5, 0.25, 9e-6]] * 3)
    answer = layer(torch.tensor([[[1.0], [2.0], [-9.0]]]), adjacency)[0, 0, 0, 0]
    # Wh is (2, 4, -18), so node 0's logits are 0, LeakyReLU(-2), and 20 on an edge that is cut.
    own, other = 0.5, 0.25 * math.exp(-0.4)
    assert answer.item() == pytest.approx((2 * own + 4 * other) / (own + other), abs=1e-5)


def test_calibration_is_the_papers_blend_of_base_and_graph_logits():
    module, features = sgcm.SGCM(8, 3, pooling=1), torch.randn(2, 8, 4, 5)
    module.prior.uniform_()
    base = module.classify(features)
    weights = base.softmax(1)
    nodes = torch.einsum("bkhw,bdhw->bkd", weights, features) / weights.sum((2, 3))[..., None]
    nodes = torch.cat(module.first(nodes, module.adjacency()).unbind(1), 2)
    nodes = module.second(torch.nn.functional.elu(nodes), module.adjacency()).mean(1)
    graph = torch.einsum("bkd,bdhw->bkhw", nodes, features)
    torch.testing.assert_close(module(features), 0.85 * base + 0.15 * graph)


def test_pixel_losses_on_a_worked_case():
    first = torch.tensor([[[0.9, 0.5, 0.8, 0.1]]])
    probabilities, labels = torch.stack([first, 1 - first], 1), torch.tensor([[[0, 0, 1, 255]]])
    hard = losses.ohem(probabilities.log(), labels, 0.7)
    assert hard.item() == pytest.approx(-(math.log(0.5) + math.log(0.2)) / 2)
    overlaps = 2 * 1.4 / (2 + 2.2), 2 * 0.2 / (1 + 0.8)
    assert losses.dice(probabilities, labels).item() == pytest.approx(1 - sum(overlaps) / 2)


def test_ohem_keeps_the_worst_pixels_when_all_are_easy():
    first = torch.tensor([[[0.8] + [0.99] * 15]])
    logs, labels = torch.stack([first, 1 - first], 1).log(), torch.zeros(1, 1, 16).long()
    assert losses.ohem(logs, labels, 0.7).item() == pytest.approx(-math.log(0.8))


def test_decoupling_losses_on_a_worked_case():
    patches = torch.eye(2).reshape(1, 2, 1, 2).repeat_interleave(8, 2).repeat_interleave(8, 3)
    swapped = patches.flip(3)
    assert losses.patch_alignment(patches, 5 * patches).item() == pytest.approx(0, abs=1e-5)
    assert losses.patch_alignment(patches, swapped).item() == pytest.approx(1 / 0.07)
    assert losses.orthogonality(Decoupled(patches, swapped)).item() == 0
    half = losses.orthogonality(Decoupled(patches, patches + swapped))
    assert half.item() == pytest.approx(0.5, abs=1e-5)


def test_the_edge_network_fits_its_budget():
    network = GSCNet(load_recipe("edge").network, 9).eval()
    assert sum(parameter.numel() for parameter in network.parameters()) <= 5e6
    assert 1e9 < multiply_adds(network, (640, 512)) <= 5e9


def test_the_papers_settings_train_every_weight_and_ignore_unlabelled_images():
    settings = {"encoder": "resnet10t", "sampling": (3, 3, 3, 3), "anchor": "illumination"}
    architecture = load_recipe("edge").network.model_copy(
        update={**settings, "thermal_depths": None}
    )
    network = GSCNet(architecture, 3)
    objective = losses.Objective(Losses(dice=1), architecture.widths, 3)
    output = network(255 * torch.rand(2, 3, 64, 96), 255 * torch.rand(2, 1, 64, 96))
    alive, residual = torch.ones(2, 2).bool(), network.sgcm.residual
    assert objective(output, torch.full((2, 32, 48), 255), ~alive, residual).item() == 0
    objective(output, torch.randint(3, (2, 32, 48)), alive, residual).backward()
    assert all(p.grad is not None and p.grad.isfinite().all() for p in network.parameters())
