"""Scripted stand-ins for the providers' programs, and a small PDF to give them."""

import json
import sys

# Each takes the options of the real program, refuses any other, and names the file that it would write.
COMMAND_LINES = {
    "marker_single": """
parser.add_argument("--output_dir", type=Path, required=True)
parser.add_argument("--output_format", choices=["markdown"])
parser.add_argument("--paginate_output", action="store_true", required=True)
parser.add_argument("--disable_image_extraction", action="store_true", required=True)
given = parser.parse_args()
output = given.output_dir / given.file.stem / f"{given.file.stem}.md"
""",
    "docling": """
parser.add_argument("--version", action="version", version=f"Docling version: {VERSION} Core: 9.9")
parser.add_argument("--to", choices=["md"])
parser.add_argument("--output", type=Path, required=True)
parser.add_argument("--image-export-mode", choices=["placeholder"], required=True)
parser.add_argument("--abort-on-error", action="store_true", required=True)
given = parser.parse_args()
output = given.output / f"{given.file.stem}.md"
""",
    "markitdown": """
parser.add_argument("--version", action="version", version=f"markitdown {VERSION}")
parser.add_argument("--output", type=Path, required=True)
given = parser.parse_args()
output = given.output
""",
}

SCRIPT = """#!{python} -IS
import argparse, json, os, sys, time
from pathlib import Path
VERSION = {version!r}
parser = argparse.ArgumentParser(allow_abbrev=False)
parser.add_argument("file", type=Path)
{command_line}
call = dict(argv=sys.argv, folder=os.getcwd(), mode=given.file.parent.stat().st_mode & 0o777)
with open({log!r}, "a") as log:
    print(json.dumps(call), file=log)
text = given.file.read_text(errors="replace")
output.parent.mkdir(exist_ok=True)
{action}
"""


class Programs:
    """A folder that is the whole of Recount's PATH."""

    def __init__(self, recount, folder):
        self.folder = folder / "bin"
        self.temporary = folder / "tmp"
        self.log = folder / "calls.jsonl"
        self.folder.mkdir()
        self.temporary.mkdir()
        self.log.touch()
        recount.env |= {"PATH": str(self.folder), "TMPDIR": str(self.temporary)}

    def script(self, program, action, version="1.0"):
        """`action` is Python, which has the input as `text` and the path to write as `output`."""
        path = self.folder / program
        path.write_text(
            SCRIPT.format(
                python=sys.executable,
                version=version,
                command_line=COMMAND_LINES[program],
                log=str(self.log),
                action=action,
            )
        )
        path.chmod(0o755)

    def answer(self, program, markdown, version="1.0"):
        self.script(program, f"output.write_text({markdown!r})", version)

    @property
    def calls(self):
        return [json.loads(line) for line in self.log.read_text().splitlines()]


def small_pdf(*pages, title="Kiln log"):
    """A line of text on each page; None gives an empty page."""
    kids = " ".join(f"{5 + 2 * index} 0 R" for index in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
        f"<< /Title ({title}) /CreationDate (D:20210304120000Z) >>",
    ]
    for text in pages:
        content = f"BT /F 12 Tf 72 500 Td ({text}) Tj ET" if text else ""
        objects.append(
            "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Resources << /Font << /F 3 0 R >> >>"
            f" /Contents {len(objects) + 2} 0 R >>"
        )
        objects.append(f"<< /Length {len(content)} >>\nstream\n{content}\nendstream")
    body, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, text in enumerate(objects, start=1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{text}\nendobj\n"
    trailer = f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R /Info 4 0 R >>"
    return f"{body}{table}{trailer}\nstartxref\n{len(body)}\n%%EOF\n".encode()
