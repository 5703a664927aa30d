-- INIT: how a level starts.

-- A level. A world has one active level.
CREATE TABLE init_level (
  key TEXT NOT NULL PRIMARY KEY, -- The level's name.
  -- A new game starts in the level with the lowest. Levels with none come last; ties go by key.
  sequence INTEGER,
  sky TEXT NOT NULL DEFAULT 'day' REFERENCES db_sky, -- Its sky and light.
  -- The kind of actor that players are in it.
  player TEXT NOT NULL DEFAULT 'player' REFERENCES db_actor,
  -- Downward, in metres per second squared.
  gravity REAL NOT NULL DEFAULT 20 CHECK (gravity BETWEEN 0 AND 1000),
  -- A player who falls below this height returns to the checkpoint or the start, and any other
  -- body or prop is gone; in metres.
  fall_limit REAL NOT NULL DEFAULT -100 CHECK (fall_limit BETWEEN -200000 AND 100000),
  -- The damage that such a fall does.
  fall_damage REAL NOT NULL DEFAULT 0 CHECK (fall_damage BETWEEN 0 AND 1000000000),
  -- How players see it, until a step says otherwise.
  camera TEXT NOT NULL DEFAULT 'first_person' REFERENCES db_camera,
  camera_marker TEXT REFERENCES init_marker, -- Where that camera stands, if it is fixed.
  music TEXT REFERENCES db_sound, -- What plays in it, round and round, until a step says otherwise.
  -- The width of the cells that its navigation meshes are baked from, in metres; empty is a third
  -- to a half of each agent's radius.
  nav_cell REAL CHECK (nav_cell BETWEEN 0.01 AND 100),
  -- How far beyond its starts, spawns and markers those meshes reach, in metres; empty is all.
  nav_margin REAL CHECK (nav_margin BETWEEN 0 AND 100000),
  -- Whether the build bakes its lightmaps. @flag
  baked_light INTEGER NOT NULL DEFAULT 0,
  -- The width of their texels, in metres.
  light_texel REAL NOT NULL DEFAULT 0.33 CHECK (light_texel BETWEEN 0.01 AND 1000),
  -- How many rays each texel gathers light with.
  light_rays INTEGER NOT NULL DEFAULT 48 CHECK (light_rays BETWEEN 8 AND 4096),
  -- The distance between the probes that light what moves, in metres.
  probe_spacing REAL NOT NULL DEFAULT 1.5 CHECK (probe_spacing BETWEEN 0.1 AND 1000),
  -- Whether it is never played, but copied into levels by `init_placement`. @flag
  prefab INTEGER NOT NULL DEFAULT 0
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
  shape TEXT NOT NULL DEFAULT 'box'
    CHECK (shape IN ('box', 'ramp', 'stairs', 'cylinder', 'sphere')),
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
  layer TEXT NOT NULL DEFAULT 'world' REFERENCES db_layer, -- The layer that it is drawn in.
  -- Multiplies how fine its lightmap is. At 0 it has none, and is lit as moving things are.
  light_detail REAL NOT NULL DEFAULT 1 CHECK (light_detail BETWEEN 0 AND 16),
  visible INTEGER NOT NULL DEFAULT 1, -- Whether it is drawn. @flag
  solid INTEGER NOT NULL DEFAULT 1, -- Whether anything meets it. @flag
  -- Its collision group, unless a mover moves it.
  collides_as TEXT NOT NULL DEFAULT 'scenery' REFERENCES db_group
) STRICT;

-- A model that stands in a level. Its named empties place things there too.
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
  layer TEXT NOT NULL DEFAULT 'world' REFERENCES db_layer, -- The layer that it is drawn in.
  -- Multiplies how fine its lightmap is. At 0 it has none, and is lit as moving things are.
  light_detail REAL NOT NULL DEFAULT 1 CHECK (light_detail BETWEEN 0 AND 16),
  -- What things meet: its triangles, their convex hull, a box or a ball about them, or nothing.
  collider TEXT NOT NULL DEFAULT 'mesh'
    CHECK (collider IN ('mesh', 'convex', 'box', 'sphere', 'none')),
  -- The collision group of all of it that no mover moves.
  collides_as TEXT NOT NULL DEFAULT 'scenery' REFERENCES db_group
) STRICT;

-- A light, besides the sun.
CREATE TABLE init_light (
  key TEXT NOT NULL PRIMARY KEY, -- The light's name.
  level TEXT NOT NULL REFERENCES init_level, -- The level that it is in.
  -- Its place, in metres to the right.
  x REAL NOT NULL DEFAULT 0 CHECK (x BETWEEN -100000 AND 100000),
  y REAL NOT NULL DEFAULT 0 CHECK (y BETWEEN -100000 AND 100000), -- Its place, in metres up.
  z REAL NOT NULL DEFAULT 0 CHECK (z BETWEEN -100000 AND 100000), -- Its place, in metres back.
  colour TEXT NOT NULL DEFAULT '#ffffff', -- The colour of its light. @colour
  -- The brightness of a white surface close by; 1 is full white.
  strength REAL NOT NULL DEFAULT 1 CHECK (strength BETWEEN 0 AND 1000),
  -- Where its light has faded to nothing, in metres.
  range REAL NOT NULL DEFAULT 8 CHECK (range BETWEEN 0.01 AND 100000),
  -- It shines all round; in a cone; or one way on everything, with no place or range.
  kind TEXT NOT NULL DEFAULT 'point' CHECK (kind IN ('point', 'spot', 'directional')),
  yaw REAL NOT NULL DEFAULT 0, -- The way that it shines, in degrees.
  -- How far up it shines, in degrees.
  pitch REAL NOT NULL DEFAULT -90 CHECK (pitch BETWEEN -90 AND 90),
  -- The whole angle of a spot's cone, in degrees.
  cone REAL NOT NULL DEFAULT 60 CHECK (cone BETWEEN 1 AND 160),
  -- The part of that over which it fades out.
  softness REAL NOT NULL DEFAULT 0.3 CHECK (softness BETWEEN 0 AND 1),
  -- Whether it casts shadows: any light where it is baked, and a spot where it is not. @flag
  shadows INTEGER NOT NULL DEFAULT 1,
  baked INTEGER NOT NULL DEFAULT 1 -- Whether it goes into its level's lightmaps. @flag
) STRICT;

-- A copy of a prefab. The build gives the level a copy of each of the prefab's rows, keyed
-- `placement/row`.
CREATE TABLE init_placement (
  key TEXT NOT NULL PRIMARY KEY, -- The placement's name.
  level TEXT NOT NULL REFERENCES init_level, -- The level that it is in.
  prefab TEXT NOT NULL REFERENCES init_level, -- What is copied: a level whose `prefab` is true.
  -- The prefab's origin, in metres to the right.
  x REAL NOT NULL DEFAULT 0 CHECK (x BETWEEN -100000 AND 100000),
  -- The prefab's origin, in metres up.
  y REAL NOT NULL DEFAULT 0 CHECK (y BETWEEN -100000 AND 100000),
  -- The prefab's origin, in metres back.
  z REAL NOT NULL DEFAULT 0 CHECK (z BETWEEN -100000 AND 100000),
  yaw REAL NOT NULL DEFAULT 0 -- Turn about Y in degrees.
) STRICT;

-- A named place, for steps to send things to and for fixed cameras.
CREATE TABLE init_marker (
  key TEXT NOT NULL PRIMARY KEY, -- The marker's name.
  level TEXT NOT NULL REFERENCES init_level, -- The level that it is in.
  -- Its place, in metres to the right.
  x REAL NOT NULL DEFAULT 0 CHECK (x BETWEEN -100000 AND 100000),
  y REAL NOT NULL DEFAULT 0 CHECK (y BETWEEN -100000 AND 100000), -- Its place, in metres up.
  z REAL NOT NULL DEFAULT 0 CHECK (z BETWEEN -100000 AND 100000), -- Its place, in metres back.
  yaw REAL NOT NULL DEFAULT 0, -- The way it faces, in degrees: 0 along -Z, 90 along -X.
  pitch REAL NOT NULL DEFAULT 0 CHECK (pitch BETWEEN -90 AND 90) -- How far it looks up, in degrees.
) STRICT;

-- One actor, prop or item that a level has. It is made once: what is killed or taken stays so.
CREATE TABLE init_spawn (
  key TEXT NOT NULL PRIMARY KEY, -- The spawn's name.
  level TEXT NOT NULL REFERENCES init_level, -- The level that it is in.
  actor TEXT REFERENCES db_actor, -- The character that it makes.
  prop TEXT REFERENCES db_prop, -- The prop that it makes.
  item TEXT REFERENCES db_item, -- The item that it lays down.
  -- How many of the item lie there.
  count INTEGER NOT NULL DEFAULT 1 CHECK (count BETWEEN 1 AND 1000000000),
  -- Its origin or its feet, in metres to the right.
  x REAL NOT NULL DEFAULT 0 CHECK (x BETWEEN -100000 AND 100000),
  -- Its origin or its feet, in metres up.
  y REAL NOT NULL DEFAULT 0 CHECK (y BETWEEN -100000 AND 100000),
  -- Its origin or its feet, in metres back.
  z REAL NOT NULL DEFAULT 0 CHECK (z BETWEEN -100000 AND 100000),
  -- Turn about Y in degrees, applied last. An actor at 0 faces along -Z.
  yaw REAL NOT NULL DEFAULT 0,
  pitch REAL NOT NULL DEFAULT 0, -- A prop's turn about X in degrees.
  roll REAL NOT NULL DEFAULT 0, -- A prop's turn about Z in degrees, applied first.
  -- The markers that its agent patrols, round and round. @list of init_marker
  route TEXT NOT NULL DEFAULT '',
  -- Whether it is made only by a `spawn` step, and not when the level is entered. @flag
  waits INTEGER NOT NULL DEFAULT 0,
  -- Whether a prop stays just where it is put, until something touches it. @flag
  asleep INTEGER NOT NULL DEFAULT 0,
  -- How long after it has gone it is made again, in seconds; empty is never.
  respawn REAL CHECK (respawn BETWEEN 0 AND 1000000)
) STRICT;

-- What each body of a kind starts with, a player's too.
CREATE TABLE init_inventory (
  actor TEXT NOT NULL DEFAULT 'player' REFERENCES db_actor, -- The kind.
  item TEXT NOT NULL REFERENCES db_item, -- The item.
  count INTEGER NOT NULL DEFAULT 1 CHECK (count BETWEEN 1 AND 1000000000), -- How many.
  PRIMARY KEY (actor, item)
) STRICT;

-- Blocks and scenery that move as one: a door, a lift, a platform, a fan. Stop 0 is where they are
-- placed, and this row gives stop 1. Its axes are those of its first part (scenery before blocks),
-- turned by that part's yaw.
CREATE TABLE init_mover (
  key TEXT NOT NULL PRIMARY KEY, -- The mover's name.
  level TEXT NOT NULL REFERENCES init_level, -- The level that it is in.
  scenery TEXT NOT NULL DEFAULT '', -- The scenery that it moves. @list of init_scenery
  blocks TEXT NOT NULL DEFAULT '', -- The blocks that it moves. @list of init_block
  -- The only nodes of the scenery's models that move, each with its children; empty moves all. `*`
  -- matches any letters. @list
  nodes TEXT NOT NULL DEFAULT '',
  -- Stop 1 lies this far along X, in metres.
  shift_x REAL NOT NULL DEFAULT 0 CHECK (shift_x BETWEEN -100000 AND 100000),
  -- Stop 1 lies this far along Y, in metres.
  shift_y REAL NOT NULL DEFAULT 0 CHECK (shift_y BETWEEN -100000 AND 100000),
  -- Stop 1 lies this far along Z, in metres.
  shift_z REAL NOT NULL DEFAULT 0 CHECK (shift_z BETWEEN -100000 AND 100000),
  -- Stop 1 is turned this far about X, in degrees.
  turn_x REAL NOT NULL DEFAULT 0 CHECK (turn_x BETWEEN -100000 AND 100000),
  -- Stop 1 is turned this far about Y, in degrees.
  turn_y REAL NOT NULL DEFAULT 0 CHECK (turn_y BETWEEN -100000 AND 100000),
  -- Stop 1 is turned this far about Z, in degrees.
  turn_z REAL NOT NULL DEFAULT 0 CHECK (turn_z BETWEEN -100000 AND 100000),
  -- What it turns about, in metres along X from its first part's origin.
  pivot_x REAL NOT NULL DEFAULT 0 CHECK (pivot_x BETWEEN -100000 AND 100000),
  -- What it turns about, in metres along Y from its first part's origin.
  pivot_y REAL NOT NULL DEFAULT 0 CHECK (pivot_y BETWEEN -100000 AND 100000),
  -- What it turns about, in metres along Z from its first part's origin.
  pivot_z REAL NOT NULL DEFAULT 0 CHECK (pivot_z BETWEEN -100000 AND 100000),
  -- How long it takes between stops 0 and 1.
  seconds REAL NOT NULL DEFAULT 1 CHECK (seconds BETWEEN 0.01 AND 1000000),
  -- How long it rests at stop 0 or 1 before it goes on by itself, in seconds; empty is 2, or 0 on a
  -- `loop`.
  wait REAL CHECK (wait BETWEEN 0 AND 1000000),
  ease INTEGER NOT NULL DEFAULT 0, -- Whether it starts and stops gently. @flag
  -- What sets it going: being used, a body coming within `range`, a body standing on it, the start
  -- of the level, or only a `move` step.
  starts TEXT NOT NULL DEFAULT 'use' CHECK (starts IN ('use', 'near', 'ride', 'level', 'action')),
  -- From its parts at stop 0, for `near`; in metres.
  range REAL NOT NULL DEFAULT 2 CHECK (range BETWEEN 0 AND 1000),
  -- Once started it goes to the other end and stays; goes to the last stop, waits and returns; goes
  -- to and fro for ever; or goes round its stops for ever.
  trip TEXT NOT NULL DEFAULT 'return' CHECK (trip IN ('stay', 'return', 'shuttle', 'loop')),
  -- The key that a body must carry to start it. It then stays unlocked.
  lock TEXT REFERENCES db_item,
  spends_key INTEGER NOT NULL DEFAULT 0, -- Whether unlocking it uses the key up. @flag
  -- What it does when a body or a prop has no room to give way: turns back, or waits.
  blocked TEXT NOT NULL DEFAULT 'reverse' CHECK (blocked IN ('reverse', 'stop')),
  -- The damage that it does to what blocks it: at once, and after each further second.
  crush REAL NOT NULL DEFAULT 0 CHECK (crush BETWEEN 0 AND 1000000000),
  collides_as TEXT NOT NULL DEFAULT 'mover' REFERENCES db_group -- Its collision group.
) STRICT;

-- A further stop on a mover's path.
CREATE TABLE init_stop (
  mover TEXT NOT NULL REFERENCES init_mover, -- The mover.
  -- Its place on the path. The numbers run on from 2, with no gap.
  number INTEGER NOT NULL DEFAULT 2 CHECK (number BETWEEN 2 AND 1000),
  -- From stop 0, it lies this far along X, in metres.
  shift_x REAL NOT NULL DEFAULT 0 CHECK (shift_x BETWEEN -100000 AND 100000),
  -- From stop 0, it lies this far along Y, in metres.
  shift_y REAL NOT NULL DEFAULT 0 CHECK (shift_y BETWEEN -100000 AND 100000),
  -- From stop 0, it lies this far along Z, in metres.
  shift_z REAL NOT NULL DEFAULT 0 CHECK (shift_z BETWEEN -100000 AND 100000),
  -- From stop 0, it is turned this far about X, in degrees.
  turn_x REAL NOT NULL DEFAULT 0 CHECK (turn_x BETWEEN -100000 AND 100000),
  -- From stop 0, it is turned this far about Y, in degrees.
  turn_y REAL NOT NULL DEFAULT 0 CHECK (turn_y BETWEEN -100000 AND 100000),
  -- From stop 0, it is turned this far about Z, in degrees.
  turn_z REAL NOT NULL DEFAULT 0 CHECK (turn_z BETWEEN -100000 AND 100000),
  -- How long it takes from the stop before.
  seconds REAL NOT NULL DEFAULT 1 CHECK (seconds BETWEEN 0.01 AND 1000000),
  -- How long it rests here before it goes on by itself, in seconds.
  wait REAL NOT NULL DEFAULT 0 CHECK (wait BETWEEN 0 AND 1000000),
  PRIMARY KEY (mover, number)
) STRICT;

-- An unseen volume that notices what enters and leaves it.
CREATE TABLE init_trigger (
  key TEXT NOT NULL PRIMARY KEY, -- The trigger's name.
  level TEXT NOT NULL REFERENCES init_level, -- The level that it is in.
  -- Its form. A sphere is as high and as deep as it is wide.
  shape TEXT NOT NULL DEFAULT 'box' CHECK (shape IN ('box', 'sphere')),
  -- The middle of its base, in metres to the right.
  x REAL NOT NULL DEFAULT 0 CHECK (x BETWEEN -100000 AND 100000),
  -- The middle of its base, in metres up.
  y REAL NOT NULL DEFAULT 0 CHECK (y BETWEEN -100000 AND 100000),
  -- The middle of its base, in metres back.
  z REAL NOT NULL DEFAULT 0 CHECK (z BETWEEN -100000 AND 100000),
  -- Along its own X, in metres.
  width REAL NOT NULL DEFAULT 2 CHECK (width BETWEEN 0.001 AND 100000),
  -- Along its own Y, in metres.
  height REAL NOT NULL DEFAULT 2 CHECK (height BETWEEN 0.001 AND 100000),
  -- Along its own Z, in metres.
  depth REAL NOT NULL DEFAULT 2 CHECK (depth BETWEEN 0.001 AND 100000),
  yaw REAL NOT NULL DEFAULT 0, -- Turn about Y in degrees.
  -- Its collision group. It notices the bodies and props that meet this.
  collides_as TEXT NOT NULL DEFAULT 'trigger' REFERENCES db_group
) STRICT;

-- Gravity that pulls towards a point. Characters turn their feet to it.
CREATE TABLE init_field (
  key TEXT NOT NULL PRIMARY KEY, -- The field's name.
  level TEXT NOT NULL REFERENCES init_level, -- The level that it is in.
  -- The point, in metres to the right.
  x REAL NOT NULL DEFAULT 0 CHECK (x BETWEEN -100000 AND 100000),
  y REAL NOT NULL DEFAULT 0 CHECK (y BETWEEN -100000 AND 100000), -- The point, in metres up.
  z REAL NOT NULL DEFAULT 0 CHECK (z BETWEEN -100000 AND 100000), -- The point, in metres back.
  -- In metres per second squared; below 0 it pushes away.
  strength REAL NOT NULL DEFAULT 10 CHECK (strength BETWEEN -1000 AND 1000),
  -- Beyond this it has no effect, in metres.
  range REAL NOT NULL DEFAULT 20 CHECK (range BETWEEN 0.01 AND 1000000),
  -- Beyond this it weakens with the square of the distance, in metres; empty keeps it even.
  core REAL CHECK (core BETWEEN 0.01 AND 1000000),
  -- Whether the level's own gravity stops within its range. @flag
  replaces INTEGER NOT NULL DEFAULT 1,
  enabled INTEGER NOT NULL DEFAULT 1 -- Whether it works before any `enable` step. @flag
) STRICT;

-- A number that actions set and test. It keeps its value from level to level.
CREATE TABLE init_variable (
  key TEXT NOT NULL PRIMARY KEY, -- The variable's name.
  level TEXT REFERENCES init_level, -- A prefab, if each copy of that is to have its own.
  value REAL NOT NULL DEFAULT 0 CHECK (value BETWEEN -1e15 AND 1e15) -- What it starts as. @precise
) STRICT;

-- Something that happens when its cause does and its conditions hold. The columns from `spawn` to
-- `row` narrow the cause; those left empty match anything.
CREATE TABLE init_action (
  key TEXT NOT NULL PRIMARY KEY, -- The action's name.
  level TEXT REFERENCES init_level, -- The level in which it works; empty is all of them.
  -- What fires it.
  cause TEXT NOT NULL CHECK (cause IN (
    'start', 'timer', 'input', 'use', 'enter', 'leave', 'pickup', 'hit', 'hurt', 'death', 'arrive',
    'locked', 'change', 'click', 'line', 'reply', 'behave', 'mark', 'call'
  )),
  spawn TEXT REFERENCES init_spawn, -- The thing that this spawn made.
  actor TEXT REFERENCES db_actor, -- A body of this kind.
  prop TEXT REFERENCES db_prop, -- A prop of this kind.
  item TEXT REFERENCES db_item, -- This item, or this weapon.
  mover TEXT REFERENCES init_mover, -- This mover.
  block TEXT REFERENCES init_block, -- This block.
  scenery TEXT REFERENCES init_scenery, -- This scenery.
  trigger TEXT REFERENCES init_trigger, -- This trigger.
  projectile TEXT REFERENCES db_projectile, -- A projectile of this kind.
  damage_type TEXT REFERENCES db_damage_type, -- Damage of this type.
  variable TEXT REFERENCES init_variable, -- This variable.
  input TEXT REFERENCES db_input_action, -- This button.
  widget TEXT REFERENCES db_widget, -- This widget.
  line TEXT REFERENCES db_line, -- This line.
  reply TEXT REFERENCES db_reply, -- This reply.
  state TEXT REFERENCES db_state, -- This state of an agent.
  animation TEXT REFERENCES db_animation, -- This animation.
  mark TEXT, -- A mark of this name.
  row TEXT, -- The widget's row that has this key.
  -- The time between the firings of a `timer`, or the least time between any others; in seconds.
  interval REAL NOT NULL DEFAULT 0 CHECK (interval BETWEEN 0 AND 1000000),
  once INTEGER NOT NULL DEFAULT 0, -- Whether it fires only once in a game. @flag
  enabled INTEGER NOT NULL DEFAULT 1 -- Whether it works before any `enable` step. @flag
) STRICT;

-- A test that must hold for an action to fire. It measures one of the columns from `variable` to
-- `stat`.
CREATE TABLE init_condition (
  action TEXT NOT NULL REFERENCES init_action, -- The action.
  -- Tells the conditions of one action apart.
  number INTEGER NOT NULL DEFAULT 1 CHECK (number BETWEEN 0 AND 1000000000),
  variable TEXT REFERENCES init_variable, -- Its value.
  item TEXT REFERENCES db_item, -- How many the instigator carries.
  mover TEXT REFERENCES init_mover, -- How far along its path it is, in stops.
  spawn TEXT REFERENCES init_spawn, -- How many things that it made are still alive or lying there.
  actor TEXT REFERENCES db_actor, -- How many of this kind live in the level.
  prop TEXT REFERENCES db_prop, -- How many of this kind are in the level.
  trigger TEXT REFERENCES init_trigger, -- How many things are in it.
  -- The instigator's health or armour, or a random number from 0 to 1.
  stat TEXT CHECK (stat IN ('health', 'armour', 'chance')),
  -- How the measure must compare with `value`.
  test TEXT NOT NULL DEFAULT 'at_least'
    CHECK (test IN ('equal', 'not_equal', 'below', 'at_most', 'above', 'at_least')),
  -- What it is compared with. @precise
  value REAL NOT NULL DEFAULT 1 CHECK (value BETWEEN -1e15 AND 1e15),
  PRIMARY KEY (action, number)
) STRICT;

-- One thing that an action does. Each verb reads only some of the columns.
CREATE TABLE init_step (
  action TEXT NOT NULL REFERENCES init_action, -- The action.
  -- Steps run in this order.
  number INTEGER NOT NULL DEFAULT 1 CHECK (number BETWEEN 0 AND 1000000000),
  -- How long it waits after the step before, or after the cause; in seconds.
  delay REAL NOT NULL DEFAULT 0 CHECK (delay BETWEEN 0 AND 1000000),
  -- What it does.
  verb TEXT NOT NULL CHECK (verb IN (
    'give', 'take', 'damage', 'heal', 'armour', 'push', 'apply', 'dispel', 'spawn', 'remove',
    'fire', 'move', 'stop', 'lock', 'unlock', 'teleport', 'level', 'checkpoint', 'camera', 'set',
    'add', 'enable', 'disable', 'run', 'say', 'show', 'hide', 'play', 'music', 'win', 'lose'
  )),
  -- Whom it is done to, unless `spawn` or `trigger` names them: the one who caused the action (all
  -- players, if nobody did), the thing that the cause happened to, or all players.
  target TEXT NOT NULL DEFAULT 'instigator' CHECK (target IN ('instigator', 'subject', 'players')),
  -- What `spawn` makes. For other verbs, the things that it made are the target.
  spawn TEXT REFERENCES init_spawn,
  trigger TEXT REFERENCES init_trigger, -- The things inside it are the target.
  -- How many or how much; for `move`, the stop; for `say` and `music`, the seconds. @precise
  amount REAL CHECK (amount BETWEEN -1e15 AND 1e15),
  -- What is given, taken or laid down, or the one item that a modifier is on.
  item TEXT REFERENCES db_item,
  actor TEXT REFERENCES db_actor, -- What `spawn` makes.
  prop TEXT REFERENCES db_prop, -- What `spawn` makes.
  projectile TEXT REFERENCES db_projectile, -- What `fire` launches.
  damage_type TEXT REFERENCES db_damage_type, -- Of `damage`; empty is `normal`.
  modifier TEXT REFERENCES db_modifier, -- What is applied or dispelled.
  mover TEXT REFERENCES init_mover, -- What is moved, stopped, locked or unlocked.
  marker TEXT REFERENCES init_marker, -- Where it happens, or for `push` which way.
  to_level TEXT REFERENCES init_level, -- Where `level` leads.
  camera TEXT REFERENCES db_camera, -- What `camera` switches to; empty is the level's own.
  variable TEXT REFERENCES init_variable, -- What is set or added to.
  other TEXT REFERENCES init_action, -- The action that is enabled, disabled or run.
  line TEXT REFERENCES db_line, -- What is said.
  text TEXT, -- A subtitle with no row of `db_line`: a key of `db_text`, or the words themselves.
  screen TEXT REFERENCES db_screen, -- What is shown or hidden.
  widget TEXT REFERENCES db_widget, -- What is shown or hidden.
  tint TEXT REFERENCES db_tint, -- What is shown or hidden.
  sound TEXT REFERENCES db_sound, -- What is played; for `music`, empty is silence.
  particle TEXT REFERENCES db_particle, -- What is played.
  animation TEXT REFERENCES db_animation, -- What is played or stopped.
  emitter TEXT REFERENCES init_emitter, -- What is enabled or disabled.
  field TEXT REFERENCES init_field, -- Likewise.
  -- Cells that are worked out as the step is done, as in `item = row.item, amount = row.price`.
  formulas TEXT,
  PRIMARY KEY (action, number)
) STRICT;

-- A jump that agents can make, as over a gap or down from a ledge.
CREATE TABLE init_jump (
  key TEXT NOT NULL PRIMARY KEY, -- The jump's name.
  level TEXT NOT NULL REFERENCES init_level, -- The level that it is in.
  start TEXT NOT NULL REFERENCES init_marker, -- Where they leave the ground.
  landing TEXT NOT NULL REFERENCES init_marker, -- Where they land.
  both_ways INTEGER NOT NULL DEFAULT 0 -- Whether they can jump back too. @flag
) STRICT;

-- A place that has a looping sound, a stream of particles, or a billboard.
CREATE TABLE init_emitter (
  key TEXT NOT NULL PRIMARY KEY, -- The emitter's name.
  level TEXT NOT NULL REFERENCES init_level, -- The level that it is in.
  -- Its place, in metres to the right.
  x REAL NOT NULL DEFAULT 0 CHECK (x BETWEEN -100000 AND 100000),
  y REAL NOT NULL DEFAULT 0 CHECK (y BETWEEN -100000 AND 100000), -- Its place, in metres up.
  z REAL NOT NULL DEFAULT 0 CHECK (z BETWEEN -100000 AND 100000), -- Its place, in metres back.
  yaw REAL NOT NULL DEFAULT 0, -- Turn about Y in degrees, applied last.
  pitch REAL NOT NULL DEFAULT 0, -- Turn about X in degrees. Unturned, it throws upward.
  roll REAL NOT NULL DEFAULT 0, -- Turn about Z in degrees, applied first.
  -- Multiplies the size of all that it shows.
  scale REAL NOT NULL DEFAULT 1 CHECK (scale BETWEEN 0.0001 AND 10000),
  sound TEXT REFERENCES db_sound, -- What it plays.
  particles TEXT NOT NULL DEFAULT '', -- What it throws. @list of db_particle
  sprite TEXT REFERENCES db_sprite, -- What it shows.
  enabled INTEGER NOT NULL DEFAULT 1 -- Whether it works before any `enable` step. @flag
) STRICT;

-- What is heard and seen when something happens, or while something lasts. It changes nothing in
-- play. The columns from `spawn` to `mark` narrow the event; those left empty match anything.
CREATE TABLE init_cue (
  key TEXT NOT NULL PRIMARY KEY, -- The cue's name.
  level TEXT REFERENCES init_level, -- The level in which it works; empty is all of them.
  -- A kind of `info_event`. Or it lasts, on each thing that is `present` and alive, or `moving`.
  event TEXT NOT NULL CHECK (event IN (
    'joined', 'jumped', 'landed', 'fell_out', 'started', 'used', 'entered', 'left', 'picked_up',
    'drew', 'attacked', 'reloading', 'reloaded', 'hit', 'burst', 'hurt', 'died', 'respawned',
    'teleported', 'departed', 'arrived', 'blocked', 'locked', 'unlocked', 'changed', 'acted',
    'clicked', 'said', 'shown', 'hidden', 'behaved', 'marked', 'parted', 'returned', 'present',
    'moving'
  )),
  spawn TEXT REFERENCES init_spawn, -- The thing that this spawn made.
  actor TEXT REFERENCES db_actor, -- A body of this kind.
  prop TEXT REFERENCES db_prop, -- A prop of this kind.
  item TEXT REFERENCES db_item, -- This item, or this weapon.
  projectile TEXT REFERENCES db_projectile, -- A projectile of this kind.
  damage_type TEXT REFERENCES db_damage_type, -- Damage of this type.
  mover TEXT REFERENCES init_mover, -- This mover.
  block TEXT REFERENCES init_block, -- This block.
  scenery TEXT REFERENCES init_scenery, -- This scenery.
  material TEXT REFERENCES db_material, -- What is hit, used or trodden on has this material.
  -- What is hit is a body, a prop, or a block or scenery.
  struck TEXT CHECK (struck IN ('body', 'prop', 'level')),
  trigger TEXT REFERENCES init_trigger, -- This trigger.
  variable TEXT REFERENCES init_variable, -- This variable.
  action TEXT REFERENCES init_action, -- This action.
  screen TEXT REFERENCES db_screen, -- This screen.
  widget TEXT REFERENCES db_widget, -- This widget.
  line TEXT REFERENCES db_line, -- This line.
  state TEXT REFERENCES db_state, -- This state of an agent.
  animation TEXT REFERENCES db_animation, -- This animation.
  mark TEXT, -- A mark of this name.
  -- Whether it is left out when another cue answers the same event. @flag
  fallback INTEGER NOT NULL DEFAULT 0,
  sound TEXT REFERENCES db_sound, -- What is heard.
  particles TEXT NOT NULL DEFAULT '', -- What is thrown. @list of db_particle
  sprite TEXT REFERENCES db_sprite, -- What is shown while it lasts.
  -- How far above the event or the thing that is, in metres.
  rise REAL NOT NULL DEFAULT 0 CHECK (rise BETWEEN -1000 AND 1000),
  -- How far along its throw a spray starts, in metres: before a muzzle, or out of a surface.
  ahead REAL NOT NULL DEFAULT 0 CHECK (ahead BETWEEN -1000 AND 1000)
) STRICT;
