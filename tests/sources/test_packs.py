import pytest

from bot.sources.packs import read_pack
from bot.sources.reading import SourceError
from bot.sources.titles import Facts
from tests.sources import made_up

MOVIELENS = {
    "movies.csv": """\
movieId,title,genres
3,"Matrix, The (1999)",Action|Sci-Fi|IMAX
5,Seven (a.k.a. Se7en) (1995) ,Thriller
8,"Eclipse, The (Eclisse, L') (1962)",Drama
9,"Die, Mommie, Die (2003)",Comedy
12,(500) Days of Summer,(no genres listed)
""",
    "links.csv": "movieId,imdbId,tmdbId\n3,0000077,1\n",
    "ratings.csv": "userId,movieId,rating,timestamp\n7,5,4.0,1\n7,3,0.5,1\n42,3,3.5,1\n",
}


def test_movielens_titles_are_put_as_people_say_them(tmp_path):
    for name, text in MOVIELENS.items():
        (tmp_path / name).write_text(text)
    pack = read_pack(tmp_path)
    assert [(str(title), *title.other_names) for title in pack.titles] == [
        ("The Matrix (1999)",),
        ("Seven (1995)", "Se7en"),
        ("The Eclipse (1962)", "L'Eclisse"),
        ("Die, Mommie, Die (2003)",),
        ("(500) Days of Summer",),
    ]
    assert pack.titles[0].aliases[0] == ("imdb", "tt0000077")
    assert (pack.titles[0].facts.tags, pack.titles[4].facts.tags) == (("action", "sci-fi"), ())


def test_a_movielens_zip_gives_anonymous_ratings_in_stars(tmp_path):
    path = tmp_path / "ml.zip"
    path.write_bytes(made_up.zipped({f"ml/{name}": text for name, text in MOVIELENS.items()}))
    assert read_pack(path).ratings == ((0, 1, 4), (0, 0, 1), (1, 0, 3.5))


def test_the_board_game_list_gives_players_time_and_tags(tmp_path):
    path = tmp_path / "games.csv"
    path.write_text(
        "ID;Name;Year Published;Min Players;Max Players;Play Time;Mechanics;Domains\n"
        "103;Hive;2001;2;2;20;Grid Movement, Enclosure;Abstract Games\n",
        encoding="utf-8-sig",
    )
    [hive] = read_pack(path).titles
    tags = ("abstract games", "grid movement", "enclosure")
    assert hive.facts == Facts(tags, 20, (2, 2), "https://boardgamegeek.com/boardgame/103")


def test_a_missing_unknown_or_damaged_pack_is_refused(tmp_path):
    with pytest.raises(SourceError, match="Cannot open"):
        read_pack(tmp_path / "absent")
    with pytest.raises(SourceError, match="not a pack that I know"):
        read_pack(tmp_path)
    for name, text in MOVIELENS.items():
        (tmp_path / name).write_text(text.replace("42,3", "42,4"))
    with pytest.raises(SourceError, match=r"Line 4 of ratings\.csv"):
        read_pack(tmp_path)


def test_the_published_packs_are_read_whole(data):
    films, games = read_pack(data / "movielens-small"), read_pack(data / "board-games")
    assert (films.kind, len(films.titles), len(films.ratings)) == ("film", 9742, 100_836)
    assert not [
        film for film in films.titles if film.name.endswith(", The") or "a.k.a" in film.name
    ]
    assert (games.kind, games.titles[0].facts.players) == ("board-game", (1, 4))
    assert len(games.titles) > 20_000
