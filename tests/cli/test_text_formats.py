"""Markdown, plain text, source code and JSON Lines conversations."""

import json

import pytest

NOTE = "---\ntitle: Firing 41\ndate: 2024-03-09\ntags: [kiln, glaze]\nkiln:\n  cone: 6\n---\n"
NOTE += "## Load\n\nCafé mugs.\n"


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def spoken(answer):
    return [(turn["speaker"], turn["role"], turn["text"]) for turn in answer["turns"]]


class TestMarkdown:
    def test_front_matter_becomes_metadata(self, convert):
        answer = convert("a.md", NOTE)
        assert answer["markdown"] == "## Load\n\nCafé mugs.\n"
        assert (answer["title"], answer["time"]) == ("Firing 41", "2024-03-09T00:00:00Z")
        assert answer["time_source"] == "front_matter"
        assert (answer["metadata"]["tags"], answer["metadata"]["kiln.cone"]) == (["kiln", "glaze"], 6)

    @pytest.mark.parametrize(
        "saved",
        [
            NOTE.replace("\n", "\r\n"),
            NOTE.replace("\n", "\r"),
            NOTE.encode("utf-8-sig"),
            NOTE.encode("utf-16"),
            "\n\n" + NOTE.replace("---\n", "--- \n"),
            NOTE.replace("title", "Title").replace("date: 2024-03-09", "Date: 9 March 2024"),
        ],
    )
    def test_however_it_was_saved(self, convert, saved):
        answer = convert("A.MD", saved)
        assert (answer["title"], answer["time"][:10]) == ("Firing 41", "2024-03-09")
        assert (answer["markdown"], answer["warnings"]) == ("## Load\n\nCafé mugs.\n", [])

    @pytest.mark.parametrize(
        ("text", "warning"),
        [
            ("---\ntitle: Kilns: a history\n---\nText.\n", "not valid YAML (line 2"),
            ("---\ntitle: Kilns\nText.\n", "no closing"),
            ("---\na: &a [*a]\n---\nText.\n", "nests too deeply"),
        ],
    )
    def test_broken_front_matter_is_kept_as_text_with_a_warning(self, convert, text, warning):
        answer = convert("a.md", text)
        assert answer["markdown"] == text
        assert warning in answer["warnings"][0]

    def test_an_ambiguous_date_is_not_guessed(self, convert):
        answer = convert("a.md", "---\ndate: 03/05/2024\n---\nText.")
        assert answer["time_source"] != "front_matter"
        assert "03/05/2024" in answer["warnings"][0]

    @pytest.mark.parametrize(
        "text", ["---\nA paragraph between rules.\n---\nMore.\n", "---\ntitle: Only this\n---\n"]
    )
    def test_no_words_are_lost_to_front_matter(self, convert, text):
        answer = convert("a.md", text)
        assert (answer["markdown"], answer["warnings"]) == (text, [])

    @pytest.mark.parametrize(
        ("text", "title"),
        [
            ("```sh\n# a comment\n```\n\n# The **real** [title](x.md) #\n", "The real title"),
            ("Underlined\n==========\n\nText.", "Underlined"),
            ("# _In italics_\n\nText.", "In italics"),
            ("# C#\n\nText.", "C#"),
            ("# `__init__` and *args\n\nText.", "__init__ and *args"),
            ("## Only a section\n\nText.", "my note"),
        ],
    )
    def test_the_title_is_the_first_top_heading_or_the_name(self, recount, write, text, title):
        recount.ingest(write({"my note.md": text}))
        assert recount.rows("documents")[0]["title"] == title

    def test_a_date_comes_from_front_matter_then_the_name_then_the_file(self, recount, write):
        recount.ingest(write({"2020-01-02 a.md": NOTE, "b_20200102.md": "Bowls.", "c.md": "Cups."}))
        documents = recount.rows("documents")
        assert [row["time_source"] for row in documents] == ["front_matter", "file_name", "modified"]
        contexts = [row["context"] for row in recount.rows("passages")]
        assert contexts == ["Firing 41 > Load\n9 March 2024", "2 January 2020", ""]

    def test_a_long_file_keeps_its_text_and_sections_across_parts(self, recount, write):
        text = "# Log\n\n## Ünë\n\n" + "".join(
            f"Entry {n} says that all is well here.\n\n" for n in range(16000)
        )
        recount.ingest(write({"log.md": text}))
        [hit] = recount.search("15999")
        assert recount.rows("documents")[0]["markdown"] == text
        assert hit["section"] == ["Log", "Ünë"]
        assert text.encode()[hit["start"] : hit["end"]].decode() == hit["text"]


class TestText:
    def test_nothing_in_it_opens_a_fence_or_a_marked_heading(self, convert):
        assert convert("a.txt", "# of mugs: 4\n```\nrest\n")["markdown"] == "\\# of mugs: 4\n\\```\nrest\n"

    def test_an_unknown_kind_of_file_is_text_if_it_reads_as_text(self, recount, write):
        outcomes = recount.outcomes(write({"NOTES": "Words.", "a.xyz": "More.", "b.xyz": bytes(range(256))}))
        statuses = {name: entry["status"] for name, entry in outcomes.items()}
        assert statuses == {"NOTES": "processed", "a.xyz": "processed", "b.xyz": "delayed"}

    def test_binary_data_under_a_text_name_fails_with_the_cause(self, recount, write):
        outcomes = recount.outcomes(write({"a.txt": bytes(range(256)) * 4, "b.txt": "Fine."}), status=3)
        assert "binary" in outcomes["a.txt"]["reason"]
        assert recount.found("fine") == ["b.txt"]

    def test_another_charset_gets_a_warning_that_names_the_setting(self, convert):
        assert "convert.charset" in convert("a.txt", b"caf\xe9 noir")["warnings"][0]
        answer = convert("a.txt", b"caf\xe9 noir", "--set", "convert.charset=windows-1252")
        assert (answer["markdown"], answer["warnings"]) == ("café noir", [])

    def test_one_enormous_line_is_kept_whole(self, convert):
        text = "théière " * 100_000
        assert convert("a.txt", text)["markdown"] == text


class TestCode:
    @pytest.mark.parametrize(
        ("name", "text", "language"),
        [
            ("a.py", "# comment\nif x:\n    y()", "python"),
            ("CMakeLists.txt", "project(x)", "cmake"),
            ("tool", "#!/usr/bin/env python3.12\nprint()", "python"),
        ],
    )
    def test_it_is_fenced_with_its_language(self, convert, name, text, language):
        answer = convert(name, text)
        assert answer["markdown"] == f"```{language}\n{text}\n```\n"
        assert answer["metadata"] == {"language": language}

    def test_its_own_backticks_do_not_end_the_fence(self, convert):
        assert convert("a.py", "'''\n```\n'''")["markdown"] == "````python\n'''\n```\n'''\n````\n"

    def test_vendored_code_is_not_the_owners(self, recount, write):
        recount.ingest(write({"mine.js": "kettle(1)", "vendor/a.js": "kettle(2)", "b.min.js": "kettle(3)"}))
        assert recount.found("kettle", "--where", "role=owner") == ["mine.js"]


class TestConversations:
    def test_turns_stand_under_their_days_with_exact_spans(self, convert):
        answer = convert(
            "a.jsonl",
            lines(
                {"speaker": "Zoé", "time": "2024-03-05T23:30:00-05:00", "text": "Hi *there*"},
                {"speaker": "Bo", "time": "2024-03-06T08:00:00Z", "text": "# One\n\nTwo"},
            ),
        )
        assert answer["markdown"] == "## 2024-03-05\n\nZoé: Hi *there*\n\n## 2024-03-06\n\nBo: # One\n\nTwo\n"
        assert spoken(answer) == [("Zoé", "other", "Hi *there*"), ("Bo", "other", "# One\n\nTwo")]
        assert answer["time"] == answer["turns"][0]["time"] == "2024-03-05T23:30:00-05:00"
        for turn in answer["turns"]:
            assert answer["markdown"].encode()[turn["start"] : turn["end"]].decode() == turn["text"]

    def test_the_spellings_of_chat_apis_are_read(self, convert):
        answer = convert(
            "a.ndjson",
            lines(
                {"Role": "USER", "Content": "Hello", "timestamp": 1709629920},
                {"role": "model", "content": [{"type": "text", "text": "Hi"}], "time": 1709629920000},
                {"role": "Interviewer", "text": "Go on", "time": "5 March 2024 9:12 am"},
            ),
        )
        assert [turn[1:] for turn in spoken(answer)] == [
            ("owner", "Hello"),
            ("assistant", "Hi"),
            ("other", "Go on"),
        ]
        assert {turn["time"] for turn in answer["turns"]} == {"2024-03-05T09:12:00Z"}

    def test_a_bad_line_is_kept_and_named(self, convert):
        good = lines({"speaker": "Bo", "text": "Hi"})
        late = lines({"speaker": "Bo", "text": "Bye", "time": "03/05/2024"})
        answer = convert(
            "a.jsonl", good + '\n{"speaker": "Bo", "text": "cut of\n' + lines({"note": "x"}) + late
        )
        assert [turn["text"] for turn in answer["turns"]] == ["Hi", "Bye"]
        assert "cut of" in answer["markdown"]
        for warning, words in zip(answer["warnings"], ["Line 3", "Line 4", "on line 5"], strict=True):
            assert words in warning

    def test_records_that_are_no_conversation_stay_searchable(self, recount, write):
        recount.ingest(write({"a.jsonl": lines({"part": "thermocouple", "price": 12})}))
        assert [hit["speakers"] for hit in recount.search("thermocouple")] == [[]]

    def test_the_rest_of_a_long_turn_has_its_speaker_in_context(self, recount, write):
        text = " ".join(f"This is sentence {n}." for n in range(100))
        recount.ingest(write({"a.jsonl": lines({"speaker": "Bo", "text": text})}))
        first, *rest = recount.rows("passages")
        assert first["text"].startswith("Bo: This")
        assert {(row["context"], row["text"][:4], row["text"][-1]) for row in rest} == {("Bo", "This", ".")}


@pytest.mark.parametrize("name", ["a.md", "a.ipynb"])
def test_the_bytes_of_an_embedded_picture_are_not_text(convert, name):
    text = "A ![mug](data:image/png;base64,{}) and `data:text/plain;base64,aGk=`.\n"
    source = text.format("iVBO" * 50_000)
    notebook = json.dumps({"cells": [{"cell_type": "markdown", "source": source}]})
    assert convert(name, source if name == "a.md" else notebook)["markdown"] == text.format("")


def test_an_empty_file_is_skipped_whatever_its_name(recount, write):
    recount.ingest(write(dict.fromkeys(["a.pdf", "a.ipynb", "a.docx", "a.csv"], "")))
    assert [material["status"] for material in recount.listed("materials")] == ["skipped"] * 4
