//! Describes a tree of UI nodes as a value, with parts that keep themselves up to date.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Layer, context::UiContext};

type Edit = Box<dyn FnOnce(&mut EntityWorldMut)>;
/// Reads the game's state, and returns an edit if its node must change.
type Binding = Box<dyn FnMut(&UiContext) -> Option<Edit> + Send + Sync>;

/// A node and its children, not yet spawned.
#[derive(Default)]
pub struct Element {
    node: Node,
    edits: Vec<Edit>,
    bindings: Vec<Binding>,
    children: Vec<Element>,
}

#[derive(Component)]
struct Bindings(Vec<Binding>);

#[derive(Component)]
pub(super) struct Root;

/// The top of a subtree whose bindings are read on every frame.
#[derive(Component)]
pub(super) struct Animated;

/// Lays its children out from left to right, centred on one line.
pub fn row(gap: f32) -> Element {
    Element::default().style(|node| (node.column_gap, node.align_items) = (px(gap), AlignItems::Center))
}

/// Lays its children out from top to bottom.
pub fn column(gap: f32) -> Element {
    Element::default().style(|node| (node.row_gap, node.flex_direction) = (px(gap), FlexDirection::Column))
}

/// Covers its parent.
pub fn cover() -> Element {
    column(0.0).pin(0.0, 0.0).style(|node| (node.width, node.height) = (percent(100), percent(100)))
}

/// Fills the spare space in a row or column.
pub fn spacer() -> Element {
    Element::default().style(|node| node.flex_grow = 1.0)
}

/// The layout of a spawned element.
pub fn node<'a>(entity: &'a mut EntityWorldMut) -> Mut<'a, Node> {
    entity.get_mut().expect("every element is a node")
}

impl Element {
    pub fn style(mut self, change: impl FnOnce(&mut Node)) -> Element {
        change(&mut self.node);
        self
    }

    pub fn with(mut self, bundle: impl Bundle) -> Element {
        self.edits.push(Box::new(|entity| _ = entity.insert(bundle)));
        self
    }

    pub fn child(self, child: Element) -> Element {
        self.children([child])
    }

    pub fn children(mut self, children: impl IntoIterator<Item = Element>) -> Element {
        self.children.extend(children);
        self
    }

    pub fn width(self, width: f32) -> Element {
        self.style(|node| (node.width, node.flex_shrink) = (px(width), 0.0))
    }

    pub fn size(self, width: f32, height: f32) -> Element {
        self.width(width).style(|node| node.height = px(height))
    }

    /// Shares the width of a row equally with the other elements that grow.
    pub fn grow(self) -> Element {
        self.style(|node| (node.flex_grow, node.flex_basis, node.min_width) = (1.0, px(0), px(0)))
    }

    pub fn padding(self, x: f32, y: f32) -> Element {
        self.style(|node| node.padding = UiRect::axes(px(x), px(y)))
    }

    /// Centres its children both ways.
    pub fn centred(self) -> Element {
        self.style(|node| (node.align_items, node.justify_content) = (AlignItems::Center, JustifyContent::Center))
    }

    /// Positions it absolutely, from its parent's left and top. A negative value, or −0.0, is from the right or the
    /// bottom.
    pub fn pin(self, x: f32, y: f32) -> Element {
        self.style(|node| {
            node.position_type = PositionType::Absolute;
            *(if x.is_sign_negative() { &mut node.right } else { &mut node.left }) = px(x.abs());
            *(if y.is_sign_negative() { &mut node.bottom } else { &mut node.top }) = px(y.abs());
        })
    }

    pub fn fill(self, colour: Color) -> Element {
        self.with(BackgroundColor(colour))
    }

    /// A border that is snapped to whole physical pixels, because the layout would round a thinner one away on some
    /// sides.
    pub fn border(self, width: f32, colour: Color) -> Element {
        let snapped = move |ui: &UiContext| (width * ui.canvas.pixels()).round().max(1.0) / ui.canvas.pixels();
        self.with(BorderColor::all(colour))
            .bind_with(snapped, |entity, width| node(entity).border = UiRect::all(px(width + 0.001)))
    }

    pub fn round(self) -> Element {
        self.style(|node| node.border_radius = BorderRadius::MAX)
    }

    /// Has its bindings, and its children's, read on every frame. Others are read only after something has happened.
    pub fn animated(self) -> Element {
        self.with(Animated)
    }

    /// Calls `apply` whenever the value from `read` has changed.
    pub fn bind_with<T: Clone + PartialEq + Send + Sync + 'static>(
        mut self,
        read: impl Fn(&UiContext) -> T + Send + Sync + 'static,
        apply: impl Fn(&mut EntityWorldMut, T) + Send + Sync + 'static,
    ) -> Element {
        let apply = Arc::new(apply);
        let mut last = None;
        self.bindings.push(Box::new(move |ui| {
            let value = read(ui);
            (last.as_ref() != Some(&value)).then(|| -> Edit {
                last = Some(value.clone());
                let apply = apply.clone();
                Box::new(move |entity| apply(entity, value))
            })
        }));
        self
    }

    /// Keeps one of its components up to date.
    pub fn bind<C: Component + Clone + PartialEq>(
        self,
        read: impl Fn(&UiContext) -> C + Send + Sync + 'static,
    ) -> Element {
        self.bind_with(read, |entity, component| _ = entity.insert(component))
    }

    /// Keeps its text up to date.
    pub fn bind_text(self, read: impl Fn(&UiContext) -> String + Send + Sync + 'static) -> Element {
        self.bind(move |ui| Text(read(ui)))
    }

    /// Shows it only while a condition holds. While hidden, it takes no space and its children are not updated.
    pub fn when(self, read: impl Fn(&UiContext) -> bool + Send + Sync + 'static) -> Element {
        self.bind_with(read, |entity, shown| {
            node(entity).display = if shown { Display::Flex } else { Display::None };
        })
    }

    /// Draws it only while a condition holds. It keeps its space, so this costs no layout.
    pub fn visible_when(self, read: impl Fn(&UiContext) -> bool + Send + Sync + 'static) -> Element {
        self.bind(move |ui| if read(ui) { Visibility::Inherited } else { Visibility::Hidden })
    }

    /// Builds its only child again whenever the value from `read` changes.
    pub fn rebuild_on<T: Clone + PartialEq + Send + Sync + 'static>(
        self,
        read: impl Fn(&UiContext) -> T + Send + Sync + 'static,
        build: impl Fn(&UiContext, T) -> Element + Send + Sync + 'static,
    ) -> Element {
        self.bind_with(read, move |entity, value| {
            let child = build(&UiContext::new(entity.world()), value);
            let child = entity.despawn_children().world_scope(|world| child.spawn(world));
            entity.add_child(child);
        })
    }

    /// Spawns it as the root of a tree, in a layer.
    pub fn mount(self, world: &mut World, layer: Layer) {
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

/// Reads the bindings of a node and of its shown descendants, and applies what has changed.
pub(super) fn refresh(world: &mut World, entity: Entity) {
    if let Some(mut bindings) = world.get_mut::<Bindings>(entity).map(|mut bindings| std::mem::take(&mut bindings.0)) {
        let ui = UiContext::new(world);
        let edits: Vec<Edit> = bindings.iter_mut().filter_map(|binding| binding(&ui)).collect();
        let mut entity = world.entity_mut(entity);
        entity.get_mut::<Bindings>().expect("it was just taken from").0 = bindings;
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
