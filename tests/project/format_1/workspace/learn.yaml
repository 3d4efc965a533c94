# Settings for this workspace. `learn config` shows them all, and changes one.
format: 1

# Cards in one sitting, and the daily limits.
daily_target: 15
new_per_day: 30
reviews_per_day: unlimited

# fsrs, ladder, sm2 or steps. Changing it replays the same history.
scheduler: fsrs
retention: 0.9

# A study day runs from this time to the same time the next day.
day_starts_at: "04:00"
name: 林
native_language: zh
target_language: de
level: A1
target_level: A2
daily_minutes: 5
spelling_cards: true
reminder: 0 8 * * *
timezone: Asia/Shanghai
