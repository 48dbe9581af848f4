//! What the UI is built from: the game to look at, and the fonts and icons to show it in.

use std::collections::HashMap;

use bevy::{
    asset::RenderAssetUsages,
    image::{CompressedImageFormats, ImageSampler, ImageType},
    prelude::*,
    text::LetterSpacing,
};

use super::{Canvas, element::El};
use crate::{
    input::{Action, Device, key_name},
    link::Link,
    pack::Pack,
    palette::Palette,
    scene::Stage,
    settings::Settings,
    words::{Values, Words},
};

const LARGEST_ICON: u32 = 1024;

/// A typeface.
#[derive(Clone, Copy, Debug)]
pub enum Face {
    Plain,
    Strong,
    Title,
    Code,
}

impl Face {
    pub const ALL: [Face; 4] = [Face::Plain, Face::Strong, Face::Title, Face::Code];

    pub fn bytes(self) -> &'static [u8] {
        match self {
            Face::Plain => dejavu::sans_condensed::regular(),
            Face::Strong => dejavu::sans_condensed::bold(),
            Face::Code => dejavu::sans_mono::regular(),
            Face::Title => dejavu::serif_condensed::bold(),
        }
    }
}

#[derive(Resource)]
struct Supplies {
    fonts: [Handle<Font>; 4],
    icons: HashMap<&'static str, Handle<Image>>,
}

/// The game as the UI sees it.
pub struct Kit<'w> {
    pub world: &'w World,
    pub palette: &'w Palette,
    pub words: &'w Words,
    pub stage: &'w Stage,
    pub settings: &'w Settings,
    pub canvas: &'w Canvas,
}

pub fn plugin(app: &mut App) {
    let world = app.world_mut();
    let icons = world.resource_mut::<Pack>().parse_all("icons", |bytes| {
        let (kind, formats) = (ImageType::Extension("png"), CompressedImageFormats::NONE);
        let icon =
            Image::from_buffer(bytes, kind, formats, true, ImageSampler::nearest(), RenderAssetUsages::default());
        let icon = icon.map_err(|error| error.to_string())?;
        (icon.size().max_element() <= LARGEST_ICON)
            .then_some(icon)
            .ok_or(format!("it is over {LARGEST_ICON} pixels across"))
    });
    let icons = icons.into_iter().map(|(name, icon)| (name, world.add_asset(icon))).collect();
    let fonts = Face::ALL.map(|face| world.add_asset(Font::from_bytes(face.bytes().to_vec())));
    app.insert_resource(Supplies { fonts, icons });
}

impl<'w> Kit<'w> {
    pub fn new(world: &'w World) -> Kit<'w> {
        let (palette, words, stage) = (world.resource(), world.resource(), world.resource());
        Kit { world, palette, words, stage, settings: world.resource(), canvas: world.resource() }
    }

    pub fn get<R: Resource>(&self) -> &'w R {
        self.world.resource()
    }

    pub fn link(&self) -> Option<&'w Link> {
        self.world.get_resource()
    }

    pub fn device(&self) -> Device {
        *self.get()
    }

    /// Real seconds since launch.
    pub fn now(&self) -> f32 {
        self.get::<Time<Real>>().elapsed_secs_wrapped()
    }

    pub fn say(&self, key: &str) -> String {
        self.words.say(key)
    }

    pub fn tell(&self, key: &str, values: Values) -> String {
        self.words.tell(key, values)
    }

    /// The key or button for an action, on the device in use.
    pub fn control(&self, action: Action) -> String {
        match self.device() {
            Device::Gamepad => action.button_name().into(),
            _ => key_name(self.settings.keys.key(action)),
        }
    }

    /// One measure for a large window, and another for a small one.
    pub fn fit(&self, roomy: f32, compact: f32) -> f32 {
        if self.canvas.is_compact() { compact } else { roomy }
    }

    pub fn font(&self, face: Face, size: f32) -> TextFont {
        let font = self.get::<Supplies>().fonts[face as usize].clone().into();
        TextFont { font, font_size: FontSize::Px(size), ..default() }
    }

    /// One line of text.
    pub fn text(&self, text: impl Into<String>, face: Face, size: f32, colour: Color) -> El {
        El::default().with((Text(text.into()), self.font(face, size), TextColor(colour), TextLayout::no_wrap()))
    }

    pub fn plain(&self, text: impl Into<String>, size: f32) -> El {
        self.text(text, Face::Plain, size, self.palette.cream)
    }

    pub fn strong(&self, text: impl Into<String>, size: f32) -> El {
        self.text(text, Face::Strong, size, self.palette.cream)
    }

    pub fn muted(&self, text: impl Into<String>, size: f32) -> El {
        self.text(text, Face::Plain, size, self.palette.muted)
    }

    pub fn title(&self, text: impl Into<String>, size: f32) -> El {
        self.text(text, Face::Title, size, self.palette.cream)
    }

    /// A small, spaced, upper-case label.
    pub fn eyebrow(&self, text: &str, colour: Color) -> El {
        self.text(text.to_uppercase(), Face::Strong, 11.0, colour).with(LetterSpacing::Px(1.3))
    }

    /// A pixel icon, at the whole multiple of 16 physical pixels that is nearest to `size`, so that it stays crisp.
    pub fn icon(&self, name: &str, size: f32) -> El {
        let size = (size * self.canvas.pixels() / 16.0).round().max(1.0) * 16.0 / self.canvas.pixels();
        match self.get::<Supplies>().icons.get(name) {
            Some(image) => El::default().size(size, size).with(ImageNode::new(image.clone())),
            None => El::default().size(size, size),
        }
    }
}

impl El {
    /// Lets its text run over several lines.
    pub fn wrapped(self, justify: Justify) -> El {
        self.with(TextLayout::new(justify, LineBreak::WordOrCharacter)).style(|node| node.max_width = percent(100))
    }

    pub fn coloured(self, colour: Color) -> El {
        self.with(TextColor(colour))
    }

    /// Sets its text off from whatever is behind it.
    pub fn shadowed(self) -> El {
        self.with(TextShadow { offset: Vec2::splat(1.5), color: Color::BLACK })
    }

    /// Fades its text and that text's shadow.
    pub fn fading(self, colour: Color, opacity: impl Fn(&Kit) -> f32 + Send + Sync + 'static) -> El {
        self.live(
            move |kit| opacity(kit).clamp(0.0, 1.0),
            move |entity, opacity| {
                let shadow = TextShadow { offset: Vec2::splat(2.0), color: Color::BLACK.with_alpha(opacity) };
                entity.insert((TextColor(colour.with_alpha(opacity * opacity)), shadow));
            },
        )
    }
}
