"""Retell the debate in about ten lines, from what is disclosed."""

import zlib
from collections import Counter
from collections.abc import Mapping, Sequence

from engine.debate.disclosure import Disclosure, Voice
from engine.debate.points import cite, holding, weightiest
from engine.debate.view import Line, Turn
from engine.debate.wording import IT, Wording, feeling, listing

HOST = "Palaver"
SECRET = "The secret proxies"
MAX_LINES = 12

# When the debate runs long, the least needed lines go first.
ESSENTIAL, TELLING, COLOUR = 0, 1, 2


def script(disclosure: Disclosure, turns: Mapping[str, Turn]) -> tuple[Line, ...]:
    """The runner-up's hearing, then the winner's, then who comes round, and the result."""
    writer = _Script(disclosure)
    writer.set_aside()
    if disclosure.debated:
        if disclosure.runner_up is not None:
            writer.discuss(disclosure.runner_up)
            writer.outsider()
        for winner in disclosure.winners[:2]:
            writer.discuss(winner)
        writer.secrets()
        writer.listeners()
        writer.concessions()
    writer.result(turns)
    return writer.lines()


def shorter(say: Wording, disclosure: Disclosure, called: str) -> str | None:
    """That the winner is shorter than the runner-up, if it is."""
    winner, rival, minutes = disclosure.winners[0], disclosure.runner_up, disclosure.minutes
    if rival is None or winner not in minutes or minutes.get(rival, 0) - minutes[winner] < 10:
        return None
    other = disclosure.titles[rival]
    return say("shorter", option=called, other=other, count=minutes[rival] - minutes[winner])


class _Script:
    """Collects speeches, and spreads them over the proxies."""

    def __init__(self, disclosure: Disclosure) -> None:
        self.known, self.titles = disclosure, disclosure.titles
        self.winner = disclosure.winners[0]
        self.say = Wording(disclosure.seed)
        self.speeches: list[tuple[int, str, str]] = []
        self.spoken: Counter[Voice] = Counter()
        self.raised: set[str] = set()
        self.pitched: set[str] = set()

    def add(self, need: int, speaker: Voice | str, *sentences: str | None) -> None:
        if isinstance(speaker, Voice):
            self.spoken[speaker] += 1
            speaker = f"{speaker.name}'s proxy"
        if text := " ".join(filter(None, sentences)):
            self.speeches.append((need, speaker, text))

    def lines(self) -> tuple[Line, ...]:
        by_need = sorted(range(len(self.speeches)), key=lambda place: self.speeches[place][0])
        last = len(self.speeches) - 1
        lines: list[Line] = []
        for place in sorted({*by_need[: MAX_LINES - 1], last}):
            _, speaker, text = self.speeches[place]
            if lines and lines[-1].speaker == speaker and place != last:
                text = f"{lines.pop().text} {text}"
            lines.append(Line(speaker=speaker, text=text))
        return tuple(lines)

    def fresh(self, voices: Sequence[Voice]) -> list[Voice]:
        """Those who have said least first, and otherwise by the seed, never by weight."""
        seed = self.known.seed
        return sorted(voices, key=lambda v: (self.spoken[v], zlib.crc32(f"{seed}{v.id}".encode())))

    def stance(self, claim: str, who: Sequence[Voice], option: str) -> str | None:
        return self.say(claim, [voice.name for voice in who], option=option) if who else None

    def set_aside(self) -> None:
        for cause in ("rejected", "ruled_out", "unseconded"):
            if titles := [
                self.titles[o] for o, why in self.known.set_aside.items() if why == cause
            ]:
                self.add(
                    ESSENTIAL, HOST, self.say(cause, other=listing(titles), many=len(titles) > 1)
                )

    def discuss(self, option: str) -> None:
        self.pitch(option)
        self.objection(option)
        if reception := self.known.reception.get(option):
            self.add(ESSENTIAL, SECRET, self.say(reception, option=self.titles[option]))
        if option == self.winner and option not in self.pitched:
            self.add(TELLING, HOST, shorter(self.say, self.known, self.titles[option]))
        direct = weightiest(self.known, option, None)
        cases = [each for each in direct if each.stars is None]
        memories = [each for each in direct if each.stars is not None]
        for need, citations in (
            (TELLING, memories[:1]),
            (TELLING, cases[:1]),
            (COLOUR, cases[1:2]),
        ):
            for citation in citations:
                for each in (citation, *weightiest(self.known, option, citation)[:1]):
                    self.add(
                        need, each.voice or "A proxy", cite(self.say, each, self.titles[option])
                    )

    def pitch(self, option: str) -> None:
        lovers, likers, content = (
            self.fresh(holding(self.known, option, claim)) for claim in ("love", "like", "fine")
        )
        title = self.titles[option]
        fact = shorter(self.say, self.known, IT) if option == self.winner else None
        if lovers or likers or content:
            self.pitched.add(option)
        if not (fans := lovers or likers):
            if content:
                self.add(TELLING, content[0], self.stance("fine", content, title), fact)
            return
        opening = None if option in self.raised else self.say("propose", option=title)
        self.add(
            ESSENTIAL,
            fans[0],
            opening,
            self.stance("love" if lovers else "like", fans, IT if opening else title),
            self.stance("like_too", likers, IT) if lovers else None,
            fact,
        )

    def objection(self, option: str, need: int = ESSENTIAL) -> None:
        haters, doubters = (self.fresh(holding(self.known, option, c)) for c in ("hate", "dislike"))
        if not (critics := haters or doubters):
            return
        title, speaker = self.titles[option], critics[0]
        sentences = [self.stance("hate" if haters else "dislike", critics, title)]
        if haters:
            sentences.append(self.stance("dislike", doubters, IT))
        if option == self.known.runner_up and not weightiest(self.known, option, None):
            others = [v for v in self.known.voices if v is not speaker and self.is_fan(v)]
            if others and self.is_fan(speaker) and not self.outsiders():
                self.raised.add(self.winner)
                sentences.append(self.say("counter", option=self.titles[self.winner]))
        self.add(need, speaker, *sentences)

    def is_fan(self, voice: Voice) -> bool:
        return feeling(voice.answers.get(self.winner, 3)) in ("love", "like")

    def outsiders(self) -> Counter[str]:
        """How many would pick each option that is not a contender."""
        return Counter(
            best
            for voice in self.known.voices
            if (best := _first_choice(voice, self.known.contenders)) is not None
            if best not in self.known.contenders and voice.answers[best] >= 3.5
        )

    def outsider(self) -> None:
        for option, _ in self.outsiders().most_common(1):
            claim = "love" if holding(self.known, option, "love") else "like"
            fans = self.fresh(holding(self.known, option, claim))
            opening = self.say("aside", option=self.titles[option])
            self.add(COLOUR, fans[0], opening, self.stance(claim, fans, IT))
            self.objection(option, COLOUR)

    def secrets(self) -> None:
        if self.known.secretly_preferred:
            option, other = (self.titles[each] for each in self.known.contenders)
            self.add(TELLING, SECRET, self.say("preferred", option=option, other=other))
        elif not self.known.reception and len(self.known.voices) < self.known.participants:
            self.add(TELLING, HOST, self.say("closed_doors"))

    def listeners(self) -> None:
        """One proxy that was won over, and one that was put off."""
        told = set()
        for towards, claim in ((True, "won_over"), (False, "put_off")):
            moved = {p.listener: p.option for p in self.known.persuasions if p.towards == towards}
            for listener in self.fresh(list(moved))[:1]:
                told.add(listener)
                self.add(
                    TELLING, listener, self.stance(claim, [listener], self.titles[moved[listener]])
                )
        if not told and (silent := self.fresh([v for v in self.known.voices if not v.answers])):
            self.add(COLOUR, silent[0], self.stance("listening", silent, ""))

    def concessions(self) -> None:
        if owed := self.fresh([voice for voice in self.known.owed if self.is_fan(voice)]):
            self.add(ESSENTIAL, owed[0], self.stance("owed", owed, ""))
        elif self.known.tipped:
            self.add(ESSENTIAL, HOST, self.say("tipped", option=self.titles[self.winner]))
        camps: dict[tuple[str, str], list[Voice]] = {}
        for voice in self.fresh(self.known.voices):
            best = _first_choice(voice, self.known.contenders)
            stars = voice.answers.get(self.winner)
            if best is None or best in self.known.winners or not (stars or voice.favourite):
                continue
            claim = _CONCESSIONS.get(feeling(stars), "give_way") if stars else "give_way"
            camps.setdefault((best, claim), []).append(voice)
        # The runner-up's camp speaks first, and then the largest.
        ranked = sorted(camps, key=lambda key: (key[0] != self.known.runner_up, -len(camps[key])))
        for need, (best, claim) in zip((TELLING, COLOUR), ranked, strict=False):
            who = camps[best, claim]
            option, other = self.titles[self.winner], self.titles[best]
            self.add(
                need, who[0], self.say(claim, [v.name for v in who], option=option, other=other)
            )

    def result(self, turns: Mapping[str, Turn]) -> None:
        known = self.known
        winners = listing([self.titles[winner] for winner in known.winners])
        if known.runner_up is None:
            sentences = [self.say("result_alone", option=winners)]
        elif lost := known.ties.get(self.winner) if len(known.winners) == 1 else None:
            other = listing([self.titles[option] for option in lost])
            sentences = [self.say("tie", option=winners, other=other)]
        else:
            sentences = [self.say("result", option=winners, other=self.titles[known.runner_up])]
        gave, met, got = (
            [voice.name for voice in known.voices if turns.get(voice.id) == turn]
            for turn in ("gave way", "met halfway", "got their way")
        )
        if gave:
            sentences.append(self.say("gave_way_noted" if known.remembered else "gave_way", gave))
        elif met:
            sentences.append(self.say("met_halfway", met))
        elif len(got) == known.participants > 1 and known.runner_up is not None:
            sentences.append(self.say("all_happy"))
        self.add(ESSENTIAL, HOST, *sentences)


_CONCESSIONS = {"love": "concede_gladly", "like": "concede_gladly", "fine": "concede"}


def _first_choice(voice: Voice, contenders: Sequence[str]) -> str | None:
    """A member's best answer. Among equals, the one that got furthest."""
    answered = [option for option in (*contenders, *voice.answers) if option in voice.answers]
    return max(answered, key=voice.answers.__getitem__, default=None)
