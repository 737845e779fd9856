"""BoardGameGeek: a collection, with one row for each owned copy."""

from bot.sources.grid import Record, records, to_whole
from bot.sources.reading import Mention, Reading, tally
from bot.sources.titles import Facts, Title, player_range
from bot.sources.upload import Upload

SCALE = 10


def read(upload: Upload) -> Reading | None:
    games = records(upload.rows, "objectid")
    return None if games is None else tally("bgg", SCALE, map(_entry, games))


def game(record: Record, *, name: str, game_id: str, minutes: str) -> Title:
    """Read a game from BoardGameGeek's columns. Files differ in the names of three of them."""
    title, original = record.name(name), record["originalname"]
    aliases = record.alias("bgg", game_id)
    return Title(
        title,
        to_whole(record["yearpublished"]),
        aliases,
        other_names=(original,) if original and original != title else (),
        facts=Facts(
            tags=record.tags("domains") + record.tags("mechanics"),
            minutes=to_whole(record[minutes]),
            players=player_range(to_whole(record["minplayers"]), to_whole(record["maxplayers"])),
            link=f"https://boardgamegeek.com/boardgame/{aliases[0][1]}" if aliases else None,
        ),
        kind="board-game",
    )


def _entry(record: Record) -> Mention:
    return Mention(
        game(record, name="objectname", game_id="objectid", minutes="playingtime"),
        record.score("rating", SCALE),
        wanted=record.flag("wishlist"),
        owned=record.flag("own"),
        skip="expansion" if record["itemtype"].casefold() == "expansion" else None,
    )
