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
  -- The vertical field of view, in degrees.
  field_of_view REAL NOT NULL DEFAULT 65 CHECK (field_of_view BETWEEN 1 AND 170),
  -- Nothing nearer to the eye than this is drawn, in metres.
  near_plane REAL NOT NULL DEFAULT 0.1 CHECK (near_plane BETWEEN 0.001 AND 100),
  -- The part of a stick's travel, 0 to 0.9, that counts as rest.
  dead_zone REAL NOT NULL DEFAULT 0.15 CHECK (dead_zone BETWEEN 0 AND 0.9)
) STRICT;

-- Something that a player can ask for. Input files and bindings name these.
CREATE TABLE db_input_action (
  key TEXT NOT NULL PRIMARY KEY, -- The action's name.
  -- A `button` runs from 0 to 1 and is held from 0.5. An `angle` is absolute, in degrees. An
  -- `interface` action is a button that the frame handles and the tick never sees.
  kind TEXT NOT NULL DEFAULT 'button' CHECK (kind IN ('button', 'angle', 'interface'))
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
  -- Multiplies the control; 0 switches the binding off. For an angle it is degrees per count of
  -- mouse movement, or degrees per second of any other control.
  scale REAL NOT NULL DEFAULT 1 CHECK (scale BETWEEN -10000 AND 10000),
  PRIMARY KEY (action, control)
) STRICT;

-- A kind of character: its body, and how it moves.
CREATE TABLE db_actor (
  key TEXT NOT NULL PRIMARY KEY, -- The kind's name.
  model TEXT REFERENCES media_model, -- How other players see it: feet at the origin, facing +Z.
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
  pitch_limit REAL NOT NULL DEFAULT 88 CHECK (pitch_limit BETWEEN 0 AND 90)
) STRICT;

-- How a surface looks.
CREATE TABLE db_material (
  key TEXT NOT NULL PRIMARY KEY, -- The material's name.
  -- Multiplies the texture; an alpha below `ff` makes it see-through. @colour
  colour TEXT NOT NULL DEFAULT '#ffffff',
  -- The picture on it. Texels that are less than half opaque are holes.
  texture TEXT REFERENCES media_image,
  -- The width of one repeat of the texture on a block, in metres.
  tile_size REAL NOT NULL DEFAULT 1 CHECK (tile_size BETWEEN 0.001 AND 100000),
  -- Light that it gives off, added to the light that it reflects. @colour
  glow TEXT NOT NULL DEFAULT '#000000',
  unlit INTEGER NOT NULL DEFAULT 0, -- Whether it ignores the sun and the sky. @flag
  -- Whether the texture's alpha blends softly with what is behind, and cuts no holes. @flag
  blend INTEGER NOT NULL DEFAULT 0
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
  ambient_below TEXT NOT NULL DEFAULT '#77716a' -- Light that falls on surfaces facing down. @colour
) STRICT;
