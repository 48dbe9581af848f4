//! All of the content's tables: how they are read together, checked against one another, and looked up.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::{
    Behaviour, Biome, BiomeRow, Effect, EnemyKind, EnemyRow, Fault, Item, ItemRow, Key, Move, Pack, Power, PowerId,
    Rules, Shape, Slot, Story, Template,
    document::Node,
    effects::Owner,
    reader::{Field, Reader, Row, Rows, Strictness},
};

/// The Citadel's kinds are numbered from here, so that either table can grow without renumbering the other.
const FIRST_CITADEL_KIND: usize = 128;
const CITADEL_ENEMIES: &str = include_str!("../../data/citadel-enemies.toml");

// The most rows of each table. A row's number is one byte on the wire.
const MAX_ENEMIES: usize = 120;
const MAX_ITEMS: usize = 64;
const MAX_BOONS: usize = 200;
const MAX_SKILLS: usize = 50;
const MAX_OTHERS: usize = 100;
const MAX_TEMPLATES: usize = 1000;

#[derive(Debug)]
pub struct Tables {
    pub rules: Rules,
    enemies: Vec<EnemyRow>,
    citadel_enemies: Vec<EnemyRow>,
    items: Vec<ItemRow>,
    /// The row of an empty slot, which for a weapon is the sword.
    blank_item: ItemRow,
    biomes: Vec<BiomeRow>,
    /// The boons, and then the skills.
    pub powers: Vec<Power>,
    power_ids: FxHashMap<Key, PowerId>,
    pub traits: Vec<Power>,
    pub traps: Vec<Power>,
    pub moves: Vec<Move>,
    pub templates: Vec<Template>,
    pub story: Story,
    /// What was laid over the built-in files, and its bytes for the wire.
    pub pack: Pack,
    pub(crate) compressed_pack: Vec<u8>,
}

impl Tables {
    pub(super) fn read(pack: Pack, strictness: Strictness) -> Result<Tables, Vec<Fault>> {
        let compressed_pack = pack.compress().map_err(|fault| vec![fault])?;
        let built_in = Pack::built_in().with_file("citadel-enemies.toml", CITADEL_ENEMIES);
        let files = || built_in.files().chain(pack.files());
        let own_names = built_in.files().map(|(name, _)| format!("the built-in {name}"));
        let reader = Reader {
            files: own_names.chain(pack.files().map(|(name, _)| name.to_owned())).collect(),
            built_in_files: built_in.files().count(),
            strictness,
            faults: RefCell::default(),
        };
        let mut tree = Node::empty();
        let mut citadel = Node::empty();
        for (index, (_, text)) in files().enumerate() {
            match Node::parse(index, text) {
                Ok(file) if index + 1 == reader.built_in_files => citadel = file,
                Ok(file) if let Some((name, place)) = tree.table_in_place_of_rows(&file) => {
                    reader.report(place, &name, format!("a row has two pairs of brackets: write `[[{name}]]`"))
                }
                Ok(file) => tree.merge_file(file),
                Err((place, key, problem)) => reader.report(place, &key, problem),
            }
        }
        if !reader.faults.borrow().is_empty() {
            return Err(reader.faults.take());
        }
        let citadel = reader.root(&citadel).table(|root| root.need("enemy"));
        let tables = reader.root(&tree).table(|root| Tables::read_root(root, &citadel));
        let faults = reader.faults.take();
        if faults.is_empty() { Ok(Tables { pack, compressed_pack, ..tables }) } else { Err(faults) }
    }

    fn read_root(root: &Row, citadel: &Field) -> Tables {
        let enemies = root.need("enemy").rows(MAX_ENEMIES);
        let citadel = citadel.rows(MAX_ENEMIES);
        let items = root.need("item").rows(MAX_ITEMS);
        let biomes = root.need("biome").rows(MAX_OTHERS);
        let boons = root.need("boon").rows(MAX_BOONS);
        let skills = root.need("skill").rows(MAX_SKILLS);
        let traits = root.need("trait").rows(MAX_OTHERS);
        let traps = root.need("trap").rows(MAX_OTHERS);
        let moves = root.need("move").rows(MAX_OTHERS);

        let bodies = [enemies.built_in_keys(), citadel.built_in_keys()].concat();
        let icons = [boons.built_in_keys(), skills.built_in_keys()].concat();
        let item_looks = items.built_in_keys();
        let read_enemies = |rows: &Rows| rows.read(|key, row| EnemyRow::read(key, row, &bodies, &enemies, &moves));
        let read_powers =
            |rows: &Rows, owner, looks: &[Key]| rows.read(|key, row| Power::read(key, row, owner, looks, &enemies));
        let mut powers = read_powers(&boons, Owner::Boon, &icons);
        let boon_count = powers.len();
        powers.extend(read_powers(&skills, Owner::Skill, &icons));
        let rules = Rules::read(root);
        let tables = Tables {
            story: Story::read(root, rules.roads.seal_every, &enemies, &items),
            rules,
            enemies: read_enemies(&enemies),
            citadel_enemies: read_enemies(&citadel),
            items: items.read(|key, row| ItemRow::read(key, row, &item_looks)),
            blank_item: ItemRow::default(),
            biomes: biomes.read(|_, row| BiomeRow::read(row, &enemies, &items, &traps)),
            power_ids: powers
                .iter()
                .enumerate()
                .map(|(number, power)| (power.key, PowerId(number as u8)))
                .rev()
                .collect(),
            powers,
            traits: read_powers(&traits, Owner::Trait, &icons),
            traps: read_powers(&traps, Owner::Trap, &traps.built_in_keys()),
            moves: moves.read(|key, row| Move::read(key, row, &enemies)),
            templates: root.need("room").rows(MAX_TEMPLATES).read(|key, row| Template::read(key, row, &traps)),
            pack: Pack::default(),
            compressed_pack: Vec::new(),
        };
        // After a fault, a number may name no row, and the checks below would only repeat it.
        if !root.has_faults() {
            let (boons, skills_read) = tables.powers.split_at(boon_count);
            for (number, skill) in skills_read.iter().enumerate() {
                if boons.iter().any(|boon| boon.key == skill.key) {
                    skills.row(number).field.fault("a boon has the same key");
                }
            }
            tables.check_splits(&enemies);
            tables.check_biomes(&biomes);
            tables.check_summons(&traits, &moves);
            tables.check_story(root);
        }
        tables
    }

    /// Whether an enemy can be summoned without bringing a supply of more.
    fn is_minion(&self, kind: EnemyKind) -> bool {
        !matches!(self.enemy(kind).behaviour, Behaviour::Boss | Behaviour::Hatch)
    }

    fn check_splits(&self, rows: &Rows) {
        /// Each split doubles the enemies.
        const MAX_SPLITS: usize = 3;
        for (number, enemy) in self.enemies.iter().enumerate() {
            let mut pieces = std::iter::successors(enemy.splits_into, |&kind| self.enemy(kind).splits_into);
            if pieces.by_ref().take(MAX_SPLITS).any(|kind| !self.is_minion(kind)) || pieces.next().is_some() {
                let problem = format!(
                    "this is an endless chain: an enemy splits at most {MAX_SPLITS} times, and into no boss or nest"
                );
                rows.row(number).need("splits_into").fault(problem);
            }
        }
    }

    fn check_biomes(&self, rows: &Rows) {
        for (number, biome) in self.biomes.iter().enumerate() {
            let row = rows.row(number);
            if !self.enemy(biome.boss).is_boss() {
                row.need("boss").fault("must be an enemy whose behaviour is `keeper`");
            }
            if biome.pool.iter().any(|entry| self.enemy(entry.0).is_boss()) {
                row.need("pool").fault("must hold no boss");
            }
            if !self.is_minion(biome.brood) {
                row.need("brood").fault(ENDLESS_SUMMON);
            }
        }
    }

    fn check_story(&self, root: &Row) {
        if !self.rules.roads.seal_every.is_multiple_of(3) {
            root.need("roads").table(|roads| {
                roads.accept_other_keys();
                roads.need("seal_every").fault("must be a multiple of 3, since a seal stands in a boss's room");
            });
        }
        let feats = root.need("feat").rows(MAX_OTHERS);
        for (number, weapon) in
            self.story.feats.iter().enumerate().filter_map(|(number, feat)| Some((number, feat.weapon?)))
        {
            if self.item(weapon).slot != Some(Slot::Weapon) || self.item(weapon).price.0 > 0 {
                feats
                    .row(number)
                    .need("weapon")
                    .fault("must be a weapon whose `price` is 0, or it could be sold again and again");
            }
        }
    }

    fn check_summons(&self, traits: &Rows, moves: &Rows) {
        let is_endless = |effect: &Effect| matches!(*effect, Effect::Summon { enemy, .. } if !self.is_minion(enemy));
        for (number, _) in self.traits.iter().enumerate().filter(|(_, row)| row.effects.iter().any(is_endless)) {
            traits.row(number).need("effects").fault(ENDLESS_SUMMON);
        }
        for (number, row) in self.moves.iter().enumerate() {
            if matches!(row.shape, Shape::Summon { enemy, .. } | Shape::Tether { enemy, .. } if !self.is_minion(enemy))
            {
                moves.row(number).need("enemy").fault(ENDLESS_SUMMON);
            }
        }
    }
}

const ENDLESS_SUMMON: &str = "this is an endless chain: what is summoned must be no boss and no nest";

/// Lookups. A number that the content lacks, as from a later server, finds a harmless row or none.
impl Tables {
    pub fn enemy(&self, kind: EnemyKind) -> &EnemyRow {
        let row = match usize::from(kind.0).checked_sub(FIRST_CITADEL_KIND) {
            Some(index) => self.citadel_enemies.get(index),
            None => self.enemies.get(usize::from(kind.0)),
        };
        row.unwrap_or(&self.enemies[0])
    }

    pub fn enemy_kinds(&self) -> impl Iterator<Item = EnemyKind> + use<> {
        let citadel = FIRST_CITADEL_KIND..FIRST_CITADEL_KIND + self.citadel_enemies.len();
        (0..self.enemies.len()).chain(citadel).map(|number| EnemyKind(number as u8))
    }

    pub fn enemy_named(&self, key: &str) -> Option<EnemyKind> {
        self.enemy_kinds().find(|&kind| self.enemy(kind).key.as_str() == key)
    }

    pub fn item(&self, item: Item) -> &ItemRow {
        self.items.get(usize::from(item.0)).unwrap_or(&self.blank_item)
    }

    /// The row of what is worn in a slot. With no weapon, that is the sword.
    pub fn gear(&self, worn: Option<Item>) -> &ItemRow {
        worn.map_or(&self.blank_item, |item| self.item(item))
    }

    pub fn items(&self) -> impl Iterator<Item = Item> + use<> {
        (0..self.items.len() as u8).map(Item)
    }

    pub fn item_named(&self, key: &str) -> Option<Item> {
        self.items().find(|&item| self.item(item).key.as_str() == key)
    }

    pub fn biome(&self, biome: Biome) -> &BiomeRow {
        self.biomes.get(biome as usize).unwrap_or(&self.biomes[0])
    }

    pub fn power(&self, id: PowerId) -> Option<&Power> {
        self.powers.get(usize::from(id.0))
    }

    pub fn power_named(&self, key: Key) -> Option<(PowerId, &Power)> {
        let id = *self.power_ids.get(&key)?;
        Some((id, self.power(id)?))
    }

    pub fn template(&self, key: Key) -> Option<&Template> {
        self.templates.iter().find(|template| template.key == key)
    }
}
