import pytest

from aerofuse.bundle import MODELS
from aerofuse.errors import InputError
from aerofuse.taxonomy import NO_ANSWER, Taxonomy


def test_a_plain_list_saved_on_windows_is_a_taxonomy(tmp_path):
    (tmp_path / "t.yaml").write_bytes("\ufeff- road\r\n- forêt\r\n- roof\r\n".encode())
    taxonomy = Taxonomy.load(tmp_path / "t.yaml")
    assert (taxonomy.ids, taxonomy.names) == ((0, 1, 2), ("road", "forêt", "roof"))
    assert taxonomy.unlabelled == 255
    assert len({tuple(colour) for colour in taxonomy.palette[:3]}) == 3


def test_gaps_and_merges_lead_to_positions(tmp_path):
    Taxonomy.load(MODELS / "taxonomies" / "segfly.yaml").save(tmp_path / "t.yaml")
    taxonomy = Taxonomy.load(tmp_path / "t.yaml")
    road, truck, rock, obstacle, person, unlabelled = taxonomy.positions[[1, 36, 5, 9, 11, 0]]
    assert (road, truck, rock) == (0, 14, obstacle)
    assert person == unlabelled == NO_ANSWER


def test_a_colour_may_be_hex():
    taxonomy = Taxonomy.model_validate(["a", {"name": "b", "colour": "#3C1098"}])
    assert taxonomy.palette[1].tolist() == [0x3C, 0x10, 0x98]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[a, a]", "two classes have the name 'a'"),
        ("[{name: a, id: 1}, b]", "two classes have the id 1"),
        ("{classes: [a, b], unlabelled: 0}", "also a class's id"),
        ("{classes: [a, b], merges: {7: 9}}", "merge 7: 9"),
        ("[a, {name: b, id: 255}]", "less than 255"),
        ("", "top level"),
    ],
)
def test_a_wrong_taxonomy_is_named(tmp_path, text, cause):
    (tmp_path / "t.yaml").write_text(text)
    with pytest.raises(InputError, match=f"t.yaml.*{cause}"):
        Taxonomy.load(tmp_path / "t.yaml")
