//! Points and curves in the coordinates of an SVG.

/// A position in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// Grows to the right.
    pub x: f64,
    /// Grows downwards.
    pub y: f64,
}

impl Point {
    /// Returns the point that is `x` pixels to the right and `y` pixels below.
    #[must_use]
    pub fn shift(self, x: f64, y: f64) -> Self {
        Self { x: self.x + x, y: self.y + y }
    }

    /// Interpolates linearly: a `share` of 0 gives this point, and a `share` of 1 gives `other`.
    #[must_use]
    pub fn towards(self, other: Self, share: f64) -> Self {
        self.shift((other.x - self.x) * share, (other.y - self.y) * share)
    }

    /// The Euclidean distance to `other`.
    pub fn distance(self, other: Self) -> f64 {
        let dx = other.x - self.x;
        let dy = other.y - self.y;
        // Unlike `hypot`, `sqrt` gives exactly the same result on every platform.
        (dx * dx + dy * dy).sqrt()
    }
}

/// A cubic Bézier curve: its start, two control points and its end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Curve(pub [Point; 4]);

impl Curve {
    /// Returns points on the curve that are a few pixels apart, from its start to its end.
    pub fn points(self) -> impl DoubleEndedIterator<Item = Point> {
        let [a, b, c, d] = self.0;
        let max_length = a.distance(b) + b.distance(c) + c.distance(d);
        let steps = max_length as u32 / 2 + 1;
        (0..=steps).map(move |step| self.point_at(f64::from(step) / f64::from(steps)))
    }

    /// Evaluates the curve by De Casteljau's algorithm. `share` runs from 0 to 1.
    fn point_at(self, share: f64) -> Point {
        let [a, b, c, d] = self.0;
        let ab = a.towards(b, share);
        let bc = b.towards(c, share);
        let cd = c.towards(d, share);
        ab.towards(bc, share).towards(bc.towards(cd, share), share)
    }
}
