"""A card as a device keeps it: both sides as a sitting's pages, its media, and what its buttons would give."""

import html
import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from hashlib import blake2b
from typing import Any
from urllib.parse import unquote, urlencode

from plainlearn.activities import context_for
from plainlearn.activity.base import Step
from plainlearn.activity.blocks import Front
from plainlearn.activity.prompts import STOP, UNDO, End, Prompt
from plainlearn.collection.card import Card
from plainlearn.collection.collection import Collection
from plainlearn.review.reviewer import BURY, SUSPEND, Asked, Reviewer
from plainlearn.review.sitting import Sitting
from plainlearn.review.study import FLOW
from plainlearn.review.week import Button, buttons_on
from plainlearn.review.wording import interval_name, wait_name
from plainlearn.sound.speech import Speech, pieces_of
from plainlearn.tutor.offline import Tutor
from plainlearn.web.activities import rendered_prompt
from plainlearn.web.rendering import render
from plainlearn.workspace.clock import StudyDay
from plainlearn.workspace.deck_options import options_for
from plainlearn.workspace.files import stamp
from plainlearn.workspace.media import media_at
from plainlearn.workspace.messages import _, language
from plainlearn.workspace.text import one_line

# A card that is reached this many days late still has its intervals on its buttons.
_DAYS_LATE = 3
_MAIN = re.compile(r"<main\b.*</main>", re.DOTALL)
_MEDIA = re.compile(r'<(?:img|audio|video) src="(/media/[^"]+)"')


def card_key(collection: Collection, card: Card, day: StudyDay) -> str:
    """It changes when a device's copy of the card is out of date."""
    bearing = card._replace(line=0, flag=0), day, options_for(card.deck, collection.settings), language()
    return blake2b(repr(bearing).encode(errors="replace"), digest_size=6).hexdigest()


class CardPacker(Reviewer):
    """It takes no answers. It is a reviewer so that its prompts are those of any sitting."""

    def __init__(self, collection: Collection) -> None:
        super().__init__(context_for(collection, Tutor(), _ignore))
        self.sitting = Sitting(collection, list, 1, FLOW)
        self._speech = Speech(collection.settings.target_language)

    def packed(self, card: Card, day: StudyDay) -> dict[str, Any]:
        collection, shown = self.collection, self.context.as_shown(card)
        asked = Asked(shown, Front(shown))
        front, back = (self._main(card, step(asked).prompt) for step in (self._front_step, self._back_step))
        late = (day + timedelta(days=days) for days in range(1, _DAYS_LATE + 1) if card.state != "new")
        return {
            "version": card.version,
            "key": card_key(collection, card, day),
            "made": collection.today().toordinal(),
            "front": front,
            "back": back,
            "name": one_line(card.front),
            "answers": shown.answers,
            "media": list(self._media(shown, front + back)),
            "buttons": _as_json(buttons_on(collection, card, day)),
            "late": {later.toordinal(): _as_json(buttons_on(collection, card, later, 1)) for later in late},
        }

    def result(self) -> None:
        return None

    def _ending(self) -> Step:
        return Step(End())

    def _main(self, card: Card, prompt: Prompt) -> str:
        prompt = replace(prompt, id=card.version, actions=(UNDO, BURY, SUSPEND, STOP))
        rendered = rendered_prompt(self.collection, prompt, _("Offline review"), _ignore)
        return str(
            _MAIN.findall(render(rendered.template, {"notices": [], "path": "/", **rendered.values}).decode())[0]
        )

    def _media(self, card: Card, pages: str) -> Iterator[dict[str, Any]]:
        workspace = self.collection.workspace
        for address in map(html.unescape, dict.fromkeys(_MEDIA.findall(pages))):
            if media := media_at(workspace, unquote(address.removeprefix("/media/"))):
                status = workspace.path(media.name).stat()
                yield {"address": address, "size": status.st_size, "stamp": stamp(status)}
        # Without it, the device's own voice says the word.
        if (word := card.details.get("speak")) and pieces_of(word) == [word] and self._speech.has_own(word, False):
            yield {"address": f"/sound?{urlencode({'text': word})}", "size": 0, "stamp": "", "isOptional": True}


def _as_json(buttons: list[Button]) -> list[dict[str, Any]]:
    return [
        {
            "label": wait_name(button.wait.seconds) if button.wait.seconds else interval_name(button.wait.days),
            "days": None if button.suspends else button.wait.days,
            **({"seconds": button.wait.seconds} if button.wait.seconds else {}),
            **({"next": _as_json(button.then)} if button.then else {}),
        }
        for button in buttons
    ]


def _ignore(_warning: str) -> None:
    """An online sitting gives a card's warnings, where they can be acted on."""
