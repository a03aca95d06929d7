"""A command's help, with its options under headings, as plain text."""

from typing import Any

from typer.core import TyperCommand

_HEADINGS = {
    "The game and its setup": "set players seed setup tables table seat games from encoding",
    "Playing": "state blank cast",
    "The server": "port lan address",
    "What is written": "title out format only passages json paper lang watch dpi image-dpi",
    "The book": "breaks index columns cover cover-description cover-title facing booklet fold",
    "The cards": "size shape back sheet header markdown value",
    "Columns": "title-column text-column copies-column image-column hide show",
    "Printing cards": "layout backs bleed gutter offset margin marks",
    "Playtesting and publishing": "draft card changed shop base-url",
    "Looks": "theme icons typeface font hyphenate",
    "Large print, braille and touch": "large-print braille-table braille-size bed",
    "Checks": "strict verify",
}
_HEADING_OF = {f"--{name}": title for title, names in _HEADINGS.items() for name in names.split()}


class GroupedHelp(TyperCommand):
    """typer groups options only in boxes, which a screen reader reads out."""

    def format_options(self, ctx: Any, formatter: Any) -> None:
        groups: dict[str, list[tuple[str, str]]] = {
            title: [] for title in ("Arguments", *_HEADINGS, "Help")
        }
        for parameter in self.get_params(ctx):
            if record := parameter.get_help_record(ctx):
                name = max(parameter.opts, key=len)
                other = "Help" if name.startswith("--") else "Arguments"
                groups[_HEADING_OF.get(name, other)].append(record)
        for title, records in groups.items():
            if records:
                with formatter.section(title):
                    formatter.write_dl(records)
