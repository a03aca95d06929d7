"""A column's header as the words that a player reads."""

import re
from functools import lru_cache

# What Excel, pandas and kitgen call a column that has no header.
_PLACEHOLDER = re.compile(r"column[ _]?\d+|unnamed: \d+", re.IGNORECASE)
# Two letters come before a hump, so that "pH" and "AoE" stay whole.
_JOINS = re.compile(r"_+|(?<=[^\W\d_]{2})(?<![A-Z])(?=[A-Z])(?<![A-Z].)|(?<=[a-z]{3})(?=\d+$)")
_MAX_ABBREVIATION = 3


@lru_cache(maxsize=1024)
def label_of(header: str) -> str:
    """`cargoLimit` and `cargo_limit` are "Cargo limit", and `maxHP` is "Max HP"."""
    if _PLACEHOLDER.fullmatch(header):
        return ""
    words = [header]
    if re.fullmatch(r"[\w-]+", header):
        joined = header.replace("-", "_") if header.islower() and header[0] != "-" else header
        words = [word for word in _JOINS.split(joined) if word] or words
    if words[1:]:
        words = [w if w.isupper() and len(w) <= _MAX_ABBREVIATION else w.lower() for w in words]
    label = " ".join(words)
    is_word = re.match(r"[^\W\d_]{3}|[^\W\d_]{2} ", label) and label[:3].islower()
    return label[0].upper() + label[1:] if is_word else label
