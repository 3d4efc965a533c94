"""Splitting Japanese into words, each with its endings, by Sudachi."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from plainlearn.workspace.errors import MissingExtraError

_PARTS_OF_SPEECH = {
    "名詞": "n.", "動詞": "v.", "形容詞": "adj.", "形状詞": "adj.", "連体詞": "adj.", "副詞": "adv.", "代名詞": "pron.",
    "接続詞": "conj.", "感動詞": "int.",
}  # fmt: skip
_NOUNS = ("名詞", "接尾辞", "接頭辞")
_INFLECTED = ("動詞", "形容詞", "形状詞", "助動詞")
_ENDINGS = frozenset(("て", "で", "ば", "たり", "だり", "ながら", "ちゃ", "じゃ"))
_HELPERS = frozenset(("居る", "有る", "仕舞う", "下さる", "置く", "見る", "無い", "来る"))
_AFTER_A_STEM = frozenset(("有る", "下さる", "無い", "為さる", "過ぎる", "さ", "そう"))
_LONGEST_COMPOUND = 4
# Sudachi refuses more than about 49,000 bytes.
_PIECE = re.compile(r"[^。！？\n]{1,4000}[。！？\n]*|[。！？\n]{1,4000}")
_HIRAGANA = re.compile("[\u3040-\u309f]+")
_POLITE = "ま(?:す|した|せん|せんでした|しょう)"
_NEGATIVE = "な(?:い|かった|くて|ければ)"
# An ending, and those that the dictionary form may have in its place.
_PLAIN_ENDINGS = (
    (f"(?:く(?:て|{_NEGATIVE}|あり{_POLITE})|かった|ければ)(?:です)?", "い"),
    (f"っ(?:た|て|てい(?:る|た|{_POLITE}))", "るうつ"),
    *((f"{i}{_POLITE}|{a}{_NEGATIVE}|{e}ば", u) for a, i, u, e in zip(
        "わかがさたばまら", "いきぎしちびみり", "うくぐすつぶむる", "えけげせてべめれ", strict=True
    )),
    (f"{_POLITE}|{_NEGATIVE}", "る"),
)  # fmt: skip
SCRIPT = re.compile("[\u3040-\u30ff\u3400-\u9fff\uff66-\uff9f]")


class Chunk(NamedTuple):
    """A word with the endings that inflect it: all of 食べていませんでした."""

    start: int
    end: int
    # The spellings that a dictionary may file it under, likeliest first.
    spellings: tuple[str, ...]
    pos: str
    is_grammar: bool
    is_name: bool

    def lemmas(self, of_spelling: Callable[[str], list[str]]) -> list[str]:
        """One that has all of its spellings comes first: いる has both 居る and いる, and おる only the first."""
        found = [of_spelling(spelling) for spelling in self.spellings]
        if found[0][:1] == [self.spellings[0]] and not _HIRAGANA.fullmatch(self.spellings[-1]):
            # 貼る is not turned into its normal spelling, 張る.
            return list(dict.fromkeys(lemmas[0] for lemmas in found if lemmas))
        shared = [lemma for lemma in found[0] if all(lemma in others for others in found)]
        return list(dict.fromkeys([*shared[:1], *(lemmas[0] for lemmas in found if lemmas and not shared)]))


def chunks_in(text: str, is_known: Callable[[str], bool]) -> list[Chunk]:
    """Marks and numbers are left out. Nouns that `is_known` as one word are joined, as 図書 and 館 are."""
    return [
        chunk._replace(start=chunk.start + piece.start(), end=chunk.end + piece.start())
        for piece in _PIECE.finditer(text.encode(errors="replace").decode())
        for chunk in _chunks(list(_dictionary().tokenizer().tokenize(piece[0])), is_known)
    ]


def plain_forms(word: str) -> list[str]:
    """Guesses from the ending alone, for a word that Sudachi splits wrongly: it takes よろしく for the adverb."""
    stems = ((re.fullmatch(f"(.+?)(?:{ending})", word), lasts) for ending, lasts in _PLAIN_ENDINGS)
    return [stem[1] + last for stem, lasts in stems if stem for last in lasts]


def _chunks(parts: list[Any], is_known: Callable[[str], bool]) -> list[Chunk]:
    chunks, place = [], 0
    while place < len(parts):
        part = parts[place]
        kind, sort = part.part_of_speech()[:2]
        last, compound = _compound(parts, place, is_known)
        spellings = (compound,) if compound else _spellings(part)
        if compound:
            kind = "動詞" if _kind(parts[last]) == "動詞" else "名詞"
        while last + 1 < len(parts) and _is_ending(parts[last], parts[last + 1]):
            last += 1
        if compound or (kind not in ("補助記号", "空白", "記号") and not part.surface().isdigit()):
            is_grammar = kind in ("助詞", "助動詞", "接頭辞", "接尾辞")
            is_name = not compound and part.part_of_speech()[2] == "人名"
            pos = _PARTS_OF_SPEECH.get(kind, "") if sort != "数詞" else ""
            chunks.append(Chunk(part.begin(), parts[last].end(), spellings, pos, is_grammar, is_name))
        place = last + 1
    return chunks


def _spellings(part: Any) -> tuple[str, ...]:
    """The normal spelling tells いる "be" from いる "need", and leads from 読める "can read" to 読む."""
    written, normal = part.dictionary_form(), part.normalized_form()
    is_kana = _HIRAGANA.fullmatch(written) and _kind(part) not in ("助詞", "助動詞", "接頭辞", "接尾辞")
    is_potential = (
        _kind(part) == "動詞"
        and written.endswith("る")
        and len(written) == len(normal) + 1
        and written[:-2] == normal[:-1]
    )
    is_literary = written.endswith("ずる") and "じ" in part.surface()
    return tuple(dict.fromkeys((normal, written) if is_kana or is_potential or is_literary else (written, normal)))


def _compound(parts: list[Any], start: int, is_known: Callable[[str], bool]) -> tuple[int, str]:
    for last in range(min(start + _LONGEST_COMPOUND, len(parts)) - 1, start, -1):
        run = parts[start : last + 1]
        spelling = "".join(part.surface() for part in run[:-1]) + run[-1].dictionary_form()
        kinds = set(map(_kind, run))
        is_verb = kinds == {"動詞"} or [_kind(run[0]), run[1].surface(), _kind(run[-1]), len(run)] == [
            "動詞",
            "て",
            "動詞",
            3,
        ]
        if (kinds <= {*_NOUNS} or is_verb) and is_known(spelling):
            return last, spelling
    return start, ""


def _is_ending(before: Any, part: Any) -> bool:
    kind, normal = _kind(part), part.normalized_form()
    if _kind(before) == "名詞":
        is_verbal = before.part_of_speech()[2].startswith("サ変") and normal in ("為る", "出来る")
        return is_verbal or ("形状詞" in before.part_of_speech()[2] and kind == "助動詞")
    if _kind(before) == "助詞":
        return before.part_of_speech()[1] == "接続助詞" and before.surface() in ("て", "で") and normal in _HELPERS
    if _kind(before) not in _INFLECTED:
        return False
    if kind == "助詞":
        return part.surface() in _ENDINGS and part.part_of_speech()[1] != "格助詞"
    is_stem = before.part_of_speech()[5].startswith(("連用", "語幹"))
    return kind == "助動詞" or part.part_of_speech()[1] == "助動詞語幹" or (is_stem and normal in _AFTER_A_STEM)


def _kind(part: Any) -> str:
    return str(part.part_of_speech()[0])


@cache
def _dictionary() -> Any:
    try:
        from sudachipy import Dictionary

        return Dictionary(dict="small")
    except ImportError:
        raise MissingExtraError("japanese") from None
