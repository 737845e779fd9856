"""`palaver demo`."""

from typing import Annotated

import typer


def demo(
    auto: Annotated[bool, typer.Option("--auto", help="Play in the terminal, and exit.")] = False,
    weeks: Annotated[int, typer.Option(min=1, max=15, help="How many, with --auto.")] = 5,
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="A port to serve on.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the page in a browser.")] = True,
) -> None:
    """Try the real bot in a simulated Discord. It needs no token."""
    import asyncio
    import logging
    import os
    import socket
    import webbrowser
    from contextlib import suppress
    from importlib.util import find_spec

    from bot.errors import SetupError

    if find_spec("simcord") is None:
        raise SetupError("The demo needs its extra. In a clone, run: pip install '.[demo]'")
    if port and not auto:  # Now, since the demo takes a while to set up.
        try:
            socket.create_server(("127.0.0.1", port)).close()
        except OSError as error:
            raise SetupError(
                f"Cannot serve on port {port}: {os.strerror(error.errno or 0)}. "
                "Choose another, or leave --port out."
            ) from None
    logging.getLogger("discord").setLevel(logging.ERROR)

    def on_ready(url: str) -> None:
        typer.echo(f"The demo is at {url}\nCtrl-C ends it.")
        if browser:
            asyncio.get_running_loop().run_in_executor(None, webbrowser.open, url)

    from bot.demo.browser import serve
    from bot.demo.terminal import play

    if not auto:
        typer.echo("Setting up the film club…")
    with suppress(KeyboardInterrupt):
        asyncio.run(play(weeks) if auto else serve(port, on_ready))
