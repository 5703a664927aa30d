-- The columns of the files that `run --input` reads and `run --record` writes.
CREATE TABLE db_input_file (
  tick INTEGER NOT NULL CHECK (tick >= 0),
  action TEXT NOT NULL,
  value REAL NOT NULL,
  player INTEGER NOT NULL DEFAULT 1 CHECK (player BETWEEN 1 AND 255),
  row TEXT,
  PRIMARY KEY (tick, player, action)
) STRICT;
