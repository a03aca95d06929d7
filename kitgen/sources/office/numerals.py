"""The numerals of word processors' lists. Each kind is named by the way that it writes 1."""

from string import ascii_lowercase

from kitgen.document.words.numerals import NUMERALS, numeral

_ALPHABETS = {
    "aa": ascii_lowercase,  # after z come aa and bb, where "a" has aa and ab
    "\u0430": "абвгдежзиклмнопрстуфхцчшщыэюя",
    "\u03b1": "αβγδεζηθικλμνξοπρστυφχψω",
}
_ALPHABETS |= {name.upper(): letters.upper() for name, letters in _ALPHABETS.items()}
_CARDINALS = """One Two Three Four Five Six Seven Eight Nine Ten Eleven Twelve Thirteen Fourteen
    Fifteen Sixteen Seventeen Eighteen Nineteen Twenty"""
_ORDINALS = """First Second Third Fourth Fifth Sixth Seventh Eighth Ninth Tenth Eleventh Twelfth
    Thirteenth Fourteenth Fifteenth Sixteenth Seventeenth Eighteenth Nineteenth Twentieth"""
_SERIES = {
    "①": "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳",
    "甲": "甲乙丙丁戊己庚辛壬癸",
    "ア": "アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨ",
    "イ": "イロハニホヘトチリヌルヲワカヨタレソツネナラムウヰノオクヤマケフコエテアサキユメミシ",
    "가": "가나다라마바사아자차카타파하",
    "ㄱ": "ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅋㅌㅍㅎ",
    "א": "אבגדהוזחטי",
    "One": _CARDINALS.split(),
    "First": _ORDINALS.split(),
}
_HAN_DIGITS = " 一二三四五六七八九"


def format_number(number: int, kind: str) -> str:
    """Past the end of a series, and in a kind that is not known, it is in digits."""
    if kind in NUMERALS:
        return numeral(number, kind)
    if kind in _ALPHABETS and 0 < number < 1000:
        rounds, place = divmod(number - 1, len(_ALPHABETS[kind]))
        return _ALPHABETS[kind][place] * (rounds + 1)
    if 0 < number <= len(_SERIES.get(kind, "")):
        return _SERIES[kind][number - 1]
    if kind == "一" and 0 < number < 100:
        tens, units = divmod(number, 10)
        ten = f"{_HAN_DIGITS[tens] if tens > 1 else ''}十" if tens else ""
        return ten + _HAN_DIGITS[units].strip()
    if kind == "1st":
        endings = {1: "st", 2: "nd", 3: "rd"}
        return f"{number}{'th' if number // 10 % 10 == 1 else endings.get(number % 10, 'th')}"
    return str(number).zfill(len(kind) if kind.startswith("0") else 1)
