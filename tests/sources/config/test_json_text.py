from kitgen.problems import Source
from kitgen.sources.config.json_text import parse_objects
from kitgen.sources.files import Written


def test_a_code_fence_is_dropped_and_lines_keep_their_numbers():
    (found,) = parse_objects(Written('```json\n{"table": 1}\n```\n', Source("setup.json", 1)))
    assert (found.data, found.source().line) == ({"table": 1}, 2)
