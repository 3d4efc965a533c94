"""The ways in which one word gets written."""

import re
import unicodedata

_PLAIN_MARKS = str.maketrans("’‘ʼ`´‐‑–_", "'''''--- ", "\u00ad\u200b\u2060\ufeff")
_EDGE_PUNCTUATION = " .,;:!?\"'()[]{}<>“”«»…*。、「」《》"
_TO_AMERICAN = (
    (r"(?<=\w\w)our(?=$|s$|ed|ing|it|abl|ful|less|hood|er|al|ly|y$)", "or"),
    (r"(?<=\w\w[iy])s(?=(?:e|es|ed|ing|er|ers|able|ation|ations|ational)$)", "z"),
    (r"(?<=\w[tbg])re(?=s?$)", "er"),
    (r"(?<=[fct])ence(?=s?$|less$)", "ense"),
    (r"(?<=\w\wog)ue(?=s?$)", ""),
    (r"(?<=\w\w[aeio]l)l(?=(?:ed|ing|er|ers|or|ors|ous)$)", ""),
    (r"(?<=\w)[ao]e(?=[bcdmnostu]\w\w)", "e"),
    (r"(?<=gram)me(?=s?$)", ""),
    (r"(?<=[io]l)(?=$|ment$|ful$)", "l"),
)
_BRITISH = re.compile(r"our|[iy]s[eia]|res?$|ence|ogue|ll|[ao]e|gramme|l(?:$|ment|ful)")
_IRREGULAR = {
    "aeroplane": "airplane",
    "ageing": "aging",
    "aluminium": "aluminum",
    "cheque": "check",
    "cosy": "cozy",
    "draught": "draft",
    "grey": "gray",
    "jewellery": "jewelry",
    "judgement": "judgment",
    "manoeuvre": "maneuver",
    "mould": "mold",
    "moustache": "mustache",
    "plough": "plow",
    "practise": "practice",
    "pyjamas": "pajamas",
    "sceptic": "skeptic",
    "sceptical": "skeptical",
    "scepticism": "skepticism",
}


def set_of(words: str) -> frozenset[str]:
    return frozenset(words.split())


def tidy(text: str) -> str:
    """Text with one kind of apostrophe, hyphen and space, and composed accents."""
    return " ".join(unicodedata.normalize("NFKC", text.translate(_PLAIN_MARKS)).split())


def key_of(text: str) -> str:
    """What a word is filed under."""
    if text.isascii() and text.isalpha():
        return text.lower()
    # Lone surrogates come from a terminal in another encoding, and SQLite refuses them.
    return tidy(text).lower().encode(errors="replace").decode()


def loose_key(key: str) -> str:
    """A key without accents, hyphens, dots or spaces, so that "café" and "cafe" share one."""
    if not key.isascii():
        key = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", key))
    return key.replace("-", "").replace(" ", "").replace(".", "")


def without_punctuation(text: str) -> str:
    return text.strip(_EDGE_PUNCTUATION)


def american_spellings(word: str) -> list[str]:
    """How an American might write a British word. These are guesses, for a dictionary to confirm."""
    if word in _IRREGULAR:
        return [_IRREGULAR[word]]
    guesses: list[str] = []
    if not _BRITISH.search(word):
        return guesses
    for pattern, replacement in _TO_AMERICAN:
        for start in [word, *guesses]:
            if (guess := re.sub(pattern, replacement, start, count=1)) != start:
                guesses.append(guess)
    return guesses


def has_chinese(text: str) -> bool:
    return re.search("[\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003134f]", text) is not None


def translations_in(meaning: str) -> list[str]:
    """The bare translations in a meaning such as "(of a ship) to dock; to berth"."""
    bare = re.sub(r"\([^()]*\)|（[^（）]*）|\[[^\[\]]*\]|<[^<>]*>", " ", meaning)
    return [term for part in re.split(r"[,;，；]", bare) if (term := without_punctuation(tidy(part)))]
