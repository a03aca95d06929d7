"""The document outline."""

from dataclasses import dataclass, field

from kitgen.writers.pdf.objects import PdfFile, text_string


@dataclass
class _Bookmark:
    reference: str
    depth: int
    title: str = ""
    destination: str = ""
    children: list["_Bookmark"] = field(default_factory=list)


class Bookmarks:
    """Takes headings in order, and nests them by depth."""

    def __init__(self, file: PdfFile) -> None:
        self._file = file
        self._trail = [_Bookmark(file.reserve(), depth=-1)]

    def add(self, title: str, depth: int, destination: str) -> None:
        while self._trail[-1].depth >= depth:
            self._trail.pop()
        bookmark = _Bookmark(self._file.reserve(), depth, title, destination)
        self._trail[-1].children.append(bookmark)
        self._trail.append(bookmark)

    def finish(self) -> str:
        """The outline's reference. A lone top entry starts open, and all others closed."""
        root = self._trail[0]
        lone = len(root.children) == 1
        shown = len(root.children) + (len(root.children[0].children) if lone else 0)
        ends = self._write_children(root, opened=lone)
        self._file.put(root.reference, f"<</Type/Outlines{ends}/Count {shown}>>")
        return root.reference

    def _write_children(self, parent: _Bookmark, *, opened: bool) -> str:
        children = parent.children
        for index, child in enumerate(children):
            entries = self._write_children(child, opened=False)
            if child.children:
                entries += f"/Count {len(child.children) * (1 if opened else -1)}"
            if index:
                entries += f"/Prev {children[index - 1].reference}"
            if index + 1 < len(children):
                entries += f"/Next {children[index + 1].reference}"
            self._file.put(
                child.reference,
                f"<</Title{text_string(child.title)}/Parent {parent.reference}"
                f"/Dest{child.destination}{entries}>>",
            )
        return f"/First {children[0].reference}/Last {children[-1].reference}" if children else ""
