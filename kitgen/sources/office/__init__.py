"""Word and OpenDocument files, read as the tree of elements that Markdown gives.

ElementTree parses them. The converters to HTML drop the author's own numbers, which rules cite.
A source's "line" is the number of its paragraph.
"""
