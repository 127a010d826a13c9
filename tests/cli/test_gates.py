"""What the gates let through of a model's claims, and what a model is never shown."""

import pytest
from chat_server import asked, chat_lines


def window(start, end, precision):
    return {"valid_from": start, "valid_to": end, "precision": precision, "time_kind": "event_time"}


NONE = (None, None, "unknown")
LAST_WEEK = ("2022-01-10", "2022-01-16", "week")
YEAR = ("2019-01-01", "2019-12-31", "year")
SINCE = ("2019-01-01", None, "year")
DECEMBER = ("2021-12-01", "2021-12-31", "month")
INSTANT = ("2022-01-23T09:00:00Z", "2022-01-23T09:00:00Z", "instant")
RANGE = ("2015-01-01", "2018-12-31", "year")

# Said on Sunday 2022-01-23 at noon: the words, the claim, the model's window, and the one that is stored.
GOOD = [
    ("I moved last month.", "Mara moved in 2021-12.", ("2021-12", "2021-12", "month"), DECEMBER),
    ("I sailed last month.", "Mara sailed in December 2021.", DECEMBER, DECEMBER),
    ("I swam last week.", "Mara swam in the week of 2022-01-10.", LAST_WEEK, LAST_WEEK),
    ("I hiked last week.", "Mara hiked last week.", ("2022-01-09", "2022-01-15", "week"), LAST_WEEK),
    ("I landed three hours ago.", "Mara landed at 2022-01-23T09:00:00Z.", INSTANT, INSTANT),
    ("I have taught since 2019.", "Mara has taught since 2019.", SINCE, SINCE),
    ("I have sung since 2019.", "Mara has sung since 2019.", ("2019-01-01", "2022-01-23", "year"), SINCE),
    ("I married in 2019.", "Mara married in 2019.", ("2019-01-01", "2019-01-01", "day"), YEAR),
    ("I studied from 2015 to 2018.", "Mara studied from 2015 to 2018.", RANGE, RANGE),
    (
        "I left after 2016.",
        "Mara left after 2016.",
        ("2017-01-01", None, "year"),
        ("2016-12-31", None, "year"),
    ),
    ("My trip last month was long.", "Mara's 2021 trip was long.", DECEMBER, DECEMBER),
    ("I retired recently.", "Mara retired recently.", DECEMBER, NONE),
    ("Ich bin 2019 umgezogen.", "Mara ist 2019 umgezogen.", YEAR, YEAR),
    (
        "Ich heiratete am 3. Mai 2019.",
        "Mara heiratete am 3. Mai 2019.",
        ("2019-05-03", "2019-05-03", "day"),
        YEAR,
    ),
    ("Ich kam gestern an.", "Mara kam gestern an.", ("2022-01-22", "2022-01-22", "day"), NONE),
    ("В Москве холодно.", "Москва холодная.", NONE, NONE),  # noqa: RUF001
    ("Our revenues doubled.", "Revenue doubled.", NONE, NONE),
    ("I own twenty-five goats.", "Mara owns 25 goats.", NONE, NONE),
    ("I paid $3.50 for tea.", "Mara paid $3.5 for tea.", NONE, NONE),
    ("No, I sold the boat.", "Mara sold the boat.", NONE, NONE),
    ("I lost my AT&T phone.", "Mara lost a phone.", NONE, NONE),
]

BAD = [
    ("I married in 2019.", "Mara married on 2019-01-01.", YEAR, "a date that is not"),
    ("I retired recently.", "Mara retired in 2021-12.", DECEMBER, "a date that is not"),
    ("I swam in 2019.", "Mara swam.", DECEMBER, "a date that the source"),
    ("I sold mugs.", "Mara sold mugs in May.", NONE, "a name"),
    ("I sold cups.", "Will sold cups.", NONE, "a name"),
    ("I sold jugs.", "Mara sold jugs in the US.", NONE, "a name"),
    ("I met Mario.", "Mara met Maria.", NONE, "a name"),
    ("I no longer work at Acme.", "Mara works at Acme.", NONE, "it states what"),
    ("I bought a kiln.", "Ivo bought a kiln.", NONE, "one speaker's words"),
]


def propose(recount, write, model, cases):
    model.claims = [{"quote": said, "text": text} | window(*given) for said, text, given, _ in cases]
    turns = (chat_lines(case[0], speaker="Mara") + chat_lines("Oh.", speaker="Ivo") for case in cases)
    recount.ingest(write({"a.jsonl": "".join(turns)}))


def test_a_good_claim_is_kept_however_it_is_worded(recount, write, model):
    propose(recount, write, model, GOOD)
    assert {
        claim["text"]: (claim["valid_from"], claim["valid_to"], claim["precision"])
        for claim in recount.rows("claims")
    } == {text: stored for _, text, _, stored in GOOD}


def test_a_subtle_invention_is_refused(recount, write, model):
    propose(recount, write, model, BAD)
    assert recount.rows("claims") == []
    extractions = recount.json("show", recount.rows("documents")[0]["id"])["extractions"]
    reasons = {drop["proposed"]: drop["reason"] for one in extractions for drop in one["drops"]}
    assert [reasons[text][: len(reason)] for _, text, _, reason in BAD] == [case[3] for case in BAD]


def sent(recount, write, model, text):
    recount.ingest(write({"a.jsonl": chat_lines(text)}))
    return asked(model.bodies[0])["chunks"][0]["turns"][0]["text"]


@pytest.mark.parametrize(
    "form",
    [
        "**Password:** {}",
        "**Password**: {}",
        "SECRET_KEY={}",
        "The password for the wifi is {}",
        "My password is: {}",
        "mysql --password {}",
        "redis://:{}@cache",
        "Authorization: Token {}",
        "ghp\\_{0}{0}{0}",
        "https://hooks.slack.com/services/{0}/{0}",
        '{{"token": "{}"}}',
    ],
)
def test_a_secret_is_masked(recount, write, model, form):
    text = sent(recount, write, model, form.format("hunter22"))
    assert ("hunter" in text, "[secret]" in text) == (False, True)


def test_prose_is_not_taken_for_a_secret(recount, write, model):
    text = (
        "The secret: patience. Our sk-learn-based-classifier reads pk_customer_order_id. "
        "The pin was 3mm, and the flag bearer responsibilities fell to me. My password is strong."
    )
    assert sent(recount, write, model, text) == text
