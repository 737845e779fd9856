"""Moving a round on without Discord."""

from bot.services.rounds import lifecycle


async def advance(app, server_id, round_id, votes=()):
    """Take the steps that are due, with these votes in the poll."""

    async def read_votes(_round):
        return dict(votes)

    await lifecycle.advance(app, await app.round(server_id, round_id), read_votes)
