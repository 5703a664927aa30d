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

-- The files of the game's `migrations/`, which bring older saves up to date.
CREATE TABLE rowcast_migration (
  name TEXT NOT NULL PRIMARY KEY, -- The file's name. A mod's has the mod's name and `/` before it.
  sql TEXT -- The text of an SQL file; empty for a sheet of renames.
) STRICT;

-- A row of a sheet of renames.
CREATE TABLE rowcast_rename (
  migration TEXT NOT NULL REFERENCES rowcast_migration, -- The sheet.
  table_name TEXT NOT NULL, -- The fixed table.
  old_key TEXT NOT NULL, -- The key that saves hold. Commas part the cells of a composite key.
  new_key TEXT, -- The key that takes its place; empty drops or clears what refers to it.
  PRIMARY KEY (migration, table_name, old_key)
) STRICT;

-- A row that the build made for a placement of a prefab or for a named empty. No author wrote it.
CREATE TABLE rowcast_copy (
  table_name TEXT NOT NULL, -- Its table.
  row_key TEXT NOT NULL, -- Its key. Commas part the cells of a composite key.
  PRIMARY KEY (table_name, row_key)
) STRICT;

-- A square of a level's navigation mesh.
CREATE TABLE rowcast_nav_tile (
  level TEXT NOT NULL, -- The level's key.
  agents TEXT NOT NULL, -- Whom it is for: their radius, height, step, slope and collision group.
  place TEXT NOT NULL, -- Which square it is, counted from the origin along X and Z.
  bytes BLOB NOT NULL, -- Its polygons. The first of a mesh has the links too.
  PRIMARY KEY (level, agents, place)
) STRICT;

-- What the build has worked out for the picture: a level's light, or a displaced mesh.
CREATE TABLE rowcast_bake (
  kind TEXT NOT NULL, -- `light`, `block` or `scenery`.
  subject TEXT NOT NULL, -- The key of the level or the block; or of a model, a scale and a material.
  inputs TEXT NOT NULL, -- The hash of all that it was made from.
  bytes BLOB NOT NULL, -- The result.
  PRIMARY KEY (kind, subject)
) STRICT;
