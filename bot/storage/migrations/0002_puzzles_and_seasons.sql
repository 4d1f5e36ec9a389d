-- Players' and servers' new settings. An empty language or zone follows Discord or the bot.
ALTER TABLE players ADD COLUMN move_order TEXT NOT NULL DEFAULT 'table';
ALTER TABLE players ADD COLUMN language TEXT NOT NULL DEFAULT '';
ALTER TABLE players ADD COLUMN pings INTEGER NOT NULL DEFAULT 1;
ALTER TABLE players ADD COLUMN username TEXT NOT NULL DEFAULT '';
ALTER TABLE servers ADD COLUMN language TEXT NOT NULL DEFAULT '';
ALTER TABLE servers ADD COLUMN zone TEXT NOT NULL DEFAULT '';
ALTER TABLE servers ADD COLUMN private_boards INTEGER NOT NULL DEFAULT 0;

-- A puzzle is a deal whose deck holds an open position. A deal's par is its solution's length.
ALTER TABLE deals ADD COLUMN puzzle INTEGER NOT NULL DEFAULT 0;
ALTER TABLE deals ADD COLUMN par INTEGER NOT NULL DEFAULT 0;
UPDATE deals SET par = length(solution) - length(replace(solution, ' ', '')) + 1
    WHERE solution <> '';

ALTER TABLE challenges ADD COLUMN puzzle INTEGER NOT NULL DEFAULT 0;
DROP INDEX one_daily_a_game;
CREATE UNIQUE INDEX one_daily_a_game ON challenges (day, rules, puzzle) WHERE day IS NOT NULL;

-- In a puzzle, moves counts only the moves made by hand that stood.
ALTER TABLE games ADD COLUMN undone TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN slips INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN trail TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN slipped TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN run_id BIGINT;
ALTER TABLE games ADD COLUMN earlier_slips INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN draft TEXT NOT NULL DEFAULT '';

-- Of old games, only a medium or hard one says anything about what its player wants next.
ALTER TABLE games ADD COLUMN chose_difficulty INTEGER NOT NULL DEFAULT 0;
UPDATE games SET chose_difficulty = 1 WHERE challenge_id IS NULL
    AND deal_code IN (SELECT code FROM deals WHERE difficulty IN ('medium', 'hard'));

CREATE INDEX games_in_order ON games (player_id, id);
CREATE INDEX deals_handed_out ON deals (rules, difficulty, puzzle, code) WHERE pooled = 0;

-- One row for each finished daily with a move. game is alternations, interchange or puzzle.
CREATE TABLE daily_results (
    player_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    day TEXT NOT NULL,
    game TEXT NOT NULL,
    game_id BIGINT PRIMARY KEY,
    points INTEGER NOT NULL,
    won INTEGER NOT NULL,
    home INTEGER NOT NULL,
    moves INTEGER NOT NULL,
    slips INTEGER NOT NULL
);

-- The points of a deal, as bot/services/points.py gave them when this migration was written.
INSERT INTO daily_results (player_id, day, game, game_id, points, won, home, moves, slips)
SELECT player_id, day,
       CASE WHEN challenges.rules LIKE 'alternations%' THEN 'alternations' ELSE 'interchange' END,
       games.id,
       CASE WHEN status <> 'won' THEN home
            WHEN 400 + par - moves < 210 THEN 210
            ELSE 400 + par - moves END,
       CASE WHEN status = 'won' THEN 1 ELSE 0 END, home, moves, 0
FROM games JOIN challenges ON challenges.id = challenge_id JOIN deals ON code = deal_code
WHERE day IS NOT NULL AND status <> 'playing' AND moves > 0;
-- A day's table and a player's month are each read from one index alone.
CREATE INDEX daily_results_by_day
    ON daily_results (day, game, player_id, game_id, points, won, home, moves, slips);
CREATE INDEX daily_results_by_player ON daily_results (player_id, day, game, game_id, points);

-- Leaderboard rows are rebuilt with points. Past months get rows too, and become seasons.
CREATE TABLE totals_to_rebuild AS
SELECT player_id, scope, period, game,
       CASE WHEN period = 'all' THEN '0000-01-01'
            ELSE substr(period, length(period) - 9) END AS first_day,
       CASE WHEN period LIKE 'month%' THEN substr(period, 7, 8) || '31'
            ELSE '9999-12-31' END AS last_day
FROM totals
UNION
SELECT totals.player_id, scope, 'month ' || substr(day, 1, 8) || '01', totals.game,
       substr(day, 1, 8) || '01', substr(day, 1, 8) || '31'
FROM totals JOIN daily_results ON daily_results.player_id = totals.player_id
WHERE period = 'all' AND totals.game = 'all' AND scope <> 0;

DROP INDEX totals_in_order;
DELETE FROM totals;
ALTER TABLE totals ADD COLUMN points INTEGER NOT NULL DEFAULT 0;
ALTER TABLE totals ADD COLUMN days INTEGER NOT NULL DEFAULT 0;
INSERT INTO totals (player_id, scope, period, game, score, home, moves, wins, points, days)
SELECT player_id, scope, period, game, sum(home) * 4294967296 - sum(moves),
       sum(home), sum(moves), sum(wins),
       sum(CASE WHEN period LIKE 'week%' AND nth > 5 OR period LIKE 'month%' AND nth > 20
                THEN 0 ELSE points END),
       count(*)
FROM (
    SELECT old.player_id, scope, period, old.game, sum(home) AS home, sum(moves) AS moves,
           sum(won) AS wins, max(points) AS points,
           row_number() OVER (
               PARTITION BY old.player_id, scope, period, old.game ORDER BY max(points) DESC
           ) AS nth
    FROM totals_to_rebuild AS old JOIN daily_results ON daily_results.player_id = old.player_id
    WHERE day BETWEEN first_day AND last_day AND old.game IN ('all', daily_results.game)
      AND NOT EXISTS (
          SELECT 1 FROM voids WHERE voids.game_id = daily_results.game_id AND guild_id = scope)
    GROUP BY old.player_id, scope, period, old.game, day
) AS by_day
GROUP BY player_id, scope, period, game;
DROP TABLE totals_to_rebuild;

-- home, moves and score count deals only, so a row of puzzles alone is not ranked by cards.
CREATE INDEX totals_by_cards ON totals (scope, period, game, score DESC, player_id)
    WHERE score <> 0;
CREATE INDEX totals_by_points ON totals (scope, period, game, points DESC, player_id);

-- A month is written like 2027-03. guild_id 0 says that every server's season is frozen.
CREATE TABLE seasons (
    guild_id BIGINT NOT NULL,
    month TEXT NOT NULL,
    PRIMARY KEY (guild_id, month)
);

CREATE TABLE season_places (
    player_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    guild_id BIGINT NOT NULL,
    month TEXT NOT NULL,
    place INTEGER NOT NULL,
    points INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    days INTEGER NOT NULL,
    PRIMARY KEY (player_id, guild_id, month)
);
CREATE INDEX season_places_in_order ON season_places (guild_id, month, place, player_id);

CREATE TABLE shares (
    game_id BIGINT NOT NULL REFERENCES games ON DELETE CASCADE,
    channel_id BIGINT NOT NULL,
    PRIMARY KEY (game_id, channel_id)
);

-- A post whose guild_id is 0 is a direct message. player_key is player_id, or 0 if that is null,
-- since a primary key can hold no null.
CREATE TABLE new_posts (
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    guild_id BIGINT NOT NULL,
    player_key BIGINT NOT NULL DEFAULT 0,
    channel_id BIGINT NOT NULL,
    due_at BIGINT NOT NULL,
    expires_at BIGINT NOT NULL,
    tried_at BIGINT,
    player_id BIGINT REFERENCES players ON DELETE CASCADE,
    live_until BIGINT,
    language TEXT NOT NULL DEFAULT '',
    problem TEXT,
    problem_at BIGINT,
    PRIMARY KEY (kind, subject, guild_id, player_key)
);
INSERT INTO new_posts (kind, subject, guild_id, channel_id, due_at, expires_at, tried_at)
    SELECT kind, subject, guild_id, channel_id, due_at, expires_at, tried_at FROM posts;
DROP TABLE posts;
ALTER TABLE new_posts RENAME TO posts;
CREATE INDEX posts_by_server ON posts (guild_id);

-- Messages that the bot keeps up to date. due_at is null while no edit is wanted.
CREATE TABLE live_messages (
    message_id BIGINT PRIMARY KEY,
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    player_id BIGINT REFERENCES players ON DELETE CASCADE,
    language TEXT NOT NULL,
    sent_at BIGINT NOT NULL,
    live_until BIGINT NOT NULL,
    due_at BIGINT,
    revision INTEGER NOT NULL DEFAULT 0,
    digest TEXT NOT NULL
);
CREATE INDEX live_messages_by_subject ON live_messages (kind, subject);

ALTER TABLE servers ADD COLUMN post_hour INTEGER;
ALTER TABLE servers ADD COLUMN ping_role_id BIGINT;
ALTER TABLE servers ADD COLUMN champion_role_id BIGINT;

-- joined is 0 in a row that exists only because an admin hid the player. Which older rows are of
-- that kind was not recorded.
ALTER TABLE members ADD COLUMN joined INTEGER NOT NULL DEFAULT 1;
CREATE INDEX members_listed ON members (guild_id, hidden, player_id);

-- Who has, or is to get, a champion's role. champion_id is user_id while the user should have it.
-- Once it is null the role is taken back, and then the row goes.
CREATE TABLE role_holders (
    guild_id BIGINT NOT NULL,
    role_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    champion_id BIGINT REFERENCES players ON DELETE SET NULL,
    given INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, role_id, user_id)
);

CREATE TABLE reminders (
    player_id BIGINT PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    hour INTEGER NOT NULL,
    zone TEXT NOT NULL,
    locale TEXT NOT NULL,
    next_at BIGINT NOT NULL,
    queued_day TEXT NOT NULL DEFAULT ''
);
CREATE INDEX reminders_by_time ON reminders (next_at);

-- A daily's title is worded from its number when it is shown.
ALTER TABLE challenges ADD COLUMN number INTEGER NOT NULL DEFAULT 0;
UPDATE challenges SET number = CAST(substr(title, 8) AS INTEGER)
    WHERE kind = 'daily' AND title LIKE 'Daily #%';

-- A competition's days and weeks follow the clock of its zone. Empty means the bot's zone.
ALTER TABLE challenges ADD COLUMN zone TEXT NOT NULL DEFAULT '';
ALTER TABLE challenges ADD COLUMN paced INTEGER NOT NULL DEFAULT 0;

-- Like home and moves, these are written once, when the challenge is settled.
ALTER TABLE entrants ADD COLUMN solved INTEGER NOT NULL DEFAULT 0;
ALTER TABLE entrants ADD COLUMN slips INTEGER NOT NULL DEFAULT 0;
