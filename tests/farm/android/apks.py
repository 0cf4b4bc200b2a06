"""APKs that hold nothing but a binary manifest."""

import io
import struct
import zipfile


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data)
    return file.getvalue()


def apk(package, **more):
    texts = ["manifest", *(text for pair in {"package": package, **more}.items() for text in pair)]
    strings = [_length(len(text)) * 2 + text.encode() + b"\0" for text in texts]
    offsets = [sum(map(len, strings[:index])) for index in range(len(strings))]
    header = struct.pack(f"<{5 + len(texts)}I", len(texts), 0, 0x100, 28 + 4 * len(texts), 0, *offsets)
    attributes = b"".join(struct.pack("<3iHxBi", -1, at, at + 1, 8, 3, at + 1) for at in range(1, len(texts), 2))
    element = struct.pack("<4i6H", 1, -1, -1, 0, 20, 20, len(texts) // 2, 0, 0, 0) + attributes
    document = _chunk(3, 8, _chunk(1, 28, header + b"".join(strings)) + _chunk(0x102, 16, element))
    return zipped({"AndroidManifest.xml": document})


def _length(number):
    return bytes([number]) if number < 0x80 else (0x8000 | number).to_bytes(2)


def _chunk(kind, header_bytes, body):
    body += bytes(-len(body) % 4)
    return struct.pack("<HHI", kind, header_bytes, 8 + len(body)) + body
