-- One row for each finished daily with a move. game is alternations, interchange or puzzle.
CREATE TABLE daily_results (
    player_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    day TEXT NOT NULL,
    game TEXT NOT NULL,
    game_id BIGINT NOT NULL,
    points INTEGER NOT NULL,
    won INTEGER NOT NULL,
    home INTEGER NOT NULL,
    moves INTEGER NOT NULL,
    slips INTEGER NOT NULL,
    PRIMARY KEY (player_id, day, game)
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
CREATE INDEX daily_results_by_day ON daily_results (day, game, points, won, moves);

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
