-- DB: what things are.

-- The game's settings. The table has one row, so its sheet needs only the columns that it changes.
-- @single
CREATE TABLE db_setting (
  -- Always `game`; leave it out.
  key TEXT NOT NULL PRIMARY KEY DEFAULT 'game' CHECK (key IN ('game')),
  -- Ticks in a second of game time.
  tick_rate INTEGER NOT NULL DEFAULT 60 CHECK (tick_rate BETWEEN 10 AND 1000),
  -- The most game time that one frame may make up, in seconds at normal speed. A slower machine
  -- slows the game.
  max_catch_up REAL NOT NULL DEFAULT 0.1 CHECK (max_catch_up BETWEEN 0.01 AND 1),
  -- Seconds of game time in a real second.
  time_scale REAL NOT NULL DEFAULT 1 CHECK (time_scale BETWEEN 0.01 AND 100),
  -- The most frames to draw in a second; 0 sets no cap.
  frame_cap INTEGER NOT NULL DEFAULT 240 CHECK (frame_cap BETWEEN 0 AND 10000),
  vsync INTEGER NOT NULL DEFAULT 1, -- Whether frames wait for the display. @flag
  -- How the game is drawn, until the player chooses otherwise.
  quality TEXT NOT NULL DEFAULT 'medium' REFERENCES db_quality,
  -- The vertical field of view, in degrees.
  field_of_view REAL NOT NULL DEFAULT 65 CHECK (field_of_view BETWEEN 1 AND 170),
  -- Nothing nearer to the eye than this is drawn, in metres.
  near_plane REAL NOT NULL DEFAULT 0.1 CHECK (near_plane BETWEEN 0.001 AND 100),
  -- The part of a stick's travel, 0 to 0.9, that counts as rest.
  dead_zone REAL NOT NULL DEFAULT 0.15 CHECK (dead_zone BETWEEN 0 AND 0.9),
  -- The number from which a new game's random numbers derive.
  seed INTEGER NOT NULL DEFAULT 0 CHECK (seed BETWEEN 0 AND 4294967295),
  -- The most steps of actions that one tick runs. The rest wait for the next.
  action_budget INTEGER NOT NULL DEFAULT 1000 CHECK (action_budget BETWEEN 1 AND 10000),
  -- The most steps that one call of a script's handler takes. A tick starts no more handlers once
  -- it has taken four times as many.
  script_steps INTEGER NOT NULL DEFAULT 250000 CHECK (script_steps BETWEEN 1000 AND 100000000),
  -- The most memory that one call of a handler allocates, in bytes.
  script_bytes INTEGER NOT NULL DEFAULT 16000000
    CHECK (script_bytes BETWEEN 2000000 AND 1000000000),
  -- The language of a player whose own the game lacks, and of any text that is not translated.
  language TEXT NOT NULL DEFAULT 'en' REFERENCES db_language,
  -- The layer of the weapon before the player's own eyes.
  weapon_layer TEXT NOT NULL DEFAULT 'weapon' REFERENCES db_layer,
  -- The screen that a game in a window opens with.
  title_screen TEXT NOT NULL DEFAULT 'title' REFERENCES db_screen,
  shows_title INTEGER NOT NULL DEFAULT 1, -- Whether it does. @flag
  pause_screen TEXT NOT NULL DEFAULT 'pause' REFERENCES db_screen, -- The screen that `pause` opens.
  -- How many steps of path searches a tick takes before it starts no more. Other agents wait.
  path_budget INTEGER NOT NULL DEFAULT 20000 CHECK (path_budget BETWEEN 1 AND 1000000000),
  -- The screen that opens when saving or loading has something to report.
  report_screen TEXT NOT NULL DEFAULT 'report' REFERENCES db_screen,
  -- How many slots the player can save to.
  save_slots INTEGER NOT NULL DEFAULT 6 CHECK (save_slots BETWEEN 0 AND 100),
  -- How many slots checkpoints and changes of level take turns to save to; 0 for no autosaves.
  autosaves INTEGER NOT NULL DEFAULT 3 CHECK (autosaves BETWEEN 0 AND 100),
  -- A kiosk starts over when no control has been touched for so many seconds.
  kiosk_idle REAL NOT NULL DEFAULT 60 CHECK (kiosk_idle BETWEEN 0.1 AND 86400),
  -- And so many seconds after the game is won or lost.
  kiosk_ending REAL NOT NULL DEFAULT 10 CHECK (kiosk_ending BETWEEN 0 AND 86400),
  -- How many snapshots a server sends in a second. It sends one for each tick at most.
  snapshot_rate INTEGER NOT NULL DEFAULT 20 CHECK (snapshot_rate BETWEEN 5 AND 120),
  -- How many players a server takes at once.
  most_players INTEGER NOT NULL DEFAULT 32 CHECK (most_players BETWEEN 1 AND 255),
  -- A server begins a new game so many seconds after one is won or lost; empty is never.
  server_ending REAL DEFAULT 15 CHECK (server_ending BETWEEN 0 AND 86400),
  -- The interface is scaled so that every picture is at least this many of its units wide.
  interface_width REAL NOT NULL DEFAULT 960 CHECK (interface_width BETWEEN 100 AND 10000),
  -- And at least this many high.
  interface_height REAL NOT NULL DEFAULT 720 CHECK (interface_height BETWEEN 100 AND 10000)
) STRICT;

-- Something that a player can ask for. Input files and bindings name these.
CREATE TABLE db_input_action (
  key TEXT NOT NULL PRIMARY KEY, -- The action's name.
  -- A `button` runs from 0 to 1 and is held from 0.5. An `angle` is absolute, in degrees. A
  -- `position` is measured from the picture's centre, in halves of its height. An `interface`
  -- action is a button that the frame handles and the tick never sees.
  kind TEXT NOT NULL DEFAULT 'button' CHECK (kind IN ('button', 'angle', 'position', 'interface')),
  -- Its place in the list of controls that players can change; 0 leaves it out.
  number INTEGER NOT NULL DEFAULT 100 CHECK (number BETWEEN 0 AND 1000000000)
) STRICT;

-- A key, button, stick or mouse movement that drives an action.
CREATE TABLE db_binding (
  action TEXT NOT NULL REFERENCES db_input_action, -- The action that is driven.
  -- The control. Keys are named by their place on a US keyboard, whatever the player's layout.
  control TEXT NOT NULL CHECK (control IN (
    'key_a', 'key_b', 'key_c', 'key_d', 'key_e', 'key_f', 'key_g', 'key_h', 'key_i', 'key_j',
    'key_k', 'key_l', 'key_m', 'key_n', 'key_o', 'key_p', 'key_q', 'key_r', 'key_s', 'key_t',
    'key_u', 'key_v', 'key_w', 'key_x', 'key_y', 'key_z', 'digit_0', 'digit_1', 'digit_2',
    'digit_3', 'digit_4', 'digit_5', 'digit_6', 'digit_7', 'digit_8', 'digit_9', 'f1', 'f2', 'f3',
    'f4', 'f5', 'f6', 'f7', 'f8', 'f9', 'f10', 'f11', 'f12', 'arrow_up', 'arrow_down', 'arrow_left',
    'arrow_right', 'space', 'enter', 'escape', 'tab', 'backspace', 'insert', 'delete', 'home',
    'end', 'page_up', 'page_down', 'shift_left', 'shift_right', 'control_left', 'control_right',
    'alt_left', 'alt_right', 'caps_lock', 'pause', 'backquote', 'minus', 'equal', 'bracket_left',
    'bracket_right', 'backslash', 'intl_backslash', 'semicolon', 'quote', 'comma', 'period',
    'slash', 'numpad_0', 'numpad_1', 'numpad_2', 'numpad_3', 'numpad_4', 'numpad_5', 'numpad_6',
    'numpad_7', 'numpad_8', 'numpad_9', 'numpad_add', 'numpad_subtract', 'numpad_multiply',
    'numpad_divide', 'numpad_decimal', 'numpad_enter', 'mouse_left', 'mouse_right', 'mouse_middle',
    'mouse_back', 'mouse_forward', 'mouse_x', 'mouse_y', 'wheel_up', 'wheel_down', 'pad_south',
    'pad_east', 'pad_west', 'pad_north', 'pad_left_bumper', 'pad_right_bumper', 'pad_left_trigger',
    'pad_right_trigger', 'pad_select', 'pad_start', 'pad_up', 'pad_down', 'pad_left', 'pad_right',
    'left_stick_up', 'left_stick_down', 'left_stick_left', 'left_stick_right', 'left_stick_press',
    'right_stick_up', 'right_stick_down', 'right_stick_left', 'right_stick_right',
    'right_stick_press'
  )),
  -- Multiplies the control; 0 switches the binding off. For an angle or a position it is the
  -- change per count of mouse movement, or per second of any other control.
  scale REAL NOT NULL DEFAULT 1 CHECK (scale BETWEEN -10000 AND 10000),
  PRIMARY KEY (action, control)
) STRICT;

-- A kind of character: its body, and how it moves.
CREATE TABLE db_actor (
  key TEXT NOT NULL PRIMARY KEY, -- The kind's name.
  -- How others see it: feet at the origin, facing +Z. With none it is drawn as its capsule.
  model TEXT REFERENCES media_model,
  material TEXT REFERENCES db_material, -- Replaces the model's own materials.
  layer TEXT NOT NULL DEFAULT 'world' REFERENCES db_layer, -- The layer that it is drawn in.
  sprite TEXT REFERENCES db_sprite, -- Shown at its origin, in place of a plain solid.
  -- Of its capsule, in metres.
  radius REAL NOT NULL DEFAULT 0.35 CHECK (radius BETWEEN 0.05 AND 50),
  -- Of its capsule, in metres; never less than twice the radius in effect.
  height REAL NOT NULL DEFAULT 1.8 CHECK (height BETWEEN 0.1 AND 100),
  -- Above its feet, in metres.
  eye_height REAL NOT NULL DEFAULT 1.65 CHECK (eye_height BETWEEN 0 AND 100),
  walk_speed REAL NOT NULL DEFAULT 4 CHECK (walk_speed BETWEEN 0 AND 200), -- In metres per second.
  run_speed REAL NOT NULL DEFAULT 7 CHECK (run_speed BETWEEN 0 AND 200), -- In metres per second.
  -- How fast it starts, turns and stops on the ground, in metres per second squared.
  acceleration REAL NOT NULL DEFAULT 50 CHECK (acceleration BETWEEN 0 AND 100000),
  -- How fast it steers in the air, in metres per second squared.
  air_acceleration REAL NOT NULL DEFAULT 12 CHECK (air_acceleration BETWEEN 0 AND 100000),
  -- In metres; 0 forbids jumping.
  jump_height REAL NOT NULL DEFAULT 1.1 CHECK (jump_height BETWEEN 0 AND 100),
  -- How long before landing, or after leaving a ledge, a press still jumps, in seconds.
  jump_grace REAL NOT NULL DEFAULT 0.1 CHECK (jump_grace BETWEEN 0 AND 1),
  -- The fastest fall, in metres per second.
  fall_speed REAL NOT NULL DEFAULT 55 CHECK (fall_speed BETWEEN 0 AND 400),
  -- The highest step that it walks up or down, in metres.
  step_height REAL NOT NULL DEFAULT 0.4 CHECK (step_height BETWEEN 0 AND 50),
  -- How long the eye takes to follow the feet over a step, in seconds.
  step_smoothing REAL NOT NULL DEFAULT 0.06 CHECK (step_smoothing BETWEEN 0 AND 1),
  -- The steepest ground, in degrees.
  max_slope REAL NOT NULL DEFAULT 46 CHECK (max_slope BETWEEN 0 AND 85),
  -- How far it can look up or down, in degrees.
  pitch_limit REAL NOT NULL DEFAULT 88 CHECK (pitch_limit BETWEEN 0 AND 90),
  -- How fast it turns its feet towards a gravity field, in degrees per second.
  righting REAL NOT NULL DEFAULT 240 CHECK (righting BETWEEN 0 AND 100000),
  -- Its collision group; empty means `player` for a player's body and `actor` for others.
  collides_as TEXT REFERENCES db_group,
  -- In kilograms. A hit's force over this is the speed that it is knocked back at.
  mass REAL NOT NULL DEFAULT 80 CHECK (mass BETWEEN 0.001 AND 1000000000),
  -- The force with which it pushes props, in newtons.
  strength REAL NOT NULL DEFAULT 800 CHECK (strength BETWEEN 0 AND 1000000000),
  -- How far from its eye it can use things, in metres.
  reach REAL NOT NULL DEFAULT 2.5 CHECK (reach BETWEEN 0 AND 1000),
  -- What it starts with, and the most that it can have.
  health REAL NOT NULL DEFAULT 100 CHECK (health BETWEEN 0.001 AND 1000000000),
  armour REAL NOT NULL DEFAULT 0 CHECK (armour BETWEEN 0 AND 1000000000), -- What it starts with.
  -- The most armour that items and steps can bring it to.
  max_armour REAL NOT NULL DEFAULT 100 CHECK (max_armour BETWEEN 0 AND 1000000000),
  -- Health gained in a second; below 0 it is lost.
  regeneration REAL NOT NULL DEFAULT 0 CHECK (regeneration BETWEEN -1000000000 AND 1000000000),
  modifier TEXT REFERENCES db_modifier, -- One that it always has, such as its resistances.
  loot TEXT REFERENCES db_loot, -- What it drops when it dies.
  -- What it does by itself; empty stands still. It does nothing to a player's body.
  behaviour TEXT REFERENCES db_behaviour,
  -- Its side; empty is `player` for a player's body, `enemy` for an agent, and none for others.
  faction TEXT REFERENCES db_faction,
  -- How far agents hear it move faster than it walks, in metres.
  loudness REAL NOT NULL DEFAULT 6 CHECK (loudness BETWEEN 0 AND 100000),
  -- How long it lies dead before it goes, or before its player returns, in seconds.
  corpse_time REAL NOT NULL DEFAULT 2 CHECK (corpse_time BETWEEN 0 AND 1000000),
  -- How many deaths put its player out of the game; empty sets no limit.
  lives INTEGER CHECK (lives BETWEEN 1 AND 1000000000),
  -- Whether its player returns from death with the same inventory. @flag
  keeps_items INTEGER NOT NULL DEFAULT 1
) STRICT;

-- How a surface looks.
CREATE TABLE db_material (
  key TEXT NOT NULL PRIMARY KEY, -- The material's name.
  -- Multiplies the texture; an alpha below `ff` makes it see-through. @colour
  colour TEXT NOT NULL DEFAULT '#ffffff',
  texture TEXT REFERENCES media_image, -- The picture on it.
  -- The width of one repeat of the texture on a block, in metres.
  tile_size REAL NOT NULL DEFAULT 1 CHECK (tile_size BETWEEN 0.001 AND 100000),
  -- How it answers light: not at all; evenly; with a highlight; with a glowing edge; or as glTF's
  -- metallic-roughness does, with reflections of the sky.
  shading TEXT NOT NULL DEFAULT 'diffuse'
    CHECK (shading IN ('unlit', 'diffuse', 'specular', 'rim', 'metallic')),
  -- What its alpha does: nothing; cuts holes; blends; or scales light that is added. `auto` blends
  -- if the colour has an alpha, and else cuts holes if the texture has.
  alpha TEXT NOT NULL DEFAULT 'auto'
    CHECK (alpha IN ('auto', 'opaque', 'mask', 'blend', 'additive')),
  -- The alpha below which `mask` cuts a hole.
  cutoff REAL NOT NULL DEFAULT 0.5 CHECK (cutoff BETWEEN 0 AND 1),
  double_sided INTEGER NOT NULL DEFAULT 0, -- Whether the backs of its faces are drawn too. @flag
  -- Light that it gives off, added to the light that it reflects. Empty is none, or white with a
  -- `glow_map`. @colour
  glow TEXT,
  -- Multiplies that.
  glow_strength REAL NOT NULL DEFAULT 1 CHECK (glow_strength BETWEEN 0 AND 1000),
  glow_map TEXT REFERENCES media_image, -- A picture that multiplies it too.
  -- The colour of `specular`'s highlight, or of `rim`'s edge. @colour
  shine TEXT NOT NULL DEFAULT '#ffffff',
  -- How wide that highlight or edge is, or how blurred `metallic`'s reflections are.
  roughness REAL NOT NULL DEFAULT 0.5 CHECK (roughness BETWEEN 0 AND 1),
  -- For `metallic`: 1 is bare metal, and 0 anything else.
  metalness REAL NOT NULL DEFAULT 0 CHECK (metalness BETWEEN 0 AND 1),
  -- For `metallic`: its green multiplies the roughness, and its blue the metalness.
  metal_map TEXT REFERENCES media_image,
  -- Its red multiplies the light of the sky and of lightmaps.
  occlusion_map TEXT REFERENCES media_image,
  normal_map TEXT REFERENCES media_image, -- The surface's slopes, with green up as in glTF.
  -- Multiplies them; below 0 suits a map with green down.
  normal_strength REAL NOT NULL DEFAULT 1 CHECK (normal_strength BETWEEN -10 AND 10),
  -- White is high. With no `normal_map` and no `displacement`, it makes bumps.
  height_map TEXT REFERENCES media_image,
  -- From its black to its white, as a part of its width; for bumps and parallax.
  relief REAL NOT NULL DEFAULT 0.02 CHECK (relief BETWEEN 0 AND 1),
  -- Whether the textures shift as if the surface had that depth. @flag
  parallax INTEGER NOT NULL DEFAULT 0,
  -- How far the build moves blocks' and scenery's faces out where the height map is white, in
  -- metres.
  displacement REAL NOT NULL DEFAULT 0 CHECK (displacement BETWEEN -10000 AND 10000),
  -- The longest edge of the triangles that it cuts them into, in metres.
  displacement_step REAL NOT NULL DEFAULT 0.25 CHECK (displacement_step BETWEEN 0.001 AND 10000)
) STRICT;

-- A way of drawing the game, which players choose among. It changes nothing in play.
CREATE TABLE db_quality (
  key TEXT NOT NULL PRIMARY KEY, -- Its name. The text `quality_KEY`, if there is one, shows for it.
  -- Its place in the options' list.
  number INTEGER NOT NULL DEFAULT 100 CHECK (number BETWEEN 0 AND 1000000000),
  -- Where light is worked out: at vertices; as each surface is drawn; or once for each pixel.
  lighting TEXT NOT NULL DEFAULT 'forward' CHECK (lighting IN ('vertex', 'forward', 'deferred')),
  baked_light INTEGER NOT NULL DEFAULT 1, -- Whether a level's lightmaps are used. @flag
  -- The side of each shadow map, in texels; 0 leaves only baked shadows.
  shadow_size INTEGER NOT NULL DEFAULT 1024 CHECK (shadow_size BETWEEN 0 AND 4096),
  -- How many maps the sun has. Each reaches three times as far as the one before.
  shadow_cascades INTEGER NOT NULL DEFAULT 2 CHECK (shadow_cascades BETWEEN 1 AND 4),
  -- How far the last reaches, in metres.
  shadow_distance REAL NOT NULL DEFAULT 36 CHECK (shadow_distance BETWEEN 1 AND 100000),
  soft_shadows INTEGER NOT NULL DEFAULT 0, -- Whether their edges take four samples. @flag
  -- How many of the nearest spot lights cast shadows.
  spot_shadows INTEGER NOT NULL DEFAULT 2 CHECK (spot_shadows BETWEEN 0 AND 4),
  -- The most that materials show of their normal and height maps.
  relief TEXT NOT NULL DEFAULT 'bumps' CHECK (relief IN ('none', 'bumps', 'parallax')),
  -- The most that a simpler mesh may stray from the true one, in degrees; 0 uses none.
  lod_error REAL NOT NULL DEFAULT 0.12 CHECK (lod_error BETWEEN 0 AND 10),
  -- Multiplies each layer's draw distance.
  distance_scale REAL NOT NULL DEFAULT 1 CHECK (distance_scale BETWEEN 0.01 AND 100),
  -- What is left out: nothing; what is out of view; or what is behind walls too.
  culling TEXT NOT NULL DEFAULT 'occlusion' CHECK (culling IN ('none', 'view', 'occlusion')),
  -- Whether small things that stand still are merged, and their textures share atlases. @flag
  batching INTEGER NOT NULL DEFAULT 1,
  -- The longest side of a texture, in texels. Larger ones are halved.
  texture_size INTEGER NOT NULL DEFAULT 2048 CHECK (texture_size BETWEEN 16 AND 16384),
  -- Whether textures are compressed, where the device has BC or ETC2. @flag
  compression INTEGER NOT NULL DEFAULT 0,
  -- The most samples of a texture that is seen at a slant. Software rasterisers take one.
  anisotropy INTEGER NOT NULL DEFAULT 8 CHECK (anisotropy BETWEEN 1 AND 16),
  -- How edges are smoothed: by a filter, or by four samples. `deferred` has only the filter.
  antialiasing TEXT NOT NULL DEFAULT 'none' CHECK (antialiasing IN ('none', 'fxaa', 'msaa')),
  -- The world is drawn at this part of the picture's width and height. The interface is not.
  render_scale REAL NOT NULL DEFAULT 1 CHECK (render_scale BETWEEN 0.1 AND 2),
  -- `check` warns of a level with more triangles than this round a start, after LOD.
  triangle_budget INTEGER CHECK (triangle_budget BETWEEN 0 AND 1000000000000),
  -- Or with more lights that reach one light's place, and are not baked.
  light_budget INTEGER CHECK (light_budget BETWEEN 0 AND 1000000000),
  -- Or with more materials, each of which takes a draw.
  material_budget INTEGER CHECK (material_budget BETWEEN 0 AND 1000000000),
  -- Or whose meshes, textures and lightmaps take more, in MiB.
  memory_budget REAL CHECK (memory_budget BETWEEN 0 AND 1000000000)
) STRICT;

-- A set of things that one camera draws.
CREATE TABLE db_layer (
  key TEXT NOT NULL PRIMARY KEY, -- The layer's name.
  -- A higher one is drawn over a lower, however far away its things are. The world is at 0.
  number INTEGER NOT NULL DEFAULT 0 CHECK (number BETWEEN -100 AND 100),
  -- How far its camera moves when the eye moves a metre. At 0 it is as far away as the sky.
  parallax REAL NOT NULL DEFAULT 1 CHECK (parallax BETWEEN 0 AND 100),
  -- Its camera's own, in degrees; empty is the game's.
  field_of_view REAL CHECK (field_of_view BETWEEN 1 AND 170),
  -- Its things fade out at this distance, in metres; empty is never.
  draw_distance REAL CHECK (draw_distance BETWEEN 0.01 AND 10000000),
  casts_shadows INTEGER NOT NULL DEFAULT 1, -- Whether they do, if they are in the world. @flag
  fog INTEGER NOT NULL DEFAULT 1, -- Whether the sky's fog hides them. @flag
  in_view INTEGER NOT NULL DEFAULT 1 -- Whether they show outside the insets that name it. @flag
) STRICT;

-- A second view of the level, such as a map or a mirror, which an image widget shows.
CREATE TABLE db_inset (
  key TEXT NOT NULL PRIMARY KEY, -- The inset's name.
  -- What its place and yaw are measured from: the level; the player's feet; or those and the way
  -- that the view faces.
  anchor TEXT NOT NULL DEFAULT 'player' CHECK (anchor IN ('level', 'player', 'heading')),
  -- Its eye, in metres to the right.
  x REAL NOT NULL DEFAULT 0 CHECK (x BETWEEN -100000 AND 100000),
  y REAL NOT NULL DEFAULT 50 CHECK (y BETWEEN -100000 AND 100000), -- Its eye, in metres up.
  z REAL NOT NULL DEFAULT 0 CHECK (z BETWEEN -100000 AND 100000), -- Its eye, in metres back.
  yaw REAL NOT NULL DEFAULT 0, -- The way that it faces, in degrees.
  -- How far it looks up, in degrees.
  pitch REAL NOT NULL DEFAULT -90 CHECK (pitch BETWEEN -90 AND 90),
  -- Vertical, in degrees; empty makes it orthographic, and clear of fog.
  field_of_view REAL CHECK (field_of_view BETWEEN 1 AND 170),
  -- How much an orthographic one shows from top to bottom, in metres.
  view_height REAL NOT NULL DEFAULT 40 CHECK (view_height BETWEEN 0.01 AND 100000),
  -- Its width over its height.
  aspect REAL NOT NULL DEFAULT 1 CHECK (aspect BETWEEN 0.01 AND 100),
  mirrored INTEGER NOT NULL DEFAULT 0, -- Whether its left and right are swapped. @flag
  -- What it shows; empty is all that the main view does. @list of db_layer
  layers TEXT NOT NULL DEFAULT ''
) STRICT;

-- A sky, and the light that it casts.
CREATE TABLE db_sky (
  key TEXT NOT NULL PRIMARY KEY, -- The sky's name.
  zenith TEXT NOT NULL DEFAULT '#3f76c4', -- The colour straight up. @colour
  horizon TEXT NOT NULL DEFAULT '#c9dcec', -- The colour at the horizon. @colour
  ground TEXT NOT NULL DEFAULT '#6b675f', -- The colour below the horizon. @colour
  sun_colour TEXT NOT NULL DEFAULT '#fff3df', -- The colour of sunlight. @colour
  -- The brightness of a white surface that faces the sun, from sunlight alone; 1 is full white.
  sun_strength REAL NOT NULL DEFAULT 0.8 CHECK (sun_strength BETWEEN 0 AND 100),
  sun_yaw REAL NOT NULL DEFAULT 215, -- The yaw at which a player faces the sun, in degrees.
  -- Its height in the sky, in degrees.
  sun_pitch REAL NOT NULL DEFAULT 50 CHECK (sun_pitch BETWEEN -90 AND 90),
  -- The width of its disc in the sky, in degrees; 0 leaves only its light.
  sun_size REAL NOT NULL DEFAULT 3 CHECK (sun_size BETWEEN 0 AND 90),
  ambient_above TEXT NOT NULL DEFAULT '#a3b0c4', -- Light that falls on surfaces facing up. @colour
  -- Light that falls on surfaces facing down. @colour
  ambient_below TEXT NOT NULL DEFAULT '#77716a',
  sun_shadows INTEGER NOT NULL DEFAULT 1, -- Whether sunlight casts shadows. @flag
  -- A skybox in place of the three colours: a cross of 4:3, a strip of 6:1, or else a panorama.
  image TEXT REFERENCES media_image,
  image_yaw REAL NOT NULL DEFAULT 0, -- The yaw at which a player faces its middle, in degrees.
  -- The depth of fog that hides half of a thing, in metres; empty is no fog.
  fog_distance REAL CHECK (fog_distance BETWEEN 0.01 AND 10000000),
  -- The air is clear up to here, in metres from the eye.
  fog_start REAL NOT NULL DEFAULT 0 CHECK (fog_start BETWEEN 0 AND 10000000),
  fog_colour TEXT, -- Empty is the horizon's. @colour
  -- Multiplies all light.
  exposure REAL NOT NULL DEFAULT 1 CHECK (exposure BETWEEN 0.001 AND 1000),
  -- What becomes of bright light: it is cut off at white; rolls off to white and leaves the rest
  -- alone; or takes a film's curve.
  tone TEXT NOT NULL DEFAULT 'none' CHECK (tone IN ('none', 'neutral', 'filmic'))
) STRICT;

-- A collision group. A game may add 16.
CREATE TABLE db_group (
  key TEXT NOT NULL PRIMARY KEY -- The group's name.
) STRICT;

-- Whether two groups meet, in either order. Groups with no row pass through each other.
CREATE TABLE db_meeting (
  first TEXT NOT NULL REFERENCES db_group, -- One group.
  second TEXT NOT NULL REFERENCES db_group, -- The other, which may be the same.
  -- Whether they meet. If both orders have a row, false wins. @flag
  meets INTEGER NOT NULL DEFAULT 1,
  PRIMARY KEY (first, second)
) STRICT;

-- A kind of loose object, which physics moves.
CREATE TABLE db_prop (
  key TEXT NOT NULL PRIMARY KEY, -- The kind's name.
  -- How it looks. With none it is drawn as its shape, standing on its origin.
  model TEXT REFERENCES media_model,
  material TEXT REFERENCES db_material, -- Replaces the model's own materials.
  layer TEXT NOT NULL DEFAULT 'world' REFERENCES db_layer, -- The layer that it is drawn in.
  sprite TEXT REFERENCES db_sprite, -- Shown at its origin, in place of a plain solid.
  -- What collides: a plain solid about the model, the model's convex hull, or its triangles.
  shape TEXT NOT NULL DEFAULT 'box'
    CHECK (shape IN ('box', 'sphere', 'cylinder', 'convex', 'mesh')),
  -- Of a plain solid along X, in metres; empty takes the model's, or 1.
  width REAL CHECK (width BETWEEN 0.001 AND 1000),
  -- Of a plain solid along Y, in metres; empty takes the model's, or the width.
  height REAL CHECK (height BETWEEN 0.001 AND 1000),
  -- Of a plain solid along Z, in metres; empty takes the model's, or the width.
  depth REAL CHECK (depth BETWEEN 0.001 AND 1000),
  mass REAL NOT NULL DEFAULT 10 CHECK (mass BETWEEN 0.001 AND 1000000000), -- In kilograms.
  -- How hard it grips what it slides on; ice is near 0.
  friction REAL NOT NULL DEFAULT 0.6 CHECK (friction BETWEEN 0 AND 100),
  -- The part of its speed that it keeps in a rebound.
  bounce REAL NOT NULL DEFAULT 0 CHECK (bounce BETWEEN 0 AND 1),
  -- How fast the air slows its flight, per second.
  drag REAL NOT NULL DEFAULT 0.05 CHECK (drag BETWEEN 0 AND 1000),
  -- How fast its turning slows, per second. It brings a ball to rest.
  spin_drag REAL NOT NULL DEFAULT 0.3 CHECK (spin_drag BETWEEN 0 AND 1000),
  -- Multiplies the gravity that it feels.
  gravity REAL NOT NULL DEFAULT 1 CHECK (gravity BETWEEN -100 AND 100),
  -- The damage that breaks it; empty makes it unbreakable.
  health REAL CHECK (health BETWEEN 0.001 AND 1000000000),
  loot TEXT REFERENCES db_loot, -- What it drops when it breaks.
  collides_as TEXT NOT NULL DEFAULT 'prop' REFERENCES db_group -- Its collision group.
) STRICT;

-- Something that can be picked up or given: a key, a weapon, ammunition, a medical kit.
CREATE TABLE db_item (
  key TEXT NOT NULL PRIMARY KEY, -- The item's name.
  -- How it looks where it lies. With none it is drawn as a small box.
  model TEXT REFERENCES media_model,
  material TEXT REFERENCES db_material, -- Replaces the model's own materials.
  layer TEXT NOT NULL DEFAULT 'world' REFERENCES db_layer, -- The layer that it is drawn in.
  sprite TEXT REFERENCES db_sprite, -- Shown at its origin, in place of a plain solid.
  -- Whether it goes into the inventory. Otherwise it is used up at once, and is left lying while it
  -- would do nothing. @flag
  keep INTEGER NOT NULL DEFAULT 1,
  -- How many one body can carry.
  most INTEGER NOT NULL DEFAULT 1000000000 CHECK (most BETWEEN 1 AND 1000000000),
  weapon TEXT REFERENCES db_weapon, -- The weapon that it is.
  -- Health that each one gives when it is got.
  heal REAL NOT NULL DEFAULT 0 CHECK (heal BETWEEN 0 AND 1000000000),
  -- Armour that each one gives when it is got.
  armour REAL NOT NULL DEFAULT 0 CHECK (armour BETWEEN 0 AND 1000000000),
  -- Holds while a kept item is carried; is applied when any other is got.
  modifier TEXT REFERENCES db_modifier,
  -- Of the ball, standing on its place, that a body must touch to take it; in metres.
  radius REAL NOT NULL DEFAULT 0.5 CHECK (radius BETWEEN 0.01 AND 100),
  -- How fast it is shown turning where it lies, in degrees per second.
  spin REAL NOT NULL DEFAULT 90 CHECK (spin BETWEEN -3600 AND 3600),
  -- Its collision group. Bodies that meet it can take it.
  collides_as TEXT NOT NULL DEFAULT 'item' REFERENCES db_group
) STRICT;

-- A loot table: what a death or a breakage leaves behind.
CREATE TABLE db_loot (
  key TEXT NOT NULL PRIMARY KEY, -- The table's name.
  -- How many times one of its weighted rows is drawn.
  draws INTEGER NOT NULL DEFAULT 1 CHECK (draws BETWEEN 0 AND 100),
  -- The weight with which a draw gives nothing.
  nothing_weight REAL NOT NULL DEFAULT 0 CHECK (nothing_weight BETWEEN 0 AND 1000000000)
) STRICT;

-- One thing that a loot table can drop.
CREATE TABLE db_loot_item (
  loot TEXT NOT NULL REFERENCES db_loot, -- The table.
  item TEXT NOT NULL REFERENCES db_item, -- What is dropped.
  -- Its share of the draws. With 0 it is always dropped, besides what is drawn.
  weight REAL NOT NULL DEFAULT 1 CHECK (weight BETWEEN 0 AND 1000000000),
  -- The fewest that are dropped.
  least INTEGER NOT NULL DEFAULT 1 CHECK (least BETWEEN 1 AND 1000000000),
  -- The most that are dropped; empty is the same as `least`.
  most INTEGER CHECK (most BETWEEN 1 AND 1000000000),
  PRIMARY KEY (loot, item)
) STRICT;

-- A kind of damage, which armour and resistances tell apart.
CREATE TABLE db_damage_type (
  key TEXT NOT NULL PRIMARY KEY, -- The type's name.
  -- The part of it that armour takes in place of health, while armour lasts.
  absorbed REAL NOT NULL DEFAULT 0.6 CHECK (absorbed BETWEEN 0 AND 1)
) STRICT;

-- How a weapon attacks. An item makes it something to carry.
CREATE TABLE db_weapon (
  key TEXT NOT NULL PRIMARY KEY, -- The weapon's name.
  -- How it looks in the hand: grip at the origin, pointing along +Z. Empty takes its item's.
  model TEXT REFERENCES media_model,
  -- The `weapon_1` to `weapon_9` action that draws it. It also orders the weapons.
  slot INTEGER CHECK (slot BETWEEN 1 AND 9),
  -- Whether it launches projectiles, hits along a line at once, or hits all that is in an arc.
  attack TEXT NOT NULL DEFAULT 'projectile' CHECK (attack IN ('projectile', 'instant', 'melee')),
  projectile TEXT REFERENCES db_projectile, -- What a `projectile` attack launches.
  -- Of an `instant` or `melee` hit.
  damage REAL NOT NULL DEFAULT 10 CHECK (damage BETWEEN 0 AND 1000000000),
  -- Of an `instant` or `melee` hit.
  damage_type TEXT NOT NULL DEFAULT 'normal' REFERENCES db_damage_type,
  -- The push of an `instant` or `melee` hit, in newton seconds.
  force REAL NOT NULL DEFAULT 20 CHECK (force BETWEEN 0 AND 1000000000),
  modifier TEXT REFERENCES db_modifier, -- Applied to a body by an `instant` or `melee` hit.
  -- In metres; empty is 500 for an `instant` attack and 2 for `melee`.
  range REAL CHECK (range BETWEEN 0.01 AND 100000),
  -- The whole angle that a `melee` attack covers, in degrees.
  arc REAL NOT NULL DEFAULT 90 CHECK (arc BETWEEN 1 AND 360),
  -- How many projectiles or lines one attack sends.
  pellets INTEGER NOT NULL DEFAULT 1 CHECK (pellets BETWEEN 1 AND 1000),
  -- The whole angle of the cone in which they leave, in degrees.
  spread REAL NOT NULL DEFAULT 0 CHECK (spread BETWEEN 0 AND 360),
  -- The least time between attacks, in seconds.
  interval REAL NOT NULL DEFAULT 0.3 CHECK (interval BETWEEN 0 AND 1000000),
  automatic INTEGER NOT NULL DEFAULT 0, -- Whether it goes on attacking while `fire` is held. @flag
  ammo TEXT REFERENCES db_item, -- What it uses up; empty needs nothing.
  -- How many rounds one attack uses.
  ammo_per_shot INTEGER NOT NULL DEFAULT 1 CHECK (ammo_per_shot BETWEEN 1 AND 1000000000),
  -- The rounds that it holds, and is found with; empty never needs reloading.
  magazine INTEGER CHECK (magazine BETWEEN 1 AND 1000000000),
  -- Further rounds that come with it, each time it is got.
  spare_ammo INTEGER NOT NULL DEFAULT 0 CHECK (spare_ammo BETWEEN 0 AND 1000000000),
  reload_time REAL NOT NULL DEFAULT 1.2 CHECK (reload_time BETWEEN 0 AND 1000000), -- In seconds.
  -- How long after a switch it is ready, in seconds.
  draw_time REAL NOT NULL DEFAULT 0.3 CHECK (draw_time BETWEEN 0 AND 1000000),
  -- How far agents hear an attack, in metres.
  loudness REAL NOT NULL DEFAULT 30 CHECK (loudness BETWEEN 0 AND 100000),
  -- Where it is held, in metres to the right of the eye.
  grip_x REAL NOT NULL DEFAULT 0.22 CHECK (grip_x BETWEEN -100 AND 100),
  -- Where it is held, in metres above the eye.
  grip_y REAL NOT NULL DEFAULT -0.2 CHECK (grip_y BETWEEN -100 AND 100),
  -- Where it is held, in metres behind the eye.
  grip_z REAL NOT NULL DEFAULT -0.45 CHECK (grip_z BETWEEN -100 AND 100),
  -- How far it is shown jerking back, in metres.
  kick REAL NOT NULL DEFAULT 0.06 CHECK (kick BETWEEN 0 AND 10),
  -- The group of an `instant` or `melee` attack.
  collides_as TEXT NOT NULL DEFAULT 'weapon' REFERENCES db_group
) STRICT;

-- Something that flies until it meets something.
CREATE TABLE db_projectile (
  key TEXT NOT NULL PRIMARY KEY, -- The projectile's name.
  -- How it looks, flying along +Z. With none it is drawn as its ball.
  model TEXT REFERENCES media_model,
  material TEXT REFERENCES db_material, -- Replaces the model's own materials.
  layer TEXT NOT NULL DEFAULT 'world' REFERENCES db_layer, -- The layer that it is drawn in.
  sprite TEXT REFERENCES db_sprite, -- Shown at its origin, in place of a plain solid.
  speed REAL NOT NULL DEFAULT 40 CHECK (speed BETWEEN 0 AND 100000), -- In metres per second.
  -- Multiplies the gravity that it feels; 0 flies straight.
  gravity REAL NOT NULL DEFAULT 0 CHECK (gravity BETWEEN -100 AND 100),
  radius REAL NOT NULL DEFAULT 0.05 CHECK (radius BETWEEN 0 AND 100), -- Of its ball, in metres.
  -- How long it flies if it meets nothing, in seconds.
  lifetime REAL NOT NULL DEFAULT 5 CHECK (lifetime BETWEEN 0 AND 1000000),
  damage REAL NOT NULL DEFAULT 10 CHECK (damage BETWEEN 0 AND 1000000000), -- To what it meets.
  -- Of its hit and its splash.
  damage_type TEXT NOT NULL DEFAULT 'normal' REFERENCES db_damage_type,
  -- Its push, at the point of contact and along its flight, in newton seconds.
  force REAL NOT NULL DEFAULT 20 CHECK (force BETWEEN 0 AND 1000000000),
  modifier TEXT REFERENCES db_modifier, -- Applied to each body that it or its splash hits.
  -- How far it bursts when it hits or its time is up, in metres. Walls give cover.
  splash_radius REAL NOT NULL DEFAULT 0 CHECK (splash_radius BETWEEN 0 AND 1000),
  -- At the middle of the burst, falling to 0 at its edge.
  splash_damage REAL NOT NULL DEFAULT 0 CHECK (splash_damage BETWEEN 0 AND 1000000000),
  -- The outward push at the middle of the burst, in newton seconds.
  splash_force REAL NOT NULL DEFAULT 0 CHECK (splash_force BETWEEN 0 AND 1000000000),
  collides_as TEXT NOT NULL DEFAULT 'projectile' REFERENCES db_group -- Its collision group.
) STRICT;

-- A change to the stats of one body or one of its items: a slow, a power-up, a resistance.
CREATE TABLE db_modifier (
  key TEXT NOT NULL PRIMARY KEY, -- The modifier's name.
  -- In seconds; empty lasts until it is dispelled, or until death.
  duration REAL CHECK (duration BETWEEN 0 AND 1000000),
  -- What applying it again does: starts its time afresh, adds to its time, adds a copy with its own
  -- time, or nothing.
  stacking TEXT NOT NULL DEFAULT 'refresh'
    CHECK (stacking IN ('refresh', 'extend', 'stack', 'ignore')),
  -- How many copies can stack. One more takes the place of the oldest.
  most INTEGER NOT NULL DEFAULT 10 CHECK (most BETWEEN 1 AND 1000)
) STRICT;

-- What a modifier does to one stat. All sums are made first, then all products.
CREATE TABLE db_effect (
  modifier TEXT NOT NULL REFERENCES db_modifier, -- The modifier.
  -- The stat. The last five are those of weapons.
  stat TEXT NOT NULL CHECK (stat IN (
    'speed', 'jump_height', 'gravity', 'strength', 'reach', 'max_health', 'regeneration',
    'damage_taken', 'damage', 'force', 'interval', 'spread', 'reload_time'
  )),
  -- Added to the stat.
  plus REAL NOT NULL DEFAULT 0 CHECK (plus BETWEEN -1000000000 AND 1000000000),
  times REAL NOT NULL DEFAULT 1 CHECK (times BETWEEN 0 AND 1000000), -- Multiplies the stat.
  PRIMARY KEY (modifier, stat)
) STRICT;

-- What a modifier does to one type of damage.
CREATE TABLE db_resistance (
  modifier TEXT NOT NULL REFERENCES db_modifier, -- The modifier.
  damage_type TEXT NOT NULL REFERENCES db_damage_type, -- The type.
  -- Multiplies the damage taken: 0 is immunity, and above 1 a weakness.
  times REAL NOT NULL DEFAULT 0.5 CHECK (times BETWEEN 0 AND 1000000),
  PRIMARY KEY (modifier, damage_type)
) STRICT;

-- A way of looking at a player.
CREATE TABLE db_camera (
  key TEXT NOT NULL PRIMARY KEY, -- The camera's name.
  -- From the body's eye; from behind it, turning with the player's look; from above it, at a set
  -- angle; or from a marker.
  kind TEXT NOT NULL DEFAULT 'first_person'
    CHECK (kind IN ('first_person', 'follow', 'overhead', 'fixed')),
  -- Whether far things look smaller.
  projection TEXT NOT NULL DEFAULT 'perspective'
    CHECK (projection IN ('perspective', 'orthographic')),
  -- Vertical, in degrees; empty takes `db_setting`'s.
  field_of_view REAL CHECK (field_of_view BETWEEN 1 AND 170),
  -- How much an orthographic picture shows from top to bottom, in metres.
  view_height REAL NOT NULL DEFAULT 20 CHECK (view_height BETWEEN 0.01 AND 100000),
  -- From the body's eye, for `follow` and `overhead`; in metres. A wall brings `follow` closer.
  distance REAL NOT NULL DEFAULT 4 CHECK (distance BETWEEN 0 AND 100000),
  -- How far to the right of the eye `follow` looks, in metres.
  side REAL NOT NULL DEFAULT 0 CHECK (side BETWEEN -100 AND 100),
  -- How far above the eye `follow` and `overhead` look, in metres.
  rise REAL NOT NULL DEFAULT 0 CHECK (rise BETWEEN -100 AND 100),
  -- How fast `follow` backs away once a wall has gone, in metres per second.
  recovery REAL NOT NULL DEFAULT 8 CHECK (recovery BETWEEN 0.01 AND 100000),
  yaw REAL NOT NULL DEFAULT 0, -- The way that `overhead` faces, in degrees.
  -- How far `overhead` looks up, in degrees.
  pitch REAL NOT NULL DEFAULT -60 CHECK (pitch BETWEEN -90 AND 90),
  -- Whether `fixed` turns to keep the body in the middle, and not its marker's way. @flag
  tracks INTEGER NOT NULL DEFAULT 0,
  -- Whether the game is seen from the side: left and right walk along the ground, forward and back
  -- do nothing, the body keeps to its plane, and the picture stays upright. @flag
  side_on INTEGER NOT NULL DEFAULT 0,
  -- Whether the pointer is free, and the player aims and uses where it points. @flag
  cursor INTEGER NOT NULL DEFAULT 0
) STRICT;

-- A language that players can choose.
CREATE TABLE db_language (
  key TEXT NOT NULL PRIMARY KEY, -- Its tag, such as `en`, `ja` or `pt-BR`.
  name TEXT NOT NULL, -- What its speakers call it.
  right_to_left INTEGER NOT NULL DEFAULT 0, -- Whether its texts and screens run that way. @flag
  font TEXT REFERENCES media_font -- The font of styles that name none, and the first fallback.
) STRICT;

-- Words in one language.
CREATE TABLE db_text (
  key TEXT NOT NULL, -- The text's name.
  language TEXT NOT NULL DEFAULT 'en' REFERENCES db_language, -- The language.
  text TEXT NOT NULL, -- The words. Braces hold a parameter or a formula, as in `{count} left`.
  PRIMARY KEY (key, language)
) STRICT;

-- Something that is said. A line with `seconds` and no replies is a subtitle; any other waits for
-- the player.
CREATE TABLE db_line (
  key TEXT NOT NULL PRIMARY KEY, -- The line's name.
  speaker TEXT NOT NULL DEFAULT '', -- Who says it: a key of `db_text`, or the words themselves.
  text TEXT NOT NULL DEFAULT '', -- What is said, likewise. A line with none only leads on.
  portrait TEXT REFERENCES media_image, -- A picture of the speaker.
  seconds REAL CHECK (seconds BETWEEN 0.01 AND 1000000), -- How long a subtitle stays.
  next TEXT REFERENCES db_line, -- What follows it, unless a reply is chosen; empty is the end.
  condition TEXT, -- A formula that must hold for it to be said.
  otherwise TEXT REFERENCES db_line -- What is said in its place if that does not hold.
) STRICT;

-- An answer that a player can give to a line.
CREATE TABLE db_reply (
  key TEXT NOT NULL PRIMARY KEY, -- The reply's name.
  line TEXT NOT NULL REFERENCES db_line, -- The line that it answers.
  -- Replies are listed in this order, and then by key.
  number INTEGER NOT NULL DEFAULT 1 CHECK (number BETWEEN 0 AND 1000000000),
  text TEXT NOT NULL, -- A key of `db_text`, or the words themselves.
  next TEXT REFERENCES db_line, -- What is said then; empty is the end.
  condition TEXT -- A formula that must hold for it to be offered.
) STRICT;

-- A colour or a picture over the whole view: a fade, a flash or a lasting tint.
CREATE TABLE db_tint (
  key TEXT NOT NULL PRIMARY KEY, -- The tint's name.
  colour TEXT NOT NULL DEFAULT '#000000', -- At its strongest. @colour
  image TEXT REFERENCES media_image, -- Stretched over the view, and multiplied by the colour.
  -- How long it takes to come, in seconds.
  rise REAL NOT NULL DEFAULT 0 CHECK (rise BETWEEN 0 AND 1000000),
  -- How long it then stays, in seconds; empty is until it is hidden.
  hold REAL CHECK (hold BETWEEN 0 AND 1000000),
  -- How long it takes to go, in seconds.
  fall REAL NOT NULL DEFAULT 0.5 CHECK (fall BETWEEN 0 AND 1000000),
  -- It covers the screens of lower layers.
  layer INTEGER NOT NULL DEFAULT 0 CHECK (layer BETWEEN -1000000 AND 1000000)
) STRICT;

-- Widgets that are shown together: a HUD, a menu, a shop.
CREATE TABLE db_screen (
  key TEXT NOT NULL PRIMARY KEY, -- The screen's name.
  shown INTEGER NOT NULL DEFAULT 0, -- Whether it shows before any `show` or `hide` step. @flag
  condition TEXT, -- A formula that must hold as well.
  -- Whether it frees the pointer and takes the controls, so that its buttons work. @flag
  modal INTEGER NOT NULL DEFAULT 0,
  pauses INTEGER NOT NULL DEFAULT 0, -- Whether a modal screen stops the game's time. @flag
  closes INTEGER NOT NULL DEFAULT 1, -- Whether `menu_back` closes a modal screen. @flag
  input TEXT REFERENCES db_input_action, -- An `interface` action that opens and closes it.
  -- Higher layers lie over lower ones; of modal screens in one layer, only the newest shows.
  layer INTEGER NOT NULL DEFAULT 0 CHECK (layer BETWEEN -1000000 AND 1000000),
  backdrop TEXT NOT NULL DEFAULT '#00000000', -- Laid over all that is behind it. @colour
  -- Whether its left and right change places in a right-to-left language. @flag
  mirrors INTEGER NOT NULL DEFAULT 1,
  -- Whether a kiosk has it, and the buttons that open it. @flag
  in_kiosk INTEGER NOT NULL DEFAULT 1,
  music TEXT REFERENCES db_sound -- Plays in place of the level's while it is the top modal screen.
) STRICT;

-- How widgets look. Sizes are in the interface's units.
CREATE TABLE db_style (
  key TEXT NOT NULL PRIMARY KEY, -- The style's name.
  font TEXT REFERENCES media_font, -- Empty is the language's, or else the engine's.
  size REAL NOT NULL DEFAULT 20 CHECK (size BETWEEN 1 AND 1000), -- Of its letters.
  bold INTEGER NOT NULL DEFAULT 0, -- Whether the engine's font is bold. @flag
  colour TEXT NOT NULL DEFAULT '#ffffff', -- Of its letters; it multiplies a picture. @colour
  shadow TEXT NOT NULL DEFAULT '#00000000', -- Of its letters' shadow. @colour
  fill TEXT NOT NULL DEFAULT '#00000000', -- Behind all that the widget holds. @colour
  frame TEXT REFERENCES media_image, -- A picture over the fill.
  -- The width of a frame's edges, in its own pixels. They keep their size as its middle stretches.
  frame_edge REAL NOT NULL DEFAULT 0 CHECK (frame_edge BETWEEN 0 AND 10000),
  rounding REAL NOT NULL DEFAULT 0 CHECK (rounding BETWEEN 0 AND 10000), -- The corners' radius.
  border REAL NOT NULL DEFAULT 0 CHECK (border BETWEEN 0 AND 10000), -- The width of its outline.
  border_colour TEXT NOT NULL DEFAULT '#ffffff', -- Of that outline. @colour
  -- The room between its edges and what it holds.
  padding REAL NOT NULL DEFAULT 0 CHECK (padding BETWEEN 0 AND 10000),
  -- Of the filled part of a bar or a slider, and of a list's scroll bar. @colour
  accent TEXT NOT NULL DEFAULT '#f0b042',
  hover_colour TEXT, -- Replaces `colour` under the pointer, or with the focus. @colour
  hover_fill TEXT, -- Replaces `fill` then. @colour
  hover_frame TEXT REFERENCES media_image, -- Replaces `frame` then.
  pressed_colour TEXT, -- Replaces `hover_colour` while it is held down. @colour
  pressed_fill TEXT, -- Replaces `hover_fill` then. @colour
  pressed_frame TEXT REFERENCES media_image, -- Replaces `hover_frame` then.
  chosen_fill TEXT, -- Replaces `fill` in a list's chosen row. @colour
  sound TEXT REFERENCES db_sound -- Plays when a button is worked.
) STRICT;

-- One part of a screen. Each kind reads only some of the columns.
CREATE TABLE db_widget (
  key TEXT NOT NULL PRIMARY KEY, -- The widget's name.
  screen TEXT REFERENCES db_screen, -- The screen that it lies on, if it has no parent.
  parent TEXT REFERENCES db_widget, -- The widget that it lies in. A list repeats its children.
  -- Later widgets lie over earlier ones, or follow them in a flow. Ties go by key.
  number INTEGER NOT NULL DEFAULT 1 CHECK (number BETWEEN 0 AND 1000000000),
  -- What it is.
  kind TEXT NOT NULL DEFAULT 'text'
    CHECK (kind IN ('panel', 'image', 'text', 'bar', 'button', 'slider', 'list', 'grid')),
  style TEXT REFERENCES db_style, -- Empty is the style that is named as its kind is.
  -- Its place, as a part of its parent's width or the screen's: 0 is the left.
  x REAL NOT NULL DEFAULT 0 CHECK (x BETWEEN -10 AND 10),
  x_widget TEXT REFERENCES db_widget, -- Another widget, whose width is added while it shows.
  -- Multiplies that width; -1 takes it away.
  x_times REAL NOT NULL DEFAULT 1 CHECK (x_times BETWEEN -100 AND 100),
  -- Added to its place, in units to the right.
  x_offset REAL NOT NULL DEFAULT 0 CHECK (x_offset BETWEEN -100000 AND 100000),
  -- The part of its own width that lies before that place; empty is the same as `x`.
  x_anchor REAL CHECK (x_anchor BETWEEN -10 AND 10),
  -- Its place, as a part of its parent's height or the screen's: 0 is the top.
  y REAL NOT NULL DEFAULT 0 CHECK (y BETWEEN -10 AND 10),
  y_widget TEXT REFERENCES db_widget, -- Another widget, whose height is added while it shows.
  -- Multiplies that height; -1 takes it away.
  y_times REAL NOT NULL DEFAULT 1 CHECK (y_times BETWEEN -100 AND 100),
  -- Added to its place, in units down.
  y_offset REAL NOT NULL DEFAULT 0 CHECK (y_offset BETWEEN -100000 AND 100000),
  -- The part of its own height that lies before that place; empty is the same as `y`.
  y_anchor REAL CHECK (y_anchor BETWEEN -10 AND 10),
  -- In units, added to `width_part`. With both empty it fits what it holds.
  width REAL CHECK (width BETWEEN -100000 AND 100000),
  -- As a part of its parent's, or the screen's.
  width_part REAL CHECK (width_part BETWEEN 0 AND 10),
  -- In units, added to `height_part`. With both empty it fits what it holds.
  height REAL CHECK (height BETWEEN -100000 AND 100000),
  -- As a part of its parent's, or the screen's.
  height_part REAL CHECK (height_part BETWEEN 0 AND 10),
  -- Whether its children have places of their own, or follow one another down or across.
  flow TEXT NOT NULL DEFAULT 'free' CHECK (flow IN ('free', 'down', 'across')),
  -- The room between children that flow, or between a list's rows; in units.
  gap REAL NOT NULL DEFAULT 0 CHECK (gap BETWEEN 0 AND 10000),
  -- Its words: a key of `db_text`, or the words themselves, with any formulas in braces.
  text TEXT,
  parameters TEXT, -- What its texts' braces name, as in `count = carried('coin'), who = row.name`.
  -- Where its lines lie; empty is `centre` on a button or a bar, and else `start`.
  align TEXT CHECK (align IN ('start', 'centre', 'end')),
  image TEXT REFERENCES media_image, -- An image's picture.
  inset TEXT REFERENCES db_inset, -- Or the view that it shows.
  value TEXT, -- A formula: an image's key, what a bar shows, or the cell that is changed.
  least TEXT, -- A formula: the value of an empty bar or slider; empty is 0.
  most TEXT, -- A formula: the value of a full one; empty is 1.
  -- What a slider moves by; empty is a twentieth of its range. @precise
  step REAL CHECK (step BETWEEN 0.000001 AND 1000000000),
  shown INTEGER NOT NULL DEFAULT 1, -- Whether it shows before any `show` or `hide` step. @flag
  condition TEXT, -- A formula that must hold as well.
  enabled TEXT, -- A formula that must hold for it and its children to work; else they are dimmed.
  opacity TEXT, -- A formula, from 0 to 1, for it and its children.
  tooltip TEXT, -- Words like `text`, shown when the pointer or the focus rests on it.
  -- Whether it moves with the camera's aim, where a rig has that off the middle. @flag
  aims INTEGER NOT NULL DEFAULT 0,
  follows TEXT, -- A formula: a thing's id or a row with a place, over which it is shown.
  -- How far above that place, in metres.
  rise REAL NOT NULL DEFAULT 0 CHECK (rise BETWEEN -100000 AND 100000),
  -- It is hidden when that is further from the eye than this, in metres.
  range REAL CHECK (range BETWEEN 0 AND 1000000),
  -- The table that a list goes over. For any other kind, a formula that gives it its `row`.
  source TEXT,
  filter TEXT, -- A formula that must hold for a row to be listed.
  sort TEXT, -- Formulas by which rows are listed, as in `row.price desc, row.name`; then by key.
  -- Of each of a list's rows, in units. Empty fits the tallest of a list's first 32, and is 64 in a
  -- grid.
  cell_height REAL CHECK (cell_height BETWEEN 4 AND 10000),
  -- The least width of a grid's cells, in units; empty is `cell_height`.
  cell_width REAL CHECK (cell_width BETWEEN 4 AND 10000),
  -- What a button does: fire `click` actions, or one of the interface's own commands.
  command TEXT NOT NULL DEFAULT 'click' CHECK (command IN (
    'click', 'open', 'close', 'set', 'reply', 'rebind', 'reset_controls', 'save', 'load',
    'load_anyway', 'restart', 'quit', 'none'
  )),
  opens TEXT REFERENCES db_screen, -- The screen for `open`.
  becomes TEXT -- A formula: what `set` puts in the cell that `value` names.
) STRICT;

-- A side that bodies are on.
CREATE TABLE db_faction (
  key TEXT NOT NULL PRIMARY KEY -- The faction's name.
) STRICT;

-- What one faction's agents make of another's bodies. With no row they pay them no heed.
CREATE TABLE db_attitude (
  faction TEXT NOT NULL REFERENCES db_faction, -- Whose attitude it is.
  towards TEXT NOT NULL REFERENCES db_faction, -- Whom it is about.
  hostile INTEGER NOT NULL DEFAULT 1, -- Whether they are foes. @flag
  PRIMARY KEY (faction, towards)
) STRICT;

-- Something that an agent can be doing. Any behaviour may use it.
CREATE TABLE db_state (
  key TEXT NOT NULL PRIMARY KEY, -- The state's name.
  -- What an agent does in it.
  does TEXT NOT NULL DEFAULT 'idle' CHECK (does IN (
    'idle', 'patrol', 'investigate', 'chase', 'attack', 'take_distance', 'flee', 'follow', 'dead'
  )),
  runs INTEGER NOT NULL DEFAULT 0, -- Whether it goes at its `run_speed`. @flag
  fires INTEGER NOT NULL DEFAULT 0, -- Whether it attacks a foe on its way too. @flag
  -- How near it goes to whom it chases or follows, or how far from whom it leaves; in metres.
  distance REAL NOT NULL DEFAULT 1.5 CHECK (distance BETWEEN 0 AND 100000),
  -- How long it stays at each marker of a patrol, in seconds.
  wait REAL NOT NULL DEFAULT 1 CHECK (wait BETWEEN 0 AND 1000000)
) STRICT;

-- How an agent senses and decides.
CREATE TABLE db_behaviour (
  key TEXT NOT NULL PRIMARY KEY, -- The behaviour's name.
  start TEXT NOT NULL DEFAULT 'idle' REFERENCES db_state, -- Its first state.
  -- The behaviour whose transitions it has too, after its own.
  extends TEXT REFERENCES db_behaviour,
  sight REAL NOT NULL DEFAULT 25 CHECK (sight BETWEEN 0 AND 100000), -- How far it sees, in metres.
  -- The whole angle that it sees, in degrees.
  sight_angle REAL NOT NULL DEFAULT 120 CHECK (sight_angle BETWEEN 0 AND 360),
  -- What the range of each noise is multiplied by; 0 is deaf.
  hearing REAL NOT NULL DEFAULT 1 CHECK (hearing BETWEEN 0 AND 1000),
  -- How long it remembers a foe or a noise, in seconds.
  memory REAL NOT NULL DEFAULT 10 CHECK (memory BETWEEN 0 AND 1000000),
  -- The time between its looks and decisions, in seconds.
  reaction REAL NOT NULL DEFAULT 0.2 CHECK (reaction BETWEEN 0 AND 1000),
  -- The time after which it finds its path afresh, in seconds.
  repath REAL NOT NULL DEFAULT 1 CHECK (repath BETWEEN 0 AND 1000),
  -- In degrees per second.
  turn_speed REAL NOT NULL DEFAULT 360 CHECK (turn_speed BETWEEN 1 AND 100000),
  -- The whole angle within which its aim strays, in degrees.
  aim_error REAL NOT NULL DEFAULT 4 CHECK (aim_error BETWEEN 0 AND 360)
) STRICT;

-- A way from one state to another. An agent takes the first that holds.
CREATE TABLE db_transition (
  behaviour TEXT NOT NULL REFERENCES db_behaviour, -- Whose it is.
  number INTEGER NOT NULL DEFAULT 1, -- Its place among them.
  state TEXT REFERENCES db_state, -- The state that it leaves; empty is any.
  -- What must hold.
  cause TEXT NOT NULL DEFAULT 'always' CHECK (cause IN (
    'always', 'sees', 'loses_sight', 'hears', 'forgets', 'in_range', 'out_of_range', 'nearer',
    'further', 'health_below', 'arrives', 'blocked'
  )),
  -- Metres for a distance, or the part of its health from 0 to 1.
  amount REAL CHECK (amount BETWEEN 0 AND 100000),
  -- The least time in the state, in seconds.
  delay REAL NOT NULL DEFAULT 0 CHECK (delay BETWEEN 0 AND 1000000),
  becomes TEXT NOT NULL REFERENCES db_state, -- The state that it enters.
  PRIMARY KEY (behaviour, number)
) STRICT;

-- A clip of a model, and when it plays. Of the rows that fit, the one that fills most of `state`
-- and `item` is taken.
CREATE TABLE db_animation (
  key TEXT NOT NULL PRIMARY KEY, -- The animation's name.
  model TEXT NOT NULL REFERENCES media_model, -- The model.
  clip TEXT NOT NULL, -- Its clip. @clip
  -- When it plays. Those from `attack` on are gestures, which lie over the others; `played` is
  -- only for the verb `play`.
  during TEXT NOT NULL DEFAULT 'idle' CHECK (during IN (
    'idle', 'walk', 'run', 'back', 'left', 'right', 'jump', 'fall', 'die', 'attack', 'reload',
    'draw', 'hurt', 'played'
  )),
  state TEXT REFERENCES db_state, -- Only for an agent in this state.
  item TEXT REFERENCES db_item, -- Only with this weapon in the hand.
  -- At its end it starts again, holds its last pose, or fades away. Empty holds a `jump` or a
  -- `die`, fades a gesture, and loops the others.
  ends TEXT CHECK (ends IN ('loop', 'hold', 'fade')),
  -- Multiplies the clip's speed.
  rate REAL NOT NULL DEFAULT 1 CHECK (rate BETWEEN 0.001 AND 1000),
  -- The body's speed at which the feet do not slide, in metres per second. The clip then keeps up
  -- with the body.
  pace REAL CHECK (pace BETWEEN 0.001 AND 1000),
  -- How long it takes to replace another, in seconds.
  fade REAL NOT NULL DEFAULT 0.15 CHECK (fade BETWEEN 0 AND 1000),
  -- The only nodes that a gesture moves, each with its children; empty is all. @list
  nodes TEXT NOT NULL DEFAULT '',
  -- Whether each thing starts a loop at a moment of its own. @flag
  staggered INTEGER NOT NULL DEFAULT 0
) STRICT;

-- A moment of an animation, at which the event `marked` is raised.
CREATE TABLE db_mark (
  animation TEXT NOT NULL REFERENCES db_animation, -- The animation.
  -- Tells the marks of one animation apart.
  number INTEGER NOT NULL DEFAULT 1 CHECK (number BETWEEN 0 AND 1000000000),
  -- Any word, such as `footstep`. An attack waits for the `hit` of its animation.
  name TEXT NOT NULL,
  time REAL NOT NULL DEFAULT 0 CHECK (time BETWEEN 0 AND 100000), -- In seconds of the clip.
  PRIMARY KEY (animation, number)
) STRICT;

-- Something that is shown at a joint of a model, and moves with it.
CREATE TABLE db_attachment (
  key TEXT NOT NULL PRIMARY KEY, -- The attachment's name.
  model TEXT NOT NULL REFERENCES media_model, -- The model that wears it.
  joint TEXT NOT NULL, -- The name of one of that model's nodes.
  shows TEXT REFERENCES media_model, -- What is shown there; empty is the weapon in the hand.
  -- Only while this weapon is in the hand. For that weapon itself, it replaces a row with none.
  item TEXT REFERENCES db_item,
  -- Its origin along the joint's X, in metres.
  x REAL NOT NULL DEFAULT 0 CHECK (x BETWEEN -1000 AND 1000),
  -- Its origin along the joint's Y, in metres.
  y REAL NOT NULL DEFAULT 0 CHECK (y BETWEEN -1000 AND 1000),
  -- Its origin along the joint's Z, in metres.
  z REAL NOT NULL DEFAULT 0 CHECK (z BETWEEN -1000 AND 1000),
  yaw REAL NOT NULL DEFAULT 0, -- Turn about the joint's Y in degrees, applied last.
  pitch REAL NOT NULL DEFAULT 0, -- Turn about the joint's X in degrees.
  roll REAL NOT NULL DEFAULT 0 -- Turn about the joint's Z in degrees, applied first.
) STRICT;

-- Sounds whose volume is set together.
CREATE TABLE db_bus (
  key TEXT NOT NULL PRIMARY KEY, -- The bus's name.
  volume REAL NOT NULL DEFAULT 1 CHECK (volume BETWEEN 0 AND 10), -- Multiplies its sounds'.
  -- Which of the player's options multiplies that, besides the volume of all sound.
  slider TEXT NOT NULL DEFAULT 'effects' CHECK (slider IN ('effects', 'music', 'none')),
  pauses INTEGER NOT NULL DEFAULT 1 -- Whether its sounds wait while the game is paused. @flag
) STRICT;

-- How recordings are played.
CREATE TABLE db_sound (
  key TEXT NOT NULL PRIMARY KEY, -- The sound's name.
  takes TEXT NOT NULL, -- Its recordings. Each playing draws one. @list of media_recording
  -- Empty is `music` for music, `interface` for a button, and else `effects`.
  bus TEXT REFERENCES db_bus,
  -- Close by; 1 is as it was recorded.
  volume REAL NOT NULL DEFAULT 1 CHECK (volume BETWEEN 0 AND 10),
  -- What the volume falls towards with distance, before it fades away in the last tenth of the
  -- range.
  min_volume REAL NOT NULL DEFAULT 0 CHECK (min_volume BETWEEN 0 AND 10),
  -- Beyond this it is silent, in metres.
  range REAL NOT NULL DEFAULT 30 CHECK (range BETWEEN 0.01 AND 1000000),
  -- Whether it falls evenly, or halves as the distance doubles, or has no place and keeps its
  -- stereo.
  curve TEXT NOT NULL DEFAULT 'linear' CHECK (curve IN ('linear', 'inverse', 'none')),
  -- The distance at which an `inverse` curve starts to fall, in metres.
  near REAL NOT NULL DEFAULT 2 CHECK (near BETWEEN 0.01 AND 1000000),
  -- How many can sound at once. The quietest gives way to one that is no quieter.
  voices INTEGER NOT NULL DEFAULT 4 CHECK (voices BETWEEN 1 AND 128),
  pitch REAL NOT NULL DEFAULT 0 CHECK (pitch BETWEEN -48 AND 48), -- In semitones.
  -- How far each playing may stray from that either way, in semitones.
  pitch_spread REAL NOT NULL DEFAULT 0 CHECK (pitch_spread BETWEEN 0 AND 24),
  -- How much a wall dulls and quietens it; 0 is not at all.
  muffle REAL NOT NULL DEFAULT 1 CHECK (muffle BETWEEN 0 AND 1),
  -- How long it takes to come and go as a loop, in seconds; empty is 0.1, or 2 for music.
  fade REAL CHECK (fade BETWEEN 0 AND 1000)
) STRICT;

-- A flat picture in the world: a billboard, or the look of particles.
CREATE TABLE db_sprite (
  key TEXT NOT NULL PRIMARY KEY, -- The sprite's name.
  image TEXT REFERENCES media_image, -- Its picture; empty is a soft round spot.
  colour TEXT NOT NULL DEFAULT '#ffffff', -- Multiplies the picture. @colour
  width REAL NOT NULL DEFAULT 1 CHECK (width BETWEEN 0.0001 AND 100000), -- In metres.
  -- In metres; empty keeps a frame's shape.
  height REAL CHECK (height BETWEEN 0.0001 AND 100000),
  -- The part of its height that lies below its place: 0 stands on it.
  anchor REAL NOT NULL DEFAULT 0.5 CHECK (anchor BETWEEN -100 AND 100),
  -- It turns to the eye fully, or about the vertical only; stands facing +Z; lies flat; or points
  -- along its flight.
  facing TEXT NOT NULL DEFAULT 'eye'
    CHECK (facing IN ('eye', 'upright', 'fixed', 'flat', 'flight')),
  -- How far it lights what is round it, in its own colour; in metres. Empty is not at all.
  light_range REAL CHECK (light_range BETWEEN 0.01 AND 1000),
  -- The brightness of a white surface close by. A spray's fades over its life.
  light_strength REAL NOT NULL DEFAULT 1 CHECK (light_strength BETWEEN 0 AND 1000),
  -- It covers what is behind by its alpha; is solid where that is a half or more; or adds light.
  blend TEXT NOT NULL DEFAULT 'alpha' CHECK (blend IN ('alpha', 'cutout', 'additive')),
  -- Whether it ignores the level's light, as an additive one always does. @flag
  unlit INTEGER NOT NULL DEFAULT 0,
  -- It is drawn as if so much nearer to the eye, at the same size, so that what it touches does not
  -- cut it; in metres.
  nearer REAL NOT NULL DEFAULT 0 CHECK (nearer BETWEEN 0 AND 1000),
  -- How many frames lie across the picture.
  across INTEGER NOT NULL DEFAULT 1 CHECK (across BETWEEN 1 AND 256),
  down INTEGER NOT NULL DEFAULT 1 CHECK (down BETWEEN 1 AND 256), -- How many lie down it.
  -- How many of those are used, in reading order; empty is all.
  frames INTEGER CHECK (frames BETWEEN 1 AND 65536),
  -- Frames in a second. Empty shows them once in a particle's life, and is 12 for a billboard; 0
  -- gives each one frame by chance.
  frame_rate REAL CHECK (frame_rate BETWEEN 0 AND 1000)
) STRICT;

-- A kind of particle, and how it is thrown.
CREATE TABLE db_particle (
  key TEXT NOT NULL PRIMARY KEY, -- The kind's name.
  sprite TEXT NOT NULL REFERENCES db_sprite, -- How each looks.
  -- How many a spray throws, or how many of a steady stream are born in one `life`.
  count INTEGER NOT NULL DEFAULT 16 CHECK (count BETWEEN 1 AND 100000),
  life REAL NOT NULL DEFAULT 1 CHECK (life BETWEEN 0.001 AND 10000), -- The longest, in seconds.
  -- How long a spray takes to throw them all, in seconds.
  duration REAL NOT NULL DEFAULT 0 CHECK (duration BETWEEN 0 AND 10000),
  -- The fastest throw, in metres per second.
  speed REAL NOT NULL DEFAULT 1 CHECK (speed BETWEEN -10000 AND 10000),
  -- The whole angle of the cone that they are thrown in, in degrees.
  spread REAL NOT NULL DEFAULT 45 CHECK (spread BETWEEN 0 AND 360),
  -- The most that chance takes off each one's life, speed and size, as a part of them.
  variety REAL NOT NULL DEFAULT 0.3 CHECK (variety BETWEEN 0 AND 1),
  -- Downward, in metres per second squared; below 0 they rise.
  gravity REAL NOT NULL DEFAULT 0 CHECK (gravity BETWEEN -1000 AND 1000),
  drag REAL NOT NULL DEFAULT 0 CHECK (drag BETWEEN 0 AND 1000), -- How fast they slow, per second.
  -- Their drift along the level's X, in metres per second.
  wind_x REAL NOT NULL DEFAULT 0 CHECK (wind_x BETWEEN -1000 AND 1000),
  -- Their drift along the level's Y, in metres per second.
  wind_y REAL NOT NULL DEFAULT 0 CHECK (wind_y BETWEEN -1000 AND 1000),
  -- Their drift along the level's Z, in metres per second.
  wind_z REAL NOT NULL DEFAULT 0 CHECK (wind_z BETWEEN -1000 AND 1000),
  -- Of the box that they start in, along X, in metres.
  width REAL NOT NULL DEFAULT 0 CHECK (width BETWEEN 0 AND 10000),
  -- Of that box along the throw, in metres.
  height REAL NOT NULL DEFAULT 0 CHECK (height BETWEEN 0 AND 10000),
  -- Of that box along Z, in metres.
  depth REAL NOT NULL DEFAULT 0 CHECK (depth BETWEEN 0 AND 10000),
  -- Whether they fill that box round the eye, wherever that goes, as rain does. @flag
  weather INTEGER NOT NULL DEFAULT 0,
  -- Multiplies the sprite's size at birth.
  size REAL NOT NULL DEFAULT 1 CHECK (size BETWEEN 0 AND 10000),
  end_size REAL CHECK (end_size BETWEEN 0 AND 10000), -- The same at death; empty is `size`.
  colour TEXT NOT NULL DEFAULT '#ffffff', -- Multiplies the sprite's at birth. @colour
  end_colour TEXT, -- The same at death; empty is `colour`. @colour
  -- The part of its life in which each appears.
  fade_in REAL NOT NULL DEFAULT 0 CHECK (fade_in BETWEEN 0 AND 1),
  -- The part of its life in which each vanishes.
  fade_out REAL NOT NULL DEFAULT 0.5 CHECK (fade_out BETWEEN 0 AND 1),
  -- The fastest that each turns, in degrees per second, from an angle of its own. Empty keeps them
  -- upright.
  spin REAL CHECK (spin BETWEEN 0 AND 100000),
  -- Whether they move with the thing that they came from, as a mark on a door must. @flag
  sticks INTEGER NOT NULL DEFAULT 0,
  -- How many sprays there can be. One more takes the place of the oldest.
  most INTEGER NOT NULL DEFAULT 64 CHECK (most BETWEEN 1 AND 10000)
) STRICT;
