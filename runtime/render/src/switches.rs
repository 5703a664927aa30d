//! The features that a shader may have, and the choosing of its lines by them. A pipeline then
//! holds only what it uses, and needs only the attributes and textures of that.

macro_rules! switches {
    ($($name:ident)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Bit { $($name,)* }

        impl Switches {
            $(pub const $name: Switches = Switches(1 << Bit::$name as u32);)*
            const NAMES: &[&str] = &[$(stringify!($name),)*];
        }
    };
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Switches(u64);

switches! {
    COLOUR_MAP ATLAS GLOW_MAP NORMAL_MAP METAL_MAP OCCLUSION_MAP PARALLAX TANGENTS SECOND_UV
    LIT SPECULAR RIM METALLIC BARE BACKS PER_VERTEX DEFERRED CASTER
    LAMPS STILL_LAMPS MOVING_LAMPS SPOTS SUN_SHADOWS SPOT_SHADOWS SOFT_SHADOWS LIGHTMAP PROBES
    SKYBOX FOG NEUTRAL FILMIC FXAA
    UNTINTED POSED MORPHED FACETED IMPOSTOR FADING MASKED BLENDED ADDITIVE
}

impl std::ops::BitOr for Switches {
    type Output = Switches;

    fn bitor(self, other: Switches) -> Switches {
        Switches(self.0 | other.0)
    }
}

impl Switches {
    /// Whether it has any of these.
    pub fn has(self, others: Switches) -> bool {
        self.0 & others.0 != 0
    }

    pub fn when(self, is_on: bool) -> Switches {
        Switches(if is_on { self.0 } else { 0 })
    }

    pub fn only(self, others: Switches) -> Switches {
        Switches(self.0 & others.0)
    }

    pub fn without(self, others: Switches) -> Switches {
        Switches(self.0 & !others.0)
    }

    /// The lines that `#if`, `#else` and `#endif` leave. A condition is names with `!`, `&&` and
    /// `||`, and `#define NAME CONDITION` gives one a name.
    pub fn choose(self, sources: &[&str]) -> String {
        let mut names = Vec::from_iter(
            (0..).zip(Self::NAMES).map(|(bit, name)| (*name, self.0 >> bit & 1 == 1)),
        );
        let (mut chosen, mut open) = (String::new(), Vec::new());
        for line in sources.iter().flat_map(|it| it.lines()) {
            let is_on = |term: &str| {
                let found = names.iter().find(|it| it.0 == term.trim().trim_start_matches('!'));
                debug_assert!(found.is_some(), "no switch is called {term}");
                found.is_some_and(|it| it.1) != term.trim().starts_with('!')
            };
            let holds = |condition: &str| condition.split("||").any(|it| it.split("&&").all(is_on));
            match line.split_once(' ').unwrap_or((line, "")) {
                ("#if", condition) => open.push(holds(condition)),
                ("#else", _) => open.last_mut().into_iter().for_each(|it| *it = !*it),
                ("#endif", _) => _ = open.pop(),
                ("#define", rest) => {
                    let defined =
                        rest.split_once(' ').map(|(name, condition)| (name, holds(condition)));
                    names.extend(defined);
                }
                _ if open.iter().all(|&it| it) => chosen.extend([line, "\n"]),
                _ => {}
            }
        }
        chosen
    }
}

#[test]
fn lines_are_chosen_by_nested_conditions() {
    let source =
        "#define EITHER FOG || LIT && !RIM\n#if EITHER\na\n#if FOG\nb\n#else\nc\n#endif\n#endif\nd";
    assert_eq!(Switches::LIT.choose(&[source]), "a\nc\nd\n");
    assert_eq!((Switches::LIT | Switches::RIM).choose(&[source]), "d\n");
    assert_eq!((Switches::FOG | Switches::RIM).choose(&[source]), "a\nb\nd\n");
}
