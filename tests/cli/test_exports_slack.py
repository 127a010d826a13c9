"""Slack's export."""

import json

import pytest
from conversation_checks import EPOCH, TIME, everything, own, said, turns, zipped

DAY = "general/2024-03-05.json"
USERS = [
    {"id": "U1", "name": "wmarsh", "real_name": "Wren Marsh", "profile": {"display_name": "wren"}},
    {"id": "U2", "name": "ivo", "real_name": "Ivo Petrov"},
]
LISTS = {"users.json": USERS, "channels.json": [{"id": "C1", "name": "general"}]}


def message(second, text, user="U1", **more):
    return {"type": "message", "user": user, "ts": f"{EPOCH + second}.000200", "text": text} | more


def export(files, lists=LISTS):
    return {name: json.dumps(records) for name, records in (lists | files).items()}


@pytest.mark.parametrize("name", ["U1", "wmarsh", "Wren", "wren marsh"])
def test_the_owner_is_asked_for_and_may_be_named_in_any_way(recount, write, name):
    folder = write({"slack.zip": zipped(export({DAY: [message(0, "mine"), message(1, "his", "U2")]}))})
    assert "--owner" in recount.run("ingest", folder).stdout
    assert own(recount) == []
    assert "--owner" not in recount.run("ingest", folder, "--owner", name).stdout
    assert said(recount) == [("owner", "mine"), ("other", "his")]


def test_markup_reads_as_people_see_it(recount, write):
    text = (
        "<@U2> <@U9|gone> <#C1> <!here> <!subteam^S1|@potters> a &lt;b&gt; &amp;lt; "
        "<https://example.org/?a&amp;b> "
        "<https://example.org/kiln|my kiln> <mailto:ivo@example.org|ivo@example.org>"
    )
    recount.ingest(write(export({DAY: [message(0, text)]})))
    assert turns(recount)[0]["text"] == (
        "@ivo @gone #general @here @potters a <b> &lt; https://example.org/?a&b "
        "my kiln (https://example.org/kiln) ivo@example.org"
    )


def test_a_reply_in_another_file_joins_its_parent_at_the_time_of_its_ts(recount, write):
    parent = message(0, "question", thread_ts=f"{EPOCH}.000200")
    reply = message(86400, "answer", "U2", thread_ts=parent["ts"], subtype="thread_broadcast")
    recount.ingest(write(export({"general/2024-03-04.json": [parent], DAY: [reply, reply]})))
    (document,) = recount.rows("documents")
    assert document["title"] == "#general"
    assert [turn["time"] for turn in document["turns"]] == [TIME, "2024-03-06T08:12:40Z"]


def test_notices_bots_and_shared_messages_are_not_the_owners(recount, write):
    blocks = [{"type": "section", "text": {"type": "mrkdwn", "text": "deployed"}}]
    day = [
        message(0, "<@U1> has joined the channel", subtype="channel_join"),
        message(1, "", None, subtype="bot_message", username="Wren Marsh", blocks=blocks),
        message(2, "see", attachments=[{"is_share": True, "author_name": "Wren Marsh", "text": "shared"}]),
        message(3, "odd", subtype="novel"),
        {"type": "message", "text": "no time"},
    ]
    outcome = recount.outcomes(write(export({DAY: day})), "--owner", "Wren Marsh")[DAY]
    assert said(recount) == [
        ("system", "@wren has joined the channel"),
        ("other", "deployed"),
        ("owner", "see"),
        ("other", "shared"),
    ]
    assert '"novel" (1)' in outcome["reason"]
    assert "cannot be read: 1" in outcome["reason"]


def test_files_are_named_and_their_tokens_never_stored(recount, write):
    address = "https://files.example.org/bowl.png?t=xoxe-12-secret"
    old_file = {"name": "jug.png", "url_private": address, "initial_comment": {"comment": "my jug"}}
    day = [
        message(0, f"at <{address}>", files=[{"name": "bowl.png", "url_private": address}]),
        message(1, f"<@U1> uploaded a file: <{address}|jug>", subtype="file_share", file=old_file),
    ]
    canvas = {
        "general/canvas_in_the_conversation.json": [message(2, address)],
        "canvases.json": [{"url": address}],
    }
    recount.ingest(write(export({DAY: day} | canvas)), "--owner", "U1")
    assert own(recount) == ["at https://files.example.org/bowl.png", "my jug"]
    assert [file["name"] for file in recount.rows("documents")[0]["attachments"]] == ["bowl.png", "jug.png"]
    assert "xoxe" not in everything(recount)


def test_private_channels_and_direct_messages_of_an_organisation(recount, write):
    files = {
        "org_users.json": USERS,
        "dms.json": [{"id": "D1", "members": ["U1", "U2"]}],
        "D1/2024-03-05.json": [message(0, "psst")],
        "teams/studio/groups.json": [{"id": "G1", "name": "secret"}],
        "teams/studio/secret/2024-03-05.json": [message(0, "hush")],
    }
    recount.ingest(write(export(files, {})), "--owner", "wmarsh")
    titles = sorted(document["title"] for document in recount.rows("documents"))
    assert titles == ["#secret", "Direct messages: Wren Marsh, Ivo Petrov"]
    assert sorted(own(recount)) == ["hush", "psst"]


def test_without_a_list_of_users_names_come_from_the_messages(recount, write):
    day = [message(0, "mine", user_profile={"real_name": "Wren Marsh"}), message(1, "his", "U2")]
    recount.ingest(write(export({DAY: day}, {})))
    assert [turn["speaker"] for turn in turns(recount)] == ["Wren Marsh", "U2"]


def test_a_renamed_channel_merges_and_an_edit_keeps_both_wordings(recount, write):
    recount.ingest(write(export({DAY: [message(0, "hi <@U2>"), message(1, "cone five")]}), "march"))
    lists = {
        "users.json": [USERS[0], {"id": "U2", "name": "ip"}],
        "channels.json": [{"id": "C1", "name": "hall"}],
    }
    recount.ingest(
        write(
            export({"hall/2024-03-05.json": [message(0, "hi <@U2>"), message(1, "cone six")]}, lists), "may"
        )
    )
    (document,) = recount.rows("documents")
    assert document["title"] == "#hall"
    assert [turn["text"] for turn in document["turns"]] == ["hi @ip", "cone five", "cone six"]


def test_other_files_named_by_day_are_not_claimed(recount, write):
    others = {"weather/2024-03-05.json": [{"ts": EPOCH, "text": "rain"}], "users.json": [{"login": "wren"}]}
    outcomes = recount.outcomes(write(export({DAY: [message(0, "hi")]} | others)))
    assert {outcomes[name]["source_family"] for name in others} == {"generic"}
