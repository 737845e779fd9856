"""A server with a long past, made of real titles and seeded ratings."""

import csv
import io
from datetime import timedelta
from pathlib import Path
from random import Random

from sqlalchemy import func, insert, select

from benchmarks.data import DATA
from benchmarks.tour import Tour
from bot.store.ledgers import LedgerLine
from bot.store.rounds import Option, Participant, Round

IMPORT_ROWS = 10_000


def films() -> list[list[str]]:
    """MovieLens's ids, titles and genres."""
    with (DATA / "movielens-small" / "movies.csv").open(encoding="utf-8") as file:
        return list(csv.reader(file))[1:]


def made_up_titles(count: int, seed: int) -> list[str]:
    """Distinct titles, shuffled together from the words of real ones."""
    chance = Random(seed)
    words = [word for _, title, _ in films() for word in title.split() if word.isalpha()]
    titles: dict[str, str] = {}
    while len(titles) < count:
        title = " ".join(chance.sample(words, chance.randint(2, 4)))
        titles[title.casefold()] = title
    return list(titles.values())


def export(seed: int) -> tuple[str, bytes]:
    """A Letterboxd export of `IMPORT_ROWS` films, out of half as many again."""
    chance, text = Random(seed), io.StringIO()
    rows = csv.writer(text)
    rows.writerow(["Date", "Name", "Year", "Letterboxd URI", "Rating"])
    for number, title in chance.sample(list(enumerate(made_up_titles(15_000, 0))), IMPORT_ROWS):
        link = f"https://boxd.it/f{number}"
        rows.writerow(["2025-01-01", title, 1950 + number % 70, link, chance.randint(1, 10) / 2])
    return "ratings.csv", text.getvalue().encode()


def write_pack(folder: Path, size: int) -> None:
    """A catalogue in MovieLens's layout."""
    genres = [genres for *_, genres in films()]
    with (folder / "movies.csv").open("w", encoding="utf-8", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["movieId", "title", "genres"])
        for number, title in enumerate(made_up_titles(size, 1)):
            rows.writerow([number, f"{title} ({1950 + number % 70})", genres[number % len(genres)]])


async def age(tour: Tour, ratings: int, rounds: int) -> None:
    """Import the ratings, settle one round, and copy that round back through the years."""
    stage, ana = tour.stage, tour.ana
    fans = [tour.bo, *(stage.join(f"Fan {number}") for number in range(ratings // IMPORT_ROWS - 1))]
    for seed, fan in enumerate(fans):
        await fan.command("me import", file=export(seed))
    card = await ana.command("decide", options="; ".join(made_up_titles(8, 2)))
    for member, title in zip([ana, *fans], card.choices, strict=False):
        await member.choose(card, title)
    await ana.decide_now(card)
    await ana.press(stage.latest("Proposal:"), "Lock in")
    await stage.wait(days=1)

    async with stage.bot.app.write(stage.guild.id) as work:
        session, rounds_table = work.session, Round.__table__
        last = await session.scalar(select(func.max(Round.id)))
        model = (
            (await session.execute(select(rounds_table).where(Round.id == last))).mappings().one()
        )
        ids = []
        for week in range(rounds - 1, 0, -1):
            moments = {
                name: value - timedelta(weeks=week)
                for name, value in model.items()
                if name.endswith("_at") and value
            }
            copy = {name: value for name, value in model.items() if name != "id"} | moments
            ids.append(await session.scalar(insert(Round).values(copy).returning(Round.id)))
        for part in (Option, Participant, LedgerLine):
            found = await session.execute(select(part.__table__).where(part.round_id == last))
            rows = [{name: row[name] for name in row if name != "id"} for row in found.mappings()]
            await session.execute(
                insert(part), [row | {"round_id": id_} for id_ in ids for row in rows]
            )
