"""Runs a command on a real pseudo-terminal, and types one answer at each of its prompts.

Usage: pty_driver.py ANSWERS COMMAND...

ANSWERS is a JSON list. A string is typed, null closes the terminal, and {"path", "text"} writes
a file while the command waits. It prints the screen, the exit code, and whether the terminal's
settings are as they were.
"""

import json
import os
import select
import subprocess
import sys
import termios
import time

PATIENCE = 60

master, slave = os.openpty()
settings = termios.tcgetattr(slave)
child = subprocess.Popen(sys.argv[2:], stdin=slave, stdout=slave, stderr=slave)
screen = b""


def read_until(is_done):
    global screen
    deadline = time.monotonic() + PATIENCE
    while True:
        done = is_done()
        if select.select([master], [], [], 0.01)[0]:
            screen += os.read(master, 4096)
        elif done:
            return
        elif child.poll() is not None and not is_done() or time.monotonic() > deadline:
            child.kill()
            sys.exit(f"the command ended early or hangs:\n{screen.decode()}")


def is_asking(since):
    is_raw = not termios.tcgetattr(slave)[3] & termios.ICANON
    return screen[since:].endswith(b"> " if is_raw else b": ")


answered = 0
is_sane = None
for answer in json.loads(sys.argv[1]):
    read_until(lambda: is_asking(answered))
    if answer is None:
        os.close(master)
        break
    if isinstance(answer, dict):
        with open(answer["path"], "w", encoding="utf-8") as file:
            file.write(answer["text"])
    else:
        answered = len(screen)
        os.write(master, answer.encode())
else:
    read_until(lambda: child.poll() is not None)
    is_sane = termios.tcgetattr(slave) == settings

code = child.wait(PATIENCE)
json.dump({"screen": screen.decode().replace("\r\n", "\n"), "code": code, "sane": is_sane}, sys.stdout)
