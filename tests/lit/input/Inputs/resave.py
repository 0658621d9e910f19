"""resave.py FILE FOLDER writes FILE again in each way that an editor may save it."""

import pathlib
import sys

text = pathlib.Path(sys.argv[1]).read_text()
folder = pathlib.Path(sys.argv[2])
commented = text.replace("\n", " # größer, меньше, 更大, أكبر, 🙂\n")
for name, contents in {
    "crlf.rules": text.replace("\n", "\r\n").encode(),
    "bom.rules": text.encode("utf-8-sig"),
    "tabs.rules": text.replace(" ", "\t").encode(),
    "unended.rules": text.rstrip().encode(),
    "scripts.rules": commented.encode(),
    "mes règles/déjà vu.rules": text.encode(),
    "refused/utf16.rules": text.encode("utf-16"),
    "refused/utf16le.rules": text.encode("utf-16-le"),
    "refused/latin1.rules": (text + "# größer\n").encode("latin-1"),
}.items():
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(contents)
