//! What the HUD and the pages both need to know of the party: whom the party key is for, and who waits for whom.

use bevy::prelude::*;
use hollow_shared::{
    Name,
    combat::ActorId,
    protocol::{Notice, PartyRequest},
    world::{Cell, Direction},
};

use super::toolkit::context::UiContext;
use crate::{
    session::{GameSetup, NoticeReceived, WorldMap},
    state::Step,
};

/// How long after an invitation the game does not suggest inviting that player again.
const INVITATION_SECONDS: f64 = 30.0;
/// How long the game suggests that a host invite a guest who has just joined.
const NEWCOMER_SECONDS: f64 = 120.0;
/// In a room with more strangers than this, nobody is suggested.
const MAX_STRANGERS: usize = 4;

#[derive(Resource, Default)]
pub struct PartyState {
    /// Who has been invited, and the real time of it.
    invited: Vec<(Name, f64)>,
    /// The guest who last joined the world that this player hosts, and the real time of it.
    newcomer: Option<(Name, f64)>,
    /// For each member in another room: their name and cell, and the exit that leads towards them from `routes_from`.
    routes: Vec<(Name, Cell, Option<Direction>)>,
    routes_from: Cell,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<PartyState>().add_systems(Update, follow.in_set(Step::React));
}

fn follow(
    mut party: ResMut<PartyState>,
    mut notices: MessageReader<NoticeReceived>,
    (world_map, scene): (Res<WorldMap>, Res<crate::scene::SceneState>),
    setup: Option<Res<GameSetup>>,
    time: Res<Time<Real>>,
) {
    let now = time.elapsed_secs_f64();
    party.invited.retain(|(_, since)| now - since < INVITATION_SECONDS);
    for notice in notices.read() {
        match &notice.0 {
            Notice::InvitationSent(name) => party.invited.push((name.clone(), now)),
            Notice::Joined(name) => party.newcomer = Some((name.clone(), now)),
            Notice::Left(name) => _ = party.newcomer.take_if(|newcomer| newcomer.0 == *name),
            _ => {}
        }
    }
    let is_host = matches!(setup.as_deref(), Some(GameSetup::Host { .. }));
    party.newcomer.take_if(|(_, since)| !is_host || now - *since > NEWCOMER_SECONDS);
    let here = scene.room.cell;
    let away = || world_map.party().iter().filter(|member| member.cell != here);
    let known = party.routes.iter().map(|(name, cell, _)| (name, *cell));
    if party.routes_from != here || !known.eq(away().map(|member| (&member.name, member.cell))) {
        party.routes_from = here;
        party.routes = away()
            .map(|member| (member.name.clone(), member.cell, world_map.exit_towards(here, member.cell)))
            .collect();
    }
}

impl UiContext<'_> {
    /// What the party key would do: accept an invitation, or invite the nearest stranger in the room or a new guest.
    pub fn party_suggestion(&self) -> Option<PartyRequest> {
        let world_map = self.get::<WorldMap>();
        if let Some(inviter) = world_map.invitation() {
            return Some(PartyRequest::Accept(inviter.clone()));
        }
        let is_member = |name: &Name| world_map.party().iter().any(|member| member.name == *name);
        let was_invited = |name: &Name| self.get::<PartyState>().invited.iter().any(|invited| invited.0 == *name);
        let named = self.scene.friends().filter_map(|friend| Some((friend.name.as_ref()?, friend.actor.position)));
        let strangers: Vec<_> = named.filter(|(name, _)| !is_member(name) && !was_invited(name)).collect();
        let here = self.scene.hero().position;
        let nearest = strangers.iter().min_by(|a, b| a.1.distance(here).total_cmp(&b.1.distance(here)));
        let nearest = nearest.map(|stranger| stranger.0).filter(|_| strangers.len() <= MAX_STRANGERS);
        let newcomer = self.get::<PartyState>().newcomer.as_ref().map(|newcomer| &newcomer.0);
        let name = nearest.or(newcomer.filter(|&name| !is_member(name) && !was_invited(name)))?;
        self.scene.citadel.is_none().then(|| PartyRequest::Invite(name.clone()))
    }

    /// The exit of this room that leads towards a member who is elsewhere.
    pub fn exit_towards(&self, member: &Name) -> Option<Direction> {
        self.get::<PartyState>().routes.iter().find(|route| route.0 == *member)?.2
    }

    /// The members whom an exit leads towards, and how many rooms away each is at least.
    pub fn members_beyond(&self, way: Direction) -> impl Iterator<Item = (&Name, u64)> {
        let routes = self.get::<PartyState>().routes.iter().filter(move |route| route.2 == Some(way));
        routes.map(|(name, cell, _)| (name, cell.distance(self.scene.room.cell)))
    }

    /// The exit that the hero will take when the party has chosen its cards.
    pub fn pending_exit(&self) -> Option<Direction> {
        let own = self.scene.hero().id;
        self.view()?.waiting().leaving.iter().find(|leaving| leaving.0 == own).map(|leaving| leaving.1)
    }

    /// The names of these heroes, but for the player's own. None if that leaves nobody.
    pub fn names_of_others(&self, heroes: impl IntoIterator<Item = ActorId>) -> Option<String> {
        let others = heroes.into_iter().filter(|&hero| hero != self.scene.hero().id);
        let names: Vec<&str> = others.filter_map(|hero| Some(self.view()?.name(hero)?.as_str())).collect();
        match names[..] {
            [] => None,
            [_] | [_, _] => Some(names.join(", ")),
            [first, ..] => Some(format!("{first} {}", self.tr_with("hud-more", &[("count", &(names.len() - 1))]))),
        }
    }

    /// A cell as a region, a depth and a direction.
    pub fn place(&self, cell: Cell) -> String {
        self.i18n.place(cell, self.get::<WorldMap>().biome(cell))
    }
}
