//! The names of all that a saga shows: overlords, classes, themes, halls, props, marks and signs.

use serde::{Deserialize, Serialize};

use crate::combat::{Actor, ActorKind, CueKind, EnemyKind};

/// Defines an enum with a text key for each variant. Variants are sent by index, so add new ones just before `Unknown`.
macro_rules! keyed {
    ($(#[$about:meta])* $name:ident { $($(#[$doc:meta])* $variant:ident = $key:literal,)* }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$doc])* #[serde(rename = $key)] $variant,)*
            /// One that only a later version knows.
            #[serde(rename = "unknown", other)]
            Unknown,
        }

        impl $name {
            /// Every one that this build knows.
            pub const ALL: &[$name] = &[$($name::$variant),*];

            /// Its name in tables, JSON and text files.
            pub fn key(self) -> &'static str {
                match self {
                    $($name::$variant => $key,)*
                    $name::Unknown => "unknown",
                }
            }
        }
    };
}

keyed! {
    /// Who rules the Citadel for one saga.
    Overlord {
        /// Vorthak the Eternal, who summons.
        Vorthak = "vorthak",
        /// Nyx of the Veil, who curses.
        Nyx = "nyx",
        /// Skarn Boneking, who raises the dead.
        Skarn = "skarn",
        /// Hex the Whisperer, who lays traps.
        Hex = "hex",
    }
}

impl Overlord {
    /// Who rules the saga of that number. Sagas are numbered from 1.
    pub fn of_saga(number: u64) -> Overlord {
        Overlord::ALL[(number.saturating_sub(1) % Overlord::ALL.len() as u64) as usize]
    }
}

keyed! {
    /// What a member of the party does.
    Class {
        /// Holds the front, heals and lifts curses.
        Paladin = "paladin",
        /// Shoots from afar, the weakest enemy first.
        Ranger = "ranger",
        /// Lobs fireballs at crowds and at glyphs.
        Wizard = "wizard",
        /// Scouts, disarms glyphs, stabs in the back and finds more gold.
        Rogue = "rogue",
        /// Hired for a while, to heal everyone with song.
        Bard = "bard",
        /// A monster that changed sides.
        Traitor = "traitor",
    }
}

keyed! {
    /// The look of a floor, and the monsters that live on it.
    Theme {
        /// Wet stone round a fountain.
        Crypt = "crypt",
        /// Bones and sarcophagi.
        Ossuary = "ossuary",
        /// Spiders' tunnels.
        Webs = "webs",
        /// Living walls round a heart.
        Flesh = "flesh",
        /// The Demon King's floor.
        Inferno = "inferno",
    }
}

keyed! {
    /// What a room of a floor is.
    HallKind {
        /// Where parties and guests arrive.
        Landing = "landing",
        /// Monsters and nothing else.
        Barracks = "barracks",
        /// A hoard of gold.
        Treasury = "treasury",
        /// Its water heals the party and lifts curses.
        Fountain = "fountain",
        /// The dead climb out when it is searched.
        Sarcophagi = "sarcophagi",
        /// Its cocoons burst into spiders when it is searched.
        Lair = "lair",
        /// While its heart beats, the floor's monsters heal.
        Heart = "heart",
        /// The way down.
        Stair = "stair",
        /// The Demon King's seat.
        Throne = "throne",
    }
}

keyed! {
    /// What stands on a tile. All but webs stand on a pillar tile, and are drawn in place of the pillar.
    PropKind {
        /// A basin of glowing water.
        Fountain = "fountain",
        /// A stone coffin.
        Sarcophagus = "sarcophagus",
        /// A wrapped bundle.
        Cocoon = "cocoon",
        /// A web on the floor, which blocks nobody.
        Web = "web",
        /// A heap of gold.
        Hoard = "hoard",
        /// The throne.
        Throne = "throne",
        /// A fallen piece of ceiling.
        Rubble = "rubble",
    }
}

keyed! {
    /// An actor that is neither hero nor monster. It lasts for its `span`, unless that is zero.
    Mark {
        /// A trap. `variant` is 1 once the party has seen it.
        Glyph = "glyph",
        /// A withering curse, which follows its victim.
        Curse = "curse",
        /// A dragon's egg.
        Egg = "egg",
        /// The time-mage.
        TimeMage = "time-mage",
        /// A pedlar of potions.
        Pedlar = "pedlar",
        /// Remains that can be raised. `variant` is 1 for a hero's.
        Bones = "bones",
        /// The seal on the last stair, while the lieutenant lives.
        Seal = "seal",
    }
}

keyed! {
    /// A cue that only the Citadel gives.
    Sign {
        /// The overlord summoned a monster here.
        Summon = "summon",
        /// Bones stood up here.
        Raise = "raise",
        /// A glyph was laid.
        Glyph = "glyph",
        /// A glyph was burnt or disarmed.
        Unglyph = "unglyph",
        /// A curse fell on a hero.
        Curse = "curse",
        /// A curse drained `amount` from a hero.
        Wither = "wither",
        /// A taunt enraged a monster.
        Rage = "rage",
        /// The bard sang.
        Song = "song",
        /// A monster changed sides.
        Turn = "turn",
        /// An egg hatched.
        Hatch = "hatch",
        /// Someone was pulled back through time to here.
        Rewind = "rewind",
        /// Rubble landed here.
        Collapse = "collapse",
        /// The party gained `amount` gold.
        Gold = "gold",
        /// A hero arrived.
        Arrive = "arrive",
        /// A hero was blessed.
        Bless = "bless",
    }
}

/// Marks are numbered from here, so that classes can be added without renumbering them.
const FIRST_MARK: u8 = 64;

/// What an [`ActorKind::Citadel`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Figure {
    /// A member of the party, posed as a hero is. See [`Figure::former_kind`] for a traitor's looks.
    Member(Class),
    /// A thing on the floor.
    Mark(Mark),
}

impl Figure {
    /// The figure that an actor's kind stands for, if this build knows it.
    pub fn of(kind: ActorKind) -> Option<Figure> {
        let ActorKind::Citadel(number) = kind else { return None };
        match number.checked_sub(FIRST_MARK) {
            Some(index) => Mark::ALL.get(usize::from(index)).copied().map(Figure::Mark),
            None => Class::ALL.get(usize::from(number)).copied().map(Figure::Member),
        }
    }

    /// The monster that an actor was, if it is a traitor.
    pub fn former_kind(actor: &Actor) -> Option<EnemyKind> {
        (Figure::of(actor.kind) == Some(Figure::Member(Class::Traitor))).then_some(EnemyKind(actor.variant))
    }

    pub(crate) fn kind(self) -> ActorKind {
        ActorKind::Citadel(match self {
            Figure::Member(class) => class as u8,
            Figure::Mark(mark) => FIRST_MARK + mark as u8,
        })
    }
}

impl Sign {
    /// The sign that a cue's kind stands for, if this build knows it.
    pub fn of(kind: CueKind) -> Option<Sign> {
        let CueKind::Citadel(number) = kind else { return None };
        Sign::ALL.get(usize::from(number)).copied()
    }

    pub(crate) fn kind(self) -> CueKind {
        CueKind::Citadel(self as u8)
    }
}

keyed! {
    /// Who wins a saga.
    Side {
        /// They killed the Demon King.
        Heroes = "heroes",
        /// The last wave ran out.
        Overlord = "overlord",
    }
}
