CREATE TABLE db_this (
  key TEXT PRIMARY KEY,
  name TEXT NOT NULL,
  source TEXT NOT NULL REFERENCES db_previous,
  price INTEGER NOT NULL CHECK (price >= 0),
  weight REAL NOT NULL,
  rare INTEGER NOT NULL -- @flag
) STRICT;
