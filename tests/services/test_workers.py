"""What keeps the event loop free."""

import gc
import weakref

from bot.services.runtime import workers


class Loop:
    def __init__(self):
        self.itself = self


def test_what_a_long_collection_sets_aside_is_collected_in_the_end(monkeypatch):
    monkeypatch.setattr(workers, "_LONG_PAUSE_SECONDS", -1)
    kept, gc.callbacks[:] = list(gc.callbacks), [workers._SetAside()]
    try:
        loop = Loop()
        garbage = weakref.ref(loop)
        gc.collect()
        del loop
        gc.collect()
        assert garbage() is not None
        monkeypatch.setattr(workers.time, "process_time", lambda: 1e9)
        gc.collect()
        assert garbage() is None
    finally:
        gc.callbacks[:] = kept
