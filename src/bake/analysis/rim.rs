//! Feels along the mesh's outline with rays, to tell what ends it there: a wall, a ledge or an obstacle.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::site::{Site, level};
use super::{Measures, cover};
use crate::pathdata::{Spot, SpotKind};

/// These are in paces: between probes, the longest stretch, the thickest thing that is vaulted, and the longest way
/// round something that counts as standing free.
const PROBE_SPACING: f64 = 0.5;
const LONGEST_STRETCH: f64 = 8.0;
const THICKEST_VAULT: f64 = 1.0;
const LONGEST_WAY_ROUND: f64 = 20.0;
/// Heights are measured up to so many bodies, and drops down to so many.
const TALLEST: f64 = 2.0;
const DEEPEST: f64 = 50.0;

/// Something that rises from the floor ahead.
#[derive(Clone, Copy)]
pub(super) struct Barrier {
    pub distance: f64,
    pub height: f64,
    /// Of the surface that was hit.
    pub normal: DVec3,
}

/// The walls, ledges, obstacles and cover of the site's own tile.
pub(super) fn find(site: &Site) -> Vec<Spot> {
    let (pace, mut spots, mut shelters) = (site.measures.pace, Vec::new(), Vec::new());
    for (index, wall) in site.walls(site.ground.polygons_in(site.key)) {
        let (length, facing) = (wall.start.distance(wall.end), level(-(wall.end - wall.start).perp().normalize()));
        let (count, island) = ((length / (PROBE_SPACING * pace)).round(), free_standing(site, index));
        let probe = |step: u32| {
            let stand = site.stand(wall.polygon, wall.start.lerp(wall.end, (f64::from(step) + 0.5) / count));
            let position = site.floor(stand.position)?;
            let probe = Spot { position, facing, width: (length / count) as f32, ..Spot::default() };
            let Some(barrier) = barrier(site, position, facing) else { return ledge(site, probe) };
            shelters.extend(cover::behind(site, position, facing, barrier));
            Some(classed(site, probe, barrier, island.as_deref()))
        };
        let probes: Vec<Option<Spot>> = (0..count as u32).map(probe).collect();
        let are_alike = |a: &Option<Spot>, b: &Option<Spot>| {
            let is_level = |a: f32, b: f32| (a - b).abs() <= 0.25 * a.max(b);
            a.zip(*b).is_some_and(|(a, b)| (a.kind, a.traits) == (b.kind, b.traits) && is_level(a.height, b.height))
        };
        for run in probes.chunk_by(are_alike) {
            let stretches = run.len().div_ceil((LONGEST_STRETCH / PROBE_SPACING) as usize);
            spots.extend(run.chunks(run.len().div_ceil(stretches)).filter_map(|own| stretch(site, wall.polygon, own)));
        }
    }
    spots.extend(cover::spaced(shelters, pace));
    spots
}

/// One spot for a row of probes that found the same.
fn stretch(site: &Site, polygon: u32, probes: &[Option<Spot>]) -> Option<Spot> {
    let (first, middle, last) = (probes[0]?, probes[probes.len() / 2]?, probes[probes.len() - 1]?);
    let position = site.floor(site.ground.lift(polygon, first.position.midpoint(last.position).xz()))?;
    let (width, body) = (middle.width * probes.len() as f32, site.measures.height as f32);
    let score = match middle.kind {
        SpotKind::Ledge => middle.height / (middle.height + body),
        SpotKind::Obstacle => body / (body + middle.height + middle.range),
        _ => width / (width + body),
    };
    Some(Spot { position, width, score, ..middle })
}

fn barrier(site: &Site, floor: DVec3, facing: DVec3) -> Option<Barrier> {
    let Measures { climb, crouch, eye, height, reach, pace, .. } = *site.measures;
    let at = |y: f64| floor + DVec3::Y * y;
    let feel = |y: f64| site.rays.first_hit(at(y), at(y) + facing * reach).map(|hit| (y, hit));
    let (mut blocked, hit) = [crouch.min(climb + 0.02 * height), crouch, eye].into_iter().find_map(feel)?;
    let (distance, top) = (hit.fraction * reach, site.distance(at(blocked), DVec3::Y, TALLEST * height - blocked));
    let top = top.map_or(TALLEST * height, |above| blocked + above - 0.01 * height);
    let is_blocked = |y: f64| site.rays.blocks(at(y), at(y) + facing * (distance + 0.4 * pace));
    // Upward in strides, so as to stop at a window, and then by halves.
    while blocked < top && is_blocked(top.min(blocked + 0.25 * height)) {
        blocked = top.min(blocked + 0.25 * height);
    }
    let mut clear = top.min(blocked + 0.25 * height);
    while clear - blocked > 0.01 * height {
        let middle = blocked.midpoint(clear);
        *if is_blocked(middle) { &mut blocked } else { &mut clear } = middle;
    }
    Some(Barrier { distance, height: blocked.midpoint(clear), normal: hit.normal })
}

fn ledge(site: &Site, probe: Spot) -> Option<Spot> {
    let Measures { climb, crouch, height, reach, bounds, .. } = *site.measures;
    let over = probe.position + probe.facing * reach + DVec3::Y * crouch;
    // What lies outside the bounds is not known.
    if bounds.is_some_and(|bounds| !bounds.contains(over.with_y(bounds.min.y))) {
        return None;
    }
    let drop = site.distance(over, -DVec3::Y, DEEPEST * height + crouch).map_or(DEEPEST * height, |to| to - crouch);
    (drop > climb).then_some(Spot { kind: SpotKind::Ledge, height: drop as f32, ..probe })
}

/// `outline` is that of the mesh round the barrier, if it stands free.
fn classed(site: &Site, probe: Spot, barrier: Barrier, outline: Option<&[DVec2]>) -> Spot {
    let (Barrier { distance, height, .. }, facing) = (barrier, probe.facing);
    let probe = Spot { height: height as f32, ..probe };
    let obstacle = |traits, range: f64| Spot { kind: SpotKind::Obstacle, traits, range: range as f32, ..probe };
    if let Some((traits, thickness)) = crossing(site, probe.position + facing * distance, facing, height) {
        return obstacle(traits, thickness);
    }
    let Some(outline) = outline else { return Spot { kind: SpotKind::Wall, range: distance as f32, ..probe } };
    let far_side = outline.iter().map(|corner| (corner - probe.position.xz()).dot(facing.xz())).fold(0.0, f64::max);
    obstacle(Spot::GO_ROUND, (far_side - 2.0 * distance).max(0.0))
}

/// How a body gets past something whose face rises `top` metres from `foot`, if it can, and how thick that is.
fn crossing(site: &Site, foot: DVec3, facing: DVec3, top: f64) -> Option<(u16, f64)> {
    const STEPS: u32 = 16;
    let Measures { jump, crouch, climb, radius, pace, .. } = *site.measures;
    let (above, step) = (foot + DVec3::Y * (top + crouch), 2.0 * THICKEST_VAULT * pace / f64::from(STEPS));
    if top > jump || site.rays.blocks(above - facing * radius, above + facing * (pace + radius)) {
        return None;
    }
    let height_at = |ahead: f64| {
        site.distance(above + facing * ahead, -DVec3::Y, top + 3.0 * crouch).map(|down| top + crouch - down)
    };
    let is_past = |&steps: &u32| height_at((f64::from(steps) + 0.5) * step).is_none_or(|height| height < top / 2.0);
    let thickness = f64::from((1..STEPS).find(is_past).unwrap_or(STEPS)) * step;
    match height_at(thickness + radius) {
        Some(beyond) if thickness <= THICKEST_VAULT * pace && beyond.abs() <= climb.max(crouch / 2.0) => {
            Some((Spot::VAULT, thickness))
        }
        // A parapet with a drop behind it is a wall.
        None if thickness <= THICKEST_VAULT * pace => None,
        _ => Some((Spot::JUMP, thickness)),
    }
}

/// The outline that a wall is part of, if that closes round a small hole in the mesh.
fn free_standing(site: &Site, first: u32) -> Option<Vec<DVec2>> {
    let (mut corners, mut wall, mut length, mut turning) = (Vec::new(), first, 0.0, 0.0);
    while length <= LONGEST_WAY_ROUND * site.measures.pace {
        let edge = &site.ground.edges[wall as usize];
        corners.push(edge.start);
        length += edge.start.distance(edge.end);
        turning += (edge.start - corners[0]).perp_dot(edge.end - corners[0]);
        wall = site.next_wall(wall);
        if wall == first {
            return (turning < 0.0).then_some(corners);
        }
    }
    None
}
