"""The `palaver` command.

Command modules import heavy libraries inside their functions, so that `--help` is quick.
"""

import gc
import os
from typing import Any

import typer
from typer.core import TyperGroup

from bot.cli.catalogue import catalogue
from bot.cli.compare import compare
from bot.cli.decide import decide
from bot.cli.demo import demo
from bot.cli.hosting import backup, doctor, restore, run
from bot.cli.inspect import inspect
from bot.cli.terminal import printable
from bot.cli.train import train


class _Commands(TyperGroup):
    """Shows an error that a person can act on as one line."""

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except Exception as error:
            if isinstance(error, typer.Exit):  # as after --help, which must not load the engine
                raise
            from engine import PalaverError

            if not isinstance(error, PalaverError):
                raise
            typer.echo(f"Error: {printable(str(error))}", err=True)
            raise typer.Exit(1) from None


app = typer.Typer(
    cls=_Commands,
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,  # help drawn by Rich takes three times as long
    pretty_exceptions_enable=False,  # a traceback with locals could hold the token
)


@app.callback()
def palaver() -> None:
    """Help a group decide, and remember whose turn it is."""
    # By default, imports and large files set off hundreds of collections that find nothing.
    gc.set_threshold(50_000)
    # Our matrices are too small to share out, and NumPy's waiting threads keep every core busy.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


app.command()(run)
app.command()(demo)
app.command()(doctor)
app.command()(decide)
app.command()(inspect)
app.command()(compare)
app.command()(train)
app.add_typer(catalogue, name="catalogue")
app.command()(backup)
app.command()(restore)
