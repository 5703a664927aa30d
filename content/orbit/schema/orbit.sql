-- How the astronaut jumps. @single
CREATE TABLE db_pilot (
  slot INTEGER NOT NULL PRIMARY KEY DEFAULT 1 CHECK (slot = 1),
  least_power REAL NOT NULL CHECK (least_power > 0), -- In metres per second.
  most_power REAL NOT NULL CHECK (most_power > 0),
  power_rate REAL NOT NULL CHECK (power_rate > 0), -- How fast it changes, per second.
  foresight REAL NOT NULL CHECK (foresight BETWEEN 0 AND 6), -- How much of a flight shows, in seconds.
  patience REAL NOT NULL CHECK (patience > 0) -- After so many seconds of flight the astronaut is lost.
) STRICT;

-- A kind of planet.
CREATE TABLE db_planet (
  key TEXT NOT NULL PRIMARY KEY,
  model TEXT NOT NULL REFERENCES media_model, -- Of radius 1.
  pull REAL NOT NULL, -- At its surface, in metres per second squared.
  burns INTEGER NOT NULL DEFAULT 0, -- Whether touching it sends the astronaut back. @flag
  lasts REAL CHECK (lasts > 0) -- It crumbles so many seconds after a landing; empty is never.
) STRICT;

CREATE TABLE init_planet (
  key TEXT NOT NULL PRIMARY KEY,
  level TEXT NOT NULL REFERENCES init_level,
  planet TEXT NOT NULL REFERENCES db_planet,
  x REAL NOT NULL,
  y REAL NOT NULL,
  radius REAL NOT NULL CHECK (radius > 0),
  reach REAL NOT NULL CHECK (reach > 0) -- Of its gravity, from its middle.
) STRICT;

-- A level's puzzle.
CREATE TABLE init_course (
  level TEXT NOT NULL PRIMARY KEY REFERENCES init_level,
  home TEXT NOT NULL REFERENCES init_planet, -- The astronaut starts on top of it.
  x REAL NOT NULL, -- The wormhole's place.
  y REAL NOT NULL,
  par INTEGER NOT NULL CHECK (par >= 1), -- In jumps.
  leads_to TEXT REFERENCES init_level -- Empty wins the game.
) STRICT;

-- How each level has gone.
CREATE TABLE info_course (
  level TEXT NOT NULL PRIMARY KEY REFERENCES init_course ON DELETE CASCADE,
  jumps INTEGER NOT NULL DEFAULT 0,
  crystals INTEGER NOT NULL DEFAULT 0, -- Those still to be gathered.
  done INTEGER NOT NULL DEFAULT 0 -- @flag
) STRICT;

-- The next jump, or the one that is under way. @single
CREATE TABLE info_pilot (
  slot INTEGER NOT NULL PRIMARY KEY DEFAULT 1 CHECK (slot = 1),
  power REAL NOT NULL DEFAULT 6,
  stood_at REAL NOT NULL DEFAULT 0 -- When the astronaut last stood, in seconds.
) STRICT;

-- A planet that has been landed on, and crumbles.
CREATE TABLE info_planet (
  planet TEXT NOT NULL PRIMARY KEY REFERENCES init_planet ON DELETE CASCADE,
  ends_at REAL NOT NULL, -- In seconds.
  gone INTEGER NOT NULL DEFAULT 0 -- @flag
) STRICT;
