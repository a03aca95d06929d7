"""Usage: SOURCE.typ FONTS OUT.pdf"""

import sys

import typst

source, fonts, out = sys.argv[1:]
typst.compile(source, out, font_paths=[fonts], ignore_system_fonts=True, pdf_standards=["ua-1"])
