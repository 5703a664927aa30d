-- The pack that applying the patch gives. It has one row.
CREATE TABLE rowcast_result (
  game TEXT NOT NULL PRIMARY KEY, -- The game's id.
  version TEXT NOT NULL,
  hash TEXT NOT NULL,
  migrations TEXT NOT NULL -- The names of its migrations, one on a line.
) STRICT;

-- The packs that the patch was made from.
CREATE TABLE rowcast_base (
  number INTEGER NOT NULL PRIMARY KEY, -- From 1.
  version TEXT NOT NULL,
  hash TEXT NOT NULL
) STRICT;

-- The tables of the result.
CREATE TABLE rowcast_table (
  position INTEGER NOT NULL PRIMARY KEY, -- In the pack.
  name TEXT NOT NULL,
  sql TEXT, -- Its declaration, unless every base has the same.
  key TEXT, -- The names of its key's columns, one on a line, if the patch changes its rows.
  columns TEXT -- Those of all its columns, likewise. Here the patch's hash covers them.
) STRICT
