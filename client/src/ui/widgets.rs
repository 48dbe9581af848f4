//! The few widgets that all the UI is made of.

use bevy::prelude::*;

use super::{
    Choice, Page, Pages,
    element::{El, column, cover, node, row, spacer},
    kit::{Face, Kit},
};

const ACCENT: f32 = 9.0;

/// Minutes and seconds.
pub fn clock(seconds: u32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

impl Kit<'_> {
    /// A dark, translucent column with a thin gold border and an accent on each corner.
    pub fn panel(&self) -> El {
        let accent = |(x, y): (f32, f32)| {
            let side = |shown: bool| px(if shown { 2 } else { 0 });
            let border = UiRect::new(side(x > 0.0), side(x < 0.0), side(y > 0.0), side(y < 0.0));
            let corner =
                El::default().pin(0.0 * x, 0.0 * y).size(ACCENT, ACCENT).with(BorderColor::all(self.palette.gold));
            corner.style(|node| (node.border, node.margin) = (border, UiRect::all(px(-2))))
        };
        let panel =
            column(4.0).padding(12.0, 9.0).fill(self.palette.panel.with_alpha(0.93)).border(1.0, self.palette.trim);
        panel.children([(1.0, 1.0), (-1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)].map(accent))
    }

    /// A gold line with a star in the middle.
    pub fn rule(&self) -> El {
        let line = || El::default().size(56.0, 1.0).fill(self.palette.trim);
        row(8.0).centred().children([line(), self.text("✦", Face::Plain, 11.0, self.palette.gold), line()])
    }

    /// A bar that is filled from the left, by a share from 0 to 1.
    pub fn meter(&self, height: f32, colours: [Color; 2], share: impl Fn(&Kit) -> f32 + Send + Sync + 'static) -> El {
        let gradient = BackgroundGradient::from(LinearGradient::to_right(colours.map(ColorStop::auto).into()));
        let level = El::default().with(gradient).live(
            move |kit| share(kit).clamp(0.0, 1.0),
            |entity, share| {
                node(entity).width = percent(share * 100.0);
            },
        );
        El::default()
            .style(|node| (node.height, node.flex_shrink) = (px(height), 0.0))
            .fill(Color::srgb(0.16, 0.12, 0.14))
            .child(level)
    }

    /// The name of a key, drawn as one.
    pub fn keycap(&self, name: &str) -> El {
        let cap = row(0.0).padding(5.0, 1.0).fill(self.palette.panel).border(1.0, self.palette.trim);
        cap.style(|node| node.border_radius = BorderRadius::all(px(3))).child(self.text(
            name.to_uppercase(),
            Face::Strong,
            11.0,
            self.palette.gold,
        ))
    }

    /// A page: a panel in the middle of a dimmed screen, with a heading and then `body`.
    pub fn sheet(&self, width: f32, eyebrow: &str, title: &str, body: impl IntoIterator<Item = El>) -> El {
        let heading = column(self.fit(4.0, 1.0)).centred().children([
            self.eyebrow(&self.say(eyebrow), self.palette.gold),
            self.title(self.say(title), self.fit(30.0, 24.0)).wrapped(Justify::Center),
            self.rule(),
        ]);
        let panel = self
            .panel()
            .fill(self.palette.panel.with_alpha(0.985))
            .width(width)
            .padding(self.fit(28.0, 22.0), self.fit(24.0, 12.0));
        let panel = panel.style(|node| node.row_gap = px(self.fit(12.0, 7.0))).child(heading).children(body);
        cover().fill(self.palette.night.with_alpha(0.72)).centred().child(panel)
    }

    /// Marks its parent as the one chosen among several.
    pub fn underline(&self) -> El {
        El::default()
            .pin(0.0, -0.0)
            .style(|node| (node.width, node.height) = (percent(100), px(3)))
            .fill(self.palette.teal)
    }

    /// A few centred lines.
    pub fn paragraph(&self, text: String) -> El {
        self.muted(text, 15.0).wrapped(Justify::Center)
    }

    /// A box that can take the focus, and that lights up while it has.
    pub fn focusable(&self, choice: Choice) -> El {
        let (id, palette) = (choice.id.clone(), self.palette);
        let looks = [
            (palette.cream.mix(&palette.panel, 0.95), palette.trim.mix(&palette.panel, 0.3)),
            (palette.ember.mix(&palette.panel, 0.76), palette.gold),
        ];
        let frame = row(10.0)
            .padding(14.0, 0.0)
            .border(1.0, palette.trim)
            .style(|node| node.min_height = px(self.fit(42.0, 37.0)));
        frame.with(choice).live(
            move |kit| kit.get::<Pages>().focus() == id,
            move |entity, focused| {
                let (fill, border) = looks[usize::from(focused)];
                entity.insert((BackgroundColor(fill), BorderColor::all(border)));
            },
        )
    }

    /// A button, labelled with the message that is also its id.
    pub fn button(&self, key: &str, press: impl Fn(&mut World) + Send + Sync + 'static) -> El {
        self.labelled(Choice::new(key, press))
    }

    pub fn labelled(&self, choice: Choice) -> El {
        let label = self.strong(self.say(&choice.id), 15.0);
        self.focusable(choice).centred().child(label)
    }

    /// A button that opens a page.
    pub fn link_to(&self, key: &str, page: Page) -> El {
        self.button(key, move |world| world.resource_mut::<Pages>().open(page))
    }

    /// A button that closes this page.
    pub fn back(&self, key: &str) -> El {
        self.button(key, super::pages::back)
    }

    /// Buttons side by side.
    pub fn side_by_side(&self, buttons: impl IntoIterator<Item = El>) -> El {
        row(8.0).children(buttons.into_iter().map(El::grow))
    }

    /// A setting, which `turn` moves by −1 or 1.
    pub fn stepper(&self, key: &str, value: String, turn: fn(&mut World, i32)) -> El {
        let arrow = |mark: &str, by: i32| {
            let choice = Choice::new(format!("{key}{by:+}"), move |world| turn(world, by)).pointer_only();
            row(0.0).size(40.0, 30.0).centred().with(choice).child(self.text(
                mark,
                Face::Plain,
                13.0,
                self.palette.gold,
            ))
        };
        let value = row(0.0).width(104.0).centred().child(self.strong(value, 14.0));
        let frame = self
            .focusable(Choice::turning(key, turn))
            .style(|node| (node.column_gap, node.padding.right) = (px(0), px(0)));
        frame.children([self.plain(self.say(key), 15.0), spacer(), arrow("◀", -1), value, arrow("▶", 1)])
    }
}
