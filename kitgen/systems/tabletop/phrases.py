"""Moves as people say them, and as the buttons word them."""

import re

_PHRASES = {
    r"(end|finish|pass|next)( my| the)? turn( on)?|end|(i'm )?done|pass": "next",
    r"(what('s| is| do i have) in )?my (hand|cards)|cards|show( me)? my (hand|cards)": "hand",
    r"what('s| is) (near|here)|where can i go": "where",
    r"whose turn( is it)?|who am i|status": "look",
    r"repeat|again": "history 1",
    r"(take|pick up)( from)?( the)?( top)? discard( pile)?": "draw from discard",
    r"what('s| is) (on|in) (?!my )(?P<rest>.+)": r"look \g<rest>",
    r"how many cards does (?P<seat>.+) have": r"look \g<seat>",
    r"(put|place|lay)( down)? (?P<rest>.+)": r"play \g<rest>",
    r"(go|walk|travel) (?P<rest>.+)": r"move \g<rest>",
    r"(buy|pick up) (?P<rest>.+)": r"take \g<rest>",
    r"add (?P<n>\d+) to my (?P<name>\S+)": r"\g<name> +\g<n>",
    r"my (?P<name>\S+)": r"\g<name>",
    r"(draw|play|discard|give|take|move|roll|flip|show)s (.+)": r"\1 \2",
    r"roll (a|the) di(c?e)|roll dice": "roll",
    r"(deal .+) to (each|every|all) ?(seat|player|one|body)?s?": r"\1",
    r"(?P<name>\S+) plus (?P<n>\d+)": r"\g<name> +\g<n>",
    r"(?P<name>\S+) minus (?P<n>\d+)": r"\g<name> -\g<n>",
}


def as_a_command(line: str) -> str:
    plain = " ".join(line.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").split()).rstrip("?.")
    for phrase, command in _PHRASES.items():
        if found := re.fullmatch(phrase, plain, re.IGNORECASE):
            return found.expand(command)
    return line
