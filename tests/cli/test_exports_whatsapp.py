"""WhatsApp's exported chats."""

import pytest
from takeout_files import everything, own_turns, zipped

NAME = "WhatsApp Chat with Ivo.txt"
OWNER = ("--owner", "Wren")


def lines(*texts):
    return "".join(f"{text}\n" for text in texts)


@pytest.mark.parametrize(
    "stamp",
    [
        "25/03/2024, 20:12 - ",
        "3/25/24, 8:12\u202fPM - ",
        "25.03.24, 20:12 - ",
        "25.03.24, 8:12 abends - ",
        "25/3/24 8:12\u00a0p.\u00a0m. - ",
        "25-03-2024 20:12 - ",
        "25/03/24 20.12 - ",
        "2024/3/25 下午8:12 - ",
        "2024. 3. 25. 오후 8:12 - ",
        "٢٥\u200f/٣\u200f/٢٠٢٤، ٨:١٢ م - ",  # noqa: RUF001
        "\ufeff\u200e[3/25/24, 8:12:00\u202fPM] ",
        "[2024-03-25 20:12:00] ",
    ],
)
def test_dates_of_every_locale(recount, write, stamp):
    recount.ingest(write({NAME: f"{stamp}Wren: hello: there\r\n"}), *OWNER)
    assert own_turns(recount) == [("hello: there", "2024-03-25T20:12:00Z")]


def test_a_late_date_decides_the_order_for_the_whole_file(recount, write):
    chat = lines("03/05/24, 08:12 - Wren: early", "03/25/24, 08:12 - Ivo: late")
    outcome = recount.outcomes(write({NAME: chat}), *OWNER, "--set", "convert.date_order=day_first")[NAME]
    assert own_turns(recount) == [("early", "2024-03-05T08:12:00Z")]
    assert "date_order" not in outcome["reason"]


def test_an_ambiguous_file_names_the_setting_which_corrects_it_in_place(recount, write):
    folder = write({NAME: lines("05/03/24, 08:12 - Wren: hello", "06/03/24, 08:12 - Ivo: hi")})
    reason = recount.outcomes(folder)[NAME]["reason"]
    assert all(option in reason for option in ("convert.date_order", "--timezone", "--owner"))
    assert recount.rows("documents")[0]["time"] == "2024-03-05T08:12:00Z"
    recount.ingest(folder, *OWNER, "--set", "convert.date_order=month_first", "--timezone", "Europe/Berlin")
    assert own_turns(recount) == [("hello", "2024-05-03T08:12:00+02:00")]


def test_pasted_lines_continue_a_message_and_times_may_run_backwards(recount, write):
    pasted = "first\n\n[25/03/24, 07:00:00] Ivo: pasted\n99/99/24, 08:00 - no date"
    recount.ingest(write({NAME: lines(f"25/03/24, 08:12 - Wren: {pasted}", "25/03/24, 08:10 - Ivo: second")}))
    assert [turn["text"] for turn in recount.rows("documents")[0]["turns"]] == [pasted, "second"]


def test_androids_notices_and_placeholders_are_not_the_owners_words(recount, write):
    texts = [
        'Wren changed the subject from "a" to "b: c"',
        "Wren: <Media omitted>",
        "Wren: <Medien ausgeschlossen>",
        "Wren: <Média sa nezahrnuli>",
        "Wren: You deleted this message",
        "Wren: \u200ecorrected <This message was edited>",
        "Wren: \u200eIMG-20240325-WA0001.jpg (Datei angehängt)\na caption",
        "Wren: plan.pdf (file attached)\nplan.pdf",
        "Wren: I like main.cpp (a lot)",
    ]
    recount.ingest(write({NAME: lines(*(f"25/03/24, 08:12 - {text}" for text in texts))}), *OWNER)
    assert [text for text, _ in own_turns(recount)] == ["I like main.cpp (a lot)", "a caption", "corrected"]
    (document,) = recount.rows("documents")
    assert [one["name"] for one in document["attachments"]] == ["IMG-20240325-WA0001.jpg", "plan.pdf"]
    assert {turn["speaker"] for turn in document["turns"] if turn["role"] == "other"} == set()


def test_an_ios_zip_with_media(recount, write):
    texts = [
        "Wren: \u200eMessages and calls are end-to-end encrypted.",
        "Wren: \u200eBild weggelassen",
        "Wren: look \u200e<Anhang: kiln.jpg>",
        "Wren: notes.txt • \u200e1 page \u200e<attached: notes.txt>",
        "Wren: ask @\u2068Ivo\u2069 \u200e<This message was edited>",
    ]
    chat = lines(*(f"\u200e[25.03.24, 08:12:40] {text}" for text in texts))
    files = {"_chat.txt": chat, "kiln.jpg": b"\xff\xd8", "notes.txt": "Sent along."}
    recount.ingest(write({"WhatsApp Chat - Ivo.zip": zipped(files)}), *OWNER)
    assert [text for text, _ in own_turns(recount)] == ["ask @Ivo", "look"]
    documents = {document["title"]: document for document in recount.rows("documents")}
    assert [one["name"] for one in documents["WhatsApp chat with Ivo"]["attachments"]] == [
        "kiln.jpg",
        "notes.txt",
    ]
    assert {document["family"] for document in documents.values()} == {"whatsapp_chat"}


@pytest.mark.parametrize("names", [(NAME, "WhatsApp Chat with Ivo (1).txt"), ("one.txt", "two.txt")])
def test_a_newer_export_adds_only_what_is_new(recount, write, names):
    old = lines(*["25/03/24, 08:12 - Wren: ok"] * 2, "25/03/24, 08:13 - +1 555 0100: hi")
    new = old.replace("+1 555 0100", "Ivo") + lines("26/03/24, 08:12 - Wren: ok")
    recount.ingest(write({names[0]: old}, "old"))
    recount.ingest(write({names[1]: new}, "new"), "--timezone", "Asia/Tokyo")
    recount.ingest(write({names[0]: old}, "old again"), "--timezone", "Asia/Tokyo")
    (document,) = recount.rows("documents")
    assert [turn["text"] for turn in document["turns"]] == ["ok", "ok", "hi", "ok"]


def test_unnamed_chats_that_start_with_the_same_notice_stay_apart(recount, write):
    notice = "25/03/24, 08:00 - Messages and calls are end-to-end encrypted."
    recount.ingest(write({f"{n}.txt": lines(notice, f"25/03/24, 08:12 - Ivo: topic {n}") for n in "ab"}))
    assert [document["family"] for document in recount.rows("documents")] == ["whatsapp_chat"] * 2


@pytest.mark.parametrize(
    "log",
    [
        lines("[25/03/24, 08:12:40] INFO: started", "[25/03/24, 08:12:41] ERROR: stopped"),
        lines("2024-03-25 08:12:40 - Server: started", "2024-03-25 08:12:41 - Client: joined"),
        lines("25/03/2024, 08:12 - kernel: up", "25/03/2024, 08:13 - cron: ran"),
        lines("25/03/2024, 08:12 - Fired the kiln", "26/03/2024, 08:13 - Result: cracked"),
    ],
)
def test_a_log_is_no_chat(recount, write, log):
    recount.ingest(write({"log.txt": log}))
    assert "whatsapp_chat" not in everything(recount)


def test_neighbours_are_left_alone(recount, write):
    outcomes = recount.outcomes(write({NAME: lines("25/03/24, 08:12 - Ivo: hi"), "notes.txt": "Mine."}))
    assert outcomes["notes.txt"]["source_family"] == "generic"
