"""Mail: MIME, headers, attachments and mailboxes."""

import base64
from email.message import EmailMessage

import pytest

HEAD = "From: Ada Lee <Ada@Example.org>\nTo: wren@example.org\nDate: Tue, 5 Mar 2024 09:12:40 +0100\n"


def message(body="The kiln is cool.", **headers):
    mail = EmailMessage()
    for name, value in ({"From": "Ada Lee <ada@example.org>", "Subject": "Firing"} | headers).items():
        mail[name] = value
    mail.set_content(body)
    return mail


def words(document):
    return [turn["text"] for turn in document["turns"]]


def test_a_message_has_its_subject_addresses_time_and_words(convert):
    cc = 'Cc: "Roe, Bo" <bo@example.org>, Potters: cy@example.org (Cy), Moe, Di <di@example.org>;\n'
    document = convert("a.eml", f"{HEAD}{cc}Subject: Glaze *test*\n\n# Cone_six, *not* ten.\n")
    assert (document["title"], document["time"]) == ("Glaze *test*", "2024-03-05T09:12:40+01:00")
    assert document["metadata"]["from"] == "ada@example.org"
    assert document["metadata"]["cc"] == ["bo@example.org", "cy@example.org", "di@example.org"]
    assert "Roe, Bo (bo@example.org), Cy (cy@example.org), Moe, Di (di@example.org)" in document["markdown"]
    [turn] = document["turns"]
    assert (turn["speaker"], turn["role"], turn["text"]) == ("Ada Lee", "other", "# Cone_six, *not* ten.")


@pytest.mark.parametrize(
    ("written", "subject"),
    [
        (b"=?UTF-8?Q?R=C3=A9sum=C3=A9_ready?= now", "Résumé ready now"),
        (b"=?utf-8?B?ww==?=\r\n =?utf-8?B?qXTDqQ==?=", "été"),
        (b"=?iso-8859-1?q?=80_5?= or =?koi8-r?b?xME=?=", "€ 5 or да"),
        (b"=?ISO-2022-JP?B?GyRCRnwbKEI=?= =?ISO-2022-JP?B?GyRCS1wbKEI=?=", "日本"),
        (b"is 2+2=?4? =?broken", "is 2+2=?4? =?broken"),
        ("Grüße".encode("latin-1"), "Grüße"),
    ],
)
def test_subjects_are_decoded(convert, written, subject):
    raw = b"Subject: " + written + b"\r\nContent-Type: text/plain; charset=latin1\r\n\r\nHello"
    assert convert("a.eml", raw)["title"] == subject


@pytest.mark.parametrize("encoding", ["base64", "quoted-printable", "8bit"])
@pytest.mark.parametrize("charset", ["utf-8", "koi8-r", "shift_jis"])
def test_bodies_are_decoded(convert, charset, encoding):
    text = "Печь остыла = да. " * 20 + "Конец"
    mail = EmailMessage()
    mail.set_content(text, charset=charset, cte=encoding)
    assert words(convert("a.eml", bytes(mail))) == [text]


def test_flowed_lines_are_joined(convert):
    body = "One long \nline, unbro \nken.\n\n> Quoted and \n> flowed.\n"
    document = convert("a.eml", f"{HEAD}Content-Type: text/plain; format=flowed\n\n{body}")
    assert words(document) == ["One long line, unbro ken.", "Quoted and flowed."]
    document = convert("a.eml", f"{HEAD}Content-Type: text/plain; format=flowed; DelSp=Yes\n\nunbro \nken")
    assert words(document) == ["unbroken"]


@pytest.mark.parametrize(
    ("plain", "expected"),
    [("Order 12 *ships* on Friday, by the early van.", "Order 12 *ships*"), ("See HTML.", "**ships**")],
)
def test_one_alternative_is_kept_and_it_is_plain_unless_that_is_a_notice(convert, plain, expected):
    mail = message(plain)
    mail.add_alternative("<p>Order 12 <b>ships</b> on Friday, by the early van.</p>", subtype="html")
    [text] = words(convert("a.eml", bytes(mail)))
    assert expected in text


def test_an_html_body_has_no_escapes(convert):
    document = convert(
        "a.eml", f"{HEAD}Content-Type: text/html\n\n<p>Use [this] *mix* &amp; &lt;that&gt;</p>"
    )
    assert words(document) == ["Use [this] *mix* & <that>"]


def test_attachments_are_converted_under_headings_and_a_bad_one_is_a_note(convert):
    mail = message()
    mail.add_attachment(b"\x89PNG\r\n\x1a\n\0\0", maintype="image", subtype="png", filename="pot.png")
    mail.add_attachment(bytes(range(32)) * 9, maintype="text", subtype="markdown", filename="broken.md")
    mail.add_attachment("# Recipe\n\n```\n# grams\n```\nFeldspar", filename="Rezept für Glasur " * 6 + ".md")
    mail.add_attachment("Café", charset="latin-1", filename="..\\..\\menu.txt")
    document = convert("a.eml", bytes(mail))
    notes = {attachment["name"]: attachment["note"] for attachment in document["attachments"]}
    assert list(notes) == ["pot.png", "broken.md", "Rezept für Glasur " * 6 + ".md", "menu.txt"]
    assert "no converter" in notes["pot.png"]
    assert "binary" in notes["broken.md"]
    assert "\n### Recipe\n\n```\n# grams\n```\nFeldspar" in document["markdown"]
    assert "## Attachment: menu.txt\n\nCafé" in document["markdown"]


def test_an_attached_message_is_never_the_owners(recount, write):
    outer = message("See below.")
    outer.add_attachment(message("Written long ago."))
    recount.ingest(write({"a.eml": bytes(outer)}), "--owner", "ada@example.org")
    [document] = recount.rows("documents")
    roles = {turn["text"]: turn["role"] for turn in document["turns"]}
    assert roles == {"See below.": "owner", "Written long ago.": "other"}


def test_messages_inside_messages_end_at_the_limit(convert):
    document = convert("a.eml", "Content-Type: message/rfc822\n\n" * 500 + "Subject: x\n\ncore")
    assert len(document["attachments"]) == 9
    assert "archive_depth" in document["attachments"][-1]["note"]


def test_parts_inside_parts_are_refused_at_the_limit(recount, write):
    raw = "".join(f"Content-Type: multipart/mixed; boundary=b{n}\n\n--b{n}\n" for n in range(100))
    assert "32 levels" in recount.run("convert", write({"a.eml": raw}) / "a.eml", status=1).stderr


def test_a_message_that_is_cut_short_keeps_what_there_is(convert):
    raw = f'{HEAD}Content-Type: multipart/mixed; boundary="b"\n\n--b\n\nFirst\n--bb\n--b\n'
    raw += "Content-Transfer-Encoding: base64\n\n" + base64.b64encode(b"Second part").decode()[:8]
    assert words(convert("a.eml", raw)) == ["First\n--bb", "Second"]


def test_an_encrypted_message_says_so(convert):
    document = convert("a.eml", f"{HEAD}Content-Type: application/pkcs7-mime\n\nMIAGCSqGSIb3DQEHA6CAMIAC")
    assert "encrypted" in document["warnings"][0]
    assert "MIAG" not in document["markdown"]


def test_maildir_and_apple_files_are_mail_but_a_memo_is_not(convert):
    raw = f"Message-ID: <1@example.org>\n{HEAD}\nHello\n"
    assert words(convert("1709626360.M1P2.host,S=90:2,S", raw)) == ["Hello"]
    assert words(convert("7.emlx", f"{len(raw)}   \n{raw}<?xml version='1.0'?><plist/>")) == ["Hello"]
    assert convert("memo.txt", f"{HEAD}\nHello\n")["turns"] == []


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "separator",
    [
        "From 1790000000000000001@xxx Tue Mar 05 08:12:40 +0000 2024",
        "From - Tue Mar  5 08:12:40 2024",
        "From ada at example.org  Tue Mar  5 08:12:40 UTC 2024",
    ],
)
def test_a_mailbox_is_split_at_whole_separators(convert, separator, line_end):
    bodies = ["One.\n\nFrom now on, cone six.\n>From here too.", "Two."]
    box = "".join(f"{separator}\nFrom: ada@example.org\n\n{body}\n\n" for body in bodies)
    document = convert("Inbox", box.replace("\n", line_end))
    assert words(document) == ["One.\n\nFrom now on, cone six.\nFrom here too.", "Two."]
    assert document["turns"][1]["time"].startswith("2024-03-05T08:12:40")


def test_a_bad_message_in_a_mailbox_fails_alone(convert):
    messages = [b"\0\1\2" * 50, b"Subject: Large\n\n" + b"word\n" * 300_000, b"Subject: Last\n\nStill here."]
    box = b"".join(b"From a Tue Mar  5 08:12:40 2024\n" + raw + b"\n\n" for raw in messages)
    document = convert("a.mbox", box, "--set", "limits.record_mb=1")
    assert words(document) == ["Still here."]
    assert [warning[:9] for warning in document["warnings"]] == ["Message 1", "Message 2"]
