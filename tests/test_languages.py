"""kitgen's own words in each language, a game's translations, and telling a text's language."""

# ruff: noqa: RUF001, E501 (the samples are whole sentences, in many scripts)

import re
import shutil
from pathlib import Path

import polib
import pytest
from msgspec.structs import fields

import kitgen
from kitgen.document.words.labels import Labels, Words, filled
from kitgen.document.words.languages import is_right_to_left
from kitgen.problems import Report
from kitgen.sources.language_detection import chosen_language, detected_language
from support.reading import Pdf

ROOT = Path(__file__).parents[1]
CATALOGUES = sorted((ROOT / "data/locales").glob("*.po"))
FRENCH = """
languages:
  fr:
    title: Marée basse
    files: {crabs.csv: fr/crabs.csv, rulebook.md: fr/rulebook.md}
    icons: {shell: {spoken: coquillage}}
"""


def placeholders(message):
    return set(re.findall(r"\{\w+\}", message))


@pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: path.stem)
def test_a_catalogue_has_every_message_with_its_placeholders(path):
    entries = polib.pofile(str(path)).translated_entries()
    english = {key.name: key.default for key in fields(Words)}
    assert {each.msgctxt: each.msgid_plural or each.msgid for each in entries} == english
    for each in entries:
        last = each.msgstr or each.msgstr_plural[max(each.msgstr_plural)]
        assert placeholders(last) == placeholders(each.msgid)
    assert Labels.chosen_from({}, path.stem.replace("_", "-")).contents != "Contents"


@pytest.mark.parametrize(
    ("language", "said"),
    [
        ("en-GB", {1: "1 copy", 3: "3 copies"}),
        (
            "pl",
            {2: "2 egzemplarze", 5: "5 egzemplarzy", 12: "12 egzemplarzy", 22: "22 egzemplarze"},
        ),
        ("ru", {3: "3 экземпляра", 11: "11 экземпляров", 21: "21 экземпляр"}),
        ("ar", {2: "نسختان", 3: "3 نسخ", 11: "11 نسخة"}),
        ("pt-BR", {2: "2 cópias"}),
        ("zh-CN", {3: "3张"}),
        ("zh-TW", {3: "3張"}),
        ("nl", {3: "3 copies"}),
    ],
)
def test_copies_take_the_languages_plural(language, said):
    labels = Labels.chosen_from({}, language)
    assert {count: labels.counted("copies", count) for count in said} == said


def test_a_games_words_override_the_catalogue_as_words_or_as_messages():
    words = {"card": "Lame", "copies": "fois", "row_number": "{number}e {rang}"}
    labels = Labels.chosen_from(words, "fr")
    assert filled(labels.card_number, number=2) == "Lame 2"
    assert filled(labels.row_number, number=2) == "2e {rang}"
    assert (labels.counted("copies", 3), labels.back) == ("3 fois", "Dos")


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Roll two dice, and say שלום.", None),
        ("Élise lance deux dés.", None),
        ("— 12 —", None),
        ("הטילו שתי קוביות d6. [כאן](https://example.org/the/long/address)", "he"),
        ("ارم نردين ثم تحرك", "ar"),
        ("دو تاس بیندازید و حرکت کنید", "fa"),
        ("Бросьте два кубика", "ru"),
        ("Киньте два кубики і рухайтеся", "uk"),
        ("各自山札から手札を五枚引く", "ja"),
        ("掷两颗骰子 roll", "zh"),
        ("주사위 두 개를 굴립니다", "ko"),
        ("ทอยลูกเต๋าสองลูก", "th"),
    ],
)
def test_a_script_suggests_a_language(text, language):
    assert detected_language([text]) == language


RULES = {
    "en": "On your turn, roll two dice and move your boat. The first to reach the lighthouse wins.",
    "fr": "À votre tour, lancez deux dés et déplacez votre bateau. Le premier arrivé au phare gagne.",
    "de": "Wirf in deinem Zug zwei Würfel und bewege dein Boot. Wer zuerst ankommt, gewinnt das Spiel.",
    "pt": "Na sua vez, lance dois dados e mova o seu barco. Ganha quem chegar primeiro ao farol.",
    "es": "En tu turno, tira dos dados y mueve tu barco. Gana quien llegue primero hasta el faro.",
    "bg": "Когато е ваш ред, хвърлете два зара и преместете лодката си. Печели този, който е пръв.",
}


@pytest.mark.parametrize("language", RULES)
def test_a_text_tells_its_language(language):
    assert detected_language(["Phare", RULES[language], "2d6"]) == language


def test_names_tell_nothing_and_a_licence_in_english_does_not_outweigh_the_rules():
    names = "Arwel Bevan Boroth Breagan Ceinwen Elgile Ethex Gruwth Griya Lirann Wenlan".split()  # noqa: SIM905
    assert detected_language(names * 5) is None
    french = polib.pofile(ROOT / "data/locales/fr.po").translated_entries()
    assert detected_language([RULES["en"], *(entry.msgstr for entry in french)]) == "fr"
    assert detected_language([RULES["en"], "各自山札から手札を五枚引く。" * 9]) == "ja"


@pytest.mark.parametrize("language", ["fr", "de", "pt"])
def test_a_book_a_deck_and_a_game_are_tagged_in_the_language_of_their_text(language, run):
    text = RULES[language]
    Path("g").mkdir()
    Path("g/r.md").write_text(f"# Phare\n\n{text}\n", encoding="utf-8")
    Path("c.csv").write_text(f'Name,Text\nPhare,"{text}"\n', encoding="utf-8")
    Path("g/game.yaml").write_text(
        "format: 1\nname: g\ntitle: G\npieces: {r: {kind: rulebook, file: r.md}}\n"
    )
    for *command, out in (
        ("rulebook", "g/r.md", "--out", "r.pdf", "r.pdf"),
        ("cards", "c.csv", "--out", "c.pdf", "c.pdf"),
        ("build", "g", "--out", "kit", "kit/r.pdf"),
    ):
        assert f"Language: {language}, told from the text." in run(*command, "--strict").stdout
        assert Pdf(out).file.Root.Lang == language
        assert "Language" not in run(*command, "--lang", "en").stdout
        assert Pdf(out).file.Root.Lang == "en"


def test_front_matter_wins_over_the_text(book):
    assert book(f"---\nlang: it\n---\n# Phare\n\n{RULES['fr']}")[0].file.Root.Lang == "it"


@pytest.mark.parametrize(
    ("text", "marked", "language"),
    [(RULES["en"], "de-DE", "en"), (RULES["en"], "en-GB", "en-GB"), ("Würfle.", "de-DE", "de-DE")],
)
def test_an_editors_language_stands_unless_the_text_tells_of_another(text, marked, language):
    assert chosen_language([text], marked, "give --lang", Report()) == language


def test_a_tags_script_decides_its_direction():
    tags = "he", "AR-eg", "az-Arab", "sd-Deva", "en", "ar-Latn"
    assert [tag for tag in tags if is_right_to_left(tag)] == ["he", "AR-eg", "az-Arab"]


def test_a_deck_with_no_language_takes_its_scripts_and_says_so(run):
    Path("c.csv").write_text("Name,Text,Copies\nאביר,הטילו שתי קוביות,2\n", encoding="utf-8")
    said = run("cards", "c.csv", "--out", "c.html", "--strict").stdout
    assert "Language: he, told from the text. If that is wrong, give --lang." in said
    page = Path("c.html").read_text(encoding="utf-8")
    assert '<html lang="he" dir="rtl">' in page
    assert "שני עותקים" in page
    assert run("cards", "c.csv", "--out", "c.html", "--lang", "he").stderr == ""
    assert 'no words in "yi"' in run("cards", "c.csv", "--out", "c.html", "--lang", "yi").stderr


@pytest.fixture
def game():
    folder = Path(shutil.copytree(ROOT / "docs/tide-pool", "game"))
    with (folder / "game.yaml").open("a", encoding="utf-8") as file:
        file.write(FRENCH)
    (folder / "fr").mkdir()
    (folder / "fr/rulebook.md").write_text("# Règles\n\nRamassez.\n", encoding="utf-8")
    crabs = "Nom;Talent\nErmite;a\nVioloniste;b\nTourteau;c\n"
    (folder / "fr/crabs.csv").write_text(crabs, encoding="utf-8")
    return folder


def test_a_translation_has_its_own_words_and_the_same_setups(game, run):
    build = "build", game, "--format", "txt,html"
    run(*build, "--seed", "oak")
    assert run(*build, "--seed", "oak", "--lang", "FR", "--strict").exit_code == 0
    english, french = Path("output/tide-pool"), Path("output/tide-pool-fr")
    assert (english / "setup.json").read_bytes() == (french / "setup.json").read_bytes()
    text = (french / "kit.txt").read_text(encoding="utf-8")
    assert all(w in text for w in ("Marée basse", "Ramassez.", "coquillage", "Rangée 1"))
    names = {"the Hermit": "Ermite", "the Fiddler": "Violoniste", "the Rock Crab": "Tourteau"}
    drawn = re.findall(r"(Sun|Moon) is (.*?)\.", (english / "shore.txt").read_text("utf-8"))
    assert [f"{seat} is {names[crab]}." in text for seat, crab in drawn] == [True, True]
    assert '<html lang="fr"' in (french / "index.html").read_text(encoding="utf-8")
    run(*build, "--setup", english / "setup.json", "--lang", "fr", "--out", "again")
    assert Path("again/kit.txt").read_text(encoding="utf-8") == text


def test_a_partial_build_does_not_mix_languages(game, run):
    build = "build", game, "--format", "txt", "--seed", "oak", "--out", "k"
    run(*build)
    before = {path: path.read_bytes() for path in Path("k").iterdir()}
    run(*build, "--lang", "fr", "--only", "rulebook")
    assert {path: path.read_bytes() for path in before} == before
    assert Path("k/fr/rulebook.txt").read_bytes() != before[Path("k/rulebook.txt")]


@pytest.mark.parametrize(
    ("file", "old", "new", "told"),
    [
        ("game.yaml", "  fr:", "  de:", 'no translation into "fr". Choose from: en, de.'),
        ("game.yaml", "fr/rulebook.md", "fr/lost.md", 'there is no file "fr/lost.md"'),
        ("game.yaml", "{crabs.csv:", "{crab.csv:", 'there is no file "crab.csv"'),
        ("game.yaml", "fr/rulebook.md", "../rulebook.md", "outside the game's folder"),
        ("game.yaml", "    title: Marée basse", "    rules: {tide: 3}", '"rules"'),
        ("fr/crabs.csv", "Tourteau;c\n", "", "has 2 rows of 2 columns, and crabs.csv has 3 rows"),
    ],
)
def test_a_faulty_translation_is_refused(file, old, new, told, game):
    text = (game / file).read_text(encoding="utf-8")
    (game / file).write_text(text.replace(old, new), encoding="utf-8")
    with pytest.raises(kitgen.KitError, match=re.escape(told)):
        kitgen.load_game(game, language="fr")


def test_a_language_with_no_words_warns_until_the_game_has_some(game):
    text = (game / "game.yaml").read_text(encoding="utf-8") + "language: nl\n"
    (game / "game.yaml").write_text(text, encoding="utf-8")
    (warning,) = kitgen.load_game(game).reading.warnings
    assert (warning.source.line, 'no words in "nl"' in warning.what) == (text.count("\n"), True)
    (game / "game.yaml").write_text(text + "words: {contents: Inhoud}\n", encoding="utf-8")
    assert kitgen.load_game(game).reading.warnings == ()
