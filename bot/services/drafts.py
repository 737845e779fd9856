"""What a member typed, kept for a day so that they can mend it or say what they meant."""

from collections.abc import Sequence
from datetime import timedelta

from pydantic import BaseModel, Field

from bot.errors import Refusal
from bot.services.app import Actor, App
from bot.store import members
from bot.store.base import Json
from bot.store.due import JobKind
from bot.store.members import Draft

KEPT = timedelta(days=1)
_MOST_PER_MEMBER = 25


class Expired(Refusal):
    """The draft has been used, or has been kept long enough."""


class Attempt(BaseModel):
    """A command or a control's use, with all that it takes to run it again."""

    draft_id: int = Field(0, exclude=True)
    command: str = ""
    options: list[Json] = []
    resolved: Json = {}
    """A command's arguments and the files and roles among them, as Discord sent them."""
    action: str = ""
    choices: list[str] = []
    fields: Json = {}
    form: Json | None = None
    """The form as it was shown. A submission names its fields, but has none of their labels."""
    question: str = ""
    labels: list[str] = []
    answers: dict[str, str] = {}
    step: int = 0
    """How many questions have been put, so that a second tap does not answer the next one."""

    @property
    def typed(self) -> Json:
        return {option["name"]: option["value"] for option in self.options} | self.fields

    def retype(self, fields: Json) -> None:
        """Take a form's fields. If none was changed, an answer must be what was wrong."""
        before = self.typed
        if all(str(before.get(name) or "") == str(now or "") for name, now in fields.items()):
            self.answers = {}
        self.fields |= fields


async def save(app: App, actor: Actor, attempt: Attempt) -> int:
    """Keep an attempt in place of its earlier draft, if it has one, and return the draft's id."""
    async with app.write(actor.server_id) as work:
        await work.member(actor)
        mine = await members.drafts(work.session, actor.server_id, actor.id)
        draft = _find(mine, attempt.draft_id)
        if draft is None and attempt.form and not attempt.fields:
            draft = _unsent(mine, attempt.action)
        for old in [each for each in mine if each is not draft][_MOST_PER_MEMBER - 1 :]:
            await work.session.delete(old)
        draft = draft or Draft(server_id=actor.server_id, member_id=actor.id)
        draft.request, draft.made_at = attempt.model_dump(exclude_defaults=True), work.now
        work.session.add(draft)
        await work.enqueue(JobKind.SERVER, actor.server_id, work.now + KEPT)
    return draft.id


async def load(app: App, actor: Actor, draft_id: int) -> Attempt:
    if draft := _find(await _mine(app, actor), draft_id):
        return Attempt(**draft.request, draft_id=draft.id)
    raise Expired("That has been dealt with already, or has expired. Please start again.")


async def form_shown(app: App, actor: Actor, action: str) -> Json | None:
    """The last form with this action that the member opened."""
    draft = _unsent(await _mine(app, actor), action)
    return draft.request["form"] if draft else None


async def discard(app: App, actor: Actor, draft_id: int) -> None:
    async with app.write(actor.server_id) as work:
        if draft := _find(await members.drafts(work.session, actor.server_id, actor.id), draft_id):
            await work.session.delete(draft)


async def _mine(app: App, actor: Actor) -> Sequence[Draft]:
    async with app.read(actor.server_id) as work:
        return await members.drafts(work.session, actor.server_id, actor.id)


def _find(drafts: Sequence[Draft], draft_id: int) -> Draft | None:
    return next((draft for draft in drafts if draft.id == draft_id), None)


def _unsent(drafts: Sequence[Draft], action: str) -> Draft | None:
    unsent = (draft for draft in drafts if draft.request.keys() == {"action", "form"})
    return next((draft for draft in unsent if draft.request["action"] == action), None)
