"""What the tests of chat exports and agent logs share."""

import io
import json
import zipfile

TIME = "2024-03-05T08:12:40Z"
EPOCH = 1709626360
BLOB = "iVBORw0KGgoAAAANSUhEUg" * 40


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def turns(recount):
    return [turn for document in recount.rows("documents") for turn in document["turns"]]


def said(recount):
    return [(turn["role"], turn["text"]) for turn in turns(recount)]


def own(recount):
    return [text for role, text in said(recount) if role == "owner"]


def everything(recount):
    return json.dumps(recount.rows("documents"), ensure_ascii=False)
