"""A card is an ordinary message, since Discord does not promise to let a reply be edited."""

from bot.chat.delivery.outbox import mark
from bot.chat.features.rounds import decide
from bot.chat.messages.card import card as render
from tests.journeys.story import FILMS


async def test_the_starter_sees_the_card_and_nothing_else(stage, ana):
    card = await ana.command("decide", options=FILMS)
    assert [message.id for message in stage.channel.history(viewer=ana.actor)] == [card.shown.id]
    assert card.shown.interaction_metadata is None


async def test_a_card_that_is_held_up_is_announced_and_comes_once(stage, ana):
    stage.env.inject_error("POST", "/channels/*/messages", status=503)
    assert "Its card will be here" in await ana.command("decide", options=FILMS)
    await stage.wait(seconds=10)
    (card,) = stage.messages()
    assert "Heat" in card.choices


async def test_a_card_that_was_a_reply_is_replaced_when_it_cannot_be_edited(
    stage, ana, monkeypatch
):
    async def reply_with_card(request, round_):
        panel = render(round_, request.app.kind(round_.kind))
        await request.announce(mark(panel, round_.posts[0]))

    monkeypatch.setattr(decide, "show_card", reply_with_card)
    old = await ana.command("decide", options=FILMS)
    path = f"/channels/*/messages/{old.shown.id}"
    stage.env.inject_error("PATCH", path, status=403, code=50005, times=None)
    await ana.choose(old, "Heat")
    await stage.wait(seconds=10)
    (card,) = stage.messages()
    assert card.shown.id != old.shown.id
    assert "1 answered" in card
