"""An exam in 30 days with 1,500 new cards. `make test-anki` runs this."""

import pytest

from tests.driver import questions
from tests.review.cramming import study_for_exam

CLOZES = "".join(f"C: [a{n}] [b{n}] [c{n}] [d{n}] [e{n}]\n\n" for n in range(300))
CASES = {
    "plain": {"text": questions(1500)},
    "steps and siblings": {"text": CLOZES, "front_matter": "learning_steps: 1m 10m\nrelearning_steps: 10m\n"},
    "a day missed each week": {"text": questions(1500), "missed": range(5, 30, 7)},
    "memories half as strong": {"text": questions(1500), "strength": 0.5},
}


@pytest.mark.parametrize("case", CASES)
def test_all_cards_are_started_in_time_and_the_forecast_holds(learn, case):
    forecast, still_new, last_new_day, recall, score, minutes = study_for_exam(learn, days=30, **CASES[case])
    print(
        f"\n{case}: last new card on day {last_new_day}; recall {recall:.1%} (one sitting: {score:.1%}), forecast"
        f" {forecast['recall']:.1%}; {sum(minutes):.0f} min (busiest day {max(minutes):.0f}), forecast"
        f" {forecast['minutes']} ({forecast['minutes_on_busiest_day']})"
    )
    assert still_new == 0
    # The forecast cannot know of a memory that differs from FSRS's, so that case only shows how far off it then is.
    assert recall == pytest.approx(forecast["recall"], abs=0.05 if "strength" in CASES[case] else 0.03)
