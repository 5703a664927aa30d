-- INIT: how a level starts.

-- A level. A world has one active level.
CREATE TABLE init_level (
  key TEXT NOT NULL PRIMARY KEY, -- The level's name.
  -- A new game starts in the level with the lowest. Levels with none come last; ties go by key.
  sequence INTEGER,
  sky TEXT NOT NULL DEFAULT 'day' REFERENCES db_sky, -- Its sky and light.
  -- The kind of actor that a joining player gets.
  player TEXT NOT NULL DEFAULT 'player' REFERENCES db_actor,
  -- Downward, in metres per second squared.
  gravity REAL NOT NULL DEFAULT 20 CHECK (gravity BETWEEN 0 AND 1000),
  -- A player who falls below this height returns to the start, in metres.
  fall_limit REAL NOT NULL DEFAULT -100 CHECK (fall_limit BETWEEN -200000 AND 100000)
) STRICT;

-- Where a player enters a level. Players take a level's starts in turn, in key order.
CREATE TABLE init_start (
  key TEXT NOT NULL PRIMARY KEY, -- The start's name.
  level TEXT NOT NULL REFERENCES init_level, -- The level that it is in.
  -- The feet, in metres to the right.
  x REAL NOT NULL DEFAULT 0 CHECK (x BETWEEN -100000 AND 100000),
  y REAL NOT NULL DEFAULT 0 CHECK (y BETWEEN -100000 AND 100000), -- The feet, in metres up.
  z REAL NOT NULL DEFAULT 0 CHECK (z BETWEEN -100000 AND 100000), -- The feet, in metres back.
  yaw REAL NOT NULL DEFAULT 0 -- The way the player faces, in degrees: 0 along -Z, 90 along -X.
) STRICT;

-- A solid that needs no model file. Its texture keeps its size in metres, however large the block
-- is.
CREATE TABLE init_block (
  key TEXT NOT NULL PRIMARY KEY, -- The block's name.
  level TEXT NOT NULL REFERENCES init_level, -- The level that it is in.
  -- Its form. Before it is turned, a ramp or a flight of stairs rises towards -Z.
  shape TEXT NOT NULL DEFAULT 'box' CHECK (shape IN ('box', 'ramp', 'stairs', 'cylinder')),
  -- The middle of its base, in metres to the right.
  x REAL NOT NULL DEFAULT 0 CHECK (x BETWEEN -100000 AND 100000),
  -- The middle of its base, in metres up.
  y REAL NOT NULL DEFAULT 0 CHECK (y BETWEEN -100000 AND 100000),
  -- The middle of its base, in metres back.
  z REAL NOT NULL DEFAULT 0 CHECK (z BETWEEN -100000 AND 100000),
  -- Along its own X, in metres.
  width REAL NOT NULL DEFAULT 1 CHECK (width BETWEEN 0.001 AND 100000),
  -- Along its own Y, in metres.
  height REAL NOT NULL DEFAULT 1 CHECK (height BETWEEN 0.001 AND 100000),
  -- Along its own Z, in metres.
  depth REAL NOT NULL DEFAULT 1 CHECK (depth BETWEEN 0.001 AND 100000),
  yaw REAL NOT NULL DEFAULT 0, -- Turn about Y in degrees, applied last.
  pitch REAL NOT NULL DEFAULT 0, -- Turn about X in degrees.
  roll REAL NOT NULL DEFAULT 0, -- Turn about Z in degrees, applied first.
  -- How many steps stairs have; empty makes each at most 0.2 m high.
  steps INTEGER CHECK (steps BETWEEN 1 AND 256),
  material TEXT NOT NULL DEFAULT 'plain' REFERENCES db_material, -- How it looks.
  visible INTEGER NOT NULL DEFAULT 1, -- Whether it is drawn. @flag
  solid INTEGER NOT NULL DEFAULT 1 -- Whether it stops actors. @flag
) STRICT;

-- A model that stands still in a level.
CREATE TABLE init_scenery (
  key TEXT NOT NULL PRIMARY KEY, -- The placement's name.
  level TEXT NOT NULL REFERENCES init_level, -- The level that it is in.
  model TEXT NOT NULL REFERENCES media_model, -- What stands there.
  -- The model's origin, in metres to the right.
  x REAL NOT NULL DEFAULT 0 CHECK (x BETWEEN -100000 AND 100000),
  -- The model's origin, in metres up.
  y REAL NOT NULL DEFAULT 0 CHECK (y BETWEEN -100000 AND 100000),
  -- The model's origin, in metres back.
  z REAL NOT NULL DEFAULT 0 CHECK (z BETWEEN -100000 AND 100000),
  yaw REAL NOT NULL DEFAULT 0, -- Turn about Y in degrees, applied last.
  pitch REAL NOT NULL DEFAULT 0, -- Turn about X in degrees.
  roll REAL NOT NULL DEFAULT 0, -- Turn about Z in degrees, applied first.
  -- Multiplies the model's size.
  scale REAL NOT NULL DEFAULT 1 CHECK (scale BETWEEN 0.0001 AND 10000),
  material TEXT REFERENCES db_material, -- Replaces all of the model's own materials.
  -- What actors meet: its triangles, their convex hull, their bounding box, or nothing.
  collider TEXT NOT NULL DEFAULT 'mesh' CHECK (collider IN ('mesh', 'convex', 'box', 'none'))
) STRICT;
