"""Writes OLE compound files, the container of Outlook messages."""

import struct

FREE, END, TABLE = 0xFFFFFFFF, 0xFFFFFFFE, 0xFFFFFFFD


class Sectors:
    def __init__(self, size):
        self.size, self.data, self.links = size, b"", []

    def add(self, content):
        """Returns the first sector of the content's chain."""
        count, first = -(-len(content) // self.size), len(self.links)
        if count:
            self.data += content.ljust(count * self.size, b"\0")
            self.links += [*range(first + 1, first + count), END]
        return first if count else END

    def table(self):
        links = self.links + [FREE] * (-len(self.links) % 128)
        return struct.pack(f"<{len(links)}I", *links)


def compound_file(tree):
    """`tree` maps each name to a stream's bytes, or to a storage, which is such a mapping."""
    large, small = Sectors(512), Sectors(64)
    entries = []

    def add(name, value):
        entry = {"name": name, "kind": 1, "right": FREE, "child": FREE, "start": 0, "size": 0}
        entries.append(entry)
        if isinstance(value, bytes):
            entry.update(kind=2, size=len(value), start=(small if len(value) < 4096 else large).add(value))
            return entry
        previous, link = entry, "child"
        for key in sorted(value, key=lambda key: (len(key), key.upper())):
            previous[link] = len(entries)
            previous, link = add(key, value[key]), "right"
        return entry

    add("Root Entry", tree).update(kind=5, size=len(small.data), start=large.add(small.data))
    small_table = large.add(small.table())
    directory = large.add(b"".join(pack_entry(**entry) for entry in entries))
    tables = range(len(large.links), len(large.links) + len(large.links) // 127 + 1)
    large.links += [TABLE] * len(tables)
    header = bytes.fromhex("D0CF11E0A1B11AE1") + struct.pack("<16x5H10x", 62, 3, 0xFFFE, 9, 6)
    header += struct.pack(
        "<8I", len(tables), directory, 0, 4096, small_table, len(small.table()) // 512, END, 0
    )
    header += struct.pack(f"<{len(tables)}I", *tables)
    return header.ljust(512, b"\xff") + large.data + large.table()


def pack_entry(name, kind, right, child, start, size):
    wide = name.encode("utf-16-le")
    return struct.pack("<64sHBBIII36xIQ", wide, len(wide) + 2, kind, 1, FREE, right, child, start, size)
