"""What a reading of a sheet tells its sender."""

from collections import defaultdict

from bot.sources.reading import quoted, some


class Report:
    """Collects how a sheet was read, and what was left out."""

    def __init__(self) -> None:
        self.took: list[str] = []
        self._left: defaultdict[str, list[str]] = defaultdict(list)

    def leave(self, what: str, why: str) -> None:
        self._left[why].append(what)

    def leave_row(self, number: int, label: str, why: str) -> None:
        self.leave(f"{quoted(label)} in row {number}" if label else f"row {number}", why)

    @property
    def left_out(self) -> tuple[str, ...]:
        return tuple(f"{some(things)} ({why})" for why, things in self._left.items())
