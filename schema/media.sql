-- MEDIA: the only rows that name files.

-- A picture, for a material or a widget.
CREATE TABLE media_image (
  key TEXT NOT NULL PRIMARY KEY, -- The image's name.
  -- A PNG or JPEG file, as a path inside the game's media folder, or a pattern of them. @file
  file TEXT NOT NULL,
  -- How texels are magnified: blended, or kept square as pixel art needs.
  filter TEXT NOT NULL DEFAULT 'smooth' CHECK (filter IN ('smooth', 'pixel'))
) STRICT;

-- A model file, and how to read it. Several rows may take different nodes from one file.
CREATE TABLE media_model (
  key TEXT NOT NULL PRIMARY KEY, -- The model's name.
  -- A glTF, GLB or OBJ file, as a path inside the game's media folder, or a pattern of them. @file
  file TEXT NOT NULL,
  -- Metres per unit of the file.
  scale REAL NOT NULL DEFAULT 1 CHECK (scale BETWEEN 0.00001 AND 100000),
  yaw REAL NOT NULL DEFAULT 0, -- Turn about Y in degrees, applied last.
  pitch REAL NOT NULL DEFAULT 0, -- Turn about X in degrees; -90 stands a Z-up model upright.
  roll REAL NOT NULL DEFAULT 0, -- Turn about Z in degrees, applied first.
  -- How far it is lifted after that, in metres.
  rise REAL NOT NULL DEFAULT 0 CHECK (rise BETWEEN -100000 AND 100000),
  -- Whether the first node that is kept is moved to the origin, and its turn undone. @flag
  recentre INTEGER NOT NULL DEFAULT 0,
  -- The only nodes to keep, each with its children; empty keeps all. `*` matches any letters. @list
  nodes TEXT NOT NULL DEFAULT '',
  -- Nodes to leave out, each with its children. `*` matches any letters. @list
  hide TEXT NOT NULL DEFAULT '',
  clip TEXT, -- The clip in whose pose it stands; empty keeps the rest pose. @clip
  -- The moment of that clip, in seconds.
  clip_time REAL NOT NULL DEFAULT 0 CHECK (clip_time BETWEEN 0 AND 100000),
  -- Multiplies the distances at which simpler meshes take its place.
  detail REAL NOT NULL DEFAULT 1 CHECK (detail BETWEEN 0.01 AND 1000000),
  -- A model to show from afar, in place of the simpler meshes that would be made. It may name
  -- another.
  coarser TEXT REFERENCES media_model,
  -- How far that strays from the finest, in metres; empty is a fiftieth of its size, and twice as
  -- much at each further step.
  coarser_error REAL CHECK (coarser_error BETWEEN 0.00001 AND 100000),
  -- Whether a picture of it is its last level; empty is so where a level has many of it. @flag
  billboard INTEGER,
  -- A model whose own animations it has too. Their clips move its nodes of the same names.
  animated_as TEXT REFERENCES media_model
) STRICT;

-- A typeface. A letter that a text's own font lacks is taken from the others, in key order.
CREATE TABLE media_font (
  key TEXT NOT NULL PRIMARY KEY, -- The font's name.
  -- A TTF, OTF or TTC file, as a path inside the game's media folder, or a pattern of them. @file
  file TEXT NOT NULL
) STRICT;

-- A recording, which rows of `db_sound` play.
CREATE TABLE media_recording (
  key TEXT NOT NULL PRIMARY KEY, -- The recording's name.
  -- An OGG Vorbis, WAV, MP3 or FLAC file, as a path inside the game's media folder, or a pattern of
  -- them. @file
  file TEXT NOT NULL
) STRICT;
