import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import step
from step import StepError, StepWarning
from step.formats import conll, registry
from step.formats.inputs import gather
from step.formats.options import ReadOptions
from step.formats.source import Source

TIMEML = """<?xml version="1.0"?><TimeML>
<DCT><TIMEX3 tid="t0" value="1998-01-02" functionInDocument="CREATION_TIME">x</TIMEX3></DCT>
<HL>Bank <EVENT eid="e0" class="OCCURRENCE">fails</EVENT></HL>
<TEXT><s>A&amp;B <EVENT eid="e1" class="OCCURRENCE"> <ENAMEX>fell</ENAMEX> </EVENT><TIMEX3
 tid="t1" type="DATE" value="1998">this year</TIMEX3>.</s></TEXT>
<MAKEINSTANCE eiid="ei1" eventID="e1" tense="PAST" aspect="NONE" modality="MAY"/>
<TLINK timeID="t0" relatedToEventInstance="ei1" relType="AFTER"/>
<TLINK eventInstanceID="ei1" relatedToTime="t1" relType="IS_INCLUDED"/></TimeML>"""


@pytest.fixture
def corpus(tmp_path):
    def read(name, content, **options):
        (tmp_path / name).write_bytes(content.encode())
        return step.read_corpus(tmp_path / name, **options)

    return read


@pytest.fixture
def items(tmp_path):
    def read(name, content, **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return list(registry.read(Source(str(tmp_path / name), name, ReadOptions(**options))))

    return read


def events(document):
    return [(event.text, event.label) for event in document.events]


def test_timeml(corpus):
    (document,) = corpus("a.tml", "\ufeff" + TIMEML)
    assert (document.text, document.date) == ("A&B  fell this year.", "1998-01-02")
    assert document.events == [
        step.Event(5, 9, "fell", "OCCURRENCE", None, "PAST", "NONE", "POS", "may")
    ]
    assert document.times == [step.Time(10, 19, "this year", "DATE", "1998")]
    links = [(link.task, link.label) for link in document.relations]
    assert links == [("event-dct", "BEFORE"), ("event-time", "OVERLAP")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("<TimeML>\n<TEXT>a & b</TEXT></TimeML>", "a.tml:2: broken XML"),
        ("<html/>", "not TimeML"),
        ("<TimeML>" + "<a>" * 300, "nested more than 200"),
        ('<!DOCTYPE a [<!ENTITY x "y">]><TimeML>&x;</TimeML>', "entities are not expanded"),
        ('<!DOCTYPE a [<!ENTITY x SYSTEM "b.txt">]><TimeML>&x;</TimeML>', "not expanded"),
        ('<!DOCTYPE a SYSTEM "b.dtd"><TimeML>&x;</TimeML>', "not expanded"),
    ],
)
def test_bad_timeml_is_named(corpus, content, message):
    with pytest.raises(StepError, match=message):
        corpus("a.tml", content)


@pytest.mark.parametrize(
    "content",
    [
        "It\tO\ntook\tB-GO\noff\tI-GO\n\n#\tO\nFell\tB-x y\n",
        "-DOCSTART- O\r\n\r\nIt PRP O\r\ntook VBD I-GO\r\noff RP I-GO\r\n\r\n# # O\r\nFell\tS-x y",
    ],
)
def test_conll(corpus, content):
    (document,) = corpus("a.conll", content)
    assert document.text == "It took off\n# Fell"
    assert events(document) == [("took off", "GO"), ("Fell", "x y")]


def test_conllu_keeps_words_and_document_ids(items):
    rows = ["1-2\tdon't", "1\tdo", "2\tn't", "2.1\tx"]
    content = "# newdoc id = d\n# note\n" + "".join(row + "\t_" * 8 + "\n" for row in rows)
    (document,) = items("a.conllu", content)
    assert (document.id, document.text, document.tokens) == ("d", "do n't", [[(0, 2), (3, 6)]])


def test_brat_follows_the_rule_for_awkward_spans(corpus, tmp_path):
    (tmp_path / "a.txt").write_bytes(b"One.\r\nThey gave it up and sold out fast")
    spans = ["GO 10 14;18 20\tgave up", "A 25 33\tsold out", "B 25 29\tsold", "C 30 34\tout"]
    content = "".join(f"T{n}\t{span}\n" for n, span in enumerate(spans)) + "R1\tX Arg1:T1\n"
    with pytest.warns(StepWarning) as caught:
        (document,) = corpus("a.ann", content)
    assert events(document) == [("gave", "GO"), ("sold out", "A")]
    assert "1 discontinuous" in str(caught[0].message)
    assert "2 nested" in str(caught[1].message)


def test_brat_offsets_that_miss_are_named(corpus, tmp_path):
    (tmp_path / "a.txt").write_text("He left.")
    with pytest.raises(StepError, match=r"a\.ann:1: the offsets cover 'e le'"):
        corpus("a.ann", "T1\tGO 1 5\tleft\n")


def test_labels_can_be_kept_and_renamed_and_documents_listed(sample):
    chosen = {"labels": ["STATE", "I_STATE"], "rename": {"I_STATE": "STATE"}}
    (document,) = step.read_corpus(sample, only=["valley-flood.tml"], **chosen)
    assert events(document) == [("remain", "STATE"), ("homeless", "STATE"), ("fear", "STATE")]
    assert len(step.read_corpus(sample, exclude=["valley-flood"])) == 11
    with pytest.raises(StepError, match="no event is labelled 'STATES'"):
        step.read_corpus(sample, labels=["STATES"])
    with pytest.raises(StepError, match="not in the corpus"):
        step.read_corpus(sample, only=["other.tml"])


def test_a_corpus_may_give_its_times_no_type(corpus):
    marks = {"events": [{"start": 0, "end": 4}], "times": [{"start": 5, "end": 10}]}
    links = [{"task": "event-time", "source": 0, "target": 0, "label": "OVERLAP"}]
    (document,) = corpus("a.jsonl", json.dumps({"text": "Left today", "relations": links} | marks))
    assert document.relations[0].target == step.Time(5, 10, "today", "")


def test_a_status_of_another_kind_is_passed_over(corpus):
    events = [{"start": 0, "end": 1, "status": "negated"}, {"start": 2, "end": 3, "status": "done"}]
    with pytest.warns(StepWarning, match="status is passed over"):
        (document,) = corpus("a.jsonl", json.dumps({"text": "a b", "events": events}))
    assert [event.status for event in document.events] == ["NEGATED", None]


def test_any_hash_line_of_conllu_is_a_comment(items):
    (document,) = items("a.conllu", "#no space\n# text = a\tb\n1\t#\t_\n#\tx\n2\tone\t_\n")
    assert document.text == "# one"


def test_an_oversized_conll_document_is_refused_before_it_is_parsed(items, monkeypatch):
    monkeypatch.setattr(conll, "MAX_LINES", 3)
    error, document = items("a.conll", "a\nb\nc\nd\n# newdoc\ne\n")
    assert ("3 lines at most" in str(error), document.text) == (True, "e")


def test_a_bad_json_line_is_named_and_the_rest_are_read(items):
    lines = ['{"text": "a", "n": 1}', "", "{broken", "[1]", '{"body": "b"}', '{"text": null}']
    first, *bad, last = items("a.jsonl", "\n".join([*lines, '{"id": 0, "text": "c"}']))
    assert (first.id, first.fields, last.id) == ("a.jsonl:1", {"n": 1}, 0)
    assert [str(error).split(":")[1] for error in bad] == ["3", "4", "5", "6"]
    assert "--text-field" in str(bad[2])


def test_one_line_in_another_encoding_does_not_garble_the_rest(items):
    read = items("a.jsonl", b'{"text": "caf\xe9"}\n' + '{"text": "didn’t"}'.encode())
    assert [document.text for document in read] == ["café", "didn’t"]


def test_a_json_file_may_be_an_array(items):
    first, second = items("a.json", json.dumps([{"text": "a"}, {"text": 1}], indent=2))
    assert (first.id, first.text) == ("a.json:1", "a")
    assert "a.json: record 2" in str(second)


@pytest.mark.parametrize(
    "content",
    [
        'id,text\n1,"He left, then\nran"\n',
        'Export, 2024\r\n\r\n ID ; Text ;;\r\n1;"He left, then\nran";;\r\n;;;\r\n',
        'sep=\t\nid\ttext\n1\t"He left, then\nran"',
    ],
)
def test_csv_as_people_save_it(items, content):
    (document,) = items("a.csv", content)
    assert (document.id, document.text, document.fields) == ("1", "He left, then\nran", None)


def test_a_bad_csv_row_is_named_and_the_rest_are_read(items):
    long, unclosed, good = items("a.csv", 'id,text\n1,a,b\n2,"c\n3,d\n')
    assert "a.csv:2: this row has 3 cells" in str(long)
    assert "a.csv:3: this row's quotes" in str(unclosed)
    assert good.text == "d"


def test_tsv_without_quoting_keeps_its_quotes(items):
    documents = items("a.tsv", 'id\ttext\n1\t"Go," he said\n2\t"No\n3\tc\n')
    assert [document.text for document in documents] == ['"Go," he said', '"No', "c"]


def test_folders_are_read_in_order_with_distinct_names(tmp_path):
    for name in ("a/z.txt", "a/m/x.txt", "a/.hidden", "a/z.ann", "b/z.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    one = gather([tmp_path / "a"], ReadOptions(), None)
    both = gather([tmp_path / "a", tmp_path / "b", tmp_path / "a/z.txt"], ReadOptions(), None)
    assert [source.id for source in one] == ["m/x.txt", "z.txt"]
    assert [source.id for source in both] == ["a/m/x.txt", "a/z.txt", "b/z.txt"]


GOOD = {
    "a.tml": TIMEML,
    "a.conll": "# newdoc id = a\nIt\tO\ntook\tB-GO\noff\tI-GO\n",
    "a.ann": "T1\tGO 3 7\tleft\nA1\tscore T1 0.5\n",
    "a.jsonl": json.dumps({"text": "He left", "events": [{"start": 3, "end": 7, "label": "GO"}]}),
}


@pytest.mark.filterwarnings("ignore::step.StepWarning")
@pytest.mark.parametrize("name", GOOD)
@given(data=st.data())
def test_a_damaged_corpus_raises_only_step_error(tmp_path_factory, name, data):
    folder, content = tmp_path_factory.getbasetemp(), GOOD[name].encode()
    cut, length = data.draw(st.integers(0, len(content))), data.draw(st.integers(0, 6))
    patch = data.draw(st.binary(max_size=3) | st.sampled_from([b"-", b"9", b'"', b"[]", b"\n"]))
    (folder / "a.txt").write_text("He left")
    (folder / name).write_bytes(content[:cut] + patch + content[cut + length :])
    try:
        documents = step.read_corpus(folder / name)
    except StepError:
        return
    assert all(d.text[e.start : e.end] == e.text for d in documents for e in d.events)
