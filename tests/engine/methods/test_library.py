import re
from pathlib import Path

PAGE = Path(__file__).parents[3] / "docs" / "library.md"


def test_the_ten_line_example_prints_what_the_docs_say(capsys):
    code, output = re.findall(r"```(?:python|text)\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)
    assert len(code.splitlines()) <= 10
    exec(code, {})
    assert capsys.readouterr().out == output
