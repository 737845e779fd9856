"""The list of about 20,000 games that Samarasinghe (2021) drew from BoardGameGeek."""

from bot.sources.grid import records, split_rows
from bot.sources.packs.pack import Files, Pack
from bot.sources.readers.bgg import game
from bot.sources.unpack import decode


def read(files: Files) -> Pack | None:
    for load in files.values():
        if games := records(split_rows(decode(load())), "id", "name", "minplayers"):
            titles = (game(row, name="name", game_id="id", minutes="playtime") for row in games)
            return Pack("board-games", "board-game", tuple(titles))
    return None
