"""*Edit and try again*, and the answer to a question about what was typed."""

from bot.chat.requests import retries
from bot.chat.requests.request import Reply, Request
from bot.chat.requests.routing import control, resume
from bot.services import drafts


@control("draft")
async def reopen(request: Request, draft_id: int) -> Reply:
    return retries.StoredForm(await drafts.load(request.app, request.actor, draft_id))


@control("retyped")
async def retyped(request: Request, draft_id: int) -> Reply:
    attempt = await drafts.load(request.app, request.actor, draft_id)
    attempt.retype(request.fields)
    return await resume(request, attempt)


@control("meant")
async def meant(request: Request, draft_id: int, step: int, place: int | None = None) -> Reply:
    attempt = await drafts.load(request.app, request.actor, draft_id)
    if not attempt.question or step != attempt.step:
        return retries.question(attempt) if attempt.question else await resume(request, attempt)
    place = int(request.choices[0]) if place is None else place
    attempt.answers[attempt.question] = attempt.labels[place]
    return await resume(request, attempt)
