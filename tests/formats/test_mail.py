from email.message import EmailMessage

import pytest

from step import StepError, StepWarning

HEADERS = "From: Ann <ann@example.org>\nDate: Fri, 01 Mar 2024 23:30:00 -0800\nSubject: {}\n\n"
OUTLOOK = (
    "From: Bob\nSent: Tuesday, February 27, 2024 9:12 AM\nTo: Ann\nSubject: Mill\n\nIt closed.\n"
)


def test_a_message_has_its_headers_as_fields_and_its_senders_day(read):
    (message,) = read("a.eml", HEADERS.format("=?utf-8?q?Caf=C3=A9?=") + "He left.\n")
    assert (message.text, message.date) == ("He left.", "2024-03-01")
    assert (message.fields["from"], message.fields["subject"]) == ("Ann <ann@example.org>", "Café")


def test_one_copy_of_the_body_is_read_and_attachments_are_named(read):
    message = EmailMessage()
    message.set_content("Zoë left.", charset="iso-8859-15")
    message.add_alternative("<p>Zoë left.</p>", "html")
    message.add_attachment(b"%PDF-", "application", "pdf", filename="minutes.pdf")
    with pytest.warns(StepWarning, match="attachments are not read"):
        (document,) = read("a.eml", message.as_bytes())
    assert (document.text, document.fields["attachments"]) == ("Zoë left.", "minutes.pdf")


@pytest.mark.parametrize(
    "history",
    [
        "On Tue, 27 Feb 2024 at 09:12, Bob <b@example.org>\nwrote:\n\n> It closed.\n>> Why?\n",
        "On 27/02/2024 09:12, Bob wrote:\nIt closed.\n",
        "-----Original Message-----\n" + OUTLOOK,
        "________________________________\n" + OUTLOOK,
        "Sent from my iPhone\n\n> It closed.\n",
    ],
)
def test_a_replys_history_is_left_out(read, history):
    (message,) = read("a.eml", HEADERS.format("Re: Mill") + "We agreed.\n\n" + history)
    assert message.text == "We agreed."


def test_answers_between_quotations_are_kept(read):
    body = "Bob wrote:\n> Did it close?\nIt closed.\n> And pay?\nPay fell, as Cy wrote:\nsadly.\n"
    (message,) = read("a.eml", HEADERS.format("Re: Mill") + body)
    assert message.text == "It closed.\n\nPay fell, as Cy wrote:\nsadly."


def test_a_quotation_in_html_is_left_out(read):
    body = '<div>We agreed.</div><blockquote type="cite"><p>It closed.</p></blockquote>'
    (message,) = read("a.eml", "Content-Type: text/html\n" + HEADERS.format("Re: Mill") + body)
    assert message.text == "We agreed."


def test_a_forwarded_message_is_a_document_with_its_own_date(read):
    documents = read("a.eml", HEADERS.format("FW: Mill") + "See below.\n\n" + OUTLOOK)
    assert [(each.id, each.date, each.text) for each in documents] == [
        ("a.eml", "2024-03-01", "See below."),
        ("a.eml#2", "2024-02-27", "It closed."),
    ]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_an_mbox_is_cut_only_at_its_envelopes(read, line_end):
    start = "From ann@example.org Fri Mar  1 23:30:00 2024\n" + HEADERS.format("Mill")
    content = f"{start}It closed.\n\nFrom then on it fell.\n>From here too.\n\n{start}He left.\n"
    assert [(each.id, each.text) for each in read("a.mbox", content.replace("\n", line_end))] == [
        ("a.mbox:1", "It closed.\n\nFrom then on it fell.\nFrom here too."),
        ("a.mbox:11", "He left."),
    ]


@pytest.mark.parametrize("name", ["a.eml", "a.mbox"])
def test_text_that_is_no_mail_is_named(read, name):
    with pytest.raises(StepError, match=name):
        read(name, "He left.\n")
