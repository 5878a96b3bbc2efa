import doctest
import re
import shlex

import pytest


@pytest.mark.parametrize("page", ["README.md", "docs/api.md"])
def test_the_python_examples_run_as_shown(root, monkeypatch, page):
    monkeypatch.chdir(root)
    results = doctest.testfile(page, module_relative=False, encoding="utf-8")
    assert results.attempted > 0
    assert results.failed == 0


def test_the_readmes_commands_print_what_it_shows(root, run):
    blocks = re.findall(r"```console\n(.*?)```", (root / "README.md").read_text("utf-8"), re.DOTALL)
    assert blocks
    for block in blocks:
        command, shown = block.split("\n", 1)
        _, _, text, _, _, *arguments = shlex.split(command)
        assert run(*arguments, given=text).stdout == shown


def test_links_between_pages_lead_somewhere(root):
    for page in [*root.glob("*.md"), *root.glob("docs/*.md")]:
        for target in re.findall(r"\]\(([^):#]+)[#)]", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
