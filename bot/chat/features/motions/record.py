"""Reading a motion's record, and exporting it."""

import asyncio
import io
from collections.abc import Mapping

import discord
from discord import ui

from bot.chat.messages import record as messages
from bot.chat.parts import GREEN, MENU_SIZE, Panel, Part, action, button, menu, pager
from bot.chat.requests.request import Reply, Request
from bot.chat.requests.routing import control
from bot.errors import Refusal
from bot.services.motions import blocks, records


@control("record")
async def read(request: Request, round_id: int, page: int) -> Reply:
    record = await records.load(request.app, request.actor, round_id)
    pages = await asyncio.to_thread(messages.pages, record)
    page = min(page, len(pages) - 1)
    moderates = await blocks.may_remove(request.app, request.actor, record)
    return Panel(
        pages[page],
        f"-# Page {page + 1} of {len(pages)}" if len(pages) > 1 else None,
        [
            *pager("record", page, len(pages), 1, round_id),
            button("All cases", action("cases", round_id, 0)) if record.round.cases else None,
            button("Export", action("record-files", round_id)) if record.result else None,
            button("Remove a block's reason", action("block-reasons", round_id, 0))
            if moderates
            else None,
        ],
    )


@control("record-chosen")
async def chosen(request: Request, _club_id: int) -> Reply:
    return await read(request, int(request.choices[0]), 0)


@control("record-files")
async def export(request: Request, round_id: int) -> Reply:
    record = await records.load(request.app, request.actor, round_id)
    if record.result is None:
        raise Refusal("There is a record to export once the votes have been counted.")
    made = await asyncio.to_thread(messages.files, record, record.result.findings)
    files = [discord.File(io.BytesIO(data), name) for name, data in made.items()]
    return Panel("The record, to read and as tables.", *map(ui.File, files), files=files)


@control("block-reasons")
async def block_reasons(request: Request, round_id: int, page: int) -> Reply:
    reasons = await blocks.reasons(request.app, request.actor, round_id)
    if not (shown := dict(list(reasons.items())[page * MENU_SIZE :][:MENU_SIZE])):
        raise Refusal("No reason for a block is left to remove.")
    return Panel(
        "The reason that you choose goes for good. The block still counts.",
        menu("Remove this reason…", action("block-reason-removed", round_id), shown),
        pager("block-reasons", page, len(reasons), MENU_SIZE, round_id),
    )


@control("block-reason-removed")
async def block_reason_removed(request: Request, round_id: int) -> Reply:
    number = int(request.choices[0])
    round_ = await blocks.remove_reason(request.app, request.actor, round_id, number)
    told = "The vote is secret, so I can't ping its author." * round_.secret
    return Panel(f"Removed. {told}".strip(), colour=GREEN)


def record_menu(club_id: int, questions: Mapping[int, str]) -> Part:
    some = dict(list(questions.items())[:MENU_SIZE])
    return menu("Read a motion's record…", action("record-chosen", club_id), some) if some else None
