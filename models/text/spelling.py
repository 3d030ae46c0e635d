"""What counts as a token, and which spellings are one word."""

import html
import re
import unicodedata
from itertools import pairwise

import regex

TAGS = "a|b|blockquote|br|code|div|em|font|h[1-6]|hr|i|img|li|ol|p|pre|s|span|spoiler|strong|su[bp]|u|ul"
MARKUP = rf"(?i)</?(?:{TAGS})(?:\s+[\w-]+\s*=[^<>]*)?\s*/?>"  # known tags only: "a<b and c>d" is text
ENTITY = regex.compile(r"&#?\w+;")
INVISIBLE = regex.compile(r"[\p{Cf}\p{Variation_Selector}]")
APOSTROPHES = str.maketrans("’ʼ´", "'''")
TOKEN = regex.compile(r"\w+(?:'\w+)*|\S")
ASCII_TOKEN = re.compile(TOKEN.pattern, re.ASCII)  # twice as fast, but its \w would miss combining marks
WORD = regex.compile(r"[\p{L}\p{N}\p{So}]")  # emoji count as words
UNSPACED = regex.compile(
    r"\p{Han}|(?:(?=\w)[\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}])+"
)
LETTER = regex.compile(r"\X")  # with its marks
GREEK_ACCENTS = regex.compile(r"\p{M}(?<=\p{Greek}\p{M})\p{M}*")


def fold(word: str) -> str:
    """Ignore case, and Greek accents too, because capitals are written without them."""
    if word.isascii():
        return word.lower()
    bare = GREEK_ACCENTS.sub("", unicodedata.normalize("NFD", word))
    return unicodedata.normalize("NFC", bare.casefold())


def split(chunk: str) -> list[str]:
    """The tokens of a run of text without markup, as they are spelt."""
    if "&" in chunk:
        chunk = ENTITY.sub(lambda entity: html.unescape(entity[0]), chunk)
    if chunk.isascii():
        return [chunk] if chunk.isalpha() else ASCII_TOKEN.findall(chunk)
    chunk = unicodedata.normalize("NFKC", INVISIBLE.sub("", chunk).translate(APOSTROPHES))
    if UNSPACED.search(chunk):
        chunk = UNSPACED.sub(_spaced, chunk)
    return [chunk] if chunk.isalpha() else TOKEN.findall(chunk)


def _spaced(run: regex.Match[str]) -> str:
    """Where no spaces mark the words, a token is one ideograph, or each two neighbouring letters."""
    letters = LETTER.findall(run[0])
    return f" {' '.join(map(''.join, pairwise(letters))) or run[0]} "
