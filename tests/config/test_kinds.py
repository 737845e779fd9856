import pytest

from config.kinds import read_kinds
from engine import PalaverError


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("clothes.toml", 'label = "Clothes"\nrepeets = true', "repeets"),
        ("clothes.toml", 'label = "Clothes"\nlimits = ["size"]', "limits"),
        ("clothes.toml", "label = Clothes", "line 1"),
        ("My Clothes.toml", 'label = "Clothes"', "name the file"),
    ],
)
def test_a_faulty_kind_is_refused_with_its_file_and_cause(tmp_path, name, text, cause):
    (tmp_path / name).write_text(text)
    with pytest.raises(PalaverError, match=f"{name}.*{cause}"):
        read_kinds(tmp_path)


def test_a_kind_saved_on_windows_replaces_a_built_in_one(tmp_path):
    (tmp_path / "film.toml").write_bytes('\ufefflabel = "Cinéma"\r\nrepeats = true\r\n'.encode())
    assert read_kinds(tmp_path)["film"].label == "Cinéma"
