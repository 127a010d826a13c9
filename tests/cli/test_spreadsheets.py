"""Values and layouts in workbooks."""

import struct
from xml.sax.saxutils import quoteattr

import pytest
from office_files import sheet_data, xlsx

FORMATS = [
    ("General", 0.1 + 0.2, "0.3"),
    ("General", 123456789012345, "123456789012345"),
    ("#,##0.00", -1234.5, "-1234.50"),
    ("0.00", 1.005, "1.01"),
    ("0", 2.5, "3"),
    ("0.0#", 3, "3.0"),
    ("0%", 0.07, "7%"),
    ('0.0,," m"', 2_500_000, "2.5 m"),
    ("#,##0.00\\ [$€-407];[Red]\\-#,##0.00", 5, "5.00 €"),
    ('_("$"* #,##0_)', 12, "$12"),
    ("000\\-0000", 1234, "000-1234"),
    ('0 "days"', 3, "3 days"),
    ("0.00E+00", 12345, "12345"),
    ("# ?/?", 0.75, "0.75"),
    ("[$-409]mmmm\\ d\\,\\ yyyy", 45356, "2024-03-05"),
    ("yyyy-mm-dd", 59, "1900-02-28"),
    ("yyyy-mm-dd", 1e9, "1000000000"),
    ("m/d/yy h:mm:ss", 45356.999999999, "2024-03-06 00:00:00"),
    ("h:mm AM/PM", 0.75, "18:00"),
    ("[h]:mm:ss", 1.5, "36:00:00"),
]


def cells_of(result):
    return [
        line[2:-2] for line in result["markdown"].splitlines() if line.startswith("| ") and "---" not in line
    ]


def test_numbers_and_dates_follow_their_formats(convert):
    codes = "".join(
        f'<numFmt numFmtId="{164 + i}" formatCode={quoteattr(f[0])}/>' for i, f in enumerate(FORMATS)
    )
    styles = "".join(f'<xf numFmtId="{164 + i}"/>' for i in range(len(FORMATS)))
    rows = "".join(f'<row><c s="{i}"><v>{value}</v></c></row>' for i, (_, value, _) in enumerate(FORMATS))
    book = xlsx(
        f"<sheetData>{rows}</sheetData>", styles=f"<numFmts>{codes}</numFmts><cellXfs>{styles}</cellXfs>"
    )
    assert cells_of(convert("a.xlsx", book)) == [shown for _, _, shown in FORMATS]


def test_kinds_of_cells(convert):
    cells = {
        '<c t="s"><v>0</v></c>': "東京 Tower",
        '<c t="b"><v>1</v></c>': "TRUE",
        '<c t="e"><f>1/0</f><v>#DIV/0!</v></c>': "#DIV/0!",
        '<c t="d"><v>2024-03-05T09:30:00Z</v></c>': "2024-03-05 09:30",
        '<c t="str"><v>a_x000A_b</v></c>': "a<br>b",
        "<c><f>SUM(A1:A2)</f><v/></c>": "=SUM(A1:A2)",
        '<c s="0"><v>43894</v></c>': "2024-03-05",
    }
    book = xlsx(
        "<sheetData>" + "".join(f"<row>{cell}</row>" for cell in cells) + "</sheetData>",
        '<workbookPr date1904="1"/>',
        sharedStrings="<si><r><t>東京</t></r><r><t> Tower</t></r><rPh><t>トウキョウ</t></rPh></si>",
        styles='<cellXfs><xf numFmtId="14"/></cellXfs>',
    )
    result = convert("a.xlsm", book)
    assert cells_of(result) == list(cells.values())
    assert "without their values" in result["warnings"][0]


LAYOUTS = {
    "gaps inside a table": (
        [[], [None, "a", None, "b"], [], [None, "x", None, 1], [], [], [None, "y", None, 2]],
        ["a | b", "x | 1", "y | 2"],
        1,
    ),
    "side by side": (
        [["a", "b", None, "c", "d"], ["x", 1, None, "z", 3], ["y", 2]],
        ["a | b", "x | 1", "y | 2", "c | d", "z | 3"],
        2,
    ),
    "title and note": ([["Title"], ["a", "b"], [1, 2], [], ["Source: us"]], ["a | b", "1 | 2"], 1),
    "empty corner": ([[None, "Total"], ["x", 1], ["y", 2]], [" | Total", "x | 1", "y | 2"], 1),
}


@pytest.mark.parametrize(("rows", "expected", "tables"), LAYOUTS.values(), ids=LAYOUTS)
def test_tables_are_found_on_a_sheet(convert, rows, expected, tables):
    result = convert("a.xlsx", xlsx(sheet_data(rows)))
    assert cells_of(result) == expected
    assert result["markdown"].count("\n| --- ") == tables
    assert all(str(value) in result["markdown"] for row in rows for value in row if value)


def test_a_long_sheet_keeps_every_row_under_its_header(convert):
    rows = [[f"n{i}", i, i * 2] for i in range(60_000)]
    rows[-1].append("late")
    lines = cells_of(convert("a.xlsx", xlsx(sheet_data([["Title"], ["name", "one", "two"], *rows]))))
    body = [line.removesuffix(" | ") for line in lines if not line.startswith("name | one | two")]
    assert lines[0] == "name | one | two"
    assert body == [" | ".join(map(str, row)) for row in rows]


def test_far_apart_cells_cost_nothing(convert):
    sheet = """<sheetData><row r="1"><c r="A1"><v>1</v></c></row>
        <row r="1048576"><c r="XFD1048576"><v>2</v></c></row>
        </sheetData><mergeCells><mergeCell ref="A1:XFC1048575"/></mergeCells>"""
    assert convert("a.xlsx", xlsx(sheet))["markdown"] == "## S\n\n1\n\n2\n"


def flat_sheet(rows):
    return f"""<office:document mimetype="application/vnd.oasis.opendocument.spreadsheet">
        <body><spreadsheet><table name="S">{rows}</table></spreadsheet></body></office:document>"""


def test_repeated_cells_are_written_out_and_repeated_gaps_are_not(convert):
    rows = """<table-row number-rows-repeated="2">
        <table-cell number-columns-repeated="2"><p>x</p></table-cell></table-row>
        <table-row number-rows-repeated="1048574"><table-cell number-columns-repeated="16384"/></table-row>"""
    assert cells_of(convert("a.fods", flat_sheet(rows))) == ["x | x", "x | x"]


def test_endless_repeats_are_refused(recount, write):
    rows = '<table-row number-rows-repeated="999999999"><table-cell><p>x</p></table-cell></table-row>'
    path = write({"a.fods": flat_sheet(rows)}) / "a.fods"
    done = recount.run("convert", path, status=None)
    assert "limits.expansion_ratio" in done.stderr
    assert done.stdout == ""


def record(kind, content):
    return struct.pack("<HH", kind, len(content)) + content


EXPORTS = {
    "XML": """<?xml version="1.0"?><Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet">
        <Worksheet Name="S"><Table><Row><Cell><Data>a</Data></Cell><Cell Index="3"><Data>b</Data></Cell></Row>
        <Row><Cell><Data Type="Number">1.0</Data></Cell><Cell/><Cell><Data>2</Data></Cell></Row>
        </Table></Worksheet></Workbook>""",
    "HTML": "<html><table><tr><th>a<th>b<tr><td>1<td>2</table>",
    "HTML table": "<table><tr><th>a<th>b<tr><td>1<td>2</table>",
    "text": "a\tb\n1\t2\n",
    "bare records": record(0x809, struct.pack("<4H", 0, 0x10, 0, 0))
    + b"".join(record(0x204, struct.pack("<4Hc", 0, i, 0, 1, text)) for i, text in enumerate([b"a", b"b"]))
    + b"".join(record(0x203, struct.pack("<3Hd", 1, i, 0, i + 1)) for i in range(2))
    + record(0xA, b""),
}


@pytest.mark.parametrize("content", EXPORTS.values(), ids=EXPORTS)
def test_what_programs_export_as_xls(convert, content):
    assert cells_of(convert("a.xls", content)) == ["a | b", "1 | 2"]
