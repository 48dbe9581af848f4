//! The focus among the top page's choices. Bevy holds and moves it; this gives it back after a page is built again.

use bevy::{
    input_focus::{
        FocusCause, InputFocus,
        directional_navigation::{AutoNavigationConfig, DirectionalNavigationPlugin},
        tab_navigation::{NavAction, TabGroup, TabIndex, TabNavigation},
    },
    math::CompassOctant,
    prelude::*,
    ui::auto_directional_navigation::AutoDirectionalNavigator,
};

use super::{menu::Choice, page_stack::Pages, updates::Updates};
use crate::state::{PlaySound, Step};

pub fn plugin(app: &mut App) {
    // An arrow key keeps to its row or column.
    let in_line = AutoNavigationConfig { min_alignment_factor: 0.01, ..default() };
    app.add_plugins(DirectionalNavigationPlugin).insert_resource(in_line);
    app.add_observer(follow_pointer).add_systems(Update, restore.after(Updates).in_set(Step::Show));
}

/// Gives the focus to whatever the mouse moves over, unless the player is typing.
fn follow_pointer(
    moved: On<Pointer<Move>>,
    choices: Query<&Choice, With<TabIndex>>,
    mut focus: ResMut<InputFocus>,
    mut sounds: MessageWriter<PlaySound>,
) {
    let is_typing = focus.get().and_then(|entity| choices.get(entity).ok()).is_some_and(Choice::is_field);
    if !is_typing && focus.get() != Some(moved.entity) && choices.contains(moved.entity) {
        focus.set(moved.entity, FocusCause::Navigated);
        sounds.write(PlaySound("ui-move"));
    }
}

/// Notes which choice has the focus. If none has, gives it to the one that had, or the preferred one, or the first.
fn restore(
    choices: Query<(Entity, &Choice), With<TabIndex>>,
    (groups, tabs): (Query<Entity, With<TabGroup>>, TabNavigation),
    mut focus: ResMut<InputFocus>,
    mut pages: ResMut<Pages>,
) {
    let focused = focus.get().and_then(|entity| choices.get(entity).ok());
    let had = || choices.iter().find(|(_, choice)| choice.id == pages.focus());
    let in_order = || {
        let first = tabs.initialize(groups.iter().next()?, NavAction::First).ok()?;
        let next = |&entity: &Entity| tabs.navigate(&InputFocus::from_entity(entity), NavAction::Next).ok();
        let all = std::iter::successors(Some(first), next).take(choices.iter().len());
        let preferred = all.filter_map(|entity| choices.get(entity).ok()).find(|(_, choice)| choice.is_preferred());
        preferred.or(choices.get(first).ok())
    };
    let Some((entity, choice)) = focused.or_else(had).or_else(in_order) else { return };
    if focus.get() != Some(entity) {
        focus.set(entity, FocusCause::Navigated);
    }
    if pages.focus() != choice.id {
        pages.set_focus(&choice.id);
    }
}

/// Moves the focus to the choice with this id.
pub(super) fn give(world: &mut World, id: &str) {
    let mut choices = world.query_filtered::<(Entity, &Choice), With<TabIndex>>();
    if let Some((entity, _)) = choices.iter(world).find(|(_, choice)| choice.id == id) {
        world.resource_mut::<InputFocus>().set(entity, FocusCause::Pressed);
        world.resource_mut::<Pages>().set_focus(id);
    }
}

/// Moves the focus in reading order.
pub(super) fn tab(world: &mut World, action: NavAction) {
    let next = |In(action), tabs: TabNavigation, mut focus: ResMut<InputFocus>| {
        if let Ok(next) = tabs.navigate(&focus, action) {
            focus.set(next, FocusCause::Navigated);
        }
    };
    world.run_system_cached_with(next, action).expect("its resources exist");
    world.write_message(PlaySound("ui-move"));
}

/// Moves the focus that way on screen, where +y is down. With nothing in line, it moves in reading order.
pub(super) fn step(world: &mut World, way: Vec2) {
    let Ok(compass) = Dir2::new(way * Vec2::new(1.0, -1.0)).map(CompassOctant::from) else { return };
    let navigate = |In(compass), mut navigator: AutoDirectionalNavigator| navigator.navigate(compass).is_ok();
    if world.run_system_cached_with(navigate, compass).expect("its resources exist") {
        world.write_message(PlaySound("ui-move"));
    } else {
        tab(world, if way.element_sum() > 0.0 { NavAction::Next } else { NavAction::Previous });
    }
}
