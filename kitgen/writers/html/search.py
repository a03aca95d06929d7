"""A book's search form, with the words that its script ranks."""

from collections.abc import Sequence

from kitgen.document.tree import Part
from kitgen.document.words.labels import Labels
from kitgen.document.words.stems import ENDING, FILLERS, IRREGULAR, UNSPACED
from kitgen.writers.html.context import OutlineItem
from kitgen.writers.html.markup import COPY, xml_safe
from kitgen.writers.html.templates import render_template
from kitgen.writers.linear.search import TUNING, topics_of

_MIN_TOPICS = 2


def search_form(part: Part, outline: Sequence[OutlineItem], labels: Labels) -> str:
    """For a part that has its page to itself, where ids have no prefix."""
    topics = topics_of(part.alone(labels.language), labels)
    if len(topics) < _MIN_TOPICS or not outline:
        return ""
    ids = {id(item.section): item.id for item in outline}
    data = {
        "tuning": TUNING._asdict(),
        "ending": ENDING.pattern,
        "unspaced": UNSPACED,
        "irregular": IRREGULAR,
        "fillers": sorted(FILLERS),
        "topics": [
            {
                "id": ids.get(topic.section or 0, outline[0].id).removeprefix(COPY),
                "name": xml_safe(topic.name),
                "plain": topic.plain._asdict(),
            }
            for topic in topics
        ],
    }
    return render_template("search/form.html", labels=labels, data=data)
