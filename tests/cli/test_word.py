"""What Word and other programs write into DOCX and RTF files."""

import pytest
from office_files import STRICT, docx, paragraph, run


def item(text, list_id, level=0):
    return paragraph(text, f'<numPr><ilvl val="{level}"/><numId val="{list_id}"/></numPr>')


def field(code, result):
    begin, separate, end = (
        f'<r><fldChar fldCharType="{kind}"/></r>' for kind in ("begin", "separate", "end")
    )
    return f"{begin}<r><instrText>{code}</instrText></r>{separate}{run(result)}{end}"


def table(*rows):
    return (
        "<tbl>"
        + "".join(f"<tr>{''.join(f'<tc>{cell}</tc>' for cell in row)}</tr>" for row in rows)
        + "</tbl>"
    )


BOX = f"<txbxContent>{paragraph('Boxed')}</txbxContent>"
DOCX_CASES = {
    "outline level": (paragraph("Aims", '<outlineLvl val="1"/>'), "## Aims"),
    "clause in a heading style": (
        paragraph("word " * 80, '<pStyle val="Heading2"/>'),
        ("word " * 80).strip(),
    ),
    "text that looks like Markdown": (paragraph("# 1 &lt;b&gt; [a](b)"), "\\# 1 \\<b> [a]\\(b)"),
    "moved text": (f"<p><moveFrom>{run('a')}</moveFrom>{run('b')}<moveTo>{run('a')}</moveTo></p>", "ba"),
    "deleted paragraph mark": (paragraph("Run ", "<rPr><del/></rPr>") + paragraph("on"), "Run on"),
    "content controls": (
        f"<sdt><sdtContent>{paragraph('Filled')}</sdtContent></sdt>"
        f"<sdt><sdtPr><showingPlcHdr/></sdtPr><sdtContent>{paragraph('Click here')}</sdtContent></sdt>",
        "Filled",
    ),
    "fields": (
        "<p>"
        + field('HYPERLINK "https://example.org" \\l "top"', "Site")
        + field("DATE", ", 5 May")
        + "</p>",
        "[Site](https://example.org#top), 5 May",
    ),
    "unsafe link": (f"<p>{field('HYPERLINK javascript:run()', 'Click')}</p>", "Click"),
    "check box and symbols": (
        '<p><r><fldChar fldCharType="begin"><ffData><checkBox><checked/></checkBox></ffData></fldChar>'
        '<sym font="Symbol" char="F061"/><sym font="Symbol" char="F0B3"/>'
        '<sym font="Wingdings" char="F0FC"/></r></p>',
        "☒α≥✓",
    ),
    "text box in two versions": (
        f"<p><r><AlternateContent><Choice><drawing>{BOX}</drawing></Choice>"
        f"<Fallback><pict>{BOX}</pict></Fallback></AlternateContent></r></p>",
        "Boxed",
    ),
    "table as a frame": (
        table([paragraph("Note", '<pStyle val="Heading1"/>') + paragraph("Hot")]),
        "# Note\n\nHot",
    ),
    "title row": (
        table(
            ['<tcPr><gridSpan val="2"/></tcPr>' + paragraph("Fees")],
            *[map(paragraph, row) for row in ("ab", "12")],
        ),
        "Fees\n\n| a | b |\n| --- | --- |\n| 1 | 2 |",
    ),
    "absurd span": (
        table(
            ['<tcPr><gridSpan val="999999999"/></tcPr>' + paragraph("a"), paragraph("b")], [paragraph("c")]
        ),
        "| a | b |\n| --- | --- |\n| c |  |",
    ),
    "deep empty equation": (
        f"<p>{run('x')}<oMath>{'<eqArr><e>' * 100}{'</e></eqArr>' * 100}</oMath></p>",
        "x",
    ),
    "equation": (
        f'<p><oMath><nary><naryPr><chr val="∑"/></naryPr><sub>{run("i")}</sub>'
        f"<e><rad><deg/><e>{run('x&lt;b')}</e></rad></e></nary></oMath></p>",
        "$\\sum_{i} \\sqrt{x < b}$",
    ),
}


@pytest.mark.parametrize(("body", "expected"), DOCX_CASES.values(), ids=DOCX_CASES)
def test_docx(convert, body, expected):
    assert convert("a.docx", docx(body))["markdown"] == expected + "\n"


@pytest.mark.parametrize("name", ["a.docm", "a.dotx", "A.DOCX"])
def test_strict_files_macros_and_templates(convert, name):
    body = f'<p><hyperlink r:id="hyperlink">{run("Site")}</hyperlink></p>'
    document = docx(body, {"hyperlink": "https://example.org"}, STRICT)
    assert convert(name, document)["markdown"] == "[Site](https://example.org)\n"


def test_lists_count_on_and_restart_as_in_word(convert):
    numbering = """
        <abstractNum abstractNumId="0">
          <lvl ilvl="0"><start val="4"/><numFmt val="upperRoman"/><lvlText val="Part %1"/></lvl>
          <lvl ilvl="1"><start val="1"/><numFmt val="decimal"/><isLgl/><lvlText val="%1.%2"/></lvl>
        </abstractNum>
        <num numId="1"><abstractNumId val="0"/></num><num numId="2"><abstractNumId val="0"/></num>
        <num numId="3"><abstractNumId val="0"/>
          <lvlOverride ilvl="0"><startOverride val="1"/></lvlOverride></num>"""
    body = item("a", 1) + item("b", 1, 1) + item("c", 2) + item("d", 2, 1) + item("e", 3) + item("f", 3)
    assert convert("a.docx", docx(body, numbering=numbering))["markdown"] == (
        "- Part IV a\n    - 4.1 b\n- Part V c\n    - 5.1 d\n- Part I e\n- Part II f\n"
    )


def test_styles_are_inherited_and_may_form_a_loop(convert):
    styles = """
        <style styleId="berschrift1"><name val="heading 1"/></style>
        <style styleId="Own"><name val="Own"/><basedOn val="berschrift1"/></style>
        <style styleId="Loop"><basedOn val="Loop"/></style>"""
    body = paragraph("Ziele", '<pStyle val="Own"/>') + paragraph("Text", '<pStyle val="Loop"/>')
    assert convert("a.docx", docx(body, styles=styles))["markdown"] == "# Ziele\n\nText\n"


def test_an_endnote_in_a_table_follows_the_table(convert):
    cell = f'<p>{run("2")}<r><endnoteReference id="7"/></r></p>'
    body = table([paragraph("a"), paragraph("b")], [paragraph("1"), cell]) + paragraph("Next")
    document = docx(body, endnotes=f'<endnote id="7">{paragraph("Roughly.")}</endnote>')
    assert convert("a.docx", document)["markdown"].endswith("| 1 | 2[^1] |\n\n[^1]: Roughly.\n\nNext\n")


def test_pasted_html_is_converted(convert):
    document = docx('<altChunk r:id="aFChunk"/>', aFChunk="<h1>Pasted</h1>")
    assert convert("a.docx", document)["markdown"] == "# Pasted\n"


def test_entities_are_never_expanded(convert, write):
    secret = write({"secret.txt": "hidden"}) / "secret.txt"
    flat = f"""<!DOCTYPE d [<!ENTITY far SYSTEM "file://{secret}"><!ENTITY near "many">]>
        <office:document mimetype="application/vnd.oasis.opendocument.text">
        <body><text><p>&far; &near;</p></text></body></office:document>"""
    assert convert("a.fodt", flat)["markdown"] == "\\&far; \\&near;\n"


RTF_CASES = {
    "code page": (rb"\ansicpg1251 \'ef\'e5\'f7\'fc", "печь"),
    "two-byte font": (rb"{\fonttbl{\f1\fcharset128 Mincho;}}\f1 \'95\\\'8e\'a6", "表示"),
    "unicode with stand-ins": (rb"\uc2\u31407\'3f\'3f a\uc0\u-10179\u-8923", "窯 a🔥"),
    "escapes": (rb"\{a\}\~b\emdash c\line d", "{a} b—c  \nd"),
    "unknown and binary groups": (rb"a{\*\unknown {x}\bin2 }}}b", "ab"),
    "old bullets": (rb"{\pntext\'b7\tab}{\*\pn\pnlvlblt}a\par{\pntext\'b7\tab}b\par", "- a\n- b"),
    "cells of unequal rows": (
        rb"\trowd\cellx200\cellx300\intbl a\cell b\cell\row"
        rb"\trowd\cellx100\cellx201\cellx300 1\cell 2\cell 3\cell\row",
        "| a | a | b |\n| --- | --- | --- |\n| 1 | 2 | 3 |",
    ),
    "HTML from Outlook": (
        rb"\fromhtml1{\*\htmltag <h1>}\htmlrtf{\b lost\htmlrtf0 Hello\htmlrtf}\htmlrtf0{\*\htmltag </h1>}",
        "# Hello",
    ),
}


@pytest.mark.parametrize(("body", "expected"), RTF_CASES.values(), ids=RTF_CASES)
def test_rtf(convert, body, expected):
    assert convert("a.rtf", rb"{\rtf1 " + body + b"}")["markdown"] == expected + "\n"


def test_rtf_that_ends_early_keeps_its_text(convert):
    result = convert("a.doc", rb"{\rtf1 One\par{\b Two")
    assert result["markdown"] == "One\n\n**Two**\n"
    assert "ends early" in result["warnings"][0]


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.rtf", rb"{\rtf1" + b"{" * 100_000), ("a.docx", docx("<sdt>" * 100_000))],
    ids=["rtf", "docx"],
)
def test_endless_nesting_is_refused(recount, write, name, content):
    assert "levels deep" in recount.run("convert", write({name: content}) / name, status=None).stderr
