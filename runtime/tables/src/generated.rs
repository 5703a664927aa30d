//! The engine's rows as Rust types. `scripts/generate` writes this file from `schema/`.

use crate::row::tables;
use crate::{Rows, Single, Table};
use rows::*;

tables! {
    /// The engine's fixed tables.
    FixedTables as crate::fixed::FixedTable {
        setting: Table<Setting> = 0,
        input_actions: Table<InputAction> = 1,
        bindings: Table<Binding> = 2,
        actors: Table<Actor> = 3,
        materials: Table<Material> = 4,
        skies: Table<Sky> = 5,
        levels: Table<Level> = 16,
        starts: Table<Start> = 17,
        blocks: Table<Block> = 18,
        scenery: Table<Scenery> = 19,
        images: Table<Image> = 20,
        models: Table<Model> = 21,
        game: Table<Game> = 22,
        schemas: Table<Schema> = 23,
        blobs: Table<Blob> = 24,
        files: Table<File> = 25,
        model_bakes: Table<ModelBake> = 26,
    }
}

tables! {
    /// The engine's INFORMATION tables.
    InfoTables as crate::info::InfoTable {
        clock: Single<Clock> = 6,
        counter: Single<Counter> = 7,
        progress: Single<Progress> = 8,
        bodies: Rows<Body> = 9,
        players: Rows<Player> = 10,
        inputs: Rows<Input> = 11,
        events: Rows<Event> = 12,
        pace: Single<Pace> = 13,
        view: Single<View> = 14,
        notice: Single<Notice> = 15,
    }
}

/// A type for the rows of each table, and for each of their choices.
pub mod rows {
    use crate::row::{KeyedRow, choice, row};
    use crate::{Colour, Id, Link, List, RowId};
    use glam::Vec3;
    use std::sync::Arc;

    /// `db_setting`: The game's settings. The table has one row, so its sheet needs only the columns that it changes.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Setting {
        /// Ticks in a second of game time.
        pub tick_rate: i64,
        /// The most game time that one frame may make up, in seconds at normal speed. A slower machine slows the game.
        pub max_catch_up: f32,
        /// Seconds of game time in a real second.
        pub time_scale: f32,
        /// The most frames to draw in a second; 0 sets no cap.
        pub frame_cap: i64,
        /// Whether frames wait for the display.
        pub vsync: bool,
        /// The vertical field of view, in degrees.
        pub field_of_view: f32,
        /// Nothing nearer to the eye than this is drawn, in metres.
        pub near_plane: f32,
        /// The part of a stick's travel, 0 to 0.9, that counts as rest.
        pub dead_zone: f32,
    }

    row!(Setting { tick_rate, max_catch_up, time_scale, frame_cap, vsync, field_of_view, near_plane, dead_zone } {  } { 1 => tick_rate, 2 => max_catch_up, 3 => time_scale, 4 => frame_cap, 5 => vsync, 6 => field_of_view, 7 => near_plane, 8 => dead_zone });

    /// `db_input_action`: Something that a player can ask for. Input files and bindings name these.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct InputAction {
        /// A `button` runs from 0 to 1 and is held from 0.5. An `angle` is absolute, in degrees. An `interface` action is a button that the frame handles and the tick never sees.
        pub kind: InputActionKind,
    }

    row!(InputAction { kind } {  } { 1 => kind });

    choice! {
        /// `db_input_action.kind`
        InputActionKind {
            Angle = "angle",
            Button = "button",
            Interface = "interface",
        }
    }

    /// `db_binding`: A key, button, stick or mouse movement that drives an action.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Binding {
        /// The action that is driven.
        pub action: Id<InputAction>,
        /// The control. Keys are named by their place on a US keyboard, whatever the player's layout.
        pub control: BindingControl,
        /// Multiplies the control; 0 switches the binding off. For an angle it is degrees per count of mouse movement, or degrees per second of any other control.
        pub scale: f32,
    }

    row!(Binding { action, control, scale } {  } { 0 => action, 1 => control, 2 => scale });

    impl Binding {
        pub const ACTION: Link<Binding, InputAction> = Link::new(0, 0);
    }

    choice! {
        /// `db_binding.control`
        BindingControl {
            AltLeft = "alt_left",
            AltRight = "alt_right",
            ArrowDown = "arrow_down",
            ArrowLeft = "arrow_left",
            ArrowRight = "arrow_right",
            ArrowUp = "arrow_up",
            Backquote = "backquote",
            Backslash = "backslash",
            Backspace = "backspace",
            BracketLeft = "bracket_left",
            BracketRight = "bracket_right",
            CapsLock = "caps_lock",
            Comma = "comma",
            ControlLeft = "control_left",
            ControlRight = "control_right",
            Delete = "delete",
            Digit0 = "digit_0",
            Digit1 = "digit_1",
            Digit2 = "digit_2",
            Digit3 = "digit_3",
            Digit4 = "digit_4",
            Digit5 = "digit_5",
            Digit6 = "digit_6",
            Digit7 = "digit_7",
            Digit8 = "digit_8",
            Digit9 = "digit_9",
            End = "end",
            Enter = "enter",
            Equal = "equal",
            Escape = "escape",
            F1 = "f1",
            F10 = "f10",
            F11 = "f11",
            F12 = "f12",
            F2 = "f2",
            F3 = "f3",
            F4 = "f4",
            F5 = "f5",
            F6 = "f6",
            F7 = "f7",
            F8 = "f8",
            F9 = "f9",
            Home = "home",
            Insert = "insert",
            IntlBackslash = "intl_backslash",
            KeyA = "key_a",
            KeyB = "key_b",
            KeyC = "key_c",
            KeyD = "key_d",
            KeyE = "key_e",
            KeyF = "key_f",
            KeyG = "key_g",
            KeyH = "key_h",
            KeyI = "key_i",
            KeyJ = "key_j",
            KeyK = "key_k",
            KeyL = "key_l",
            KeyM = "key_m",
            KeyN = "key_n",
            KeyO = "key_o",
            KeyP = "key_p",
            KeyQ = "key_q",
            KeyR = "key_r",
            KeyS = "key_s",
            KeyT = "key_t",
            KeyU = "key_u",
            KeyV = "key_v",
            KeyW = "key_w",
            KeyX = "key_x",
            KeyY = "key_y",
            KeyZ = "key_z",
            LeftStickDown = "left_stick_down",
            LeftStickLeft = "left_stick_left",
            LeftStickPress = "left_stick_press",
            LeftStickRight = "left_stick_right",
            LeftStickUp = "left_stick_up",
            Minus = "minus",
            MouseBack = "mouse_back",
            MouseForward = "mouse_forward",
            MouseLeft = "mouse_left",
            MouseMiddle = "mouse_middle",
            MouseRight = "mouse_right",
            MouseX = "mouse_x",
            MouseY = "mouse_y",
            Numpad0 = "numpad_0",
            Numpad1 = "numpad_1",
            Numpad2 = "numpad_2",
            Numpad3 = "numpad_3",
            Numpad4 = "numpad_4",
            Numpad5 = "numpad_5",
            Numpad6 = "numpad_6",
            Numpad7 = "numpad_7",
            Numpad8 = "numpad_8",
            Numpad9 = "numpad_9",
            NumpadAdd = "numpad_add",
            NumpadDecimal = "numpad_decimal",
            NumpadDivide = "numpad_divide",
            NumpadEnter = "numpad_enter",
            NumpadMultiply = "numpad_multiply",
            NumpadSubtract = "numpad_subtract",
            PadDown = "pad_down",
            PadEast = "pad_east",
            PadLeft = "pad_left",
            PadLeftBumper = "pad_left_bumper",
            PadLeftTrigger = "pad_left_trigger",
            PadNorth = "pad_north",
            PadRight = "pad_right",
            PadRightBumper = "pad_right_bumper",
            PadRightTrigger = "pad_right_trigger",
            PadSelect = "pad_select",
            PadSouth = "pad_south",
            PadStart = "pad_start",
            PadUp = "pad_up",
            PadWest = "pad_west",
            PageDown = "page_down",
            PageUp = "page_up",
            Pause = "pause",
            Period = "period",
            Quote = "quote",
            RightStickDown = "right_stick_down",
            RightStickLeft = "right_stick_left",
            RightStickPress = "right_stick_press",
            RightStickRight = "right_stick_right",
            RightStickUp = "right_stick_up",
            Semicolon = "semicolon",
            ShiftLeft = "shift_left",
            ShiftRight = "shift_right",
            Slash = "slash",
            Space = "space",
            Tab = "tab",
            WheelDown = "wheel_down",
            WheelUp = "wheel_up",
        }
    }

    /// `db_actor`: A kind of character: its body, and how it moves.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Actor {
        /// How other players see it: feet at the origin, facing +Z.
        pub model: Option<Id<Model>>,
        /// Of its capsule, in metres.
        pub radius: f32,
        /// Of its capsule, in metres; never less than twice the radius in effect.
        pub height: f32,
        /// Above its feet, in metres.
        pub eye_height: f32,
        /// In metres per second.
        pub walk_speed: f32,
        /// In metres per second.
        pub run_speed: f32,
        /// How fast it starts, turns and stops on the ground, in metres per second squared.
        pub acceleration: f32,
        /// How fast it steers in the air, in metres per second squared.
        pub air_acceleration: f32,
        /// In metres; 0 forbids jumping.
        pub jump_height: f32,
        /// How long before landing, or after leaving a ledge, a press still jumps, in seconds.
        pub jump_grace: f32,
        /// The fastest fall, in metres per second.
        pub fall_speed: f32,
        /// The highest step that it walks up or down, in metres.
        pub step_height: f32,
        /// How long the eye takes to follow the feet over a step, in seconds.
        pub step_smoothing: f32,
        /// The steepest ground, in degrees.
        pub max_slope: f32,
        /// How far it can look up or down, in degrees.
        pub pitch_limit: f32,
    }

    row!(Actor { model, radius, height, eye_height, walk_speed, run_speed, acceleration, air_acceleration, jump_height, jump_grace, fall_speed, step_height, step_smoothing, max_slope, pitch_limit } {  } { 1 => model, 2 => radius, 3 => height, 4 => eye_height, 5 => walk_speed, 6 => run_speed, 7 => acceleration, 8 => air_acceleration, 9 => jump_height, 10 => jump_grace, 11 => fall_speed, 12 => step_height, 13 => step_smoothing, 14 => max_slope, 15 => pitch_limit });

    impl Actor {
        pub const MODEL: Link<Actor, Model> = Link::new(1, 0);
    }

    /// `db_material`: How a surface looks.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Material {
        /// Multiplies the texture; an alpha below `ff` makes it see-through.
        pub colour: Colour,
        /// The picture on it. Texels that are less than half opaque are holes.
        pub texture: Option<Id<Image>>,
        /// The width of one repeat of the texture on a block, in metres.
        pub tile_size: f32,
        /// Light that it gives off, added to the light that it reflects.
        pub glow: Colour,
        /// Whether it ignores the sun and the sky.
        pub unlit: bool,
        /// Whether the texture's alpha blends softly with what is behind, and cuts no holes.
        pub blend: bool,
    }

    row!(Material { colour, texture, tile_size, glow, unlit, blend } {  } { 1 => colour, 2 => texture, 3 => tile_size, 4 => glow, 5 => unlit, 6 => blend });

    impl Material {
        pub const TEXTURE: Link<Material, Image> = Link::new(2, 0);
    }

    /// `db_sky`: A sky, and the light that it casts.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Sky {
        /// The colour straight up.
        pub zenith: Colour,
        /// The colour at the horizon.
        pub horizon: Colour,
        /// The colour below the horizon.
        pub ground: Colour,
        /// The colour of sunlight.
        pub sun_colour: Colour,
        /// The brightness of a white surface that faces the sun, from sunlight alone; 1 is full white.
        pub sun_strength: f32,
        /// The yaw at which a player faces the sun, in degrees.
        pub sun_yaw: f32,
        /// Its height in the sky, in degrees.
        pub sun_pitch: f32,
        /// The width of its disc in the sky, in degrees; 0 leaves only its light.
        pub sun_size: f32,
        /// Light that falls on surfaces facing up.
        pub ambient_above: Colour,
        /// Light that falls on surfaces facing down.
        pub ambient_below: Colour,
    }

    row!(Sky { zenith, horizon, ground, sun_colour, sun_strength, sun_yaw, sun_pitch, sun_size, ambient_above, ambient_below } {  } { 1 => zenith, 2 => horizon, 3 => ground, 4 => sun_colour, 5 => sun_strength, 6 => sun_yaw, 7 => sun_pitch, 8 => sun_size, 9 => ambient_above, 10 => ambient_below });

    /// `info_clock`: Game time. It is the only row that changes in a still world.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Clock {
        /// Always 1.
        pub slot: i64,
        /// How many ticks have run.
        pub tick: i64,
    }

    row!(Clock { slot, tick } {  } { 0 => slot, 1 => tick });

    impl KeyedRow for Clock {
        type Key = i64;

        fn key(&self) -> Self::Key {
            self.slot
        }
    }

    /// `info_counter`: The counter from which every row's id comes.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Counter {
        /// Always 1.
        pub slot: i64,
        /// The next id. None is ever used twice.
        pub next_id: i64,
    }

    row!(Counter { slot, next_id } {  } { 0 => slot, 1 => next_id });

    impl KeyedRow for Counter {
        type Key = i64;

        fn key(&self) -> Self::Key {
            self.slot
        }
    }

    /// `info_progress`: How far the game has come.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Progress {
        /// Always 1.
        pub slot: i64,
        /// The active level, if there is one.
        pub level: Option<Id<Level>>,
        /// Whether the game has ended.
        pub outcome: ProgressOutcome,
    }

    row!(Progress { slot, level, outcome } {  } { 0 => slot, 1 => level, 2 => outcome });

    impl KeyedRow for Progress {
        type Key = i64;

        fn key(&self) -> Self::Key {
            self.slot
        }
    }

    choice! {
        /// `info_progress.outcome`
        ProgressOutcome {
            Lost = "lost",
            Playing = "playing",
            Won = "won",
        }
    }

    /// `info_body`: A character in play.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Body {
        /// From the counter.
        pub id: RowId<Body>,
        /// What it is.
        pub actor: Id<Actor>,
        /// Where it is. It lies dormant while another level is active.
        pub level: Id<Level>,
        /// Its feet along X, in metres.
        /// Its feet along Y, in metres.
        /// Its feet along Z, in metres.
        pub position: Vec3,
        /// Its speed along X, in metres per second.
        /// Its speed along Y, in metres per second.
        /// Its speed along Z, in metres per second.
        pub velocity: Vec3,
        /// The way it faces, in degrees: 0 along -Z, 90 along -X.
        pub yaw: f32,
        /// How far it looks up, in degrees.
        pub pitch: f32,
        /// How far its eye still trails above its place after a step, in metres.
        pub eye_lag: f32,
        /// Whether it stands on ground.
        pub grounded: bool,
        /// Having walked off a ledge, it can jump before this tick.
        pub jump_allowed_until: i64,
        /// It jumps if it lands before this tick.
        pub jump_wanted_until: i64,
        /// Its feet a tick ago along X, in metres.
        /// Its feet a tick ago along Y, in metres.
        /// Its feet a tick ago along Z, in metres.
        pub last: Vec3,
        /// Its yaw a tick ago, in degrees.
        pub last_yaw: f32,
        /// Its pitch a tick ago, in degrees.
        pub last_pitch: f32,
        /// Its eye's lag a tick ago, in metres.
        pub last_eye_lag: f32,
    }

    row!(Body { id, actor, level, yaw, pitch, eye_lag, grounded, jump_allowed_until, jump_wanted_until, last_yaw, last_pitch, last_eye_lag } { position, velocity, last } { 0 => id, 1 => actor, 2 => level, 3 => position.x, 4 => position.y, 5 => position.z, 6 => velocity.x, 7 => velocity.y, 8 => velocity.z, 9 => yaw, 10 => pitch, 11 => eye_lag, 12 => grounded, 13 => jump_allowed_until, 14 => jump_wanted_until, 15 => last.x, 16 => last.y, 17 => last.z, 18 => last_yaw, 19 => last_pitch, 20 => last_eye_lag });

    impl KeyedRow for Body {
        type Key = RowId<Body>;

        fn key(&self) -> Self::Key {
            self.id
        }
    }

    impl Body {
        /// A row whose other columns have their defaults.
        pub fn new(id: RowId<Body>, actor: Id<Actor>, level: Id<Level>) -> Self {
            Self { id, actor, level, position: Vec3::new(0.0, 0.0, 0.0), velocity: Vec3::new(0.0, 0.0, 0.0), yaw: 0.0, pitch: 0.0, eye_lag: 0.0, grounded: false, jump_allowed_until: 0, jump_wanted_until: 0, last: Vec3::new(0.0, 0.0, 0.0), last_yaw: 0.0, last_pitch: 0.0, last_eye_lag: 0.0 }
        }
    }

    /// `info_player`: Someone who plays.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Player {
        /// From the counter.
        pub id: RowId<Player>,
        /// The number by which input names the player.
        pub number: i64,
        /// The character that the player steers.
        pub body: RowId<Body>,
        /// Added to the input's yaw, so that a teleport can turn the player; in degrees.
        pub yaw_offset: f32,
        /// Added to the input's pitch, in degrees.
        pub pitch_offset: f32,
    }

    row!(Player { id, number, body, yaw_offset, pitch_offset } {  } { 0 => id, 1 => number, 2 => body, 3 => yaw_offset, 4 => pitch_offset });

    impl KeyedRow for Player {
        type Key = RowId<Player>;

        fn key(&self) -> Self::Key {
            self.id
        }
    }

    impl Player {
        /// A row whose other columns have their defaults.
        pub fn new(id: RowId<Player>, number: i64, body: RowId<Body>) -> Self {
            Self { id, number, body, yaw_offset: 0.0, pitch_offset: 0.0 }
        }
    }

    /// `info_input`: The last tick's input, from which presses and releases derive. An action at 0 has no row.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Input {
        /// Whose input it was.
        pub player: RowId<Player>,
        /// The action.
        pub action: Id<InputAction>,
        /// 0 to 1 for a button; degrees for an angle.
        pub value: f32,
    }

    row!(Input { player, action, value } {  } { 0 => player, 1 => action, 2 => value });

    impl KeyedRow for Input {
        type Key = (RowId<Player>, Id<InputAction>);

        fn key(&self) -> Self::Key {
            (self.player, self.action)
        }
    }

    impl Input {
        /// A row whose other columns have their defaults.
        pub fn new(player: RowId<Player>, action: Id<InputAction>, value: f32) -> Self {
            Self { player, action, value }
        }
    }

    /// `info_event`: Something that happened within the last second.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Event {
        /// From the counter, so later events have higher ids.
        pub id: RowId<Event>,
        /// The tick in which it happened.
        pub tick: i64,
        /// What happened.
        pub kind: EventKind,
        /// The id of the row that it happened to, which may be gone by now.
        pub subject: i64,
    }

    row!(Event { id, tick, kind, subject } {  } { 0 => id, 1 => tick, 2 => kind, 3 => subject });

    impl KeyedRow for Event {
        type Key = RowId<Event>;

        fn key(&self) -> Self::Key {
            self.id
        }
    }

    impl Event {
        /// A row whose other columns have their defaults.
        pub fn new(id: RowId<Event>, tick: i64, kind: EventKind, subject: i64) -> Self {
            Self { id, tick, kind, subject }
        }
    }

    choice! {
        /// `info_event.kind`
        EventKind {
            FellOut = "fell_out",
            Joined = "joined",
            Jumped = "jumped",
            Landed = "landed",
        }
    }

    /// `info_pace`: How game time follows real time on this machine.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Pace {
        /// Always 1.
        pub slot: i64,
        /// Whether ticks have stopped.
        pub paused: bool,
        /// Seconds of game time in a real second.
        pub time_scale: f32,
    }

    row!(Pace { slot, paused, time_scale } {  } { 0 => slot, 1 => paused, 2 => time_scale });

    impl KeyedRow for Pace {
        type Key = i64;

        fn key(&self) -> Self::Key {
            self.slot
        }
    }

    /// `info_view`: What this frame shows: all that a renderer needs besides the shared rows.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct View {
        /// Always 1.
        pub slot: i64,
        /// The character whose eyes these are, which is not drawn.
        pub body: Option<RowId<Body>>,
        /// The eye along X, in metres.
        /// The eye along Y, in metres.
        /// The eye along Z, in metres.
        pub position: Vec3,
        /// The way the eye faces, in degrees.
        pub yaw: f32,
        /// How far it looks up, in degrees.
        pub pitch: f32,
        /// The frame's time: 0 is a tick ago, 1 is now.
        pub blend: f32,
    }

    row!(View { slot, body, yaw, pitch, blend } { position } { 0 => slot, 1 => body, 2 => position.x, 3 => position.y, 4 => position.z, 5 => yaw, 6 => pitch, 7 => blend });

    impl KeyedRow for View {
        type Key = i64;

        fn key(&self) -> Self::Key {
            self.slot
        }
    }

    /// `info_notice`: Words for the author, shown over the picture.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Notice {
        /// Always 1.
        pub slot: i64,
        /// The errors of the last save under `run --watch`; empty if none.
        pub text: Box<str>,
    }

    row!(Notice { slot, text } {  } { 0 => slot, 1 => text });

    impl KeyedRow for Notice {
        type Key = i64;

        fn key(&self) -> Self::Key {
            self.slot
        }
    }

    /// `init_level`: A level. A world has one active level.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Level {
        /// A new game starts in the level with the lowest. Levels with none come last; ties go by key.
        pub sequence: Option<i64>,
        /// Its sky and light.
        pub sky: Id<Sky>,
        /// The kind of actor that a joining player gets.
        pub player: Id<Actor>,
        /// Downward, in metres per second squared.
        pub gravity: f32,
        /// A player who falls below this height returns to the start, in metres.
        pub fall_limit: f32,
    }

    row!(Level { sequence, sky, player, gravity, fall_limit } {  } { 1 => sequence, 2 => sky, 3 => player, 4 => gravity, 5 => fall_limit });

    impl Level {
        pub const SKY: Link<Level, Sky> = Link::new(2, 0);
        pub const PLAYER: Link<Level, Actor> = Link::new(3, 1);
    }

    /// `init_start`: Where a player enters a level. Players take a level's starts in turn, in key order.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Start {
        /// The level that it is in.
        pub level: Id<Level>,
        /// The feet, in metres to the right.
        /// The feet, in metres up.
        /// The feet, in metres back.
        pub position: Vec3,
        /// The way the player faces, in degrees: 0 along -Z, 90 along -X.
        pub yaw: f32,
    }

    row!(Start { level, yaw } { position } { 1 => level, 2 => position.x, 3 => position.y, 4 => position.z, 5 => yaw });

    impl Start {
        pub const LEVEL: Link<Start, Level> = Link::new(1, 0);
    }

    /// `init_block`: A solid that needs no model file. Its texture keeps its size in metres, however large the block is.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Block {
        /// The level that it is in.
        pub level: Id<Level>,
        /// Its form. Before it is turned, a ramp or a flight of stairs rises towards -Z.
        pub shape: BlockShape,
        /// The middle of its base, in metres to the right.
        /// The middle of its base, in metres up.
        /// The middle of its base, in metres back.
        pub position: Vec3,
        /// Along its own X, in metres.
        pub width: f32,
        /// Along its own Y, in metres.
        pub height: f32,
        /// Along its own Z, in metres.
        pub depth: f32,
        /// Turn about Y in degrees, applied last.
        pub yaw: f32,
        /// Turn about X in degrees.
        pub pitch: f32,
        /// Turn about Z in degrees, applied first.
        pub roll: f32,
        /// How many steps stairs have; empty makes each at most 0.2 m high.
        pub steps: Option<i64>,
        /// How it looks.
        pub material: Id<Material>,
        /// Whether it is drawn.
        pub visible: bool,
        /// Whether it stops actors.
        pub solid: bool,
    }

    row!(Block { level, shape, width, height, depth, yaw, pitch, roll, steps, material, visible, solid } { position } { 1 => level, 2 => shape, 3 => position.x, 4 => position.y, 5 => position.z, 6 => width, 7 => height, 8 => depth, 9 => yaw, 10 => pitch, 11 => roll, 12 => steps, 13 => material, 14 => visible, 15 => solid });

    impl Block {
        pub const LEVEL: Link<Block, Level> = Link::new(1, 0);
        pub const MATERIAL: Link<Block, Material> = Link::new(13, 1);
    }

    choice! {
        /// `init_block.shape`
        BlockShape {
            Box = "box",
            Cylinder = "cylinder",
            Ramp = "ramp",
            Stairs = "stairs",
        }
    }

    /// `init_scenery`: A model that stands still in a level.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Scenery {
        /// The level that it is in.
        pub level: Id<Level>,
        /// What stands there.
        pub model: Id<Model>,
        /// The model's origin, in metres to the right.
        /// The model's origin, in metres up.
        /// The model's origin, in metres back.
        pub position: Vec3,
        /// Turn about Y in degrees, applied last.
        pub yaw: f32,
        /// Turn about X in degrees.
        pub pitch: f32,
        /// Turn about Z in degrees, applied first.
        pub roll: f32,
        /// Multiplies the model's size.
        pub scale: f32,
        /// Replaces all of the model's own materials.
        pub material: Option<Id<Material>>,
        /// What actors meet: its triangles, their convex hull, their bounding box, or nothing.
        pub collider: SceneryCollider,
    }

    row!(Scenery { level, model, yaw, pitch, roll, scale, material, collider } { position } { 1 => level, 2 => model, 3 => position.x, 4 => position.y, 5 => position.z, 6 => yaw, 7 => pitch, 8 => roll, 9 => scale, 10 => material, 11 => collider });

    impl Scenery {
        pub const LEVEL: Link<Scenery, Level> = Link::new(1, 0);
        pub const MODEL: Link<Scenery, Model> = Link::new(2, 1);
        pub const MATERIAL: Link<Scenery, Material> = Link::new(10, 2);
    }

    choice! {
        /// `init_scenery.collider`
        SceneryCollider {
            Box = "box",
            Convex = "convex",
            Mesh = "mesh",
            None = "none",
        }
    }

    /// `media_image`: A picture, used as a material's texture.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Image {
        /// A PNG or JPEG file, as a path inside the game's media folder, or a pattern of them.
        pub file: Box<str>,
        /// How texels are magnified: blended, or kept square as pixel art needs.
        pub filter: ImageFilter,
    }

    row!(Image { file, filter } {  } { 1 => file, 2 => filter });

    choice! {
        /// `media_image.filter`
        ImageFilter {
            Pixel = "pixel",
            Smooth = "smooth",
        }
    }

    /// `media_model`: A model file, and how to read it. Several rows may take different nodes from one file.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Model {
        /// A glTF, GLB or OBJ file, as a path inside the game's media folder, or a pattern of them.
        pub file: Box<str>,
        /// Metres per unit of the file.
        pub scale: f32,
        /// Turn about Y in degrees, applied last.
        pub yaw: f32,
        /// Turn about X in degrees; -90 stands a Z-up model upright.
        pub pitch: f32,
        /// Turn about Z in degrees, applied first.
        pub roll: f32,
        /// The only nodes to keep, each with its children; empty keeps all. `*` matches any letters.
        pub nodes: List,
        /// Nodes to leave out, each with its children. `*` matches any letters.
        pub hide: List,
        /// The clip in whose pose it stands; empty keeps the rest pose.
        pub clip: Option<Box<str>>,
        /// The moment of that clip, in seconds.
        pub clip_time: f32,
    }

    row!(Model { file, scale, yaw, pitch, roll, nodes, hide, clip, clip_time } {  } { 1 => file, 2 => scale, 3 => yaw, 4 => pitch, 5 => roll, 6 => nodes, 7 => hide, 8 => clip, 9 => clip_time });

    /// `rowcast_game`: The identity of the game, from `game.toml`.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Game {
        /// The name that players see.
        pub title: Box<str>,
        /// The version of its content.
        pub version: Box<str>,
        /// The format that it was written for.
        pub format: i64,
    }

    row!(Game { title, version, format } {  } { 1 => title, 2 => version, 3 => format });

    /// `rowcast_schema`: The game's own schema files.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Schema {
        /// The file's text.
        pub sql: Box<str>,
    }

    row!(Schema { sql } {  } { 1 => sql });

    /// `rowcast_blob`: Bytes, stored once however many rows use them.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Blob {
        /// The bytes.
        pub bytes: Arc<[u8]>,
    }

    row!(Blob { bytes } {  } { 1 => bytes });

    /// `rowcast_file`: Every media file that the game uses, as its author saved it.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct File {
        /// Its bytes.
        pub blob: Id<Blob>,
    }

    row!(File { blob } {  } { 1 => blob });

    impl File {
        pub const BLOB: Link<File, Blob> = Link::new(1, 0);
    }

    /// `rowcast_model_bake`: A model file converted to the form that the runtime loads.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct ModelBake {
        /// The model file.
        pub path: Id<File>,
        /// Its meshes, materials, nodes and clips. Images are blobs of their own.
        pub blob: Id<Blob>,
    }

    row!(ModelBake { path, blob } {  } { 0 => path, 1 => blob });

    impl ModelBake {
        pub const PATH: Link<ModelBake, File> = Link::new(0, 0);
        pub const BLOB: Link<ModelBake, Blob> = Link::new(1, 1);
    }
}
