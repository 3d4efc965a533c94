"""Inflected German or Japanese words with the entries that they give, for a reader to judge.

    python -m benchmarks.languages de ging Häusern "fängt an"
    python -m benchmarks.languages ja --seed 100

With no words it draws 30 common ones by the seed. It needs FreeDict's deu-eng or jpn-eng.
"""

import argparse
import random
from collections.abc import Iterator
from itertools import islice

from plainlearn.dictionaries import frequency
from plainlearn.dictionaries.library import open_library
from plainlearn.dictionaries.tagging import guess_lemma

_SAMPLE = 30
# The endings that may follow a stem in each of its forms.
_ENDINGS = {
    "連用形-一般": ("ました", "ません", "ます"),
    "連用形-促音便": ("た", "ている"),
    "未然形-一般": ("ない", "なかった"),
    "仮定形-一般": ("ば",),
}
# These endings do not follow them: the negative of いい is よくない, and that of ある is ない.
_IRREGULAR = ("いい", "かっこいい", "カッコいい", "あら", "有ら", "さ", "せ")


def inflected(language: str, chance: random.Random) -> Iterator[str]:
    """From the word frequencies and the lemmatisers, so that the dictionary has no say in the choice."""
    words = list(islice(frequency.shares(language), 100, 6000))
    chance.shuffle(words)
    if language == "de":
        for word in words:
            lemma = guess_lemma(word, "de")
            if lemma.casefold() != word and "ss" not in word:
                yield word.capitalize() if lemma[0].isupper() else word
        return
    from sudachipy import Dictionary

    tokenizer = Dictionary(dict="small").tokenizer()
    for word in words:
        first, *others = tokenizer.tokenize(word)
        kind, form = first.part_of_speech()[0], first.part_of_speech()[5]
        # Sudachi makes a whole word of a fragment, such as 空い of 空いた, by supposing that some kana are left out.
        if others or len(first.dictionary_form()) < len(first.normalized_form()) or word in _IRREGULAR:
            continue
        if kind == "動詞" and form in _ENDINGS:
            yield word + chance.choice(_ENDINGS[form])
        elif kind == "形容詞" and word == first.dictionary_form():
            yield word[:-1] + chance.choice(("かった", "くない", "くて"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("language", choices=("de", "ja"))
    parser.add_argument("words", nargs="*")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    library = open_library(options.language, "en")
    for word in options.words or islice(inflected(options.language, random.Random(options.seed)), _SAMPLE):
        if (entry := library.define(word)) is None:
            print(f"{word} → not found")
            continue
        print(f"{word} → {entry.headword} {entry.ipa}", " · ".join(each.form for each in entry.inflections))
        for sense in entry.main:
            print("   ", *filter(None, (sense.pos, sense.label and f"({sense.label})", sense.text)))


if __name__ == "__main__":
    main()
