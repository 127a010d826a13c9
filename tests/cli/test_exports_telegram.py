"""Telegram Desktop's exports."""

import json

import pytest
from takeout_files import T, everything, own_turns


def message(number, text, sender="Wren", **more):
    sender_id = {"Wren": "user1", "Ivo": "user2"}[sender]
    sent = {"date": "2024-03-05T09:12:40", "date_unixtime": "1709626360"}
    return {
        "id": number,
        "type": "message",
        **sent,
        "from": sender,
        "from_id": sender_id,
        "text": text,
    } | more


def chat(*messages, kind="personal_chat", number=2):
    return {"name": "Ivo", "type": kind, "id": number, "messages": messages}


def result(content, **options):
    return {"result.json": json.dumps(content, **options)}


@pytest.mark.parametrize("sort_keys", [False, True])
def test_in_a_chat_of_two_the_owner_is_not_the_one_it_is_named_for(recount, write, sort_keys):
    recount.ingest(write(result(chat(message(1, "mine"), message(2, "his", "Ivo")), sort_keys=sort_keys)))
    assert own_turns(recount) == [("mine", T)]
    assert recount.rows("documents")[0]["title"] == "Ivo"


def test_a_single_group_asks_for_the_owner(recount, write):
    folder = write(result(chat(message(1, "mine"), message(2, "his", "Ivo"), kind="private_group", number=9)))
    assert "--owner" in recount.outcomes(folder)["result.json"]["reason"]
    assert own_turns(recount) == []
    recount.ingest(folder, "--owner", "user1")
    assert own_turns(recount) == [("mine", T)]


def test_a_full_export_names_its_owner_and_keeps_secrets_out(recount, write):
    group = chat(message(1, "mine", from_id=1), message(2, "his", "Ivo"), kind="public_supergroup", number=9)
    full = {
        "personal_information": {"user_id": 1},
        "sessions": {"list": [{"last_ip": "203.0.113.9"}]},
        "chats": {"list": [chat(message(1, "Login code: 54321", "Ivo"), number=777000), group]},
        "left_chats": {"list": [chat(message(1, "before I left"), kind="private_group", number=9)]},
    }
    recount.ingest(write(result(full)))
    assert own_turns(recount) == [("before I left", T), ("mine", T)]
    assert len(recount.rows("documents")) == 2
    assert "54321" not in everything(recount)


def test_forwards_and_notices_are_not_the_owners_words(recount, write):
    messages = [
        message(1, "borrowed", forwarded_from="Wren"),
        message(2, "orphaned", forwarded_from=None),
        {"id": 3, "type": "service", "actor": "Wren", "actor_id": "user1", "action": "pin_message"},
        {"id": 4, "type": "unsupported"},
    ]
    outcome = recount.outcomes(write(result(chat(*messages))), "--owner", "Wren")["result.json"]
    assert own_turns(recount) == []
    assert "borrowed" in everything(recount)
    assert "notices (1)" in outcome["reason"]
    assert '"unsupported" (1)' in outcome["reason"]


def test_an_old_export_has_local_times_that_never_replace_exact_ones(recount, write):
    old = write(result(chat(message(1, "mine", date_unixtime=None))), "old")
    assert "--timezone" in recount.outcomes(old)["result.json"]["reason"]
    assert own_turns(recount) == [("mine", "2024-03-05T09:12:40Z")]
    recount.ingest(write(result(chat(message(1, "mine"))), "new"))
    recount.ingest(write(result(chat(message(1, "mine", date_unixtime=None))), "old again"))
    assert own_turns(recount) == [("mine", T)]


def test_media_and_links_stay_attached(recount, write):
    link = {"type": "text_link", "text": "this", "href": "https://example.org/kiln"}
    messages = [
        message(1, ["see ", link], photo="photos/a.jpg"),
        message(
            2, "", file="(File not included. Change data exporting settings to download.)", file_name="b.pdf"
        ),
    ]
    outcomes = recount.outcomes(
        write(result(chat(*messages)) | {"photos/a.jpg": b"\xff\xd8", "files/own.md": "Mine"})
    )
    document = next(one for one in recount.rows("documents") if one["family"] == "telegram_export")
    assert [one["name"] for one in document["attachments"]] == ["https://example.org/kiln", "a.jpg", "b.pdf"]
    assert document["turns"][0]["text"] == "see this"
    assert outcomes["photos/a.jpg"]["source_family"] == "telegram_export"
    assert outcomes["files/own.md"]["source_family"] == "generic"


def test_another_result_file_is_no_export(recount, write):
    outcomes = recount.outcomes(write(result({"type": "lint", "id": 2, "messages": [{"text": "unused"}]})))
    assert outcomes["result.json"]["source_family"] == "generic"
