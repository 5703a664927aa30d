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
        qualities: Table<Quality> = 5,
        layers: Table<Layer> = 6,
        insets: Table<Inset> = 7,
        skies: Table<Sky> = 8,
        groups: Table<Group> = 9,
        meetings: Table<Meeting> = 10,
        props: Table<Prop> = 11,
        items: Table<Item> = 12,
        loots: Table<Loot> = 13,
        loot_items: Table<LootItem> = 14,
        damage_types: Table<DamageType> = 15,
        weapons: Table<Weapon> = 16,
        projectiles: Table<Projectile> = 17,
        modifiers: Table<Modifier> = 18,
        effects: Table<Effect> = 19,
        resistances: Table<Resistance> = 20,
        cameras: Table<Camera> = 21,
        languages: Table<Language> = 22,
        texts: Table<Text> = 23,
        lines: Table<Line> = 24,
        replies: Table<Reply> = 25,
        tints: Table<Tint> = 26,
        screens: Table<Screen> = 27,
        styles: Table<Style> = 28,
        widgets: Table<Widget> = 29,
        factions: Table<Faction> = 30,
        attitudes: Table<Attitude> = 31,
        states: Table<State> = 32,
        behaviours: Table<Behaviour> = 33,
        transitions: Table<Transition> = 34,
        animations: Table<Animation> = 35,
        marks: Table<Mark> = 36,
        attachments: Table<Attachment> = 37,
        buses: Table<Bus> = 38,
        sounds: Table<Sound> = 39,
        sprites: Table<Sprite> = 40,
        particles: Table<Particle> = 41,
        levels: Table<Level> = 89,
        starts: Table<Start> = 90,
        blocks: Table<Block> = 91,
        scenery: Table<Scenery> = 92,
        lights: Table<Light> = 93,
        placements: Table<Placement> = 94,
        markers: Table<Marker> = 95,
        spawns: Table<Spawn> = 96,
        inventories: Table<Inventory> = 97,
        movers: Table<Mover> = 98,
        stops: Table<Stop> = 99,
        triggers: Table<Trigger> = 100,
        fields: Table<Field> = 101,
        variables: Table<Variable> = 102,
        actions: Table<Action> = 103,
        conditions: Table<Condition> = 104,
        steps: Table<Step> = 105,
        jumps: Table<Jump> = 106,
        emitters: Table<Emitter> = 107,
        cues: Table<Cue> = 108,
        images: Table<Image> = 109,
        models: Table<Model> = 110,
        fonts: Table<Font> = 111,
        recordings: Table<Recording> = 112,
        game: Table<Game> = 113,
        schemas: Table<Schema> = 114,
        scripts: Table<Script> = 115,
        blobs: Table<Blob> = 116,
        files: Table<File> = 117,
        model_bakes: Table<ModelBake> = 118,
        migrations: Table<Migration> = 119,
        renames: Table<Rename> = 120,
        copies: Table<Copy> = 121,
        nav_tiles: Table<NavTile> = 122,
        bakes: Table<Bake> = 123,
    }
}

tables! {
    /// The engine's INFORMATION tables.
    InfoTables as crate::info::InfoTable {
        clock: Single<Clock> = 42,
        counter: Single<Counter> = 43,
        progress: Single<Progress> = 44,
        bodies: Rows<Body> = 45,
        players: Rows<Player> = 46,
        seats: Rows<Seat> = 47,
        inputs: Rows<Input> = 48,
        cameras: Rows<CameraState> = 49,
        checkpoints: Rows<Checkpoint> = 50,
        inventories: Rows<InventoryState> = 51,
        hands: Rows<Hand> = 52,
        modifiers: Rows<ModifierState> = 53,
        props: Rows<PropState> = 54,
        pickups: Rows<Pickup> = 55,
        projectiles: Rows<ProjectileState> = 56,
        agents: Rows<Agent> = 57,
        movers: Rows<MoverState> = 58,
        visits: Rows<Visit> = 59,
        spawns: Rows<SpawnState> = 60,
        respawns: Rows<Respawn> = 61,
        variables: Rows<VariableState> = 62,
        actions: Rows<ActionState> = 63,
        runs: Rows<Run> = 64,
        timers: Rows<Timer> = 65,
        screens: Rows<ScreenState> = 66,
        widgets: Rows<WidgetState> = 67,
        tints: Rows<TintState> = 68,
        sayings: Rows<Saying> = 69,
        animations: Rows<AnimationState> = 70,
        sprays: Rows<Spray> = 71,
        emitters: Rows<EmitterState> = 72,
        fields: Rows<FieldState> = 73,
        music: Single<Music> = 74,
        levels: Rows<LevelState> = 75,
        events: Rows<Event> = 76,
        pace: Single<Pace> = 77,
        view: Single<View> = 78,
        display: Single<Display> = 79,
        connection: Single<Connection> = 80,
        notice: Single<Notice> = 81,
        preference: Single<Preference> = 82,
        rebindings: Rows<Rebinding> = 83,
        menus: Rows<Menu> = 84,
        focus: Single<Focus> = 85,
        scrolls: Rows<Scroll> = 86,
        slots: Rows<Slot> = 87,
        saving: Single<Saving> = 88,
    }
}

/// A type for the rows of each table, and for each of their choices.
pub mod rows {
    use crate::row::{KeyedRow, choice, row};
    use crate::{Colour, Id, Link, List, RowId};
    use glam::{Quat, Vec3};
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
        /// How the game is drawn, until the player chooses otherwise.
        pub quality: Id<Quality>,
        /// The vertical field of view, in degrees.
        pub field_of_view: f32,
        /// Nothing nearer to the eye than this is drawn, in metres.
        pub near_plane: f32,
        /// The part of a stick's travel, 0 to 0.9, that counts as rest.
        pub dead_zone: f32,
        /// The number from which a new game's random numbers derive.
        pub seed: i64,
        /// The most steps of actions that one tick runs. The rest wait for the next.
        pub action_budget: i64,
        /// The most steps that one call of a script's handler takes. A tick starts no more handlers once it has taken four times as many.
        pub script_steps: i64,
        /// The most memory that one call of a handler allocates, in bytes.
        pub script_bytes: i64,
        /// The language of a player whose own the game lacks, and of any text that is not translated.
        pub language: Id<Language>,
        /// The layer of the weapon before the player's own eyes.
        pub weapon_layer: Id<Layer>,
        /// The screen that a game in a window opens with.
        pub title_screen: Id<Screen>,
        /// Whether it does.
        pub shows_title: bool,
        /// The screen that `pause` opens.
        pub pause_screen: Id<Screen>,
        /// How many steps of path searches a tick takes before it starts no more. Other agents wait.
        pub path_budget: i64,
        /// The screen that opens when saving or loading has something to report.
        pub report_screen: Id<Screen>,
        /// How many slots the player can save to.
        pub save_slots: i64,
        /// How many slots checkpoints and changes of level take turns to save to; 0 for no autosaves.
        pub autosaves: i64,
        /// A kiosk starts over when no control has been touched for so many seconds.
        pub kiosk_idle: f32,
        /// And so many seconds after the game is won or lost.
        pub kiosk_ending: f32,
        /// How many snapshots a server sends in a second. It sends one for each tick at most.
        pub snapshot_rate: i64,
        /// How many players a server takes at once.
        pub most_players: i64,
        /// A server begins a new game so many seconds after one is won or lost; empty is never.
        pub server_ending: Option<f32>,
        /// The interface is scaled so that every picture is at least this many of its units wide.
        pub interface_width: f32,
        /// And at least this many high.
        pub interface_height: f32,
    }

    row!(Setting { tick_rate, max_catch_up, time_scale, frame_cap, vsync, quality, field_of_view, near_plane, dead_zone, seed, action_budget, script_steps, script_bytes, language, weapon_layer, title_screen, shows_title, pause_screen, path_budget, report_screen, save_slots, autosaves, kiosk_idle, kiosk_ending, snapshot_rate, most_players, server_ending, interface_width, interface_height } {  } { 1 => tick_rate, 2 => max_catch_up, 3 => time_scale, 4 => frame_cap, 5 => vsync, 6 => quality, 7 => field_of_view, 8 => near_plane, 9 => dead_zone, 10 => seed, 11 => action_budget, 12 => script_steps, 13 => script_bytes, 14 => language, 15 => weapon_layer, 16 => title_screen, 17 => shows_title, 18 => pause_screen, 19 => path_budget, 20 => report_screen, 21 => save_slots, 22 => autosaves, 23 => kiosk_idle, 24 => kiosk_ending, 25 => snapshot_rate, 26 => most_players, 27 => server_ending, 28 => interface_width, 29 => interface_height });

    impl Setting {
        pub const QUALITY: Link<Setting, Quality> = Link::new(6, 0);
        pub const LANGUAGE: Link<Setting, Language> = Link::new(14, 1);
        pub const WEAPON_LAYER: Link<Setting, Layer> = Link::new(15, 2);
        pub const TITLE_SCREEN: Link<Setting, Screen> = Link::new(16, 3);
        pub const PAUSE_SCREEN: Link<Setting, Screen> = Link::new(18, 4);
        pub const REPORT_SCREEN: Link<Setting, Screen> = Link::new(20, 5);
    }

    /// `db_input_action`: Something that a player can ask for. Input files and bindings name these.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct InputAction {
        /// A `button` runs from 0 to 1 and is held from 0.5. An `angle` is absolute, in degrees. A `position` is measured from the picture's centre, in halves of its height. An `interface` action is a button that the frame handles and the tick never sees.
        pub kind: InputActionKind,
        /// Its place in the list of controls that players can change; 0 leaves it out.
        pub number: i64,
    }

    row!(InputAction { kind, number } {  } { 1 => kind, 2 => number });

    choice! {
        /// `db_input_action.kind`
        InputActionKind {
            Angle = "angle",
            Button = "button",
            Interface = "interface",
            Position = "position",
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
        /// Multiplies the control; 0 switches the binding off. For an angle or a position it is the change per count of mouse movement, or per second of any other control.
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
        /// How others see it: feet at the origin, facing +Z. With none it is drawn as its capsule.
        pub model: Option<Id<Model>>,
        /// Replaces the model's own materials.
        pub material: Option<Id<Material>>,
        /// The layer that it is drawn in.
        pub layer: Id<Layer>,
        /// Shown at its origin, in place of a plain solid.
        pub sprite: Option<Id<Sprite>>,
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
        /// How fast it turns its feet towards a gravity field, in degrees per second.
        pub righting: f32,
        /// Its collision group; empty means `player` for a player's body and `actor` for others.
        pub collides_as: Option<Id<Group>>,
        /// In kilograms. A hit's force over this is the speed that it is knocked back at.
        pub mass: f32,
        /// The force with which it pushes props, in newtons.
        pub strength: f32,
        /// How far from its eye it can use things, in metres.
        pub reach: f32,
        /// What it starts with, and the most that it can have.
        pub health: f32,
        /// What it starts with.
        pub armour: f32,
        /// The most armour that items and steps can bring it to.
        pub max_armour: f32,
        /// Health gained in a second; below 0 it is lost.
        pub regeneration: f32,
        /// One that it always has, such as its resistances.
        pub modifier: Option<Id<Modifier>>,
        /// What it drops when it dies.
        pub loot: Option<Id<Loot>>,
        /// What it does by itself; empty stands still. It does nothing to a player's body.
        pub behaviour: Option<Id<Behaviour>>,
        /// Its side; empty is `player` for a player's body, `enemy` for an agent, and none for others.
        pub faction: Option<Id<Faction>>,
        /// How far agents hear it move faster than it walks, in metres.
        pub loudness: f32,
        /// How long it lies dead before it goes, or before its player returns, in seconds.
        pub corpse_time: f32,
        /// How many deaths put its player out of the game; empty sets no limit.
        pub lives: Option<i64>,
        /// Whether its player returns from death with the same inventory.
        pub keeps_items: bool,
    }

    row!(Actor { model, material, layer, sprite, radius, height, eye_height, walk_speed, run_speed, acceleration, air_acceleration, jump_height, jump_grace, fall_speed, step_height, step_smoothing, max_slope, pitch_limit, righting, collides_as, mass, strength, reach, health, armour, max_armour, regeneration, modifier, loot, behaviour, faction, loudness, corpse_time, lives, keeps_items } {  } { 1 => model, 2 => material, 3 => layer, 4 => sprite, 5 => radius, 6 => height, 7 => eye_height, 8 => walk_speed, 9 => run_speed, 10 => acceleration, 11 => air_acceleration, 12 => jump_height, 13 => jump_grace, 14 => fall_speed, 15 => step_height, 16 => step_smoothing, 17 => max_slope, 18 => pitch_limit, 19 => righting, 20 => collides_as, 21 => mass, 22 => strength, 23 => reach, 24 => health, 25 => armour, 26 => max_armour, 27 => regeneration, 28 => modifier, 29 => loot, 30 => behaviour, 31 => faction, 32 => loudness, 33 => corpse_time, 34 => lives, 35 => keeps_items });

    impl Actor {
        pub const MODEL: Link<Actor, Model> = Link::new(1, 0);
        pub const MATERIAL: Link<Actor, Material> = Link::new(2, 1);
        pub const LAYER: Link<Actor, Layer> = Link::new(3, 2);
        pub const SPRITE: Link<Actor, Sprite> = Link::new(4, 3);
        pub const COLLIDES_AS: Link<Actor, Group> = Link::new(20, 4);
        pub const MODIFIER: Link<Actor, Modifier> = Link::new(28, 5);
        pub const LOOT: Link<Actor, Loot> = Link::new(29, 6);
        pub const BEHAVIOUR: Link<Actor, Behaviour> = Link::new(30, 7);
        pub const FACTION: Link<Actor, Faction> = Link::new(31, 8);
    }

    /// `db_material`: How a surface looks.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Material {
        /// Multiplies the texture; an alpha below `ff` makes it see-through.
        pub colour: Colour,
        /// The picture on it.
        pub texture: Option<Id<Image>>,
        /// The width of one repeat of the texture on a block, in metres.
        pub tile_size: f32,
        /// How it answers light: not at all; evenly; with a highlight; with a glowing edge; or as glTF's metallic-roughness does, with reflections of the sky.
        pub shading: MaterialShading,
        /// What its alpha does: nothing; cuts holes; blends; or scales light that is added. `auto` blends if the colour has an alpha, and else cuts holes if the texture has.
        pub alpha: MaterialAlpha,
        /// The alpha below which `mask` cuts a hole.
        pub cutoff: f32,
        /// Whether the backs of its faces are drawn too.
        pub double_sided: bool,
        /// Light that it gives off, added to the light that it reflects. Empty is none, or white with a `glow_map`.
        pub glow: Option<Colour>,
        /// Multiplies that.
        pub glow_strength: f32,
        /// A picture that multiplies it too.
        pub glow_map: Option<Id<Image>>,
        /// The colour of `specular`'s highlight, or of `rim`'s edge.
        pub shine: Colour,
        /// How wide that highlight or edge is, or how blurred `metallic`'s reflections are.
        pub roughness: f32,
        /// For `metallic`: 1 is bare metal, and 0 anything else.
        pub metalness: f32,
        /// For `metallic`: its green multiplies the roughness, and its blue the metalness.
        pub metal_map: Option<Id<Image>>,
        /// Its red multiplies the light of the sky and of lightmaps.
        pub occlusion_map: Option<Id<Image>>,
        /// The surface's slopes, with green up as in glTF.
        pub normal_map: Option<Id<Image>>,
        /// Multiplies them; below 0 suits a map with green down.
        pub normal_strength: f32,
        /// White is high. With no `normal_map` and no `displacement`, it makes bumps.
        pub height_map: Option<Id<Image>>,
        /// From its black to its white, as a part of its width; for bumps and parallax.
        pub relief: f32,
        /// Whether the textures shift as if the surface had that depth.
        pub parallax: bool,
        /// How far the build moves blocks' and scenery's faces out where the height map is white, in metres.
        pub displacement: f32,
        /// The longest edge of the triangles that it cuts them into, in metres.
        pub displacement_step: f32,
    }

    row!(Material { colour, texture, tile_size, shading, alpha, cutoff, double_sided, glow, glow_strength, glow_map, shine, roughness, metalness, metal_map, occlusion_map, normal_map, normal_strength, height_map, relief, parallax, displacement, displacement_step } {  } { 1 => colour, 2 => texture, 3 => tile_size, 4 => shading, 5 => alpha, 6 => cutoff, 7 => double_sided, 8 => glow, 9 => glow_strength, 10 => glow_map, 11 => shine, 12 => roughness, 13 => metalness, 14 => metal_map, 15 => occlusion_map, 16 => normal_map, 17 => normal_strength, 18 => height_map, 19 => relief, 20 => parallax, 21 => displacement, 22 => displacement_step });

    impl Material {
        pub const TEXTURE: Link<Material, Image> = Link::new(2, 0);
        pub const GLOW_MAP: Link<Material, Image> = Link::new(10, 1);
        pub const METAL_MAP: Link<Material, Image> = Link::new(14, 2);
        pub const OCCLUSION_MAP: Link<Material, Image> = Link::new(15, 3);
        pub const NORMAL_MAP: Link<Material, Image> = Link::new(16, 4);
        pub const HEIGHT_MAP: Link<Material, Image> = Link::new(18, 5);
    }

    choice! {
        /// `db_material.shading`
        MaterialShading {
            Diffuse = "diffuse",
            Metallic = "metallic",
            Rim = "rim",
            Specular = "specular",
            Unlit = "unlit",
        }
    }

    choice! {
        /// `db_material.alpha`
        MaterialAlpha {
            Additive = "additive",
            Auto = "auto",
            Blend = "blend",
            Mask = "mask",
            Opaque = "opaque",
        }
    }

    /// `db_quality`: A way of drawing the game, which players choose among. It changes nothing in play.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Quality {
        /// Its place in the options' list.
        pub number: i64,
        /// Where light is worked out: at vertices; as each surface is drawn; or once for each pixel.
        pub lighting: QualityLighting,
        /// Whether a level's lightmaps are used.
        pub baked_light: bool,
        /// The side of each shadow map, in texels; 0 leaves only baked shadows.
        pub shadow_size: i64,
        /// How many maps the sun has. Each reaches three times as far as the one before.
        pub shadow_cascades: i64,
        /// How far the last reaches, in metres.
        pub shadow_distance: f32,
        /// Whether their edges take four samples.
        pub soft_shadows: bool,
        /// How many of the nearest spot lights cast shadows.
        pub spot_shadows: i64,
        /// The most that materials show of their normal and height maps.
        pub relief: QualityRelief,
        /// The most that a simpler mesh may stray from the true one, in degrees; 0 uses none.
        pub lod_error: f32,
        /// Multiplies each layer's draw distance.
        pub distance_scale: f32,
        /// What is left out: nothing; what is out of view; or what is behind walls too.
        pub culling: QualityCulling,
        /// Whether small things that stand still are merged, and their textures share atlases.
        pub batching: bool,
        /// The longest side of a texture, in texels. Larger ones are halved.
        pub texture_size: i64,
        /// Whether textures are compressed, where the device has BC or ETC2.
        pub compression: bool,
        /// The most samples of a texture that is seen at a slant. Software rasterisers take one.
        pub anisotropy: i64,
        /// How edges are smoothed: by a filter, or by four samples. `deferred` has only the filter.
        pub antialiasing: QualityAntialiasing,
        /// The world is drawn at this part of the picture's width and height. The interface is not.
        pub render_scale: f32,
        /// `check` warns of a level with more triangles than this round a start, after LOD.
        pub triangle_budget: Option<i64>,
        /// Or with more lights that reach one light's place, and are not baked.
        pub light_budget: Option<i64>,
        /// Or with more materials, each of which takes a draw.
        pub material_budget: Option<i64>,
        /// Or whose meshes, textures and lightmaps take more, in MiB.
        pub memory_budget: Option<f32>,
    }

    row!(Quality { number, lighting, baked_light, shadow_size, shadow_cascades, shadow_distance, soft_shadows, spot_shadows, relief, lod_error, distance_scale, culling, batching, texture_size, compression, anisotropy, antialiasing, render_scale, triangle_budget, light_budget, material_budget, memory_budget } {  } { 1 => number, 2 => lighting, 3 => baked_light, 4 => shadow_size, 5 => shadow_cascades, 6 => shadow_distance, 7 => soft_shadows, 8 => spot_shadows, 9 => relief, 10 => lod_error, 11 => distance_scale, 12 => culling, 13 => batching, 14 => texture_size, 15 => compression, 16 => anisotropy, 17 => antialiasing, 18 => render_scale, 19 => triangle_budget, 20 => light_budget, 21 => material_budget, 22 => memory_budget });

    choice! {
        /// `db_quality.lighting`
        QualityLighting {
            Deferred = "deferred",
            Forward = "forward",
            Vertex = "vertex",
        }
    }

    choice! {
        /// `db_quality.relief`
        QualityRelief {
            Bumps = "bumps",
            None = "none",
            Parallax = "parallax",
        }
    }

    choice! {
        /// `db_quality.culling`
        QualityCulling {
            None = "none",
            Occlusion = "occlusion",
            View = "view",
        }
    }

    choice! {
        /// `db_quality.antialiasing`
        QualityAntialiasing {
            Fxaa = "fxaa",
            Msaa = "msaa",
            None = "none",
        }
    }

    /// `db_layer`: A set of things that one camera draws.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Layer {
        /// A higher one is drawn over a lower, however far away its things are. The world is at 0.
        pub number: i64,
        /// How far its camera moves when the eye moves a metre. At 0 it is as far away as the sky.
        pub parallax: f32,
        /// Its camera's own, in degrees; empty is the game's.
        pub field_of_view: Option<f32>,
        /// Its things fade out at this distance, in metres; empty is never.
        pub draw_distance: Option<f32>,
        /// Whether they do, if they are in the world.
        pub casts_shadows: bool,
        /// Whether the sky's fog hides them.
        pub fog: bool,
        /// Whether they show outside the insets that name it.
        pub in_view: bool,
    }

    row!(Layer { number, parallax, field_of_view, draw_distance, casts_shadows, fog, in_view } {  } { 1 => number, 2 => parallax, 3 => field_of_view, 4 => draw_distance, 5 => casts_shadows, 6 => fog, 7 => in_view });

    /// `db_inset`: A second view of the level, such as a map or a mirror, which an image widget shows.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Inset {
        /// What its place and yaw are measured from: the level; the player's feet; or those and the way that the view faces.
        pub anchor: InsetAnchor,
        /// Its eye, in metres to the right.
        /// Its eye, in metres up.
        /// Its eye, in metres back.
        pub position: Vec3,
        /// The way that it faces, in degrees.
        pub yaw: f32,
        /// How far it looks up, in degrees.
        pub pitch: f32,
        /// Vertical, in degrees; empty makes it orthographic, and clear of fog.
        pub field_of_view: Option<f32>,
        /// How much an orthographic one shows from top to bottom, in metres.
        pub view_height: f32,
        /// Its width over its height.
        pub aspect: f32,
        /// Whether its left and right are swapped.
        pub mirrored: bool,
        /// What it shows; empty is all that the main view does.
        pub layers: List,
    }

    row!(Inset { anchor, yaw, pitch, field_of_view, view_height, aspect, mirrored, layers } { position } { 1 => anchor, 2 => position.x, 3 => position.y, 4 => position.z, 5 => yaw, 6 => pitch, 7 => field_of_view, 8 => view_height, 9 => aspect, 10 => mirrored, 11 => layers });

    choice! {
        /// `db_inset.anchor`
        InsetAnchor {
            Heading = "heading",
            Level = "level",
            Player = "player",
        }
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
        /// Whether sunlight casts shadows.
        pub sun_shadows: bool,
        /// A skybox in place of the three colours: a cross of 4:3, a strip of 6:1, or else a panorama.
        pub image: Option<Id<Image>>,
        /// The yaw at which a player faces its middle, in degrees.
        pub image_yaw: f32,
        /// The depth of fog that hides half of a thing, in metres; empty is no fog.
        pub fog_distance: Option<f32>,
        /// The air is clear up to here, in metres from the eye.
        pub fog_start: f32,
        /// Empty is the horizon's.
        pub fog_colour: Option<Colour>,
        /// Multiplies all light.
        pub exposure: f32,
        /// What becomes of bright light: it is cut off at white; rolls off to white and leaves the rest alone; or takes a film's curve.
        pub tone: SkyTone,
    }

    row!(Sky { zenith, horizon, ground, sun_colour, sun_strength, sun_yaw, sun_pitch, sun_size, ambient_above, ambient_below, sun_shadows, image, image_yaw, fog_distance, fog_start, fog_colour, exposure, tone } {  } { 1 => zenith, 2 => horizon, 3 => ground, 4 => sun_colour, 5 => sun_strength, 6 => sun_yaw, 7 => sun_pitch, 8 => sun_size, 9 => ambient_above, 10 => ambient_below, 11 => sun_shadows, 12 => image, 13 => image_yaw, 14 => fog_distance, 15 => fog_start, 16 => fog_colour, 17 => exposure, 18 => tone });

    impl Sky {
        pub const IMAGE: Link<Sky, Image> = Link::new(12, 0);
    }

    choice! {
        /// `db_sky.tone`
        SkyTone {
            Filmic = "filmic",
            Neutral = "neutral",
            None = "none",
        }
    }

    /// `db_group`: A collision group. A game may add 16.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Group {
    }

    row!(Group {  } {  } {  });

    /// `db_meeting`: Whether two groups meet, in either order. Groups with no row pass through each other.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Meeting {
        /// One group.
        pub first: Id<Group>,
        /// The other, which may be the same.
        pub second: Id<Group>,
        /// Whether they meet. If both orders have a row, false wins.
        pub meets: bool,
    }

    row!(Meeting { first, second, meets } {  } { 0 => first, 1 => second, 2 => meets });

    impl Meeting {
        pub const FIRST: Link<Meeting, Group> = Link::new(0, 0);
        pub const SECOND: Link<Meeting, Group> = Link::new(1, 1);
    }

    /// `db_prop`: A kind of loose object, which physics moves.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Prop {
        /// How it looks. With none it is drawn as its shape, standing on its origin.
        pub model: Option<Id<Model>>,
        /// Replaces the model's own materials.
        pub material: Option<Id<Material>>,
        /// The layer that it is drawn in.
        pub layer: Id<Layer>,
        /// Shown at its origin, in place of a plain solid.
        pub sprite: Option<Id<Sprite>>,
        /// What collides: a plain solid about the model, the model's convex hull, or its triangles.
        pub shape: PropShape,
        /// Of a plain solid along X, in metres; empty takes the model's, or 1.
        pub width: Option<f32>,
        /// Of a plain solid along Y, in metres; empty takes the model's, or the width.
        pub height: Option<f32>,
        /// Of a plain solid along Z, in metres; empty takes the model's, or the width.
        pub depth: Option<f32>,
        /// In kilograms.
        pub mass: f32,
        /// How hard it grips what it slides on; ice is near 0.
        pub friction: f32,
        /// The part of its speed that it keeps in a rebound.
        pub bounce: f32,
        /// How fast the air slows its flight, per second.
        pub drag: f32,
        /// How fast its turning slows, per second. It brings a ball to rest.
        pub spin_drag: f32,
        /// Multiplies the gravity that it feels.
        pub gravity: f32,
        /// The damage that breaks it; empty makes it unbreakable.
        pub health: Option<f32>,
        /// What it drops when it breaks.
        pub loot: Option<Id<Loot>>,
        /// Its collision group.
        pub collides_as: Id<Group>,
    }

    row!(Prop { model, material, layer, sprite, shape, width, height, depth, mass, friction, bounce, drag, spin_drag, gravity, health, loot, collides_as } {  } { 1 => model, 2 => material, 3 => layer, 4 => sprite, 5 => shape, 6 => width, 7 => height, 8 => depth, 9 => mass, 10 => friction, 11 => bounce, 12 => drag, 13 => spin_drag, 14 => gravity, 15 => health, 16 => loot, 17 => collides_as });

    impl Prop {
        pub const MODEL: Link<Prop, Model> = Link::new(1, 0);
        pub const MATERIAL: Link<Prop, Material> = Link::new(2, 1);
        pub const LAYER: Link<Prop, Layer> = Link::new(3, 2);
        pub const SPRITE: Link<Prop, Sprite> = Link::new(4, 3);
        pub const LOOT: Link<Prop, Loot> = Link::new(16, 4);
        pub const COLLIDES_AS: Link<Prop, Group> = Link::new(17, 5);
    }

    choice! {
        /// `db_prop.shape`
        PropShape {
            Box = "box",
            Convex = "convex",
            Cylinder = "cylinder",
            Mesh = "mesh",
            Sphere = "sphere",
        }
    }

    /// `db_item`: Something that can be picked up or given: a key, a weapon, ammunition, a medical kit.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Item {
        /// How it looks where it lies. With none it is drawn as a small box.
        pub model: Option<Id<Model>>,
        /// Replaces the model's own materials.
        pub material: Option<Id<Material>>,
        /// The layer that it is drawn in.
        pub layer: Id<Layer>,
        /// Shown at its origin, in place of a plain solid.
        pub sprite: Option<Id<Sprite>>,
        /// Whether it goes into the inventory. Otherwise it is used up at once, and is left lying while it would do nothing.
        pub keep: bool,
        /// How many one body can carry.
        pub most: i64,
        /// The weapon that it is.
        pub weapon: Option<Id<Weapon>>,
        /// Health that each one gives when it is got.
        pub heal: f32,
        /// Armour that each one gives when it is got.
        pub armour: f32,
        /// Holds while a kept item is carried; is applied when any other is got.
        pub modifier: Option<Id<Modifier>>,
        /// Of the ball, standing on its place, that a body must touch to take it; in metres.
        pub radius: f32,
        /// How fast it is shown turning where it lies, in degrees per second.
        pub spin: f32,
        /// Its collision group. Bodies that meet it can take it.
        pub collides_as: Id<Group>,
    }

    row!(Item { model, material, layer, sprite, keep, most, weapon, heal, armour, modifier, radius, spin, collides_as } {  } { 1 => model, 2 => material, 3 => layer, 4 => sprite, 5 => keep, 6 => most, 7 => weapon, 8 => heal, 9 => armour, 10 => modifier, 11 => radius, 12 => spin, 13 => collides_as });

    impl Item {
        pub const MODEL: Link<Item, Model> = Link::new(1, 0);
        pub const MATERIAL: Link<Item, Material> = Link::new(2, 1);
        pub const LAYER: Link<Item, Layer> = Link::new(3, 2);
        pub const SPRITE: Link<Item, Sprite> = Link::new(4, 3);
        pub const WEAPON: Link<Item, Weapon> = Link::new(7, 4);
        pub const MODIFIER: Link<Item, Modifier> = Link::new(10, 5);
        pub const COLLIDES_AS: Link<Item, Group> = Link::new(13, 6);
    }

    /// `db_loot`: A loot table: what a death or a breakage leaves behind.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Loot {
        /// How many times one of its weighted rows is drawn.
        pub draws: i64,
        /// The weight with which a draw gives nothing.
        pub nothing_weight: f32,
    }

    row!(Loot { draws, nothing_weight } {  } { 1 => draws, 2 => nothing_weight });

    /// `db_loot_item`: One thing that a loot table can drop.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct LootItem {
        /// The table.
        pub loot: Id<Loot>,
        /// What is dropped.
        pub item: Id<Item>,
        /// Its share of the draws. With 0 it is always dropped, besides what is drawn.
        pub weight: f32,
        /// The fewest that are dropped.
        pub least: i64,
        /// The most that are dropped; empty is the same as `least`.
        pub most: Option<i64>,
    }

    row!(LootItem { loot, item, weight, least, most } {  } { 0 => loot, 1 => item, 2 => weight, 3 => least, 4 => most });

    impl LootItem {
        pub const LOOT: Link<LootItem, Loot> = Link::new(0, 0);
        pub const ITEM: Link<LootItem, Item> = Link::new(1, 1);
    }

    /// `db_damage_type`: A kind of damage, which armour and resistances tell apart.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct DamageType {
        /// The part of it that armour takes in place of health, while armour lasts.
        pub absorbed: f32,
    }

    row!(DamageType { absorbed } {  } { 1 => absorbed });

    /// `db_weapon`: How a weapon attacks. An item makes it something to carry.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Weapon {
        /// How it looks in the hand: grip at the origin, pointing along +Z. Empty takes its item's.
        pub model: Option<Id<Model>>,
        /// The `weapon_1` to `weapon_9` action that draws it. It also orders the weapons.
        pub slot: Option<i64>,
        /// Whether it launches projectiles, hits along a line at once, or hits all that is in an arc.
        pub attack: WeaponAttack,
        /// What a `projectile` attack launches.
        pub projectile: Option<Id<Projectile>>,
        /// Of an `instant` or `melee` hit.
        pub damage: f32,
        /// Of an `instant` or `melee` hit.
        pub damage_type: Id<DamageType>,
        /// The push of an `instant` or `melee` hit, in newton seconds.
        pub force: f32,
        /// Applied to a body by an `instant` or `melee` hit.
        pub modifier: Option<Id<Modifier>>,
        /// In metres; empty is 500 for an `instant` attack and 2 for `melee`.
        pub range: Option<f32>,
        /// The whole angle that a `melee` attack covers, in degrees.
        pub arc: f32,
        /// How many projectiles or lines one attack sends.
        pub pellets: i64,
        /// The whole angle of the cone in which they leave, in degrees.
        pub spread: f32,
        /// The least time between attacks, in seconds.
        pub interval: f32,
        /// Whether it goes on attacking while `fire` is held.
        pub automatic: bool,
        /// What it uses up; empty needs nothing.
        pub ammo: Option<Id<Item>>,
        /// How many rounds one attack uses.
        pub ammo_per_shot: i64,
        /// The rounds that it holds, and is found with; empty never needs reloading.
        pub magazine: Option<i64>,
        /// Further rounds that come with it, each time it is got.
        pub spare_ammo: i64,
        /// In seconds.
        pub reload_time: f32,
        /// How long after a switch it is ready, in seconds.
        pub draw_time: f32,
        /// How far agents hear an attack, in metres.
        pub loudness: f32,
        /// Where it is held, in metres to the right of the eye.
        /// Where it is held, in metres above the eye.
        /// Where it is held, in metres behind the eye.
        pub grip: Vec3,
        /// How far it is shown jerking back, in metres.
        pub kick: f32,
        /// The group of an `instant` or `melee` attack.
        pub collides_as: Id<Group>,
    }

    row!(Weapon { model, slot, attack, projectile, damage, damage_type, force, modifier, range, arc, pellets, spread, interval, automatic, ammo, ammo_per_shot, magazine, spare_ammo, reload_time, draw_time, loudness, kick, collides_as } { grip } { 1 => model, 2 => slot, 3 => attack, 4 => projectile, 5 => damage, 6 => damage_type, 7 => force, 8 => modifier, 9 => range, 10 => arc, 11 => pellets, 12 => spread, 13 => interval, 14 => automatic, 15 => ammo, 16 => ammo_per_shot, 17 => magazine, 18 => spare_ammo, 19 => reload_time, 20 => draw_time, 21 => loudness, 22 => grip.x, 23 => grip.y, 24 => grip.z, 25 => kick, 26 => collides_as });

    impl Weapon {
        pub const MODEL: Link<Weapon, Model> = Link::new(1, 0);
        pub const PROJECTILE: Link<Weapon, Projectile> = Link::new(4, 1);
        pub const DAMAGE_TYPE: Link<Weapon, DamageType> = Link::new(6, 2);
        pub const MODIFIER: Link<Weapon, Modifier> = Link::new(8, 3);
        pub const AMMO: Link<Weapon, Item> = Link::new(15, 4);
        pub const COLLIDES_AS: Link<Weapon, Group> = Link::new(26, 5);
    }

    choice! {
        /// `db_weapon.attack`
        WeaponAttack {
            Instant = "instant",
            Melee = "melee",
            Projectile = "projectile",
        }
    }

    /// `db_projectile`: Something that flies until it meets something.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Projectile {
        /// How it looks, flying along +Z. With none it is drawn as its ball.
        pub model: Option<Id<Model>>,
        /// Replaces the model's own materials.
        pub material: Option<Id<Material>>,
        /// The layer that it is drawn in.
        pub layer: Id<Layer>,
        /// Shown at its origin, in place of a plain solid.
        pub sprite: Option<Id<Sprite>>,
        /// In metres per second.
        pub speed: f32,
        /// Multiplies the gravity that it feels; 0 flies straight.
        pub gravity: f32,
        /// Of its ball, in metres.
        pub radius: f32,
        /// How long it flies if it meets nothing, in seconds.
        pub lifetime: f32,
        /// To what it meets.
        pub damage: f32,
        /// Of its hit and its splash.
        pub damage_type: Id<DamageType>,
        /// Its push, at the point of contact and along its flight, in newton seconds.
        pub force: f32,
        /// Applied to each body that it or its splash hits.
        pub modifier: Option<Id<Modifier>>,
        /// How far it bursts when it hits or its time is up, in metres. Walls give cover.
        pub splash_radius: f32,
        /// At the middle of the burst, falling to 0 at its edge.
        pub splash_damage: f32,
        /// The outward push at the middle of the burst, in newton seconds.
        pub splash_force: f32,
        /// Its collision group.
        pub collides_as: Id<Group>,
    }

    row!(Projectile { model, material, layer, sprite, speed, gravity, radius, lifetime, damage, damage_type, force, modifier, splash_radius, splash_damage, splash_force, collides_as } {  } { 1 => model, 2 => material, 3 => layer, 4 => sprite, 5 => speed, 6 => gravity, 7 => radius, 8 => lifetime, 9 => damage, 10 => damage_type, 11 => force, 12 => modifier, 13 => splash_radius, 14 => splash_damage, 15 => splash_force, 16 => collides_as });

    impl Projectile {
        pub const MODEL: Link<Projectile, Model> = Link::new(1, 0);
        pub const MATERIAL: Link<Projectile, Material> = Link::new(2, 1);
        pub const LAYER: Link<Projectile, Layer> = Link::new(3, 2);
        pub const SPRITE: Link<Projectile, Sprite> = Link::new(4, 3);
        pub const DAMAGE_TYPE: Link<Projectile, DamageType> = Link::new(10, 4);
        pub const MODIFIER: Link<Projectile, Modifier> = Link::new(12, 5);
        pub const COLLIDES_AS: Link<Projectile, Group> = Link::new(16, 6);
    }

    /// `db_modifier`: A change to the stats of one body or one of its items: a slow, a power-up, a resistance.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Modifier {
        /// In seconds; empty lasts until it is dispelled, or until death.
        pub duration: Option<f32>,
        /// What applying it again does: starts its time afresh, adds to its time, adds a copy with its own time, or nothing.
        pub stacking: ModifierStacking,
        /// How many copies can stack. One more takes the place of the oldest.
        pub most: i64,
    }

    row!(Modifier { duration, stacking, most } {  } { 1 => duration, 2 => stacking, 3 => most });

    choice! {
        /// `db_modifier.stacking`
        ModifierStacking {
            Extend = "extend",
            Ignore = "ignore",
            Refresh = "refresh",
            Stack = "stack",
        }
    }

    /// `db_effect`: What a modifier does to one stat. All sums are made first, then all products.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Effect {
        /// The modifier.
        pub modifier: Id<Modifier>,
        /// The stat. The last five are those of weapons.
        pub stat: EffectStat,
        /// Added to the stat.
        pub plus: f32,
        /// Multiplies the stat.
        pub times: f32,
    }

    row!(Effect { modifier, stat, plus, times } {  } { 0 => modifier, 1 => stat, 2 => plus, 3 => times });

    impl Effect {
        pub const MODIFIER: Link<Effect, Modifier> = Link::new(0, 0);
    }

    choice! {
        /// `db_effect.stat`
        EffectStat {
            Damage = "damage",
            DamageTaken = "damage_taken",
            Force = "force",
            Gravity = "gravity",
            Interval = "interval",
            JumpHeight = "jump_height",
            MaxHealth = "max_health",
            Reach = "reach",
            Regeneration = "regeneration",
            ReloadTime = "reload_time",
            Speed = "speed",
            Spread = "spread",
            Strength = "strength",
        }
    }

    /// `db_resistance`: What a modifier does to one type of damage.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Resistance {
        /// The modifier.
        pub modifier: Id<Modifier>,
        /// The type.
        pub damage_type: Id<DamageType>,
        /// Multiplies the damage taken: 0 is immunity, and above 1 a weakness.
        pub times: f32,
    }

    row!(Resistance { modifier, damage_type, times } {  } { 0 => modifier, 1 => damage_type, 2 => times });

    impl Resistance {
        pub const MODIFIER: Link<Resistance, Modifier> = Link::new(0, 0);
        pub const DAMAGE_TYPE: Link<Resistance, DamageType> = Link::new(1, 1);
    }

    /// `db_camera`: A way of looking at a player.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Camera {
        /// From the body's eye; from behind it, turning with the player's look; from above it, at a set angle; or from a marker.
        pub kind: CameraKind,
        /// Whether far things look smaller.
        pub projection: CameraProjection,
        /// Vertical, in degrees; empty takes `db_setting`'s.
        pub field_of_view: Option<f32>,
        /// How much an orthographic picture shows from top to bottom, in metres.
        pub view_height: f32,
        /// From the body's eye, for `follow` and `overhead`; in metres. A wall brings `follow` closer.
        pub distance: f32,
        /// How far to the right of the eye `follow` looks, in metres.
        pub side: f32,
        /// How far above the eye `follow` and `overhead` look, in metres.
        pub rise: f32,
        /// How fast `follow` backs away once a wall has gone, in metres per second.
        pub recovery: f32,
        /// The way that `overhead` faces, in degrees.
        pub yaw: f32,
        /// How far `overhead` looks up, in degrees.
        pub pitch: f32,
        /// Whether `fixed` turns to keep the body in the middle, and not its marker's way.
        pub tracks: bool,
        /// Whether the game is seen from the side: left and right walk along the ground, forward and back do nothing, the body keeps to its plane, and the picture stays upright.
        pub side_on: bool,
        /// Whether the pointer is free, and the player aims and uses where it points.
        pub cursor: bool,
    }

    row!(Camera { kind, projection, field_of_view, view_height, distance, side, rise, recovery, yaw, pitch, tracks, side_on, cursor } {  } { 1 => kind, 2 => projection, 3 => field_of_view, 4 => view_height, 5 => distance, 6 => side, 7 => rise, 8 => recovery, 9 => yaw, 10 => pitch, 11 => tracks, 12 => side_on, 13 => cursor });

    choice! {
        /// `db_camera.kind`
        CameraKind {
            FirstPerson = "first_person",
            Fixed = "fixed",
            Follow = "follow",
            Overhead = "overhead",
        }
    }

    choice! {
        /// `db_camera.projection`
        CameraProjection {
            Orthographic = "orthographic",
            Perspective = "perspective",
        }
    }

    /// `db_language`: A language that players can choose.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Language {
        /// What its speakers call it.
        pub name: Box<str>,
        /// Whether its texts and screens run that way.
        pub right_to_left: bool,
        /// The font of styles that name none, and the first fallback.
        pub font: Option<Id<Font>>,
    }

    row!(Language { name, right_to_left, font } {  } { 1 => name, 2 => right_to_left, 3 => font });

    impl Language {
        pub const FONT: Link<Language, Font> = Link::new(3, 0);
    }

    /// `db_text`: Words in one language.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Text {
        /// The text's name.
        pub key: Box<str>,
        /// The language.
        pub language: Id<Language>,
        /// The words. Braces hold a parameter or a formula, as in `{count} left`.
        pub text: Box<str>,
    }

    row!(Text { key, language, text } {  } { 0 => key, 1 => language, 2 => text });

    impl Text {
        pub const LANGUAGE: Link<Text, Language> = Link::new(1, 0);
    }

    /// `db_line`: Something that is said. A line with `seconds` and no replies is a subtitle; any other waits for the player.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Line {
        /// Who says it: a key of `db_text`, or the words themselves.
        pub speaker: Box<str>,
        /// What is said, likewise. A line with none only leads on.
        pub text: Box<str>,
        /// A picture of the speaker.
        pub portrait: Option<Id<Image>>,
        /// How long a subtitle stays.
        pub seconds: Option<f32>,
        /// What follows it, unless a reply is chosen; empty is the end.
        pub next: Option<Id<Line>>,
        /// A formula that must hold for it to be said.
        pub condition: Option<Box<str>>,
        /// What is said in its place if that does not hold.
        pub otherwise: Option<Id<Line>>,
    }

    row!(Line { speaker, text, portrait, seconds, next, condition, otherwise } {  } { 1 => speaker, 2 => text, 3 => portrait, 4 => seconds, 5 => next, 6 => condition, 7 => otherwise });

    impl Line {
        pub const PORTRAIT: Link<Line, Image> = Link::new(3, 0);
        pub const NEXT: Link<Line, Line> = Link::new(5, 1);
        pub const OTHERWISE: Link<Line, Line> = Link::new(7, 2);
    }

    /// `db_reply`: An answer that a player can give to a line.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Reply {
        /// The line that it answers.
        pub line: Id<Line>,
        /// Replies are listed in this order, and then by key.
        pub number: i64,
        /// A key of `db_text`, or the words themselves.
        pub text: Box<str>,
        /// What is said then; empty is the end.
        pub next: Option<Id<Line>>,
        /// A formula that must hold for it to be offered.
        pub condition: Option<Box<str>>,
    }

    row!(Reply { line, number, text, next, condition } {  } { 1 => line, 2 => number, 3 => text, 4 => next, 5 => condition });

    impl Reply {
        pub const LINE: Link<Reply, Line> = Link::new(1, 0);
        pub const NEXT: Link<Reply, Line> = Link::new(4, 1);
    }

    /// `db_tint`: A colour or a picture over the whole view: a fade, a flash or a lasting tint.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Tint {
        /// At its strongest.
        pub colour: Colour,
        /// Stretched over the view, and multiplied by the colour.
        pub image: Option<Id<Image>>,
        /// How long it takes to come, in seconds.
        pub rise: f32,
        /// How long it then stays, in seconds; empty is until it is hidden.
        pub hold: Option<f32>,
        /// How long it takes to go, in seconds.
        pub fall: f32,
        /// It covers the screens of lower layers.
        pub layer: i64,
    }

    row!(Tint { colour, image, rise, hold, fall, layer } {  } { 1 => colour, 2 => image, 3 => rise, 4 => hold, 5 => fall, 6 => layer });

    impl Tint {
        pub const IMAGE: Link<Tint, Image> = Link::new(2, 0);
    }

    /// `db_screen`: Widgets that are shown together: a HUD, a menu, a shop.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Screen {
        /// Whether it shows before any `show` or `hide` step.
        pub shown: bool,
        /// A formula that must hold as well.
        pub condition: Option<Box<str>>,
        /// Whether it frees the pointer and takes the controls, so that its buttons work.
        pub modal: bool,
        /// Whether a modal screen stops the game's time.
        pub pauses: bool,
        /// Whether `menu_back` closes a modal screen.
        pub closes: bool,
        /// An `interface` action that opens and closes it.
        pub input: Option<Id<InputAction>>,
        /// Higher layers lie over lower ones; of modal screens in one layer, only the newest shows.
        pub layer: i64,
        /// Laid over all that is behind it.
        pub backdrop: Colour,
        /// Whether its left and right change places in a right-to-left language.
        pub mirrors: bool,
        /// Whether a kiosk has it, and the buttons that open it.
        pub in_kiosk: bool,
        /// Plays in place of the level's while it is the top modal screen.
        pub music: Option<Id<Sound>>,
    }

    row!(Screen { shown, condition, modal, pauses, closes, input, layer, backdrop, mirrors, in_kiosk, music } {  } { 1 => shown, 2 => condition, 3 => modal, 4 => pauses, 5 => closes, 6 => input, 7 => layer, 8 => backdrop, 9 => mirrors, 10 => in_kiosk, 11 => music });

    impl Screen {
        pub const INPUT: Link<Screen, InputAction> = Link::new(6, 0);
        pub const MUSIC: Link<Screen, Sound> = Link::new(11, 1);
    }

    /// `db_style`: How widgets look. Sizes are in the interface's units.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Style {
        /// Empty is the language's, or else the engine's.
        pub font: Option<Id<Font>>,
        /// Of its letters.
        pub size: f32,
        /// Whether the engine's font is bold.
        pub bold: bool,
        /// Of its letters; it multiplies a picture.
        pub colour: Colour,
        /// Of its letters' shadow.
        pub shadow: Colour,
        /// Behind all that the widget holds.
        pub fill: Colour,
        /// A picture over the fill.
        pub frame: Option<Id<Image>>,
        /// The width of a frame's edges, in its own pixels. They keep their size as its middle stretches.
        pub frame_edge: f32,
        /// The corners' radius.
        pub rounding: f32,
        /// The width of its outline.
        pub border: f32,
        /// Of that outline.
        pub border_colour: Colour,
        /// The room between its edges and what it holds.
        pub padding: f32,
        /// Of the filled part of a bar or a slider, and of a list's scroll bar.
        pub accent: Colour,
        /// Replaces `colour` under the pointer, or with the focus.
        pub hover_colour: Option<Colour>,
        /// Replaces `fill` then.
        pub hover_fill: Option<Colour>,
        /// Replaces `frame` then.
        pub hover_frame: Option<Id<Image>>,
        /// Replaces `hover_colour` while it is held down.
        pub pressed_colour: Option<Colour>,
        /// Replaces `hover_fill` then.
        pub pressed_fill: Option<Colour>,
        /// Replaces `hover_frame` then.
        pub pressed_frame: Option<Id<Image>>,
        /// Replaces `fill` in a list's chosen row.
        pub chosen_fill: Option<Colour>,
        /// Plays when a button is worked.
        pub sound: Option<Id<Sound>>,
    }

    row!(Style { font, size, bold, colour, shadow, fill, frame, frame_edge, rounding, border, border_colour, padding, accent, hover_colour, hover_fill, hover_frame, pressed_colour, pressed_fill, pressed_frame, chosen_fill, sound } {  } { 1 => font, 2 => size, 3 => bold, 4 => colour, 5 => shadow, 6 => fill, 7 => frame, 8 => frame_edge, 9 => rounding, 10 => border, 11 => border_colour, 12 => padding, 13 => accent, 14 => hover_colour, 15 => hover_fill, 16 => hover_frame, 17 => pressed_colour, 18 => pressed_fill, 19 => pressed_frame, 20 => chosen_fill, 21 => sound });

    impl Style {
        pub const FONT: Link<Style, Font> = Link::new(1, 0);
        pub const FRAME: Link<Style, Image> = Link::new(7, 1);
        pub const HOVER_FRAME: Link<Style, Image> = Link::new(16, 2);
        pub const PRESSED_FRAME: Link<Style, Image> = Link::new(19, 3);
        pub const SOUND: Link<Style, Sound> = Link::new(21, 4);
    }

    /// `db_widget`: One part of a screen. Each kind reads only some of the columns.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Widget {
        /// The screen that it lies on, if it has no parent.
        pub screen: Option<Id<Screen>>,
        /// The widget that it lies in. A list repeats its children.
        pub parent: Option<Id<Widget>>,
        /// Later widgets lie over earlier ones, or follow them in a flow. Ties go by key.
        pub number: i64,
        /// What it is.
        pub kind: WidgetKind,
        /// Empty is the style that is named as its kind is.
        pub style: Option<Id<Style>>,
        /// Its place, as a part of its parent's width or the screen's: 0 is the left.
        pub x: f32,
        /// Another widget, whose width is added while it shows.
        pub x_widget: Option<Id<Widget>>,
        /// Multiplies that width; -1 takes it away.
        pub x_times: f32,
        /// Added to its place, in units to the right.
        pub x_offset: f32,
        /// The part of its own width that lies before that place; empty is the same as `x`.
        pub x_anchor: Option<f32>,
        /// Its place, as a part of its parent's height or the screen's: 0 is the top.
        pub y: f32,
        /// Another widget, whose height is added while it shows.
        pub y_widget: Option<Id<Widget>>,
        /// Multiplies that height; -1 takes it away.
        pub y_times: f32,
        /// Added to its place, in units down.
        pub y_offset: f32,
        /// The part of its own height that lies before that place; empty is the same as `y`.
        pub y_anchor: Option<f32>,
        /// In units, added to `width_part`. With both empty it fits what it holds.
        pub width: Option<f32>,
        /// As a part of its parent's, or the screen's.
        pub width_part: Option<f32>,
        /// In units, added to `height_part`. With both empty it fits what it holds.
        pub height: Option<f32>,
        /// As a part of its parent's, or the screen's.
        pub height_part: Option<f32>,
        /// Whether its children have places of their own, or follow one another down or across.
        pub flow: WidgetFlow,
        /// The room between children that flow, or between a list's rows; in units.
        pub gap: f32,
        /// Its words: a key of `db_text`, or the words themselves, with any formulas in braces.
        pub text: Option<Box<str>>,
        /// What its texts' braces name, as in `count = carried('coin'), who = row.name`.
        pub parameters: Option<Box<str>>,
        /// Where its lines lie; empty is `centre` on a button or a bar, and else `start`.
        pub align: Option<WidgetAlign>,
        /// An image's picture.
        pub image: Option<Id<Image>>,
        /// Or the view that it shows.
        pub inset: Option<Id<Inset>>,
        /// A formula: an image's key, what a bar shows, or the cell that is changed.
        pub value: Option<Box<str>>,
        /// A formula: the value of an empty bar or slider; empty is 0.
        pub least: Option<Box<str>>,
        /// A formula: the value of a full one; empty is 1.
        pub most: Option<Box<str>>,
        /// What a slider moves by; empty is a twentieth of its range.
        pub step: Option<f64>,
        /// Whether it shows before any `show` or `hide` step.
        pub shown: bool,
        /// A formula that must hold as well.
        pub condition: Option<Box<str>>,
        /// A formula that must hold for it and its children to work; else they are dimmed.
        pub enabled: Option<Box<str>>,
        /// A formula, from 0 to 1, for it and its children.
        pub opacity: Option<Box<str>>,
        /// Words like `text`, shown when the pointer or the focus rests on it.
        pub tooltip: Option<Box<str>>,
        /// Whether it moves with the camera's aim, where a rig has that off the middle.
        pub aims: bool,
        /// A formula: a thing's id or a row with a place, over which it is shown.
        pub follows: Option<Box<str>>,
        /// How far above that place, in metres.
        pub rise: f32,
        /// It is hidden when that is further from the eye than this, in metres.
        pub range: Option<f32>,
        /// The table that a list goes over. For any other kind, a formula that gives it its `row`.
        pub source: Option<Box<str>>,
        /// A formula that must hold for a row to be listed.
        pub filter: Option<Box<str>>,
        /// Formulas by which rows are listed, as in `row.price desc, row.name`; then by key.
        pub sort: Option<Box<str>>,
        /// Of each of a list's rows, in units. Empty fits the tallest of a list's first 32, and is 64 in a grid.
        pub cell_height: Option<f32>,
        /// The least width of a grid's cells, in units; empty is `cell_height`.
        pub cell_width: Option<f32>,
        /// What a button does: fire `click` actions, or one of the interface's own commands.
        pub command: WidgetCommand,
        /// The screen for `open`.
        pub opens: Option<Id<Screen>>,
        /// A formula: what `set` puts in the cell that `value` names.
        pub becomes: Option<Box<str>>,
    }

    row!(Widget { screen, parent, number, kind, style, x, x_widget, x_times, x_offset, x_anchor, y, y_widget, y_times, y_offset, y_anchor, width, width_part, height, height_part, flow, gap, text, parameters, align, image, inset, value, least, most, step, shown, condition, enabled, opacity, tooltip, aims, follows, rise, range, source, filter, sort, cell_height, cell_width, command, opens, becomes } {  } { 1 => screen, 2 => parent, 3 => number, 4 => kind, 5 => style, 6 => x, 7 => x_widget, 8 => x_times, 9 => x_offset, 10 => x_anchor, 11 => y, 12 => y_widget, 13 => y_times, 14 => y_offset, 15 => y_anchor, 16 => width, 17 => width_part, 18 => height, 19 => height_part, 20 => flow, 21 => gap, 22 => text, 23 => parameters, 24 => align, 25 => image, 26 => inset, 27 => value, 28 => least, 29 => most, 30 => step, 31 => shown, 32 => condition, 33 => enabled, 34 => opacity, 35 => tooltip, 36 => aims, 37 => follows, 38 => rise, 39 => range, 40 => source, 41 => filter, 42 => sort, 43 => cell_height, 44 => cell_width, 45 => command, 46 => opens, 47 => becomes });

    impl Widget {
        pub const SCREEN: Link<Widget, Screen> = Link::new(1, 0);
        pub const PARENT: Link<Widget, Widget> = Link::new(2, 1);
        pub const STYLE: Link<Widget, Style> = Link::new(5, 2);
        pub const X_WIDGET: Link<Widget, Widget> = Link::new(7, 3);
        pub const Y_WIDGET: Link<Widget, Widget> = Link::new(12, 4);
        pub const IMAGE: Link<Widget, Image> = Link::new(25, 5);
        pub const INSET: Link<Widget, Inset> = Link::new(26, 6);
        pub const OPENS: Link<Widget, Screen> = Link::new(46, 7);
    }

    choice! {
        /// `db_widget.kind`
        WidgetKind {
            Bar = "bar",
            Button = "button",
            Grid = "grid",
            Image = "image",
            List = "list",
            Panel = "panel",
            Slider = "slider",
            Text = "text",
        }
    }

    choice! {
        /// `db_widget.flow`
        WidgetFlow {
            Across = "across",
            Down = "down",
            Free = "free",
        }
    }

    choice! {
        /// `db_widget.align`
        WidgetAlign {
            Centre = "centre",
            End = "end",
            Start = "start",
        }
    }

    choice! {
        /// `db_widget.command`
        WidgetCommand {
            Click = "click",
            Close = "close",
            Load = "load",
            LoadAnyway = "load_anyway",
            None = "none",
            Open = "open",
            Quit = "quit",
            Rebind = "rebind",
            Reply = "reply",
            ResetControls = "reset_controls",
            Restart = "restart",
            Save = "save",
            Set = "set",
        }
    }

    /// `db_faction`: A side that bodies are on.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Faction {
    }

    row!(Faction {  } {  } {  });

    /// `db_attitude`: What one faction's agents make of another's bodies. With no row they pay them no heed.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Attitude {
        /// Whose attitude it is.
        pub faction: Id<Faction>,
        /// Whom it is about.
        pub towards: Id<Faction>,
        /// Whether they are foes.
        pub hostile: bool,
    }

    row!(Attitude { faction, towards, hostile } {  } { 0 => faction, 1 => towards, 2 => hostile });

    impl Attitude {
        pub const FACTION: Link<Attitude, Faction> = Link::new(0, 0);
        pub const TOWARDS: Link<Attitude, Faction> = Link::new(1, 1);
    }

    /// `db_state`: Something that an agent can be doing. Any behaviour may use it.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct State {
        /// What an agent does in it.
        pub does: StateDoes,
        /// Whether it goes at its `run_speed`.
        pub runs: bool,
        /// Whether it attacks a foe on its way too.
        pub fires: bool,
        /// How near it goes to whom it chases or follows, or how far from whom it leaves; in metres.
        pub distance: f32,
        /// How long it stays at each marker of a patrol, in seconds.
        pub wait: f32,
    }

    row!(State { does, runs, fires, distance, wait } {  } { 1 => does, 2 => runs, 3 => fires, 4 => distance, 5 => wait });

    choice! {
        /// `db_state.does`
        StateDoes {
            Attack = "attack",
            Chase = "chase",
            Dead = "dead",
            Flee = "flee",
            Follow = "follow",
            Idle = "idle",
            Investigate = "investigate",
            Patrol = "patrol",
            TakeDistance = "take_distance",
        }
    }

    /// `db_behaviour`: How an agent senses and decides.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Behaviour {
        /// Its first state.
        pub start: Id<State>,
        /// The behaviour whose transitions it has too, after its own.
        pub extends: Option<Id<Behaviour>>,
        /// How far it sees, in metres.
        pub sight: f32,
        /// The whole angle that it sees, in degrees.
        pub sight_angle: f32,
        /// What the range of each noise is multiplied by; 0 is deaf.
        pub hearing: f32,
        /// How long it remembers a foe or a noise, in seconds.
        pub memory: f32,
        /// The time between its looks and decisions, in seconds.
        pub reaction: f32,
        /// The time after which it finds its path afresh, in seconds.
        pub repath: f32,
        /// In degrees per second.
        pub turn_speed: f32,
        /// The whole angle within which its aim strays, in degrees.
        pub aim_error: f32,
    }

    row!(Behaviour { start, extends, sight, sight_angle, hearing, memory, reaction, repath, turn_speed, aim_error } {  } { 1 => start, 2 => extends, 3 => sight, 4 => sight_angle, 5 => hearing, 6 => memory, 7 => reaction, 8 => repath, 9 => turn_speed, 10 => aim_error });

    impl Behaviour {
        pub const START: Link<Behaviour, State> = Link::new(1, 0);
        pub const EXTENDS: Link<Behaviour, Behaviour> = Link::new(2, 1);
    }

    /// `db_transition`: A way from one state to another. An agent takes the first that holds.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Transition {
        /// Whose it is.
        pub behaviour: Id<Behaviour>,
        /// Its place among them.
        pub number: i64,
        /// The state that it leaves; empty is any.
        pub state: Option<Id<State>>,
        /// What must hold.
        pub cause: TransitionCause,
        /// Metres for a distance, or the part of its health from 0 to 1.
        pub amount: Option<f32>,
        /// The least time in the state, in seconds.
        pub delay: f32,
        /// The state that it enters.
        pub becomes: Id<State>,
    }

    row!(Transition { behaviour, number, state, cause, amount, delay, becomes } {  } { 0 => behaviour, 1 => number, 2 => state, 3 => cause, 4 => amount, 5 => delay, 6 => becomes });

    impl Transition {
        pub const BEHAVIOUR: Link<Transition, Behaviour> = Link::new(0, 0);
        pub const STATE: Link<Transition, State> = Link::new(2, 1);
        pub const BECOMES: Link<Transition, State> = Link::new(6, 2);
    }

    choice! {
        /// `db_transition.cause`
        TransitionCause {
            Always = "always",
            Arrives = "arrives",
            Blocked = "blocked",
            Forgets = "forgets",
            Further = "further",
            HealthBelow = "health_below",
            Hears = "hears",
            InRange = "in_range",
            LosesSight = "loses_sight",
            Nearer = "nearer",
            OutOfRange = "out_of_range",
            Sees = "sees",
        }
    }

    /// `db_animation`: A clip of a model, and when it plays. Of the rows that fit, the one that fills most of `state` and `item` is taken.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Animation {
        /// The model.
        pub model: Id<Model>,
        /// Its clip.
        pub clip: Box<str>,
        /// When it plays. Those from `attack` on are gestures, which lie over the others; `played` is only for the verb `play`.
        pub during: AnimationDuring,
        /// Only for an agent in this state.
        pub state: Option<Id<State>>,
        /// Only with this weapon in the hand.
        pub item: Option<Id<Item>>,
        /// At its end it starts again, holds its last pose, or fades away. Empty holds a `jump` or a `die`, fades a gesture, and loops the others.
        pub ends: Option<AnimationEnds>,
        /// Multiplies the clip's speed.
        pub rate: f32,
        /// The body's speed at which the feet do not slide, in metres per second. The clip then keeps up with the body.
        pub pace: Option<f32>,
        /// How long it takes to replace another, in seconds.
        pub fade: f32,
        /// The only nodes that a gesture moves, each with its children; empty is all.
        pub nodes: List,
        /// Whether each thing starts a loop at a moment of its own.
        pub staggered: bool,
    }

    row!(Animation { model, clip, during, state, item, ends, rate, pace, fade, nodes, staggered } {  } { 1 => model, 2 => clip, 3 => during, 4 => state, 5 => item, 6 => ends, 7 => rate, 8 => pace, 9 => fade, 10 => nodes, 11 => staggered });

    impl Animation {
        pub const MODEL: Link<Animation, Model> = Link::new(1, 0);
        pub const STATE: Link<Animation, State> = Link::new(4, 1);
        pub const ITEM: Link<Animation, Item> = Link::new(5, 2);
    }

    choice! {
        /// `db_animation.during`
        AnimationDuring {
            Attack = "attack",
            Back = "back",
            Die = "die",
            Draw = "draw",
            Fall = "fall",
            Hurt = "hurt",
            Idle = "idle",
            Jump = "jump",
            Left = "left",
            Played = "played",
            Reload = "reload",
            Right = "right",
            Run = "run",
            Walk = "walk",
        }
    }

    choice! {
        /// `db_animation.ends`
        AnimationEnds {
            Fade = "fade",
            Hold = "hold",
            Loop = "loop",
        }
    }

    /// `db_mark`: A moment of an animation, at which the event `marked` is raised.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Mark {
        /// The animation.
        pub animation: Id<Animation>,
        /// Tells the marks of one animation apart.
        pub number: i64,
        /// Any word, such as `footstep`. An attack waits for the `hit` of its animation.
        pub name: Box<str>,
        /// In seconds of the clip.
        pub time: f32,
    }

    row!(Mark { animation, number, name, time } {  } { 0 => animation, 1 => number, 2 => name, 3 => time });

    impl Mark {
        pub const ANIMATION: Link<Mark, Animation> = Link::new(0, 0);
    }

    /// `db_attachment`: Something that is shown at a joint of a model, and moves with it.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Attachment {
        /// The model that wears it.
        pub model: Id<Model>,
        /// The name of one of that model's nodes.
        pub joint: Box<str>,
        /// What is shown there; empty is the weapon in the hand.
        pub shows: Option<Id<Model>>,
        /// Only while this weapon is in the hand. For that weapon itself, it replaces a row with none.
        pub item: Option<Id<Item>>,
        /// Its origin along the joint's X, in metres.
        /// Its origin along the joint's Y, in metres.
        /// Its origin along the joint's Z, in metres.
        pub position: Vec3,
        /// Turn about the joint's Y in degrees, applied last.
        pub yaw: f32,
        /// Turn about the joint's X in degrees.
        pub pitch: f32,
        /// Turn about the joint's Z in degrees, applied first.
        pub roll: f32,
    }

    row!(Attachment { model, joint, shows, item, yaw, pitch, roll } { position } { 1 => model, 2 => joint, 3 => shows, 4 => item, 5 => position.x, 6 => position.y, 7 => position.z, 8 => yaw, 9 => pitch, 10 => roll });

    impl Attachment {
        pub const MODEL: Link<Attachment, Model> = Link::new(1, 0);
        pub const SHOWS: Link<Attachment, Model> = Link::new(3, 1);
        pub const ITEM: Link<Attachment, Item> = Link::new(4, 2);
    }

    /// `db_bus`: Sounds whose volume is set together.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Bus {
        /// Multiplies its sounds'.
        pub volume: f32,
        /// Which of the player's options multiplies that, besides the volume of all sound.
        pub slider: BusSlider,
        /// Whether its sounds wait while the game is paused.
        pub pauses: bool,
    }

    row!(Bus { volume, slider, pauses } {  } { 1 => volume, 2 => slider, 3 => pauses });

    choice! {
        /// `db_bus.slider`
        BusSlider {
            Effects = "effects",
            Music = "music",
            None = "none",
        }
    }

    /// `db_sound`: How recordings are played.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Sound {
        /// Its recordings. Each playing draws one.
        pub takes: List,
        /// Empty is `music` for music, `interface` for a button, and else `effects`.
        pub bus: Option<Id<Bus>>,
        /// Close by; 1 is as it was recorded.
        pub volume: f32,
        /// What the volume falls towards with distance, before it fades away in the last tenth of the range.
        pub min_volume: f32,
        /// Beyond this it is silent, in metres.
        pub range: f32,
        /// Whether it falls evenly, or halves as the distance doubles, or has no place and keeps its stereo.
        pub curve: SoundCurve,
        /// The distance at which an `inverse` curve starts to fall, in metres.
        pub near: f32,
        /// How many can sound at once. The quietest gives way to one that is no quieter.
        pub voices: i64,
        /// In semitones.
        pub pitch: f32,
        /// How far each playing may stray from that either way, in semitones.
        pub pitch_spread: f32,
        /// How much a wall dulls and quietens it; 0 is not at all.
        pub muffle: f32,
        /// How long it takes to come and go as a loop, in seconds; empty is 0.1, or 2 for music.
        pub fade: Option<f32>,
    }

    row!(Sound { takes, bus, volume, min_volume, range, curve, near, voices, pitch, pitch_spread, muffle, fade } {  } { 1 => takes, 2 => bus, 3 => volume, 4 => min_volume, 5 => range, 6 => curve, 7 => near, 8 => voices, 9 => pitch, 10 => pitch_spread, 11 => muffle, 12 => fade });

    impl Sound {
        pub const BUS: Link<Sound, Bus> = Link::new(2, 0);
    }

    choice! {
        /// `db_sound.curve`
        SoundCurve {
            Inverse = "inverse",
            Linear = "linear",
            None = "none",
        }
    }

    /// `db_sprite`: A flat picture in the world: a billboard, or the look of particles.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Sprite {
        /// Its picture; empty is a soft round spot.
        pub image: Option<Id<Image>>,
        /// Multiplies the picture.
        pub colour: Colour,
        /// In metres.
        pub width: f32,
        /// In metres; empty keeps a frame's shape.
        pub height: Option<f32>,
        /// The part of its height that lies below its place: 0 stands on it.
        pub anchor: f32,
        /// It turns to the eye fully, or about the vertical only; stands facing +Z; lies flat; or points along its flight.
        pub facing: SpriteFacing,
        /// How far it lights what is round it, in its own colour; in metres. Empty is not at all.
        pub light_range: Option<f32>,
        /// The brightness of a white surface close by. A spray's fades over its life.
        pub light_strength: f32,
        /// It covers what is behind by its alpha; is solid where that is a half or more; or adds light.
        pub blend: SpriteBlend,
        /// Whether it ignores the level's light, as an additive one always does.
        pub unlit: bool,
        /// It is drawn as if so much nearer to the eye, at the same size, so that what it touches does not cut it; in metres.
        pub nearer: f32,
        /// How many frames lie across the picture.
        pub across: i64,
        /// How many lie down it.
        pub down: i64,
        /// How many of those are used, in reading order; empty is all.
        pub frames: Option<i64>,
        /// Frames in a second. Empty shows them once in a particle's life, and is 12 for a billboard; 0 gives each one frame by chance.
        pub frame_rate: Option<f32>,
    }

    row!(Sprite { image, colour, width, height, anchor, facing, light_range, light_strength, blend, unlit, nearer, across, down, frames, frame_rate } {  } { 1 => image, 2 => colour, 3 => width, 4 => height, 5 => anchor, 6 => facing, 7 => light_range, 8 => light_strength, 9 => blend, 10 => unlit, 11 => nearer, 12 => across, 13 => down, 14 => frames, 15 => frame_rate });

    impl Sprite {
        pub const IMAGE: Link<Sprite, Image> = Link::new(1, 0);
    }

    choice! {
        /// `db_sprite.facing`
        SpriteFacing {
            Eye = "eye",
            Fixed = "fixed",
            Flat = "flat",
            Flight = "flight",
            Upright = "upright",
        }
    }

    choice! {
        /// `db_sprite.blend`
        SpriteBlend {
            Additive = "additive",
            Alpha = "alpha",
            Cutout = "cutout",
        }
    }

    /// `db_particle`: A kind of particle, and how it is thrown.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Particle {
        /// How each looks.
        pub sprite: Id<Sprite>,
        /// How many a spray throws, or how many of a steady stream are born in one `life`.
        pub count: i64,
        /// The longest, in seconds.
        pub life: f32,
        /// How long a spray takes to throw them all, in seconds.
        pub duration: f32,
        /// The fastest throw, in metres per second.
        pub speed: f32,
        /// The whole angle of the cone that they are thrown in, in degrees.
        pub spread: f32,
        /// The most that chance takes off each one's life, speed and size, as a part of them.
        pub variety: f32,
        /// Downward, in metres per second squared; below 0 they rise.
        pub gravity: f32,
        /// How fast they slow, per second.
        pub drag: f32,
        /// Their drift along the level's X, in metres per second.
        /// Their drift along the level's Y, in metres per second.
        /// Their drift along the level's Z, in metres per second.
        pub wind: Vec3,
        /// Of the box that they start in, along X, in metres.
        pub width: f32,
        /// Of that box along the throw, in metres.
        pub height: f32,
        /// Of that box along Z, in metres.
        pub depth: f32,
        /// Whether they fill that box round the eye, wherever that goes, as rain does.
        pub weather: bool,
        /// Multiplies the sprite's size at birth.
        pub size: f32,
        /// The same at death; empty is `size`.
        pub end_size: Option<f32>,
        /// Multiplies the sprite's at birth.
        pub colour: Colour,
        /// The same at death; empty is `colour`.
        pub end_colour: Option<Colour>,
        /// The part of its life in which each appears.
        pub fade_in: f32,
        /// The part of its life in which each vanishes.
        pub fade_out: f32,
        /// The fastest that each turns, in degrees per second, from an angle of its own. Empty keeps them upright.
        pub spin: Option<f32>,
        /// Whether they move with the thing that they came from, as a mark on a door must.
        pub sticks: bool,
        /// How many sprays there can be. One more takes the place of the oldest.
        pub most: i64,
    }

    row!(Particle { sprite, count, life, duration, speed, spread, variety, gravity, drag, width, height, depth, weather, size, end_size, colour, end_colour, fade_in, fade_out, spin, sticks, most } { wind } { 1 => sprite, 2 => count, 3 => life, 4 => duration, 5 => speed, 6 => spread, 7 => variety, 8 => gravity, 9 => drag, 10 => wind.x, 11 => wind.y, 12 => wind.z, 13 => width, 14 => height, 15 => depth, 16 => weather, 17 => size, 18 => end_size, 19 => colour, 20 => end_colour, 21 => fade_in, 22 => fade_out, 23 => spin, 24 => sticks, 25 => most });

    impl Particle {
        pub const SPRITE: Link<Particle, Sprite> = Link::new(1, 0);
    }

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
        /// The number from which random numbers derive.
        pub seed: i64,
        /// The id of the last event that actions have seen.
        pub answered: i64,
        /// The id of the last event that scripts have seen.
        pub handled: i64,
        /// How many handlers have had their turn at the next, if a tick had no room for all.
        pub handlers_done: i64,
        /// Where the players go at the end of this tick.
        pub next_level: Option<Id<Level>>,
        /// Where they arrive; empty is the starts.
        pub next_marker: Option<Id<Marker>>,
    }

    row!(Progress { slot, level, outcome, seed, answered, handled, handlers_done, next_level, next_marker } {  } { 0 => slot, 1 => level, 2 => outcome, 3 => seed, 4 => answered, 5 => handled, 6 => handlers_done, 7 => next_level, 8 => next_marker });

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
        /// What made it.
        pub spawn: Option<Id<Spawn>>,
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
        /// The turn from Y to its own up: X of a unit quaternion.
        /// The turn from Y to its own up: Y of a unit quaternion.
        /// The turn from Y to its own up: Z of a unit quaternion.
        /// The turn from Y to its own up: W of a unit quaternion.
        pub tilt: Quat,
        /// The mover that it stands on, itself or on props.
        pub riding: Option<Id<Mover>>,
        /// How far that turned it in the last tick, in degrees.
        pub carried_yaw: f32,
        /// Whether it stands still on ground that cannot move, and costs no time.
        pub asleep: bool,
        /// What is left.
        pub health: f32,
        /// What is left.
        pub armour: f32,
        /// The tick of its death; empty while it lives.
        pub died_at: Option<i64>,
        /// Whether its player has left an online game. Nothing meets or sees it until they return.
        pub away: bool,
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
        /// Its tilt a tick ago: X of a unit quaternion.
        /// Its tilt a tick ago: Y of a unit quaternion.
        /// Its tilt a tick ago: Z of a unit quaternion.
        /// Its tilt a tick ago: W of a unit quaternion.
        pub last_tilt: Quat,
    }

    row!(Body { id, actor, level, spawn, yaw, pitch, eye_lag, grounded, jump_allowed_until, jump_wanted_until, riding, carried_yaw, asleep, health, armour, died_at, away, last_yaw, last_pitch, last_eye_lag } { position, velocity, tilt, last, last_tilt } { 0 => id, 1 => actor, 2 => level, 3 => spawn, 4 => position.x, 5 => position.y, 6 => position.z, 7 => velocity.x, 8 => velocity.y, 9 => velocity.z, 10 => yaw, 11 => pitch, 12 => eye_lag, 13 => grounded, 14 => jump_allowed_until, 15 => jump_wanted_until, 16 => tilt.x, 17 => tilt.y, 18 => tilt.z, 19 => tilt.w, 20 => riding, 21 => carried_yaw, 22 => asleep, 23 => health, 24 => armour, 25 => died_at, 26 => away, 27 => last.x, 28 => last.y, 29 => last.z, 30 => last_yaw, 31 => last_pitch, 32 => last_eye_lag, 33 => last_tilt.x, 34 => last_tilt.y, 35 => last_tilt.z, 36 => last_tilt.w });

    impl KeyedRow for Body {
        type Key = RowId<Body>;

        fn key(&self) -> Self::Key {
            self.id
        }
    }

    impl Body {
        /// A row whose other columns have their defaults.
        pub fn new(id: RowId<Body>, actor: Id<Actor>, level: Id<Level>) -> Self {
            Self { id, actor, level, spawn: None, position: Vec3::new(0.0, 0.0, 0.0), velocity: Vec3::new(0.0, 0.0, 0.0), yaw: 0.0, pitch: 0.0, eye_lag: 0.0, grounded: false, jump_allowed_until: 0, jump_wanted_until: 0, tilt: Quat::from_xyzw(0.0, 0.0, 0.0, 1.0), riding: None, carried_yaw: 0.0, asleep: false, health: 100.0, armour: 0.0, died_at: None, away: false, last: Vec3::new(0.0, 0.0, 0.0), last_yaw: 0.0, last_pitch: 0.0, last_eye_lag: 0.0, last_tilt: Quat::from_xyzw(0.0, 0.0, 0.0, 1.0) }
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
        /// What others know them by; empty for one who has never played online.
        pub name: Option<Box<str>>,
        /// How many other characters the player has killed.
        pub kills: i64,
        /// How often the player has died.
        pub deaths: i64,
        /// The camera that a step has chosen; empty is the level's.
        pub camera: Option<Id<Camera>>,
        /// Where that camera stands, if it is fixed.
        pub camera_marker: Option<Id<Marker>>,
    }

    row!(Player { id, number, body, yaw_offset, pitch_offset, name, kills, deaths, camera, camera_marker } {  } { 0 => id, 1 => number, 2 => body, 3 => yaw_offset, 4 => pitch_offset, 5 => name, 6 => kills, 7 => deaths, 8 => camera, 9 => camera_marker });

    impl KeyedRow for Player {
        type Key = RowId<Player>;

        fn key(&self) -> Self::Key {
            self.id
        }
    }

    impl Player {
        /// A row whose other columns have their defaults.
        pub fn new(id: RowId<Player>, number: i64, body: RowId<Body>) -> Self {
            Self { id, number, body, yaw_offset: 0.0, pitch_offset: 0.0, name: None, kills: 0, deaths: 0, camera: None, camera_marker: None }
        }
    }

    /// `info_seat`: Who may return to a server as a player.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Seat {
        /// The player.
        pub player: RowId<Player>,
        /// The public half of their client's secret, in hexadecimal.
        pub identity: Box<str>,
    }

    row!(Seat { player, identity } {  } { 0 => player, 1 => identity });

    impl KeyedRow for Seat {
        type Key = RowId<Player>;

        fn key(&self) -> Self::Key {
            self.player
        }
    }

    impl Seat {
        /// A row whose other columns have their defaults.
        pub fn new(player: RowId<Player>, identity: Box<str>) -> Self {
            Self { player, identity }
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
        /// In the units of the action's kind.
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

    /// `info_camera`: What a player's camera has found.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct CameraState {
        /// Whose it is.
        pub player: RowId<Player>,
        /// How far a `follow` camera is behind, in metres.
        pub boom: f32,
        /// The same a tick ago.
        pub last_boom: f32,
        /// Where the ray through the cursor, or the middle of the picture, ends along X, in metres.
        /// Where the ray through the cursor, or the middle of the picture, ends along Y, in metres.
        /// Where the ray through the cursor, or the middle of the picture, ends along Z, in metres.
        pub position: Vec3,
        /// Whether the ray ends on something.
        pub meets: bool,
        /// The id of the body or the prop that it ends on.
        pub target: Option<i64>,
    }

    row!(CameraState { player, boom, last_boom, meets, target } { position } { 0 => player, 1 => boom, 2 => last_boom, 3 => position.x, 4 => position.y, 5 => position.z, 6 => meets, 7 => target });

    impl KeyedRow for CameraState {
        type Key = RowId<Player>;

        fn key(&self) -> Self::Key {
            self.player
        }
    }

    impl CameraState {
        /// A row whose other columns have their defaults.
        pub fn new(player: RowId<Player>) -> Self {
            Self { player, boom: 0.0, last_boom: 0.0, position: Vec3::new(0.0, 0.0, 0.0), meets: false, target: None }
        }
    }

    /// `info_checkpoint`: Where a player returns to in a level, after a death or a fall.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Checkpoint {
        /// The player.
        pub player: RowId<Player>,
        /// The level.
        pub level: Id<Level>,
        /// The feet along X, in metres.
        /// The feet along Y, in metres.
        /// The feet along Z, in metres.
        pub position: Vec3,
        /// The way the player faces, in degrees.
        pub yaw: f32,
        /// The last in which a step set it.
        pub tick: i64,
    }

    row!(Checkpoint { player, level, yaw, tick } { position } { 0 => player, 1 => level, 2 => position.x, 3 => position.y, 4 => position.z, 5 => yaw, 6 => tick });

    impl KeyedRow for Checkpoint {
        type Key = (RowId<Player>, Id<Level>);

        fn key(&self) -> Self::Key {
            (self.player, self.level)
        }
    }

    impl Checkpoint {
        /// A row whose other columns have their defaults.
        pub fn new(player: RowId<Player>, level: Id<Level>) -> Self {
            Self { player, level, position: Vec3::new(0.0, 0.0, 0.0), yaw: 0.0, tick: 0 }
        }
    }

    /// `info_inventory`: What a body carries.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct InventoryState {
        /// The carrier.
        pub body: RowId<Body>,
        /// The item.
        pub item: Id<Item>,
        /// How many.
        pub count: i64,
        /// The rounds in a weapon's magazine.
        pub loaded: i64,
        /// The tick before which a weapon cannot attack again.
        pub ready_at: i64,
    }

    row!(InventoryState { body, item, count, loaded, ready_at } {  } { 0 => body, 1 => item, 2 => count, 3 => loaded, 4 => ready_at });

    impl KeyedRow for InventoryState {
        type Key = (RowId<Body>, Id<Item>);

        fn key(&self) -> Self::Key {
            (self.body, self.item)
        }
    }

    impl InventoryState {
        /// A row whose other columns have their defaults.
        pub fn new(body: RowId<Body>, item: Id<Item>) -> Self {
            Self { body, item, count: 1, loaded: 0, ready_at: 0 }
        }
    }

    /// `info_hand`: The weapon that a body holds.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Hand {
        /// The holder.
        pub body: RowId<Body>,
        /// The weapon.
        pub item: Id<Item>,
        /// What it began last.
        pub doing: HandDoing,
        /// The tick in which that began.
        pub since: i64,
        /// The tick in which that ends.
        pub until: i64,
        /// The part of a tick by which the last attack really ends before then.
        pub early: f32,
        /// The tick in which an attack that waits for its animation's `hit` is made.
        pub strikes_at: Option<i64>,
        /// Whether a press of `fire` waits for that.
        pub queued: bool,
    }

    row!(Hand { body, item, doing, since, until, early, strikes_at, queued } {  } { 0 => body, 1 => item, 2 => doing, 3 => since, 4 => until, 5 => early, 6 => strikes_at, 7 => queued });

    impl KeyedRow for Hand {
        type Key = RowId<Body>;

        fn key(&self) -> Self::Key {
            self.body
        }
    }

    impl Hand {
        /// A row whose other columns have their defaults.
        pub fn new(body: RowId<Body>, item: Id<Item>) -> Self {
            Self { body, item, doing: HandDoing::Drawing, since: 0, until: 0, early: 0.0, strikes_at: None, queued: false }
        }
    }

    choice! {
        /// `info_hand.doing`
        HandDoing {
            Attacking = "attacking",
            Drawing = "drawing",
            Reloading = "reloading",
            Resting = "resting",
        }
    }

    /// `info_modifier`: A modifier that has been applied.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct ModifierState {
        /// Whom it is on.
        pub body: RowId<Body>,
        /// From the counter.
        pub id: i64,
        /// What it is.
        pub modifier: Id<Modifier>,
        /// The one item of theirs that it is on.
        pub item: Option<Id<Item>>,
        /// The tick in which it ends; empty if it does not.
        pub until: Option<i64>,
        /// The id of the body that applied it.
        pub source: Option<i64>,
    }

    row!(ModifierState { body, id, modifier, item, until, source } {  } { 0 => body, 1 => id, 2 => modifier, 3 => item, 4 => until, 5 => source });

    impl KeyedRow for ModifierState {
        type Key = (RowId<Body>, i64);

        fn key(&self) -> Self::Key {
            (self.body, self.id)
        }
    }

    impl ModifierState {
        /// A row whose other columns have their defaults.
        pub fn new(body: RowId<Body>, id: i64, modifier: Id<Modifier>) -> Self {
            Self { body, id, modifier, item: None, until: None, source: None }
        }
    }

    /// `info_prop`: A prop in play.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct PropState {
        /// From the counter.
        pub id: RowId<PropState>,
        /// What it is.
        pub prop: Id<Prop>,
        /// Where it is. It lies dormant while another level is active.
        pub level: Id<Level>,
        /// What made it.
        pub spawn: Option<Id<Spawn>>,
        /// Its origin along X, in metres.
        /// Its origin along Y, in metres.
        /// Its origin along Z, in metres.
        pub position: Vec3,
        /// Its turn: X of a unit quaternion.
        /// Its turn: Y of a unit quaternion.
        /// Its turn: Z of a unit quaternion.
        /// Its turn: W of a unit quaternion.
        pub rotation: Quat,
        /// Its speed along X, in metres per second.
        /// Its speed along Y, in metres per second.
        /// Its speed along Z, in metres per second.
        pub velocity: Vec3,
        /// How fast it turns about X, in degrees per second.
        /// How fast it turns about Y, in degrees per second.
        /// How fast it turns about Z, in degrees per second.
        pub spin: Vec3,
        /// Whether it is at rest, and costs no time.
        pub asleep: bool,
        /// The damage that it has taken.
        pub damage: f32,
        /// Its origin a tick ago along X, in metres.
        /// Its origin a tick ago along Y, in metres.
        /// Its origin a tick ago along Z, in metres.
        pub last: Vec3,
        /// Its turn a tick ago: X of a unit quaternion.
        /// Its turn a tick ago: Y of a unit quaternion.
        /// Its turn a tick ago: Z of a unit quaternion.
        /// Its turn a tick ago: W of a unit quaternion.
        pub last_rotation: Quat,
    }

    row!(PropState { id, prop, level, spawn, asleep, damage } { position, rotation, velocity, spin, last, last_rotation } { 0 => id, 1 => prop, 2 => level, 3 => spawn, 4 => position.x, 5 => position.y, 6 => position.z, 7 => rotation.x, 8 => rotation.y, 9 => rotation.z, 10 => rotation.w, 11 => velocity.x, 12 => velocity.y, 13 => velocity.z, 14 => spin.x, 15 => spin.y, 16 => spin.z, 17 => asleep, 18 => damage, 19 => last.x, 20 => last.y, 21 => last.z, 22 => last_rotation.x, 23 => last_rotation.y, 24 => last_rotation.z, 25 => last_rotation.w });

    impl KeyedRow for PropState {
        type Key = RowId<PropState>;

        fn key(&self) -> Self::Key {
            self.id
        }
    }

    impl PropState {
        /// A row whose other columns have their defaults.
        pub fn new(id: RowId<PropState>, prop: Id<Prop>, level: Id<Level>) -> Self {
            Self { id, prop, level, spawn: None, position: Vec3::new(0.0, 0.0, 0.0), rotation: Quat::from_xyzw(0.0, 0.0, 0.0, 1.0), velocity: Vec3::new(0.0, 0.0, 0.0), spin: Vec3::new(0.0, 0.0, 0.0), asleep: false, damage: 0.0, last: Vec3::new(0.0, 0.0, 0.0), last_rotation: Quat::from_xyzw(0.0, 0.0, 0.0, 1.0) }
        }
    }

    /// `info_pickup`: Items that lie in a level.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Pickup {
        /// From the counter.
        pub id: RowId<Pickup>,
        /// What they are.
        pub item: Id<Item>,
        /// Where it is. It lies dormant while another level is active.
        pub level: Id<Level>,
        /// What made it.
        pub spawn: Option<Id<Spawn>>,
        /// How many.
        pub count: i64,
        /// Its place along X, in metres.
        /// Its place along Y, in metres.
        /// Its place along Z, in metres.
        pub position: Vec3,
        /// Its turn about Y, in degrees.
        pub yaw: f32,
        /// Whether what it lies on has been looked for.
        pub settled: bool,
        /// The mover that it lies on.
        pub riding: Option<Id<Mover>>,
    }

    row!(Pickup { id, item, level, spawn, count, yaw, settled, riding } { position } { 0 => id, 1 => item, 2 => level, 3 => spawn, 4 => count, 5 => position.x, 6 => position.y, 7 => position.z, 8 => yaw, 9 => settled, 10 => riding });

    impl KeyedRow for Pickup {
        type Key = RowId<Pickup>;

        fn key(&self) -> Self::Key {
            self.id
        }
    }

    impl Pickup {
        /// A row whose other columns have their defaults.
        pub fn new(id: RowId<Pickup>, item: Id<Item>, level: Id<Level>) -> Self {
            Self { id, item, level, spawn: None, count: 1, position: Vec3::new(0.0, 0.0, 0.0), yaw: 0.0, settled: false, riding: None }
        }
    }

    /// `info_projectile`: A projectile in flight.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct ProjectileState {
        /// From the counter.
        pub id: RowId<ProjectileState>,
        /// What it is.
        pub projectile: Id<Projectile>,
        /// Where it is. It lies dormant while another level is active.
        pub level: Id<Level>,
        /// Its place along X, in metres.
        /// Its place along Y, in metres.
        /// Its place along Z, in metres.
        pub position: Vec3,
        /// Its speed along X, in metres per second.
        /// Its speed along Y, in metres per second.
        /// Its speed along Z, in metres per second.
        pub velocity: Vec3,
        /// Its place a tick ago along X, in metres.
        /// Its place a tick ago along Y, in metres.
        /// Its place a tick ago along Z, in metres.
        pub last: Vec3,
        /// The tick in which its time is up.
        pub until: i64,
        /// The id of the body that launched it, which it passes through.
        pub shooter: Option<i64>,
        /// The weapon that launched it.
        pub item: Option<Id<Item>>,
        /// Multiplies its damage, for the shooter's modifiers.
        pub power: f32,
        /// Multiplies its force, likewise.
        pub punch: f32,
    }

    row!(ProjectileState { id, projectile, level, until, shooter, item, power, punch } { position, velocity, last } { 0 => id, 1 => projectile, 2 => level, 3 => position.x, 4 => position.y, 5 => position.z, 6 => velocity.x, 7 => velocity.y, 8 => velocity.z, 9 => last.x, 10 => last.y, 11 => last.z, 12 => until, 13 => shooter, 14 => item, 15 => power, 16 => punch });

    impl KeyedRow for ProjectileState {
        type Key = RowId<ProjectileState>;

        fn key(&self) -> Self::Key {
            self.id
        }
    }

    impl ProjectileState {
        /// A row whose other columns have their defaults.
        pub fn new(id: RowId<ProjectileState>, projectile: Id<Projectile>, level: Id<Level>) -> Self {
            Self { id, projectile, level, position: Vec3::new(0.0, 0.0, 0.0), velocity: Vec3::new(0.0, 0.0, 0.0), last: Vec3::new(0.0, 0.0, 0.0), until: 0, shooter: None, item: None, power: 1.0, punch: 1.0 }
        }
    }

    /// `info_agent`: The mind of a body that has a behaviour.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Agent {
        /// The body.
        pub body: RowId<Body>,
        /// What it is doing.
        pub state: Id<State>,
        /// The tick in which it began to.
        pub since: i64,
        /// The id of the body that it has seen or heard.
        pub foe: Option<i64>,
        /// Whether it saw that at its last look.
        pub sees: bool,
        /// The tick in which it last saw or heard anything; empty once it forgets.
        pub known_at: Option<i64>,
        /// Where that was along X, in metres.
        /// Where that was along Y, in metres.
        /// Where that was along Z, in metres.
        pub known: Vec3,
        /// Which marker of its route it is bound for, from 0.
        pub stop: i64,
        /// The tick in which it leaves that.
        pub waits_until: i64,
        /// How it stands with its goal: it has none, is on its way, is there, or can find no way.
        pub errand: AgentErrand,
        /// Its goal along X, in metres.
        /// Its goal along Y, in metres.
        /// Its goal along Z, in metres.
        pub goal: Vec3,
        /// The tick in which it next finds its path.
        pub repath_at: i64,
        /// The next turn of its path along X, in metres.
        /// The next turn of its path along Y, in metres.
        /// The next turn of its path along Z, in metres.
        pub way: Vec3,
        /// How it gets there; empty if it has no path.
        pub way_by: Option<AgentWayBy>,
        /// The turn after that along X, in metres.
        /// The turn after that along Y, in metres.
        /// The turn after that along Z, in metres.
        pub beyond: Vec3,
        /// How it gets there; empty if the path ends before, or must be found again.
        pub beyond_by: Option<AgentBeyondBy>,
    }

    row!(Agent { body, state, since, foe, sees, known_at, stop, waits_until, errand, repath_at, way_by, beyond_by } { known, goal, way, beyond } { 0 => body, 1 => state, 2 => since, 3 => foe, 4 => sees, 5 => known_at, 6 => known.x, 7 => known.y, 8 => known.z, 9 => stop, 10 => waits_until, 11 => errand, 12 => goal.x, 13 => goal.y, 14 => goal.z, 15 => repath_at, 16 => way.x, 17 => way.y, 18 => way.z, 19 => way_by, 20 => beyond.x, 21 => beyond.y, 22 => beyond.z, 23 => beyond_by });

    impl KeyedRow for Agent {
        type Key = RowId<Body>;

        fn key(&self) -> Self::Key {
            self.body
        }
    }

    impl Agent {
        /// A row whose other columns have their defaults.
        pub fn new(body: RowId<Body>, state: Id<State>) -> Self {
            Self { body, state, since: 0, foe: None, sees: false, known_at: None, known: Vec3::new(0.0, 0.0, 0.0), stop: 0, waits_until: 0, errand: AgentErrand::None, goal: Vec3::new(0.0, 0.0, 0.0), repath_at: 0, way: Vec3::new(0.0, 0.0, 0.0), way_by: None, beyond: Vec3::new(0.0, 0.0, 0.0), beyond_by: None }
        }
    }

    choice! {
        /// `info_agent.errand`
        AgentErrand {
            Blocked = "blocked",
            Going = "going",
            None = "none",
            There = "there",
        }
    }

    choice! {
        /// `info_agent.way_by`
        AgentWayBy {
            Jump = "jump",
            Ride = "ride",
            Walk = "walk",
        }
    }

    choice! {
        /// `info_agent.beyond_by`
        AgentBeyondBy {
            Jump = "jump",
            Ride = "ride",
            Walk = "walk",
        }
    }

    /// `info_mover`: A mover that has been started, locked or unlocked. One with no row rests at stop 0.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct MoverState {
        /// The mover.
        pub mover: Id<Mover>,
        /// How far along its path it is, in stops.
        pub place: f32,
        /// The same a tick ago.
        pub last_place: f32,
        /// The stop that it is making for; empty while it rests.
        pub goal: Option<i64>,
        /// Whether its `trip` takes it further from there.
        pub goes_on: bool,
        /// The tick before which it does not move.
        pub waits_until: i64,
        /// Whether it has moved since it last rested.
        pub is_under_way: bool,
        /// The tick since which something has stopped it; empty if nothing does.
        pub blocked_at: Option<i64>,
        /// Whether a rider waits for it to start.
        pub boarded: bool,
        /// True once a step has locked it, even against its key; false once it is unlocked; empty while its `lock` decides.
        pub locked: Option<bool>,
    }

    row!(MoverState { mover, place, last_place, goal, goes_on, waits_until, is_under_way, blocked_at, boarded, locked } {  } { 0 => mover, 1 => place, 2 => last_place, 3 => goal, 4 => goes_on, 5 => waits_until, 6 => is_under_way, 7 => blocked_at, 8 => boarded, 9 => locked });

    impl KeyedRow for MoverState {
        type Key = Id<Mover>;

        fn key(&self) -> Self::Key {
            self.mover
        }
    }

    impl MoverState {
        /// A row whose other columns have their defaults.
        pub fn new(mover: Id<Mover>) -> Self {
            Self { mover, place: 0.0, last_place: 0.0, goal: None, goes_on: false, waits_until: 0, is_under_way: false, blocked_at: None, boarded: false, locked: None }
        }
    }

    /// `info_visit`: A body or a prop that is inside a trigger.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Visit {
        /// Its id.
        pub visitor: i64,
        /// The trigger.
        pub trigger: Id<Trigger>,
    }

    row!(Visit { visitor, trigger } {  } { 0 => visitor, 1 => trigger });

    impl KeyedRow for Visit {
        type Key = (i64, Id<Trigger>);

        fn key(&self) -> Self::Key {
            (self.visitor, self.trigger)
        }
    }

    impl Visit {
        /// A row whose other columns have their defaults.
        pub fn new(visitor: i64, trigger: Id<Trigger>) -> Self {
            Self { visitor, trigger }
        }
    }

    /// `info_spawn`: A spawn that has been used.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct SpawnState {
        /// The spawn.
        pub spawn: Id<Spawn>,
    }

    row!(SpawnState { spawn } {  } { 0 => spawn });

    impl KeyedRow for SpawnState {
        type Key = Id<Spawn>;

        fn key(&self) -> Self::Key {
            self.spawn
        }
    }

    impl SpawnState {
        /// A row whose other columns have their defaults.
        pub fn new(spawn: Id<Spawn>) -> Self {
            Self { spawn }
        }
    }

    /// `info_respawn`: A spawn that will be used again.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Respawn {
        /// The spawn.
        pub spawn: Id<Spawn>,
        /// The tick in which it is.
        pub due: i64,
    }

    row!(Respawn { spawn, due } {  } { 0 => spawn, 1 => due });

    impl KeyedRow for Respawn {
        type Key = Id<Spawn>;

        fn key(&self) -> Self::Key {
            self.spawn
        }
    }

    impl Respawn {
        /// A row whose other columns have their defaults.
        pub fn new(spawn: Id<Spawn>, due: i64) -> Self {
            Self { spawn, due }
        }
    }

    /// `info_variable`: A variable that has been set.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct VariableState {
        /// The variable.
        pub variable: Id<Variable>,
        /// Its value.
        pub value: f64,
    }

    row!(VariableState { variable, value } {  } { 0 => variable, 1 => value });

    impl KeyedRow for VariableState {
        type Key = Id<Variable>;

        fn key(&self) -> Self::Key {
            self.variable
        }
    }

    impl VariableState {
        /// A row whose other columns have their defaults.
        pub fn new(variable: Id<Variable>, value: f64) -> Self {
            Self { variable, value }
        }
    }

    /// `info_action`: An action that has fired, is being timed, or has been enabled or disabled.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct ActionState {
        /// The action.
        pub action: Id<Action>,
        /// Whether it works; empty leaves that to its own row.
        pub enabled: Option<bool>,
        /// How often it has fired.
        pub firings: i64,
        /// How many of those firings have steps left.
        pub running: i64,
        /// The tick before which it does not fire.
        pub ready_at: i64,
    }

    row!(ActionState { action, enabled, firings, running, ready_at } {  } { 0 => action, 1 => enabled, 2 => firings, 3 => running, 4 => ready_at });

    impl KeyedRow for ActionState {
        type Key = Id<Action>;

        fn key(&self) -> Self::Key {
            self.action
        }
    }

    impl ActionState {
        /// A row whose other columns have their defaults.
        pub fn new(action: Id<Action>) -> Self {
            Self { action, enabled: None, firings: 0, running: 0, ready_at: 0 }
        }
    }

    /// `info_run`: An action that has steps left to do.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Run {
        /// From the counter.
        pub id: RowId<Run>,
        /// The action.
        pub action: Id<Action>,
        /// The number of its next step.
        pub step: i64,
        /// The tick in which that is done.
        pub due: i64,
        /// The id of the one who caused it.
        pub instigator: Option<i64>,
        /// The id of the thing that the cause happened to.
        pub subject: Option<i64>,
        /// Where that was along X, in metres.
        /// Where that was along Y, in metres.
        /// Where that was along Z, in metres.
        pub position: Vec3,
        /// The value of the slider that caused it.
        pub amount: Option<f64>,
        /// The key of the row of the widget that caused it.
        pub row: Option<Box<str>>,
    }

    row!(Run { id, action, step, due, instigator, subject, amount, row } { position } { 0 => id, 1 => action, 2 => step, 3 => due, 4 => instigator, 5 => subject, 6 => position.x, 7 => position.y, 8 => position.z, 9 => amount, 10 => row });

    impl KeyedRow for Run {
        type Key = RowId<Run>;

        fn key(&self) -> Self::Key {
            self.id
        }
    }

    impl Run {
        /// A row whose other columns have their defaults.
        pub fn new(id: RowId<Run>, action: Id<Action>, step: i64, due: i64) -> Self {
            Self { id, action, step, due, instigator: None, subject: None, position: Vec3::new(0.0, 0.0, 0.0), amount: None, row: None }
        }
    }

    /// `info_timer`: An event that a script has asked for.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Timer {
        /// From the counter.
        pub id: RowId<Timer>,
        /// The name that its event has.
        pub name: Box<str>,
        /// The tick in which that is raised.
        pub due: i64,
        /// The id that its event is about.
        pub subject: Option<i64>,
    }

    row!(Timer { id, name, due, subject } {  } { 0 => id, 1 => name, 2 => due, 3 => subject });

    impl KeyedRow for Timer {
        type Key = RowId<Timer>;

        fn key(&self) -> Self::Key {
            self.id
        }
    }

    impl Timer {
        /// A row whose other columns have their defaults.
        pub fn new(id: RowId<Timer>, name: Box<str>, due: i64) -> Self {
            Self { id, name, due, subject: None }
        }
    }

    /// `info_screen`: A screen that a step has shown or hidden.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct ScreenState {
        /// For whom.
        pub player: RowId<Player>,
        /// The screen.
        pub screen: Id<Screen>,
        /// Whether it shows.
        pub shown: bool,
        /// The tick in which it was shown, or last hidden.
        pub since: i64,
        /// The id of the thing that the step's cause happened to.
        pub subject: Option<i64>,
    }

    row!(ScreenState { player, screen, shown, since, subject } {  } { 0 => player, 1 => screen, 2 => shown, 3 => since, 4 => subject });

    impl KeyedRow for ScreenState {
        type Key = (RowId<Player>, Id<Screen>);

        fn key(&self) -> Self::Key {
            (self.player, self.screen)
        }
    }

    impl ScreenState {
        /// A row whose other columns have their defaults.
        pub fn new(player: RowId<Player>, screen: Id<Screen>) -> Self {
            Self { player, screen, shown: true, since: 0, subject: None }
        }
    }

    /// `info_widget`: A widget that a step has shown or hidden.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct WidgetState {
        /// For whom.
        pub player: RowId<Player>,
        /// The widget.
        pub widget: Id<Widget>,
        /// Whether it shows.
        pub shown: bool,
    }

    row!(WidgetState { player, widget, shown } {  } { 0 => player, 1 => widget, 2 => shown });

    impl KeyedRow for WidgetState {
        type Key = (RowId<Player>, Id<Widget>);

        fn key(&self) -> Self::Key {
            (self.player, self.widget)
        }
    }

    impl WidgetState {
        /// A row whose other columns have their defaults.
        pub fn new(player: RowId<Player>, widget: Id<Widget>) -> Self {
            Self { player, widget, shown: true }
        }
    }

    /// `info_tint`: A tint that has been shown, and has not yet faded.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct TintState {
        /// For whom.
        pub player: RowId<Player>,
        /// The tint.
        pub tint: Id<Tint>,
        /// The tick in which it began to come.
        pub since: i64,
        /// The tick in which it begins to go; empty while it stays.
        pub until: Option<i64>,
    }

    row!(TintState { player, tint, since, until } {  } { 0 => player, 1 => tint, 2 => since, 3 => until });

    impl KeyedRow for TintState {
        type Key = (RowId<Player>, Id<Tint>);

        fn key(&self) -> Self::Key {
            (self.player, self.tint)
        }
    }

    impl TintState {
        /// A row whose other columns have their defaults.
        pub fn new(player: RowId<Player>, tint: Id<Tint>) -> Self {
            Self { player, tint, since: 0, until: None }
        }
    }

    /// `info_saying`: What is being said to a player.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Saying {
        /// To whom.
        pub player: RowId<Player>,
        /// Whether it waits for the player, or goes by itself.
        pub channel: SayingChannel,
        /// The line.
        pub line: Option<Id<Line>>,
        /// The text of a subtitle that has no line.
        pub text: Option<Box<str>>,
        /// What its braces name: a line of `name=value` for each.
        pub parameters: Box<str>,
        /// The tick in which it began.
        pub since: i64,
        /// The tick in which it ends; empty while it waits for the player.
        pub until: Option<i64>,
        /// The reply that ends it.
        pub reply: Option<Id<Reply>>,
        /// The id of the thing that the step's cause happened to.
        pub subject: Option<i64>,
    }

    row!(Saying { player, channel, line, text, parameters, since, until, reply, subject } {  } { 0 => player, 1 => channel, 2 => line, 3 => text, 4 => parameters, 5 => since, 6 => until, 7 => reply, 8 => subject });

    impl KeyedRow for Saying {
        type Key = (RowId<Player>, SayingChannel);

        fn key(&self) -> Self::Key {
            (self.player, self.channel)
        }
    }

    impl Saying {
        /// A row whose other columns have their defaults.
        pub fn new(player: RowId<Player>, channel: SayingChannel) -> Self {
            Self { player, channel, line: None, text: None, parameters: "".into(), since: 0, until: None, reply: None, subject: None }
        }
    }

    choice! {
        /// `info_saying.channel`
        SayingChannel {
            Dialogue = "dialogue",
            Subtitle = "subtitle",
        }
    }

    /// `info_animation`: An animation that a body or a prop is playing, or fading from.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct AnimationState {
        /// Its id.
        pub thing: i64,
        /// The animation.
        pub animation: Id<Animation>,
        /// The tick at whose start `time` and `weight` held.
        pub since: i64,
        /// In seconds of the clip.
        pub time: f64,
        /// Seconds of the clip in a second of the game.
        pub rate: f32,
        /// Its share of the pose.
        pub weight: f32,
        /// What the weight gains in a second; below 0 the animation is on its way out.
        pub gain: f32,
    }

    row!(AnimationState { thing, animation, since, time, rate, weight, gain } {  } { 0 => thing, 1 => animation, 2 => since, 3 => time, 4 => rate, 5 => weight, 6 => gain });

    impl KeyedRow for AnimationState {
        type Key = (i64, Id<Animation>);

        fn key(&self) -> Self::Key {
            (self.thing, self.animation)
        }
    }

    impl AnimationState {
        /// A row whose other columns have their defaults.
        pub fn new(thing: i64, animation: Id<Animation>) -> Self {
            Self { thing, animation, since: 0, time: 0.0, rate: 1.0, weight: 1.0, gain: 0.0 }
        }
    }

    /// `info_spray`: Particles that an event has thrown, until the last has died.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Spray {
        /// Their kind.
        pub particle: Id<Particle>,
        /// The event's id, from which their chances derive.
        pub event: i64,
        /// The event's tick.
        pub since: i64,
        /// The id of the body or the prop that they stick to.
        pub thing: Option<i64>,
        /// The mover that they stick to.
        pub mover: Option<Id<Mover>>,
        /// Whether they stick to the muzzle of that body's weapon.
        pub at_muzzle: bool,
        /// In metres along X of the level, or of what they stick to.
        /// In metres along Y of the level, or of what they stick to.
        /// In metres along Z of the level, or of what they stick to.
        pub position: Vec3,
        /// The way that they are thrown, along that X.
        /// The way that they are thrown, along that Y.
        /// The way that they are thrown, along that Z.
        pub way: Vec3,
    }

    row!(Spray { particle, event, since, thing, mover, at_muzzle } { position, way } { 0 => particle, 1 => event, 2 => since, 3 => thing, 4 => mover, 5 => at_muzzle, 6 => position.x, 7 => position.y, 8 => position.z, 9 => way.x, 10 => way.y, 11 => way.z });

    impl KeyedRow for Spray {
        type Key = (Id<Particle>, i64);

        fn key(&self) -> Self::Key {
            (self.particle, self.event)
        }
    }

    impl Spray {
        /// A row whose other columns have their defaults.
        pub fn new(particle: Id<Particle>, event: i64) -> Self {
            Self { particle, event, since: 0, thing: None, mover: None, at_muzzle: false, position: Vec3::new(0.0, 0.0, 0.0), way: Vec3::new(0.0, 1.0, 0.0) }
        }
    }

    /// `info_emitter`: An emitter that a step has enabled or disabled.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct EmitterState {
        /// The emitter.
        pub emitter: Id<Emitter>,
        /// The tick in which it was last enabled; empty if it was from the start.
        pub started_at: Option<i64>,
        /// The tick in which it was then disabled; empty while it works.
        pub stopped_at: Option<i64>,
    }

    row!(EmitterState { emitter, started_at, stopped_at } {  } { 0 => emitter, 1 => started_at, 2 => stopped_at });

    impl KeyedRow for EmitterState {
        type Key = Id<Emitter>;

        fn key(&self) -> Self::Key {
            self.emitter
        }
    }

    impl EmitterState {
        /// A row whose other columns have their defaults.
        pub fn new(emitter: Id<Emitter>) -> Self {
            Self { emitter, started_at: None, stopped_at: None }
        }
    }

    /// `info_field`: A gravity field that a step has enabled or disabled.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct FieldState {
        /// The field.
        pub field: Id<Field>,
        /// Whether it works.
        pub enabled: bool,
    }

    row!(FieldState { field, enabled } {  } { 0 => field, 1 => enabled });

    impl KeyedRow for FieldState {
        type Key = Id<Field>;

        fn key(&self) -> Self::Key {
            self.field
        }
    }

    impl FieldState {
        /// A row whose other columns have their defaults.
        pub fn new(field: Id<Field>) -> Self {
            Self { field, enabled: true }
        }
    }

    /// `info_music`: The music that a step has chosen. A change of level forgets it.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Music {
        /// Always 1.
        pub slot: i64,
        /// Whether a step has chosen none.
        pub silent: bool,
        /// The music; empty is the level's.
        pub sound: Option<Id<Sound>>,
        /// How long the change takes, in seconds; empty leaves that to the sounds.
        pub fade: Option<f32>,
    }

    row!(Music { slot, silent, sound, fade } {  } { 0 => slot, 1 => silent, 2 => sound, 3 => fade });

    impl KeyedRow for Music {
        type Key = i64;

        fn key(&self) -> Self::Key {
            self.slot
        }
    }

    /// `info_level`: A level that has been entered.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct LevelState {
        /// The level.
        pub level: Id<Level>,
        /// The tick in which it was left, and its timers stopped; empty while it is active.
        pub left_at: Option<i64>,
    }

    row!(LevelState { level, left_at } {  } { 0 => level, 1 => left_at });

    impl KeyedRow for LevelState {
        type Key = Id<Level>;

        fn key(&self) -> Self::Key {
            self.level
        }
    }

    impl LevelState {
        /// A row whose other columns have their defaults.
        pub fn new(level: Id<Level>) -> Self {
            Self { level, left_at: None }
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
        pub subject: Option<i64>,
        /// The id of the body or the prop that caused it.
        pub instigator: Option<i64>,
        /// The level that was active.
        pub level: Option<Id<Level>>,
        /// Where it happened along X, in metres.
        /// Where it happened along Y, in metres.
        /// Where it happened along Z, in metres.
        pub position: Vec3,
        /// Of the surface that was hit, along X.
        /// Of the surface that was hit, along Y.
        /// Of the surface that was hit, along Z.
        pub normal: Vec3,
        /// The damage, the count, the stop, the speed of a landing, or the new value of a variable or a slider.
        pub amount: f64,
        /// What made the subject.
        pub spawn: Option<Id<Spawn>>,
        /// The subject's kind.
        pub actor: Option<Id<Actor>>,
        /// The subject's kind.
        pub prop: Option<Id<Prop>>,
        /// The item or the weapon.
        pub item: Option<Id<Item>>,
        /// What hit or burst.
        pub projectile: Option<Id<Projectile>>,
        /// Of the damage.
        pub damage_type: Option<Id<DamageType>>,
        /// The mover.
        pub mover: Option<Id<Mover>>,
        /// The block.
        pub block: Option<Id<Block>>,
        /// The scenery.
        pub scenery: Option<Id<Scenery>>,
        /// The trigger.
        pub trigger: Option<Id<Trigger>>,
        /// The variable.
        pub variable: Option<Id<Variable>>,
        /// The action.
        pub action: Option<Id<Action>>,
        /// The screen.
        pub screen: Option<Id<Screen>>,
        /// The widget.
        pub widget: Option<Id<Widget>>,
        /// The state that an agent has entered.
        pub state: Option<Id<State>>,
        /// The line that was said or answered.
        pub line: Option<Id<Line>>,
        /// The reply.
        pub reply: Option<Id<Reply>>,
        /// The animation that has the mark.
        pub animation: Option<Id<Animation>>,
        /// What a step has played.
        pub sound: Option<Id<Sound>>,
        /// What a step has played.
        pub particle: Option<Id<Particle>>,
        /// The timer's or the mark's name, or the key of the widget's row.
        pub name: Option<Box<str>>,
    }

    row!(Event { id, tick, kind, subject, instigator, level, amount, spawn, actor, prop, item, projectile, damage_type, mover, block, scenery, trigger, variable, action, screen, widget, state, line, reply, animation, sound, particle, name } { position, normal } { 0 => id, 1 => tick, 2 => kind, 3 => subject, 4 => instigator, 5 => level, 6 => position.x, 7 => position.y, 8 => position.z, 9 => normal.x, 10 => normal.y, 11 => normal.z, 12 => amount, 13 => spawn, 14 => actor, 15 => prop, 16 => item, 17 => projectile, 18 => damage_type, 19 => mover, 20 => block, 21 => scenery, 22 => trigger, 23 => variable, 24 => action, 25 => screen, 26 => widget, 27 => state, 28 => line, 29 => reply, 30 => animation, 31 => sound, 32 => particle, 33 => name });

    impl KeyedRow for Event {
        type Key = RowId<Event>;

        fn key(&self) -> Self::Key {
            self.id
        }
    }

    impl Event {
        /// A row whose other columns have their defaults.
        pub fn new(id: RowId<Event>, tick: i64, kind: EventKind) -> Self {
            Self { id, tick, kind, subject: None, instigator: None, level: None, position: Vec3::new(0.0, 0.0, 0.0), normal: Vec3::new(0.0, 0.0, 0.0), amount: 0.0, spawn: None, actor: None, prop: None, item: None, projectile: None, damage_type: None, mover: None, block: None, scenery: None, trigger: None, variable: None, action: None, screen: None, widget: None, state: None, line: None, reply: None, animation: None, sound: None, particle: None, name: None }
        }
    }

    choice! {
        /// `info_event.kind`
        EventKind {
            Acted = "acted",
            Arrived = "arrived",
            Attacked = "attacked",
            Behaved = "behaved",
            Blocked = "blocked",
            Burst = "burst",
            Changed = "changed",
            Clicked = "clicked",
            Departed = "departed",
            Died = "died",
            Drew = "drew",
            Entered = "entered",
            FellOut = "fell_out",
            Hidden = "hidden",
            Hit = "hit",
            Hurt = "hurt",
            Joined = "joined",
            Jumped = "jumped",
            Landed = "landed",
            Left = "left",
            Locked = "locked",
            Marked = "marked",
            Overloaded = "overloaded",
            Parted = "parted",
            PickedUp = "picked_up",
            Played = "played",
            Quarantined = "quarantined",
            Reloaded = "reloaded",
            Reloading = "reloading",
            Replied = "replied",
            Respawned = "respawned",
            Returned = "returned",
            Said = "said",
            Shown = "shown",
            Slid = "slid",
            Started = "started",
            Teleported = "teleported",
            Timer = "timer",
            Unlocked = "unlocked",
            Used = "used",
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
        /// The player whose interface this is.
        pub player: Option<RowId<Player>>,
        /// The character whose eyes these are: only its weapon shows.
        pub body: Option<RowId<Body>>,
        /// The camera, for its projection.
        pub camera: Option<Id<Camera>>,
        /// The eye along X, in metres.
        /// The eye along Y, in metres.
        /// The eye along Z, in metres.
        pub position: Vec3,
        /// The way the eye faces, in degrees.
        pub yaw: f32,
        /// How far it looks up, in degrees.
        pub pitch: f32,
        /// The turn from Y to the picture's up: X of a unit quaternion.
        /// The turn from Y to the picture's up: Y of a unit quaternion.
        /// The turn from Y to the picture's up: Z of a unit quaternion.
        /// The turn from Y to the picture's up: W of a unit quaternion.
        pub tilt: Quat,
        /// The frame's time: 0 is a tick ago, 1 is now.
        pub blend: f32,
    }

    row!(View { slot, player, body, camera, yaw, pitch, blend } { position, tilt } { 0 => slot, 1 => player, 2 => body, 3 => camera, 4 => position.x, 5 => position.y, 6 => position.z, 7 => yaw, 8 => pitch, 9 => tilt.x, 10 => tilt.y, 11 => tilt.z, 12 => tilt.w, 13 => blend });

    impl KeyedRow for View {
        type Key = i64;

        fn key(&self) -> Self::Key {
            self.slot
        }
    }

    /// `info_display`: What the operator of an installation has set.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Display {
        /// Always 1.
        pub slot: i64,
        /// What a rig shows in place of the game.
        pub pattern: Option<DisplayPattern>,
        /// Whether a rig is dark, and the game is stopped and silent.
        pub blank: bool,
        /// How far a rig's eye has moved from where its file has it, along X; in metres.
        /// The same along Y.
        /// The same along Z.
        pub shift: Vec3,
        /// Whether the game runs with `--kiosk`.
        pub kiosk: bool,
        /// Whether a kiosk is playing its recording.
        pub attracting: bool,
    }

    row!(Display { slot, pattern, blank, kiosk, attracting } { shift } { 0 => slot, 1 => pattern, 2 => blank, 3 => shift.x, 4 => shift.y, 5 => shift.z, 6 => kiosk, 7 => attracting });

    impl KeyedRow for Display {
        type Key = i64;

        fn key(&self) -> Self::Key {
            self.slot
        }
    }

    choice! {
        /// `info_display.pattern`
        DisplayPattern {
            Black = "black",
            Grey = "grey",
            Grid = "grid",
            Names = "names",
            Ramps = "ramps",
            White = "white",
        }
    }

    /// `info_connection`: How this machine stands with an online server.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Connection {
        /// Always 1.
        pub slot: i64,
        /// It is `waiting` after a second with no snapshot, `lost` while it tries to join again, and `refused` if it has given up. Empty in a game that is not online.
        pub state: Option<ConnectionState>,
        /// Why it is lost or refused.
        pub report: Box<str>,
        /// In milliseconds.
        pub round_trip: i64,
    }

    row!(Connection { slot, state, report, round_trip } {  } { 0 => slot, 1 => state, 2 => report, 3 => round_trip });

    impl KeyedRow for Connection {
        type Key = i64;

        fn key(&self) -> Self::Key {
            self.slot
        }
    }

    choice! {
        /// `info_connection.state`
        ConnectionState {
            Lost = "lost",
            Playing = "playing",
            Refused = "refused",
            Waiting = "waiting",
        }
    }

    /// `info_notice`: Words for the author, shown over the picture.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Notice {
        /// Always 1.
        pub slot: i64,
        /// The newest errors under `run --watch`; empty if none.
        pub text: Box<str>,
    }

    row!(Notice { slot, text } {  } { 0 => slot, 1 => text });

    impl KeyedRow for Notice {
        type Key = i64;

        fn key(&self) -> Self::Key {
            self.slot
        }
    }

    /// `info_preference`: What the user has chosen in the options. It is kept for each game, outside saves.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Preference {
        /// Always 1.
        pub slot: i64,
        /// Empty is the game's own.
        pub language: Option<Id<Language>>,
        /// Empty is the game's own.
        pub quality: Option<Id<Quality>>,
        /// Of all sound.
        pub volume: f32,
        /// Of the buses whose slider is `music`.
        pub music_volume: f32,
        /// Of the buses whose slider is `effects`.
        pub effects_volume: f32,
        /// Multiplies how fast the mouse and the sticks turn the look.
        pub sensitivity: f32,
        /// Whether up and down change places.
        pub invert_look: bool,
        /// Whether subtitles show.
        pub subtitles: bool,
    }

    row!(Preference { slot, language, quality, volume, music_volume, effects_volume, sensitivity, invert_look, subtitles } {  } { 0 => slot, 1 => language, 2 => quality, 3 => volume, 4 => music_volume, 5 => effects_volume, 6 => sensitivity, 7 => invert_look, 8 => subtitles });

    impl KeyedRow for Preference {
        type Key = i64;

        fn key(&self) -> Self::Key {
            self.slot
        }
    }

    /// `info_rebinding`: A control that the user has put in place of an action's bindings on one device. It is kept with the options.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Rebinding {
        /// The action.
        pub action: Id<InputAction>,
        /// The mouse counts as keyboard.
        pub device: RebindingDevice,
        /// What drives it, named as in `db_binding`.
        pub controls: List,
    }

    row!(Rebinding { action, device, controls } {  } { 0 => action, 1 => device, 2 => controls });

    impl KeyedRow for Rebinding {
        type Key = (Id<InputAction>, RebindingDevice);

        fn key(&self) -> Self::Key {
            (self.action, self.device)
        }
    }

    impl Rebinding {
        /// A row whose other columns have their defaults.
        pub fn new(action: Id<InputAction>, device: RebindingDevice) -> Self {
            Self { action, device, controls: "".into() }
        }
    }

    choice! {
        /// `info_rebinding.device`
        RebindingDevice {
            Gamepad = "gamepad",
            Keyboard = "keyboard",
        }
    }

    /// `info_menu`: A screen that the user has opened.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Menu {
        /// The screen.
        pub screen: Id<Screen>,
        /// Newer ones have higher numbers.
        pub depth: i64,
        /// The first tick in which a `hide` step closes it.
        pub since: i64,
        /// Where the focus returns when it closes.
        pub opener: Option<Id<Widget>>,
    }

    row!(Menu { screen, depth, since, opener } {  } { 0 => screen, 1 => depth, 2 => since, 3 => opener });

    impl KeyedRow for Menu {
        type Key = Id<Screen>;

        fn key(&self) -> Self::Key {
            self.screen
        }
    }

    impl Menu {
        /// A row whose other columns have their defaults.
        pub fn new(screen: Id<Screen>) -> Self {
            Self { screen, depth: 0, since: 0, opener: None }
        }
    }

    /// `info_focus`: Which widget the pointer, the keys or the gamepad are on.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Focus {
        /// Always 1.
        pub slot: i64,
        /// The widget.
        pub widget: Option<Id<Widget>>,
        /// Its row's place in its list, from 0.
        pub place: i64,
        /// Whether it is held down.
        pub pressed: bool,
        /// The widget whose tooltip shows.
        pub tooltip: Option<Id<Widget>>,
        /// Its row's place.
        pub tooltip_place: i64,
        /// The action that the next control to be pressed will drive.
        pub rebinding: Option<Id<InputAction>>,
        /// Whether a gamepad was the last device used.
        pub gamepad: bool,
    }

    row!(Focus { slot, widget, place, pressed, tooltip, tooltip_place, rebinding, gamepad } {  } { 0 => slot, 1 => widget, 2 => place, 3 => pressed, 4 => tooltip, 5 => tooltip_place, 6 => rebinding, 7 => gamepad });

    impl KeyedRow for Focus {
        type Key = i64;

        fn key(&self) -> Self::Key {
            self.slot
        }
    }

    /// `info_scroll`: A list that has been scrolled, or chosen from.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Scroll {
        /// The list.
        pub widget: Id<Widget>,
        /// How many lie above its top.
        pub lines: f64,
        /// The chosen row's place, from 0.
        pub chosen: i64,
    }

    row!(Scroll { widget, lines, chosen } {  } { 0 => widget, 1 => lines, 2 => chosen });

    impl KeyedRow for Scroll {
        type Key = Id<Widget>;

        fn key(&self) -> Self::Key {
            self.widget
        }
    }

    impl Scroll {
        /// A row whose other columns have their defaults.
        pub fn new(widget: Id<Widget>) -> Self {
            Self { widget, lines: 0.0, chosen: 0 }
        }
    }

    /// `info_slot`: A place for a save in the user's folder.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Slot {
        /// The file's name without `.save`, such as `slot-1` or `quick`.
        pub key: Box<str>,
        /// What writes it: a `save` button, the action `quick_save`, or a checkpoint. A `previous` holds what another slot held before its last save.
        pub kind: SlotKind,
        /// Among those of its kind, from 1.
        pub number: i64,
        /// Whether it holds a file.
        pub used: bool,
        /// Whether that file cannot be read as a save.
        pub damaged: bool,
        /// How many of the others were saved later.
        pub age: i64,
        /// The local date and time.
        pub saved_at: Option<Box<str>>,
        /// The game time that had passed.
        pub play_seconds: f32,
        /// The key of the level that was active.
        pub level: Option<Box<str>>,
        /// The game's version at the time.
        pub version: Option<Box<str>>,
        /// Its `previous`, if it has one.
        pub previous: Option<Box<str>>,
        /// A PNG of the view. An image whose `value` is the row shows it.
        pub thumbnail: Option<Arc<[u8]>>,
    }

    row!(Slot { key, kind, number, used, damaged, age, saved_at, play_seconds, level, version, previous, thumbnail } {  } { 0 => key, 1 => kind, 2 => number, 3 => used, 4 => damaged, 5 => age, 6 => saved_at, 7 => play_seconds, 8 => level, 9 => version, 10 => previous, 11 => thumbnail });

    impl KeyedRow for Slot {
        type Key = Box<str>;

        fn key(&self) -> Self::Key {
            self.key.clone()
        }
    }

    impl Slot {
        /// A row whose other columns have their defaults.
        pub fn new(key: Box<str>) -> Self {
            Self { key, kind: SlotKind::Manual, number: 0, used: false, damaged: false, age: 0, saved_at: None, play_seconds: 0.0, level: None, version: None, previous: None, thumbnail: None }
        }
    }

    choice! {
        /// `info_slot.kind`
        SlotKind {
            Auto = "auto",
            Manual = "manual",
            Previous = "previous",
            Quick = "quick",
        }
    }

    /// `info_saving`: What has come of saving and loading on this machine.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Saving {
        /// Always 1.
        pub slot: i64,
        /// Whether a save can be made now: the game is on, and the player lives.
        pub allowed: bool,
        /// The slot that was saved last.
        pub newest: Option<Box<str>>,
        /// What has just happened. It clears after two seconds.
        pub news: Option<SavingNews>,
        /// What `report` tells of: a failure, what a load would lose, or what a load has changed.
        pub trouble: Option<SavingTrouble>,
        /// The words of that report.
        pub report: Box<str>,
        /// The slot that it is about.
        pub tried: Option<Box<str>>,
    }

    row!(Saving { slot, allowed, newest, news, trouble, report, tried } {  } { 0 => slot, 1 => allowed, 2 => newest, 3 => news, 4 => trouble, 5 => report, 6 => tried });

    impl KeyedRow for Saving {
        type Key = i64;

        fn key(&self) -> Self::Key {
            self.slot
        }
    }

    choice! {
        /// `info_saving.news`
        SavingNews {
            Empty = "empty",
            Loaded = "loaded",
            Refused = "refused",
            Saved = "saved",
        }
    }

    choice! {
        /// `info_saving.trouble`
        SavingTrouble {
            Changes = "changes",
            Load = "load",
            Loss = "loss",
            Save = "save",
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
        /// The kind of actor that players are in it.
        pub player: Id<Actor>,
        /// Downward, in metres per second squared.
        pub gravity: f32,
        /// A player who falls below this height returns to the checkpoint or the start, and any other body or prop is gone; in metres.
        pub fall_limit: f32,
        /// The damage that such a fall does.
        pub fall_damage: f32,
        /// How players see it, until a step says otherwise.
        pub camera: Id<Camera>,
        /// Where that camera stands, if it is fixed.
        pub camera_marker: Option<Id<Marker>>,
        /// What plays in it, round and round, until a step says otherwise.
        pub music: Option<Id<Sound>>,
        /// The width of the cells that its navigation meshes are baked from, in metres; empty is a third to a half of each agent's radius.
        pub nav_cell: Option<f32>,
        /// How far beyond its starts, spawns and markers those meshes reach, in metres; empty is all.
        pub nav_margin: Option<f32>,
        /// Whether the build bakes its lightmaps.
        pub baked_light: bool,
        /// The width of their texels, in metres.
        pub light_texel: f32,
        /// How many rays each texel gathers light with.
        pub light_rays: i64,
        /// The distance between the probes that light what moves, in metres.
        pub probe_spacing: f32,
        /// Whether it is never played, but copied into levels by `init_placement`.
        pub prefab: bool,
    }

    row!(Level { sequence, sky, player, gravity, fall_limit, fall_damage, camera, camera_marker, music, nav_cell, nav_margin, baked_light, light_texel, light_rays, probe_spacing, prefab } {  } { 1 => sequence, 2 => sky, 3 => player, 4 => gravity, 5 => fall_limit, 6 => fall_damage, 7 => camera, 8 => camera_marker, 9 => music, 10 => nav_cell, 11 => nav_margin, 12 => baked_light, 13 => light_texel, 14 => light_rays, 15 => probe_spacing, 16 => prefab });

    impl Level {
        pub const SKY: Link<Level, Sky> = Link::new(2, 0);
        pub const PLAYER: Link<Level, Actor> = Link::new(3, 1);
        pub const CAMERA: Link<Level, Camera> = Link::new(7, 2);
        pub const CAMERA_MARKER: Link<Level, Marker> = Link::new(8, 3);
        pub const MUSIC: Link<Level, Sound> = Link::new(9, 4);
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
        /// The layer that it is drawn in.
        pub layer: Id<Layer>,
        /// Multiplies how fine its lightmap is. At 0 it has none, and is lit as moving things are.
        pub light_detail: f32,
        /// Whether it is drawn.
        pub visible: bool,
        /// Whether anything meets it.
        pub solid: bool,
        /// Its collision group, unless a mover moves it.
        pub collides_as: Id<Group>,
    }

    row!(Block { level, shape, width, height, depth, yaw, pitch, roll, steps, material, layer, light_detail, visible, solid, collides_as } { position } { 1 => level, 2 => shape, 3 => position.x, 4 => position.y, 5 => position.z, 6 => width, 7 => height, 8 => depth, 9 => yaw, 10 => pitch, 11 => roll, 12 => steps, 13 => material, 14 => layer, 15 => light_detail, 16 => visible, 17 => solid, 18 => collides_as });

    impl Block {
        pub const LEVEL: Link<Block, Level> = Link::new(1, 0);
        pub const MATERIAL: Link<Block, Material> = Link::new(13, 1);
        pub const LAYER: Link<Block, Layer> = Link::new(14, 2);
        pub const COLLIDES_AS: Link<Block, Group> = Link::new(18, 3);
    }

    choice! {
        /// `init_block.shape`
        BlockShape {
            Box = "box",
            Cylinder = "cylinder",
            Ramp = "ramp",
            Sphere = "sphere",
            Stairs = "stairs",
        }
    }

    /// `init_scenery`: A model that stands in a level. Its named empties place things there too.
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
        /// The layer that it is drawn in.
        pub layer: Id<Layer>,
        /// Multiplies how fine its lightmap is. At 0 it has none, and is lit as moving things are.
        pub light_detail: f32,
        /// What things meet: its triangles, their convex hull, a box or a ball about them, or nothing.
        pub collider: SceneryCollider,
        /// The collision group of all of it that no mover moves.
        pub collides_as: Id<Group>,
    }

    row!(Scenery { level, model, yaw, pitch, roll, scale, material, layer, light_detail, collider, collides_as } { position } { 1 => level, 2 => model, 3 => position.x, 4 => position.y, 5 => position.z, 6 => yaw, 7 => pitch, 8 => roll, 9 => scale, 10 => material, 11 => layer, 12 => light_detail, 13 => collider, 14 => collides_as });

    impl Scenery {
        pub const LEVEL: Link<Scenery, Level> = Link::new(1, 0);
        pub const MODEL: Link<Scenery, Model> = Link::new(2, 1);
        pub const MATERIAL: Link<Scenery, Material> = Link::new(10, 2);
        pub const LAYER: Link<Scenery, Layer> = Link::new(11, 3);
        pub const COLLIDES_AS: Link<Scenery, Group> = Link::new(14, 4);
    }

    choice! {
        /// `init_scenery.collider`
        SceneryCollider {
            Box = "box",
            Convex = "convex",
            Mesh = "mesh",
            None = "none",
            Sphere = "sphere",
        }
    }

    /// `init_light`: A light, besides the sun.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Light {
        /// The level that it is in.
        pub level: Id<Level>,
        /// Its place, in metres to the right.
        /// Its place, in metres up.
        /// Its place, in metres back.
        pub position: Vec3,
        /// The colour of its light.
        pub colour: Colour,
        /// The brightness of a white surface close by; 1 is full white.
        pub strength: f32,
        /// Where its light has faded to nothing, in metres.
        pub range: f32,
        /// It shines all round; in a cone; or one way on everything, with no place or range.
        pub kind: LightKind,
        /// The way that it shines, in degrees.
        pub yaw: f32,
        /// How far up it shines, in degrees.
        pub pitch: f32,
        /// The whole angle of a spot's cone, in degrees.
        pub cone: f32,
        /// The part of that over which it fades out.
        pub softness: f32,
        /// Whether it casts shadows: any light where it is baked, and a spot where it is not.
        pub shadows: bool,
        /// Whether it goes into its level's lightmaps.
        pub baked: bool,
    }

    row!(Light { level, colour, strength, range, kind, yaw, pitch, cone, softness, shadows, baked } { position } { 1 => level, 2 => position.x, 3 => position.y, 4 => position.z, 5 => colour, 6 => strength, 7 => range, 8 => kind, 9 => yaw, 10 => pitch, 11 => cone, 12 => softness, 13 => shadows, 14 => baked });

    impl Light {
        pub const LEVEL: Link<Light, Level> = Link::new(1, 0);
    }

    choice! {
        /// `init_light.kind`
        LightKind {
            Directional = "directional",
            Point = "point",
            Spot = "spot",
        }
    }

    /// `init_placement`: A copy of a prefab. The build gives the level a copy of each of the prefab's rows, keyed `placement/row`.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Placement {
        /// The level that it is in.
        pub level: Id<Level>,
        /// What is copied: a level whose `prefab` is true.
        pub prefab: Id<Level>,
        /// The prefab's origin, in metres to the right.
        /// The prefab's origin, in metres up.
        /// The prefab's origin, in metres back.
        pub position: Vec3,
        /// Turn about Y in degrees.
        pub yaw: f32,
    }

    row!(Placement { level, prefab, yaw } { position } { 1 => level, 2 => prefab, 3 => position.x, 4 => position.y, 5 => position.z, 6 => yaw });

    impl Placement {
        pub const LEVEL: Link<Placement, Level> = Link::new(1, 0);
        pub const PREFAB: Link<Placement, Level> = Link::new(2, 1);
    }

    /// `init_marker`: A named place, for steps to send things to and for fixed cameras.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Marker {
        /// The level that it is in.
        pub level: Id<Level>,
        /// Its place, in metres to the right.
        /// Its place, in metres up.
        /// Its place, in metres back.
        pub position: Vec3,
        /// The way it faces, in degrees: 0 along -Z, 90 along -X.
        pub yaw: f32,
        /// How far it looks up, in degrees.
        pub pitch: f32,
    }

    row!(Marker { level, yaw, pitch } { position } { 1 => level, 2 => position.x, 3 => position.y, 4 => position.z, 5 => yaw, 6 => pitch });

    impl Marker {
        pub const LEVEL: Link<Marker, Level> = Link::new(1, 0);
    }

    /// `init_spawn`: One actor, prop or item that a level has. It is made once: what is killed or taken stays so.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Spawn {
        /// The level that it is in.
        pub level: Id<Level>,
        /// The character that it makes.
        pub actor: Option<Id<Actor>>,
        /// The prop that it makes.
        pub prop: Option<Id<Prop>>,
        /// The item that it lays down.
        pub item: Option<Id<Item>>,
        /// How many of the item lie there.
        pub count: i64,
        /// Its origin or its feet, in metres to the right.
        /// Its origin or its feet, in metres up.
        /// Its origin or its feet, in metres back.
        pub position: Vec3,
        /// Turn about Y in degrees, applied last. An actor at 0 faces along -Z.
        pub yaw: f32,
        /// A prop's turn about X in degrees.
        pub pitch: f32,
        /// A prop's turn about Z in degrees, applied first.
        pub roll: f32,
        /// The markers that its agent patrols, round and round.
        pub route: List,
        /// Whether it is made only by a `spawn` step, and not when the level is entered.
        pub waits: bool,
        /// Whether a prop stays just where it is put, until something touches it.
        pub asleep: bool,
        /// How long after it has gone it is made again, in seconds; empty is never.
        pub respawn: Option<f32>,
    }

    row!(Spawn { level, actor, prop, item, count, yaw, pitch, roll, route, waits, asleep, respawn } { position } { 1 => level, 2 => actor, 3 => prop, 4 => item, 5 => count, 6 => position.x, 7 => position.y, 8 => position.z, 9 => yaw, 10 => pitch, 11 => roll, 12 => route, 13 => waits, 14 => asleep, 15 => respawn });

    impl Spawn {
        pub const LEVEL: Link<Spawn, Level> = Link::new(1, 0);
        pub const ACTOR: Link<Spawn, Actor> = Link::new(2, 1);
        pub const PROP: Link<Spawn, Prop> = Link::new(3, 2);
        pub const ITEM: Link<Spawn, Item> = Link::new(4, 3);
    }

    /// `init_inventory`: What each body of a kind starts with, a player's too.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Inventory {
        /// The kind.
        pub actor: Id<Actor>,
        /// The item.
        pub item: Id<Item>,
        /// How many.
        pub count: i64,
    }

    row!(Inventory { actor, item, count } {  } { 0 => actor, 1 => item, 2 => count });

    impl Inventory {
        pub const ACTOR: Link<Inventory, Actor> = Link::new(0, 0);
        pub const ITEM: Link<Inventory, Item> = Link::new(1, 1);
    }

    /// `init_mover`: Blocks and scenery that move as one: a door, a lift, a platform, a fan. Stop 0 is where they are placed, and this row gives stop 1. Its axes are those of its first part (scenery before blocks), turned by that part's yaw.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Mover {
        /// The level that it is in.
        pub level: Id<Level>,
        /// The scenery that it moves.
        pub scenery: List,
        /// The blocks that it moves.
        pub blocks: List,
        /// The only nodes of the scenery's models that move, each with its children; empty moves all. `*` matches any letters.
        pub nodes: List,
        /// Stop 1 lies this far along X, in metres.
        /// Stop 1 lies this far along Y, in metres.
        /// Stop 1 lies this far along Z, in metres.
        pub shift: Vec3,
        /// Stop 1 is turned this far about X, in degrees.
        /// Stop 1 is turned this far about Y, in degrees.
        /// Stop 1 is turned this far about Z, in degrees.
        pub turn: Vec3,
        /// What it turns about, in metres along X from its first part's origin.
        /// What it turns about, in metres along Y from its first part's origin.
        /// What it turns about, in metres along Z from its first part's origin.
        pub pivot: Vec3,
        /// How long it takes between stops 0 and 1.
        pub seconds: f32,
        /// How long it rests at stop 0 or 1 before it goes on by itself, in seconds; empty is 2, or 0 on a `loop`.
        pub wait: Option<f32>,
        /// Whether it starts and stops gently.
        pub ease: bool,
        /// What sets it going: being used, a body coming within `range`, a body standing on it, the start of the level, or only a `move` step.
        pub starts: MoverStarts,
        /// From its parts at stop 0, for `near`; in metres.
        pub range: f32,
        /// Once started it goes to the other end and stays; goes to the last stop, waits and returns; goes to and fro for ever; or goes round its stops for ever.
        pub trip: MoverTrip,
        /// The key that a body must carry to start it. It then stays unlocked.
        pub lock: Option<Id<Item>>,
        /// Whether unlocking it uses the key up.
        pub spends_key: bool,
        /// What it does when a body or a prop has no room to give way: turns back, or waits.
        pub blocked: MoverBlocked,
        /// The damage that it does to what blocks it: at once, and after each further second.
        pub crush: f32,
        /// Its collision group.
        pub collides_as: Id<Group>,
    }

    row!(Mover { level, scenery, blocks, nodes, seconds, wait, ease, starts, range, trip, lock, spends_key, blocked, crush, collides_as } { shift, turn, pivot } { 1 => level, 2 => scenery, 3 => blocks, 4 => nodes, 5 => shift.x, 6 => shift.y, 7 => shift.z, 8 => turn.x, 9 => turn.y, 10 => turn.z, 11 => pivot.x, 12 => pivot.y, 13 => pivot.z, 14 => seconds, 15 => wait, 16 => ease, 17 => starts, 18 => range, 19 => trip, 20 => lock, 21 => spends_key, 22 => blocked, 23 => crush, 24 => collides_as });

    impl Mover {
        pub const LEVEL: Link<Mover, Level> = Link::new(1, 0);
        pub const LOCK: Link<Mover, Item> = Link::new(20, 1);
        pub const COLLIDES_AS: Link<Mover, Group> = Link::new(24, 2);
    }

    choice! {
        /// `init_mover.starts`
        MoverStarts {
            Action = "action",
            Level = "level",
            Near = "near",
            Ride = "ride",
            Use = "use",
        }
    }

    choice! {
        /// `init_mover.trip`
        MoverTrip {
            Loop = "loop",
            Return = "return",
            Shuttle = "shuttle",
            Stay = "stay",
        }
    }

    choice! {
        /// `init_mover.blocked`
        MoverBlocked {
            Reverse = "reverse",
            Stop = "stop",
        }
    }

    /// `init_stop`: A further stop on a mover's path.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Stop {
        /// The mover.
        pub mover: Id<Mover>,
        /// Its place on the path. The numbers run on from 2, with no gap.
        pub number: i64,
        /// From stop 0, it lies this far along X, in metres.
        /// From stop 0, it lies this far along Y, in metres.
        /// From stop 0, it lies this far along Z, in metres.
        pub shift: Vec3,
        /// From stop 0, it is turned this far about X, in degrees.
        /// From stop 0, it is turned this far about Y, in degrees.
        /// From stop 0, it is turned this far about Z, in degrees.
        pub turn: Vec3,
        /// How long it takes from the stop before.
        pub seconds: f32,
        /// How long it rests here before it goes on by itself, in seconds.
        pub wait: f32,
    }

    row!(Stop { mover, number, seconds, wait } { shift, turn } { 0 => mover, 1 => number, 2 => shift.x, 3 => shift.y, 4 => shift.z, 5 => turn.x, 6 => turn.y, 7 => turn.z, 8 => seconds, 9 => wait });

    impl Stop {
        pub const MOVER: Link<Stop, Mover> = Link::new(0, 0);
    }

    /// `init_trigger`: An unseen volume that notices what enters and leaves it.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Trigger {
        /// The level that it is in.
        pub level: Id<Level>,
        /// Its form. A sphere is as high and as deep as it is wide.
        pub shape: TriggerShape,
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
        /// Turn about Y in degrees.
        pub yaw: f32,
        /// Its collision group. It notices the bodies and props that meet this.
        pub collides_as: Id<Group>,
    }

    row!(Trigger { level, shape, width, height, depth, yaw, collides_as } { position } { 1 => level, 2 => shape, 3 => position.x, 4 => position.y, 5 => position.z, 6 => width, 7 => height, 8 => depth, 9 => yaw, 10 => collides_as });

    impl Trigger {
        pub const LEVEL: Link<Trigger, Level> = Link::new(1, 0);
        pub const COLLIDES_AS: Link<Trigger, Group> = Link::new(10, 1);
    }

    choice! {
        /// `init_trigger.shape`
        TriggerShape {
            Box = "box",
            Sphere = "sphere",
        }
    }

    /// `init_field`: Gravity that pulls towards a point. Characters turn their feet to it.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Field {
        /// The level that it is in.
        pub level: Id<Level>,
        /// The point, in metres to the right.
        /// The point, in metres up.
        /// The point, in metres back.
        pub position: Vec3,
        /// In metres per second squared; below 0 it pushes away.
        pub strength: f32,
        /// Beyond this it has no effect, in metres.
        pub range: f32,
        /// Beyond this it weakens with the square of the distance, in metres; empty keeps it even.
        pub core: Option<f32>,
        /// Whether the level's own gravity stops within its range.
        pub replaces: bool,
        /// Whether it works before any `enable` step.
        pub enabled: bool,
    }

    row!(Field { level, strength, range, core, replaces, enabled } { position } { 1 => level, 2 => position.x, 3 => position.y, 4 => position.z, 5 => strength, 6 => range, 7 => core, 8 => replaces, 9 => enabled });

    impl Field {
        pub const LEVEL: Link<Field, Level> = Link::new(1, 0);
    }

    /// `init_variable`: A number that actions set and test. It keeps its value from level to level.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Variable {
        /// A prefab, if each copy of that is to have its own.
        pub level: Option<Id<Level>>,
        /// What it starts as.
        pub value: f64,
    }

    row!(Variable { level, value } {  } { 1 => level, 2 => value });

    impl Variable {
        pub const LEVEL: Link<Variable, Level> = Link::new(1, 0);
    }

    /// `init_action`: Something that happens when its cause does and its conditions hold. The columns from `spawn` to `row` narrow the cause; those left empty match anything.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Action {
        /// The level in which it works; empty is all of them.
        pub level: Option<Id<Level>>,
        /// What fires it.
        pub cause: ActionCause,
        /// The thing that this spawn made.
        pub spawn: Option<Id<Spawn>>,
        /// A body of this kind.
        pub actor: Option<Id<Actor>>,
        /// A prop of this kind.
        pub prop: Option<Id<Prop>>,
        /// This item, or this weapon.
        pub item: Option<Id<Item>>,
        /// This mover.
        pub mover: Option<Id<Mover>>,
        /// This block.
        pub block: Option<Id<Block>>,
        /// This scenery.
        pub scenery: Option<Id<Scenery>>,
        /// This trigger.
        pub trigger: Option<Id<Trigger>>,
        /// A projectile of this kind.
        pub projectile: Option<Id<Projectile>>,
        /// Damage of this type.
        pub damage_type: Option<Id<DamageType>>,
        /// This variable.
        pub variable: Option<Id<Variable>>,
        /// This button.
        pub input: Option<Id<InputAction>>,
        /// This widget.
        pub widget: Option<Id<Widget>>,
        /// This line.
        pub line: Option<Id<Line>>,
        /// This reply.
        pub reply: Option<Id<Reply>>,
        /// This state of an agent.
        pub state: Option<Id<State>>,
        /// This animation.
        pub animation: Option<Id<Animation>>,
        /// A mark of this name.
        pub mark: Option<Box<str>>,
        /// The widget's row that has this key.
        pub row: Option<Box<str>>,
        /// The time between the firings of a `timer`, or the least time between any others; in seconds.
        pub interval: f32,
        /// Whether it fires only once in a game.
        pub once: bool,
        /// Whether it works before any `enable` step.
        pub enabled: bool,
    }

    row!(Action { level, cause, spawn, actor, prop, item, mover, block, scenery, trigger, projectile, damage_type, variable, input, widget, line, reply, state, animation, mark, row, interval, once, enabled } {  } { 1 => level, 2 => cause, 3 => spawn, 4 => actor, 5 => prop, 6 => item, 7 => mover, 8 => block, 9 => scenery, 10 => trigger, 11 => projectile, 12 => damage_type, 13 => variable, 14 => input, 15 => widget, 16 => line, 17 => reply, 18 => state, 19 => animation, 20 => mark, 21 => row, 22 => interval, 23 => once, 24 => enabled });

    impl Action {
        pub const LEVEL: Link<Action, Level> = Link::new(1, 0);
        pub const SPAWN: Link<Action, Spawn> = Link::new(3, 1);
        pub const ACTOR: Link<Action, Actor> = Link::new(4, 2);
        pub const PROP: Link<Action, Prop> = Link::new(5, 3);
        pub const ITEM: Link<Action, Item> = Link::new(6, 4);
        pub const MOVER: Link<Action, Mover> = Link::new(7, 5);
        pub const BLOCK: Link<Action, Block> = Link::new(8, 6);
        pub const SCENERY: Link<Action, Scenery> = Link::new(9, 7);
        pub const TRIGGER: Link<Action, Trigger> = Link::new(10, 8);
        pub const PROJECTILE: Link<Action, Projectile> = Link::new(11, 9);
        pub const DAMAGE_TYPE: Link<Action, DamageType> = Link::new(12, 10);
        pub const VARIABLE: Link<Action, Variable> = Link::new(13, 11);
        pub const INPUT: Link<Action, InputAction> = Link::new(14, 12);
        pub const WIDGET: Link<Action, Widget> = Link::new(15, 13);
        pub const LINE: Link<Action, Line> = Link::new(16, 14);
        pub const REPLY: Link<Action, Reply> = Link::new(17, 15);
        pub const STATE: Link<Action, State> = Link::new(18, 16);
        pub const ANIMATION: Link<Action, Animation> = Link::new(19, 17);
    }

    choice! {
        /// `init_action.cause`
        ActionCause {
            Arrive = "arrive",
            Behave = "behave",
            Call = "call",
            Change = "change",
            Click = "click",
            Death = "death",
            Enter = "enter",
            Hit = "hit",
            Hurt = "hurt",
            Input = "input",
            Leave = "leave",
            Line = "line",
            Locked = "locked",
            Mark = "mark",
            Pickup = "pickup",
            Reply = "reply",
            Start = "start",
            Timer = "timer",
            Use = "use",
        }
    }

    /// `init_condition`: A test that must hold for an action to fire. It measures one of the columns from `variable` to `stat`.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Condition {
        /// The action.
        pub action: Id<Action>,
        /// Tells the conditions of one action apart.
        pub number: i64,
        /// Its value.
        pub variable: Option<Id<Variable>>,
        /// How many the instigator carries.
        pub item: Option<Id<Item>>,
        /// How far along its path it is, in stops.
        pub mover: Option<Id<Mover>>,
        /// How many things that it made are still alive or lying there.
        pub spawn: Option<Id<Spawn>>,
        /// How many of this kind live in the level.
        pub actor: Option<Id<Actor>>,
        /// How many of this kind are in the level.
        pub prop: Option<Id<Prop>>,
        /// How many things are in it.
        pub trigger: Option<Id<Trigger>>,
        /// The instigator's health or armour, or a random number from 0 to 1.
        pub stat: Option<ConditionStat>,
        /// How the measure must compare with `value`.
        pub test: ConditionTest,
        /// What it is compared with.
        pub value: f64,
    }

    row!(Condition { action, number, variable, item, mover, spawn, actor, prop, trigger, stat, test, value } {  } { 0 => action, 1 => number, 2 => variable, 3 => item, 4 => mover, 5 => spawn, 6 => actor, 7 => prop, 8 => trigger, 9 => stat, 10 => test, 11 => value });

    impl Condition {
        pub const ACTION: Link<Condition, Action> = Link::new(0, 0);
        pub const VARIABLE: Link<Condition, Variable> = Link::new(2, 1);
        pub const ITEM: Link<Condition, Item> = Link::new(3, 2);
        pub const MOVER: Link<Condition, Mover> = Link::new(4, 3);
        pub const SPAWN: Link<Condition, Spawn> = Link::new(5, 4);
        pub const ACTOR: Link<Condition, Actor> = Link::new(6, 5);
        pub const PROP: Link<Condition, Prop> = Link::new(7, 6);
        pub const TRIGGER: Link<Condition, Trigger> = Link::new(8, 7);
    }

    choice! {
        /// `init_condition.stat`
        ConditionStat {
            Armour = "armour",
            Chance = "chance",
            Health = "health",
        }
    }

    choice! {
        /// `init_condition.test`
        ConditionTest {
            Above = "above",
            AtLeast = "at_least",
            AtMost = "at_most",
            Below = "below",
            Equal = "equal",
            NotEqual = "not_equal",
        }
    }

    /// `init_step`: One thing that an action does. Each verb reads only some of the columns.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Step {
        /// The action.
        pub action: Id<Action>,
        /// Steps run in this order.
        pub number: i64,
        /// How long it waits after the step before, or after the cause; in seconds.
        pub delay: f32,
        /// What it does.
        pub verb: StepVerb,
        /// Whom it is done to, unless `spawn` or `trigger` names them: the one who caused the action (all players, if nobody did), the thing that the cause happened to, or all players.
        pub target: StepTarget,
        /// What `spawn` makes. For other verbs, the things that it made are the target.
        pub spawn: Option<Id<Spawn>>,
        /// The things inside it are the target.
        pub trigger: Option<Id<Trigger>>,
        /// How many or how much; for `move`, the stop; for `say` and `music`, the seconds.
        pub amount: Option<f64>,
        /// What is given, taken or laid down, or the one item that a modifier is on.
        pub item: Option<Id<Item>>,
        /// What `spawn` makes.
        pub actor: Option<Id<Actor>>,
        /// What `spawn` makes.
        pub prop: Option<Id<Prop>>,
        /// What `fire` launches.
        pub projectile: Option<Id<Projectile>>,
        /// Of `damage`; empty is `normal`.
        pub damage_type: Option<Id<DamageType>>,
        /// What is applied or dispelled.
        pub modifier: Option<Id<Modifier>>,
        /// What is moved, stopped, locked or unlocked.
        pub mover: Option<Id<Mover>>,
        /// Where it happens, or for `push` which way.
        pub marker: Option<Id<Marker>>,
        /// Where `level` leads.
        pub to_level: Option<Id<Level>>,
        /// What `camera` switches to; empty is the level's own.
        pub camera: Option<Id<Camera>>,
        /// What is set or added to.
        pub variable: Option<Id<Variable>>,
        /// The action that is enabled, disabled or run.
        pub other: Option<Id<Action>>,
        /// What is said.
        pub line: Option<Id<Line>>,
        /// A subtitle with no row of `db_line`: a key of `db_text`, or the words themselves.
        pub text: Option<Box<str>>,
        /// What is shown or hidden.
        pub screen: Option<Id<Screen>>,
        /// What is shown or hidden.
        pub widget: Option<Id<Widget>>,
        /// What is shown or hidden.
        pub tint: Option<Id<Tint>>,
        /// What is played; for `music`, empty is silence.
        pub sound: Option<Id<Sound>>,
        /// What is played.
        pub particle: Option<Id<Particle>>,
        /// What is played or stopped.
        pub animation: Option<Id<Animation>>,
        /// What is enabled or disabled.
        pub emitter: Option<Id<Emitter>>,
        /// Likewise.
        pub field: Option<Id<Field>>,
        /// Cells that are worked out as the step is done, as in `item = row.item, amount = row.price`.
        pub formulas: Option<Box<str>>,
    }

    row!(Step { action, number, delay, verb, target, spawn, trigger, amount, item, actor, prop, projectile, damage_type, modifier, mover, marker, to_level, camera, variable, other, line, text, screen, widget, tint, sound, particle, animation, emitter, field, formulas } {  } { 0 => action, 1 => number, 2 => delay, 3 => verb, 4 => target, 5 => spawn, 6 => trigger, 7 => amount, 8 => item, 9 => actor, 10 => prop, 11 => projectile, 12 => damage_type, 13 => modifier, 14 => mover, 15 => marker, 16 => to_level, 17 => camera, 18 => variable, 19 => other, 20 => line, 21 => text, 22 => screen, 23 => widget, 24 => tint, 25 => sound, 26 => particle, 27 => animation, 28 => emitter, 29 => field, 30 => formulas });

    impl Step {
        pub const ACTION: Link<Step, Action> = Link::new(0, 0);
        pub const SPAWN: Link<Step, Spawn> = Link::new(5, 1);
        pub const TRIGGER: Link<Step, Trigger> = Link::new(6, 2);
        pub const ITEM: Link<Step, Item> = Link::new(8, 3);
        pub const ACTOR: Link<Step, Actor> = Link::new(9, 4);
        pub const PROP: Link<Step, Prop> = Link::new(10, 5);
        pub const PROJECTILE: Link<Step, Projectile> = Link::new(11, 6);
        pub const DAMAGE_TYPE: Link<Step, DamageType> = Link::new(12, 7);
        pub const MODIFIER: Link<Step, Modifier> = Link::new(13, 8);
        pub const MOVER: Link<Step, Mover> = Link::new(14, 9);
        pub const MARKER: Link<Step, Marker> = Link::new(15, 10);
        pub const TO_LEVEL: Link<Step, Level> = Link::new(16, 11);
        pub const CAMERA: Link<Step, Camera> = Link::new(17, 12);
        pub const VARIABLE: Link<Step, Variable> = Link::new(18, 13);
        pub const OTHER: Link<Step, Action> = Link::new(19, 14);
        pub const LINE: Link<Step, Line> = Link::new(20, 15);
        pub const SCREEN: Link<Step, Screen> = Link::new(22, 16);
        pub const WIDGET: Link<Step, Widget> = Link::new(23, 17);
        pub const TINT: Link<Step, Tint> = Link::new(24, 18);
        pub const SOUND: Link<Step, Sound> = Link::new(25, 19);
        pub const PARTICLE: Link<Step, Particle> = Link::new(26, 20);
        pub const ANIMATION: Link<Step, Animation> = Link::new(27, 21);
        pub const EMITTER: Link<Step, Emitter> = Link::new(28, 22);
        pub const FIELD: Link<Step, Field> = Link::new(29, 23);
    }

    choice! {
        /// `init_step.verb`
        StepVerb {
            Add = "add",
            Apply = "apply",
            Armour = "armour",
            Camera = "camera",
            Checkpoint = "checkpoint",
            Damage = "damage",
            Disable = "disable",
            Dispel = "dispel",
            Enable = "enable",
            Fire = "fire",
            Give = "give",
            Heal = "heal",
            Hide = "hide",
            Level = "level",
            Lock = "lock",
            Lose = "lose",
            Move = "move",
            Music = "music",
            Play = "play",
            Push = "push",
            Remove = "remove",
            Run = "run",
            Say = "say",
            Set = "set",
            Show = "show",
            Spawn = "spawn",
            Stop = "stop",
            Take = "take",
            Teleport = "teleport",
            Unlock = "unlock",
            Win = "win",
        }
    }

    choice! {
        /// `init_step.target`
        StepTarget {
            Instigator = "instigator",
            Players = "players",
            Subject = "subject",
        }
    }

    /// `init_jump`: A jump that agents can make, as over a gap or down from a ledge.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Jump {
        /// The level that it is in.
        pub level: Id<Level>,
        /// Where they leave the ground.
        pub start: Id<Marker>,
        /// Where they land.
        pub landing: Id<Marker>,
        /// Whether they can jump back too.
        pub both_ways: bool,
    }

    row!(Jump { level, start, landing, both_ways } {  } { 1 => level, 2 => start, 3 => landing, 4 => both_ways });

    impl Jump {
        pub const LEVEL: Link<Jump, Level> = Link::new(1, 0);
        pub const START: Link<Jump, Marker> = Link::new(2, 1);
        pub const LANDING: Link<Jump, Marker> = Link::new(3, 2);
    }

    /// `init_emitter`: A place that has a looping sound, a stream of particles, or a billboard.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Emitter {
        /// The level that it is in.
        pub level: Id<Level>,
        /// Its place, in metres to the right.
        /// Its place, in metres up.
        /// Its place, in metres back.
        pub position: Vec3,
        /// Turn about Y in degrees, applied last.
        pub yaw: f32,
        /// Turn about X in degrees. Unturned, it throws upward.
        pub pitch: f32,
        /// Turn about Z in degrees, applied first.
        pub roll: f32,
        /// Multiplies the size of all that it shows.
        pub scale: f32,
        /// What it plays.
        pub sound: Option<Id<Sound>>,
        /// What it throws.
        pub particles: List,
        /// What it shows.
        pub sprite: Option<Id<Sprite>>,
        /// Whether it works before any `enable` step.
        pub enabled: bool,
    }

    row!(Emitter { level, yaw, pitch, roll, scale, sound, particles, sprite, enabled } { position } { 1 => level, 2 => position.x, 3 => position.y, 4 => position.z, 5 => yaw, 6 => pitch, 7 => roll, 8 => scale, 9 => sound, 10 => particles, 11 => sprite, 12 => enabled });

    impl Emitter {
        pub const LEVEL: Link<Emitter, Level> = Link::new(1, 0);
        pub const SOUND: Link<Emitter, Sound> = Link::new(9, 1);
        pub const SPRITE: Link<Emitter, Sprite> = Link::new(11, 2);
    }

    /// `init_cue`: What is heard and seen when something happens, or while something lasts. It changes nothing in play. The columns from `spawn` to `mark` narrow the event; those left empty match anything.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Cue {
        /// The level in which it works; empty is all of them.
        pub level: Option<Id<Level>>,
        /// A kind of `info_event`. Or it lasts, on each thing that is `present` and alive, or `moving`.
        pub event: CueEvent,
        /// The thing that this spawn made.
        pub spawn: Option<Id<Spawn>>,
        /// A body of this kind.
        pub actor: Option<Id<Actor>>,
        /// A prop of this kind.
        pub prop: Option<Id<Prop>>,
        /// This item, or this weapon.
        pub item: Option<Id<Item>>,
        /// A projectile of this kind.
        pub projectile: Option<Id<Projectile>>,
        /// Damage of this type.
        pub damage_type: Option<Id<DamageType>>,
        /// This mover.
        pub mover: Option<Id<Mover>>,
        /// This block.
        pub block: Option<Id<Block>>,
        /// This scenery.
        pub scenery: Option<Id<Scenery>>,
        /// What is hit, used or trodden on has this material.
        pub material: Option<Id<Material>>,
        /// What is hit is a body, a prop, or a block or scenery.
        pub struck: Option<CueStruck>,
        /// This trigger.
        pub trigger: Option<Id<Trigger>>,
        /// This variable.
        pub variable: Option<Id<Variable>>,
        /// This action.
        pub action: Option<Id<Action>>,
        /// This screen.
        pub screen: Option<Id<Screen>>,
        /// This widget.
        pub widget: Option<Id<Widget>>,
        /// This line.
        pub line: Option<Id<Line>>,
        /// This state of an agent.
        pub state: Option<Id<State>>,
        /// This animation.
        pub animation: Option<Id<Animation>>,
        /// A mark of this name.
        pub mark: Option<Box<str>>,
        /// Whether it is left out when another cue answers the same event.
        pub fallback: bool,
        /// What is heard.
        pub sound: Option<Id<Sound>>,
        /// What is thrown.
        pub particles: List,
        /// What is shown while it lasts.
        pub sprite: Option<Id<Sprite>>,
        /// How far above the event or the thing that is, in metres.
        pub rise: f32,
        /// How far along its throw a spray starts, in metres: before a muzzle, or out of a surface.
        pub ahead: f32,
    }

    row!(Cue { level, event, spawn, actor, prop, item, projectile, damage_type, mover, block, scenery, material, struck, trigger, variable, action, screen, widget, line, state, animation, mark, fallback, sound, particles, sprite, rise, ahead } {  } { 1 => level, 2 => event, 3 => spawn, 4 => actor, 5 => prop, 6 => item, 7 => projectile, 8 => damage_type, 9 => mover, 10 => block, 11 => scenery, 12 => material, 13 => struck, 14 => trigger, 15 => variable, 16 => action, 17 => screen, 18 => widget, 19 => line, 20 => state, 21 => animation, 22 => mark, 23 => fallback, 24 => sound, 25 => particles, 26 => sprite, 27 => rise, 28 => ahead });

    impl Cue {
        pub const LEVEL: Link<Cue, Level> = Link::new(1, 0);
        pub const SPAWN: Link<Cue, Spawn> = Link::new(3, 1);
        pub const ACTOR: Link<Cue, Actor> = Link::new(4, 2);
        pub const PROP: Link<Cue, Prop> = Link::new(5, 3);
        pub const ITEM: Link<Cue, Item> = Link::new(6, 4);
        pub const PROJECTILE: Link<Cue, Projectile> = Link::new(7, 5);
        pub const DAMAGE_TYPE: Link<Cue, DamageType> = Link::new(8, 6);
        pub const MOVER: Link<Cue, Mover> = Link::new(9, 7);
        pub const BLOCK: Link<Cue, Block> = Link::new(10, 8);
        pub const SCENERY: Link<Cue, Scenery> = Link::new(11, 9);
        pub const MATERIAL: Link<Cue, Material> = Link::new(12, 10);
        pub const TRIGGER: Link<Cue, Trigger> = Link::new(14, 11);
        pub const VARIABLE: Link<Cue, Variable> = Link::new(15, 12);
        pub const ACTION: Link<Cue, Action> = Link::new(16, 13);
        pub const SCREEN: Link<Cue, Screen> = Link::new(17, 14);
        pub const WIDGET: Link<Cue, Widget> = Link::new(18, 15);
        pub const LINE: Link<Cue, Line> = Link::new(19, 16);
        pub const STATE: Link<Cue, State> = Link::new(20, 17);
        pub const ANIMATION: Link<Cue, Animation> = Link::new(21, 18);
        pub const SOUND: Link<Cue, Sound> = Link::new(24, 19);
        pub const SPRITE: Link<Cue, Sprite> = Link::new(26, 20);
    }

    choice! {
        /// `init_cue.event`
        CueEvent {
            Acted = "acted",
            Arrived = "arrived",
            Attacked = "attacked",
            Behaved = "behaved",
            Blocked = "blocked",
            Burst = "burst",
            Changed = "changed",
            Clicked = "clicked",
            Departed = "departed",
            Died = "died",
            Drew = "drew",
            Entered = "entered",
            FellOut = "fell_out",
            Hidden = "hidden",
            Hit = "hit",
            Hurt = "hurt",
            Joined = "joined",
            Jumped = "jumped",
            Landed = "landed",
            Left = "left",
            Locked = "locked",
            Marked = "marked",
            Moving = "moving",
            Parted = "parted",
            PickedUp = "picked_up",
            Present = "present",
            Reloaded = "reloaded",
            Reloading = "reloading",
            Respawned = "respawned",
            Returned = "returned",
            Said = "said",
            Shown = "shown",
            Started = "started",
            Teleported = "teleported",
            Unlocked = "unlocked",
            Used = "used",
        }
    }

    choice! {
        /// `init_cue.struck`
        CueStruck {
            Body = "body",
            Level = "level",
            Prop = "prop",
        }
    }

    /// `media_image`: A picture, for a material or a widget.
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
        /// How far it is lifted after that, in metres.
        pub rise: f32,
        /// Whether the first node that is kept is moved to the origin, and its turn undone.
        pub recentre: bool,
        /// The only nodes to keep, each with its children; empty keeps all. `*` matches any letters.
        pub nodes: List,
        /// Nodes to leave out, each with its children. `*` matches any letters.
        pub hide: List,
        /// The clip in whose pose it stands; empty keeps the rest pose.
        pub clip: Option<Box<str>>,
        /// The moment of that clip, in seconds.
        pub clip_time: f32,
        /// Multiplies the distances at which simpler meshes take its place.
        pub detail: f32,
        /// A model to show from afar, in place of the simpler meshes that would be made. It may name another.
        pub coarser: Option<Id<Model>>,
        /// How far that strays from the finest, in metres; empty is a fiftieth of its size, and twice as much at each further step.
        pub coarser_error: Option<f32>,
        /// Whether a picture of it is its last level; empty is so where a level has many of it.
        pub billboard: Option<bool>,
        /// A model whose own animations it has too. Their clips move its nodes of the same names.
        pub animated_as: Option<Id<Model>>,
    }

    row!(Model { file, scale, yaw, pitch, roll, rise, recentre, nodes, hide, clip, clip_time, detail, coarser, coarser_error, billboard, animated_as } {  } { 1 => file, 2 => scale, 3 => yaw, 4 => pitch, 5 => roll, 6 => rise, 7 => recentre, 8 => nodes, 9 => hide, 10 => clip, 11 => clip_time, 12 => detail, 13 => coarser, 14 => coarser_error, 15 => billboard, 16 => animated_as });

    impl Model {
        pub const COARSER: Link<Model, Model> = Link::new(13, 0);
        pub const ANIMATED_AS: Link<Model, Model> = Link::new(16, 1);
    }

    /// `media_font`: A typeface. A letter that a text's own font lacks is taken from the others, in key order.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Font {
        /// A TTF, OTF or TTC file, as a path inside the game's media folder, or a pattern of them.
        pub file: Box<str>,
    }

    row!(Font { file } {  } { 1 => file });

    /// `media_recording`: A recording, which rows of `db_sound` play.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Recording {
        /// An OGG Vorbis, WAV, MP3 or FLAC file, as a path inside the game's media folder, or a pattern of them.
        pub file: Box<str>,
    }

    row!(Recording { file } {  } { 1 => file });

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

    /// `rowcast_script`: The game's scripts.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Script {
        /// The file's text.
        pub source: Box<str>,
    }

    row!(Script { source } {  } { 1 => source });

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

    /// `rowcast_migration`: The files of the game's `migrations/`, which bring older saves up to date.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Migration {
        /// The text of an SQL file; empty for a sheet of renames.
        pub sql: Option<Box<str>>,
    }

    row!(Migration { sql } {  } { 1 => sql });

    /// `rowcast_rename`: A row of a sheet of renames.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Rename {
        /// The sheet.
        pub migration: Id<Migration>,
        /// The fixed table.
        pub table_name: Box<str>,
        /// The key that saves hold. Commas part the cells of a composite key.
        pub old_key: Box<str>,
        /// The key that takes its place; empty drops or clears what refers to it.
        pub new_key: Option<Box<str>>,
    }

    row!(Rename { migration, table_name, old_key, new_key } {  } { 0 => migration, 1 => table_name, 2 => old_key, 3 => new_key });

    impl Rename {
        pub const MIGRATION: Link<Rename, Migration> = Link::new(0, 0);
    }

    /// `rowcast_copy`: A row that the build made for a placement of a prefab or for a named empty. No author wrote it.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Copy {
        /// Its table.
        pub table_name: Box<str>,
        /// Its key. Commas part the cells of a composite key.
        pub row_key: Box<str>,
    }

    row!(Copy { table_name, row_key } {  } { 0 => table_name, 1 => row_key });

    /// `rowcast_nav_tile`: A square of a level's navigation mesh.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct NavTile {
        /// The level's key.
        pub level: Box<str>,
        /// Whom it is for: their radius, height, step, slope and collision group.
        pub agents: Box<str>,
        /// Which square it is, counted from the origin along X and Z.
        pub place: Box<str>,
        /// Its polygons. The first of a mesh has the links too.
        pub bytes: Arc<[u8]>,
    }

    row!(NavTile { level, agents, place, bytes } {  } { 0 => level, 1 => agents, 2 => place, 3 => bytes });

    /// `rowcast_bake`: What the build has worked out for the picture: a level's light, or a displaced mesh.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Bake {
        /// `light`, `block` or `scenery`.
        pub kind: Box<str>,
        /// The key of the level or the block; or of a model, a scale and a material.
        pub subject: Box<str>,
        /// The hash of all that it was made from.
        pub inputs: Box<str>,
        /// The result.
        pub bytes: Arc<[u8]>,
    }

    row!(Bake { kind, subject, inputs, bytes } {  } { 0 => kind, 1 => subject, 2 => inputs, 3 => bytes });
}
