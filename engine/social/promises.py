"""Hold the ledger to "I'll remember", which is said on the open answers alone."""

from collections.abc import Collection, Sequence

from engine.social.ledger import Entry

LEAST_CREDIT = 0.01


def keep(entries: Sequence[Entry], promised: Collection[str]) -> list[Entry]:
    """The entries, with some credit for all who were promised it. The rest pay for that evenly."""
    if not (promised and entries):
        return list(entries)
    *earlier, last = entries
    owed = {id_: share.owed for id_, share in last.shares.items() if share.owed is not None}
    changes = {
        id_: max(LEAST_CREDIT - sum(each.shares[id_].owed or 0 for each in entries), 0)
        for id_ in owed
        if id_ in promised
    }
    payers = owed.keys() - changes.keys()
    changes |= dict.fromkeys(payers, -sum(changes.values()) / max(len(payers), 1))
    shares = {
        id_: last.shares[id_].model_copy(update={"owed": owed[id_] + change})
        for id_, change in changes.items()
        if change
    }
    return [*earlier, last.model_copy(update={"shares": last.shares | shares})]
