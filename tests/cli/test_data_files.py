"""JSON, JSON Lines, XML, feeds and notebooks."""

import json
import random
import re

import pytest

POTS = [{"name": "mug", "size": {"cm": 9}, "tags": ["blue", "tall"]}, {"name": "bowl", "sold": True}]
POTS_TABLE = """| name | size.cm | tags | sold |
| --- | --- | --- | --- |
| mug | 9 | blue, tall |  |
| bowl |  |  | true |
"""


def lines_of(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def test_records_are_a_table(convert):
    assert convert("a.json", json.dumps(POTS))["markdown"] == POTS_TABLE
    assert convert("a.jsonl", lines_of(POTS))["markdown"] == POTS_TABLE
    assert convert("a.json", lines_of(POTS))["markdown"] == POTS_TABLE
    assert convert("a.jsonl", json.dumps(POTS, indent=1))["markdown"] == POTS_TABLE


def test_nested_values_are_lists_with_numbers_as_written(convert):
    text = '{"id": 123456789012345678901234, "kiln": {"cone": 6.10, "log": [], "note": "a\\u0000\\n# b"},'
    markdown = convert("a.json", text + f'"pots": {json.dumps(POTS)}}}')["markdown"]
    head = "- id: 123456789012345678901234\n- kiln\n    - cone: 6.10\n    - log: []\n    - note: a"
    assert markdown.startswith(head)
    assert "\\# b" in markdown
    assert markdown.endswith("## pots\n\n" + POTS_TABLE)


def random_value(rng, words, depth):
    kind = rng.randrange(4) if depth else 0
    if kind == 0:
        words.append(f"w{len(words)}")
        return words[-1] + " pad" * rng.choice([0, 0, 0, 60])
    items = [random_value(rng, words, depth - 1) for _ in range(rng.choice([0, 1, 3, 8]))]
    return items if kind == 1 else {f"k{n}": item for n, item in enumerate(items)}


def as_xml(value, name="root"):
    if isinstance(value, str):
        return f"<{name}>{value}</{name}>"
    pairs = value.items() if isinstance(value, dict) else (("li", item) for item in value)
    return f"<{name}>\n{''.join(as_xml(item, key) for key, item in pairs)}</{name}>"


@pytest.mark.parametrize("count", [3, 1500])
@pytest.mark.parametrize("seed", range(3))
def test_every_value_is_kept_exactly_once(convert, seed, count):
    rng, words = random.Random(seed), []
    data = {name: [random_value(rng, words, 4) for _ in range(count)] for name in ("first", "second")}
    data = {"head": random_value(rng, words, 0), "body": data, "tail": random_value(rng, words, 0)}
    for name, text in (("a.json", json.dumps(data)), ("a.xml", as_xml(data))):
        assert sorted(re.findall(r"w\d+", convert(name, text)["markdown"])) == sorted(words)


def test_json_with_comments_is_kept_as_text(convert):
    document = convert("a.json", '{\n // the cone\n "cone": 6\n}')
    assert "// the cone" in document["markdown"]
    assert "not valid JSON" in document["warnings"][0]


def test_a_long_array_that_is_cut_off_keeps_its_records(convert):
    document = convert("a.json", json.dumps([{"n": n, "word": "glaze"} for n in range(50_000)])[:-40])
    assert "| 49990 | glaze |" in document["markdown"]
    assert "cut off" in document["warnings"][0]


def test_a_broken_line_is_kept_as_text(convert):
    document = convert("a.jsonl", '{"a": 1}\n{"a": oops\n{"a": NaN}\n')
    assert "oops" in document["markdown"]
    assert document["warnings"] == ["Line 2 is not valid JSON. It was kept as text."]


def test_deep_nesting_is_refused(recount, write):
    file = write({"a.json": "[" * 5000 + "]" * 5000}) / "a.json"
    assert "512 levels" in recount.run("convert", file, status=1).stderr


def test_xml_records_are_a_table_and_prose_stays_whole(convert):
    text = '<shop><note>Open <b>late</b> today</note><pot id="1"><name>mug</name></pot><pot id="2"/></shop>'
    expected = "- note: Open late today\n\n## pot\n\n| id | name |\n| --- | --- |\n| 1 | mug |\n| 2 |  |\n"
    assert convert("a.xml", text)["markdown"] == expected


RSS = """<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/"><channel><title>Kiln</title>
<item><title>Cone &amp; heat</title><link>https://example.org/1</link><description>Teaser</description>
<pubDate>Tue, 05 Mar 2024 09:12:40 +0100</pubDate>
<content:encoded><![CDATA[<h1>Steps</h1><p>Go <b>slow</b>.</p>]]></content:encoded></item></channel></rss>"""
ATOM = """<feed xmlns="http://www.w3.org/2005/Atom"><title>Kiln</title><entry>
<title type="html">Cone &amp;amp; heat</title><link rel="self" href="x"/><link href="https://example.org/1"/>
<updated>2024-03-05T09:12:40+01:00</updated><content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml">
<h1>Steps</h1><p>Go <b>slow</b>.</p></div></content></entry></feed>"""


@pytest.mark.parametrize(("name", "text"), [("a.rss", RSS), ("a.xml", ATOM), ("feed", RSS)])
def test_a_feed_has_a_section_for_each_entry(convert, name, text):
    assert convert(name, text)["markdown"] == (
        "# Kiln\n\n## Cone & heat\n\n- Published: 2024-03-05T09:12:40+01:00\n- Link: https://example.org/1\n\n"
        "### Steps\n\nGo **slow**.\n"
    )


def test_a_notebook_has_its_text_code_and_results(convert):
    outputs = [
        {"output_type": "stream", "text": ["10%\r", "\x1b[32m100%\x1b[0m\n"]},
        {"data": {"text/plain": "<Figure>", "image/png": "iVBOR"}},
        {"data": {"text/plain": "df", "text/html": "<table><tr><th>a<th>b<tr><td>1<td>2</table>"}},
        {"ename": "ValueError", "evalue": "too hot", "traceback": ["frames"]},
    ]
    cells = [
        {"cell_type": "markdown", "source": ["# Shrinkage\n", "```\n", "open"]},
        {"cell_type": "code", "source": "fire()", "outputs": outputs},
    ]
    document = convert("a.ipynb", json.dumps({"cells": cells, "metadata": {"kernelspec": {"language": "R"}}}))
    assert document["title"] == "Shrinkage"
    assert document["markdown"] == (
        "# Shrinkage\n```\nopen\n```\n\n```r\nfire()\n```\n\n```output\n100%\n```\n\n"
        "| a | b |\n| --- | --- |\n| 1 | 2 |\n\n```output\nValueError: too hot\n```\n"
    )


def test_a_notebook_repeats_no_enormous_language(convert):
    cells = [{"cell_type": "code", "source": "fire()"}] * 100
    notebook = json.dumps({"cells": cells, "metadata": {"kernelspec": {"language": "r" * 50_000}}})
    assert len(convert("a.ipynb", notebook)["markdown"]) < len(notebook)


@pytest.mark.parametrize(
    ("label", "word", "expected"),
    [
        ("TIS-620", b"\x93\xa1\x94", "“ก”"),
        ("ISO-8859-1", b"\x80 5", "€ 5"),
        ("UTF-16", "Café".encode(), "Café"),
        ("UTF-8", b"Caf\xe9", "Caf\ufffd"),
    ],
)
def test_xml_is_read_past_bytes_that_its_declared_charset_lacks(convert, label, word, expected):
    head = f'<?xml version="1.0" encoding="{label}"?>\n'.encode()
    document = convert("a.xml", head + b"<pot><name>" + word + b"</name><clay>raku</clay></pot>")
    assert expected in document["markdown"]
    assert "raku" in document["markdown"]
    assert bool(document["warnings"]) == ("\ufffd" in expected)


def test_an_xml_declaration_may_run_over_lines(convert):
    content = b'<?xml\nversion="1.0"\nencoding="ISO-8859-1"?><pot>Caf\xe9</pot>'
    assert "Café" in convert("a.xml", content)["markdown"]


def test_xml_that_declares_no_charset_is_read_in_the_one_that_is_set(convert):
    assert "Café" in convert("a.xml", b"<pot>Caf\xe9</pot>", "--set", "convert.charset=latin1")["markdown"]
