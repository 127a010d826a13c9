"""Files as LibreOffice, pandoc and python-pptx save them. tests/fixtures/office/make.py makes them."""

import random

import pytest
from office_files import fixture, members_of, relationships, zipped

REPORT = """\
# Kiln report

## 1 Firing

The kiln ran **too hot** and *too long*[^1], in 2 m³ of space.

[^1]: Measured with cones.

We fire on Friday.

See the [cone chart](https://example.org/cones): Größe, печь, 窯, 🔥, \\*stars\\*.

### 1.1 Steps

1. Load
    - a) Bowls
    - b) Mugs
2. Heat

Wait a day.

3. Unload

- Gloves
- Goggles

## 2 Results

| Glaze | Pots good | Pots cracked |
| --- | --- | --- |
| Celadon | 12 | 1 |
| Celadon | 9 | rim ; 2 |

> Patience fires the pot.

```
if hot:
    vent()
```

Mind the box.

Never open a hot kiln.

[Picture: A cracked bowl]

Header or footer: Harbour Pottery, Quay Street

## Comments

**Tom Reed on “We fire on Friday.”:** I prefer Saturday.
"""

SALES = f"""\
## Sales

Sales in spring

| Day | Pot | Price | Share | Code | Twice |
| --- | --- | --- | --- | --- | --- |
| 2024-03-05 | Bowl \\| large | $12.50 | 25.6% | 00501 | 25 |
| 2024-03-06 09:30 | Größe 窯 | $8.00 | 50.0% | 00042 | Größe 窯! |

| Shift | Starts | Lasts |
| --- | --- | --- |
| Early | 06:15 | 26:00 |
| Early | 07:00 | 01:30 |

### Comments

**Comment on C5:** Too cheap.

## Clays

| Clay | Note |
| --- | --- |
| Porcelain | {"fine " * 2000}窯 |
| [Stoneware](https://example.org/stoneware) | coarse |
"""

PLANS = """\
## Studio plans

For the autumn

## Classes

- Throwing
    - On Mondays
- Glazing

Aprons provided

**Speaker notes:**

Mention the waiting list.

## Fees

| Class | Fee |
| --- | --- |
| Throwing | 40 |
| Glazing | 40 |

## Slide 4

Chart: Pupils

|  | Adults | Children |
| --- | --- | --- |
| Spring | 14 | 6 |
| Summer | 9 | 11 |
"""

EXPECTED = (
    dict.fromkeys(["report.docx", "report.odt", "report.fodt", "report.rtf"], REPORT)
    | dict.fromkeys(["sales.xlsx", "sales.xls", "sales.ods"], SALES)
    | dict.fromkeys(["plans.pptx", "plans.odp"], PLANS)
)


@pytest.mark.parametrize("name", EXPECTED)
@pytest.mark.parametrize("saved_as", [None, "download", "wrong.docx"])
def test_one_document_reads_the_same_in_every_format_and_under_any_name(convert, name, saved_as):
    assert convert(saved_as or name, fixture(name))["markdown"] == EXPECTED[name]


@pytest.mark.parametrize("name", ["report.docx", "report.odt", "report.rtf"])
def test_a_document_has_its_title_author_and_day_and_says_what_was_left_out(convert, name):
    result = convert(name, fixture(name))
    assert (result["title"], result["metadata"]["author"]) == ("Kiln report", "Mira Holt")
    assert result["time"].startswith("2024-03-09")
    assert result["warnings"] == [
        "Text that is formatted as hidden is left out.",
        "Pictures are left out, apart from their descriptions.",
    ]


def test_an_old_workbook_has_its_author(convert):
    assert convert("a.xls", fixture("sales.xls"))["metadata"]["author"] == "Mira Holt"


def test_the_date_of_a_librarys_blank_template_is_no_date(convert):
    assert convert("a.pptx", fixture("plans.pptx"))["time"] is None


@pytest.mark.parametrize("name", ["book.docx", "book.odt"])
def test_equations_become_latex(convert, name):
    assert "by $s=\\frac{a−b}{a^{2}}$ as" in convert(name, fixture(name))["markdown"]


@pytest.mark.parametrize("extension", ["pptx", "odp", "xlsx", "xls", "ods"])
def test_passages_know_their_slide_or_sheet(recount, write, extension):
    is_deck = "p" in extension
    recount.ingest(write({f"a.{extension}": fixture(f"{'plans' if is_deck else 'sales'}.{extension}")}))
    places = {"waiting": {"slide": 2}, "pupils": {"slide": 4}}
    if not is_deck:
        places = {"bowl": {"sheet": "Sales"}, "stoneware": {"sheet": "Clays"}}
    for word, place in places.items():
        assert place.items() <= recount.search(word)[0].items()


def test_comments_and_books_are_the_words_of_others(recount, write):
    recount.ingest(write({name: fixture(name) for name in ("report.docx", "book.epub")}))
    assert recount.found("saturday", "--where", "role=other") == ["report.docx"]
    assert recount.found("saturday", "--where", "role=owner") == []
    assert recount.found("quartz", "--where", "role=other") == ["book.epub"]
    assert recount.found("cones", "--where", "role=owner") == ["report.docx"]


def test_a_book_is_read_in_the_order_of_its_spine(convert):
    members = members_of("book.epub")
    members["EPUB/content.opf"] = (
        members["EPUB/content.opf"]
        .replace(b'idref="ch001', b'idref="swap')
        .replace(b'idref="ch002', b'idref="ch001')
        .replace(b'idref="swap', b'idref="ch002')
    )
    result = convert("a.epub", zipped(members))
    assert 0 < result["markdown"].index("# Burning") < result["markdown"].index("# Drying")
    assert (result["title"], result["metadata"]["author"]) == ("Clay and fire", "Ana Brook")
    assert result["time"].startswith("2021-06-01")


def test_smart_art_and_comments_on_slides_are_kept(convert):
    points = "".join(
        f'<pt modelId="{text}"><t><p><r><t>{text}</t></r></p></t></pt>' for text in ("Dry", "Shape", "Wedge")
    )
    links = (
        '<cxn srcId="0" destId="Dry" srcOrd="1"/><cxn srcId="0" destId="Shape" srcOrd="0"/>'
        '<cxn srcId="Shape" destId="Wedge"/><cxn srcId="Wedge" destId="0"/>'
    )
    frame = '<graphicFrame><graphicData><relIds r:dm="diagramData"/></graphicData></graphicFrame>'
    deck = {
        "_rels/.rels": relationships({"officeDocument": "ppt/p.xml"}),
        "ppt/p.xml": '<p xmlns:r="/relationships"><sldIdLst><sldId id="256" r:id="slide"/></sldIdLst></p>',
        "ppt/_rels/p.xml.rels": relationships({"slide": "s.xml", "commentAuthors": "a.xml"}),
        "ppt/s.xml": f'<sld xmlns:r="/relationships"><cSld><spTree>{frame}</spTree></cSld></sld>',
        "ppt/_rels/s.xml.rels": relationships({"diagramData": "d.xml", "comments": "c.xml"}),
        "ppt/d.xml": f'<model><ptLst><pt modelId="0"/>{points}</ptLst><cxnLst>{links}</cxnLst></model>',
        "ppt/a.xml": '<cmAuthorLst><cmAuthor id="0" name="Tom"/></cmAuthorLst>',
        "ppt/c.xml": '<cmLst><cm authorId="0"><text>Add firing.</text></cm></cmLst>',
    }
    assert convert("a.ppsx", zipped(deck))["markdown"] == (
        "## Slide 1\n\n- Shape\n    - Wedge\n- Dry\n\n### Comments\n\n**Tom:** Add firing.\n"
    )


def test_files_that_cannot_be_read_say_why_and_do_not_stop_the_rest(recount, write):
    def book(locked):
        listed = f'<encryption><CipherReference URI="EPUB/{locked}"/></encryption>'
        return zipped(members_of("book.epub") | {"META-INF/encryption.xml": listed})

    manifest = "<manifest><file-entry><encryption-data/></file-entry></manifest>"
    workbook = fixture("sales.xls")
    code_page = workbook.index(b"\x42\0\2\0\xb0\4")
    files = {
        "a.docx": (fixture("encrypted.docx"), "failed", "is encrypted"),
        "a.odt": (
            zipped(members_of("report.odt") | {"META-INF/manifest.xml": manifest}),
            "failed",
            "is encrypted",
        ),
        "a.xls": (workbook[:code_page] + b"\x2f" + workbook[code_page + 1 :], "failed", "is encrypted"),
        "drm.epub": (book("text/ch001.xhtml"), "failed", "DRM"),
        "fonts.epub": (book("font.otf"), "processed", ""),
        "old.doc": (fixture("report.doc"), "delayed", "Save it as .docx"),
        "cut.xlsx": (fixture("sales.xlsx")[:5000], "failed", "damaged or incomplete"),
        "text.pptx": (b"Not found", "failed", "not the .pptx file"),
        "photos.docx": (zipped({"a.png": "x"}), "failed", "holds no document"),
    }
    outcomes = recount.outcomes(write({name: file[0] for name, file in files.items()}), status=None)
    for name, (_, status, reason) in files.items():
        assert outcomes[name]["status"] == status, name
        assert reason in outcomes[name].get("reason", ""), name


def test_what_is_left_of_a_damaged_document_is_kept_with_a_warning(convert):
    members = members_of("report.docx")
    body = members["word/document.xml"]
    members["word/document.xml"] = body[: body.index(b"Results")]
    result = convert("a.docx", zipped(members))
    assert "- Goggles" in result["markdown"]
    assert any('"word/document.xml" is damaged' in warning for warning in result["warnings"])


def test_a_zip_bomb_is_refused(recount, write):
    members = members_of("report.docx") | {"word/styles.xml": b"<a>" + b" " * 280_000_000}
    path = write({"a.docx": zipped(members)}) / "a.docx"
    done = recount.run("convert", path, status=None)
    assert done.returncode != 0
    assert "limits.expansion_ratio" in done.stderr


def test_damage_anywhere_gives_text_or_a_reason(recount, write):
    chance = random.Random(7)
    files = {}
    for name in EXPECTED:
        for copy in range(20):
            damaged = bytearray(fixture(name))
            for _ in range(chance.choice([1, 10, 100])):
                damaged[chance.randrange(len(damaged))] = chance.randrange(256)
            files[f"{copy}-{name}"] = bytes(damaged)
    outcomes = recount.outcomes(write(files), status=None)
    assert outcomes.keys() == files.keys()
    assert all(entry["status"] == "processed" or entry["reason"] for entry in outcomes.values())
    assert {entry["status"] for entry in outcomes.values()} >= {"processed", "failed"}
