"""What all export families share: detection, merging, accounting and `discover`."""

import itertools
import json

import pytest
from takeout_files import (
    ACCOUNT,
    T,
    activity,
    chat,
    everything,
    mail,
    note,
    overview,
    own_turns,
    post,
    script,
    sidecar,
    tarred,
    zipped,
)

CHAT = "Takeout/Google Chat/Groups/DM a1/messages.json"


def posts(*records):
    return ACCOUNT | {"data/tweets.js": script("tweets", list(records))}


def test_an_export_among_other_files_claims_only_its_own(recount, write):
    files = posts(post(1, "hello")) | {
        "notes.md": "mine",
        "data/table.csv": "a,b\n1,2\n",
        "assets/app.js": "let a;",
    }
    outcomes = recount.outcomes(write(files))
    families = {name: entry["source_family"] for name, entry in outcomes.items()}
    assert [name for name, family in families.items() if family != "generic"] == sorted(
        posts(), key=list(families).index
    )
    assert outcomes["data/tweets.js"]["source_family_subproduct"] == "posts"
    assert "X archive" in outcomes["data/tweets.js"]["detection_reason"]


def test_a_code_tree_is_no_export(recount, write):
    files = {
        "Takeout/Profile/view.py": "x = 1",
        "src/profile/a.json": '{"a": 1}',
        "takeout/mail/send.py": "y = 2",
    }
    recount.ingest(write(files))
    assert [document["family"] for document in recount.rows("documents")] == ["generic"] * 3


def test_counters_are_no_change_and_an_export_that_is_deleted_takes_nothing(recount, write):
    folder = write({"old.zip": zipped(posts(post(1, "first", favorite_count="1"), post(2, "second")))})
    recount.ingest(folder)
    (folder / "old.zip").unlink()
    write({"new.zip": zipped(posts(post(1, "first", favorite_count="9"), post(3, "third")))})
    assert recount.ingest(folder)["documents"] == {"new": 1, "changed": 0, "unchanged": 1, "deleted": 0}
    assert [text for text, _ in own_turns(recount)] == ["first", "second", "third"]
    recount.run("check")


def test_conversations_merge_to_the_same_text_in_every_order(recount, write, tmp_path):
    exports = [chat("a one", "b two"), chat("b two", "c three", "d four"), chat("a one")]
    seen = set()
    for n, order in enumerate(itertools.permutations(range(3))):
        recount.store = tmp_path / f"store{n}"
        for i in order:
            recount.ingest(write({"t.zip": zipped({CHAT: exports[i]}, (2020 + i, 1, 1, 0, 0, 0))}, f"in{i}"))
        (document,) = recount.rows("documents")
        seen.add(document["markdown"])
        assert [turn["text"] for turn in document["turns"]] == ["a one", "b two", "c three", "d four"]
        assert len(recount.search("two")) == 1
    assert len(seen) == 1


def test_an_edited_message_keeps_both_wordings(recount, write):
    recount.ingest(write({CHAT: chat("a draft")}, "old"))
    recount.ingest(write({CHAT: chat("a final")}, "new"))
    assert [turn["text"] for turn in recount.rows("documents")[0]["turns"]] == ["a draft", "a final"]


def test_an_append_to_a_long_conversation_costs_only_its_tail(recount, write):
    def history(count):
        entries = [
            activity(f"Searched for term{n} " + "x" * 90, f"2024-03-05T08:{n // 600:02}:{n // 10 % 60:02}Z")
            for n in range(count)
        ]
        return {"Takeout/My Activity/Search/MyActivity.json": json.dumps(entries)}

    first = recount.ingest(write(history(6000)))["chunks"]["new"]
    again = recount.ingest(write(history(6010)))
    assert first > 200
    assert again["documents"]["changed"] == 1
    assert again["chunks"]["new"] <= 5
    recount.run("check")


def test_an_older_version_of_a_record_stays_testimony_but_is_not_current(recount, write):
    recount.ingest(write({"Takeout/Keep/New name.json": note("cone six", edited=1709626460000000)}, "new"))
    recount.ingest(write({"Takeout/Keep/Old name.json": note("cone five", edited=1709626400000000)}, "old"))
    assert [text for text, _ in own_turns(recount)] == ["cone six"]
    assert recount.search("five")[0]["earlier_version"]


def test_the_parts_of_an_export_are_one_tree_packed_or_not(recount, write):
    first = {"Takeout/Archiv_Übersicht.html": overview(DRIVE="Ablage", GOOGLE_PAY="Bezahlen")}
    second = {
        "Takeout/Ablage/plan.md": "Build a kiln.",
        "Takeout/Bezahlen/list.csv": "a,b\nlandlord,1\n",
        CHAT: chat("a word"),
    }
    folder = write({"takeout-20260314T091500Z-001.zip": zipped(first)})
    recount.ingest(folder)
    write({"takeout-20260314T091500Z-3-002.tgz": tarred(second)})
    recount.ingest(folder)
    assert {document["subproduct"] for document in recount.rows("documents")} == {"drive", "chat"}
    assert [text for text, _ in own_turns(recount)] == ["a word"]

    unpacked = {f"Takeout 2/{name[8:]}": text for name, text in second.items()} | first
    assert recount.ingest(write(unpacked, "unpacked"))["documents"]["new"] == 0
    assert "landlord" not in everything(recount)


def test_a_malformed_record_fails_alone_and_a_cut_file_keeps_its_start(recount, write):
    good = [json.dumps(post(n, f"post{n}")) for n in range(3)]
    text = f'window.YTD.tweets.part0 = [{good[0]}, {{"tweet": {{"id_str": oops}}}}, {good[1]}, {good[2][:30]}'
    entry = recount.outcomes(write({"data/tweets.js": text}), status=3)["data/tweets.js"]
    assert entry["status"] == "failed"
    assert "cut off" in entry["reason"]
    assert "cannot be read: 1" in entry["reason"]
    assert [text for text, _ in own_turns(recount)] == ["post0", "post1"]


def test_a_record_past_the_limit_fails_alone(recount, write):
    files = posts(post(1, "x" * 1_100_000), post(2, "short"))
    entry = recount.outcomes(write(files), "--set", "limits.record_mb=1")["data/tweets.js"]
    assert "limits.record_mb" in entry["reason"]
    assert own_turns(recount) == [("short", T)]


def test_a_known_file_without_records_says_so(recount, write):
    entry = recount.outcomes(write(posts()))["data/tweets.js"]
    assert (entry["status"], entry["reason"]) == ("skipped", "It has no records.")


def test_the_owner_is_asked_for_and_can_be_named_later(recount, write):
    folder = write({CHAT: chat("a word")})
    assert "--owner" in recount.run("ingest", folder).stdout
    assert own_turns(recount) == []
    recount.ingest(folder, "--owner", "wren@example.org")
    assert len(own_turns(recount)) == 1


def test_metadata_reaches_the_records_of_an_unchanged_export(recount, write):
    folder = write({"x.zip": zipped(posts(post(1, "first"), post(2, "second")) | {CHAT: chat("a word")})})
    recount.ingest(folder)
    assert recount.ingest(folder, "--meta", "who=wren")["documents"]["unchanged"] == 3
    assert [document["metadata"]["who"] for document in recount.rows("documents")] == ["wren"] * 3


def test_any_mailbox_gives_a_document_for_each_message(recount, write):
    text = (mail(1, "", "first body") + mail(2, "", "second body")).replace("X-Gmail-Labels", "X-Other")
    recount.ingest(write({"Inbox": text}))
    assert [(row["family"], row["title"]) for row in recount.rows("documents")] == [
        ("generic", "Subject 1"),
        ("generic", "Subject 2"),
    ]


def test_discover_and_a_dry_run_write_nothing(recount, write):
    files = {
        "Takeout/Keep/a.json": note("one"),
        "Takeout/Chrome/Passwords.csv": "password\nx\n",
        "Takeout/Fit/a.csv": "a",
    }
    folder = write({"t.zip": zipped(files), "b.md": "text"})
    groups = {
        (group["family"], group["subproduct"]): group for group in recount.json("discover", folder)["groups"]
    }
    assert groups["google_takeout", "keep"]["materials"]["processed"] == 1
    assert "never read" in groups["google_takeout", "private"]["reasons"][0]["reason"]
    assert "relevance_mode=off" in recount.run("discover", folder).stdout
    assert recount.ingest(folder, "--dry-run")["documents"]["new"] == 2
    assert not recount.exists()


@pytest.mark.parametrize("pack", [zipped, tarred, None])
def test_a_later_part_explains_the_files_of_an_earlier_one(recount, write, pack):
    def add_part(number, files):
        ending = "zip" if pack is zipped else "tgz"
        return write({f"takeout-20260314T091500Z-00{number}.{ending}": pack(files)} if pack else files)

    photo = "Takeout/Google Photos/2024/kiln.jpg"
    recount.ingest(add_part(1, {CHAT: chat("a word"), f"{photo}.json": sidecar("kiln.jpg", "my kiln")}))
    assert own_turns(recount) == []
    recount.ingest(add_part(2, {photo: "x"}))
    assert [text for text, _ in own_turns(recount)] == ["my kiln"]
    folder = add_part(3, {"Takeout/archive_browser.html": overview()})
    recount.ingest(folder)
    assert [text for text, _ in own_turns(recount)] == ["a word", "my kiln"]
    assert recount.ingest(folder)["documents"] == {"new": 0, "changed": 0, "unchanged": 2, "deleted": 0}
    recount.run("check")


def test_an_export_inside_another_is_read_unless_the_outer_one_forbids_it(recount, write):
    files = {f"Takeout/Drive/x/{name}": text for name, text in posts(post(1, "from drive")).items()}
    files["Takeout/Google Pay/a/b/c/MyActivity.json"] = json.dumps([activity("Paid secret")])
    folder = write(files)
    recount.ingest(folder, "--set", "google_takeout.drive_mode=off")
    assert recount.rows("documents") == []
    recount.ingest(folder)
    assert own_turns(recount) == [("from drive", T)]


def test_a_users_own_folder_with_a_private_name_hides_no_export(recount, write):
    recount.ingest(write({"a.mbox": mail(1, "Sent", "one"), "Purchases/b.mbox": mail(2, "Sent", "two")}))
    assert [text for text, _ in own_turns(recount)] == ["one", "two"]


def test_another_familys_proof_outweighs_a_look_of_privacy(recount, write):
    rows = "".join(f"c{n},/r/a,2024-03-05 08:12:40 UTC,203.0.113.9,kilns,0,/l,,word{n},\n" for n in range(3))
    header = "id,permalink,date,ip,subreddit,gildings,link,parent,body,media\n"
    files = {"Takeout/Keep/a.json": note("one"), "Takeout/reddit/comments.csv": header + rows}
    recount.ingest(write(files))
    assert [text for text, _ in own_turns(recount)] == ["one", "word0", "word1", "word2"]
    assert "203.0.113.9" not in everything(recount)
