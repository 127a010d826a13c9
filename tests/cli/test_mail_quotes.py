"""Whose words are whose in a reply or a forward."""

import pytest

HEAD = "From: Wren <wren@example.org>\nDate: Wed, 6 Mar 2024 10:00:00 +0100\nSubject: Re: Kiln\n"
ADA = "Ada Lee <ada@example.org>"
OUTLOOK = f"From: {ADA}\nSent: Tuesday, March 5, 2024 9:12 AM\nTo: Wren\nSubject: Kiln\n"


@pytest.fixture
def turns(recount, write):
    """The turns of a mail that the owner sent."""

    def read(body, kind="plain"):
        folder = write({"a.eml": f"{HEAD}Content-Type: text/{kind}; charset=utf-8\n\n{body}"})
        recount.ingest(folder, "--owner", "wren@example.org")
        return recount.rows("documents")[0]["turns"]

    return read


def own(turns):
    return [turn["text"] for turn in turns if turn["role"] == "owner"]


@pytest.mark.parametrize(
    "introduction",
    [
        f"On Tue, Mar 5, 2024 at 9:12\u202fAM {ADA} wrote:\n> ",
        "On Tue, Mar 5, 2024 at 9:12 AM Ada Lee <\nada@example.org> wrote:\n\n> ",
        f"On Tuesday, March 5, 2024 at 09:12:00 AM CET, {ADA} wrote:\n\n",
        "Am 05.03.2024 um 09:12 schrieb Ada Lee:\n> ",
        f"Le mar. 5 mars 2024 à 09:12, {ADA} a écrit\u00a0:\n> ",
        "El mar, 5 mar 2024 a las 9:12, Ada Lee (<ada@example.org>) escribió:\n> ",
        f"2024年3月5日(火) 9:12 {ADA}:\n> ",
        "Ada Lee writes:\n> ",
        f"-----Original Message-----\n{OUTLOOK}\n",
        f"________________________________\n{OUTLOOK}\n",
        "Von: Ada Lee [mailto:ada@example.org]\nGesendet: Dienstag, 5. März 2024 09:12\nAn: Wren\n\n",
        f"---------- Forwarded message ---------\n{OUTLOOK}\n",
        "Begin forwarded message:\n\n" + "".join(f"> {line}\n" for line in OUTLOOK.split("\n")) + "> ",
    ],
)
def test_what_follows_an_introduction_is_the_other_persons(turns, introduction):
    found = turns(f"Yes, on Friday.\n\n{introduction}Is it fired?\n")
    assert own(found) == ["Yes, on Friday."]
    assert (found[-1]["speaker"], found[-1]["role"]) == ("Ada Lee", "other")
    assert found[-1]["text"].endswith("Is it fired?")


def test_answers_between_quotes_are_the_senders_and_their_own_old_words_are_not(turns):
    body = f"""On Tue, Mar 5, 2024 at 9:12 AM {ADA} wrote:
> On Mon, Mar 4, 2024 at 8:00 AM Wren <wren@example.org> wrote:
>> I will fire it.
> When?

Friday.

> How hot?
Cone six.
"""
    found = turns(body)
    assert own(found) == ["Friday.", "Cone six."]
    quoted = {turn["text"].split("\n")[-1]: (turn["speaker"], turn["time"]) for turn in found}
    assert quoted["I will fire it."] == ("Wren", "2024-03-04T08:00:00+01:00")
    assert quoted["When?"] == quoted["How hot?"] == ("Ada Lee", "2024-03-05T09:12:00+01:00")


@pytest.mark.parametrize(
    "body",
    [
        "As my teacher wrote:\nnever rush a kiln.",
        "The trip:\nFrom: Leeds\nTo: York\nDate: 5 March",
        "It needs\n>= 1200 degrees and\n>5 hours.",
        "Try:\n```\n>>> fire()\n```",
    ],
)
def test_what_only_looks_like_a_quote_stays_the_senders(turns, body):
    assert own(turns(body)) == [body]


@pytest.mark.parametrize(
    "quote",
    [
        '<div class="gmail_quote"><div class="gmail_attr">On Tue, Mar 5, 2024 at 9:12 AM Ada &lt;<a href='
        '"mailto:ada@example.org">ada@example.org</a>&gt; wrote:<br></div>'
        "<blockquote>Fired?</blockquote></div>",
        '<div class="gmail_quote"><div>Ujumbe uliosambazwa</div><div>Fired?</div></div>',
        '<blockquote type="cite"><p>Fired?</p></blockquote>',
        '<hr><div id="divRplyFwdMsg"><b>From:</b> Ada &lt;ada@example.org&gt;<br>'
        "<b>Sent:</b> 5 March 2024 09:12"
        "<br><b>To:</b> Wren<br><b>Subject:</b> Kiln</div><div>Fired?</div>",
    ],
)
def test_quotes_in_html(turns, quote):
    found = turns(f"<div>Yes.</div>{quote}", "html")
    assert own(found) == ["Yes."]
    assert found[-1]["text"].endswith("Fired?")


def test_a_quote_may_start_with_a_number(turns):
    body = f"{ADA} wrote:\n>2024 was a good year\n>for the kiln.\n\nIt was."
    assert own(turns(body)) == ["It was."]
