"""The play page's keys, some of which are there although no word has them."""

from string import ascii_lowercase

from equilibrium.support.results import Fields
from equilibrium.words.letters import letter_uses, script_of, scripts_of
from equilibrium.words.spelling import OWN_LETTERS
from equilibrium.words.wordlist import WordList

# A keyboard has a whole alphabet, so that it gives nothing away about a short list.
ALPHABETS = {
    "LATIN": ascii_lowercase,
    "GREEK": "αβγδεζηθικλμνξοπρστυφχψω",
    "CYRILLIC": "абвгдежзиклмнопрстуфхцчш",  # the letters that most of its languages share
    "HEBREW": "אבגדהוזחטיכלמנסעפצקרשת",
    "ARABIC": "ابتثجحخدذرزسشصضطظعغفقكلمنهوي",
    "DEVANAGARI": "कखगघचछजझटठडढणतथदधनपफबभमयरलवशषसहअआइईउऊएऐओऔािीुूेैोौं्",
}
# What a language adds to those, besides the accented letters of `OWN_LETTERS`.
FURTHER_LETTERS = {
    "ar": "ةىء", "az": "əı", "bg": "щъьюя", "da": "æ", "de": "ß", "fa": "پچژکگی", "is": "ðþæ",
    "nb": "æ", "nn": "æ", "no": "æ", "ru": "щъыьэюя", "tr": "ı", "uk": "ґєіщьюя",
    "ja": "あいうえおかきくけこさしすせそたちつてとなにぬねの"
    "はひふへほまみむめもやゆよらりるれろわをん",
}  # fmt: skip


def key_groups(words: WordList) -> list[Fields]:
    """The letters of each script, with the main script first. The page puts them in order."""
    main, *others = scripts_of(words.words)
    code = words.spelling.code or ""
    usual = ALPHABETS.get(main, "") + OWN_LETTERS.get(code, "") + FURTHER_LETTERS.get(code, "")
    letters = {letter for letter in words.spelling.normalize(usual) if script_of(letter) == main}
    letters.update(letter_uses(words.words))
    return [
        {
            "script": script.capitalize(),
            "letters": sorted(letter for letter in letters if script_of(letter) == script),
        }
        for script in (main, *others)
    ]


def last_resorts(words: WordList) -> set[str]:
    """The keys, and the plain letters that any language adds to the list's main script."""
    main = scripts_of(words.words)[0]
    further = set("".join(FURTHER_LETTERS.values()) + "œøłđ")
    keys = {letter for group in key_groups(words) for letter in group["letters"]}
    return keys | {letter for letter in further if script_of(letter) == main}
