"""Ranks files with SQLite FTS5.

Usage: fts5.py TITLE_WEIGHT FILE... < queries
Prints a line for each query: the positions of the best ten files among the arguments.
"""

import re
import sqlite3
import sys
from pathlib import Path

weight, *files = sys.argv[1:]
db = sqlite3.connect(":memory:")
db.execute("CREATE VIRTUAL TABLE files USING fts5(title, body, tokenize='porter unicode61')")
for position, file in enumerate(files):
    text = Path(file).read_text(encoding="utf-8")
    title = re.search(r"^(?:title:|#+) (.*)", text, re.MULTILINE)
    row = position, title[1] if title else "", text.replace(title[0], "", 1) if title else text
    db.execute("INSERT INTO files(rowid, title, body) VALUES (?, ?, ?)", row)

for query in sys.stdin.buffer.read().decode().splitlines():
    words = " OR ".join(f'"{word}"' for word in re.findall(r"\w+", query))
    best = "SELECT rowid FROM files WHERE files MATCH ? ORDER BY bm25(files, ?, 1) LIMIT 10"
    print(*(position for position, in db.execute(best, (words, float(weight)))))
