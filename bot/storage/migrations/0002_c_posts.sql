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
