"""ChatGPT's export."""

import json

import pytest
from conversation_checks import EPOCH, TIME, own, said, turns, zipped

PNG = b"\x89PNG\r\n\x1a\n" + bytes(30)


def message(role, *parts, **more):
    kind = "text" if all(isinstance(part, str) for part in parts) else "multimodal_text"
    content = {"content_type": kind, "parts": parts}
    return {"author": {"role": role}, "create_time": EPOCH, "content": content} | more


def chat(*messages, **more):
    mapping = {"n0": {"parent": None, "message": None}}
    mapping |= {f"n{n + 1}": {"parent": f"n{n}", "message": one} for n, one in enumerate(messages)}
    head = {"id": "c1", "title": "Glaze", "create_time": EPOCH, "current_node": f"n{len(messages)}"}
    return head | {"mapping": mapping} | more


def export(*chats):
    return {"conversations.json": json.dumps(chats)}


def test_only_the_shown_branch_is_read(recount, write):
    edited = chat(message("user", "final"), message("assistant", "reply"))
    edited["mapping"] = {"old": {"parent": "n0", "message": message("user", "draft")}} | edited["mapping"]
    outcome = recount.outcomes(write(export(edited)))["conversations.json"]
    assert said(recount) == [("owner", "final"), ("assistant", "reply")]
    assert "edited or regenerated away (1)" in outcome["reason"]


@pytest.mark.parametrize("current", [None, "gone", "n0"])
def test_the_newest_branch_stands_in_for_a_useless_current_node(recount, write, current):
    edited = chat(message("user", "final", create_time=EPOCH + 9), current_node=current)
    edited["mapping"]["old"] = {"parent": "n0", "message": message("user", "draft")}
    recount.ingest(write(export(edited)))
    assert own(recount) == ["final"]


def test_a_cycle_of_parents_ends(recount, write):
    looped = chat(message("user", "one"), message("user", "two"))
    looped["mapping"]["n1"]["parent"] = "n2"
    recount.ingest(write(export(looped)))
    assert own(recount) == ["one", "two"]


def test_every_kind_of_content_has_its_role(recount, write):
    talk = chat(
        message("user", content={"content_type": "user_editable_context", "user_profile": "a potter"}),
        message("user", "unseen", metadata={"is_visually_hidden_from_conversation": True}),
        message("user", {"content_type": "audio_transcription", "text": "spoken"}, "typed"),
        message("assistant", content={"content_type": "thoughts", "thoughts": [{"content": "hm"}]}),
        message("assistant", content={"content_type": "code", "text": "print(6)"}),
        message("assistant", "likes clay", recipient="bio"),
        message("tool", content={"content_type": "execution_output", "text": "6"}),
        message("assistant", content={"content_type": "hologram"}),
        message("assistant", "six"),
    )
    outcome = recount.outcomes(write(export(talk)))["conversations.json"]
    assert said(recount) == [
        ("system", "a potter"),
        ("system", "unseen"),
        ("owner", "spoken\n\ntyped"),
        ("thinking", "hm"),
        ("tool", "print(6)"),
        ("tool", "likes clay"),
        ("tool", "6"),
        ("assistant", "six"),
    ]
    assert '"hologram" (1)' in outcome["reason"]


def test_citations_go_and_names_stay(recount, write):
    text = (
        'Ask \ue200entity\ue202["people","Ivo"]\ue201 first. \ue200cite\ue202turn0search1\ue201\nThen fire.'
    )
    recount.ingest(write(export(chat(message("assistant", text)))))
    assert said(recount) == [("assistant", "Ask Ivo first.\nThen fire.")]


def test_missing_times_titles_and_ids(recount, write):
    timeless = chat(message("user", "when", create_time=None), id=None, title=None)
    undated = chat(message("user", "never", create_time=None), id=None, create_time=None)
    recount.ingest(write(export(timeless, undated)))
    assert {turn["text"]: turn["time"] for turn in turns(recount)} == {"when": TIME, "never": None}


def test_a_malformed_conversation_fails_alone(recount, write):
    files = export("rubbish", {"id": "c0"}, chat(message("user", "kept")))
    assert "cannot be read: 2" in recount.outcomes(write(files))["conversations.json"]["reason"]
    assert own(recount) == ["kept"]


def test_files_stay_attached_under_their_original_names(recount, write):
    pointers = [
        {"content_type": "image_asset_pointer", "asset_pointer": address}
        for address in (
            "sediment://file_01",
            "file-service://file-Ab",
            "sediment://file_03",
            "sediment://file_0",
        )
    ]
    uploads = {"attachments": [{"id": "file_01"}, {"id": "file_02"}]}
    files = export(chat(message("user", *pointers, "look", metadata=uploads))) | {
        "conversation_asset_file_names.json": '{"file_01.dat": "bowl.png", "file_02.dat": "cones.csv"}',
        "file_01.dat": PNG,
        "file_02.dat": "cone,heat\nsix,1222\n",
        "file_03.dat": PNG,
        "dalle-generations/file-Ab-jug.webp": b"RIFF",
    }
    outcomes = recount.outcomes(write(files))
    documents = {document["title"]: document for document in recount.rows("documents")}
    names = [attachment["name"] for attachment in documents["Glaze"]["attachments"]]
    assert names == ["bowl.png", "cones.csv", "file-Ab-jug.webp", "file_03.dat", "file_0"]
    assert "| six | 1222 |" in documents["cones"]["markdown"]
    assert {outcome["source_family"] for outcome in outcomes.values()} == {"chatgpt_export"}
    assert all("linked media" in outcomes[name]["reason"] for name in ("file_01.dat", "file_03.dat"))


def test_the_privacy_portal_nests_parts(recount, write):
    first = {"conversations-000.json": json.dumps([chat(message("user", "one"))]), "chat.html": "<p>one</p>"}
    second = {
        "conversations-001.json": json.dumps([chat(message("user", "two"), id="c2")]),
        "user.json": '{"id": "user-1", "email": "wren@example.org"}',
        "export_manifest.json": '{"version": 1}',
    }
    parts = {
        f"User Online Activity/Conversations__ab12-chatgpt-000{n + 1}.zip": zipped(part)
        for n, part in enumerate((first, second))
    }
    recount.ingest(write({"portal.zip": zipped(parts)}))
    assert sorted(own(recount)) == ["one", "two"]
    assert [document["family"] for document in recount.rows("documents")] == ["chatgpt_export"] * 2


def test_its_neighbours_in_a_folder_are_not_claimed(recount, write):
    others = {
        "file-list.txt": "clay",
        "user.json": '{"theme": "dark"}',
        "schema.json": '[{"mapping": {"a": "b"}}]',
    }
    outcomes = recount.outcomes(write(export(chat(message("user", "hello"))) | others))
    assert {outcomes[name]["source_family"] for name in others} == {"generic"}


def test_a_newer_export_adds_and_an_older_one_removes_nothing(recount, write):
    short, other = chat(message("user", "one")), chat(message("user", "same"), id="c2")
    recount.ingest(write(export(short, other), "march"))
    longer = chat(message("user", "one"), message("user", "two"))
    counts = recount.ingest(write(export(longer, other), "april"))["documents"]
    assert (counts["new"], counts["changed"], counts["unchanged"]) == (0, 1, 1)
    recount.ingest(write(export(short), "found later"))
    assert sorted(own(recount)) == ["one", "same", "two"]
