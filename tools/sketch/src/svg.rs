//! Shapes and labels on a page that grows to hold them.

use crate::{Canvas, Style};

/// The width of a monospace character, as a share of the font's size.
pub(crate) const CHARACTER_WIDTH: f64 = 0.602;
/// How far the baseline lies below the middle of a digit. Not every viewer can centre by itself.
const BASELINE: f64 = 0.36;
const NOTE_SIZE: f64 = 14.0;
const LINE_HEIGHT: f64 = 22.0;
const MARGIN: f64 = 24.0;

/// A place, in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// Rightwards.
    pub x: f64,
    /// Downwards.
    pub y: f64,
}

impl Point {
    /// The point that lies `x` to the right and `y` below.
    #[must_use]
    pub fn shift(self, x: f64, y: f64) -> Self {
        Self { x: self.x + x, y: self.y + y }
    }

    /// The point a `share` of the way to `other`.
    #[must_use]
    pub fn towards(self, other: Self, share: f64) -> Self {
        self.shift((other.x - self.x) * share, (other.y - self.y) * share)
    }

    /// The length of the straight line to `other`.
    pub fn distance(self, other: Self) -> f64 {
        // Unlike `hypot`, `sqrt` gives the same bits on every platform.
        let (x, y) = (other.x - self.x, other.y - self.y);
        (x * x + y * y).sqrt()
    }
}

/// A cubic Bézier curve: its start, two control points and its end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Curve(pub [Point; 4]);

impl Curve {
    /// Points a few pixels apart, from start to end.
    pub fn points(self) -> impl DoubleEndedIterator<Item = Point> {
        let [a, b, c, d] = self.0;
        let steps = (a.distance(b) + b.distance(c) + c.distance(d)) as u32 / 2 + 1;
        (0..=steps).map(move |step| {
            let mix = |from: Point, to| from.towards(to, f64::from(step) / f64::from(steps));
            mix(mix(mix(a, b), mix(b, c)), mix(mix(b, c), mix(c, d)))
        })
    }
}

/// A drawing. What is added later lies on top.
#[derive(Default)]
pub struct Svg {
    elements: Vec<String>,
    top_left: Point,
    bottom_right: Point,
}

impl Svg {
    /// Adds a box whose corners have this `radius`; half the side of a square makes it a circle.
    pub fn tile(&mut self, center: Point, (width, height): (f64, f64), radius: f64, style: Style) {
        let corner @ Point { x, y } = center.shift(-width / 2.0, -height / 2.0);
        self.cover([corner, corner.shift(width, height)]);
        self.elements.push(format!(
            r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" rx="{radius}" fill="{}" {}/>"#,
            style.fill(),
            stroke(style),
        ));
    }

    /// Adds one line of text around `center`.
    pub fn label(&mut self, center: Point, text: &str, size: f64, style: Style) {
        let half = text_width(text, size) / 2.0;
        self.cover([center.shift(-half, -size / 2.0), center.shift(half, size / 2.0)]);
        let Point { x, y } = center.shift(0.0, size * BASELINE);
        let weight = if matches!(style, Style::Faint | Style::Plain) { 400 } else { 700 };
        self.elements.push(format!(
            r#"<text x="{x:.1}" y="{y:.1}" font-size="{size}" font-weight="{weight}" fill="{}">{}</text>"#,
            style.ink(),
            escape(text),
        ));
    }

    /// Adds a line.
    pub fn curve(&mut self, curve: Curve, style: Style) {
        self.cover(curve.points());
        let [a, b, c, d] = curve.0.map(coordinates);
        self.elements
            .push(format!(r#"<path d="M{a} C{b} {c} {d}" fill="none" {}/>"#, stroke(style)));
    }

    /// Adds an arrowhead on `curve` that stops `gap` short of its end, clear of the shape there.
    pub fn arrowhead(&mut self, curve: Curve, gap: f64, style: Style) {
        let (color, width) = style.stroke();
        let [start, .., end] = curve.0;
        let before_end = |gap| curve.points().rfind(|point| point.distance(end) >= gap);
        let [tip, base] = [gap, gap + 10.0 + width].map(|gap| before_end(gap).unwrap_or(start));
        let (x, y) = ((tip.y - base.y) * 0.45, (base.x - tip.x) * 0.45);
        let corners = [tip, base.shift(x, y), base.shift(-x, -y)].map(coordinates).join(" ");
        self.elements.push(format!(r#"<polygon points="{corners}" fill="{color}"/>"#));
    }

    /// The whole document. It brings its own background, so that it is legible on a dark page.
    pub(crate) fn into_page(mut self, title: &str, notes: &Canvas) -> String {
        let Point { x: left, y: top } = self.top_left;
        let heading = Point { x: left + text_width(title, 18.0) / 2.0, y: top - 32.0 };
        self.label(heading, title, 18.0, Style::Bold);
        self.add_notes(Point { x: left, y: self.bottom_right.y + 32.0 }, notes);

        let Point { x, y } = self.top_left.shift(-MARGIN, -MARGIN);
        let end = self.bottom_right.shift(MARGIN, MARGIN);
        let size = format!(r#"width="{:.0}" height="{:.0}""#, end.x - x, end.y - y);
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="{x:.0} {y:.0} {:.0} {:.0}" role="img" font-family="'DejaVu Sans Mono', Menlo, Consolas, monospace" text-anchor="middle">
<title>{}</title>
<rect x="{x:.0}" y="{y:.0}" {size} rx="10" fill="#FFFFFF"/>
{}
</svg>
"##,
            end.x - x,
            end.y - y,
            escape(title),
            self.elements.join("\n"),
        )
    }

    fn add_notes(&mut self, origin: Point, notes: &Canvas) {
        let width = |text: &str| text_width(text, NOTE_SIZE);
        for (index, row) in notes.spans().enumerate() {
            let mut at = origin.shift(0.0, index as f64 * LINE_HEIGHT);
            for (text, style) in row {
                if let Style::On(_) = style {
                    let center = at.shift(width(&text) / 2.0, 0.0);
                    self.tile(center, (width(&text), 18.0), 4.0, style);
                    self.label(center, text.trim(), NOTE_SIZE, style);
                } else {
                    self.add_phrases(at, &text, style);
                }
                at.x += width(&text);
            }
        }
    }

    /// SVG collapses runs of blanks, so each phrase between them is placed by itself.
    fn add_phrases(&mut self, mut at: Point, text: &str, style: Style) {
        let width = |text: &str| text_width(text, NOTE_SIZE);
        for phrase in text.split_inclusive("  ") {
            let words = phrase.trim();
            if !words.is_empty() {
                let center = at.shift(width(phrase.trim_end()) - width(words) / 2.0, 0.0);
                self.label(center, words, NOTE_SIZE, style);
            }
            at.x += width(phrase);
        }
    }

    fn cover(&mut self, points: impl IntoIterator<Item = Point>) {
        for Point { x, y } in points {
            let (low, high) = (self.top_left, self.bottom_right);
            self.top_left = Point { x: low.x.min(x), y: low.y.min(y) };
            self.bottom_right = Point { x: high.x.max(x), y: high.y.max(y) };
        }
    }
}

fn text_width(text: &str, size: f64) -> f64 {
    text.chars().count() as f64 * size * CHARACTER_WIDTH
}

fn coordinates(Point { x, y }: Point) -> String {
    format!("{x:.1},{y:.1}")
}

fn stroke(style: Style) -> String {
    let (color, width) = style.stroke();
    format!(r#"stroke="{color}" stroke-width="{width}""#)
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
