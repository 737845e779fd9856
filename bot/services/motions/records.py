"""A motion's record, which anyone who can see its club may read at any stage."""

from dataclasses import dataclass
from functools import cached_property

import engine
from bot.errors import Refusal
from bot.services.app import Actor, App
from bot.services.clubs import channels
from bot.services.motions.moving import Amendment, amendments
from bot.services.rounds.shapes.motion import Result, for_engine, result_of
from bot.sources.titles import normalise
from bot.store import motions
from bot.store.rounds import Round, Shape
from engine.motions.report import Report, report


@dataclass(frozen=True)
class Record:
    """Until there is a `result`, only what was asked may be shown."""

    round: Round

    @cached_property
    def motion(self) -> engine.Motion:
        return for_engine(self.round)

    @cached_property
    def amendments(self) -> list[Amendment]:
        return amendments(self.round)

    @cached_property
    def result(self) -> Result | None:
        return result_of(self.round) if self.round.proposals else None

    @cached_property
    def report(self) -> Report | None:
        return report(self.motion, self.result.findings) if self.result else None

    @property
    def shows_blocks(self) -> bool:
        """A secret one that appeared before the count would show who has just voted."""
        return not self.round.secret or bool(self.round.proposals)

    @property
    def block_reasons(self) -> list[str]:
        """All that can be read, under any wording."""
        given = [each.objection for each in self.round.participants]
        given += [block.reason for old in self.amendments for block in old.blocks.values()]
        return sorted(set(filter(None, given))) if self.shows_blocks else []

    @property
    def remarks(self) -> list[str]:
        """What a reader should know of how the vote was held, and of what has happened since."""
        if self.result is None:
            return []
        gone = len(self.result.findings.cases) - len(self.round.cases)
        muted = sum(it.position == "block" and not it.objection for it in self.round.participants)
        reasons = "reason for a block" if muted == 1 else f"reasons for {muted} blocks"
        remarks = {
            f"Amended {'once' if len(self.amendments) == 1 else 'twice'}.": self.amendments,
            "Voting was limited to a role.": self.round.voters_id,
            "The votes were secret.": self.round.secret,
            "The vote was closed ahead of time.": self.result.closed_early,
            f"{gone} of the cases {'has' if gone == 1 else 'have'} since been removed.": gone,
            f"A manager removed the {reasons}.": muted,
        }
        return [remark for remark, applies in remarks.items() if applies]

    @property
    def named(self) -> list[str]:
        """The voters whose votes are on record, by name."""
        motion = self.motion
        voters = () if motion.secret or not self.result else set(motion.voters) - set(motion.hidden)
        return sorted(voters, key=lambda id_: (motion.name(id_).casefold(), id_))


async def load(app: App, actor: Actor, round_id: int) -> Record:
    round_ = await app.round(actor.server_id, round_id)
    if round_.shape is not Shape.MOTION:
        raise Refusal("Only a motion has a record.")
    return Record(round_)


async def matching(app: App, actor: Actor, club_id: int, typed: str) -> dict[int, str]:
    """The questions of a club's closed motions that hold each typed word, the latest first."""
    async with app.read(actor.server_id) as work:
        club = await channels.club(work, club_id)
        asked = await motions.questions(work.session, club.id)
    words = [normalise(word) for word in typed.split()]
    return {id_: text for id_, text in asked.items() if all(w in normalise(text) for w in words)}
