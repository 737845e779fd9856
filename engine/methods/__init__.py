"""The ways to decide a round. A new one is a module and a line here; see `contract`."""

from engine.methods.average import average, mean
from engine.methods.contract import Aggregator, Method
from engine.methods.deliberate import deliberate

METHODS: dict[str, Method] = {
    "deliberate": Method(deliberate, keeps_ledger=True),
    "average": Method(average),
}

AGGREGATORS: dict[str, Aggregator] = {
    "average": mean,
}
