import doctest
import pkgutil
import re
import shlex

import pytest


@pytest.mark.parametrize("page", ["README.md", "docs/api.md", "docs/times.md"])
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


RELEASED_PATHS = """step.Document step.Event step.Time step.Relation step.StepError step.StepWarning
    step.Tagger step.load step.train step.evaluate step.read_corpus step.training.Settings
    step.relations.relater.load_relater step.studies.ablation.ablate step.studies.tuning.tune
    step.studies.experiment.EventExperiment step.studies.curve.learning_curve
    step.studies.evaluation.cross_validate step.studies.running.Runner"""


def test_every_import_path_that_a_manual_has_shown_exists(root):
    manual = "".join(
        page.read_text("utf-8") for page in [root / "README.md", *root.glob("docs/*.md")]
    )
    paths = re.findall(r"(?<![\w./-])step(?:\.\w+)+", manual)
    paths += map(".".join, re.findall(r"from (step[\w.]*) import (\w+)", manual))
    assert "step.training.Settings" in paths
    for path in {*paths, *RELEASED_PATHS.split()}:
        assert pkgutil.resolve_name(path), path


def test_the_examples_in_docstrings_run_as_shown(root, monkeypatch):
    monkeypatch.chdir(root)
    paths = [path for path in root.glob("step/**/*.py") if ">>> " in path.read_text("utf-8")]
    assert paths
    for path in paths:
        name = ".".join(path.relative_to(root).with_suffix("").parts).removesuffix(".__init__")
        assert doctest.testmod(pkgutil.resolve_name(name + ":")).failed == 0
