"""Claude.ai's export."""

import json

import pytest
from conversation_checks import TIME, everything, own, said, turns, zipped

WREN = {"uuid": "a1", "full_name": "Wren Marsh", "email_address": "wren@example.org"}
IVO = {"uuid": "a2", "full_name": "Ivo Petrov", "email_address": "ivo@example.org"}
PROJECT = {
    "uuid": "p1",
    "name": "Kiln",
    "created_at": TIME,
    "prompt_template": "Be brief.",
    "docs": [{"uuid": "d1", "filename": "cones.md", "content": "Cone six is 1222 degrees."}],
}
MEMORIES = [
    {"account_uuid": "a1", "conversations_memory": "Throws bowls.", "project_memories": {"p1": "Has a kiln."}}
]


def message(sender, text, **more):
    blocks = [{"type": "text", "text": text}]
    return {"uuid": f"m-{text}", "sender": sender, "text": text, "content": blocks, "created_at": TIME} | more


def chat(*messages, account="a1"):
    return {"uuid": f"c-{account}", "name": "Glaze", "account": {"uuid": account}, "chat_messages": messages}


def files(**lists):
    return {f"{name}.json": json.dumps(records) for name, records in lists.items()}


TEAM = [chat(message("human", "mine")), chat(message("human", "his"), account="a2")]


def test_blocks_are_read_once_and_text_stands_in_for_them(recount, write):
    blocks = [
        {"type": "thinking", "thinking": "hm"},
        {"type": "tool_use", "name": "search", "input": {"query": "crazing"}},
        {"type": "tool_result", "content": [{"type": "text", "text": "found"}]},
        {"type": "hologram"},
        {"type": "text", "text": "tension"},
    ]
    talk = chat(message("human", "why", content=[]), message("assistant", "hm tension", content=blocks))
    outcome = recount.outcomes(write(files(conversations=[talk])))["conversations.json"]
    assert said(recount) == [
        ("owner", "why"),
        ("thinking", "hm"),
        ("tool", "search\nquery: crazing\n\nfound"),
        ("assistant", "tension"),
    ]
    assert '"hologram" (1)' in outcome["reason"]


def test_what_was_pasted_is_not_the_owners(recount, write):
    pasted = [{"file_name": "paper.txt", "extracted_content": "borrowed"}]
    talk = chat(message("human", "sum up", attachments=pasted, files=[{"file_name": "bowl.png"}]))
    recount.ingest(write(files(conversations=[talk])), "--owner", "paper.txt")
    assert said(recount) == [("owner", "sum up"), ("other", "borrowed")]
    assert [file["name"] for file in recount.rows("documents")[0]["attachments"]] == ["paper.txt", "bowl.png"]


@pytest.mark.parametrize("name", ["a1", "wren marsh", "wren@example.org"])
def test_a_team_export_asks_who_the_owner_is(recount, write, name):
    folder = write(files(conversations=TEAM, users=[WREN, IVO]))
    assert "--owner" in recount.outcomes(folder)["conversations.json"]["reason"]
    assert own(recount) == []
    assert "--owner" not in (
        recount.outcomes(folder, "--owner", name)["conversations.json"].get("reason") or ""
    )
    assert own(recount) == ["mine"]


def test_a_team_is_noticed_without_its_users(recount, write):
    recount.ingest(write(files(conversations=TEAM)), "--owner", "a2")
    assert own(recount) == ["his"]


def test_an_account_that_is_not_the_one_user_is_not_the_owner(recount, write):
    recount.ingest(write(files(conversations=TEAM, users=[WREN])))
    assert own(recount) == ["mine"]


def test_projects_and_memories_are_documents_but_not_the_owners_words(recount, write):
    recount.ingest(write(files(projects=[PROJECT], memories=MEMORIES, users=[WREN])))
    assert sorted(said(recount)) == [
        ("assistant", "Has a kiln."),
        ("assistant", "Throws bowls."),
        ("other", "Cone six is 1222 degrees."),
        ("system", "Be brief."),
    ]
    assert recount.search("cone six")[0]["title"] == "cones.md"


def test_the_parts_of_a_split_export_are_one(recount, write):
    links = {"data_files": [{"category": "projects", "export_url": "https://example.org/secretlink"}]}
    parts = {
        "manifest-1.json": json.dumps(links),
        "conversations-000.zip": zipped(files(conversations=[chat(message("human", "why"))])),
        "projects-000.zip": zipped({"projects/p1.json": json.dumps(PROJECT)}),
        "memories-000.zip": zipped(files(memories=[])),
        "light_metadata-000.zip": zipped(files(users=[WREN])),
    }
    outcomes = recount.outcomes(write(parts))
    assert {outcome["source_family"] for outcome in outcomes.values()} == {"claude_export"}
    assert [turn["speaker"] for turn in turns(recount) if turn["role"] == "owner"] == ["Wren Marsh"]
    assert "1222" in everything(recount)
    assert "secretlink" not in everything(recount)


def test_its_neighbours_in_a_folder_are_not_claimed(recount, write):
    others = files(users=[{"login": "wren"}], projects=[{"name": "shed"}])
    outcomes = recount.outcomes(write(files(conversations=TEAM[:1]) | others))
    assert {outcomes[name]["source_family"] for name in others} == {"generic"}


def test_exports_merge_and_a_malformed_conversation_fails_alone(recount, write):
    recount.ingest(
        write(files(conversations=[chat(message("human", "one"), message("human", "two"))]), "new")
    )
    older = write(files(conversations=[{"uuid": "c0"}, chat(message("human", "one"))]), "old")
    assert "cannot be read: 1" in recount.outcomes(older)["conversations.json"]["reason"]
    assert own(recount) == ["one", "two"]
