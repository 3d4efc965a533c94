"""A card as a device keeps it: both sides as a sitting's pages, its media, and what its buttons would give."""

import html
import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from hashlib import blake2b
from typing import Any
from urllib.parse import unquote, urlencode

from plainlearn.activity.blocks import Front
from plainlearn.activity.prompts import STOP, UNDO, Heading, Prompt
from plainlearn.app import as_shown
from plainlearn.collection.card import Card
from plainlearn.collection.collection import Collection
from plainlearn.review.card_prompts import back_prompt, front_prompt
from plainlearn.review.reviewer import BURY, SUSPEND
from plainlearn.review.sitting import Sitting
from plainlearn.review.study import FLOW
from plainlearn.review.week import Button, buttons_on
from plainlearn.review.wording import return_name, state_name
from plainlearn.sound.speech import Speech, pieces_of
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


class CardPacker:
    def __init__(self, collection: Collection) -> None:
        self._collection, self._sitting = collection, Sitting(collection, list, 1, FLOW)
        self._speech = Speech(collection.settings.target_language)

    def packed(self, card: Card, day: StudyDay) -> dict[str, Any]:
        collection, shown = self._collection, as_shown(self._collection, card)
        heading = Heading(card.deck.name, state_name(card.state), card.state, *self._sitting.progress(card))
        front = self._main(card, front_prompt(shown, Front(shown), heading=heading))
        back = self._main(card, back_prompt(self._sitting, shown, Front(shown), heading=heading))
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

    def _main(self, card: Card, prompt: Prompt) -> str:
        prompt = replace(prompt, id=card.version, actions=(UNDO, BURY, SUSPEND, STOP))
        rendered = rendered_prompt(self._collection, prompt, _("Offline review"), _ignore)
        return str(
            _MAIN.findall(render(rendered.template, {"notices": [], "path": "/", **rendered.values}).decode())[0]
        )

    def _media(self, card: Card, pages: str) -> Iterator[dict[str, Any]]:
        workspace = self._collection.workspace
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
            "label": return_name(*button.wait),
            "days": None if button.suspends else button.wait.days,
            **({"seconds": button.wait.seconds} if button.wait.seconds else {}),
            **({"next": _as_json(button.then)} if button.then else {}),
        }
        for button in buttons
    ]


def _ignore(_warning: str) -> None:
    """An online sitting gives a card's warnings, where they can be acted on."""
