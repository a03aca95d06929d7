"""Tells a book's title from the name of a section, and finds one for a book that has none."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from kitgen.sources.files import title_from

MAX_SURE_TOPS = 2  # with more top headings than this, the first may be a chapter like the rest
_MAX_TITLE = 120
_SECTION = re.compile(
    r"(?i)(chapter|part|section|chapitre|kapitel|capítulo) +(\d+|i|one)\b.*|(0?[01]|i)[.:)] .*"
    r"|0?[01] .*|(the |game |l'|le |la |el )?("
    r"intro(duction)?|overview|summary|about|welcome|foreword|preface|prologue|story|background"
    r"|premise|concept|basics|basic rules|getting started|how to play|(table of )?contents|credits"
    r"|(goal|aim|object|objective)s?( of the game)?|components?|materials?|equipment|players"
    r"|what you('ll)? need|requirements|set[- ]?up|preparation|gameplay"
    r"|but( du jeu)?|matériel|mise en place|présentation|sommaire"
    r"|einleitung|einführung|spielidee|spielziel|ziel des spiels|spielmaterial|inhalt|vorbereitung"
    r"|introducción|introdução|objetivo( del juego| do jogo)?|componentes|preparación"
    r"|introduzione|scopo del gioco|componenti|inleiding|doel van het spel"
    r")\W*"
)
_NAMES_A_BOOK = re.compile(
    r"(?i)\b(rule ?book|manual|handbook|srd|rpg|edition|reference document|v\d+(\.\d+)*)\b"
    r"|\w\W+(rules|règles|regeln|reglas)$"
)
_NO_NAME = re.compile(
    r"(?i)(read ?me|index|home|main|default|untitled|title|(new |word |untitled )?doc(ument)?)"
    r"([ .]*(v?\d+|\(\d+\)|md|[a-z]{2}(?<=[ .]..)))*"
)
_ANY_BOOK = re.compile(
    r"(?i)(game )?(rules?|rule ?books?|manual|instructions|book|docs?|documentation|src|source"
    r"|content|text|pages|chapters|wiki|site|public|en|fr|de|es|it)( v?\d+)*"
)
_ANY_FOLDER = re.compile(r"(?i)downloads?|desktop|documents|te?mp\w*|home|users|new folder.*")
_MADE_BY_A_PROGRAM = re.compile(r"(?i)microsoft word\b.*|.*\.(docx?|odt|rtf|html?|md|txt|pdf)")


def names_a_section(heading: str) -> bool:
    return bool(_SECTION.fullmatch(heading.strip()) or _NO_NAME.fullmatch(heading.strip()))


def says(text: str, title: str) -> bool:
    """Whether it holds the title's words, whole and in order."""
    return f" {_words(title)} " in f" {_words(text)} "


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.casefold())) or text


def is_title(tops: Sequence[str], known_as: str, prose: str, *, is_bare: bool) -> bool:
    """Whether the first of a book's top headings names the book, and is no peer of the others.

    `known_as` is the name of its file or folder. A bare heading has nothing under it.
    """
    first, *others = tops
    if not others:
        return not _NO_NAME.fullmatch(first)
    if names_a_section(first):
        return False
    return bool(
        len(tops) <= MAX_SURE_TOPS
        or is_bare
        or says(first, known_as)
        or says(known_as, first)
        or _NAMES_A_BOOK.search(first)
        or names_a_section(others[0])
        or re.search(rf"{re.escape(first)} is an? [^.]{{0,60}}\b(game|RPG)\b", prose)
    )


def trusted_title(stated: str) -> str:
    """The title in a file's properties, unless a program or a template left it there."""
    title = " ".join(stated.split())
    is_idle = names_a_section(title) or _MADE_BY_A_PROGRAM.fullmatch(title)
    return "" if is_idle or len(title) > _MAX_TITLE else title


def title_from_place(path: Path) -> str:
    """A file's or folder's name, or else that of the nearest folder that could be a game's."""
    path = Path(os.path.abspath(path))  # noqa: PTH100 (a link keeps its own name)
    home = Path(os.path.expanduser("~"))  # noqa: PTH111 (it never raises)
    for each in path, *path.parents:
        name = re.sub(r" (main|master)$", "", title_from(each))  # as GitHub names a download
        is_a_persons = each != path and (each == home or each.parent.name in ("home", "Users"))
        if not name or is_a_persons or _ANY_FOLDER.fullmatch(name):
            break
        if not (_ANY_BOOK.fullmatch(name) or names_a_section(name)):
            return name
    own = title_from(path)
    return own if _ANY_BOOK.fullmatch(own) else "Rules"
