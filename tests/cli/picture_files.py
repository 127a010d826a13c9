"""Small pictures, and what can be told of a JPEG file without decoding it."""

import struct
import subprocess
import zlib

from conftest import PROGRAM


def png(width=8, height=8, shade=90):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    head = struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0)
    rows = (b"\0" + bytes([shade]) * width) * height
    return (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", head)
        + chunk(b"IDAT", zlib.compress(rows))
        + chunk(b"IEND", b"")
    )


def segment(marker, data):
    return bytes([0xFF, marker]) + struct.pack(">H", len(data) + 2) + data


def photo(width, height, orientation=1, secret=b"52.52N 13.40E"):
    """A JPEG file as from a camera, with `secret` in its Exif, XMP and comment."""
    worker = [PROGRAM.with_name("recount-picture"), str(max(width, height))]
    plain = subprocess.run(worker, input=png(width, height), capture_output=True, check=True).stdout
    exif = b"Exif\0\0MM\0*" + struct.pack(">IHHHIHHI", 8, 1, 0x0112, 3, 1, orientation, 0, 0) + secret
    xmp = b"http://ns.adobe.com/xap/1.0/\0" + secret
    return plain[:2] + segment(0xE1, exif) + segment(0xE1, xmp) + segment(0xFE, secret) + plain[2:]


def segments_of(jpeg):
    """By marker, up to the pixels."""
    found, at = {}, 2
    while jpeg[at + 1] != 0xDA:
        end = at + 2 + int.from_bytes(jpeg[at + 2 : at + 4])
        found[jpeg[at + 1]] = jpeg[at + 4 : end]
        at = end
    return found


def size_of(jpeg):
    height, width = struct.unpack(">HH", segments_of(jpeg)[0xC0][1:5])
    return width, height
