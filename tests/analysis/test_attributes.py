import pytest


@pytest.mark.parametrize(
    ("text", "word", "expected"),
    [
        ("The president signed the bill.", "signed", "PAST NONE POS"),
        ("The president did not sign the bill.", "sign", "PAST NONE NEG"),
        ("The president didn’t sign the bill.", "sign", "PAST NONE NEG"),
        ("The president may sign the bill.", "sign", "NONE NONE POS may"),
        ("The president cannot sign the bill.", "sign", "NONE NONE NEG can"),
        ("The president won't sign the bill.", "sign", "FUTURE NONE NEG"),
        ("The president is going to sign the bill.", "sign", "FUTURE NONE POS"),
        ("The president has to sign the bill.", "sign", "PRESENT NONE POS have to"),
        ("The president never signed the bill.", "signed", "PAST NONE NEG"),
        ("The president refused to sign the bill.", "sign", "INFINITIVE NONE POS"),
        ("The bill has not yet been signed.", "signed", "PRESENT PERFECTIVE NEG"),
        ("The bill could have been signed.", "signed", "NONE PERFECTIVE POS could"),
        ("The bill was quickly signed.", "signed", "PAST NONE POS"),
        ("No agreement was signed.", "signed", "PAST NONE NEG"),
        ("They not only signed it but paid.", "signed", "PAST NONE POS"),
        ("Why did he not sign the bill?", "sign", "PAST NONE NEG"),
        ("He's signed the bill.", "signed", "PRESENT PERFECTIVE POS"),
        ("They are negotiating a deal.", "negotiating", "PRESENT PROGRESSIVE POS"),
        ("They had been negotiating a deal.", "negotiating", "PAST PERFECTIVE_PROGRESSIVE POS"),
        ("He left, nor could I understand it.", "understand", "NONE NONE NEG could"),
        ("Never yet had we helped him.", "helped", "PAST PERFECTIVE NEG"),
        ("She said absolutely nothing.", "said", "PAST NONE NEG"),
        ("They were seen no more in England.", "seen", "PAST NONE NEG"),
        ("They left no later than June.", "left", "PAST NONE POS"),
        ("He made no remark.", "made", "PAST NONE NEG"),
        ("He said no one was hurt.", "said", "PAST NONE POS"),
        ("See how neither of the men complained.", "complained", "PAST NONE NEG"),
        ("The explosion killed two people.", "explosion", "NONE NONE POS"),
    ],
)
def test_both_shipped_models_give_attributes(tagger, text, word, expected):
    (event,) = [each for each in tagger.tag(text, min_score=0.1).events if each.text == word]
    values = event.tense, event.aspect, event.polarity, event.modality
    assert " ".join(filter(None, values)) == expected
