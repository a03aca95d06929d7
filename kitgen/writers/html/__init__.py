"""Writes documents as self-contained web pages. The EPUB writer shares their markup."""
