-- Times are epoch seconds, days are ISO dates, and flags are 0 or 1.

CREATE TABLE players (
    id BIGINT PRIMARY KEY,
    name TEXT NOT NULL,
    autoplay INTEGER NOT NULL DEFAULT 1,
    display TEXT NOT NULL DEFAULT 'picture',
    theme TEXT NOT NULL DEFAULT 'green',
    colours TEXT NOT NULL DEFAULT 'auto',
    tips INTEGER NOT NULL DEFAULT 1,
    global_boards INTEGER NOT NULL DEFAULT 0,
    lessons TEXT NOT NULL DEFAULT '',
    current_game BIGINT
);

CREATE TABLE deals (
    code TEXT PRIMARY KEY,
    rules TEXT NOT NULL,
    difficulty TEXT NOT NULL,
    pooled INTEGER NOT NULL,
    fingerprint TEXT NOT NULL,
    deck TEXT NOT NULL,
    solution TEXT NOT NULL
);
CREATE UNIQUE INDEX deals_by_deck ON deals (fingerprint, rules);
CREATE INDEX deals_in_pool ON deals (rules, difficulty) WHERE pooled = 1;

-- Games may start from opens_at to closes_at, and go on until ends_at.
CREATE TABLE challenges (
    id BIGINT PRIMARY KEY,
    kind TEXT NOT NULL,
    title TEXT NOT NULL,
    rules TEXT NOT NULL,
    difficulty TEXT NOT NULL,
    rounds INTEGER NOT NULL,
    opens_at BIGINT NOT NULL,
    closes_at BIGINT NOT NULL,
    ends_at BIGINT NOT NULL,
    state TEXT NOT NULL,
    settled INTEGER NOT NULL,
    day TEXT,
    guild_id BIGINT,
    channel_id BIGINT,
    host_id BIGINT REFERENCES players ON DELETE SET NULL,
    guest_id BIGINT REFERENCES players ON DELETE SET NULL,
    weekly INTEGER NOT NULL,
    follows BIGINT UNIQUE
);
CREATE UNIQUE INDEX one_daily_a_game ON challenges (day, rules) WHERE day IS NOT NULL;
CREATE INDEX challenges_to_settle ON challenges (ends_at) WHERE settled = 0;
CREATE INDEX challenges_by_server ON challenges (guild_id, kind, ends_at);
CREATE INDEX challenges_by_host ON challenges (host_id);
CREATE INDEX challenges_by_guest ON challenges (guest_id);

CREATE TABLE rounds (
    challenge_id BIGINT NOT NULL REFERENCES challenges,
    number INTEGER NOT NULL,
    deal_code TEXT NOT NULL UNIQUE REFERENCES deals,
    PRIMARY KEY (challenge_id, number)
);

-- place, tied, home and moves are written once, when the challenge is settled.
CREATE TABLE entrants (
    challenge_id BIGINT NOT NULL REFERENCES challenges,
    player_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    place INTEGER,
    tied INTEGER,
    home INTEGER,
    moves INTEGER,
    PRIMARY KEY (challenge_id, player_id)
);
CREATE INDEX entrants_by_player ON entrants (player_id);

-- turns holds every move. home, moves and checkpoint follow from it and the deck.
CREATE TABLE games (
    id BIGINT PRIMARY KEY,
    player_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    deal_code TEXT NOT NULL REFERENCES deals,
    challenge_id BIGINT REFERENCES challenges,
    round INTEGER,
    private INTEGER NOT NULL,
    started_at BIGINT NOT NULL,
    version INTEGER NOT NULL,
    status TEXT NOT NULL,
    assisted INTEGER NOT NULL,
    home INTEGER NOT NULL,
    moves INTEGER NOT NULL,
    board_channel BIGINT,
    board_message BIGINT,
    checkpoint TEXT NOT NULL,
    turns TEXT NOT NULL
);
CREATE INDEX games_by_player ON games (player_id, deal_code);
CREATE UNIQUE INDEX one_attempt ON games (challenge_id, player_id, round)
    WHERE challenge_id IS NOT NULL;

-- Attempts of players who deleted their data, kept only until the challenge is settled.
CREATE TABLE spent_attempts (
    challenge_id BIGINT NOT NULL REFERENCES challenges,
    digest TEXT NOT NULL,
    PRIMARY KEY (challenge_id, digest)
);

CREATE TABLE reviews (
    game_id BIGINT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    version INTEGER NOT NULL,
    at_move INTEGER,
    verdict TEXT NOT NULL,
    line TEXT NOT NULL
);

CREATE TABLE solutions_seen (
    player_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    deal_code TEXT NOT NULL REFERENCES deals,
    PRIMARY KEY (player_id, deal_code)
);

CREATE TABLE servers (
    guild_id BIGINT PRIMARY KEY,
    channel_id BIGINT,
    queued_day TEXT NOT NULL DEFAULT '',
    problem TEXT,
    problem_at BIGINT
);

CREATE TABLE members (
    guild_id BIGINT NOT NULL,
    player_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    hidden INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, player_id)
);
CREATE INDEX members_by_player ON members (player_id);

CREATE TABLE voids (
    game_id BIGINT NOT NULL REFERENCES games ON DELETE CASCADE,
    guild_id BIGINT NOT NULL,
    PRIMARY KEY (game_id, guild_id)
);

CREATE TABLE server_days (
    guild_id BIGINT NOT NULL,
    day TEXT NOT NULL,
    PRIMARY KEY (guild_id, day)
);

-- Leaderboard rows, rebuilt a player at a time from games. scope is a server, or 0 for global.
CREATE TABLE totals (
    player_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    scope BIGINT NOT NULL,
    period TEXT NOT NULL,
    game TEXT NOT NULL,
    score BIGINT NOT NULL,
    home INTEGER NOT NULL,
    moves INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    PRIMARY KEY (player_id, scope, period, game)
);
CREATE INDEX totals_in_order ON totals (scope, period, game, score DESC, player_id);

CREATE TABLE posts (
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    due_at BIGINT NOT NULL,
    expires_at BIGINT NOT NULL,
    tried_at BIGINT,
    PRIMARY KEY (kind, subject, guild_id)
);

CREATE TABLE heartbeat (
    id INTEGER PRIMARY KEY,
    seen_at BIGINT NOT NULL
);

CREATE TABLE outage_days (
    day TEXT PRIMARY KEY
);
