"""The docs say what the code does."""

import re
from pathlib import Path

from discord import app_commands
from typer.main import get_command

from bot.chat import features
from bot.cli import app
from bot.services.settings import NAMES
from config.kinds import Kind, read_kinds

ROOT = Path(__file__).parents[1]


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def test_the_command_reference_matches_the_command_tree():
    tree = [
        each
        for top in features.commands()
        if not isinstance(top, app_commands.ContextMenu)
        for each in (top.commands if isinstance(top, app_commands.Group) else [top])
    ]
    real = {
        command.qualified_name: ", ".join(
            f"**{each.display_name}**" if each.required else each.display_name
            for each in command.parameters
        )
        for command in tree
    }
    listed = re.findall(r"^\| `/([\w ]+)` \|([^|]*)\|", page("commands.md"), re.MULTILINE)
    assert {name: arguments.strip() for name, arguments in listed} == real
    on_the_host = re.findall(r"^\| `palaver (\w+)`", page("commands.md"), re.MULTILINE)
    assert set(on_the_host) == set(get_command(app).commands)


def test_the_admins_guide_lists_every_setting_and_kind(tmp_path):
    guide = page("admins.md")
    for name in (*NAMES, *read_kinds(), *Kind.model_fields):
        assert f"`{name}`" in guide
    example = re.search(r"```toml\n(.*?)```", guide, re.DOTALL)[1]
    (tmp_path / "clothes.toml").write_text(example, encoding="utf-8")
    assert read_kinds(tmp_path)["clothes"].label == "Clothes"


def test_every_link_leads_to_a_file_and_a_heading():
    for path in (ROOT / "README.md", *(ROOT / "docs").rglob("*.md")):
        links = re.findall(r"\]\((?!http)([^)#\s]*)#?([^)\s]*)\)", path.read_text(encoding="utf-8"))
        for name, anchor in links:
            target = path.parent / name if name else path
            assert target.exists(), f"{path.name} links to {name}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
                anchors = [
                    re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings
                ]
                assert anchor in anchors, f"{path.name} links to {name}#{anchor}"
