import re

from hypothesis import given
from hypothesis import strategies as st

from bot.chat.text import clip, fit, length, one_line, plain

TRICKY = st.text(st.sampled_from(list("\\*_~|`[]()<>#@&:/-+1. ae😀\n\u202e\x00")), min_size=1)


@given(TRICKY)
def test_escaped_text_reads_the_same_and_holds_no_live_markup(text):
    escaped = plain(text)
    assert re.sub(r"\\(.)", r"\1", escaped).replace("\u200b", "") == (one_line(text) or "…")
    assert not re.search(r"[*_~|`\[\]<>#\n]|://|^[-+]|@(?!\u200b)", re.sub(r"\\.", " ", escaped))


@given(st.text(), st.integers(1, 50))
def test_clipped_text_is_never_empty_or_too_long(text, most):
    assert 0 < length(clip(text, most)) <= most


@given(st.lists(st.text("ab😀", min_size=1, max_size=30), max_size=40), st.integers(20, 200))
def test_what_does_not_fit_is_counted(parts, most):
    lines = fit(parts, most).splitlines()
    assert length("\n".join(lines)) <= most
    if lines != parts:
        assert lines == [*parts[: len(lines) - 1], f"…and {len(parts) - len(lines) + 1} more"]


def test_a_servers_emoji_shows_in_messages_and_is_named_elsewhere():
    emoji = "<a:party_cat:123456789012345678>"
    assert plain(f"{emoji} *x* <@1>") == f"{emoji} \\*x\\* \\<@\u200b1\\>"
    assert clip(f"{emoji} night", 45) == ":party_cat: night"
    assert "123" not in plain(emoji * 9, 20)
