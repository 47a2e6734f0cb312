-- Format version 1. docs/collections.md describes the tables that are for users to query.

CREATE TABLE entities (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    type TEXT,
    documents INTEGER NOT NULL,
    mentions INTEGER NOT NULL
) WITHOUT ROWID;

-- The ids of entities that were merged into others. Each follows one name that it had.
CREATE TABLE former_ids (
    id TEXT PRIMARY KEY,
    entity TEXT NOT NULL,
    profile INTEGER,
    name TEXT
) WITHOUT ROWID;
CREATE INDEX former_ids_by_entity ON former_ids (entity);

CREATE TABLE documents (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    file TEXT,  -- An absolute path, if it was read from a file.
    digest TEXT NOT NULL,  -- Of its text.
    options TEXT NOT NULL,  -- A digest of those that it was resolved with.
    language TEXT NOT NULL,
    terms TEXT NOT NULL,
    names TEXT NOT NULL
);
CREATE INDEX documents_by_file ON documents (file);
CREATE INDEX documents_by_digest ON documents (digest);

-- One document's view of one of its named entities.
CREATE TABLE profiles (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    local_id TEXT NOT NULL,
    type TEXT,
    gender TEXT,
    mentions INTEGER NOT NULL,
    description TEXT NOT NULL,
    nearby TEXT NOT NULL,
    namesake INTEGER NOT NULL,
    passage TEXT NOT NULL
);
CREATE INDEX profiles_by_document ON profiles (document);

-- What a profile is called, the entity that this leads to, and the merge that it began.
CREATE TABLE names (
    profile INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
    name TEXT NOT NULL,
    rank INTEGER NOT NULL,  -- In order of first use.
    uses INTEGER NOT NULL,
    mentions INTEGER NOT NULL,
    entity TEXT,
    linked INTEGER NOT NULL DEFAULT 0,
    joined_profile INTEGER,
    joined_name TEXT,
    confidence REAL,
    reason TEXT,
    PRIMARY KEY (profile, name)
) WITHOUT ROWID;
CREATE INDEX names_by_entity ON names (entity);
CREATE INDEX names_to_link ON names (profile) WHERE NOT linked;

CREATE TABLE spans (
    profile INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
    start INTEGER NOT NULL,
    end INTEGER NOT NULL,
    text TEXT NOT NULL,
    name TEXT NOT NULL,
    confidence REAL NOT NULL,  -- Of its link within the document.
    PRIMARY KEY (profile, start, end)
) WITHOUT ROWID;

CREATE VIEW mentions AS
SELECT names.entity, documents.id AS document, start, end, text
FROM names
JOIN spans USING (profile, name)
JOIN profiles ON profiles.number = names.profile
JOIN documents ON documents.number = profiles.document;

-- The keys by which a name finds an entity. Under a `sought` one, the entity looks for others.
CREATE TABLE keys (
    key TEXT NOT NULL,
    entity TEXT NOT NULL,
    sought INTEGER NOT NULL,
    PRIMARY KEY (key, entity)
) WITHOUT ROWID;
CREATE INDEX keys_by_entity ON keys (entity);

-- The entities that have lost a document since the last linking.
CREATE TABLE shrunk (entity TEXT PRIMARY KEY) WITHOUT ROWID;

-- The size and time of each file that has been read whole.
CREATE TABLE files (path TEXT PRIMARY KEY, stamp TEXT NOT NULL) WITHOUT ROWID;

-- JSON values: the user's `rules`, the terms' `frequencies`, and the number of `changes` since
-- everything was last linked.
CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL);
