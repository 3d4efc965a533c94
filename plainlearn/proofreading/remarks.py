"""What a checker finds, and the patterns under which it is filed."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from plainlearn.workspace.messages import _, deferred

# Where a pack of exercises has a pattern, this is its id there.
PATTERNS = {
    "articles": deferred("A, an and the"),
    "third-person-s": deferred("Third-person -s"),
    "agreement": deferred("Subject and verb"),
    "plurals": deferred("Plural nouns"),
    "uncountables": deferred("Uncountable nouns"),
    "verb-forms": deferred("Verb forms"),
    "past-tense": deferred("The past simple"),
    "present-perfect": deferred("Present perfect or past simple"),
    "be-verb": deferred("When to use be"),
    "there-is": deferred("There is and have"),
    "prepositions": deferred("Prepositions"),
    "although-but": deferred("Although without but, because without so"),
    "relative-clauses": deferred("Relative clauses"),
    "conditionals": deferred("Conditionals"),
    "ed-ing-adjectives": deferred("Bored or boring"),
    "comparatives": deferred("Comparing"),
    "pronouns": deferred("Pronouns"),
    "word-form": deferred("Noun, adjective or adverb"),
    "word-order": deferred("Word order"),
    "collocations": deferred("Choice of words"),
    "spelling": deferred("Spelling"),
    "punctuation": deferred("Punctuation and capitals"),
    "grammar": deferred("Other grammar"),
}


@dataclass(frozen=True)
class Remark:
    """Its offsets are in one sentence. What it covers is never empty, so a missing word comes with its neighbour."""

    start: int
    end: int
    # What is to stand in its place.
    suggestion: str
    pattern: str
    message: str
    # The name of the model that made it, if one did.
    model: str = ""

    def overlaps(self, other: "Remark") -> bool:
        return self.start < other.end and other.start < self.end


def pattern_name(pattern: str) -> str:
    return _(PATTERNS[pattern])


def apart(remarks: Iterable[Remark]) -> list[Remark]:
    """In the order of the sentence. Of two at one place, the one that was given first stays."""
    kept: list[Remark] = []
    for remark in remarks:
        if not any(map(remark.overlaps, kept)):
            kept.append(remark)
    return sorted(kept, key=lambda remark: remark.start)


def placed(remark: Remark, made: Iterable[Remark]) -> Remark:
    """Where its words stand once the changes that do not overlap it are `made`."""
    shift = sum(len(other.suggestion) - (other.end - other.start) for other in made if other.end <= remark.start)
    return replace(remark, start=remark.start + shift, end=remark.end + shift)


def corrected(text: str, remarks: Iterable[Remark]) -> str:
    for remark in sorted(remarks, key=lambda remark: -remark.start):
        text = text[: remark.start] + remark.suggestion + text[remark.end :]
    return text
