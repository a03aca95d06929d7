"""`--set KEY=VALUE`, laid over what a file says."""

from collections.abc import Sequence

from kitgen.problems import Report, Source, refusal
from kitgen.sources.config.yaml_text import WrittenMap, parse_yaml
from kitgen.sources.files import Written


def overridden(written: WrittenMap, overrides: Sequence[str]) -> WrittenMap:
    """A key may be dotted (`riders.bugs=1`), and a value may be a YAML list or mapping."""
    report = Report()
    for override in overrides:
        with report.attempt():
            written = merged(written, _parse(override))
    report.stop_if_failed()
    return written


def merged(base: WrittenMap, changes: WrittenMap) -> WrittenMap:
    result = WrittenMap(base.source, base.items())
    for key, value in changes.items():
        old = result.pop(key, None)  # so that the key takes the place of the change
        both_maps = isinstance(old, WrittenMap) and isinstance(value, WrittenMap)
        result[key] = merged(old, value) if both_maps else value  # type: ignore[arg-type]
    return result


def _parse(override: str) -> WrittenMap:
    source = Source(f"--set {override}")
    key, equals, text = (part.strip() for part in override.partition("="))
    if not (key and equals and text):
        raise refusal("this is not KEY=VALUE", "Write it as, say, --set players=3.", source)
    value: object = Written(text, source)
    if text[0] in "[{":
        value = parse_yaml(Written(text.replace(":", ": "), source))
    for name in reversed(key.removeprefix("rules.").split(".")):
        value = change = WrittenMap(source, [(Written(name, source), value)])
    return change
