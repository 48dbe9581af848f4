//! Describes a tree of UI nodes as a value, with parts that keep themselves up to date.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Layer, kit::Kit};
use crate::app::Step;

type Edit = Box<dyn FnOnce(&mut EntityWorldMut)>;
/// Looks at the game, and gives an edit if its node must change.
type Binding = Box<dyn FnMut(&Kit) -> Option<Edit> + Send + Sync>;

/// A node and its children, not yet spawned.
#[derive(Default)]
pub struct El {
    node: Node,
    edits: Vec<Edit>,
    bindings: Vec<Binding>,
    children: Vec<El>,
}

#[derive(Component)]
struct Bindings(Vec<Binding>);

#[derive(Component)]
struct Root;

/// Lays its children out from left to right, centred on one line.
pub fn row(gap: f32) -> El {
    El::default().style(|node| (node.column_gap, node.align_items) = (px(gap), AlignItems::Center))
}

/// Lays its children out from top to bottom.
pub fn column(gap: f32) -> El {
    El::default().style(|node| (node.row_gap, node.flex_direction) = (px(gap), FlexDirection::Column))
}

/// Covers its parent.
pub fn cover() -> El {
    column(0.0).pin(0.0, 0.0).style(|node| (node.width, node.height) = (percent(100), percent(100)))
}

/// Takes up the spare room in a row or column.
pub fn spacer() -> El {
    El::default().style(|node| node.flex_grow = 1.0)
}

/// The layout of a spawned element.
pub fn node<'a>(entity: &'a mut EntityWorldMut) -> Mut<'a, Node> {
    entity.get_mut().expect("every element is a node")
}

impl El {
    pub fn style(mut self, change: impl FnOnce(&mut Node)) -> El {
        change(&mut self.node);
        self
    }

    pub fn with(mut self, bundle: impl Bundle) -> El {
        self.edits.push(Box::new(|entity| _ = entity.insert(bundle)));
        self
    }

    pub fn child(self, child: El) -> El {
        self.children([child])
    }

    pub fn children(mut self, children: impl IntoIterator<Item = El>) -> El {
        self.children.extend(children);
        self
    }

    pub fn width(self, width: f32) -> El {
        self.style(|node| (node.width, node.flex_shrink) = (px(width), 0.0))
    }

    pub fn size(self, width: f32, height: f32) -> El {
        self.width(width).style(|node| node.height = px(height))
    }

    /// Shares a row equally with the others that do.
    pub fn grow(self) -> El {
        self.style(|node| (node.flex_grow, node.flex_basis, node.min_width) = (1.0, px(0), px(0)))
    }

    pub fn padding(self, x: f32, y: f32) -> El {
        self.style(|node| node.padding = UiRect::axes(px(x), px(y)))
    }

    /// Centres its children both ways.
    pub fn centred(self) -> El {
        self.style(|node| (node.align_items, node.justify_content) = (AlignItems::Center, JustifyContent::Center))
    }

    /// Takes it out of the flow, that far from its parent's left and top. A negative is from the right or the bottom.
    pub fn pin(self, x: f32, y: f32) -> El {
        self.style(|node| {
            node.position_type = PositionType::Absolute;
            *(if x.is_sign_negative() { &mut node.right } else { &mut node.left }) = px(x.abs());
            *(if y.is_sign_negative() { &mut node.bottom } else { &mut node.top }) = px(y.abs());
        })
    }

    pub fn fill(self, colour: Color) -> El {
        self.with(BackgroundColor(colour))
    }

    /// A border of whole physical pixels, since the layout would round a thinner one away on some sides.
    pub fn border(self, width: f32, colour: Color) -> El {
        let snapped = move |kit: &Kit| (width * kit.canvas.pixels()).round().max(1.0) / kit.canvas.pixels();
        self.with(BorderColor::all(colour))
            .live(snapped, |entity, width| node(entity).border = UiRect::all(px(width + 0.001)))
    }

    pub fn round(self) -> El {
        self.style(|node| node.border_radius = BorderRadius::MAX)
    }

    /// Asks on every frame, and applies the answer whenever it differs from the last.
    pub fn live<T: Clone + PartialEq + Send + Sync + 'static>(
        mut self,
        ask: impl Fn(&Kit) -> T + Send + Sync + 'static,
        apply: impl Fn(&mut EntityWorldMut, T) + Send + Sync + 'static,
    ) -> El {
        let (apply, mut last) = (Arc::new(apply), None);
        self.bindings.push(Box::new(move |kit| {
            let (answer, apply) = (ask(kit), apply.clone());
            (last.replace(answer.clone()).as_ref() != Some(&answer))
                .then(|| -> Edit { Box::new(move |entity| apply(entity, answer)) })
        }));
        self
    }

    /// Keeps one of its components up to date.
    pub fn bind<C: Component + Clone + PartialEq>(self, ask: impl Fn(&Kit) -> C + Send + Sync + 'static) -> El {
        self.live(ask, |entity, component| _ = entity.insert(component))
    }

    /// Keeps its text up to date.
    pub fn saying(self, ask: impl Fn(&Kit) -> String + Send + Sync + 'static) -> El {
        self.bind(move |kit| Text(ask(kit)))
    }

    /// Shows it only while something holds. Hidden, it takes no room and its children are not asked.
    pub fn when(self, ask: impl Fn(&Kit) -> bool + Send + Sync + 'static) -> El {
        self.live(ask, |entity, shown| {
            node(entity).display = if shown { Display::Flex } else { Display::None };
        })
    }

    /// Builds its one child afresh whenever the answer changes.
    pub fn showing<T: Clone + PartialEq + Send + Sync + 'static>(
        self,
        ask: impl Fn(&Kit) -> T + Send + Sync + 'static,
        build: impl Fn(&Kit, T) -> El + Send + Sync + 'static,
    ) -> El {
        self.live(ask, move |entity, answer| {
            let child = build(&Kit::new(entity.world()), answer);
            let child = entity.despawn_children().world_scope(|world| child.spawn(world));
            entity.add_child(child);
        })
    }

    /// Spawns it as a tree of its own.
    pub(super) fn mount(self, world: &mut World, layer: Layer) {
        self.with((Root, GlobalZIndex(layer as i32))).spawn(world);
    }

    fn spawn(self, world: &mut World) -> Entity {
        let children: Vec<Entity> = self.children.into_iter().map(|child| child.spawn(world)).collect();
        let mut entity = world.spawn(self.node);
        for edit in self.edits {
            edit(&mut entity);
        }
        if !self.bindings.is_empty() {
            entity.insert(Bindings(self.bindings));
        }
        entity.add_children(&children).id()
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, refresh_all.in_set(Step::Show));
}

fn refresh_all(world: &mut World, roots: &mut QueryState<Entity, With<Root>>) {
    for root in roots.iter(world).collect::<Vec<_>>() {
        refresh(world, root);
    }
}

fn refresh(world: &mut World, entity: Entity) {
    if let Some(mut bindings) = world.get_mut::<Bindings>(entity).map(|mut bindings| std::mem::take(&mut bindings.0)) {
        let kit = Kit::new(world);
        let edits: Vec<Edit> = bindings.iter_mut().filter_map(|binding| binding(&kit)).collect();
        let mut entity = world.entity_mut(entity);
        entity.insert(Bindings(bindings));
        for edit in edits {
            edit(&mut entity);
        }
    }
    if world.get::<Node>(entity).is_some_and(|node| node.display != Display::None) {
        for child in world.get::<Children>(entity).map(|children| children.to_vec()).unwrap_or_default() {
            refresh(world, child);
        }
    }
}
