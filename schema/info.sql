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
  outcome TEXT NOT NULL DEFAULT 'playing' CHECK (outcome IN ('playing', 'won', 'lost')),
  -- The number from which random numbers derive.
  seed INTEGER NOT NULL DEFAULT 0 CHECK (seed BETWEEN 0 AND 4294967295),
  answered INTEGER NOT NULL DEFAULT 0, -- The id of the last event that actions have seen.
  handled INTEGER NOT NULL DEFAULT 0, -- The id of the last event that scripts have seen.
  -- How many handlers have had their turn at the next, if a tick had no room for all.
  handlers_done INTEGER NOT NULL DEFAULT 0 CHECK (handlers_done >= 0),
  -- Where the players go at the end of this tick.
  next_level TEXT REFERENCES init_level ON DELETE SET NULL,
  -- Where they arrive; empty is the starts.
  next_marker TEXT REFERENCES init_marker ON DELETE SET NULL
) STRICT;

-- A character in play.
CREATE TABLE info_body (
  id INTEGER NOT NULL PRIMARY KEY, -- From the counter.
  actor TEXT NOT NULL REFERENCES db_actor, -- What it is.
  -- Where it is. It lies dormant while another level is active.
  level TEXT NOT NULL REFERENCES init_level,
  spawn TEXT REFERENCES init_spawn ON DELETE CASCADE, -- What made it.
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
  -- The turn from Y to its own up: X of a unit quaternion.
  tilt_x REAL NOT NULL DEFAULT 0 CHECK (tilt_x BETWEEN -2 AND 2),
  -- The turn from Y to its own up: Y of a unit quaternion.
  tilt_y REAL NOT NULL DEFAULT 0 CHECK (tilt_y BETWEEN -2 AND 2),
  -- The turn from Y to its own up: Z of a unit quaternion.
  tilt_z REAL NOT NULL DEFAULT 0 CHECK (tilt_z BETWEEN -2 AND 2),
  -- The turn from Y to its own up: W of a unit quaternion.
  tilt_w REAL NOT NULL DEFAULT 1 CHECK (tilt_w BETWEEN -2 AND 2),
  -- The mover that it stands on, itself or on props.
  riding TEXT REFERENCES init_mover ON DELETE SET NULL,
  carried_yaw REAL NOT NULL DEFAULT 0, -- How far that turned it in the last tick, in degrees.
  -- Whether it stands still on ground that cannot move, and costs no time. @flag
  asleep INTEGER NOT NULL DEFAULT 0,
  health REAL NOT NULL DEFAULT 100, -- What is left.
  armour REAL NOT NULL DEFAULT 0, -- What is left.
  died_at INTEGER, -- The tick of its death; empty while it lives.
  -- Whether its player has left an online game. Nothing meets or sees it until they return. @flag
  away INTEGER NOT NULL DEFAULT 0,
  last_x REAL NOT NULL DEFAULT 0, -- Its feet a tick ago along X, in metres.
  last_y REAL NOT NULL DEFAULT 0, -- Its feet a tick ago along Y, in metres.
  last_z REAL NOT NULL DEFAULT 0, -- Its feet a tick ago along Z, in metres.
  last_yaw REAL NOT NULL DEFAULT 0, -- Its yaw a tick ago, in degrees.
  last_pitch REAL NOT NULL DEFAULT 0, -- Its pitch a tick ago, in degrees.
  last_eye_lag REAL NOT NULL DEFAULT 0, -- Its eye's lag a tick ago, in metres.
  -- Its tilt a tick ago: X of a unit quaternion.
  last_tilt_x REAL NOT NULL DEFAULT 0 CHECK (last_tilt_x BETWEEN -2 AND 2),
  -- Its tilt a tick ago: Y of a unit quaternion.
  last_tilt_y REAL NOT NULL DEFAULT 0 CHECK (last_tilt_y BETWEEN -2 AND 2),
  -- Its tilt a tick ago: Z of a unit quaternion.
  last_tilt_z REAL NOT NULL DEFAULT 0 CHECK (last_tilt_z BETWEEN -2 AND 2),
  -- Its tilt a tick ago: W of a unit quaternion.
  last_tilt_w REAL NOT NULL DEFAULT 1 CHECK (last_tilt_w BETWEEN -2 AND 2)
) STRICT;

-- Someone who plays.
CREATE TABLE info_player (
  id INTEGER NOT NULL PRIMARY KEY, -- From the counter.
  -- The number by which input names the player.
  number INTEGER NOT NULL UNIQUE CHECK (number BETWEEN 1 AND 255),
  body INTEGER NOT NULL REFERENCES info_body, -- The character that the player steers.
  -- Added to the input's yaw, so that a teleport can turn the player; in degrees.
  yaw_offset REAL NOT NULL DEFAULT 0,
  pitch_offset REAL NOT NULL DEFAULT 0, -- Added to the input's pitch, in degrees.
  name TEXT, -- What others know them by; empty for one who has never played online.
  kills INTEGER NOT NULL DEFAULT 0, -- How many other characters the player has killed.
  deaths INTEGER NOT NULL DEFAULT 0, -- How often the player has died.
  -- The camera that a step has chosen; empty is the level's.
  camera TEXT REFERENCES db_camera ON DELETE SET NULL,
  -- Where that camera stands, if it is fixed.
  camera_marker TEXT REFERENCES init_marker ON DELETE SET NULL
) STRICT;

-- Who may return to a server as a player. @scope server
CREATE TABLE info_seat (
  player INTEGER NOT NULL PRIMARY KEY REFERENCES info_player ON DELETE CASCADE, -- The player.
  identity TEXT NOT NULL UNIQUE -- The public half of their client's secret, in hexadecimal.
) STRICT;

-- The last tick's input, from which presses and releases derive. An action at 0 has no row.
-- @scope owner
CREATE TABLE info_input (
  player INTEGER NOT NULL REFERENCES info_player, -- Whose input it was.
  action TEXT NOT NULL REFERENCES db_input_action ON DELETE CASCADE, -- The action.
  value REAL NOT NULL, -- In the units of the action's kind.
  PRIMARY KEY (player, action)
) STRICT;

-- What a player's camera has found. @scope owner
CREATE TABLE info_camera (
  player INTEGER NOT NULL PRIMARY KEY REFERENCES info_player ON DELETE CASCADE, -- Whose it is.
  boom REAL NOT NULL DEFAULT 0, -- How far a `follow` camera is behind, in metres.
  last_boom REAL NOT NULL DEFAULT 0, -- The same a tick ago.
  -- Where the ray through the cursor, or the middle of the picture, ends along X, in metres.
  x REAL NOT NULL DEFAULT 0,
  -- Where the ray through the cursor, or the middle of the picture, ends along Y, in metres.
  y REAL NOT NULL DEFAULT 0,
  -- Where the ray through the cursor, or the middle of the picture, ends along Z, in metres.
  z REAL NOT NULL DEFAULT 0,
  meets INTEGER NOT NULL DEFAULT 0, -- Whether the ray ends on something. @flag
  target INTEGER -- The id of the body or the prop that it ends on.
) STRICT;

-- Where a player returns to in a level, after a death or a fall.
CREATE TABLE info_checkpoint (
  player INTEGER NOT NULL REFERENCES info_player ON DELETE CASCADE, -- The player.
  level TEXT NOT NULL REFERENCES init_level ON DELETE CASCADE, -- The level.
  x REAL NOT NULL DEFAULT 0, -- The feet along X, in metres.
  y REAL NOT NULL DEFAULT 0, -- The feet along Y, in metres.
  z REAL NOT NULL DEFAULT 0, -- The feet along Z, in metres.
  yaw REAL NOT NULL DEFAULT 0, -- The way the player faces, in degrees.
  tick INTEGER NOT NULL DEFAULT 0, -- The last in which a step set it.
  PRIMARY KEY (player, level)
) STRICT;

-- What a body carries.
CREATE TABLE info_inventory (
  body INTEGER NOT NULL REFERENCES info_body ON DELETE CASCADE, -- The carrier.
  item TEXT NOT NULL REFERENCES db_item ON DELETE CASCADE, -- The item.
  count INTEGER NOT NULL DEFAULT 1 CHECK (count BETWEEN 1 AND 1000000000), -- How many.
  -- The rounds in a weapon's magazine.
  loaded INTEGER NOT NULL DEFAULT 0 CHECK (loaded BETWEEN 0 AND 1000000000),
  ready_at INTEGER NOT NULL DEFAULT 0, -- The tick before which a weapon cannot attack again.
  PRIMARY KEY (body, item)
) STRICT;

-- The weapon that a body holds.
CREATE TABLE info_hand (
  body INTEGER NOT NULL PRIMARY KEY REFERENCES info_body ON DELETE CASCADE, -- The holder.
  item TEXT NOT NULL REFERENCES db_item ON DELETE CASCADE, -- The weapon.
  -- What it began last.
  doing TEXT NOT NULL DEFAULT 'drawing'
    CHECK (doing IN ('drawing', 'attacking', 'reloading', 'resting')),
  since INTEGER NOT NULL DEFAULT 0, -- The tick in which that began.
  until INTEGER NOT NULL DEFAULT 0, -- The tick in which that ends.
  -- The part of a tick by which the last attack really ends before then.
  early REAL NOT NULL DEFAULT 0,
  strikes_at INTEGER, -- The tick in which an attack that waits for its animation's `hit` is made.
  queued INTEGER NOT NULL DEFAULT 0 -- Whether a press of `fire` waits for that. @flag
) STRICT;

-- A modifier that has been applied.
CREATE TABLE info_modifier (
  body INTEGER NOT NULL REFERENCES info_body ON DELETE CASCADE, -- Whom it is on.
  id INTEGER NOT NULL, -- From the counter.
  modifier TEXT NOT NULL REFERENCES db_modifier ON DELETE CASCADE, -- What it is.
  item TEXT REFERENCES db_item ON DELETE CASCADE, -- The one item of theirs that it is on.
  until INTEGER, -- The tick in which it ends; empty if it does not.
  source INTEGER, -- The id of the body that applied it.
  PRIMARY KEY (body, id)
) STRICT;

-- A prop in play.
CREATE TABLE info_prop (
  id INTEGER NOT NULL PRIMARY KEY, -- From the counter.
  prop TEXT NOT NULL REFERENCES db_prop ON DELETE CASCADE, -- What it is.
  -- Where it is. It lies dormant while another level is active.
  level TEXT NOT NULL REFERENCES init_level ON DELETE CASCADE,
  spawn TEXT REFERENCES init_spawn ON DELETE CASCADE, -- What made it.
  x REAL NOT NULL DEFAULT 0, -- Its origin along X, in metres.
  y REAL NOT NULL DEFAULT 0, -- Its origin along Y, in metres.
  z REAL NOT NULL DEFAULT 0, -- Its origin along Z, in metres.
  -- Its turn: X of a unit quaternion.
  rotation_x REAL NOT NULL DEFAULT 0 CHECK (rotation_x BETWEEN -2 AND 2),
  -- Its turn: Y of a unit quaternion.
  rotation_y REAL NOT NULL DEFAULT 0 CHECK (rotation_y BETWEEN -2 AND 2),
  -- Its turn: Z of a unit quaternion.
  rotation_z REAL NOT NULL DEFAULT 0 CHECK (rotation_z BETWEEN -2 AND 2),
  -- Its turn: W of a unit quaternion.
  rotation_w REAL NOT NULL DEFAULT 1 CHECK (rotation_w BETWEEN -2 AND 2),
  velocity_x REAL NOT NULL DEFAULT 0, -- Its speed along X, in metres per second.
  velocity_y REAL NOT NULL DEFAULT 0, -- Its speed along Y, in metres per second.
  velocity_z REAL NOT NULL DEFAULT 0, -- Its speed along Z, in metres per second.
  spin_x REAL NOT NULL DEFAULT 0, -- How fast it turns about X, in degrees per second.
  spin_y REAL NOT NULL DEFAULT 0, -- How fast it turns about Y, in degrees per second.
  spin_z REAL NOT NULL DEFAULT 0, -- How fast it turns about Z, in degrees per second.
  asleep INTEGER NOT NULL DEFAULT 0, -- Whether it is at rest, and costs no time. @flag
  damage REAL NOT NULL DEFAULT 0, -- The damage that it has taken.
  last_x REAL NOT NULL DEFAULT 0, -- Its origin a tick ago along X, in metres.
  last_y REAL NOT NULL DEFAULT 0, -- Its origin a tick ago along Y, in metres.
  last_z REAL NOT NULL DEFAULT 0, -- Its origin a tick ago along Z, in metres.
  -- Its turn a tick ago: X of a unit quaternion.
  last_rotation_x REAL NOT NULL DEFAULT 0 CHECK (last_rotation_x BETWEEN -2 AND 2),
  -- Its turn a tick ago: Y of a unit quaternion.
  last_rotation_y REAL NOT NULL DEFAULT 0 CHECK (last_rotation_y BETWEEN -2 AND 2),
  -- Its turn a tick ago: Z of a unit quaternion.
  last_rotation_z REAL NOT NULL DEFAULT 0 CHECK (last_rotation_z BETWEEN -2 AND 2),
  -- Its turn a tick ago: W of a unit quaternion.
  last_rotation_w REAL NOT NULL DEFAULT 1 CHECK (last_rotation_w BETWEEN -2 AND 2)
) STRICT;

-- Items that lie in a level.
CREATE TABLE info_pickup (
  id INTEGER NOT NULL PRIMARY KEY, -- From the counter.
  item TEXT NOT NULL REFERENCES db_item ON DELETE CASCADE, -- What they are.
  -- Where it is. It lies dormant while another level is active.
  level TEXT NOT NULL REFERENCES init_level ON DELETE CASCADE,
  spawn TEXT REFERENCES init_spawn ON DELETE CASCADE, -- What made it.
  count INTEGER NOT NULL DEFAULT 1 CHECK (count BETWEEN 1 AND 1000000000), -- How many.
  x REAL NOT NULL DEFAULT 0, -- Its place along X, in metres.
  y REAL NOT NULL DEFAULT 0, -- Its place along Y, in metres.
  z REAL NOT NULL DEFAULT 0, -- Its place along Z, in metres.
  yaw REAL NOT NULL DEFAULT 0, -- Its turn about Y, in degrees.
  settled INTEGER NOT NULL DEFAULT 0, -- Whether what it lies on has been looked for. @flag
  riding TEXT REFERENCES init_mover ON DELETE SET NULL -- The mover that it lies on.
) STRICT;

-- A projectile in flight.
CREATE TABLE info_projectile (
  id INTEGER NOT NULL PRIMARY KEY, -- From the counter.
  projectile TEXT NOT NULL REFERENCES db_projectile ON DELETE CASCADE, -- What it is.
  -- Where it is. It lies dormant while another level is active.
  level TEXT NOT NULL REFERENCES init_level ON DELETE CASCADE,
  x REAL NOT NULL DEFAULT 0, -- Its place along X, in metres.
  y REAL NOT NULL DEFAULT 0, -- Its place along Y, in metres.
  z REAL NOT NULL DEFAULT 0, -- Its place along Z, in metres.
  velocity_x REAL NOT NULL DEFAULT 0, -- Its speed along X, in metres per second.
  velocity_y REAL NOT NULL DEFAULT 0, -- Its speed along Y, in metres per second.
  velocity_z REAL NOT NULL DEFAULT 0, -- Its speed along Z, in metres per second.
  last_x REAL NOT NULL DEFAULT 0, -- Its place a tick ago along X, in metres.
  last_y REAL NOT NULL DEFAULT 0, -- Its place a tick ago along Y, in metres.
  last_z REAL NOT NULL DEFAULT 0, -- Its place a tick ago along Z, in metres.
  until INTEGER NOT NULL DEFAULT 0, -- The tick in which its time is up.
  shooter INTEGER, -- The id of the body that launched it, which it passes through.
  item TEXT REFERENCES db_item ON DELETE SET NULL, -- The weapon that launched it.
  power REAL NOT NULL DEFAULT 1, -- Multiplies its damage, for the shooter's modifiers.
  punch REAL NOT NULL DEFAULT 1 -- Multiplies its force, likewise.
) STRICT;

-- The mind of a body that has a behaviour.
CREATE TABLE info_agent (
  body INTEGER NOT NULL PRIMARY KEY REFERENCES info_body ON DELETE CASCADE, -- The body.
  state TEXT NOT NULL REFERENCES db_state ON DELETE CASCADE, -- What it is doing.
  since INTEGER NOT NULL DEFAULT 0, -- The tick in which it began to.
  foe INTEGER, -- The id of the body that it has seen or heard.
  sees INTEGER NOT NULL DEFAULT 0, -- Whether it saw that at its last look. @flag
  known_at INTEGER, -- The tick in which it last saw or heard anything; empty once it forgets.
  known_x REAL NOT NULL DEFAULT 0, -- Where that was along X, in metres.
  known_y REAL NOT NULL DEFAULT 0, -- Where that was along Y, in metres.
  known_z REAL NOT NULL DEFAULT 0, -- Where that was along Z, in metres.
  stop INTEGER NOT NULL DEFAULT 0, -- Which marker of its route it is bound for, from 0.
  waits_until INTEGER NOT NULL DEFAULT 0, -- The tick in which it leaves that.
  -- How it stands with its goal: it has none, is on its way, is there, or can find no way.
  errand TEXT NOT NULL DEFAULT 'none' CHECK (errand IN ('none', 'going', 'there', 'blocked')),
  goal_x REAL NOT NULL DEFAULT 0, -- Its goal along X, in metres.
  goal_y REAL NOT NULL DEFAULT 0, -- Its goal along Y, in metres.
  goal_z REAL NOT NULL DEFAULT 0, -- Its goal along Z, in metres.
  repath_at INTEGER NOT NULL DEFAULT 0, -- The tick in which it next finds its path.
  way_x REAL NOT NULL DEFAULT 0, -- The next turn of its path along X, in metres.
  way_y REAL NOT NULL DEFAULT 0, -- The next turn of its path along Y, in metres.
  way_z REAL NOT NULL DEFAULT 0, -- The next turn of its path along Z, in metres.
  -- How it gets there; empty if it has no path.
  way_by TEXT CHECK (way_by IN ('walk', 'jump', 'ride')),
  beyond_x REAL NOT NULL DEFAULT 0, -- The turn after that along X, in metres.
  beyond_y REAL NOT NULL DEFAULT 0, -- The turn after that along Y, in metres.
  beyond_z REAL NOT NULL DEFAULT 0, -- The turn after that along Z, in metres.
  -- How it gets there; empty if the path ends before, or must be found again.
  beyond_by TEXT CHECK (beyond_by IN ('walk', 'jump', 'ride'))
) STRICT;

-- A mover that has been started, locked or unlocked. One with no row rests at stop 0.
CREATE TABLE info_mover (
  mover TEXT NOT NULL PRIMARY KEY REFERENCES init_mover ON DELETE CASCADE, -- The mover.
  place REAL NOT NULL DEFAULT 0, -- How far along its path it is, in stops.
  last_place REAL NOT NULL DEFAULT 0, -- The same a tick ago.
  goal INTEGER, -- The stop that it is making for; empty while it rests.
  goes_on INTEGER NOT NULL DEFAULT 0, -- Whether its `trip` takes it further from there. @flag
  waits_until INTEGER NOT NULL DEFAULT 0, -- The tick before which it does not move.
  is_under_way INTEGER NOT NULL DEFAULT 0, -- Whether it has moved since it last rested. @flag
  blocked_at INTEGER, -- The tick since which something has stopped it; empty if nothing does.
  boarded INTEGER NOT NULL DEFAULT 0, -- Whether a rider waits for it to start. @flag
  -- True once a step has locked it, even against its key; false once it is unlocked; empty while
  -- its `lock` decides. @flag
  locked INTEGER
) STRICT;

-- A body or a prop that is inside a trigger.
CREATE TABLE info_visit (
  visitor INTEGER NOT NULL, -- Its id.
  trigger TEXT NOT NULL REFERENCES init_trigger ON DELETE CASCADE, -- The trigger.
  PRIMARY KEY (visitor, trigger)
) STRICT;

-- A spawn that has been used.
CREATE TABLE info_spawn (
  spawn TEXT NOT NULL PRIMARY KEY REFERENCES init_spawn ON DELETE CASCADE -- The spawn.
) STRICT;

-- A spawn that will be used again.
CREATE TABLE info_respawn (
  spawn TEXT NOT NULL PRIMARY KEY REFERENCES init_spawn ON DELETE CASCADE, -- The spawn.
  due INTEGER NOT NULL -- The tick in which it is.
) STRICT;

-- A variable that has been set.
CREATE TABLE info_variable (
  variable TEXT NOT NULL PRIMARY KEY REFERENCES init_variable ON DELETE CASCADE, -- The variable.
  value REAL NOT NULL -- Its value. @precise
) STRICT;

-- An action that has fired, is being timed, or has been enabled or disabled.
CREATE TABLE info_action (
  action TEXT NOT NULL PRIMARY KEY REFERENCES init_action ON DELETE CASCADE, -- The action.
  enabled INTEGER, -- Whether it works; empty leaves that to its own row. @flag
  firings INTEGER NOT NULL DEFAULT 0, -- How often it has fired.
  running INTEGER NOT NULL DEFAULT 0, -- How many of those firings have steps left.
  ready_at INTEGER NOT NULL DEFAULT 0 -- The tick before which it does not fire.
) STRICT;

-- An action that has steps left to do.
CREATE TABLE info_run (
  id INTEGER NOT NULL PRIMARY KEY, -- From the counter.
  action TEXT NOT NULL REFERENCES init_action ON DELETE CASCADE, -- The action.
  step INTEGER NOT NULL, -- The number of its next step.
  due INTEGER NOT NULL, -- The tick in which that is done.
  instigator INTEGER, -- The id of the one who caused it.
  subject INTEGER, -- The id of the thing that the cause happened to.
  x REAL NOT NULL DEFAULT 0, -- Where that was along X, in metres.
  y REAL NOT NULL DEFAULT 0, -- Where that was along Y, in metres.
  z REAL NOT NULL DEFAULT 0, -- Where that was along Z, in metres.
  amount REAL, -- The value of the slider that caused it. @precise
  row TEXT, -- The key of the row of the widget that caused it.
  FOREIGN KEY (action, step) REFERENCES init_step ON DELETE CASCADE
) STRICT;

-- An event that a script has asked for.
CREATE TABLE info_timer (
  id INTEGER NOT NULL PRIMARY KEY, -- From the counter.
  name TEXT NOT NULL, -- The name that its event has.
  due INTEGER NOT NULL, -- The tick in which that is raised.
  subject INTEGER -- The id that its event is about.
) STRICT;

-- A screen that a step has shown or hidden. @scope owner
CREATE TABLE info_screen (
  player INTEGER NOT NULL REFERENCES info_player ON DELETE CASCADE, -- For whom.
  screen TEXT NOT NULL REFERENCES db_screen ON DELETE CASCADE, -- The screen.
  shown INTEGER NOT NULL DEFAULT 1, -- Whether it shows. @flag
  since INTEGER NOT NULL DEFAULT 0, -- The tick in which it was shown, or last hidden.
  subject INTEGER, -- The id of the thing that the step's cause happened to.
  PRIMARY KEY (player, screen)
) STRICT;

-- A widget that a step has shown or hidden. @scope owner
CREATE TABLE info_widget (
  player INTEGER NOT NULL REFERENCES info_player ON DELETE CASCADE, -- For whom.
  widget TEXT NOT NULL REFERENCES db_widget ON DELETE CASCADE, -- The widget.
  shown INTEGER NOT NULL DEFAULT 1, -- Whether it shows. @flag
  PRIMARY KEY (player, widget)
) STRICT;

-- A tint that has been shown, and has not yet faded. @scope owner
CREATE TABLE info_tint (
  player INTEGER NOT NULL REFERENCES info_player ON DELETE CASCADE, -- For whom.
  tint TEXT NOT NULL REFERENCES db_tint ON DELETE CASCADE, -- The tint.
  since INTEGER NOT NULL DEFAULT 0, -- The tick in which it began to come.
  until INTEGER, -- The tick in which it begins to go; empty while it stays.
  PRIMARY KEY (player, tint)
) STRICT;

-- What is being said to a player. @scope owner
CREATE TABLE info_saying (
  player INTEGER NOT NULL REFERENCES info_player ON DELETE CASCADE, -- To whom.
  -- Whether it waits for the player, or goes by itself.
  channel TEXT NOT NULL CHECK (channel IN ('dialogue', 'subtitle')),
  line TEXT REFERENCES db_line ON DELETE CASCADE, -- The line.
  text TEXT, -- The text of a subtitle that has no line.
  parameters TEXT NOT NULL DEFAULT '', -- What its braces name: a line of `name=value` for each.
  since INTEGER NOT NULL DEFAULT 0, -- The tick in which it began.
  until INTEGER, -- The tick in which it ends; empty while it waits for the player.
  reply TEXT REFERENCES db_reply ON DELETE SET NULL, -- The reply that ends it.
  subject INTEGER, -- The id of the thing that the step's cause happened to.
  PRIMARY KEY (player, channel)
) STRICT;

-- An animation that a body or a prop is playing, or fading from.
CREATE TABLE info_animation (
  thing INTEGER NOT NULL, -- Its id.
  animation TEXT NOT NULL REFERENCES db_animation ON DELETE CASCADE, -- The animation.
  since INTEGER NOT NULL DEFAULT 0, -- The tick at whose start `time` and `weight` held.
  time REAL NOT NULL DEFAULT 0 CHECK (time BETWEEN 0 AND 1e9), -- In seconds of the clip. @precise
  -- Seconds of the clip in a second of the game.
  rate REAL NOT NULL DEFAULT 1 CHECK (rate BETWEEN 0 AND 1e9),
  weight REAL NOT NULL DEFAULT 1 CHECK (weight BETWEEN 0 AND 1), -- Its share of the pose.
  -- What the weight gains in a second; below 0 the animation is on its way out.
  gain REAL NOT NULL DEFAULT 0 CHECK (gain BETWEEN -1e9 AND 1e9),
  PRIMARY KEY (thing, animation)
) STRICT;

-- Particles that an event has thrown, until the last has died.
CREATE TABLE info_spray (
  particle TEXT NOT NULL REFERENCES db_particle ON DELETE CASCADE, -- Their kind.
  event INTEGER NOT NULL, -- The event's id, from which their chances derive.
  since INTEGER NOT NULL DEFAULT 0, -- The event's tick.
  thing INTEGER, -- The id of the body or the prop that they stick to.
  mover TEXT REFERENCES init_mover ON DELETE CASCADE, -- The mover that they stick to.
  -- Whether they stick to the muzzle of that body's weapon. @flag
  at_muzzle INTEGER NOT NULL DEFAULT 0,
  x REAL NOT NULL DEFAULT 0, -- In metres along X of the level, or of what they stick to.
  y REAL NOT NULL DEFAULT 0, -- In metres along Y of the level, or of what they stick to.
  z REAL NOT NULL DEFAULT 0, -- In metres along Z of the level, or of what they stick to.
  way_x REAL NOT NULL DEFAULT 0, -- The way that they are thrown, along that X.
  way_y REAL NOT NULL DEFAULT 1, -- The way that they are thrown, along that Y.
  way_z REAL NOT NULL DEFAULT 0, -- The way that they are thrown, along that Z.
  PRIMARY KEY (particle, event)
) STRICT;

-- An emitter that a step has enabled or disabled.
CREATE TABLE info_emitter (
  emitter TEXT NOT NULL PRIMARY KEY REFERENCES init_emitter ON DELETE CASCADE, -- The emitter.
  started_at INTEGER, -- The tick in which it was last enabled; empty if it was from the start.
  stopped_at INTEGER -- The tick in which it was then disabled; empty while it works.
) STRICT;

-- A gravity field that a step has enabled or disabled.
CREATE TABLE info_field (
  field TEXT NOT NULL PRIMARY KEY REFERENCES init_field ON DELETE CASCADE, -- The field.
  enabled INTEGER NOT NULL DEFAULT 1 -- Whether it works. @flag
) STRICT;

-- The music that a step has chosen. A change of level forgets it. @single
CREATE TABLE info_music (
  slot INTEGER NOT NULL PRIMARY KEY DEFAULT 1 CHECK (slot = 1), -- Always 1.
  silent INTEGER NOT NULL DEFAULT 0, -- Whether a step has chosen none. @flag
  sound TEXT REFERENCES db_sound ON DELETE SET NULL, -- The music; empty is the level's.
  -- How long the change takes, in seconds; empty leaves that to the sounds.
  fade REAL CHECK (fade BETWEEN 0 AND 1000)
) STRICT;

-- A level that has been entered.
CREATE TABLE info_level (
  level TEXT NOT NULL PRIMARY KEY REFERENCES init_level ON DELETE CASCADE, -- The level.
  -- The tick in which it was left, and its timers stopped; empty while it is active.
  left_at INTEGER CHECK (left_at BETWEEN 0 AND 1e18)
) STRICT;

-- Something that happened within the last second.
CREATE TABLE info_event (
  id INTEGER NOT NULL PRIMARY KEY, -- From the counter, so later events have higher ids.
  tick INTEGER NOT NULL, -- The tick in which it happened.
  -- What happened.
  kind TEXT NOT NULL CHECK (kind IN (
    'joined', 'jumped', 'landed', 'fell_out', 'started', 'used', 'entered', 'left', 'picked_up',
    'drew', 'attacked', 'reloading', 'reloaded', 'hit', 'burst', 'hurt', 'died', 'respawned',
    'teleported', 'departed', 'arrived', 'blocked', 'locked', 'unlocked', 'changed', 'acted',
    'clicked', 'slid', 'said', 'replied', 'shown', 'hidden', 'behaved', 'marked', 'played', 'timer',
    'quarantined', 'overloaded', 'parted', 'returned'
  )),
  subject INTEGER, -- The id of the row that it happened to, which may be gone by now.
  instigator INTEGER, -- The id of the body or the prop that caused it.
  level TEXT REFERENCES init_level ON DELETE SET NULL, -- The level that was active.
  x REAL NOT NULL DEFAULT 0, -- Where it happened along X, in metres.
  y REAL NOT NULL DEFAULT 0, -- Where it happened along Y, in metres.
  z REAL NOT NULL DEFAULT 0, -- Where it happened along Z, in metres.
  normal_x REAL NOT NULL DEFAULT 0, -- Of the surface that was hit, along X.
  normal_y REAL NOT NULL DEFAULT 0, -- Of the surface that was hit, along Y.
  normal_z REAL NOT NULL DEFAULT 0, -- Of the surface that was hit, along Z.
  -- The damage, the count, the stop, the speed of a landing, or the new value of a variable or a
  -- slider. @precise
  amount REAL NOT NULL DEFAULT 0,
  spawn TEXT REFERENCES init_spawn ON DELETE SET NULL, -- What made the subject.
  actor TEXT REFERENCES db_actor ON DELETE SET NULL, -- The subject's kind.
  prop TEXT REFERENCES db_prop ON DELETE SET NULL, -- The subject's kind.
  item TEXT REFERENCES db_item ON DELETE SET NULL, -- The item or the weapon.
  projectile TEXT REFERENCES db_projectile ON DELETE SET NULL, -- What hit or burst.
  damage_type TEXT REFERENCES db_damage_type ON DELETE SET NULL, -- Of the damage.
  mover TEXT REFERENCES init_mover ON DELETE SET NULL, -- The mover.
  block TEXT REFERENCES init_block ON DELETE SET NULL, -- The block.
  scenery TEXT REFERENCES init_scenery ON DELETE SET NULL, -- The scenery.
  trigger TEXT REFERENCES init_trigger ON DELETE SET NULL, -- The trigger.
  variable TEXT REFERENCES init_variable ON DELETE SET NULL, -- The variable.
  action TEXT REFERENCES init_action ON DELETE SET NULL, -- The action.
  screen TEXT REFERENCES db_screen ON DELETE SET NULL, -- The screen.
  widget TEXT REFERENCES db_widget ON DELETE SET NULL, -- The widget.
  state TEXT REFERENCES db_state ON DELETE SET NULL, -- The state that an agent has entered.
  line TEXT REFERENCES db_line ON DELETE SET NULL, -- The line that was said or answered.
  reply TEXT REFERENCES db_reply ON DELETE SET NULL, -- The reply.
  animation TEXT REFERENCES db_animation ON DELETE SET NULL, -- The animation that has the mark.
  sound TEXT REFERENCES db_sound ON DELETE SET NULL, -- What a step has played.
  particle TEXT REFERENCES db_particle ON DELETE SET NULL, -- What a step has played.
  name TEXT -- The timer's or the mark's name, or the key of the widget's row.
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
  player INTEGER REFERENCES info_player, -- The player whose interface this is.
  body INTEGER REFERENCES info_body, -- The character whose eyes these are: only its weapon shows.
  camera TEXT REFERENCES db_camera ON DELETE SET NULL, -- The camera, for its projection.
  x REAL NOT NULL DEFAULT 0, -- The eye along X, in metres.
  y REAL NOT NULL DEFAULT 0, -- The eye along Y, in metres.
  z REAL NOT NULL DEFAULT 0, -- The eye along Z, in metres.
  yaw REAL NOT NULL DEFAULT 0, -- The way the eye faces, in degrees.
  pitch REAL NOT NULL DEFAULT 0, -- How far it looks up, in degrees.
  -- The turn from Y to the picture's up: X of a unit quaternion.
  tilt_x REAL NOT NULL DEFAULT 0 CHECK (tilt_x BETWEEN -2 AND 2),
  -- The turn from Y to the picture's up: Y of a unit quaternion.
  tilt_y REAL NOT NULL DEFAULT 0 CHECK (tilt_y BETWEEN -2 AND 2),
  -- The turn from Y to the picture's up: Z of a unit quaternion.
  tilt_z REAL NOT NULL DEFAULT 0 CHECK (tilt_z BETWEEN -2 AND 2),
  -- The turn from Y to the picture's up: W of a unit quaternion.
  tilt_w REAL NOT NULL DEFAULT 1 CHECK (tilt_w BETWEEN -2 AND 2),
  -- The frame's time: 0 is a tick ago, 1 is now.
  blend REAL NOT NULL DEFAULT 1 CHECK (blend BETWEEN 0 AND 1)
) STRICT;

-- What the operator of an installation has set. @single @scope local
CREATE TABLE info_display (
  slot INTEGER NOT NULL PRIMARY KEY DEFAULT 1 CHECK (slot = 1), -- Always 1.
  -- What a rig shows in place of the game.
  pattern TEXT CHECK (pattern IN ('grid', 'names', 'ramps', 'grey', 'white', 'black')),
  -- Whether a rig is dark, and the game is stopped and silent. @flag
  blank INTEGER NOT NULL DEFAULT 0,
  -- How far a rig's eye has moved from where its file has it, along X; in metres.
  shift_x REAL NOT NULL DEFAULT 0 CHECK (shift_x BETWEEN -1000000 AND 1000000),
  -- The same along Y.
  shift_y REAL NOT NULL DEFAULT 0 CHECK (shift_y BETWEEN -1000000 AND 1000000),
  -- The same along Z.
  shift_z REAL NOT NULL DEFAULT 0 CHECK (shift_z BETWEEN -1000000 AND 1000000),
  kiosk INTEGER NOT NULL DEFAULT 0, -- Whether the game runs with `--kiosk`. @flag
  attracting INTEGER NOT NULL DEFAULT 0 -- Whether a kiosk is playing its recording. @flag
) STRICT;

-- How this machine stands with an online server. @single @scope local
CREATE TABLE info_connection (
  slot INTEGER NOT NULL PRIMARY KEY DEFAULT 1 CHECK (slot = 1), -- Always 1.
  -- It is `waiting` after a second with no snapshot, `lost` while it tries to join again, and
  -- `refused` if it has given up. Empty in a game that is not online.
  state TEXT CHECK (state IN ('playing', 'waiting', 'lost', 'refused')),
  report TEXT NOT NULL DEFAULT '', -- Why it is lost or refused.
  round_trip INTEGER NOT NULL DEFAULT 0 -- In milliseconds.
) STRICT;

-- Words for the author, shown over the picture. @single @scope local
CREATE TABLE info_notice (
  slot INTEGER NOT NULL PRIMARY KEY DEFAULT 1 CHECK (slot = 1), -- Always 1.
  text TEXT NOT NULL DEFAULT '' -- The newest errors under `run --watch`; empty if none.
) STRICT;

-- What the user has chosen in the options. It is kept for each game, outside saves. @single
-- @scope local
CREATE TABLE info_preference (
  slot INTEGER NOT NULL PRIMARY KEY DEFAULT 1 CHECK (slot = 1), -- Always 1.
  language TEXT REFERENCES db_language ON DELETE SET NULL, -- Empty is the game's own.
  quality TEXT REFERENCES db_quality ON DELETE SET NULL, -- Empty is the game's own.
  volume REAL NOT NULL DEFAULT 1 CHECK (volume BETWEEN 0 AND 1), -- Of all sound.
  -- Of the buses whose slider is `music`.
  music_volume REAL NOT NULL DEFAULT 1 CHECK (music_volume BETWEEN 0 AND 1),
  -- Of the buses whose slider is `effects`.
  effects_volume REAL NOT NULL DEFAULT 1 CHECK (effects_volume BETWEEN 0 AND 1),
  -- Multiplies how fast the mouse and the sticks turn the look.
  sensitivity REAL NOT NULL DEFAULT 1 CHECK (sensitivity BETWEEN 0.01 AND 100),
  invert_look INTEGER NOT NULL DEFAULT 0, -- Whether up and down change places. @flag
  subtitles INTEGER NOT NULL DEFAULT 1 -- Whether subtitles show. @flag
) STRICT;

-- A control that the user has put in place of an action's bindings on one device. It is kept with
-- the options. @scope local
CREATE TABLE info_rebinding (
  action TEXT NOT NULL REFERENCES db_input_action ON DELETE CASCADE, -- The action.
  device TEXT NOT NULL CHECK (device IN ('keyboard', 'gamepad')), -- The mouse counts as keyboard.
  controls TEXT NOT NULL DEFAULT '', -- What drives it, named as in `db_binding`. @list
  PRIMARY KEY (action, device)
) STRICT;

-- A screen that the user has opened. @scope local
CREATE TABLE info_menu (
  screen TEXT NOT NULL PRIMARY KEY REFERENCES db_screen ON DELETE CASCADE, -- The screen.
  depth INTEGER NOT NULL DEFAULT 0, -- Newer ones have higher numbers.
  since INTEGER NOT NULL DEFAULT 0, -- The first tick in which a `hide` step closes it.
  opener TEXT REFERENCES db_widget ON DELETE SET NULL -- Where the focus returns when it closes.
) STRICT;

-- Which widget the pointer, the keys or the gamepad are on. @single @scope local
CREATE TABLE info_focus (
  slot INTEGER NOT NULL PRIMARY KEY DEFAULT 1 CHECK (slot = 1), -- Always 1.
  widget TEXT REFERENCES db_widget ON DELETE SET NULL, -- The widget.
  place INTEGER NOT NULL DEFAULT 0 CHECK (place >= 0), -- Its row's place in its list, from 0.
  pressed INTEGER NOT NULL DEFAULT 0, -- Whether it is held down. @flag
  tooltip TEXT REFERENCES db_widget ON DELETE SET NULL, -- The widget whose tooltip shows.
  tooltip_place INTEGER NOT NULL DEFAULT 0 CHECK (tooltip_place >= 0), -- Its row's place.
  -- The action that the next control to be pressed will drive.
  rebinding TEXT REFERENCES db_input_action ON DELETE SET NULL,
  gamepad INTEGER NOT NULL DEFAULT 0 -- Whether a gamepad was the last device used. @flag
) STRICT;

-- A list that has been scrolled, or chosen from. @scope local
CREATE TABLE info_scroll (
  widget TEXT NOT NULL PRIMARY KEY REFERENCES db_widget ON DELETE CASCADE, -- The list.
  lines REAL NOT NULL DEFAULT 0 CHECK (lines >= 0), -- How many lie above its top. @precise
  chosen INTEGER NOT NULL DEFAULT 0 CHECK (chosen >= 0) -- The chosen row's place, from 0.
) STRICT;

-- A place for a save in the user's folder. @scope local
CREATE TABLE info_slot (
  key TEXT NOT NULL PRIMARY KEY, -- The file's name without `.save`, such as `slot-1` or `quick`.
  -- What writes it: a `save` button, the action `quick_save`, or a checkpoint. A `previous` holds
  -- what another slot held before its last save.
  kind TEXT NOT NULL DEFAULT 'manual' CHECK (kind IN ('manual', 'quick', 'auto', 'previous')),
  number INTEGER NOT NULL DEFAULT 0, -- Among those of its kind, from 1.
  used INTEGER NOT NULL DEFAULT 0, -- Whether it holds a file. @flag
  damaged INTEGER NOT NULL DEFAULT 0, -- Whether that file cannot be read as a save. @flag
  age INTEGER NOT NULL DEFAULT 0, -- How many of the others were saved later.
  saved_at TEXT, -- The local date and time.
  play_seconds REAL NOT NULL DEFAULT 0, -- The game time that had passed.
  level TEXT, -- The key of the level that was active.
  version TEXT, -- The game's version at the time.
  previous TEXT REFERENCES info_slot, -- Its `previous`, if it has one.
  thumbnail BLOB -- A PNG of the view. An image whose `value` is the row shows it.
) STRICT;

-- What has come of saving and loading on this machine. @single @scope local
CREATE TABLE info_saving (
  slot INTEGER NOT NULL PRIMARY KEY DEFAULT 1 CHECK (slot = 1), -- Always 1.
  -- Whether a save can be made now: the game is on, and the player lives. @flag
  allowed INTEGER NOT NULL DEFAULT 0,
  newest TEXT REFERENCES info_slot, -- The slot that was saved last.
  -- What has just happened. It clears after two seconds.
  news TEXT CHECK (news IN ('saved', 'loaded', 'refused', 'empty')),
  -- What `report` tells of: a failure, what a load would lose, or what a load has changed.
  trouble TEXT CHECK (trouble IN ('save', 'load', 'loss', 'changes')),
  report TEXT NOT NULL DEFAULT '', -- The words of that report.
  tried TEXT REFERENCES info_slot -- The slot that it is about.
) STRICT;
