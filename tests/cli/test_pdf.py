"""What a PDF's pages become."""

import textwrap
from pathlib import Path

import pytest
from pdf_files import PICTURE, cells, grid, lines, paragraph, pdf, rule, text

KILN = (
    "The kiln was loaded on the evening before the firing, with the tall jars at the back and the bowls on "
    "the upper shelves, where the heat is most even and the ash falls lightly on the rims of the pots."
)
GLAZE = (
    "Every glaze was sieved twice and left to stand for a day, because a batch that is used at once tends to "
    "crawl away from the edges and leave bare patches that no second firing will ever cover."
)
STOCK = [
    ["Clay", "Bags", "Price"],
    ["Stoneware", "12", "18.50"],
    ["Porcelain", "4", "31.00"],
    ["Raku", "7", "22.25"],
]
STOCK_TABLE = (
    "| Clay | Bags | Price |\n| --- | --- | --- |\n| Stoneware | 12 | 18.50 |\n| Porcelain | 4 | 31.00 |\n"
    "| Raku | 7 | 22.25 |"
)
BODY = paragraph(72, 200, KILN) + paragraph(72, 250, GLAZE)


@pytest.fixture
def blocks(convert):
    return lambda *pages, **options: (
        convert("a.pdf", pdf(*pages, **options))["markdown"].strip().split("\n\n")
    )


def test_lines_become_paragraphs(blocks):
    assert blocks(BODY) == [KILN, GLAZE]


def test_an_indent_starts_a_paragraph_and_an_address_keeps_its_lines(blocks):
    page = lines(72, 100, ["Harbour Pottery", "Quay Street", "Porthmellin"])
    page += lines(72, 200, textwrap.wrap(KILN, 70) + textwrap.wrap(GLAZE, 70, initial_indent="    "))
    assert blocks(page) == ["Harbour Pottery  \nQuay Street  \nPorthmellin", KILN, GLAZE]


@pytest.mark.parametrize("order", ["left first", "right first", "row by row"])
def test_columns_are_read_in_turn_however_they_were_drawn(blocks, order):
    rows = textwrap.wrap(f"{KILN} {GLAZE}", 40)
    half = len(rows) // 2 + 1
    drawn = [text(72 + 230 * (i // half), 150 + 12 * (i % half), row) for i, row in enumerate(rows)]
    key = {"left first": lambda i: i, "right first": lambda i: i < half, "row by row": lambda i: i % half}[
        order
    ]
    page = text(150, 100, "Notes from the spring firing", 18) + "".join(
        drawn[i] for i in sorted(range(len(rows)), key=key)
    )
    assert blocks(page) == ["# Notes from the spring firing", f"{KILN} {GLAZE}"]


def test_headings_nest_by_size_weight_and_number(blocks):
    page = (
        text(72, 100, "Studio handbook", 20)
        + text(72, 140, "1 Firing", 14)
        + text(72, 180, "Loading", font="bold")
    )
    page += paragraph(72, 200, KILN) + text(72, 270, "2 Glazing", 14) + paragraph(72, 300, GLAZE)
    assert blocks(page) == ["# Studio handbook", "## 1 Firing", "### Loading", KILN, "## 2 Glazing", GLAZE]


def test_the_outline_makes_a_heading_of_plain_type(blocks):
    page = text(72, 170, "Loading the kiln") + BODY
    assert blocks(page)[0] == "Loading the kiln"
    assert blocks(page, outline=[("Loading the kiln", 1)])[0] == "# Loading the kiln"


def test_broken_words_are_mended_and_compounds_keep_their_hyphen(blocks):
    rows = [
        "A wood-fired pot is the result of much experi-",
        "ment, and no two kilns that are wood-",
        "fired give the same results as the Anglo-",
        "Japanese ones.",
    ]
    assert blocks(lines(72, 200, rows)) == [
        "A wood-fired pot is the result of much experiment, and no two kilns that are wood-fired give the "
        "same results as the Anglo-Japanese ones."
    ]


def test_a_word_is_mended_across_pages(blocks):
    assert blocks(text(72, 400, "It took much experi-"), text(72, 300, "ment to get there.")) == [
        "It took much experiment",
        "to get there.",
    ]


def test_lists_nest_and_wrap(blocks):
    page = text(72, 200, "1.") + lines(90, 200, ["Weigh the dry materials into a bucket and", "add water."])
    page += text(90, 224, "•") + text(105, 224, "Wear a mask") + text(72, 236, "2.") + text(90, 236, "Sieve")
    assert blocks(page) == [
        "1. Weigh the dry materials into a bucket and add water.\n    - Wear a mask\n2. Sieve"
    ]


def test_code_keeps_its_indentation(blocks):
    page = BODY + lines(72, 320, ["def shrink(size):", "    return size * 0.88"], font="code")
    assert blocks(page)[2] == "```\ndef shrink(size):\n    return size * 0.88\n```"


def test_ligatures_accents_raised_digits_and_overprinting(blocks):
    page = text(72, 200, "ﬁre Sch") + text(107, 200, "¨") + text(107, 200, "one 10") + text(137, 196, "2", 7)
    page += text(72, 300, "twice over") + text(72.3, 300, "twice over")
    assert blocks(page) == ["fire Schöne 10²", "twice over"]


def test_text_stays_text(blocks):
    assert blocks(text(72, 200, "# not a heading <b>")) == ["\\# not a heading \\<b>"]


def test_right_to_left_text_is_put_in_reading_order(blocks):
    assert blocks(text(300, 200, f"{'עברית'[::-1]} 2024 {'שלום'[::-1]}")) == ["שלום 2024 עברית"]


@pytest.mark.parametrize("rotate", [90, 180, 270])
def test_a_rotated_page_reads_the_same(blocks, rotate):
    page = BODY + cells([80, 200, 300], 400, STOCK) + grid([72, 190, 290, 390], range(388, 453, 16))
    assert blocks(page, rotate=rotate) == [KILN, GLAZE, STOCK_TABLE]


@pytest.mark.parametrize(
    "rules",
    [
        "",
        grid([72, 190, 290, 390], range(388, 453, 16)),
        "".join(rule(72, y, 390, y) for y in (388, 404, 452)),
    ],
    ids=["unruled", "boxed", "three rules"],
)
def test_tables(blocks, rules):
    page = BODY + cells([80, 200, 300], 400, STOCK) + rules + paragraph(72, 480, KILN)
    assert blocks(page) == [KILN, GLAZE, STOCK_TABLE, KILN]


def test_a_table_with_merged_and_wrapped_cells(blocks):
    rows = [["Clay", "Shrinkage", ""], ["", "Dry", "Fired"], ["Grogged", "5", "11"], ["Stoneware", "", ""]]
    page = cells([80, 200, 300], 400, rows) + grid([72, 190, 390], [388, 420, 452])
    page += rule(190, 404, 390, 404) + rule(290, 404, 290, 452)
    assert blocks(page) == [
        "| Clay | Shrinkage Dry | Shrinkage Fired |\n| --- | --- | --- |\n| Grogged Stoneware | 5 | 11 |"
    ]


def test_accounts_with_leaders_and_currency_signs(blocks):
    rows = [
        ["", "", "2023", "", "2024"],
        ["Sales ........", "$", "1,200", "$", "1,450"],
        ["Clay and other", "", "", "", ""],
        ["  materials ....", "", "(310)", "", "(295)"],
        ["Rent .........", "", "400", "", "420"],
    ]
    assert blocks(cells([72, 200, 230, 300, 330], 300, rows, pitch=12)) == [
        "|  | 2023 | 2024 |\n| --- | --- | --- |\n| Sales | $ 1,200 | $ 1,450 |\n"
        "| Clay and other materials | (310) | (295) |\n| Rent | 400 | 420 |"
    ]


def test_a_table_that_runs_on_takes_its_header_along(blocks):
    more = [["Terracotta", "3", "9.75"], ["Paper clay", "1", "27.00"], ["Bone china", "2", "40.00"]]
    tables = blocks(cells([80, 200, 300], 600, STOCK), cells([80, 200, 300], 100, more))
    assert tables[1].startswith("| Clay | Bags | Price |\n| --- | --- | --- |\n| Terracotta | 3 | 9.75 |")


def test_running_headers_and_page_numbers_are_dropped_but_page_titles_stay(blocks):
    pages = [
        text(72, 40, "Studio handbook")
        + text(72, 130, f"Day {n}", font="bold")
        + BODY
        + text(280, 750, f"Page {n} of 6")
        for n in range(1, 7)
    ]
    assert blocks(*pages) == [block for n in range(1, 7) for block in (f"# Day {n}", KILN, GLAZE)]


def test_a_single_page_loses_its_furniture_to_the_metadata(convert):
    page = text(72, 40, "Potters Quarterly, May 2021", 8) + BODY + text(300, 750, "17")
    page += text(20, 500, "Downloaded on 3 June", turned=True)
    result = convert("a.pdf", pdf(page))
    assert result["markdown"] == f"{KILN}\n\n{GLAZE}\n"
    assert result["metadata"]["margins"] == ["Downloaded on 3 June", "Potters Quarterly, May 2021"]


def test_a_total_at_the_foot_of_the_page_is_no_page_number(blocks):
    rows = [["Bowls", "20"], ["Jars", "10"], ["Mugs", "15"]]
    page = BODY + cells([72, 300], 660, rows) + cells([72, 300], 716, [["Total", "45"]])
    assert blocks(page)[-1].endswith("| Total | 45 |")


def test_passages_know_their_page(recount, write):
    recount.ingest(write({"a.pdf": pdf(paragraph(72, 200, KILN), "", paragraph(72, 200, GLAZE))}))
    assert [recount.search(word)[0]["page"] for word in ("jars", "sieved")] == [1, 3]


def test_title_author_and_date(convert):
    result = convert(
        "a.pdf", pdf(BODY, info="/Title(Firing log)/Author(Ines Varga)/CreationDate(D:20240305091240+01'00')")
    )
    assert (result["title"], result["time"], result["role"]) == (
        "Firing log",
        "2024-03-05T09:12:40+01:00",
        "other",
    )
    assert result["metadata"] == {"author": "Ines Varga"}


def test_senseless_metadata_is_ignored(convert):
    info = "/Title(Microsoft Word - log3.doc)/CreationDate(D:19700101000000Z)"
    result = convert("a.pdf", pdf(text(72, 100, "Spring firing", 20) + BODY, info=info))
    assert result["title"] == "Spring firing"
    assert result["time_source"] != "metadata"


def test_pages_without_text_are_named_but_blank_ones_are_not(convert):
    result = convert("a.pdf", pdf(BODY, PICTURE, PICTURE, "", PICTURE + text(72, 40, "Scanned copy")))
    [warning] = result["warnings"]
    assert warning.startswith("There is no readable text on pages 2-3, 5: OCR is needed.")


def test_a_scan_waits_for_ocr(recount, write):
    outcome = recount.outcomes(write({"scan.pdf": pdf(PICTURE)}))["scan.pdf"]
    assert outcome["status"] == "delayed"
    assert "OCR" in outcome["reason"]


def test_an_encrypted_file_says_so(recount, write):
    done = recount.run("convert", write({"a.pdf": pdf(BODY, password="secret")}) / "a.pdf", status=1)
    assert "encrypted" in done.stderr


def test_an_empty_password_just_opens(blocks):
    assert blocks(BODY, password="") == [KILN, GLAZE]


def test_a_damaged_file_gives_what_can_be_read(convert):
    result = convert("a.pdf", pdf(BODY).replace(b"%PDF-1.4\n", b"%PDF-1.4\n%" + b"x" * 99 + b"\n"))
    assert KILN in result["markdown"]
    assert "damaged" in result["warnings"][0]


def test_a_download_that_broke_off_gives_its_first_pages(convert):
    whole = pdf(paragraph(72, 200, KILN), paragraph(72, 200, GLAZE))
    result = convert("a.pdf", whole[: whole.rindex(b"<</Type/Page/")])
    assert result["markdown"] == f"{KILN}\n"
    assert "damaged on page 2" in result["warnings"][0]


def test_a_file_that_is_no_pdf_says_so(recount, write):
    assert "not a PDF" in recount.run("convert", write({"a.pdf": b"\0\1" * 99}) / "a.pdf", status=1).stderr


def test_a_report_from_libreoffice_reads_as_its_source(recount):
    folder = Path(__file__).parent / "fixtures/pdf"
    assert recount.run("convert", folder / "report.pdf").stdout == (folder / "report.md").read_text(
        encoding="utf-8"
    )


def test_numbered_headings_at_the_top_of_their_pages_are_no_page_numbers(blocks):
    titles = ["Clay", "Glaze", "Fire"]
    pages = [text(72, 90, f"{n}", 12) + text(92, 90, title, 12) + BODY for n, title in enumerate(titles, 1)]
    assert blocks(*pages)[::3] == ["# 1 Clay", "# 2 Glaze", "# 3 Fire"]


def test_entries_with_leaders_keep_their_lines_and_are_no_headings(blocks):
    page = text(72, 80, "2 Firing the kiln for the first time . . 8", 14, "bold")
    page += lines(72, 110, [f"{title} {'. ' * 30}{n}" for title, n in [("Loading", 8), ("Cooling", 11)]])
    assert blocks(page + BODY)[:2] == [
        "**2 Firing the kiln for the first time** … **8**",
        "Loading … 8  \nCooling … 11",
    ]


@pytest.mark.parametrize(
    ("listing", "frame"),
    [
        (["c(60, 49, 40, 61,", "  61, 61, 61, 58,", "  59, 46, 58, 43)"], ""),
        (["clay    ->  wedge", "wedge   ->  throw", "throw   ->  trim"], grid([66, 300], [88, 130])),
    ],
)
def test_code_that_lines_up_is_no_table(blocks, listing, frame):
    assert blocks(lines(72, 100, listing, font="code") + frame + BODY)[0] == "\n".join(
        ["```", *listing, "```"]
    )
