-- What a save says of itself. It has one row.
CREATE TABLE rowcast_save (
  game TEXT NOT NULL PRIMARY KEY, -- The game's id.
  version TEXT NOT NULL, -- The version of its content.
  game_hash TEXT NOT NULL, -- The hash of that content, with any patches and mods.
  level TEXT, -- The active level.
  play_seconds REAL NOT NULL, -- The game time that has passed.
  saved_at TEXT NOT NULL, -- In UTC.
  thumbnail BLOB -- A PNG, if anything was being drawn.
) STRICT;

-- The patches and mods that were laid over the game.
CREATE TABLE rowcast_patch (
  position INTEGER NOT NULL PRIMARY KEY, -- In the load order.
  name TEXT NOT NULL,
  version TEXT, -- The version that it takes the game to, if it changes that.
  hash TEXT -- Of the pack that applying it gives. A folder has none.
) STRICT;

-- The game's migrations that these rows have been through, or were made after.
CREATE TABLE rowcast_migration (
  name TEXT NOT NULL PRIMARY KEY
) STRICT;

-- The references of its tables.
CREATE TABLE rowcast_link (
  position INTEGER NOT NULL PRIMARY KEY,
  table_name TEXT NOT NULL,
  columns TEXT NOT NULL, -- Their names, one on a line.
  target TEXT NOT NULL,
  target_columns TEXT NOT NULL, -- The same. It is empty for the key of a fixed table.
  on_delete TEXT NOT NULL -- With no clause: NO ACTION if a cell may be NULL, or else RESTRICT.
) STRICT
