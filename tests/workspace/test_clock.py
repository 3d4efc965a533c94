from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from plainlearn.workspace.clock import study_day
from tests.driver import questions

SYDNEY, LOS_ANGELES = "Australia/Sydney", "America/Los_Angeles"


@pytest.mark.parametrize(
    ("zone", "utc", "day"),
    [
        (SYDNEY, "2026-01-14T16:59", "2026-01-14"),
        (SYDNEY, "2026-01-14T17:00", "2026-01-15"),
        (LOS_ANGELES, "2026-01-15T11:59", "2026-01-14"),
        (LOS_ANGELES, "2026-01-15T12:00", "2026-01-15"),
        # The clocks go forward: 04:00 comes 23 hours after the last one.
        (LOS_ANGELES, "2026-03-08T10:59", "2026-03-07"),
        (LOS_ANGELES, "2026-03-08T11:00", "2026-03-08"),
        (SYDNEY, "2026-10-03T16:59", "2026-10-03"),
        (SYDNEY, "2026-10-03T17:00", "2026-10-04"),
        # The clocks go back: it comes after 25.
        (LOS_ANGELES, "2026-11-01T11:59", "2026-10-31"),
        (LOS_ANGELES, "2026-11-01T12:00", "2026-11-01"),
        (SYDNEY, "2026-04-04T17:59", "2026-04-04"),
        (SYDNEY, "2026-04-04T18:00", "2026-04-05"),
    ],
)
def test_the_day_turns_over_at_four_on_the_wall(learn, zone, utc, day):
    learn.deck(questions(1))
    learn.at(datetime.fromisoformat(utc).replace(tzinfo=UTC).astimezone(ZoneInfo(zone)).isoformat())
    learn.grade("q0", "good")
    assert learn.events("rating")[0]["day"] == day


@pytest.mark.parametrize("zone", [SYDNEY, LOS_ANGELES])
def test_the_system_clock_is_read_in_the_system_zone(learn, monkeypatch, zone):
    learn.deck(questions(1))
    card = learn.card("q0")
    monkeypatch.delenv("LEARN_NOW")
    monkeypatch.setenv("TZ", zone)
    assert learn.process("grade", card["id"], "good").code == 0
    (event,) = learn.events("rating")
    local = datetime.fromisoformat(event["at"]).astimezone(ZoneInfo(zone))
    assert event["at"].endswith(local.isoformat()[-6:])
    assert event["day"] == str(study_day(local, "04:00"))


def test_the_turn_of_the_day_is_a_setting(learn):
    learn("config", "day_starts_at", "9:30")
    assert learn.json()["day"] == "2026-03-01"


def test_a_wrong_clock_variable_is_named(learn):
    learn.at("yesterday")
    assert learn("due", code=2).err.startswith("LEARN_NOW is 'yesterday'")
