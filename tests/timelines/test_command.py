import csv
import json

import lxml.html
import pytest

HOSTILE = "=Acme sold the mill in 1990 <img src=x onerror=alert(1)> \x1b[2J"


@pytest.fixture
def port(root):
    return root / "data" / "examples" / "port"


def test_a_folder_of_mixed_documents_gives_one_chronology(run, port):
    done = run("timeline", port, "--format", "jsonl")
    entries = list(map(json.loads, done.stdout.splitlines()))
    assert [each["earliest"] for each in entries] == sorted(each["earliest"] for each in entries)
    (sinking,) = (each for each in entries if each["lemma"] == "sink")
    assert (sinking["earliest"], sinking["object"]) == ("2024-03-04", "two fishing boats")
    assert [each["id"] for each in sinking["mentions"]] == ["2024-03-06-storm.txt", "inquiry.html"]
    assert "from 4 documents; 1 document had no date" in done.stderr
    assert run("timeline", port, "--format", "jsonl", "--jobs", 2).stdout == done.stdout


def test_filters_and_the_table(run, port, tmp_path):
    run("timeline", port, "--from", "2020", "--to", "2023", "--status", "negated", "-o", "t.csv")
    with open(tmp_path / "t.csv", encoding="utf-8-sig", newline="") as file:
        (row,) = csv.DictReader(file)
    assert (row["latest"], row["lemma"], row["documents"]) == (
        "2022-12-31",
        "inspect",
        "inquiry.html",
    )


def test_users_text_stays_text(run):
    assert "\x1b" not in (shown := run("timeline", given=HOSTILE).stdout)
    assert "1990 <img" in shown
    assert "\"'=Acme sold" in run("timeline", "--format", "csv", given=HOSTILE).stdout
    page = lxml.html.fromstring(run("timeline", "--format", "html", given=HOSTILE).stdout)
    assert not page.xpath("//img | //*[@src or @href]")
    assert page.xpath("//details//mark/text()") == ["sold"]
    assert page.xpath("//details//u/text()") == ["1990"]


@pytest.mark.parametrize("name", ["text", "jsonl", "csv", "html"])
def test_nothing_to_date_is_no_error(run, name):
    assert "0 entries" in run("timeline", "--format", name, given="A blue hat.").stderr


def test_no_file_is_lost(run, tmp_path):
    (tmp_path / "in.txt").write_text("It sank in 1990.")
    (tmp_path / "bad.jsonl").write_text("{")
    assert "also an input" in run("timeline", "in.txt", "-o", "in.txt", status=2).stderr
    assert "left as it was" in run("timeline", "bad.jsonl", "-o", "in.txt", status=1).stderr
    assert "give --format" in run("timeline", "in.txt", "-o", "x.pdf", status=2).stderr
    assert (tmp_path / "in.txt").read_text() == "It sank in 1990."


def test_the_page_searches_filters_and_prints_in_a_browser(run, port, browse):
    probe = """<script>
    const seen = () => all("details").filter((each) => each.checkVisibility());
    const lemmas = () => seen().map((each) => each.querySelector("b").textContent);
    const years = () => all("h2").filter((h) => h.checkVisibility()).map((h) => h.textContent);
    const type = (words) => {
        search.value = words;
        search.dispatchEvent(new Event("input", {bubbles: true}));
    };
    type("FISHING boats");
    const found = [lemmas(), years(), all(".axis i").filter((i) => i.offsetHeight).length];
    type("");
    for (const status of ["ACTUAL", "EXPECTED"]) form.querySelector(`[value=${status}]`).click();
    dispatchEvent(new Event("beforeprint"));
    found.push(lemmas(), seen().every((each) => each.open));
    found.push(document.documentElement.scrollWidth <= innerWidth);
    document.title = found.join(" ");
    </script>"""
    page = run("timeline", port, "--format", "html").stdout
    assert "<title>sank 2024 1 inspect,falsified true true</title>" in browse(page + probe)
