"""Writes small PDFs. Places are in points from the top left, and every letter is half its size wide."""

import hashlib
import textwrap

FONTS = {"plain": "Body", "bold": "Body-Bold", "italic": "Body-Italic", "code": "BodyMono"}
# Further characters take the codes from 128 on.
EXTRA = "•ﬁ¨שלוםעבריתאןזהמ"
PASSWORD_PAD = bytes.fromhex("28BF4E5E4E758A4164004E56FFFA01082E2E00B6D0683E802F0CA9FE6453697A")
FILE_ID = b"0123456789abcdef"


def text(x, y, words, size=10, font="plain", turned=False):
    codes = bytes(128 + EXTRA.index(c) if c in EXTRA else ord(c) for c in words)
    matrix = "0 1 -1 0" if turned else "1 0 0 1"
    return f"BT /{font} {size} Tf {matrix} {x} {792 - y} Tm <{codes.hex()}> Tj ET\n"


def lines(x, y, rows, size=10, font="plain"):
    return "".join(text(x, y + 1.2 * size * i, row, size, font) for i, row in enumerate(rows))


def paragraph(x, y, words, width=90):
    return lines(x, y, textwrap.wrap(words, width))


def cells(xs, y, rows, pitch=16):
    return "".join(
        text(x, y + pitch * i, cell) for i, row in enumerate(rows) for x, cell in zip(xs, row, strict=True)
    )


def rule(x1, y1, x2, y2):
    return f"{x1} {792 - y1} m {x2} {792 - y2} l S\n"


def grid(xs, ys):
    return "".join([rule(x, ys[0], x, ys[-1]) for x in xs] + [rule(xs[0], y, xs[-1], y) for y in ys])


PICTURE = "q 612 0 0 792 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 /F /AHx ID 80> EI Q\n"


def _rc4(key, data):
    box, j = list(range(256)), 0
    for i in range(256):
        j = (j + box[i] + key[i % len(key)]) % 256
        box[i], box[j] = box[j], box[i]
    out, j = bytearray(), 0
    for count, byte in enumerate(data, 1):
        i = count % 256
        j = (j + box[i]) % 256
        box[i], box[j] = box[j], box[i]
        out.append(byte ^ box[(box[i] + box[j]) % 256])
    return bytes(out)


def _encryption(password):
    """The key and the trailer's entries, by revision 2 of the standard security handler."""
    padded = (password.encode() + PASSWORD_PAD)[:32]
    owner = _rc4(hashlib.md5((b"owner" + PASSWORD_PAD)[:32]).digest()[:5], padded)
    key = hashlib.md5(padded + owner + (-64).to_bytes(4, "little", signed=True) + FILE_ID).digest()[:5]
    user = _rc4(key, PASSWORD_PAD)
    entries = f"/Filter/Standard/V 1/R 2/P -64/O<{owner.hex()}>/U<{user.hex()}>"
    return key, f"/Encrypt<<{entries}>>/ID[<{FILE_ID.hex()}><{FILE_ID.hex()}>]"


def pdf(*pages, info="", outline=(), rotate=0, password=None):
    """`outline` is (title, page) pairs, counted from 1."""
    key, trailer = (None, "") if password is None else _encryption(password)
    objects = [b"", b""]

    def add(body):
        objects.append(body if isinstance(body, bytes) else body.encode())
        return f"{len(objects)} 0 R"

    def stream(content):
        data = content.encode()
        if key:
            data = _rc4(hashlib.md5(key + (len(objects) + 1).to_bytes(5, "little")).digest()[:10], data)
        return add(b"<</Length %d>>\nstream\n%b\nendstream" % (len(data), data))

    pairs = " ".join(f"<{128 + i:02x}> <{ord(c):04x}>" for i, c in enumerate(EXTRA))
    common = (
        f"/Type/Font/Subtype/Type1/Encoding/WinAnsiEncoding/FirstChar 0/LastChar 255/Widths[{'500 ' * 256}]"
        f"/ToUnicode {stream(f'{len(EXTRA)} beginbfchar {pairs} endbfchar')}"
    )
    fonts = "".join(f"/{name} {add(f'<<{common}/BaseFont/{base}>>')}" for name, base in FONTS.items())
    kids = [add(f"<</Type/Page/Parent 2 0 R/Contents {stream(page)}>>") for page in pages]
    first = len(objects) + 1
    for i, (title, page) in enumerate(outline, 1):
        following = f"/Next {first + i} 0 R" if i < len(outline) else ""
        add(f"<</Title({title})/Dest[{kids[page - 1]}/Fit]{following}>>")
    outlines = "/Outlines " + add(f"<</First {first} 0 R/Last {len(objects)} 0 R>>") if outline else ""
    objects[0] = f"<</Type/Catalog/Pages 2 0 R{outlines}>>".encode()
    objects[1] = (
        f"<</Type/Pages/Count {len(kids)}/Kids[{' '.join(kids)}]/MediaBox[0 0 612 792]/Rotate {rotate}"
        f"/Resources<</Font<<{fonts}>>>>>>"
    ).encode()
    trailer += f"/Info {add(f'<<{info}>>')}"

    file, table = bytearray(b"%PDF-1.4\n"), "0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(file):010} 00000 n \n"
        file += b"%d 0 obj\n%b\nendobj\n" % (number, body)
    size = len(objects) + 1
    end = f"xref\n0 {size}\n{table}trailer\n<</Size {size}/Root 1 0 R{trailer}>>\n"
    end += f"startxref\n{len(file)}\n%%EOF\n"
    return bytes(file) + end.encode()
