//! The four groups of tables, and who gets the rows of those that change.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Group {
    Media,
    Db,
    Init,
    Information,
    Bookkeeping,
    /// Rows that only a game's SQL reads, during the build. No pack holds them.
    Staging,
}

impl Group {
    pub const ALL: [Group; 6] = [
        Group::Media,
        Group::Db,
        Group::Init,
        Group::Information,
        Group::Bookkeeping,
        Group::Staging,
    ];

    pub fn of(table: &str) -> Option<Group> {
        Group::ALL.into_iter().find(|group| table.starts_with(group.prefix()))
    }

    pub fn prefix(self) -> &'static str {
        match self {
            Group::Media => "media_",
            Group::Db => "db_",
            Group::Init => "init_",
            Group::Information => "info_",
            Group::Bookkeeping => "rowcast_",
            Group::Staging => "staging_",
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Group::Media => "MEDIA",
            Group::Db => "DB",
            Group::Init => "INIT",
            Group::Information => "INFORMATION",
            Group::Bookkeeping => "Bookkeeping",
            Group::Staging => "Staging",
        }
    }

    /// Whether a pack holds its rows.
    pub fn is_fixed(self) -> bool {
        !matches!(self, Group::Information | Group::Staging)
    }

    /// Whether a game's sheets and SQL give its rows.
    pub fn is_authored(self) -> bool {
        !matches!(self, Group::Information | Group::Bookkeeping)
    }

    pub fn may_refer_to(self, target: Group) -> bool {
        target <= self && (self != Group::Staging || target.is_authored())
    }
}

/// Who gets an INFORMATION table's rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scope {
    /// Everyone.
    #[default]
    Shared,
    /// Online, only the player that the row refers to.
    Owner,
    /// Online, nobody but the server.
    Server,
    /// This machine and its render nodes. Never saved, hashed or read by the tick.
    Local,
}

impl Scope {
    pub const ALL: [Scope; 4] = [Scope::Shared, Scope::Owner, Scope::Server, Scope::Local];

    pub fn name(self) -> &'static str {
        match self {
            Scope::Shared => "shared",
            Scope::Owner => "owner",
            Scope::Server => "server",
            Scope::Local => "local",
        }
    }
}
