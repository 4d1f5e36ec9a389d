-- The last request of each browser tab that changed the game, so that a lost answer can be told.
ALTER TABLE games ADD COLUMN receipts TEXT NOT NULL DEFAULT '';

-- A game's kind, as GameKind in bot/services/playing/kinds.py names it.
ALTER TABLE games ADD COLUMN kind TEXT NOT NULL DEFAULT 'casual-deal';
UPDATE games SET kind = 'ranked-deal' WHERE challenge_id IS NOT NULL;
UPDATE games SET kind = CASE WHEN challenge_id IS NOT NULL THEN 'ranked-puzzle'
                             WHEN run_id IS NOT NULL THEN 'run-puzzle'
                             ELSE 'practice-puzzle' END
    WHERE deal_code IN (SELECT code FROM deals WHERE puzzle = 1);

-- The idea that each of a puzzle's slips missed. That of earlier slips was not noted.
ALTER TABLE games ADD COLUMN slip_ideas TEXT NOT NULL DEFAULT '';

-- A retired puzzle was known to a player who then deleted their data, so it is never rated again.
ALTER TABLE deals ADD COLUMN retired INTEGER NOT NULL DEFAULT 0;
CREATE INDEX games_by_deal ON games (deal_code);

-- A puzzle is no longer rated for being left. Whether the bot chose an unfinished practice puzzle
-- was not noted, so those become unrated.
DELETE FROM attempts_to_rate WHERE game_id IN (
    SELECT id FROM games WHERE kind = 'practice-puzzle' AND status = 'playing' AND assisted = 0);
UPDATE attempts_to_rate SET due_at = NULL WHERE game_id IN (
    SELECT id FROM games WHERE kind = 'run-puzzle' AND status = 'playing' AND assisted = 0);

-- The moves played at a review's first position that is proved lost.
ALTER TABLE reviews ADD COLUMN lost_from INTEGER;
UPDATE reviews SET lost_from = coalesce(at_move + 1, 0) WHERE verdict = 'lost';

-- Whether Start was pressed while the race's puzzles were still being made.
ALTER TABLE races ADD COLUMN start_asked INTEGER NOT NULL DEFAULT 0;

-- The turns after which a casual deal was found to be as good as won, and whether Finish played on.
ALTER TABLE games ADD COLUMN decided_after TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN finished_early INTEGER NOT NULL DEFAULT 0;

-- A game's time at the table, without pauses. That of earlier games was not noted.
ALTER TABLE games ADD COLUMN table_seconds INTEGER DEFAULT 0;
UPDATE games SET table_seconds = NULL;

-- Where a link was asked for, so that a browser can share a result there.
ALTER TABLE sign_ins ADD COLUMN channel_id BIGINT;
