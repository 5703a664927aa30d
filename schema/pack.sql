-- Bookkeeping: fixed tables that `rowcast build` fills. They are hashed and loaded like any other.
-- A pack also has `rowcast_meta`, which holds that hash and so is no part of the catalogue.

-- The identity of the game, from `game.toml`. @single
CREATE TABLE rowcast_game (
  id TEXT NOT NULL PRIMARY KEY, -- The name by which files recognise the game.
  title TEXT NOT NULL, -- The name that players see.
  version TEXT NOT NULL, -- The version of its content.
  format INTEGER NOT NULL CHECK (format >= 1) -- The format that it was written for.
) STRICT;

-- The game's own schema files.
CREATE TABLE rowcast_schema (
  -- The path inside the game's folder. Files are read in this order.
  path TEXT NOT NULL PRIMARY KEY,
  sql TEXT NOT NULL -- The file's text.
) STRICT;

-- The game's scripts.
CREATE TABLE rowcast_script (
  path TEXT NOT NULL PRIMARY KEY, -- The path inside the game's folder. Scripts load in this order.
  source TEXT NOT NULL -- The file's text.
) STRICT;

-- Bytes, stored once however many rows use them.
CREATE TABLE rowcast_blob (
  hash TEXT NOT NULL PRIMARY KEY, -- The BLAKE3 hash of the bytes, in hexadecimal.
  bytes BLOB NOT NULL -- The bytes.
) STRICT;

-- Every media file that the game uses, as its author saved it.
CREATE TABLE rowcast_file (
  path TEXT NOT NULL PRIMARY KEY, -- The path inside the media folder.
  blob TEXT NOT NULL REFERENCES rowcast_blob -- Its bytes.
) STRICT;

-- A model file converted to the form that the runtime loads.
CREATE TABLE rowcast_model_bake (
  path TEXT NOT NULL PRIMARY KEY REFERENCES rowcast_file, -- The model file.
  -- Its meshes, materials, nodes and clips. Images are blobs of their own.
  blob TEXT NOT NULL REFERENCES rowcast_blob
) STRICT;
