"""The demo, as a visitor meets it."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

DEMO = [Path(sys.executable).with_name("palaver"), "demo"]
QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update"]


def test_the_demo_plays_in_the_terminal_and_the_outnumbered_member_gets_a_turn(tmp_path):
    elsewhere = {"PALAVER_DATABASE": str(tmp_path / "real.db"), "COLUMNS": "100"}
    played = subprocess.run(
        [*DEMO, "--auto", "--weeks", "3"],
        capture_output=True,
        text=True,
        check=True,
        cwd=tmp_path,
        env=os.environ | elsewhere,
    )
    assert played.stderr == ""
    assert played.stdout.count("How the proxies argued") >= 2
    assert "It's Sim Cy's turn" in played.stdout
    assert not list(tmp_path.iterdir())


@pytest.fixture
def page():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium")
    with subprocess.Popen([*DEMO, "--no-browser"], stdout=subprocess.PIPE, text=True) as demo:
        try:
            url = next(line for line in demo.stdout if "http" in line).split()[-1]
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
                page = browser.new_page(viewport={"width": 1100, "height": 1400})
                page.goto(url)
                yield page
        finally:
            demo.send_signal(signal.SIGINT)
    assert demo.returncode == 0


def test_a_visitor_rates_reads_votes_reacts_and_moves_on_a_week(page):
    channel = page.locator("#channel-timeline")
    expect.set_options(timeout=30_000)

    def press(name):
        channel.get_by_role("button", name=name).last.click()

    def see(words, times=1):
        expect(channel.get_by_text(words)).to_have_count(times)

    see("simulated members")
    channel.get_by_role("button", name="Rate", exact=True).click()
    page.get_by_role("radiogroup", name="Paddington 2").get_by_role("radio", name="Love it").check()
    page.get_by_role("button", name="Submit").click()
    see("5 answered")
    press("Skip to closing time")
    see("Read how the proxies argued")
    see("Proposal: Paddington 2")
    expect(channel.get_by_role("img", name="Argument map")).to_have_count(1)

    press("Why?")
    see("Your proxy argued for Paddington 2")
    press("Yes")
    channel.get_by_role("button", name="Vote", exact=True).click()
    see("Skip to the morning after")
    see("Only open answers count here")
    press("Skip to the morning after")
    see("React to say how it was")
    press("🙂")
    expect(channel.get_by_role("button", name="🙂", pressed=True)).to_have_count(1)
    press("Next week")
    see("4 answered", times=2)
    see("I'd be glad of…")
