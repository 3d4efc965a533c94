"""An activity as lines of plain text: what a prompt says, and what a line that the learner typed or said means."""

from collections.abc import Iterator

from plainlearn.activity.blocks import added, as_lines
from plainlearn.activity.page import page_as_lines, picked_as_lines
from plainlearn.activity.prompts import (
    NO,
    YES,
    Answer,
    Browse,
    Choose,
    Confirm,
    Heading,
    Option,
    Prompt,
    Rate,
    Read,
    Type,
    Write,
)
from plainlearn.activity.words import YES_WORDS, folded, numbers_in
from plainlearn.workspace.messages import Message, _, catalogue


def as_text(prompt: Prompt, before: Prompt | None = None) -> str:
    """All that it shows, or only what it adds to the prompt `before` it."""
    lines = [*as_lines(prompt.feedback), *as_lines(added(before.passage if before else (), prompt.passage))]
    if not (before := before if before and before.page == prompt.page else None) and prompt.heading:
        lines.append(heading_line(prompt.heading))
    lines += [*as_lines(added(before.body if before else (), prompt.body)), prompt.question, prompt.instruction]
    if isinstance(prompt, Browse):
        lines += browsing_lines(prompt, is_new=not before)
    if isinstance(prompt, Choose | Rate) and not prompt.is_numbers:
        lines += (f"{keys[0]}. {o.label}" + (o.note and f" ({o.note})") for keys, o in prompt.keyed)
    return "\n".join(filter(None, lines))


def browsing_lines(prompt: Browse, is_new: bool) -> Iterator[str]:
    """The page if it is new, and the word that is picked."""
    if is_new:
        yield from page_as_lines(prompt.paragraphs)
        yield _(
            "Brackets mark new words, and braces those being learnt. Give a word for its sense, or nothing to go on."
        )
    yield from filter(None, picked_as_lines(prompt.picked)) if prompt.picked else ()


def heading_line(heading: Heading) -> str:
    place = f"{heading.number}/{heading.total}" if heading.total else ""
    return " · ".join(filter(None, (place, heading.title, heading.badge)))


def usual_meaning(prompt: Prompt, typed: str) -> Answer | None:
    word, takes_text = folded(typed), isinstance(prompt, Type | Write)
    if isinstance(prompt, Confirm):
        return Answer(prompt.id, YES if word in YES_WORDS else NO)
    if isinstance(prompt, Choose | Rate) and (answer := _chosen(prompt, word)):
        return answer
    for action in prompt.actions:
        if word in action.words or (word and word in (action.key, action.name) and not takes_text):
            return Answer(prompt.id, action=action.name)
    if isinstance(prompt, Read) or (isinstance(prompt, Browse) and not word):
        return Answer(prompt.id, action=prompt.actions[0].name)
    return Answer(prompt.id, typed) if takes_text or isinstance(prompt, Browse) else None


def what_to_give(prompt: Prompt) -> str:
    """For a line that means nothing."""
    if not isinstance(prompt, Choose | Rate):
        return _("This is over, and takes no more answers.")
    if isinstance(prompt, Choose) and prompt.several:
        return _("Give numbers from 1 to {most}, all or none.", most=len(prompt.options))
    keys = [keys[0] for keys, _option in prompt.keyed]
    return _("Give {numbers} or stop.", numbers=", ".join(keys) if len(keys) < 7 else f"{keys[0]}-{keys[-1]}")


def _chosen(prompt: Choose | Rate, word: str) -> Answer | None:
    if isinstance(prompt, Choose) and prompt.several:
        indexes = numbers_in(word, len(prompt.options))
        return None if indexes is None else Answer(prompt.id, picked=tuple(prompt.options[i].value for i in indexes))
    if not word:
        return Answer(prompt.id) if prompt.is_optional else None
    by_key = (option for keys, option in prompt.keyed if word in keys)
    option = next(by_key, None) or next((option for option in prompt.options if word in _names(option)), None)
    return Answer(prompt.id, option.value) if option else None


def _names(option: Option) -> set[str]:
    """A label is understood in English and in Chinese, whichever is shown."""
    english = option.label.template if isinstance(option.label, Message) else option.label
    return {*map(folded, (option.value, option.label, english, catalogue("zh").get(english, ""))), *option.words}
