//! Colours and styles, and how they look in a terminal and in SVG.

// Indices into the 256-colour terminal palette.
const ANSI_BLACK: u8 = 16;
const ANSI_WHITE: u8 = 231;
const ANSI_DARK_GREY: u8 = 240;

/// One of the seven Okabe–Ito colours, which colour-blind readers can tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color {
    hex: &'static str,
    /// The closest colour in the 256-colour palette, because not every terminal has true colour.
    ansi: u8,
    needs_white_text: bool,
}

impl Color {
    /// All colours. Those that are easiest to tell apart come first.
    pub const ALL: [Self; 7] = [
        Self { hex: "#E69F00", ansi: 214, needs_white_text: false },
        Self { hex: "#56B4E9", ansi: 74, needs_white_text: false },
        Self { hex: "#009E73", ansi: 36, needs_white_text: false },
        Self { hex: "#F0E442", ansi: 227, needs_white_text: false },
        Self { hex: "#CC79A7", ansi: 175, needs_white_text: false },
        Self { hex: "#0072B2", ansi: 25, needs_white_text: true },
        Self { hex: "#D55E00", ansi: 166, needs_white_text: false },
    ];

    /// Returns the colour for the item with this index. Colours repeat after seven items, so label
    /// the item with a [`letter`](crate::letter) too.
    pub const fn nth(index: usize) -> Self {
        Self::ALL[index % Self::ALL.len()]
    }
}

/// How much an element stands out. Give a tile and the text on it the same style.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// For details in the background.
    Faint,
    /// For ordinary text and lines.
    Plain,
    /// For what the reader should look at first.
    Bold,
    /// Light text on dark grey.
    Dark,
    /// Text on a coloured background.
    On(Color),
}

/// The look of a line or an outline in SVG.
pub(crate) struct Stroke {
    pub color: &'static str,
    pub width: f64,
}

impl Style {
    /// Wraps `text` in the ANSI escape codes for this style.
    pub(crate) fn paint(self, text: &str) -> String {
        let code = match self {
            Self::Plain => return text.into(),
            Self::Faint => "2".into(),
            Self::Bold => "1".into(),
            Self::Dark => ansi_colors(ANSI_WHITE, ANSI_DARK_GREY),
            Self::On(color) if color.needs_white_text => ansi_colors(ANSI_WHITE, color.ansi),
            Self::On(color) => ansi_colors(ANSI_BLACK, color.ansi),
        };
        format!("\x1b[{code}m{text}\x1b[0m")
    }

    pub(crate) fn text_color(self) -> &'static str {
        match self {
            Self::Faint => "#5F6670",
            Self::Dark | Self::On(Color { needs_white_text: true, .. }) => "#FFFFFF",
            _ => "#111111",
        }
    }

    pub(crate) fn font_weight(self) -> u32 {
        match self {
            Self::Faint | Self::Plain => 400,
            _ => 700,
        }
    }

    pub(crate) fn fill_color(self) -> &'static str {
        match self {
            Self::Faint => "#F1F3F5",
            Self::Plain | Self::Bold => "#FFFFFF",
            Self::Dark => "#3D434B",
            Self::On(color) => color.hex,
        }
    }

    pub(crate) fn stroke(self) -> Stroke {
        match self {
            Self::Faint => Stroke { color: "#C4C9D0", width: 1.0 },
            Self::Bold => Stroke { color: "#111111", width: 3.5 },
            _ => Stroke { color: "#5F6670", width: 1.2 },
        }
    }
}

/// Both colours are always set, so that the text is readable in light and in dark terminals.
fn ansi_colors(foreground: u8, background: u8) -> String {
    format!("38;5;{foreground};48;5;{background}")
}
