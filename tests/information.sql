CREATE TABLE db_ware (key TEXT NOT NULL PRIMARY KEY) STRICT;

CREATE TABLE info_bag (
  holder TEXT NOT NULL,
  item TEXT NOT NULL REFERENCES db_ware,
  count INTEGER NOT NULL DEFAULT 1 CHECK (count >= 0),
  wear REAL,
  PRIMARY KEY (holder, item)
) STRICT;

-- @scope owner
CREATE TABLE info_letter (
  number INTEGER NOT NULL PRIMARY KEY,
  reader INTEGER NOT NULL REFERENCES info_player,
  seal BLOB
) STRICT;

-- @scope server
CREATE TABLE info_secret (key TEXT NOT NULL PRIMARY KEY) STRICT;

-- @scope local
CREATE TABLE info_panel (key TEXT NOT NULL PRIMARY KEY) STRICT;
