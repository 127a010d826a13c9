"""Outlook's .msg files."""

import struct

from compound_files import compound_file

SUBJECT, BODY, RTF, HTML, SENDER_NAME, SENDER_ADDRESS = 0x0037, 0x1000, 0x1009, 0x1013, 0x0C1A, 0x0C1F
NAME, ADDRESS, RECIPIENT_TYPE, FILE, FILE_NAME = 0x3001, 0x3003, 0x0C15, 0x3701, 0x3707
SUBMIT_TIME, INTERNET_CODE_PAGE, MESSAGE_CODE_PAGE = 0x0039, 0x3FDE, 0x3FFD


def storage(properties, header=8):
    streams, table = {}, bytes(header)
    for tag, value in properties.items():
        if isinstance(value, int):
            table += struct.pack("<HHIQ", 3, tag, 0, value)
        elif isinstance(value, str):
            streams[f"__substg1.0_{tag:04X}001F"] = value.encode("utf-16-le")
        else:
            streams[f"__substg1.0_{tag:04X}{'0102' if isinstance(value, bytes) else '000D'}"] = value
    return streams | {"__properties_version1.0": table}


def message(properties, recipients=(), attachments=(), header=32):
    return (
        storage(properties, header)
        | {f"__recip_version1.0_#{n:08X}": storage(one) for n, one in enumerate(recipients)}
        | {f"__attach_version1.0_#{n:08X}": storage(one) for n, one in enumerate(attachments)}
    )


def words(document):
    return [turn["text"] for turn in document["turns"]]


def test_a_message_has_its_people_time_words_and_attachments(convert):
    inner = message({SUBJECT: "Earlier", BODY: "Is it fired?", SUBMIT_TIME: 130000000000000000}, header=24)
    properties = {SUBJECT: "Kiln", BODY: "Yes.\r\n", SENDER_NAME: "Ada", SENDER_ADDRESS: "Ada@example.org"}
    recipients = [
        {NAME: "Bo", ADDRESS: "/O=STUDIO/CN=BO", RECIPIENT_TYPE: 1},
        {NAME: "Cy", ADDRESS: "cy@example.org", RECIPIENT_TYPE: 2},
    ]
    files = [{FILE_NAME: "log.csv", FILE: b"hour,heat\n" + b"1,900\n" * 999}, {NAME: "Earlier", FILE: inner}]
    tree = message(properties | {SUBMIT_TIME: 133540999600000000}, recipients, files)
    document = convert("a.msg", compound_file(tree))
    assert (document["title"], document["time"]) == ("Kiln", "2024-03-05T08:12:40Z")
    assert document["metadata"] == {"from": "ada@example.org", "to": ["Bo"], "cc": ["cy@example.org"]}
    assert words(document) == ["Yes.", "Is it fired?"]
    assert "## Attachment: log.csv\n\n| hour | heat |" in document["markdown"]
    assert "### Earlier\n\n- Date: 2012-12-14" in document["markdown"]


def test_code_pages_and_an_html_body(convert):
    tree = message({HTML: "<p>Печь</p>".encode("koi8-r"), INTERNET_CODE_PAGE: 20866, MESSAGE_CODE_PAGE: 1251})
    document = convert("a.msg", compound_file(tree | {"__substg1.0_0037001E": "Обжиг".encode("cp1251")}))
    assert (document["title"], words(document)) == ("Обжиг", ["Печь"])


def test_a_body_in_compressed_rtf(convert):
    def reference(offset, length):
        return struct.pack(">H", offset << 4 | length - 2)

    # "{\rtf1\ansi" from the preamble, " kiln", a reference that overlaps what it writes, "}", and the end.
    packed = b"\x41" + reference(0, 11) + b" kiln" + reference(218, 10) + b"}" + b"\x01" + reference(234, 2)
    body = struct.pack("<II4sI", len(packed) + 12, 27, b"LZFu", 0) + packed
    assert words(convert("a.msg", compound_file(message({RTF: body})))) == ["kiln kiln kiln"]


def test_another_compound_file_is_refused(recount, write):
    file = write({"a.msg": compound_file({"Other": b"x"})}) / "a.msg"
    assert "not an Outlook message" in recount.run("convert", file, status=1).stderr
