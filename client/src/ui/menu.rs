//! The stack of open pages, and how any device moves through the top one's choices.

use std::sync::Arc;

use bevy::{ecs::system::SystemState, prelude::*};

use super::{
    fields::{self, Field},
    pages,
};
use crate::{
    app::Step,
    input::{Action, Device, Nav, Stroke},
    settings::Settings,
    sound::Sound,
};

/// Something that opens over a screen and takes the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Title,
    /// The player's own worlds, to play alone or to host.
    Worlds {
        hosting: bool,
    },
    NewWorld {
        hosting: bool,
    },
    Host,
    Join,
    Recover,
    Connecting,
    Trouble,
    Migrated,
    BrokenPack,
    Share,
    Settings,
    Keys,
    /// Waits for the new key of an action.
    Rebind(Action),
    /// Letters to press, for a player with no keyboard.
    Keyboard(Field),
    Pause,
    /// Warns a host that guests are still playing.
    Leave {
        quitting: bool,
    },
    Afresh,
    Account,
    Players,
    Chat,
    Cards,
    Fallen,
    /// Asks whose world to watch the Citadel in.
    Watch,
    Sagas,
    Trade(pages::Tab),
    Map,
    Deepest,
}

/// The open pages, each with the id of its focused choice. Only the top one is shown.
#[derive(Resource, Default)]
pub struct Pages {
    stack: Vec<(Page, String)>,
    revision: u32,
}

impl Pages {
    pub fn top(&self) -> Option<Page> {
        self.stack.last().map(|open| open.0)
    }

    pub fn contains(&self, page: Page) -> bool {
        self.stack.iter().any(|open| open.0 == page)
    }

    /// Whether a recovery code may be on screen. A password never is.
    pub fn shows_a_secret(&self) -> bool {
        matches!(self.top(), Some(Page::Account | Page::Recover | Page::Keyboard(Field::Recovery)))
    }

    /// Changes whenever the top page must be built again.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    pub fn focus(&self) -> &str {
        self.stack.last().map_or("", |open| &open.1)
    }

    pub fn open(&mut self, page: Page) {
        self.close(page);
        self.stack.push((page, String::new()));
        self.revision += 1;
    }

    pub fn close(&mut self, page: Page) {
        self.revision += u32::from(self.contains(page));
        self.stack.retain(|open| open.0 != page);
    }

    /// Turns the top page into another, and keeps the focus.
    pub fn replace(&mut self, page: Page) {
        if let Some(open) = self.stack.last_mut() {
            (open.0, self.revision) = (page, self.revision + 1);
        }
    }

    pub fn clear(&mut self) {
        self.stack.clear();
        self.revision += 1;
    }

    pub fn only(&mut self, page: Page) {
        self.clear();
        self.open(page);
    }

    fn set_focus(&mut self, id: &str) {
        if let Some(open) = self.stack.last_mut() {
            id.clone_into(&mut open.1);
        }
    }
}

/// Something on a page that can be chosen.
#[derive(Component, Clone)]
pub struct Choice {
    pub id: String,
    press: Arc<dyn Fn(&mut World) + Send + Sync>,
    /// What left and right do to it, in place of moving the focus.
    turn: Option<fn(&mut World, i32)>,
    field: Option<Field>,
    hotkey: Option<KeyCode>,
    preferred: bool,
    focusable: bool,
}

impl Choice {
    pub(super) fn new(id: impl Into<String>, press: impl Fn(&mut World) + Send + Sync + 'static) -> Choice {
        Choice {
            id: id.into(),
            press: Arc::new(press),
            turn: None,
            field: None,
            hotkey: None,
            preferred: false,
            focusable: true,
        }
    }

    pub(super) fn turning(id: &str, turn: fn(&mut World, i32)) -> Choice {
        Choice { turn: Some(turn), ..Choice::new(id, move |world| turn(world, 1)) }
    }

    pub(super) fn editing(self, field: Field) -> Choice {
        Choice { field: Some(field), ..self }
    }

    pub(super) fn hotkey(self, key: KeyCode) -> Choice {
        Choice { hotkey: Some(key), ..self }
    }

    /// Has the focus when its page opens, though it is not the first.
    pub(super) fn preferred(self) -> Choice {
        Choice { preferred: true, ..self }
    }

    pub(super) fn pointer_only(self) -> Choice {
        Choice { focusable: false, ..self }
    }
}

type Choices<'w, 's> = Query<'w, 's, (&'static Choice, &'static ComputedNode, &'static UiGlobalTransform)>;

pub fn plugin(app: &mut App) {
    app.init_resource::<Pages>().add_systems(Update, follow_pointer.in_set(Step::Read));
}

/// The choices on screen, in reading order, each with its place in physical pixels.
fn laid_out(choices: &Choices) -> Vec<(Choice, Rect)> {
    let mut all: Vec<_> = choices
        .iter()
        .map(|(choice, node, at)| (choice.clone(), Rect::from_center_size(at.translation, node.size)))
        .collect();
    all.sort_by_key(|(_, place)| (place.min.y as i32, place.min.x as i32));
    all
}

/// Gives the focus to whatever the mouse moves over, and to the first choice when nothing has it.
fn follow_pointer(
    choices: Choices,
    mut moves: MessageReader<CursorMoved>,
    window: Single<&Window>,
    mut pages: ResMut<Pages>,
    mut sounds: MessageWriter<Sound>,
) {
    let pointer = moves.read().last().map(|moved| moved.position * window.scale_factor());
    let mut choices = laid_out(&choices);
    choices.retain(|(choice, _)| choice.focusable);
    let focused = choices.iter().find(|(choice, _)| choice.id == pages.focus());
    let typing = focused.is_some_and(|(choice, _)| choice.field.is_some());
    let hovered = choices.iter().find(|(_, place)| !typing && pointer.is_some_and(|pointer| place.contains(pointer)));
    let first = || choices.iter().find(|(choice, _)| choice.preferred).or(choices.first());
    if let Some((choice, _)) = hovered.or(focused).or_else(first).filter(|(choice, _)| choice.id != pages.focus()) {
        pages.set_focus(&choice.id);
        sounds.write_batch(hovered.map(|_| Sound("ui-move")));
    }
}

/// Applies one stroke to the top page.
pub fn work_menu(world: &mut World, stroke: Stroke) {
    if let (Some(page @ Page::Rebind(action)), Some(key)) = (world.resource::<Pages>().top(), stroke.key) {
        world.resource_mut::<Settings>().keys.bind(action, key);
        return world.resource_mut::<Pages>().close(page);
    }
    let choices = SystemState::<Choices>::new(world).get(world).map(|choices| laid_out(&choices)).unwrap_or_default();
    let focused = choices.iter().position(|(choice, _)| choice.id == world.resource::<Pages>().focus());
    let field = focused.and_then(|index| choices[index].0.field);
    let has_keys = *world.resource::<Device>() == Device::Keyboard;
    if field.is_some_and(|field| fields::edit(world, field, &stroke)) {
        return;
    }
    if let Some((choice, _)) = choices.iter().find(|(choice, _)| choice.hotkey.is_some() && choice.hotkey == stroke.key)
    {
        return press(world, choice, true);
    }
    match (stroke.nav, focused.map(|index| &choices[index])) {
        (Some(Nav::Back), _) => pages::back(world),
        (Some(Nav::Point(point)), _) => {
            let under = choices.iter().filter(|(_, place)| place.contains(point));
            match under.min_by_key(|(_, place)| place.width() as i32) {
                Some((choice, _)) if choice.field.is_some() && has_keys => focus(world, choice),
                Some((choice, _)) => press(world, choice, has_keys),
                None => {}
            }
        }
        (Some(Nav::Accept), Some((choice, _))) => press(world, choice, has_keys),
        (Some(Nav::Next), _) => {
            let after = choices.iter().cycle().skip(focused.map_or(0, |index| index + 1)).take(choices.len());
            if let Some(choice) = after.map(|(choice, _)| choice).find(|choice| choice.focusable) {
                focus(world, choice);
            }
        }
        (Some(Nav::Step(way)), Some((Choice { turn: Some(turn), .. }, _))) if way.x != 0.0 => {
            turn(world, way.x as i32);
            acknowledge(world);
        }
        (Some(Nav::Step(way)), Some((_, from))) => {
            if let Some(choice) = neighbour(&choices, *from, way) {
                focus(world, choice);
            }
        }
        _ => {}
    }
}

/// The nearest choice that lies wholly that way, with a preference for one in line.
fn neighbour(choices: &[(Choice, Rect)], from: Rect, way: Vec2) -> Option<&Choice> {
    let scored = choices.iter().filter(|(choice, _)| choice.focusable).filter_map(|(choice, place)| {
        let (offset, reach) = (place.center() - from.center(), place.half_size() + from.half_size());
        let ahead = offset.dot(way) - reach.dot(way.abs());
        let aside = offset.dot(way.perp()).abs();
        let off_line = (aside - reach.dot(way.perp().abs())).max(0.0);
        (ahead > -2.0).then_some((ahead + off_line * 3.0 + aside * 0.02, choice))
    });
    scored.min_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1)
}

fn focus(world: &mut World, choice: &Choice) {
    world.resource_mut::<Pages>().set_focus(&choice.id);
    world.write_message(Sound("ui-move"));
}

fn press(world: &mut World, choice: &Choice, has_keys: bool) {
    if choice.focusable {
        world.resource_mut::<Pages>().set_focus(&choice.id);
    }
    match choice.field {
        Some(field) if !has_keys => world.resource_mut::<Pages>().open(Page::Keyboard(field)),
        _ => (choice.press)(world),
    }
    acknowledge(world);
}

fn acknowledge(world: &mut World) {
    world.resource_mut::<Pages>().revision += 1;
    world.write_message(Sound("ui-press"));
}
