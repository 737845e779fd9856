"""Catalogue packs: public lists of titles that a host downloads and installs."""

from pathlib import Path

from bot.sources.packs import board_games, movielens
from bot.sources.packs.pack import Pack, PackRating, pack_files
from bot.sources.reading import SourceError

__all__ = ["Pack", "PackRating", "read_pack"]

_READERS = (movielens.read, board_games.read)


def read_pack(path: Path) -> Pack:
    """Recognise a pack in a folder, a zip or a single file, and read it."""
    files = pack_files(path)
    for read in _READERS:
        if pack := read(files):
            return pack
    raise SourceError(
        f"{path} is not a pack that I know. Give MovieLens (a folder or zip with movies.csv) "
        "or the board-game list (a CSV file with ID, Name and Min Players columns)."
    )
