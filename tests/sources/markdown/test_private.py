"""What an author hid reaches no edition, and what only looks hidden is printed."""

import re
from pathlib import Path

import pytest

GAME = "format: 1\nname: g\ntitle: G\npieces: {r: {kind: sheet, file: r.md}}\n"


def save(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")


@pytest.fixture(params=["alone", "in a game"])
def read(request, run):
    """Gives the words of some Markdown, and how the run ended."""

    def make(text, *options):
        save({"g/game.yaml": GAME, "g/r.md": f"# T\n\n{text}\n"})
        if request.param == "alone":
            result = run("rulebook", "g/r.md", "--out", "kit/r.txt", *options)
        else:
            result = run("build", "g", "--format", "txt", "--out", "kit", *options)
        words = Path("kit/r.txt").read_text(encoding="utf-8") if not result.exit_code else ""
        return " ".join(words.split()).partition("# T")[2].strip(), result

    return make


@pytest.mark.parametrize(
    ("written", "heard"),
    [
        ("Open. %%SECRET%%", "Open."),
        ("Open. %% SECRET %% Shut.", "Open. Shut."),
        ("It costs 5%% SECRET, raise to 6%% gold.", "It costs 5 gold."),
        ("Then roll %%SECRET: fudge it%% again.", "Then roll again."),
        ("Then roll %% SECRET. %%", "Then roll"),
        ("One.\n\n%%\n## SECRET\n\nRoll d20.\n%%\n\nTwo.", "One. Two."),
        ("%% SECRET\n\nand SECRET %% Two.", "Two."),
        ("One %% SECRET\n\nSECRET %%\n\nTwo.", "One Two."),
        ("Roll d%% now. %%SECRET%% Roll d%% again.", "Roll d%% now. Roll d%% again."),
        ("|a|b|\n|-|-|\n|1|x|\n%%|2|SECRET|%%\n|3|y|", "Columns: a; b • 1: x • 3: y"),
        ("- one\n- %%SECRET%%\n- two", "• one • two"),
        ("|a|b|\n|-|-|\n|1|x <!-- SECRET | too -->|", "Columns: a; b • 1: x"),
        ("|a|b|\n|-|-|\n<!-- |2|SECRET| -->\n|3|y|", "Columns: a; b • 3: y"),
        ("1. Rat\n1. %%SECRET%%\n1. Hat", "1. Rat 2. 3. Hat"),
        ("<!-- SECRET -->\n\nOpen.", "Open."),
        ("<div hidden>SECRET</div>\n\nOpen.", "Open."),
        ("<div hidden>\n\n## SECRET\n\n</div>\n\nOpen.", "Open."),
        ('Open<span style="color: red; DISPLAY : none">SECRET</span>.', "Open."),
        ('<p style="visibility:hidden">SECRET</p>\n\nOpen.', "Open."),
        ('<p class="gm d-none">SECRET</p>\n\nOpen.', "Open."),
        ("<template><p>SECRET</p></template>\n\nOpen.", "Open."),
        ("<ol><li>a<li hidden>SECRET<li>b</ol>", "1. a 2. b"),
        ("::: {.content-hidden}\nSECRET\n\n::: note\nSECRET\n:::\n\nSECRET\n:::\n\nOpen.", "Open."),
        ("::: gm {.hidden}\nSECRET\n:::\n\nOpen.", "Open."),
        ("::: Hidden\nSECRET\n:::\n\nOpen.", "Open."),
        ('<p class="gm-only">SECRET</p>\n\nOpen.', "Open."),
        ("|a|b|c|\n|-|-|-|\n|1|SECRET {.hidden}|x|", "Columns: a; b; c • a: 1 b: (empty) c: x"),
        ("::: hidden\nSECRET\n:::\n\nOpen.", "Open."),
        ('::: {.content-visible when-profile="gm"}\nSECRET\n:::\n\nOpen.', "Open."),
        ('::: {.content-hidden when-format="html"}\nSECRET\n:::\n\nOpen.', "Open."),
        ('::: {.callout-note style="display:none"}\nSECRET\n:::\n\nOpen.', "Open."),
        ("Open[ SECRET]{.content-hidden}.", "Open."),
        ("SECRET\n{: .d-none}\n\nOpen.", "Open."),
        ("## SECRET {.hidden}\n\nSECRET\n\n### SECRET\n\n## Open", "## Open"),
        ("```{r}\n#| include: false\nSECRET\n```\n\nOpen.", "Open."),
    ],
)
def test_what_is_hidden_is_left_out_and_counted(read, written, heard):
    words, result = read(written, "--strict")
    assert (words, result.stderr) == (heard, "")
    assert re.match(r"Left out as private: 1 (comment|hidden passage)\.\n", result.stdout)


@pytest.mark.parametrize(
    "written",
    [
        "Roll %% for luck.\n\n## Combat\n\nAll of it.\n\n## Magic\n\nRoll %% again.",
        "Make a %% roll.\n\nAll of it.\n\nOn a %% check of 5, stop.",
        "Lancez %% pour voir.\n\nTout.\n\nPuis lancez %%.",
        "Roll %% for luck, and then reroll %% for fate.",
        "Roll 1d%% or d%%, and percentile dice (%%) too.",
        "It is 5%% likely.",
        "Gain {hidden}",
    ],
)
def test_percentile_dice_hide_nothing(read, written):
    words, result = read(written, "--strict")
    assert (words, "private" in result.stdout) == (" ".join(written.split()), False)


def test_what_is_meant_for_print_or_can_be_opened_is_shown(read):
    written = "".join(
        f'::: {{.content-{kind} {way}-format="{name}"}}\n{kind} {way} {name}\n:::\n\n'
        for kind, way, name in (
            ("visible", "when", "pdf"),
            ("visible", "when", "html"),
            ("hidden", "unless", "pdf"),
            ("hidden", "when", "docx"),
        )
    )
    words, _ = read(written + '<p hidden="until-found">Found \\%% and `%%`.</p>')
    assert words.startswith("visible when pdf hidden unless pdf hidden when docx Found")


def test_marks_that_may_be_either_are_asked_about(read):
    _, result = read("Fine.\n\nRoll %% for luck and %% for fate.")
    assert result.exit_code == 1
    assert result.stderr.startswith("g/r.md:5: this %% may be percentile dice, or may hide")
    assert read("Roll \\%% for luck and \\%% for fate.")[0] == "Roll %% for luck and %% for fate."


@pytest.mark.parametrize(
    "opening", ["<!-- SECRET", "Open. %%SECRET", "%%SECRET\n\nOpen.\n\n%%SECRET\n%%"]
)
def test_a_comment_that_never_ends_stops_the_run(read, opening):
    _, result = read(f"Fine.\n\n{opening}\n\n## Combat")
    assert (result.exit_code, Path("kit").exists()) == (1, False)
    assert result.stderr.startswith("g/r.md:5: this comment is never closed")


def test_a_line_that_opens_a_comment_may_hide_the_rest_of_its_file(read):
    words, result = read("Open.\n\n%%\nSECRET")
    assert (words, "g/r.md:5: warning: a private comment" in result.stderr) == ("Open.", True)


def test_a_message_after_a_comment_names_its_own_line(read):
    _, result = read("%%\nSECRET\n%%\n\n#### Deep")
    assert result.stderr.startswith("g/r.md:7: warning: a skipped heading level")


def test_a_templates_own_signs_and_values_open_no_comment(run):
    text = '# T\n\n{{ "%d%%" | format(5) }} and {{ "%%a" }} or {{ "b%%" }}. %%{{ field("X") }}%%'
    save({"g/game.yaml": GAME, "g/r.md": text})
    run("build", "g", "--format", "txt", "--out", "kit")
    assert Path("kit/r.txt").read_text().endswith("# T\n5% and %%a or b%%.\n")


@pytest.mark.parametrize(
    "written",
    [
        '<style>.gm, #x::after {display: none}</style>\n\n<p class="gm">SECRET</p>',
        "{{display:none\nSECRET\n}}",
        "{{note\nA {{display:none SECRET}} b\n}}",
        "<p style={{display: 'none'}}>SECRET</p>",
        "A %%b[^gm]%%\n\n[^gm]: SECRET[^more]\n\n[^more]: SECRET",
        "A <!-- b[^gm] -->\n\n[^gm]: SECRET",
        "## B {.hidden}\n\nb[^gm]\n\n## C\n\n[^gm]: SECRET",
        "{% if site.gm %}\n\nSECRET\n\n{% endif %}",
        "{% capture x %}SECRET{% endcapture %}",
        "{# SECRET #}",
        "{% if false %}SECRET{% endif %}",
        "A {>>SECRET<<} b.",
    ],
)
def test_what_a_dialect_hides_is_left_out(run, written):
    save({"a.md": f"# T\n\n{written}\n\nOpen."})
    run("rulebook", "a.md", "--out", "a.txt")
    assert re.findall("SECRET|Open", Path("a.txt").read_text(encoding="utf-8")) == ["Open"]


def test_a_style_for_narrow_screens_hides_nothing(run):
    style = "<style>@media (max-width: 9em) { i {color: red} .wide {display: none} }</style>"
    save({"a.md": f'# T\n\n{style}\n\n<p class="wide">Open.</p>'})
    run("rulebook", "a.md", "--out", "a.txt")
    assert "Open." in Path("a.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "files",
    [
        {"_config.yml": "exclude:\n  - gm.md\n", "gm.md": ""},
        {"_config.yml": "exclude: [./gm/]\n", "gm/b.md": ""},
        {"_config.yml": "exclude: ['*.gm.md']\n", "x/b.gm.md": ""},
        {".git/HEAD": "x", "docs/_config.yml": "exclude: [gm.md]\n", "docs/gm.md": ""},
        {"_config.yml": "defaults: [{scope: {path: gm}, values: {published: no}}]", "gm/b.md": ""},
        {"mkdocs.yml": "x: !!python/name:a.b\nexclude_docs: |\n  gm.md  # why", "docs/x/gm.md": ""},
        {"mkdocs.yml": "draft_docs: |\n  *.md\n  !a.md\n", "docs/gm.md": ""},
        {"mkdocs.yml": "plugins: [search, {exclude: {glob: [gm/*]}}]", "docs/gm/b.md": ""},
        {"_quarto.yml": "project: {render: ['*.md', '!gm.md']}", "gm.md": ""},
        {".obsidian/app.json": '{"userIgnoreFilters": ["GM/"]}', "GM/b.md": ""},
        {"_quarto.yml": "project: {render: ['!gm.qmd']}", "gm.qmd": ""},
        {
            ".obsidian/app.json": '{"userIgnoreFilters": ["GM/"]}',
            "GM/b.md": "",
            "c.md": "# C\n\n![[b]]",
        },
        {".obsidian/templates.json": '{"folder": "Forms"}', "Forms/b.md": ""},
        {"b.md": "---\npublished: false\n---\nSECRET"},
        {"b.md": "---\ndraft: true\n---\nSECRET"},
        {"b.md": "+++\ndraft = true\n+++\nSECRET"},
        {"b.md": "---\ntitle: [slip\npublish: false\n---\nSECRET"},
        {"b.md": "---\npublish: false\n---\nSECRET", "c.md": "# C\n\n![[b]]"},
        {"SUMMARY.md": "- [A](docs/a.md)\n- [B](b.md)", "b.md": "---\nhidden: true\n---\nSECRET"},
    ],
)
def test_a_page_that_its_site_does_not_publish_is_left_out(run, files):
    pages = {name: text or "# B\n\nSECRET" for name, text in files.items()}
    save({f"site/{name}": text for name, text in (pages | {"docs/a.md": "# A\n\nOpen."}).items()})
    result = run("rulebook", "site", "--title", "T", "--out", "a.txt", "--strict")
    assert result.stdout.startswith("Left out as private: 1 unpublished page.\n"), result.stderr
    assert re.findall("SECRET|Open", Path("a.txt").read_text(encoding="utf-8")) == ["Open"]


def test_settings_that_cannot_be_read_publish_nothing(run):
    save({"site/_config.yml": "title: T\nexclude: [gm.md\n", "site/gm.md": "# SECRET"})
    result = run("rulebook", "site", "--out", "a.txt")
    assert (result.exit_code, Path("a.txt").exists()) == (1, False)
    assert result.stderr.startswith("site/_config.yml:3: these settings cannot be read")


def test_a_wildcard_does_not_name_an_unpublished_page_but_its_own_name_does(run):
    save({"a.md": "# A\n\nOpen.", "b.md": "---\npublish: false\n---\n# B\n\nSECRET"})
    for names, found in (["a.md", "b.md"], ["Open"]), (["b.md"], ["SECRET"]):
        run("rulebook", *names, "--out", "o.txt")
        assert re.findall("SECRET|Open", Path("o.txt").read_text(encoding="utf-8")) == found


def test_a_note_of_which_another_embeds_a_part_is_still_a_chapter(run):
    save(
        {"v/Inn.md": "## Menu\n\nAle.\n\n## Rooms\n\nBeds.", "v/Town.md": "# Town\n\n![[Inn#Menu]]"}
    )
    run("rulebook", "v", "--out", "o.txt")
    assert re.findall("Ale|Beds", Path("o.txt").read_text(encoding="utf-8")) == [
        "Ale",
        "Beds",
        "Ale",
    ]


def test_a_flat_opendocument_file_is_not_read_as_markdown(run):
    save({"a.fodt": '<?xml version="1.0"?>\n<office:document>SECRET</office:document>'})
    assert "a.fodt: this is XML" in run("rulebook", "a.fodt").stderr
