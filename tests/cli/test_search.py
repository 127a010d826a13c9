"""Search as people type it: words, names, filters, budgets, and what the answer shows."""

import json
import os
import pty
import re
import subprocess
from pathlib import Path

import pytest
from conftest import Recount

WORDS = {
    "stem.md": "She was glazing bowls all evening.",
    "irregular.md": "The children bought brushes.",
    "french.md": "Le café de Zoé ferme à midi.",
    "russian.md": "Обжиг закончился вечером.",
    "chinese.md": "我们明天在北京大学讨论陶瓷窑的温度。",
    "japanese.md": "東京で陶芸のワークショップに参加しました。",
    "korean.md": "어제 도자기를 구웠습니다.",
    "cpp.md": "The scheduler is written in C++ today.",
    "sharp.md": "The scheduler is written in C# today.",
    "plain.md": "The scheduler is written in C today.",
    "identifiers.md": "Call parse_header() before readTempSensor; mail wren@example.org on error E-4711.",
    "apart.md": "The header is hard to parse. Ask wren for an example of an org chart, room 4711, wing E.",
    "phrase.md": "Red clay is cheap.",
    "scattered.md": "The clay is red, and the clay is red again.",
    "hamlet.md": "To be or not to be.",
    "coloured.log": "09:12 \x1b[1;31mthermocouple\x1b[0m fault",
}
FIELDS = {
    "a.md": "---\ndate: 2023-12-31\nauthor: Ada\ntags: [Glaze, kiln]\n---\nkettle alpha",
    "b.md": "---\ndate: 2024-01-01\nauthor: Bo\ntags: [kiln]\n---\nkettle beta",
    "old/c.md": "---\ndate: 2024-02-10\nauthor: Ada\n---\nkettle gamma",
    "2024-03-01-d.txt": "kettle delta",
}


def chat(*turns):
    return "".join(json.dumps(turn) + "\n" for turn in turns)


def store_of(tmp_path_factory, files):
    """A store that the tests of this file share, and only read."""
    folder = tmp_path_factory.mktemp("search")
    for name, text in files.items():
        (folder / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "in" / name).write_text(text, encoding="utf-8")
    recount = Recount(folder / "store")
    recount.ingest(folder / "in")
    return recount


@pytest.fixture(scope="module")
def words(tmp_path_factory):
    return store_of(tmp_path_factory, WORDS)


@pytest.fixture(scope="module")
def fields(tmp_path_factory):
    return store_of(tmp_path_factory, FIELDS)


@pytest.fixture(scope="module")
def many(tmp_path_factory):
    """Each passage has 19 characters, and 22 bytes."""
    return store_of(tmp_path_factory, {f"n{n}.md": f"Théière numéro {n:03}." for n in range(300)})


class TestWords:
    @pytest.mark.parametrize(
        ("query", "name"),
        [
            ("glazed bowl", "stem.md"),
            ("child buys", "irregular.md"),
            ("CAFE zoe", "french.md"),
            ("обжиг", "russian.md"),
            ("北京", "chinese.md"),
            ("窑", "chinese.md"),
            ("陶芸", "japanese.md"),
            ("도자기", "korean.md"),
            ("C++", "cpp.md"),
            ("c#", "sharp.md"),
            ("C", "plain.md"),
            ("temp sensor", "identifiers.md"),
            ("readtempsensor", "identifiers.md"),
            ("parseheader", "identifiers.md"),
            ("thermocouple", "coloured.log"),
            ("what is the thermocouple for?", "coloured.log"),
        ],
    )
    def test_a_query_finds_just_its_file(self, words, query, name):
        assert words.found(query) == [name]

    @pytest.mark.parametrize("query", ["parse_header()", "parseHeader", "wren@example.org", "E-4711"])
    def test_an_identifier_ranks_above_its_scattered_parts(self, words, query):
        assert words.found(query)[:2] == ["identifiers.md", "apart.md"]

    @pytest.mark.parametrize("query", ['"red clay"', "“Red Clays”", 'cheap OR "red clay" again'])
    def test_quotes_require_a_phrase(self, words, query):
        assert sorted(words.found("red clay")) == ["phrase.md", "scattered.md"]
        assert words.found(query) == ["phrase.md"]

    @pytest.mark.parametrize("query", ["to be or not to be", '"or not to"'])
    def test_common_words_count_when_there_are_no_others(self, words, query):
        assert words.found(query)[0] == "hamlet.md"

    def test_no_punctuation_is_syntax(self, words):
        noise = [*"\"'()[]{}*^:;,.-+#%_\\/|&!?<>=@$~`", "NEAR(", "text:", "'; --", '""', "\x1b["]
        lines = [f"{mark} glazed {mark * 2} bowl" for mark in noise if '"' not in mark] + [
            'bowl AND (NOT "unclosed *'
        ]
        answers = words.run("search", "--queries", "-", input="\n".join(lines + noise)).stdout.splitlines()
        found = [[Path(hit["source"]).name for hit in json.loads(line)["results"]] for line in answers]
        assert found == [["stem.md"]] * len(lines) + [[]] * len(noise)

    def test_a_very_long_query_is_cut_with_a_note(self, words):
        answer = words.json("search", "bowl " + " ".join(f"w{n}" for n in range(3000)))
        assert [hit["text"] for hit in answer["results"]] == [WORDS["stem.md"]]
        assert "only its start" in answer["notes"][0]


class TestNames:
    def test_a_name_finds_its_file_before_a_passing_mention(self, recount, write):
        budget = "## Rent\n\n900 a month.\n\n## Clay\n\n40 a bag."
        recount.ingest(
            write({"budget-2024.md": budget, "call.md": "We spoke of the budget.", "x.md": "Tea."})
        )
        assert recount.found("budgets") == ["budget-2024.md", "call.md"]
        assert recount.found('"budget-2024.md"') == ["budget-2024.md"]
        assert recount.search("budget")[0]["text"] == "900 a month."
        assert recount.search("budget bag")[0]["text"] == "40 a bag."
        assert recount.found("budget", "--where", "file_type=txt") == []

    def test_copies_share_their_chunks_and_the_one_that_was_named_is_cited(self, recount, write):
        summary = recount.ingest(write({"budget.md": "Rent is 900.", "zoo/plan.md": "Rent is 900."}))
        assert summary["chunks"] == {"new": 1, "reused": 1}
        assert len(recount.found("rent")) == 1
        assert recount.found("budget") == ["budget.md"]
        assert recount.found("plan rent") == ["plan.md"]

    def test_a_name_that_repeats_the_text_does_not_count_twice(self, recount, write):
        files = {"wheel.md": "A wheel.", "guide.md": "Store the wheel somewhere dry, off the floor."}
        files |= {f"m{n}.md": f"Sweep the floor of room {n} at night." for n in range(8)}
        recount.ingest(write(files))
        assert recount.found("store wheel")[:2] == ["guide.md", "wheel.md"]

    def test_a_name_counts_however_many_files_share_it(self, recount, write):
        files = {f"invoice-{n}.md": f"Paid to supplier{n}." for n in range(150)}
        files |= {f"memo-{n}.md": f"Called supplier{n}." for n in range(150)}
        recount.ingest(write(files))
        for n in (0, 42, 99, 149):
            assert recount.found(f"invoice supplier{n}")[0] == f"invoice-{n}.md"
        assert len(recount.found("invoice", "-k", 1000)) == 150

    def test_a_name_comes_and_goes_with_its_file(self, recount, write):
        root = write({"budget.md": "Rent is 900.", "other.md": "Tea."})
        recount.ingest(root)
        for old, new in [("budget", "costs"), ("costs", "budget")]:
            (root / f"{old}.md").rename(root / f"{new}.md")
            recount.ingest(root)
            assert (recount.found(old), recount.found(new)) == ([], [f"{new}.md"])
        recount.run("check")


class TestFilters:
    @pytest.mark.parametrize(
        ("options", "expected"),
        [
            ("--where author=ada", "alpha gamma"),
            ("--where AUTHOR=Ada --where author=bo", "alpha beta gamma"),
            ("--where author=ada --where tags=kiln", "alpha"),
            ("--where tags=glaze", "alpha"),
            ("--where tags=gla", ""),
            ("--where file_type=.TXT", "delta"),
            ("--where family=generic --where role=owner", "alpha beta delta gamma"),
            ("--where speaker=ada", ""),
            ("--after 2024-01-01", "beta delta gamma"),
            ("--before 2024-01-01", "alpha"),
            ("--after 2024 --before 2024-03", "beta gamma"),
            ("--after 10.2.2024 --where author=ada", "gamma"),
        ],
    )
    def test_they_choose_among_the_matches(self, fields, options, expected):
        assert (
            " ".join(sorted(hit["text"][7:] for hit in fields.search("kettle", *options.split()))) == expected
        )

    def test_source_is_a_prefix(self, fields):
        assert fields.found("kettle", "--where", f"source={fields.store.parent}/in/old") == ["c.md"]

    @pytest.mark.parametrize(
        ("options", "message"),
        [
            ("--where autor=Ada", 'Did you mean "author"?'),
            ("--where author", "KEY=VALUE"),
            ("--where role=boss", "Choose from: owner"),
            ("--after 03/05/2024", "could mean two"),
            ("-k 0", "above zero"),
            ("--by magic", "hybrid"),
        ],
    )
    def test_a_mistake_is_wrong_usage_with_its_remedy(self, fields, options, message):
        assert message in fields.run("search", "kettle", *options.split(), status=2).stderr

    @pytest.mark.parametrize("zone", ["Asia/Tokyo", "America/Denver"])
    def test_a_date_is_the_day_that_the_result_shows(self, recount, write, zone):
        notes = {"early.md": "2024-03-05", "late.md": "2024-03-05 23:30", "next.md": "2024-03-06"}
        files = {name: f"---\ndate: {date}\n---\nkettle {name}" for name, date in notes.items()}
        recount.ingest(write(files), "--timezone", zone)
        that_day = ("--after", "2024-03-05", "--before", "2024-03-06")
        assert sorted(recount.found("kettle", *that_day)) == ["early.md", "late.md"]
        assert len(recount.json("list", "documents", *that_day)["documents"]) == 2

    def test_a_time_with_an_offset_is_an_instant(self, recount, write):
        recount.ingest(write({"a.md": "---\ndate: 2024-03-05T01:00+09:00\n---\nkettle"}))
        assert recount.found("kettle", "--before", "2024-03-04T16:01Z") == ["a.md"]
        assert recount.found("kettle", "--before", "2024-03-04T16:00Z") == []

    def test_they_apply_before_the_best_are_cut(self, recount, write):
        files = {f"n{n}.md": f"---\ndate: 2024-01-05\n---\nkettle kettle number{n}" for n in range(450)}
        files["rare.md"] = (
            "---\ndate: 2019-04-02\nshelf: top\n---\nOne kettle among many much longer remarks."
        )
        recount.ingest(write(files))
        assert "rare.md" not in recount.found("kettle", "-k", 450)
        assert recount.found("kettle", "-k", 1, "--before", "2020") == ["rare.md"]
        assert recount.found("kettle", "-k", 1, "--where", "shelf=top") == ["rare.md"]

    def test_a_filter_chooses_which_copy_is_cited(self, recount, write):
        root = write({"a/x.md": "The kettle.", "b/y.md": "The kettle."})
        recount.ingest(root)
        for folder, name in [("a", "x.md"), ("b", "y.md")]:
            assert recount.found("kettle", "--where", f"source={root / folder}") == [name]


class TestConversations:
    @pytest.mark.parametrize("role", ["tool", "system", "thinking"])
    def test_backstage_turns_appear_only_when_asked_for(self, recount, write, role):
        turns = chat({"role": "user", "text": "Is the kettle on?"}, {"role": role, "text": "kettle=off"})
        recount.ingest(write({"agent.jsonl": turns}))
        assert [hit["roles"] for hit in recount.search("kettle")] == [["owner"]]
        assert [hit["roles"] for hit in recount.search("agent")] == [["owner"]]
        assert [hit["roles"] for hit in recount.search("kettle", "--where", f"role={role}")] == [[role]]

    def test_speakers_and_dates_are_those_of_each_passage(self, recount, write):
        turns = chat(
            {"speaker": "Zoé", "time": "2024-01-05T10:00Z", "text": "The kettle broke."},
            {"speaker": "Bo", "time": "2024-06-05T10:00Z", "text": "A new kettle came."},
        )
        recount.ingest(write({"talk.jsonl": turns}), "--owner", "bo")
        for options in (["--where", "speaker=BO"], ["--where", "role=owner"], ["--after", "2024-02"]):
            assert [hit["text"] for hit in recount.search("kettle", *options)] == ["Bo: A new kettle came."]
        assert recount.search("kettle in January")[0]["speakers"] == ["Zoé"]

    def test_an_answer_gains_from_the_question_before_it(self, recount, write):
        padding = " Well then." * 32
        talk = chat(
            {"speaker": "Ada", "text": "Where was your holiday trip?" + padding},
            {"speaker": "Bo", "text": "A trip to Lisbon, a long way off." + padding},
        )
        recount.ingest(write({"talk.jsonl": talk, "fuse.md": "A fuse may trip."}))
        assert [hit["text"][:6] for hit in recount.search("holiday trip")] == ["Ada: W", "Bo: A ", "A fuse"]

    def test_words_of_a_query_in_turns_next_to_each_other_count_together(self, recount, write):
        def talk(first, second, padding):
            return chat(
                {"speaker": "Ada", "text": first + padding}, {"speaker": "Bo", "text": second + padding}
            )

        # The others are shorter, so each would win by its own words.
        recount.ingest(
            write(
                {
                    "both.jsonl": talk("The kiln is hot.", "Which glaze is it?", " Well then." * 33),
                    "one.jsonl": talk("The glaze is dry.", "Good.", " Now then." * 29),
                    "other.jsonl": talk("The kiln is cold.", "Fine.", " So then." * 31),
                }
            )
        )
        assert recount.found("kiln glaze")[:2] == ["both.jsonl", "both.jsonl"]

    def test_what_a_named_speaker_says_comes_before_what_is_said_to_them(self, recount, write):
        talk = chat(
            {"speaker": "Ada Holt", "time": "2024-01-05T10:00Z", "text": "I sold my old bicycle at last."},
            {"speaker": "Bo", "time": "2024-01-09T10:00Z", "text": "Ada, a bicycle!"},
        )
        recount.ingest(write({"talk.jsonl": talk}))
        assert [hit["speakers"] for hit in recount.search("bicycle")] == [["Bo"], ["Ada Holt"]]
        assert [hit["speakers"] for hit in recount.search("Ada's bicycle")] == [["Ada Holt"], ["Bo"]]

    def test_a_common_word_names_no_speaker(self, recount, write):
        talk = chat(
            {"speaker": "Bill", "time": "2024-01-05T10:00Z", "text": "The electricity was off at the gym."},
            {"speaker": "Bo", "time": "2024-01-09T10:00Z", "text": "The electricity bill came."},
        )
        recount.ingest(write({"talk.jsonl": talk}))
        assert [hit["speakers"] for hit in recount.search("electricity bill")] == [["Bo"], ["Bill"]]

    def test_turns_of_a_few_sentences_stand_alone_and_a_long_one_is_cut_less(self, recount, write):
        few = "The kiln is firing well today, and I think that the glaze will hold. " * 2
        turns = [{"speaker": "Ada", "text": f"{n}. {few}"} for n in range(6)]
        recount.ingest(write({"talk.jsonl": chat(*turns, {"speaker": "Bo", "text": few * 8})}))
        passages = recount.rows("passages")
        assert [row["text"].count("Ada:") for row in passages[:6]] == [1] * 6
        assert max(len(row["text"]) for row in passages[6:]) > 2 * len(few)


class TestHowMuch:
    @pytest.mark.parametrize(
        ("options", "count", "truncated"),
        [
            ("", 10, True),
            ("-k 299", 299, True),
            ("-k 300", 300, False),
            ("--max-chars 4750", 250, True),
            ("--max-chars 4749", 249, True),
            ("--max-chars 4750 -k 3", 3, True),
            ("--max-chars 100000", 300, False),
        ],
    )
    def test_k_and_characters_bound_the_results(self, many, options, count, truncated):
        answer = many.json("search", "theiere", *options.split())
        assert (len(answer["results"]), answer["truncated"], answer["empty"]) == (count, truncated, None)

    def test_a_passage_that_is_too_long_is_cut_to_its_matches(self, recount, write):
        text = "# Été\n\n" + "Rien à dire ici. " * 20 + "The kettle boiled over. " + "Rien à dire ici. " * 5
        recount.ingest(write({"a.md": text}))
        [hit] = recount.search("kettle", "--max-chars", 30)
        assert hit["text"].startswith("The kettle boiled over.")
        assert len(hit["text"]) <= 30
        assert text.encode()[hit["start"] : hit["end"]] == hit["text"].encode()

    def test_diverse_prefers_what_has_not_been_said(self, recount, write):
        files = {f"same{n}.md": f"The kettle, the kettle boils water for tea, note {n}." for n in range(5)}
        recount.ingest(write(files | {"odd.md": "A kettle drum sounds in the orchestra's last movement."}))
        assert recount.found("kettle")[-1] == "odd.md"
        assert recount.found("kettle", "--diverse")[:2] == [recount.found("kettle")[0], "odd.md"]

    def test_queries_get_an_answer_a_line(self, words, write):
        listing = write({"queries.txt": "\ufeffglazed\r\n\r\nzebra\r\n北京"}) / "queries.txt"
        answers = [json.loads(line) for line in words.run("search", "--queries", listing).stdout.splitlines()]
        assert [answer["empty"] for answer in answers] == [None, "no_match", "no_match", None]
        assert answers[3] == words.json("search", "北京")
        assert "either" in words.run("search", "glazed", "--queries", listing, status=2).stderr


class TestMeaning:
    def test_it_works_under_filters_and_phrases_and_while_some_vectors_wait(self, recount, write):
        recount.settings = {}
        root = write(
            {"cat.md": "Our cat eats only tuna.", "dog.txt": "The dog likes bones.", "tax.md": "Pay tax."}
        )
        recount.ingest(root)
        assert recount.found("feline diet", "--by", "meaning")[0] == "cat.md"
        assert recount.found("feline diet", "--where", "file_type=txt") == ["dog.txt"]
        assert recount.found('feline "pay tax"', "--by", "meaning") == ["tax.md"]
        assert recount.found("tuna", "--diverse")[0] == "cat.md"

        recount.ingest(write({"new.md": "Order E-4711 came."}), "--through", "index")
        answer = recount.json("search", "E-4711")
        assert (answer["results"][0]["title"], answer["pending"]["embed"]) == ("new", 1)


class TestAnswers:
    def test_an_empty_one_says_why(self, recount, write):
        answer = recount.json("search", "kettle")
        assert (answer["empty"], answer["results"]) == ("not_processed", [])
        assert "recount ingest" in answer["notes"][0]
        assert not recount.exists()

        recount.settings = {}
        recount.ingest(write({"a.md": "The kettle."}), "--through", "index")
        assert recount.json("search", "zebra")["empty"] == "no_match"
        answer = recount.json("search", "kettle", "--by", "meaning")
        assert (answer["empty"], answer["pending"]["embed"]) == ("not_processed", 1)
        assert "recount work" in recount.run("search", "kettle").stderr

    def test_a_result_is_an_exact_slice_with_its_matches(self, recount, write):
        recount.ingest(write({"a.md": "# Café\n\n## Día\n\nZoé's théière and two Kettles.\n"}))
        [hit] = recount.search("kettle theiere")
        [document] = recount.rows("documents")
        assert document["markdown"].encode()[hit["start"] : hit["end"]].decode() == hit["text"]
        assert (hit["document"], hit["title"], hit["section"]) == (document["id"], "Café", ["Café", "Día"])
        assert [hit["text"].encode()[a:b].decode() for a, b in hit["matches"]] == ["théière", "Kettles"]
        assert recount.json("show", hit["id"])["text"] == hit["text"]

    def test_a_terminal_shows_a_highlighted_snippet_with_its_source(self, recount, write):
        text = "# Diary\n\n## Monday\n\n" + "Nothing much happened. " * 22 + "Then the kettles boiled."
        root = write({"2024-03-04.md": text})
        recount.ingest(root)
        reader, writer = pty.openpty()
        environment = os.environ | {"TERM": "xterm", "NO_COLOR": ""}
        subprocess.run(
            recount.argv("search", "kettle"), stdout=writer, env=environment, check=True, timeout=60
        )
        os.close(writer)
        shown = b""
        while b"psg_" not in shown:
            shown += os.read(reader, 4096)
        os.close(reader)
        assert b"\x1b[1;33mkettles\x1b[0m" in shown
        plain = re.sub(r"\x1b\[[\d;]*m", "", shown.decode())
        assert re.search(r"1\. Diary . Monday  2024-03-04\s+… ", plain)
        assert str(root / "2024-03-04.md") in plain
        assert "\x1b" not in recount.run("search", "kettle").stdout

    def test_control_characters_never_reach_the_terminal_raw(self, recount, write):
        codes = "\x1b]0;owned\x07\x1b[2J\x9b\u202e\x08"
        recount.ingest(write({f"a{codes}.md": f"# Title{codes}\n\n## Part{codes}\n\nA kettle {codes} here."}))
        [hit] = recount.search("kettle")
        assert codes in hit["text"]
        for args in (["search", "kettle"], ["show", hit["id"]]):
            done = recount.run(*args)
            assert "kettle" in done.stdout
            assert not re.search("[\x1b\x07\x9b\u202e\x08]", done.stdout + done.stderr)
        assert not re.search("[\x1b\x07\x9b\x08]", recount.run("search", f"kettle {codes}", "--json").stdout)


@pytest.mark.parametrize("word", ["glazing", "studies", "Straße", "cafés", "running"])
def test_a_word_is_found_all_the_while_it_is_typed(recount, write, word):
    recount.ingest(write({"a.md": f"We talked of {word} today.", "b.md": "Nothing else."}))
    for length in range(2, len(word) + 1):
        [result] = recount.search(word[:length], "--prefix")
        assert [result["text"].encode()[start:end].decode() for start, end in result["matches"]] == [word]


def test_a_finished_last_word_ranks_as_without_prefix(recount, write):
    recount.ingest(
        write({"a.md": "The kiln and the glaze.", "b.md": "The glaze crawled.", "c.md": "A kiln."})
    )
    assert recount.search("glaze crawl kiln", "--prefix") == recount.search("glaze crawl kiln")


def test_only_the_last_unquoted_word_is_a_prefix(recount, write):
    recount.ingest(write({"a.md": "A zeppelin.", "b.md": "A harbour."}))
    assert recount.found("zepp harb", "--prefix") == ["b.md"]
    assert recount.found('"zepp"', "--prefix") == recount.found("zepp") == []


def test_sources_and_speakers_are_listed_as_filters_take_them(recount, write):
    turns = '{"speaker": "Ada", "text": "Hello."}\n'
    files = {"chats/a.jsonl": turns, "chats/old/b.jsonl": turns.replace("Ada", "Ben"), "c.md": "Hi."}
    recount.ingest(write(files), "--import-prefix", "home")
    recount.ingest(write({"d.md": "Ho."}, "other"), "--import-prefix", "home-2")
    assert recount.listed("sources") == [
        {"name": "home", "documents": 3},
        {"name": "home-2", "documents": 1},
        {"name": "home/chats/", "documents": 2},
    ]
    recount.run("withdraw", recount.listed("documents", "--where", "speaker=ben")[0]["id"])
    assert recount.listed("speakers") == [{"name": "Ada", "passages": 1}]
    assert recount.run("list", "speakers").stdout == "Ada  1 passage\n"
    recount.run("list", "speakers", "--after", "2020", status=2)
