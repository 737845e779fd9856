import json
import sys
from dataclasses import replace
from io import BytesIO

import numpy as np
import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.sources.models import load_model, read_folder
from engine import PalaverError, PastRound
from engine.latent import training
from tests.engine.methods.rounds import tiny_model

CAMPS = {"hill": ["alps", "andes", "atlas"], "sea": ["bali", "capri", "crete"]}
FOLDER = {
    "groupMember.txt": "0 1,2\r\n\r\n1 2,3\r\n",
    "groupRatingTrain.txt": "0 7\n0 8\n1 9\n",
    "userRatingTrain.txt": "1 7\n3 9\n",
    "userFollow.txt": "1:2 3\n2:\n",
}


def palaver(*args, **options):
    return CliRunner().invoke(app, list(map(str, args)), **options)


@pytest.fixture
def folder(tmp_path):
    for name, text in FOLDER.items():
        (tmp_path / name).write_bytes(text.encode())
    return tmp_path


def test_a_model_trained_on_past_rounds_finds_each_group_the_rest_of_its_kind(tmp_path):
    pytest.importorskip("jax")
    members, past = {}, []
    for camp, places in CAMPS.items():
        for n in range(6):
            group = [f"{camp}{n}a", f"{camp}{n}b"]
            members |= {id_: {"ratings": {places[n % 3]: 5}} for id_ in group}
            past.append({"members": group, "picks": [places[n % 3], places[(n + 1) % 3]]})
    club, model = tmp_path / "club.json", tmp_path / "model.npz"
    club.write_text(json.dumps({"options": ["alps"], "members": members, "past": past}))
    trained = palaver("train", club, "-o", model)
    assert "24 members, 6 items and 24 past picks" in trained.stdout
    assert "Training" in trained.stderr

    def winner(members):
        round_ = json.dumps({"options": ["atlas", "crete"], "members": members})
        arguments = ("decide", "-", "--json", "--method", "latent-vote", "--model", model)
        return json.loads(palaver(*arguments, input=round_).stdout)["winners"]

    assert winner({"hill0a": {}, "hill0b": {}}) == ["atlas"]
    assert winner({"sea0a": {}, "sea0b": {}}) == ["crete"]
    assert winner({"stranger": {"ratings": {"alps": 5}}}) == ["atlas"]
    assert winner({"stranger": {"ratings": {"bali": 5}}}) == ["crete"]


def test_a_table_with_no_likes_has_nothing_to_teach(tmp_path):
    (tmp_path / "t.csv").write_text("Title,Ana,Bo\nHeat,1,2\nAlien,2,3\n")
    result = palaver("train", tmp_path / "t.csv", "--scale", 5, "-o", tmp_path / "model.npz")
    assert "nothing to learn from" in result.stderr
    assert not (tmp_path / "model.npz").exists()


def test_without_the_extra_the_error_says_what_to_install(folder, monkeypatch):
    monkeypatch.setitem(sys.modules, "jax", None)
    monkeypatch.setattr(training, "_compile", training._compile.__wrapped__)
    result = palaver("train", folder, "-o", folder / "model.npz")
    assert result.exit_code == 1
    assert "pip install 'palaver-bot[learn]'" in result.stderr


def test_a_model_never_overwrites_its_source(tmp_path):
    (tmp_path / "t.csv").write_text("Title,Ana\nHeat,5\n")
    assert "overwrite" in palaver("train", tmp_path / "t.csv", "-o", tmp_path / "t.csv").stderr


def test_a_folder_gives_visits_follows_and_past_groups(folder):
    knowledge = read_folder(folder)
    assert knowledge.past[0] == PastRound(members=("1", "2"), picks=("7", "8"))
    assert knowledge.history("3") == {"9": 5}
    assert knowledge.trusts["1"] == {"2": 1, "3": 1}


@pytest.mark.parametrize(("text", "message"), [("5 7\n", "Group 5"), ("0\n", "only '0'")])
def test_a_broken_folder_names_the_fault(folder, text, message):
    (folder / "groupRatingTrain.txt").write_text(text)
    assert message in palaver("train", folder, "-o", folder / "model.npz").stderr


def test_a_saved_model_loads_as_it_was(tmp_path):
    model = tiny_model()
    (tmp_path / "m").write_bytes(model.to_bytes())
    loaded = load_model(tmp_path / "m")
    assert loaded.contents == model.contents
    np.testing.assert_equal((loaded.weights, loaded.tastes), (model.weights, model.tastes))


def resaved(save, **changes):
    file = BytesIO()
    save(file, **dict(np.load(BytesIO(tiny_model().to_bytes()))) | changes)
    return file.getvalue()


BAD_MODELS = {
    "empty": b"",
    "cut short": tiny_model().to_bytes()[:-99],
    "pickled": resaved(np.savez, scale=np.array(None, object)),
    "compressed": resaved(np.savez_compressed),
    "wrong shape": resaved(np.savez, items=np.zeros((9, 9), np.float32)),
    "not a number": replace(tiny_model(), tastes=tiny_model().tastes * np.nan).to_bytes(),
}


@pytest.mark.parametrize("fault", BAD_MODELS)
def test_a_file_that_is_no_model_is_refused(tmp_path, fault):
    (tmp_path / "m").write_bytes(BAD_MODELS[fault])
    with pytest.raises(PalaverError, match=r"not a model.*palaver train"):
        load_model(tmp_path / "m")


def test_deciding_with_a_model_needs_no_extra_and_serves_a_stream(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "jax", None)
    (tmp_path / "m").write_bytes(tiny_model().to_bytes())
    line = json.dumps({"options": ["A", "B"], "members": {"di": {}}, "method": "latent-vote"})
    result = palaver("decide", "--lines", "--model", tmp_path / "m", input=f"{line}\n{line}\n")
    assert [json.loads(each)["winners"] for each in result.stdout.splitlines()] == [["B"], ["B"]]
    assert "palaver train" in palaver("decide", "-", input=line).stderr
