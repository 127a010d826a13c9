"""Asking for facts: by words, as a graph, as context, and why."""

from datetime import UTC, datetime

import pytest
from conversations import chat

NOTES = {
    "ada.jsonl": chat(
        ("Ada Lee", "2020-03-02", "I joined Acme today. I live in Porto."),
        ("Ada Lee", "2023-07-03", "I joined Globex today."),
    ),
    "team.md": "Ben Osei works at Globex. Ben Osei reports to Cy Dunn. Cy Dunn founded Initech in 2001.",
    "kiln.md": "# Kiln\n\n" + "Is the shelf level? " * 200,
}


@pytest.fixture
def store(recount, write):
    recount.ingest(write(NOTES))
    return recount


def statements(facts):
    return [fact["statement"] for fact in facts]


def test_a_question_finds_its_facts_with_what_holds_now_first(store):
    found = statements(store.json("facts", "where does Ada Lee work?")["facts"])
    assert found[0] == "Ada Lee works for Globex."
    assert "Ada Lee works for Acme." in found
    assert "Cy Dunn founded Initech." not in found


def test_a_question_about_the_owner_leaves_out_others(recount, write):
    recount.ingest(write(NOTES), "--owner", "Ada Lee")
    assert {fact["subject"]["name"] for fact in recount.json("facts", "where do I work")["facts"]} == {
        "Ada Lee"
    }


def test_what_was_believed_during_a_merge_is_found_after_it_is_undone(store):
    store.run("merge", "Ben Osei", "Ada Lee")
    then = datetime.now(UTC).isoformat(timespec="milliseconds")
    merged = statements(store.json("facts", "--entity", "Ben Osei")["facts"])
    store.run("unmerge", "Ben Osei")
    assert (
        statements(store.json("facts", "--entity", "Ben Osei", "--believed-at", then)["facts"])
        == merged
        != []
    )


def test_a_path_needs_two_ends(store):
    assert "Both ends" in store.run("graph", "Ada Lee", "--to", "ada lee", status=2).stderr


@pytest.mark.parametrize("end", ["\r", "\r\n"])
def test_the_users_files_are_read_with_any_line_end(recount, write, end):
    recount.ingest(write({"a.md": "Ada Lee mentors Ben Osei. I wrote a parser in Zorblang."}))
    for name, text in {
        "predicates.txt": "# Mine\nmentors: many; says guides\n",
        "patterns.txt": "# Mine\nmentors: {subject} mentor\n    {object}\n",
        "skills.txt": "# Mine\n[Languages]\nZorblang\n",
    }.items():
        recount.put_file(name, text.replace("\n", end))
    recount.run("work")
    assert "Ada Lee guides Ben Osei." in statements(recount.rows("facts"))
    assert "Zorblang" in [skill["name"] for skill in recount.json("skills", "--all")["skills"]]


def test_an_entity_is_found_at_either_end(store):
    answer = store.json("facts", "--entity", "globex", "-k", 1)
    assert (len(answer["facts"]), answer["truncated"]) == (1, True)
    assert sorted(statements(store.json("facts", "--entity", "GLOBEX")["facts"])) == [
        "Ada Lee works for Globex.",
        "Ben Osei works for Globex.",
    ]


def test_an_unknown_name_gets_a_suggestion(store):
    for command in [("facts", "--entity"), ("graph",), ("changes", "--entity")]:
        answer = store.json(*command, "Ben Osey")
        assert answer["empty"] == "unknown_entity"
        assert '"Ben Osei"' in answer["notes"][0]


def test_why_quotes_the_source_and_names_what_ended_the_fact(store):
    (fact,) = store.json("facts", "--entity", "Acme")["facts"]
    why = store.json("why", fact["id"])
    assert store.json("show", fact["id"]) == why
    quotes = {one["stance"]: one["claim"]["spans"][0]["text"] for one in why["evidence"]}
    assert quotes == {"supports": "I joined Acme today.", "ends": "I joined Globex today."}
    printed = store.run("why", fact["id"]).stdout
    assert '"I joined Globex today."' in printed
    assert "ada.jsonl" in printed
    assert "recount facts" in store.run("why", "fct_none", status=1).stderr


def test_the_graph_has_neighbours_at_a_date(store):
    def around(*args):
        return {node["name"]: node["hops"] for node in store.json("graph", "Ada Lee", *args)["nodes"]}

    assert around() == {"Ada Lee": 0, "Acme": 1, "Globex": 1, "Porto": 1}
    assert around("--at", "2021") == {"Ada Lee": 0, "Acme": 1, "Porto": 1}
    assert around("--at", "today", "--hops", 2) == {"Ada Lee": 0, "Globex": 1, "Porto": 1, "Ben Osei": 2}
    assert store.json("graph", "Ada Lee", "-k", 2)["truncated"]


def test_a_path_follows_edges_both_ways_while_they_hold(store):
    (path,) = store.json("graph", "Ada Lee", "--to", "Initech")["paths"]
    assert [edge["predicate"] for edge in path] == ["works_for", "works_for", "reports_to", "founded"]
    assert store.json("graph", "Ada Lee", "--to", "Initech", "--at", "2021")["empty"] == "no_match"
    assert store.json("graph", "Ada Lee", "--to", "Initech", "--hops", 3)["paths"] == []


@pytest.mark.parametrize("room", [1, 30, 200, 1000])
def test_context_keeps_its_three_kinds_apart_and_within_its_room(store, room):
    answer = store.json("context", "Where does Ada Lee work, and is the shelf level?", "--max-chars", room)
    texts = statements(answer["facts"]) + [row["text"] for row in answer["claims"] + answer["passages"]]
    assert 0 < sum(map(len, texts)) <= room
    if room == 1000:
        assert answer["facts"][0]["sources"][0]["source"].endswith("ada.jsonl")
        assert [answer[key][0]["kind"] for key in ("claims", "passages")] == ["claim", "passage"]


def test_a_predicate_outside_the_vocabulary_survives_and_can_be_promoted(recount, write):
    recount.ingest(write({"a.md": "Ada Lee was born in Leeds.", "b.md": "Ada Lee was born in Porto."}))
    listed = {row["name"]: row for row in recount.json("predicates")["predicates"]}
    assert (listed["other:born_in"]["facts"], listed["other:born_in"]["governed"]) == (2, False)

    recount.run("promote", "other:born_in", "--shape", "fixed")
    facts = recount.rows("facts")
    assert [(fact["predicate"], len(fact["contradicts"])) for fact in facts] == [("born_in", 1)] * 2
    recount.run("work")
    assert recount.rows("facts") == facts
    assert "already" in recount.run("promote", "born_in", status=2).stderr


def test_the_users_vocabulary_changes_what_is_believed(store):
    store.put_file("predicates.txt", b"\xef\xbb\xbfworks_for: many\r\n")
    store.run("work")
    assert [fact["holds"] for fact in store.json("facts", "--entity", "Acme")["facts"]] == ["now"]


@pytest.mark.in_folder
def test_a_fault_in_the_users_vocabulary_is_named(store):
    store.put_file("predicates.txt", "works_for: sometimes\n")
    assert "predicates.txt" in store.run("work", status=2).stderr
