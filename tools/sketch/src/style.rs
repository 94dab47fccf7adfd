//! The palette, and the letters that say the same without colour.

/// One of the seven Okabe–Ito colours, which colour-blind readers can tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color {
    hex: &'static str,
    /// The nearest of the 256 terminal colours: not every terminal has more.
    ansi: u8,
    needs_white_text: bool,
}

impl Color {
    /// Every colour, the most distinct first.
    pub const ALL: [Self; 7] = [
        Self { hex: "#E69F00", ansi: 214, needs_white_text: false },
        Self { hex: "#56B4E9", ansi: 74, needs_white_text: false },
        Self { hex: "#009E73", ansi: 36, needs_white_text: false },
        Self { hex: "#F0E442", ansi: 227, needs_white_text: false },
        Self { hex: "#CC79A7", ansi: 175, needs_white_text: false },
        Self { hex: "#0072B2", ansi: 25, needs_white_text: true },
        Self { hex: "#D55E00", ansi: 166, needs_white_text: false },
    ];

    /// Colours repeat, so show a [`letter`] too.
    pub const fn nth(index: usize) -> Self {
        Self::ALL[index % Self::ALL.len()]
    }
}

/// A name for the thing with this index: A to Z, then AA, AB and so on.
pub fn letter(index: usize) -> String {
    let mut name = if index < 26 { String::new() } else { letter(index / 26 - 1) };
    name.push(char::from(b'A' + (index % 26) as u8));
    name
}

/// How much something stands out. A shape and the text on it take the same style.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Background detail.
    Faint,
    /// Ordinary.
    Plain,
    /// What the reader should follow.
    Bold,
    /// Light on dark grey.
    Dark,
    /// On a colour.
    On(Color),
}

impl Style {
    /// Filled styles set both colours, so that they suit light and dark terminals alike.
    pub(crate) fn ansi(self) -> String {
        match self {
            Self::Faint => "2".into(),
            Self::Plain => "0".into(),
            Self::Bold => "1".into(),
            Self::Dark => "38;5;231;48;5;240".into(),
            Self::On(color) => {
                format!(
                    "38;5;{};48;5;{}",
                    if color.needs_white_text { 231 } else { 16 },
                    color.ansi
                )
            }
        }
    }

    pub(crate) fn ink(self) -> &'static str {
        match self {
            Self::Faint => "#5F6670",
            Self::Dark | Self::On(Color { needs_white_text: true, .. }) => "#FFFFFF",
            _ => "#111111",
        }
    }

    pub(crate) fn fill(self) -> &'static str {
        match self {
            Self::Faint => "#F1F3F5",
            Self::Plain | Self::Bold => "#FFFFFF",
            Self::Dark => "#3D434B",
            Self::On(color) => color.hex,
        }
    }

    /// The colour and width of a line or an outline.
    pub(crate) fn stroke(self) -> (&'static str, f64) {
        match self {
            Self::Faint => ("#C4C9D0", 1.0),
            Self::Bold => ("#111111", 3.5),
            _ => ("#5F6670", 1.2),
        }
    }
}
