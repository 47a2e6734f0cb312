"""The tables of a project file: those of version 1, and the way up to each later version.

A file is upgraded when it is opened for editing, so reading must suit any version.
"""

APPLICATION_ID = int.from_bytes(b"ANAP")

SCHEMA = f"""
BEGIN IMMEDIATE;
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = 1;

CREATE TABLE IF NOT EXISTS documents (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE,
    language TEXT NOT NULL,
    digest TEXT NOT NULL,   -- of the text without its blanks, to know a text that comes back
    size INTEGER NOT NULL   -- tokens
);

-- Apart from `documents`, so that listing a project never pages through its texts.
CREATE TABLE IF NOT EXISTS contents (
    document INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
    text TEXT NOT NULL,
    tokens TEXT NOT NULL,   -- JSON: [form, start, end, speaker, syntax] for each
    sentences TEXT NOT NULL,  -- JSON: token ranges, as imported; each layer has its own
    paragraphs TEXT NOT NULL, -- JSON: sentence ranges, as imported
    format TEXT,            -- the file as imported, for the columns that we do not interpret
    source TEXT
);

CREATE TABLE IF NOT EXISTS layers (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    name TEXT NOT NULL,
    revision TEXT NOT NULL,               -- drawn anew at each change
    position INTEGER NOT NULL DEFAULT 0,  -- how many edits of the history are applied
    UNIQUE (document, name)
);

CREATE TABLE IF NOT EXISTS boundaries (
    layer INTEGER NOT NULL REFERENCES layers ON DELETE CASCADE,
    id INTEGER NOT NULL,    -- the token that begins the unit
    level TEXT NOT NULL CHECK (level IN ('sentence', 'paragraph', 'section')),
    PRIMARY KEY (layer, id)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS entities (
    layer INTEGER NOT NULL REFERENCES layers ON DELETE CASCADE,
    id INTEGER NOT NULL,
    name TEXT NOT NULL,
    named INTEGER NOT NULL,
    type TEXT,
    identifier TEXT,
    PRIMARY KEY (layer, id)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS mentions (
    layer INTEGER NOT NULL REFERENCES layers ON DELETE CASCADE,
    id INTEGER NOT NULL,
    start INTEGER NOT NULL,
    end INTEGER NOT NULL,
    entity INTEGER,
    status TEXT NOT NULL CHECK (status IN ('proposed', 'accepted', 'linked', 'rejected')),
    wording TEXT NOT NULL,
    form TEXT,
    confidence REAL,
    certainty REAL,
    rivals TEXT,
    details TEXT,
    PRIMARY KEY (layer, id),
    CHECK ((entity IS NULL) = (status = 'rejected'))
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS mentions_by_place ON mentions (layer, start, end);
CREATE INDEX IF NOT EXISTS mentions_by_entity ON mentions (layer, entity, start);
CREATE INDEX IF NOT EXISTS mentions_by_status ON mentions (layer, entity, status);
CREATE INDEX IF NOT EXISTS mentions_by_wording ON mentions (layer, wording, start);

CREATE TABLE IF NOT EXISTS history (
    layer INTEGER NOT NULL REFERENCES layers ON DELETE CASCADE,
    position INTEGER NOT NULL,
    label TEXT NOT NULL,
    changes TEXT NOT NULL,  -- JSON: [table, row before, row after] for each
    UNIQUE (layer, position)
);
COMMIT;
"""

UPGRADES = {
    2: (
        "ALTER TABLE entities ADD COLUMN typed INTEGER NOT NULL DEFAULT 0",
        """UPDATE entities SET typed = 1 WHERE (layer, id) IN (
            SELECT layer, json_extract(changes, '$[0][2][0]')
            FROM history JOIN layers ON layers.id = layer
            WHERE label = 'set a type' AND history.position <= layers.position
                AND json_extract(changes, '$[0][0]') = 'entities'
        )""",
        """CREATE TABLE origins (
            layer INTEGER PRIMARY KEY REFERENCES layers ON DELETE CASCADE,
            format TEXT,         -- of the file that the layer was imported from
            left_layer INTEGER,  -- the two layers that it adjudicates
            right_layer INTEGER
        )""",
    ),
    3: (
        # As in `contents`, for a layer whose empty nodes are not those of its document.
        """CREATE TABLE own_units (
            layer INTEGER PRIMARY KEY REFERENCES layers ON DELETE CASCADE,
            tokens TEXT NOT NULL,
            sentences TEXT NOT NULL,
            paragraphs TEXT NOT NULL
        )""",
        """CREATE TABLE structures (
            document INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
            structure TEXT NOT NULL  -- JSON: the blocks, code, turns and divisions of its markup
        )""",
    ),
    # `Transaction.upgrade` also moves each zero from its empty node to its verb.
    4: (
        # As in `contents`, for a layer that was imported onto a text that the project had.
        """CREATE TABLE own_sources (
            layer INTEGER PRIMARY KEY REFERENCES layers ON DELETE CASCADE,
            format TEXT NOT NULL,
            source TEXT NOT NULL
        )""",
    ),
}
SCHEMA_VERSION = max(UPGRADES)
