"""Invented pieces of a Google Takeout and of an X archive."""

import io
import json
import tarfile
import zipfile

T = "2024-03-05T08:12:40Z"


def zipped(files, date=(2024, 4, 1, 0, 0, 0)):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name, date), content)
    return buffer.getvalue()


def tarred(files):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content.encode())
            archive.addfile(member, io.BytesIO(content.encode()))
    return buffer.getvalue()


def own_turns(recount):
    turns = (turn for document in recount.rows("documents") for turn in document["turns"])
    return sorted((turn["text"], turn["time"]) for turn in turns if turn["role"] == "owner")


def everything(recount):
    return json.dumps(recount.rows("documents"), ensure_ascii=False)


def overview(**folders):
    headings = (
        f'<h1 data-english-name="{name}" data-folder-name="{folder}"></h1>'
        for name, folder in folders.items()
    )
    return f'<html><h1 class="header_title">Archive for Wren@example.org</h1>{"".join(headings)}</html>'


def mail(number, labels, body, sender="ivo@example.org", more="Date: Tue, 5 Mar 2024 08:12:40 +0000\r\n"):
    return (
        f"From {number}@xxx Wed Mar 06 08:00:00 +0000 2024\r\nX-Gmail-Labels: {labels}\r\n{more}"
        f"Message-ID: <{number}@example.org>\r\nFrom: {sender}\r\n"
        f"Subject: Subject {number}\r\n\r\n{body}\r\n\r\n"
    )


def activity(title, time=T, product="Search", **more):
    return {"header": product, "title": title, "time": time, "products": [product]} | more


def activity_page(*entries):
    cells = (
        '<div class="outer-cell mdl-cell"><div><p class="mdl-typography--title">YouTube<br></p></div>'
        f'<div class="content-cell mdl-typography--body-1">Watched\u00a0<a href="https://www.youtube.com/watch?v={title}">'
        f'{title}</a><br><a href="https://www.youtube.com/channel/c">Kiln TV</a><br>{date}<br></div></div>'
        for title, date in entries
    )
    return f"<html><body>{''.join(cells)}</body></html>"


def note(text, made=1709626360000000, edited=0, **more):
    return json.dumps(
        {"textContent": text, "createdTimestampUsec": made, "userEditedTimestampUsec": edited} | more
    )


def sidecar(title, description=""):
    return json.dumps(
        {"title": title, "description": description, "photoTakenTime": {"timestamp": "1709626360"}}
    )


def chat(*texts):
    messages = [
        {
            "creator": {"name": "Wren", "email": "wren@example.org"},
            "created_date": f"Tuesday, March 5, 2024 at 8:{ord(text[0]) % 60:02}:40\u202fPM UTC",
            "text": text,
            "message_id": text[0],
        }
        for text in texts
    ]
    return json.dumps({"messages": messages})


def script(name, records):
    return f"window.YTD.{name}.part0 = {json.dumps(records)}"


def post(number, text, **more):
    return {
        "tweet": {"id_str": str(number), "full_text": text, "created_at": "Tue Mar 05 08:12:40 +0000 2024"}
        | more
    }


ACCOUNT = {"data/account.js": script("account", [{"account": {"accountId": "4711", "username": "wren"}}])}
