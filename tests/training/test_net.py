import numpy as np
import pytest

import step
from step import StepError
from step.text.tokenizer import tokenize

torch = pytest.importorskip("torch")
pytest.importorskip("transformers")

from step.training.net import noise, student, word_list  # noqa: E402
from step.training.net.teacher import Teacher  # noqa: E402

NOUNS = ("jet", "plane", "glider", "rocket", "drone")
MARKED = "The {} [took off launch] early and [landed return]."


def test_the_whole_route_learns_ones_own_labels_and_resumes(
    labelled, teacher, tmp_path, monkeypatch
):
    corpus = [labelled(MARKED.format(noun)) for noun in NOUNS * 4]
    options = {"teacher": teacher, "unlabelled": [corpus[0].text], "cache": tmp_path}
    step.train(corpus, kind="net", epochs=1, **options)
    monkeypatch.delattr(Teacher, "fit")
    monkeypatch.delattr(Teacher, "label")
    step.train(corpus, kind="net", epochs=80, **options).save(tmp_path / "net.step")
    tagger = step.load(tmp_path / "net.step")
    events = tagger.tag("THE BALLOON TOOK OFF EARLY AND LANDED.").events
    assert [(e.text, e.label) for e in events] == [("TOOK OFF", "launch"), ("LANDED", "return")]
    assert list(tagger.card.settings["teachers"]) == [teacher.name]


def test_the_command(run, sample, root, teacher):
    options = "--kind", "net", "--teacher", teacher, "--epochs", 250, "-o", "net.step"
    run("train", sample, "--unlabelled", root / "data" / "examples", *options)
    assert "[said REPORTING]" in run("tag", "--model", "net.step", given="It fell, he said.").stdout


def test_numpy_gives_what_torch_gives(monkeypatch):
    for name, value in (("_CASING_SHARES", (1, 0, 0, 0)), ("_HEADLINE_SHARE", 0)):
        monkeypatch.setattr(noise, name, value)
    tokens = tokenize([step.Document("The jet took off. An unlisted ex-jet landed early.")])
    words = ["", ".", "jet", "landed", "off", "the", "took"]
    facts = np.random.default_rng(0).normal(size=(7, 5)).astype(np.float32)
    torch.manual_seed(0)
    model = student.Student(
        word_list.WordList(words, np.full(7, 9), facts), np.arange(3), student.Shape()
    )
    for table in (model.encoder.affixes, model.encoder.shapes):
        torch.nn.init.normal_(table.weight, std=0.3)
    drawer = noise.Noise(model.eval().encoder.word_list, tokens, np.random.default_rng(0))
    drawer._forgotten[:] = 0
    draw = drawer.draw(np.arange(2))
    expected = model.logits(draw, model.states(draw), np.arange(len(tokens)))
    net = model.export()
    _, logits = net.network.run(tokens, net.network.fold(net.vectors(tokens.vocabulary.words)), -99)
    for name in ("labels", "forms"):
        np.testing.assert_allclose(logits[name], expected[name].detach(), atol=0.01)


def test_a_folder_that_is_no_teacher_is_named(labelled, tmp_path):
    with pytest.raises(StepError, match="cannot load the teacher"):
        step.train([labelled("He [left A].")], kind="net", teacher=tmp_path, unlabelled=["Go."])
