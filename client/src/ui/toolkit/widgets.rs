//! The widgets that the HUD and the pages share.

use bevy::prelude::*;

use super::{
    context::{FontFace, UiContext},
    element::{Element, column, cover, row, spacer},
    menu::Choice,
    page_stack::{Page, Pages},
};

const ACCENT: f32 = 9.0;

/// Fills the rest of a row with a line of text, and cuts off what does not fit.
pub fn clipped(text: Element) -> Element {
    row(0.0).grow().style(|node| node.overflow = Overflow::clip_x()).child(text)
}

/// Minutes and seconds.
pub fn clock(seconds: u32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

impl UiContext<'_> {
    /// A dark, translucent column with a thin gold border and an accent on each corner.
    pub fn panel(&self) -> Element {
        let accent = |(x, y): (f32, f32)| {
            let side = |shown: bool| px(if shown { 2 } else { 0 });
            let border = UiRect::new(side(x > 0.0), side(x < 0.0), side(y > 0.0), side(y < 0.0));
            let corner =
                Element::default().pin(0.0 * x, 0.0 * y).size(ACCENT, ACCENT).with(BorderColor::all(self.palette.gold));
            corner.style(|node| (node.border, node.margin) = (border, UiRect::all(px(-2))))
        };
        let panel =
            column(4.0).padding(12.0, 9.0).fill(self.palette.panel.with_alpha(0.93)).border(1.0, self.palette.trim);
        panel.children([(1.0, 1.0), (-1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)].map(accent))
    }

    /// A gold line with a star in the middle.
    pub fn rule(&self) -> Element {
        let line = || Element::default().size(56.0, 1.0).fill(self.palette.trim);
        row(8.0).centred().children([line(), self.text("✦", FontFace::Plain, 11.0, self.palette.gold), line()])
    }

    /// A bar that is filled from the left, by a share from 0 to 1.
    pub fn meter(
        &self,
        height: f32,
        colours: [Color; 2],
        share: impl Fn(&UiContext) -> f32 + Send + Sync + 'static,
    ) -> Element {
        let gradient = BackgroundGradient::from(LinearGradient::to_right(colours.map(ColorStop::auto).into()));
        // Scaling it, unlike resizing it, costs no layout.
        let level = Element::default().with(gradient).style(|node| node.width = percent(100)).bind(move |ui| {
            let share = if share(ui) > 0.0 { share(ui).min(1.0) } else { 0.0 };
            UiTransform {
                scale: Vec2::new(share.max(1e-4), 1.0),
                ..UiTransform::from_xy(percent((share - 1.0) * 50.0), px(0))
            }
        });
        Element::default()
            .style(|node| (node.height, node.flex_shrink) = (px(height), 0.0))
            .fill(Color::srgb(0.16, 0.12, 0.14))
            .child(level)
    }

    /// The name of a key, drawn as a keycap.
    pub fn keycap(&self, name: &str) -> Element {
        let cap = row(0.0).padding(5.0, 1.0).fill(self.palette.panel).border(1.0, self.palette.trim);
        cap.style(|node| node.border_radius = BorderRadius::all(px(3))).child(self.text(
            name.to_uppercase(),
            FontFace::Strong,
            11.0,
            self.palette.gold,
        ))
    }

    /// A page: a panel in the middle of a dimmed screen, with a heading and then `body`.
    pub fn dialog(&self, width: f32, eyebrow: &str, title: &str, body: impl IntoIterator<Item = Element>) -> Element {
        self.dialog_titled(width, eyebrow, self.tr(title), body)
    }

    /// A [`dialog`](Self::dialog) whose title is already translated.
    pub fn dialog_titled(
        &self,
        width: f32,
        eyebrow: &str,
        title: String,
        body: impl IntoIterator<Item = Element>,
    ) -> Element {
        let heading = column(self.by_size(4.0, 1.0)).centred().children([
            self.eyebrow(&self.tr(eyebrow), self.palette.gold),
            self.title(title, self.by_size(30.0, 24.0)).wrapped(Justify::Center),
            self.rule(),
        ]);
        let panel = self
            .panel()
            .fill(self.palette.panel.with_alpha(0.985))
            .width(width)
            .padding(self.by_size(28.0, 22.0), self.by_size(24.0, 12.0));
        let panel = panel.style(|node| node.row_gap = px(self.by_size(12.0, 7.0))).child(heading).children(body);
        cover().fill(self.palette.night.with_alpha(0.72)).centred().child(panel)
    }

    /// An icon and a line of text, side by side.
    pub fn iconed(&self, icon: &str, text: Element) -> Element {
        row(6.0).children([self.icon(icon, 16.0), text])
    }

    /// Marks its parent as the one chosen among several.
    pub fn underline(&self) -> Element {
        Element::default()
            .pin(0.0, -0.0)
            .style(|node| (node.width, node.height) = (percent(100), px(3)))
            .fill(self.palette.teal)
    }

    /// A few centred lines.
    pub fn paragraph(&self, text: String) -> Element {
        self.muted(text, 15.0).wrapped(Justify::Center)
    }

    /// A box that can take the focus, and that lights up while it has.
    pub fn focusable(&self, choice: Choice) -> Element {
        self.frame(choice.id.clone()).choice(choice)
    }

    /// A box that lights up while the choice with that id has the focus.
    pub fn frame(&self, id: String) -> Element {
        let palette = self.palette;
        let looks = [
            (palette.cream.mix(&palette.panel, 0.95), palette.trim.mix(&palette.panel, 0.3)),
            (palette.ember.mix(&palette.panel, 0.76), palette.gold),
        ];
        let frame = row(10.0)
            .padding(14.0, 0.0)
            .border(1.0, palette.trim)
            .style(|node| node.min_height = px(self.by_size(42.0, 37.0)));
        frame.bind_with(
            move |ui| ui.get::<Pages>().focus() == id,
            move |entity, focused| {
                let (fill, border) = looks[usize::from(focused)];
                entity.insert((BackgroundColor(fill), BorderColor::all(border)));
            },
        )
    }

    /// A button, labelled with the message that is also its id.
    pub fn button(&self, key: &str, press: impl Fn(&mut World) + Send + Sync + 'static) -> Element {
        self.labelled(Choice::new(key, press))
    }

    pub fn labelled(&self, choice: Choice) -> Element {
        let label = self.strong(self.tr(&choice.id), 15.0);
        self.focusable(choice).centred().child(label)
    }

    /// A button that opens a page.
    pub fn page_button(&self, key: &str, page: Page) -> Element {
        self.button(key, move |world| world.resource_mut::<Pages>().open(page))
    }

    /// A button that closes this page.
    pub fn back(&self, key: &str) -> Element {
        self.button(key, super::menu::back)
    }

    /// Buttons side by side.
    pub fn side_by_side(&self, buttons: impl IntoIterator<Item = Element>) -> Element {
        row(8.0).children(buttons.into_iter().map(Element::grow))
    }

    /// A setting with two arrows, which call `adjust` with −1 or 1.
    pub fn stepper(&self, key: &str, value: String, adjust: fn(&mut World, i32)) -> Element {
        let arrow = |mark: &str, by: i32| {
            let choice = Choice::new(format!("{key}{by:+}"), move |world| adjust(world, by)).pointer_only();
            row(0.0).size(40.0, 30.0).centred().choice(choice).child(self.text(
                mark,
                FontFace::Plain,
                13.0,
                self.palette.gold,
            ))
        };
        let value = row(0.0).width(104.0).centred().child(self.strong(value, 14.0));
        let frame = self
            .focusable(Choice::adjustable(key, adjust))
            .style(|node| (node.column_gap, node.padding.right) = (px(0), px(0)));
        frame.children([self.plain(self.tr(key), 15.0), spacer(), arrow("◀", -1), value, arrow("▶", 1)])
    }
}
