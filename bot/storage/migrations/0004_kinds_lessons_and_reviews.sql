-- The last request of each browser tab that changed the game, so that a lost answer can be told.
ALTER TABLE games ADD COLUMN receipts TEXT NOT NULL DEFAULT '';
