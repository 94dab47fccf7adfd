//! The graph as SVG. Each column is in the order of visits, so straight tree roads never cross.

use crate::search::{Road, Search, Site};
use sketch::{Curve, Point, Style, Svg};

pub const RADIUS: f64 = 21.0;
const ROW_PITCH: f64 = 76.0;
/// How near a road may pass to the middle of a site: a little more than a dock's corner.
const CLEARANCE: f64 = 30.0;

pub fn figure(search: &Search) -> Svg {
    let places = places(search);
    let curves = route_all(search, &places);
    let mut svg = Svg::default();

    let points = curves.iter().flat_map(|curve| curve.points()).chain(places.iter().copied());
    let (top, bottom) = points.fold((0.0, 0.0), |(top, bottom), p| (p.y.min(top), p.y.max(bottom)));
    for (km, sites) in columns(search) {
        let at = |y| Point { x: places[sites[0]].x, y };
        // Unreachable sites are at no distance, so they stand on no band.
        if km.is_some() {
            svg.tile(
                at((top + bottom) / 2.0 - 14.0),
                (84.0, bottom - top + 100.0),
                10.0,
                Style::Faint,
            );
        }
        let heading = km.map_or("unreachable".into(), |km| format!("{km} km"));
        svg.label(at(top - 44.0), &heading, 14.0, Style::Bold);
    }
    for style in [Style::Plain, Style::Bold] {
        for (&road, &curve) in search.roads.iter().zip(&curves) {
            if search.is_in_tree(road) == (style == Style::Bold) {
                svg.curve(curve, style);
                if road.one_way {
                    let gap = if search.km(road.to) == Some(0) { 7.0 } else { 2.0 };
                    svg.arrowhead(curve, RADIUS + gap, style);
                }
            }
        }
    }
    for (site, &place) in places.iter().enumerate() {
        let style = search.style(site);
        let corner = if search.km(site) == Some(0) { 6.0 } else { RADIUS };
        svg.tile(place, (2.0 * RADIUS, 2.0 * RADIUS), corner, style);
        svg.label(place.shift(0.0, -5.0), &site.to_string(), 16.0, style);
        svg.label(place.shift(0.0, 11.0), &search.dock_letter(site), 11.0, style);
    }
    svg
}

/// The sites at each distance, and last the unreachable ones, if there are any.
fn columns(search: &Search) -> Vec<(Option<usize>, Vec<Site>)> {
    let sites_at =
        |km| search.order.iter().copied().filter(|&site| search.km(site) == km).collect();
    let mut columns: Vec<(_, Vec<_>)> =
        (0..=search.farthest()).map(|km| (Some(km), sites_at(Some(km)))).collect();
    columns.push((None, search.unreached().collect()));
    columns.retain(|(_, sites)| !sites.is_empty());
    columns
}

pub fn places(search: &Search) -> Vec<Point> {
    let columns = columns(search);
    let least_gap = (640.0 / columns.len() as f64).clamp(104.0, 170.0);
    let mut places = vec![Point::default(); search.arrivals.len()];
    let mut x = 0.0;
    for (index, (_, sites)) in columns.iter().enumerate() {
        for (row, &site) in sites.iter().enumerate() {
            let y = (row as f64 - (sites.len() - 1) as f64 / 2.0) * ROW_PITCH;
            places[site] = Point { x, y };
        }
        // Tall columns stand further apart, or steep roads would graze the sites beside their ends.
        let taller = columns.get(index + 1).map_or(0, |(_, next)| next.len()).max(sites.len());
        x += least_gap.max(taller as f64 * 24.0);
    }
    places
}

/// A curve for each road: the least bent that passes no other site and hides no other road.
pub fn route_all(search: &Search, places: &[Point]) -> Vec<Curve> {
    let mut bends: Vec<(i32, i32)> =
        (-24..=24).flat_map(|first| (-24..=24).map(move |second| (first, second))).collect();
    // Even arcs look best, so a lopsided one counts as more bent.
    bends.sort_by_key(|&(first, second)| first.abs() + second.abs() + 2 * (first - second).abs());

    let mut curves: Vec<Curve> = Vec::new();
    for &Road { from, to, .. } in &search.roads {
        let (start, end) = (places[from], places[to]);
        let is_clear = |curve: &Curve| {
            let [a, b, c, d] = curve.0;
            let mut others = places.iter().filter(|&&place| place != start && place != end);
            !curves.iter().any(|other| {
                same_course(*other, *curve) || same_course(*other, Curve([d, c, b, a]))
            }) && others.all(|&place| curve.points().all(|point| point.distance(place) > CLEARANCE))
        };
        let mut choices = bends.iter().map(|&bend| bent(start, end, bend));
        curves.push(choices.find(is_clear).unwrap_or_else(|| bent(start, end, (0, 0))));
    }
    curves
}

fn same_course(one: Curve, other: Curve) -> bool {
    one.0.iter().zip(other.0).all(|(point, other)| point.distance(other) < 24.0)
}

/// A curve whose control points lie so many steps to one side of the straight line.
fn bent(start: Point, end: Point, (first, second): (i32, i32)) -> Curve {
    let length = start.distance(end);
    if length == 0.0 {
        return Curve([start, start.shift(-44.0, -60.0), start.shift(44.0, -60.0), end]);
    }
    // Longer roads bend in larger steps, so that arcs along one column nest.
    let step = (14.0 + length / 40.0) / length;
    let control = |share, steps| {
        let aside = f64::from(steps) * step;
        start.towards(end, share).shift((start.y - end.y) * aside, (end.x - start.x) * aside)
    };
    Curve([start, control(0.25, first), control(0.75, second), end])
}
