"""Discord data packages."""

import json

import pytest
from takeout_files import everything, own_turns, zipped

ID = 1214485930000000123
SENT = "2024-03-05T08:13:29.769Z"
CHANNEL = {"id": "77", "type": "GUILD_TEXT", "name": "general", "guild": {"id": "5", "name": "Kiln Club"}}


def message(text, number=0, stamp="2024-03-05 08:13:29", attachments=""):
    return {"ID": ID + number, "Timestamp": stamp, "Contents": text, "Attachments": attachments}


def package(*messages, top="Messages"):
    return {f"{top}/c77/channel.json": json.dumps(CHANNEL), f"{top}/c77/messages.json": json.dumps(messages)}


@pytest.mark.parametrize("folder", ["messages/77", "messages/c77"])
def test_csv_and_json_layouts_hold_the_same_message(recount, write, folder):
    table = f'ID,Timestamp,Contents,Attachments\r\n{ID},2024-03-05 08:13:29.769000+00:00,"two\r\nlines",\r\n'
    old = {f"{folder}/channel.json": '{"id": "77", "type": 0}', f"{folder}/messages.csv": table}
    recount.ingest(write(old, "old"))
    assert own_turns(recount) == [("two\nlines", SENT)]
    recount.ingest(write(package(message("two\nlines"), message("later", 1)), "new"))
    assert own_turns(recount) == [("later", SENT), ("two\nlines", SENT)]


def test_the_time_in_the_id_corrects_a_local_stamp(recount, write):
    recount.ingest(
        write(package(message("local", stamp="2024-03-05 13:43:29"), message("none", 1, stamp="")))
    )
    assert own_turns(recount) == [("local", SENT), ("none", SENT)]


def test_a_translated_package_gives_names_and_keeps_the_rest_out(recount, write):
    user = {
        "id": "1",
        "username": "wren",
        "ip": "203.0.113.9",
        "relationships": [{"user": {"id": "2", "username": "ivo"}}],
    }
    files = package(message("<@!2> <@3> see <#77> <:bowl:99>"), top="Wiadomości") | {
        "Wiadomości/index.json": '{"77": "general in Kiln Club", "78": null}',
        "Wiadomości/c78/channel.json": '{"id": "78", "type": "DM"}',
        "Konto/user.json": json.dumps(user),
        "Aktywności/a/100000000000000001/user.json": '{"id": "9", "username": "stranger"}',
        "Aktywność/analytics/events-2024-00000-of-00001.json": '{"ip": "203.0.113.9"}\n{"os": "x"}\n',
        "Serwery/index.json": '{"5": "Kiln Club"}',
        "README.txt": "Welcome to your data package.",
    }
    recount.ingest(write({"package.zip": zipped(files)}))
    (document,) = recount.rows("documents")
    assert document["title"] == "general in Kiln Club"
    assert [(t["speaker"], t["text"]) for t in document["turns"]] == [
        ("wren", "@ivo <@3> see #general :bowl:")
    ]


def test_attachments_are_named_without_their_signatures(recount, write):
    addresses = "https://example.org/1/a.png?hm=secret https://example.org/1/b.pdf"
    recount.ingest(write(package(message("", attachments=addresses))))
    assert [one["name"] for one in recount.rows("documents")[0]["attachments"]] == ["a.png", "b.pdf"]
    assert "secret" not in everything(recount)


def test_a_malformed_message_fails_alone(recount, write):
    files = package(message("kept"), {"Contents": "no ID"}, message("also kept", 1))
    outcomes = recount.outcomes(write(files))
    assert "cannot be read: 1" in outcomes["Messages/c77/messages.json"]["reason"]
    assert len(own_turns(recount)) == 2


def test_neighbours_are_left_alone(recount, write):
    others = {"app/messages/1/channel.json": '{"name": "beta"}', "Programs/notes.md": "My notes."}
    outcomes = recount.outcomes(write(package(message("hello")) | others))
    assert {outcomes[name]["source_family"] for name in others} == {"generic"}
