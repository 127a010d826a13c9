"""Writes small Office packages, for what the programs that made the fixtures never write."""

import io
import zipfile
from pathlib import Path

FIXTURES = Path(__file__).resolve().parents[1] / "fixtures/office"
TRANSITIONAL = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
STRICT = "http://purl.oclc.org/ooxml/officeDocument/relationships"


def fixture(name):
    return (FIXTURES / name).read_bytes()


def zipped(members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


def members_of(name):
    with zipfile.ZipFile(FIXTURES / name) as archive:
        return {member: archive.read(member) for member in archive.namelist()}


def relationships(targets, base=TRANSITIONAL):
    """`targets` maps a type, which is also the ID, to a member or an address."""
    links = "".join(
        f'<Relationship Id="{kind}" Type="{base}/{kind}" Target="{target}"'
        + (' TargetMode="External"/>' if ":" in target else "/>")
        for kind, target in targets.items()
    )
    return f"<Relationships>{links}</Relationships>"


def element(name, content, base=TRANSITIONAL):
    return f'<{name} xmlns:r="{base}">{content}</{name}>'


def docx(body, links=None, base=TRANSITIONAL, **parts):
    """Each of `parts` is the content of the member that is related by that type."""
    targets = {kind: f"{kind}.xml" for kind in parts} | (links or {})
    return zipped(
        {
            "_rels/.rels": relationships({"officeDocument": "word/document.xml"}, base),
            "word/_rels/document.xml.rels": relationships(targets, base),
            "word/document.xml": element("document", f"<body>{body}</body>", base),
        }
        | {f"word/{kind}.xml": element(kind, content, base) for kind, content in parts.items()}
    )


def run(text):
    return f"<r><t>{text}</t></r>"


def paragraph(text, properties=""):
    return f"<p><pPr>{properties}</pPr>{run(text)}</p>"


def xlsx(sheet, workbook="", links=None, **parts):
    """`workbook` goes before the list of sheets; `links` are the sheet's relationships."""
    return zipped(
        {
            "_rels/.rels": relationships({"officeDocument": "xl/workbook.xml"}),
            "xl/workbook.xml": element(
                "workbook", f'{workbook}<sheets><sheet name="S" r:id="worksheet"/></sheets>'
            ),
            "xl/_rels/workbook.xml.rels": relationships(
                {kind: f"{kind}.xml" for kind in ("worksheet", *parts)}
            ),
            "xl/worksheet.xml": element("worksheet", sheet),
            "xl/_rels/worksheet.xml.rels": relationships(links or {}),
        }
        | {f"xl/{kind}.xml": element(kind, content) for kind, content in parts.items()}
    )


def sheet_data(rows):
    """Each row is a list of texts, numbers and None."""

    def cell(value):
        if isinstance(value, str):
            return f'<c t="inlineStr"><is><t>{value}</t></is></c>'
        return "<c/>" if value is None else f"<c><v>{value}</v></c>"

    return "<sheetData>" + "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows) + "</sheetData>"
