import re
from pathlib import Path

PAGE = Path(__file__).parents[3] / "docs" / "library.md"


def test_each_ten_line_example_prints_what_the_docs_say(capsys):
    blocks = re.findall(r"```(?:python|text)\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)
    assert blocks
    for code, output in zip(blocks[::2], blocks[1::2], strict=True):
        assert len(code.splitlines()) <= 10
        exec(code, {})
        assert capsys.readouterr().out == output
