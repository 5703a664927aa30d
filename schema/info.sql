-- INFORMATION: everything that changes in play.

-- Game time. It is the only row that changes in a still world. @single
CREATE TABLE info_clock (
  slot INTEGER NOT NULL PRIMARY KEY DEFAULT 1 CHECK (slot = 1), -- Always 1.
  tick INTEGER NOT NULL DEFAULT 0 CHECK (tick BETWEEN 0 AND 1e18) -- How many ticks have run.
) STRICT;

-- The counter from which every row's id comes. @single
CREATE TABLE info_counter (
  slot INTEGER NOT NULL PRIMARY KEY DEFAULT 1 CHECK (slot = 1), -- Always 1.
  -- The next id. None is ever used twice.
  next_id INTEGER NOT NULL DEFAULT 1 CHECK (next_id BETWEEN 1 AND 1e18)
) STRICT;

-- How far the game has come. @single
CREATE TABLE info_progress (
  slot INTEGER NOT NULL PRIMARY KEY DEFAULT 1 CHECK (slot = 1), -- Always 1.
  level TEXT REFERENCES init_level, -- The active level, if there is one.
  -- Whether the game has ended.
  outcome TEXT NOT NULL DEFAULT 'playing' CHECK (outcome IN ('playing', 'won', 'lost'))
) STRICT;

-- A character in play.
CREATE TABLE info_body (
  id INTEGER NOT NULL PRIMARY KEY, -- From the counter.
  actor TEXT NOT NULL REFERENCES db_actor, -- What it is.
  -- Where it is. It lies dormant while another level is active.
  level TEXT NOT NULL REFERENCES init_level,
  x REAL NOT NULL DEFAULT 0, -- Its feet along X, in metres.
  y REAL NOT NULL DEFAULT 0, -- Its feet along Y, in metres.
  z REAL NOT NULL DEFAULT 0, -- Its feet along Z, in metres.
  velocity_x REAL NOT NULL DEFAULT 0, -- Its speed along X, in metres per second.
  velocity_y REAL NOT NULL DEFAULT 0, -- Its speed along Y, in metres per second.
  velocity_z REAL NOT NULL DEFAULT 0, -- Its speed along Z, in metres per second.
  yaw REAL NOT NULL DEFAULT 0, -- The way it faces, in degrees: 0 along -Z, 90 along -X.
  pitch REAL NOT NULL DEFAULT 0, -- How far it looks up, in degrees.
  -- How far its eye still trails above its place after a step, in metres.
  eye_lag REAL NOT NULL DEFAULT 0,
  grounded INTEGER NOT NULL DEFAULT 0, -- Whether it stands on ground. @flag
  -- Having walked off a ledge, it can jump before this tick.
  jump_allowed_until INTEGER NOT NULL DEFAULT 0,
  jump_wanted_until INTEGER NOT NULL DEFAULT 0, -- It jumps if it lands before this tick.
  last_x REAL NOT NULL DEFAULT 0, -- Its feet a tick ago along X, in metres.
  last_y REAL NOT NULL DEFAULT 0, -- Its feet a tick ago along Y, in metres.
  last_z REAL NOT NULL DEFAULT 0, -- Its feet a tick ago along Z, in metres.
  last_yaw REAL NOT NULL DEFAULT 0, -- Its yaw a tick ago, in degrees.
  last_pitch REAL NOT NULL DEFAULT 0, -- Its pitch a tick ago, in degrees.
  last_eye_lag REAL NOT NULL DEFAULT 0 -- Its eye's lag a tick ago, in metres.
) STRICT;

-- Someone who plays.
CREATE TABLE info_player (
  id INTEGER NOT NULL PRIMARY KEY, -- From the counter.
  -- The number by which input names the player.
  number INTEGER NOT NULL UNIQUE CHECK (number BETWEEN 1 AND 255),
  body INTEGER NOT NULL REFERENCES info_body, -- The character that the player steers.
  -- Added to the input's yaw, so that a teleport can turn the player; in degrees.
  yaw_offset REAL NOT NULL DEFAULT 0,
  pitch_offset REAL NOT NULL DEFAULT 0 -- Added to the input's pitch, in degrees.
) STRICT;

-- The last tick's input, from which presses and releases derive. An action at 0 has no row.
-- @scope owner
CREATE TABLE info_input (
  player INTEGER NOT NULL REFERENCES info_player, -- Whose input it was.
  action TEXT NOT NULL REFERENCES db_input_action, -- The action.
  value REAL NOT NULL, -- 0 to 1 for a button; degrees for an angle.
  PRIMARY KEY (player, action)
) STRICT;

-- Something that happened within the last second.
CREATE TABLE info_event (
  id INTEGER NOT NULL PRIMARY KEY, -- From the counter, so later events have higher ids.
  tick INTEGER NOT NULL, -- The tick in which it happened.
  kind TEXT NOT NULL CHECK (kind IN ('joined', 'jumped', 'landed', 'fell_out')), -- What happened.
  subject INTEGER NOT NULL -- The id of the row that it happened to, which may be gone by now.
) STRICT;

-- How game time follows real time on this machine. @single @scope local
CREATE TABLE info_pace (
  slot INTEGER NOT NULL PRIMARY KEY DEFAULT 1 CHECK (slot = 1), -- Always 1.
  paused INTEGER NOT NULL DEFAULT 0, -- Whether ticks have stopped. @flag
  -- Seconds of game time in a real second.
  time_scale REAL NOT NULL DEFAULT 1 CHECK (time_scale BETWEEN 0.01 AND 100)
) STRICT;

-- What this frame shows: all that a renderer needs besides the shared rows. @single @scope local
CREATE TABLE info_view (
  slot INTEGER NOT NULL PRIMARY KEY DEFAULT 1 CHECK (slot = 1), -- Always 1.
  body INTEGER REFERENCES info_body, -- The character whose eyes these are, which is not drawn.
  x REAL NOT NULL DEFAULT 0, -- The eye along X, in metres.
  y REAL NOT NULL DEFAULT 0, -- The eye along Y, in metres.
  z REAL NOT NULL DEFAULT 0, -- The eye along Z, in metres.
  yaw REAL NOT NULL DEFAULT 0, -- The way the eye faces, in degrees.
  pitch REAL NOT NULL DEFAULT 0, -- How far it looks up, in degrees.
  -- The frame's time: 0 is a tick ago, 1 is now.
  blend REAL NOT NULL DEFAULT 1 CHECK (blend BETWEEN 0 AND 1)
) STRICT;

-- Words for the author, shown over the picture. @single @scope local
CREATE TABLE info_notice (
  slot INTEGER NOT NULL PRIMARY KEY DEFAULT 1 CHECK (slot = 1), -- Always 1.
  text TEXT NOT NULL DEFAULT '' -- The errors of the last save under `run --watch`; empty if none.
) STRICT;
