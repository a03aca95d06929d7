"""Reads braille back."""

import re
import subprocess

from support.checkers import program


def split_pages(content):
    return [sheet.splitlines() for sheet in content.decode().split("\f")[:-1]]


def in_print(pages, table="en-ueb-g2.ctb"):
    """Translated back by liblouis, without the footers, and with divided words joined."""
    cells = "".join(f"{line}\n" for page in pages for line in page[:-1])
    typed = re.sub(r'(?<=[^\s"])"\n\s*', "", cells).replace("\\", "\\\\")
    command = [program("lou_translate"), "--backward", f"en-us-brf.dis,{table}"]
    return subprocess.run(command, input=typed.encode(), capture_output=True).stdout.decode()
