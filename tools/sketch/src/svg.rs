//! An SVG drawing that grows to hold its elements.

use crate::geometry::{Curve, Point};
use crate::style::{Stroke, Style};

/// The width of a monospace character, as a fraction of the font size.
const CHARACTER_WIDTH: f64 = 0.602;
/// The distance from the middle of a digit down to its baseline, as a fraction of the font size.
/// Labels are placed by their baseline, because not every SVG viewer can centre text vertically.
const BASELINE_OFFSET: f64 = 0.36;
const PAGE_MARGIN: f64 = 24.0;
/// The length of an arrowhead in pixels, before the width of its line is added.
const ARROWHEAD_LENGTH: f64 = 10.0;
/// Half the width of an arrowhead, as a fraction of its length.
const ARROWHEAD_SPREAD: f64 = 0.45;

/// A drawing. An element that is added later is drawn over the earlier ones.
#[derive(Default)]
pub struct Svg {
    elements: Vec<String>,
    // The corners of the bounding box. The box always contains the origin.
    top_left: Point,
    bottom_right: Point,
}

impl Svg {
    /// Adds a rectangle with rounded corners. A square with a `radius` of half its side is a
    /// circle.
    pub fn tile(&mut self, center: Point, (width, height): (f64, f64), radius: f64, style: Style) {
        let corner = center.shift(-width / 2.0, -height / 2.0);
        self.grow_to_fit([corner, corner.shift(width, height)]);
        let Point { x, y } = corner;
        self.elements.push(format!(
            r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" rx="{radius}" fill="{}" {}/>"#,
            style.fill_color(),
            stroke_attributes(style),
        ));
    }

    /// Adds one line of text, centred on `center`. `size` is the font size in pixels.
    pub fn label(&mut self, center: Point, text: &str, size: f64, style: Style) {
        let half_width = text_width(text, size) / 2.0;
        self.grow_to_fit([
            center.shift(-half_width, -size / 2.0),
            center.shift(half_width, size / 2.0),
        ]);
        let Point { x, y } = center.shift(0.0, size * BASELINE_OFFSET);
        self.elements.push(format!(
            r#"<text x="{x:.1}" y="{y:.1}" font-size="{size}" font-weight="{}" fill="{}">{}</text>"#,
            style.font_weight(),
            style.text_color(),
            escape(text),
        ));
    }

    /// Adds a line that follows `curve`.
    pub fn curve(&mut self, curve: Curve, style: Style) {
        self.grow_to_fit(curve.points());
        let [a, b, c, d] = curve.0.map(coordinates);
        let stroke = stroke_attributes(style);
        self.elements.push(format!(r#"<path d="M{a} C{b} {c} {d}" fill="none" {stroke}/>"#));
    }

    /// Adds an arrowhead on `curve`. Its tip is `gap` pixels before the end of the curve, so that
    /// it does not overlap the tile there.
    pub fn arrowhead(&mut self, curve: Curve, gap: f64, style: Style) {
        let Stroke { color, width } = style.stroke();
        let [start, .., end] = curve.0;
        let point_before_end = |distance| {
            curve.points().rfind(|point| point.distance(end) >= distance).unwrap_or(start)
        };
        let tip = point_before_end(gap);
        let base = point_before_end(gap + ARROWHEAD_LENGTH + width);

        // The two back corners lie on the line through `base` at a right angle to the arrow.
        let dx = (tip.y - base.y) * ARROWHEAD_SPREAD;
        let dy = (base.x - tip.x) * ARROWHEAD_SPREAD;
        let corners = [tip, base.shift(dx, dy), base.shift(-dx, -dy)].map(coordinates).join(" ");
        self.elements.push(format!(r#"<polygon points="{corners}" fill="{color}"/>"#));
    }

    pub(crate) fn top_left(&self) -> Point {
        self.top_left
    }

    pub(crate) fn bottom_right(&self) -> Point {
        self.bottom_right
    }

    /// Returns the text of an SVG file. It has a white background, so it is readable on a dark
    /// page.
    pub(crate) fn to_document(&self, title: &str) -> String {
        let Point { x, y } = self.top_left.shift(-PAGE_MARGIN, -PAGE_MARGIN);
        let far_corner = self.bottom_right.shift(PAGE_MARGIN, PAGE_MARGIN);
        let width = far_corner.x - x;
        let height = far_corner.y - y;
        let size = format!(r#"width="{width:.0}" height="{height:.0}""#);
        let title = escape(title);
        let elements = self.elements.join("\n");
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="{x:.0} {y:.0} {width:.0} {height:.0}" role="img" font-family="'DejaVu Sans Mono', Menlo, Consolas, monospace" text-anchor="middle">
<title>{title}</title>
<rect x="{x:.0}" y="{y:.0}" {size} rx="10" fill="#FFFFFF"/>
{elements}
</svg>
"##
        )
    }

    fn grow_to_fit(&mut self, points: impl IntoIterator<Item = Point>) {
        for Point { x, y } in points {
            self.top_left.x = self.top_left.x.min(x);
            self.top_left.y = self.top_left.y.min(y);
            self.bottom_right.x = self.bottom_right.x.max(x);
            self.bottom_right.y = self.bottom_right.y.max(y);
        }
    }
}

pub(crate) fn text_width(text: &str, font_size: f64) -> f64 {
    text.chars().count() as f64 * font_size * CHARACTER_WIDTH
}

fn coordinates(Point { x, y }: Point) -> String {
    format!("{x:.1},{y:.1}")
}

fn stroke_attributes(style: Style) -> String {
    let Stroke { color, width } = style.stroke();
    format!(r#"stroke="{color}" stroke-width="{width}""#)
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
