"""*Edit and try again*, and the answer to a question about what was typed."""

from bot.chat import retries
from bot.chat.routing import control, resume
from bot.chat.visit import Reply, Visit
from bot.services import drafts


@control("draft")
async def reopen(visit: Visit, draft_id: int) -> Reply:
    return retries.StoredForm(await drafts.load(visit.app, visit.actor, draft_id))


@control("retyped")
async def retyped(visit: Visit, draft_id: int) -> Reply:
    attempt = await drafts.load(visit.app, visit.actor, draft_id)
    attempt.fields |= visit.fields
    return await resume(visit, attempt)


@control("meant")
async def meant(visit: Visit, draft_id: int, step: int, place: int | None = None) -> Reply:
    attempt = await drafts.load(visit.app, visit.actor, draft_id)
    if not attempt.question or step != attempt.step:
        return retries.question(attempt) if attempt.question else await resume(visit, attempt)
    place = int(visit.choices[0]) if place is None else place
    attempt.answers[attempt.question] = attempt.labels[place]
    return await resume(visit, attempt)
