//! The kinds of problem, each with its name and its meaning.

macro_rules! codes {
    ($($(#[doc = $meaning:literal])+ $variant:ident $name:literal,)*) => {
        /// The kind of a problem. `docs/errors.md` is generated from this list.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Code {
            $($(#[doc = $meaning])+ $variant,)*
        }

        impl Code {
            pub const ALL: &[Code] = &[$(Code::$variant,)*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Code::$variant => $name,)*
                }
            }

            pub fn meaning(self) -> &'static str {
                match self {
                    $(Code::$variant => concat!($($meaning),+).trim_start(),)*
                }
            }
        }
    };
}

codes! {
    /// A file or folder could not be read or written.
    Io "io",
    /// `game.toml` is missing, is not TOML, or has a missing or unknown setting.
    Manifest "bad-manifest",
    /// A schema file is not valid SQL, or declares something that Rowcast cannot hold.
    Schema "bad-schema",
    /// A table's name has no group prefix, or it refers to a table that its group may not.
    GroupRule "group-rule",
    /// A text file is not UTF-8, has no byte order mark, and is not in a declared encoding.
    Encoding "bad-encoding",
    /// A file of delimited text has nothing in it. A warning, but `run --watch` refuses the save.
    EmptyFile "empty-file",
    /// A sheet has an unclosed quote, no header, a repeated column or a stray cell.
    Sheet "bad-sheet",
    /// A workbook or a database is damaged, protected by a password, or of a kind that is not read.
    Workbook "bad-workbook",
    /// A cell holds an error such as `#REF!`, or a formula whose result was not saved.
    Formula "bad-formula",
    /// Cells among a sheet's data are merged.
    Merged "merged-cells",
    /// A statement in a game's SQL is invalid, or does what a build may not.
    Sql "bad-sql",
    /// A file or a call names a table that does not exist, or one that takes no sheet.
    UnknownTable "unknown-table",
    /// A header names a column that the table lacks.
    UnknownColumn "unknown-column",
    /// A column with no default is absent, or one of its cells is empty.
    MissingValue "missing-value",
    /// A cell is not of its column's type, or is a number that can be read in two ways.
    WrongType "wrong-type",
    /// A value is outside its column's range or choices, or a row breaks a `CHECK`.
    FailedCheck "failed-check",
    /// Two rows have the same key, or the same value in a `UNIQUE` column.
    DuplicateKey "duplicate-key",
    /// A cell or an option names a row that does not exist.
    UnknownKey "unknown-key",
    /// A media file is absent, spelt in another letter case, or outside the media folder.
    MissingMedia "missing-media",
    /// A model, an image or a font is damaged, or needs a feature that Rowcast lacks.
    BadMedia "bad-media",
    /// A row or an option names a node or a clip that the model lacks.
    UnknownNode "unknown-node",
    /// Something is larger or slower than `docs/limits.md` allows.
    Limit "over-limit",
    /// The file is not a Rowcast pack.
    NotAPack "not-a-pack",
    /// The pack is cut short, or its content does not match its hash.
    DamagedPack "damaged-pack",
    /// The file is not a Rowcast patch, nor the folder of a mod.
    NotAPatch "not-a-patch",
    /// The patch is cut short, or its content does not match its hash.
    DamagedPatch "damaged-patch",
    /// The pack is not one that the patch was made from. A warning if the patch is only laid over
    /// it.
    WrongBase "wrong-base",
    /// Two patches or mods change one cell, row or file, and the later wins. A warning.
    Clash "clash",
    /// A new version of a game could not load some save of an old one.
    StrandsSaves "strands-saves",
    /// A file in `migrations/` has a wrong name, a rule that cannot hold, or SQL that fails.
    Migration "bad-migration",
    /// A navigation mesh cannot be baked, or something that needs one is off it.
    Navigation "navigation",
    /// A level's light or a displaced mesh is baked more coarsely than its rows ask.
    Bake "coarse-bake",
    /// A level asks more of a device than its quality's budget allows.
    Budget "over-budget",
    /// The file is not a Rowcast save.
    NotASave "not-a-save",
    /// The save is cut short, or its rows break the game's rules.
    DamagedSave "damaged-save",
    /// The save's rows do not match its hash, but they are valid. A warning.
    EditedSave "edited-save",
    /// The save or the patch belongs to another game.
    WrongGame "wrong-game",
    /// The save was made by a later version of the game, or of one of its mods.
    NewerSave "newer-save",
    /// The save needs a mod or rows that are gone. A warning once the loss is accepted.
    WouldLose "would-lose",
    /// Loading changed a row of the save so that it fits a new version of the game. A warning.
    Adjusted "adjusted",
    /// Under `run --verify`, a world that was saved and loaded went another way. Or a node's rows
    /// differed from its master's, and were sent again: a warning.
    Diverged "diverged",
    /// The game, pack, patch or save was made for a later Rowcast.
    NewerFormat "newer-format",
    /// The SQL is invalid, or would write.
    Query "bad-query",
    /// The game has no row in `init_level`, so there is nothing to play.
    NoLevel "no-level",
    /// A level has no row in `init_start`, or has one below its `fall_limit`. A warning.
    NoStart "no-start",
    /// A sheet or a folder is not where it would be read. A warning.
    Ignored "ignored",
    /// A workbook holds a number or a truth value where text belongs, and so may have changed what
    /// was typed. A warning.
    NotText "not-text",
    /// A row that looks like a note or a total is read as data, or one that repeats the header is
    /// not. A warning.
    DoubtfulRow "doubtful-row",
    /// `import`, or the reading of a rig's warp, has made a guess that needs a second look. A
    /// warning.
    Guess "guess",
    /// Nothing uses a media file or a MEDIA row. A warning.
    UnusedMedia "unused-media",
    /// A row, or `db_text`, has a text in some of its languages and not in another. A warning.
    MissingTranslation "missing-translation",
    /// A statement in a game's SQL changes no row, or a row could never do anything. A warning.
    NoEffect "no-effect",
    /// The value that an override replaced has changed since, or its row is gone. A warning.
    Override "stale-override",
    /// The editor cannot make an edit, or cannot save yet; or another editor has the game open.
    Editing "cannot-edit",
    /// A row fills a cell that its verb, cause, attack or kind does not read. A warning, but for a
    /// cause.
    UnusedCell "unused-cell",
    /// A prefab holds itself, is played as a level, or is named from outside it.
    Prefab "bad-prefab",
    /// Saved files build, but the running game holds something that they no longer have.
    Reload "cannot-reload",
    /// A write to an INFORMATION row held NaN or infinity, and was refused; or the motion of a prop
    /// came out so, and the prop was removed.
    NotFinite "not-finite",
    /// Actions or scripts had more to do in one tick than their budget, as a cycle has. A warning.
    Overloaded "overloaded",
    /// A formula, or the braces of a text, cannot be read, or name what does not exist.
    Binding "bad-binding",
    /// A widget is on no screen, lies inside itself, or cannot do what its row says.
    Widget "bad-widget",
    /// No font of the game's has some letters of a text, so that they depend on the player's own
    /// fonts. A warning.
    MissingLetters "missing-letters",
    /// A script is not valid Luau.
    ScriptSyntax "script-syntax",
    /// A script raised an error, or misused a call. In play, its handler's writes are undone.
    Script "script-error",
    /// A script keeps state outside the tables, or depends on where its values lie in memory.
    ScriptState "script-state",
    /// A handler took more steps than `script_steps` in `db_setting`.
    ScriptSteps "script-steps",
    /// A handler allocated more than `script_bytes` in `db_setting`.
    ScriptMemory "script-memory",
    /// A script reached for files, the clock, or something else outside its world.
    ScriptSandbox "script-sandbox",
    /// The file of a user's options cannot be read. A warning.
    Options "bad-options",
    /// No window or graphics adapter could be had, or the device refused the work.
    Graphics "no-graphics",
    /// No sound device could be had, or it has gone. The game plays on, and tries again.
    NoSound "no-sound",
    /// A rig, or a warp that it names, cannot be read or shows nothing. A warning where it can be
    /// drawn all the same.
    Rig "bad-rig",
    /// A display file asks for something that Rowcast lacks. A warning where the rest can be drawn.
    Unsupported "unsupported",
    /// A file does not hold a key that `rowcast key` made.
    Key "bad-key",
    /// A master cannot listen, cannot be reached, or has refused a node or an order.
    Cluster "cluster",
    /// A server cannot listen, cannot be reached or has been lost; or it has refused or removed a
    /// player.
    Online "online",
    /// A master and a node are different builds of Rowcast; or a server and a client differ in
    /// that, or in their games, patches or mods.
    Version "version-mismatch",
}
