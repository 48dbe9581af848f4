//! The context that elements are built with: read access to the game, and the fonts and icons.

use std::collections::HashMap;

use bevy::{
    asset::RenderAssetUsages,
    image::{CompressedImageFormats, ImageSampler, ImageType},
    prelude::*,
    text::LetterSpacing,
};
use hollow_shared::{Name, replica::View};

use super::element::{Element, column};
use crate::{
    assets::{I18n, Pack, Palette, TextArgs},
    config::{Action, Settings, key_name},
    input::Device,
    scene::SceneState,
    session::{self, Connection},
    state::Canvas,
};

const MAX_ICON_PIXELS: u32 = 1024;

/// A typeface.
#[derive(Clone, Copy, Debug)]
pub enum FontFace {
    Plain,
    Strong,
    Title,
    Code,
}

impl FontFace {
    pub const ALL: [FontFace; 4] = [FontFace::Plain, FontFace::Strong, FontFace::Title, FontFace::Code];

    pub fn bytes(self) -> &'static [u8] {
        match self {
            FontFace::Plain => dejavu::sans_condensed::regular(),
            FontFace::Strong => dejavu::sans_condensed::bold(),
            // A font for only codes and fingerprints would add 0.2 MB to a browser's download.
            #[cfg(target_family = "wasm")]
            FontFace::Code => FontFace::Plain.bytes(),
            #[cfg(not(target_family = "wasm"))]
            FontFace::Code => dejavu::sans_mono::regular(),
            FontFace::Title => dejavu::serif_condensed::bold(),
        }
    }
}

#[derive(Resource)]
struct UiAssets {
    fonts: [Handle<Font>; 4],
    icons: HashMap<&'static str, Handle<Image>>,
}

/// Read access to the game, for building elements and updating them.
pub struct UiContext<'w> {
    pub world: &'w World,
    pub palette: &'w Palette,
    pub i18n: &'w I18n,
    pub scene: &'w SceneState,
    pub settings: &'w Settings,
    pub canvas: &'w Canvas,
}

pub fn plugin(app: &mut App) {
    let world = app.world_mut();
    let icons = world.resource_mut::<Pack>().parse_all("icons", |bytes| {
        let kind = ImageType::Extension("png");
        let formats = CompressedImageFormats::NONE;
        let icon =
            Image::from_buffer(bytes, kind, formats, true, ImageSampler::nearest(), RenderAssetUsages::default());
        let icon = icon.map_err(|error| error.to_string())?;
        (icon.size().max_element() <= MAX_ICON_PIXELS)
            .then_some(icon)
            .ok_or(format!("it is over {MAX_ICON_PIXELS} pixels across"))
    });
    let icons = icons.into_iter().map(|(name, icon)| (name, world.add_asset(icon))).collect();
    let fonts = FontFace::ALL.map(|face| world.add_asset(Font::from_bytes(face.bytes().to_vec())));
    app.insert_resource(UiAssets { fonts, icons });
}

impl<'w> UiContext<'w> {
    pub fn new(world: &'w World) -> UiContext<'w> {
        let palette = world.resource();
        let i18n = world.resource();
        let scene = world.resource();
        UiContext { world, palette, i18n, scene, settings: world.resource(), canvas: world.resource() }
    }

    pub fn get<R: Resource>(&self) -> &'w R {
        self.world.resource()
    }

    pub fn connection(&self) -> Option<&'w Connection> {
        self.world.get_resource()
    }

    /// The hero's name as the server keeps it. An admin may have changed it.
    pub fn own_name(&self) -> &'w Name {
        let welcome = self.connection().and_then(|connection| connection.session.replica().welcome());
        welcome.map_or(self.settings.name(), |welcome| &welcome.name)
    }

    pub fn device(&self) -> Device {
        *self.get()
    }

    /// The hero's room as the replica has it, in a live game or a replay.
    pub fn view(&self) -> Option<&'w View> {
        session::replica(self.world)?.view()
    }

    /// Real seconds since launch.
    pub fn now(&self) -> f32 {
        self.get::<Time<Real>>().elapsed_secs_wrapped()
    }

    pub fn tr(&self, key: &str) -> String {
        self.i18n.tr(key)
    }

    pub fn tr_with(&self, key: &str, values: TextArgs) -> String {
        self.i18n.tr_with(key, values)
    }

    /// The key or button for an action, on the device in use.
    pub fn control(&self, action: Action) -> String {
        match self.device() {
            Device::Gamepad => self.settings.buttons.label(action).into(),
            _ => key_name(self.settings.keys.key(action)),
        }
    }

    /// Returns `roomy` in a large window, and `compact` in a small one.
    pub fn by_size(&self, roomy: f32, compact: f32) -> f32 {
        if self.canvas.is_compact() { compact } else { roomy }
    }

    pub fn font(&self, face: FontFace, size: f32) -> TextFont {
        let font = self.get::<UiAssets>().fonts[face as usize].clone().into();
        TextFont { font, font_size: FontSize::Px(size), ..default() }
    }

    /// One line of text.
    pub fn text(&self, text: impl Into<String>, face: FontFace, size: f32, colour: Color) -> Element {
        Element::default().with((Text(text.into()), self.font(face, size), TextColor(colour), TextLayout::no_wrap()))
    }

    pub fn plain(&self, text: impl Into<String>, size: f32) -> Element {
        self.text(text, FontFace::Plain, size, self.palette.cream)
    }

    pub fn strong(&self, text: impl Into<String>, size: f32) -> Element {
        self.text(text, FontFace::Strong, size, self.palette.cream)
    }

    pub fn muted(&self, text: impl Into<String>, size: f32) -> Element {
        self.text(text, FontFace::Plain, size, self.palette.muted)
    }

    pub fn title(&self, text: impl Into<String>, size: f32) -> Element {
        self.text(text, FontFace::Title, size, self.palette.cream)
    }

    /// A small, spaced, upper-case label.
    pub fn eyebrow(&self, text: &str, colour: Color) -> Element {
        self.text(text.to_uppercase(), FontFace::Strong, 11.0, colour).with(LetterSpacing::Px(1.3))
    }

    /// A pixel icon, at the whole multiple of 16 physical pixels that is nearest to `size`, so that it stays crisp.
    pub fn icon(&self, name: &str, size: f32) -> Element {
        let size = (size * self.canvas.pixels() / 16.0).round().max(1.0) * 16.0 / self.canvas.pixels();
        match self.get::<UiAssets>().icons.get(name) {
            Some(image) => Element::default().size(size, size).with(ImageNode::new(image.clone())),
            None => Element::default().size(size, size),
        }
    }
}

impl Element {
    /// Lets its text wrap onto several lines.
    pub fn wrapped(self, justify: Justify) -> Element {
        self.with(TextLayout::new(justify, LineBreak::WordOrCharacter)).style(|node| node.max_width = percent(100))
    }

    /// Puts it in a box of that width, and wraps its text there. Use this in a row, where the layout would misjudge the text's height otherwise.
    pub fn wrapped_at(self, width: f32) -> Element {
        column(0.0).width(width).child(self.with(TextLayout::new(Justify::Left, LineBreak::WordOrCharacter)))
    }

    pub fn coloured(self, colour: Color) -> Element {
        self.with(TextColor(colour))
    }

    /// Gives its text a shadow, so that it can be read on any background.
    pub fn shadowed(self) -> Element {
        self.with(TextShadow { offset: Vec2::splat(1.5), color: Color::BLACK })
    }

    /// Fades its text and that text's shadow.
    pub fn fading(self, colour: Color, opacity: impl Fn(&UiContext) -> f32 + Send + Sync + 'static) -> Element {
        self.bind_with(
            move |ui| opacity(ui).clamp(0.0, 1.0),
            move |entity, opacity| {
                let shadow = TextShadow { offset: Vec2::splat(2.0), color: Color::BLACK.with_alpha(opacity) };
                entity.insert((TextColor(colour.with_alpha(opacity * opacity)), shadow));
            },
        )
    }
}
