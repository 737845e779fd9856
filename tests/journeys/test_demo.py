"""The demo, as a visitor meets it."""

import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

DEMO = [Path(sys.executable).with_name("palaver"), "demo"]
ENVIRONMENT = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2]), "COLUMNS": "100"}
QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update"]
PHONE = {"width": 390, "height": 844}


def test_the_demo_plays_every_part_of_the_debate_in_the_terminal(tmp_path):
    played = subprocess.run(
        [*DEMO, "--auto", "--weeks", "3"],
        capture_output=True,
        text=True,
        check=True,
        cwd=tmp_path,
        env=ENVIRONMENT | {"PALAVER_DATABASE": str(tmp_path / "real.db")},
    )
    assert played.stderr == ""
    said = " ".join(played.stdout.replace("│", " ").split())
    for part in [
        "How the proxies argued",
        "Too long",
        "The shoot-out alone is worth it",
        "We'd finish after midnight",
        "moved to .Like it",
        "Jaws was added after you answered",
        "No, think again: [12]",
        "It's Sim Cy's turn",
        "1 changed their vote.*Common ground",
        "It's a date",
    ]:
        assert re.search(part, said), part
    assert not list(tmp_path.iterdir())


class Visitor:
    def __init__(self, page):
        self.page = page
        self.channel = page.locator("#channel-timeline")

    def sees(self, words):
        """Without scrolling."""
        expect(self.channel.get_by_text(words).last).to_be_in_viewport()

    def is_told(self, words):
        expect(self.channel.locator("article", has_text="Demo guide")).to_contain_text([words])

    def waits_for_the_page(self):
        """It scrolls when it has been drawn, which would shut a menu that was opened too soon."""
        self.page.wait_for_function("() => window.simcordPreview.ready")

    def presses(self, label):
        self.channel.get_by_role("button", name=label, exact=True).last.click()

    def chooses(self, menu, label):
        self.waits_for_the_page()
        self.channel.get_by_role("combobox").filter(has_text=menu).last.click()
        self.page.get_by_role("option", name=label).click()

    def writes(self, text):
        self.page.get_by_role("dialog").get_by_role("textbox").fill(text)
        self.page.get_by_role("button", name="Submit").click()

    def votes(self, answer):
        self.channel.get_by_role("button", name=answer).last.click()
        self.presses("Vote")


@pytest.fixture
def visitor():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium")
    command = [*DEMO, "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=ENVIRONMENT) as demo:
        try:
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
                page = browser.new_page(viewport=PHONE)
                page.goto(next(line for line in demo.stdout if "http" in line).split()[-1])
                expect.set_options(timeout=30_000)
                yield Visitor(page)
        finally:
            demo.send_signal(signal.SIGINT)
    assert demo.returncode == 0


def test_a_visitor_on_a_phone_argues_and_changes_each_outcome(visitor):
    visitor.sees("simulated members")
    visitor.chooses("I'd be glad of…", "Paddington 2")
    visitor.presses("Apply")
    visitor.sees("proxy makes a case")
    visitor.is_told("Does it move you?")

    visitor.presses("Pros and cons")
    visitor.is_told("Open a case")
    visitor.chooses("Agree with one", "bear in a hat")
    visitor.is_told("see what the Sims make of that")
    visitor.presses("Rebut")
    visitor.writes("The bear can act")
    visitor.is_told("Sim Di moved to Like it")

    visitor.presses("Skip to closing time")
    visitor.sees("Proposal: Paddington 2")
    visitor.is_told("your vote decides")
    expect(visitor.channel.get_by_role("img", name="Argument map").last).to_be_visible()
    visitor.presses("Why?")
    visitor.sees("Your proxy argued for Paddington 2")
    visitor.is_told("Only you see that account")
    visitor.votes("No, think again")
    visitor.sees(re.compile("(Proposal|Decided): (?!Paddington|Memento)"))

    visitor.presses("Try a motion")
    visitor.is_told("two against two")
    visitor.presses("Agree")
    visitor.sees("is that a fair point?")
    visitor.is_told("dealt a few cases")
    visitor.presses("Close it now")
    # The page reports its new size while the simulated members act, which must not lock it.
    visitor.page.set_viewport_size(PHONE | {"width": 400})
    visitor.sees("3 agree, 2 disagree")

    visitor.presses("Find a date")
    visitor.is_told("Tick your dates")
    visitor.chooses("Yes, I can come…", "2. Tue")
    visitor.presses("Apply")
    visitor.is_told("may change your answer")
    visitor.presses("Close it now")
    visitor.sees("Sim Di missed out")
