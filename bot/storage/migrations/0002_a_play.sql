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
