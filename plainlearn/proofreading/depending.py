"""Remarks that depend on each other. Each is made on the sentence as written, but they are accepted together."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from plainlearn.proofreading.remarks import Remark, corrected, placed

# These are wrong whatever else the sentence says.
_BY_THEMSELVES = ("spelling", "punctuation")
# Each remark costs a check of the whole sentence, which may be one that never ends.
_MOST_COMPARED = 16


def objections(text: str) -> list[Remark]:
    """What the rules say of an English sentence."""
    from plainlearn.proofreading.rules import rule_remarks

    return list(rule_remarks(text))


def is_undone(text: str, remark: Remark, before: Sequence[Remark], after: Sequence[Remark]) -> bool:
    """Whether the rules object to its words with the changes `before`, and no longer with those `after`."""

    def holds(made: Sequence[Remark]) -> bool:
        return any(map(placed(remark, made).overlaps, objections(corrected(text, made))))

    return remark.pattern not in _BY_THEMSELVES and before != after and not holds(after) and holds(before)


def consistent(text: str, remarks: Sequence[Remark]) -> list[Remark]:
    """Without those that the others make needless, and with any that they make wrong put right.

    In "this informations", "these" is called for only until the noun is mended.
    """
    kept = list(remarks)
    if len(kept) > _MOST_COMPARED:
        return kept
    for remark in remarks:
        if is_undone(text, remark, [], [other for other in kept if other != remark]):
            kept.remove(remark)
    for objection in objections(corrected(text, kept)) if kept else ():
        if merged := _merged(text, kept, objection):
            return merged
    return kept


def _merged(text: str, remarks: Sequence[Remark], objection: Remark) -> list[Remark] | None:
    """The objection is to the corrected sentence. It becomes one remark with those whose new words it is about."""
    mended = {remark: _new_words(remark, remarks) for remark in remarks}
    if not (touched := [remark for remark in remarks if mended[remark].overlaps(objection)]):
        return None
    first, last = touched[0], touched[-1]
    ahead, behind = max(mended[first].start - objection.start, 0), max(objection.end - mended[last].end, 0)
    whole = corrected(text, remarks)
    words = whole[mended[first].start - ahead : objection.start] + objection.suggestion
    words += whole[objection.end : mended[last].end + behind]
    reasons = " ".join(dict.fromkeys(remark.message for remark in (*touched, objection)))
    one = replace(first, start=first.start - ahead, end=last.end + behind, suggestion=words, message=reasons)
    rest = [remark for remark in remarks if remark not in touched]
    if any(map(one.overlaps, rest)):
        return None
    return rest if words == text[one.start : one.end] else sorted([*rest, one], key=lambda remark: remark.start)


def _new_words(remark: Remark, made: Iterable[Remark]) -> Remark:
    start = placed(remark, made).start
    return replace(remark, start=start, end=start + len(remark.suggestion))
