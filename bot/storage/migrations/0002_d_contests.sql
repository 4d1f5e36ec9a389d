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
