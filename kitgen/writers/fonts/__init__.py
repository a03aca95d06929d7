"""Fonts, and text as the glyph runs that HarfBuzz shapes."""
