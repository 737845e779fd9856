"""Reading a motion's record, and exporting it."""

import asyncio
import io
from collections.abc import Mapping

import discord
from discord import ui

from bot.chat.messages import record as messages
from bot.chat.parts import MENU_SIZE, Panel, Part, action, button, menu, pager
from bot.chat.requests.request import Reply, Request
from bot.chat.requests.routing import control
from bot.errors import Refusal
from bot.services.motions import records


@control("record")
async def read(request: Request, round_id: int, page: int) -> Reply:
    record = await records.load(request.app, request.actor, round_id)
    pages = await asyncio.to_thread(messages.pages, record)
    page = min(page, len(pages) - 1)
    return Panel(
        pages[page],
        f"-# Page {page + 1} of {len(pages)}" if len(pages) > 1 else None,
        [
            *pager("record", page, len(pages), 1, round_id),
            button("All cases", action("cases", round_id, 0)) if record.round.cases else None,
            button("Export", action("record-files", round_id)) if record.result else None,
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


def record_menu(club_id: int, questions: Mapping[int, str]) -> Part:
    some = dict(list(questions.items())[:MENU_SIZE])
    return menu("Read a motion's record…", action("record-chosen", club_id), some) if some else None
