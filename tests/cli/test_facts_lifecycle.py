"""Facts while their sources, their entities and their extractor change."""

import random
import re
import time
from datetime import UTC, datetime

import pytest
from conversations import chat

ADA = "Ada Lee"
JOINED = "Ada Lee joined Acme on 2020-03-01."
LEFT = "Ada Lee left Acme on 2023-06-14."


def moment():
    time.sleep(0.005)
    now = datetime.now(UTC).isoformat(timespec="milliseconds")
    time.sleep(0.005)
    return now


def changes(recount, *args):
    return [change["change"] for change in recount.json("changes", *args)["changes"]]


def test_support_counts_documents_and_not_repeats_or_copies(recount, write):
    again = chat(*[(ADA, "2021-01-05", "I work at Acme.")] * 3)
    recount.ingest(write({"a.md": JOINED, "b.jsonl": again, "copy.jsonl": again}))
    assert [fact["support"] for fact in recount.rows("facts")] == [2]


def test_each_change_of_belief_is_logged_and_can_be_read_back(recount, write):
    before = moment()
    folder = write({"joined.md": JOINED, "other.md": "Nothing here."})
    recount.ingest(folder)
    opened = moment()
    recount.ingest(write({"left.md": LEFT}))
    ended = moment()
    recount.ingest(write({"left.md": "Never mind."}))
    (folder / "joined.md").unlink()
    recount.ingest(folder)

    assert changes(recount) == ["created", "ended", "reopened", "closed"]
    assert changes(recount, "--since", ended) == ["reopened", "closed"]
    assert recount.rows("facts") == recount.json("facts", "--believed-at", before)["facts"] == []
    (first,) = recount.json("facts", "--believed-at", opened)["facts"]
    (second,) = recount.json("facts", "--entity", ADA, "--believed-at", ended)["facts"]
    assert (first["valid_to"], second["valid_to"]) == (None, "2023-06-14")
    assert first["invalidated_at"] == second["believed_from"]

    why = recount.json("why", first["id"])
    assert why["fact"]["invalidated_at"] and why["fact"]["valid_to"] is None
    assert [(one["counts"], one["claim"]["current"]) for one in why["evidence"]] == [(False, False)] * 2
    assert [row["cause"]["text"] for row in why["history"]] == [JOINED, LEFT, LEFT, JOINED]


def test_changes_can_be_read_page_by_page(recount, write):
    recount.ingest(write({"a.md": " ".join(f"Ada Lee uses Tool {n}." for n in range(5))}))
    first = recount.json("changes", "-k", 3)
    rest = recount.json("changes", "--since", first["changes"][-1]["id"])
    assert (first["truncated"], rest["truncated"]) == (True, False)
    assert len({change["fact"]["id"] for change in first["changes"] + rest["changes"]}) == 5
    assert changes(recount, "--entity", "Tool 3") == ["created"]


def test_a_section_that_moves_between_files_changes_no_belief(recount, write):
    recount.ingest(write({"a.md": f"# A\n\nKilns.\n\n## Work\n\n{JOINED}", "b.md": "# B\n\nGlazes."}))
    before = recount.rows("facts")
    recount.ingest(write({"a.md": "# A\n\nKilns.", "b.md": f"# B\n\nGlazes.\n\n## Work\n\n{JOINED}"}))
    assert recount.rows("facts") == before
    assert changes(recount) == ["created"]
    counting = [one for one in recount.json("why", before[0]["id"])["evidence"] if one["counts"]]
    assert [one["claim"]["source"][-4:] for one in counting] == ["b.md"]


def test_facts_wait_for_their_stage_and_answers_say_so(recount, write):
    assert recount.json("facts")["empty"] == "not_processed"
    assert recount.ingest(write({"a.md": JOINED}), "--through", "claims")["pending"]["facts"] == 1
    assert recount.json("facts")["empty"] == "not_processed"
    assert [job["stage"] for job in recount.listed("work")] == ["facts", "skills"]
    assert recount.json("work")["facts"]["new"] == 1
    assert recount.json("facts", "zebra")["empty"] == "no_match"


def test_a_note_gives_its_facts_at_once_and_a_later_one_updates_them(recount):
    recount.run("remember", "I live in Porto.")
    recount.run("remember", "I live in Leeds.")
    facts = recount.json("facts", "--entity", "me")["facts"]
    assert [(fact["object"]["name"], fact["holds"]) for fact in facts] == [
        ("Leeds", "now"),
        ("Porto", "past"),
    ]


PEOPLE = ["Ada Lee", "Ben Osei", "Cy Dunn"]
TOOLS = ["Blender", "Krita", "Inkscape", "Darktable"]


class World:
    """Changes a store at random, and keeps its own account of what should count."""

    def __init__(self, recount, write, rng):
        self.recount, self.write, self.rng = recount, write, rng
        self.folder = write({"empty.md": "Kilns."})
        self.texts, self.withdrawn, self.merged = {}, set(), {}

    def sentence(self):
        who, year = self.rng.choice(PEOPLE), self.rng.randrange(2010, 2020)
        job = f"{self.rng.choice(['joined', 'left'])} {self.rng.choice(['Acme', 'Globex'])} in {year}"
        return f"{who} {self.rng.choice([job, f'uses {self.rng.choice(TOOLS)}'])}."

    def edit(self):
        name = f"{self.rng.randrange(5)}.md"
        fresh = " ".join(self.sentence() for _ in range(self.rng.randrange(1, 5)))
        text = self.rng.choice([fresh, fresh, *list(self.texts.values())[:1]])
        if text != self.texts.get(name):
            self.texts[name] = text
            self.withdrawn.discard(name)
        self.recount.ingest(self.write({name: text}))

    def some_file(self):
        return self.rng.choice(sorted(set(self.texts) - self.withdrawn) or [None])

    def delete(self):
        if name := self.some_file():
            (self.folder / name).unlink()
            del self.texts[name]
            self.recount.ingest(self.folder, "--yes")

    def withdraw(self):
        if name := self.some_file():
            self.recount.run("withdraw", self.folder / name)
            self.withdrawn.add(name)

    def merge(self):
        ids = {entity["name"]: entity["id"] for entity in self.recount.rows("entities")}
        group = [name for name in self.rng.choice([PEOPLE, TOOLS]) if name in ids]
        if len(group) > 1:
            one, other = self.rng.sample(group, 2)
            self.recount.run("merge", ids[one], ids[other])
            survivors = {entity["name"] for entity in self.recount.rows("entities")}
            gone, kept = (other, one) if one in survivors else (one, other)
            self.merged[gone] = (kept, ids[gone])

    def unmerge(self):
        if self.merged:
            self.recount.run("unmerge", self.merged.pop(self.rng.choice(sorted(self.merged)))[1])

    def root(self, name):
        return self.root(self.merged[name][0]) if name in self.merged else name

    def recount_uses(self):
        support = {}
        for name, text in self.texts.items():
            for who, tool in re.findall(r"(\w+ \w+) uses (\w+)", text) if name not in self.withdrawn else []:
                support.setdefault((self.root(who), self.root(tool)), set()).add(text)
        return {pair: len(texts) for pair, texts in support.items()}


@pytest.mark.parametrize("seed", range(4))
def test_after_any_changes_counts_equal_a_recount_and_rebuild_changes_nothing(recount, write, seed):
    rng = random.Random(seed)
    world = World(recount, write, rng)
    steps = [world.edit] * 4 + [world.delete, world.withdraw, world.merge, world.merge, world.unmerge]
    for step in [world.edit] * 3 + rng.choices(steps, k=22):
        step()
        uses = recount.rows("facts", "--where", "predicate=uses")
        assert {
            (f["subject"]["name"], f["object"]["name"]): f["support"] for f in uses
        } == world.recount_uses()
        if rng.random() < 0.3:
            before = [recount.rows("facts"), recount.rows("entities")]
            assert recount.json("rebuild")["changed"] == 0
            assert [recount.rows("facts"), recount.rows("entities")] == before
    assert recount.json("check")["problems"] == []


def test_rebuild_mends_what_check_finds(recount, write):
    recount.ingest(write({"a.md": JOINED, "b.md": LEFT, "c.md": "Ben Osei uses Krita."}))
    before = [fact | {"believed_from": None} for fact in recount.rows("facts")]
    recount.sql("UPDATE facts SET support = 7; DELETE FROM facts WHERE predicate = 'uses'")
    assert "rebuild" in recount.run("check", status=1).stdout
    assert recount.json("rebuild")["changed"] == 2
    assert [fact | {"believed_from": None} for fact in recount.rows("facts")] == before
    recount.run("check")
