"""The tables of the index. Days are ordinals, and instants are microseconds in UTC."""

# Raise this with any change to the tables, or to what a reader or scheduler makes of the same files.
VERSION = 22

OUT, NEW, SCHEDULED = 0, 1, 2

TABLES = """
CREATE TABLE meta (key TEXT PRIMARY KEY, value) WITHOUT ROWID;

-- size, crc and lines describe the part that has been read.
CREATE TABLE files (
    no INTEGER PRIMARY KEY, name TEXT UNIQUE, source TEXT, stamp TEXT, size INT, crc INT, lines INT
);
CREATE INDEX files_by_source ON files (source);
CREATE TABLE problems (file TEXT, line INT, level TEXT, message TEXT);
CREATE INDEX problems_by_file ON problems (file);

CREATE TABLE decks (
    no INTEGER PRIMARY KEY, spec TEXT UNIQUE, name TEXT, material TEXT, new_per_day INT, reviews_per_day INT
);

-- One row for each place where a card stands. Of duplicates, only the first is live.
CREATE TABLE cards (
    no INTEGER PRIMARY KEY, version TEXT, file TEXT, line INT, position INT,
    kind TEXT, deck INT, material TEXT, rank TEXT, note INT, tags TEXT, front TEXT, back TEXT, details TEXT,
    question_key INT, answer_key INT, priority INT,
    live INT DEFAULT 1, id TEXT, queue INT DEFAULT 0, ready INT, retry INT, state TEXT, due INT,
    lapses INT, first_day INT, rated_at INT, rated_seq INT, memory TEXT, turn INT, studied INT
);

-- Every event but ratings. data is its line, and key and target stand for ids. Several rows may share a key.
CREATE TABLE events (
    key TEXT, file INT, utc INT, seq INT, day INT, type TEXT, version TEXT, flow TEXT, target TEXT, data TEXT
);
CREATE INDEX events_by_target ON events (target) WHERE target IS NOT NULL;
CREATE VIEW standing AS SELECT * FROM events
    WHERE type != 'undo' AND NOT EXISTS (SELECT 1 FROM events AS undo WHERE undo.target = events.key);

-- A version's packed ratings: those that stand, and those that are undone or repeated. last_utc is of all of them, and
-- the rest of those that stand: counted_day leaves out cram and imported ones, and own_seq imported ones.
CREATE TABLE trails (
    version TEXT UNIQUE, last_utc INT, last_day INT, counted_day INT, own_seq INT, standing BLOB, aside BLOB
);
CREATE TABLE tallies (day INTEGER PRIMARY KEY, ratings INT, ms INT);

-- The card that each version belongs to, for versions other than a card's first.
CREATE TABLE lineage (version TEXT PRIMARY KEY, card TEXT) WITHOUT ROWID;
CREATE INDEX lineage_by_card ON lineage (card);
-- Versions that history describes and no file holds.
CREATE TABLE absent (version TEXT PRIMARY KEY) WITHOUT ROWID;
-- Matches that history does not hold yet (sure = 1), and those left to the learner.
CREATE TABLE matches (old TEXT, new TEXT, old_front TEXT, sure INT);
-- Cards that are gone with no heir, which history does not say yet.
CREATE TABLE unnoted (version TEXT, front TEXT);
-- Versions whose events can change the outcome of matching.
CREATE TABLE suspects (version TEXT PRIMARY KEY) WITHOUT ROWID;
"""

# Made after the first load, which is much quicker than keeping them up during it.
EVENT_INDEXES = (
    "events_by_version ON events (version, type)",
    "events_by_type ON events (type, day)",
    "trails_by_time ON trails (last_utc)",
    "trails_by_day ON trails (last_day, counted_day)",
    "trails_by_seq ON trails (own_seq) WHERE own_seq IS NOT NULL",
)
CONTENT_INDEXES = (
    "cards_by_version ON cards (version)",
    "cards_by_file ON cards (file, position)",
    "cards_by_deck ON cards (deck)",
    "cards_by_question ON cards (question_key)",
    "cards_by_answer ON cards (answer_key)",
    "cards_by_note ON cards (note) WHERE note IS NOT NULL",
)
STATE_INDEXES = (
    "cards_duplicated ON cards (version) WHERE NOT live",
    f"cards_scheduled ON cards (ready, id, retry, note, deck, queue) WHERE queue = {SCHEDULED}",
    f"cards_new ON cards (material, turn, rank, file, position, ready, queue) WHERE queue = {NEW}",
    "cards_introduced ON cards (material, first_day) WHERE first_day IS NOT NULL",
    "cards_retried ON cards (retry) WHERE retry IS NOT NULL",
)
