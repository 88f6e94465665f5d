//! Puts a disc on each corner of the walls near a path, and pulls the path taut round the discs. A disc shrinks to half
//! the width of its passage, so clearance never closes a way: the path goes down the middle.

use glam::DVec2;

use super::{TURN_PER_LEG, follow, probe, turn_between, turned};
use crate::geometry::lattice::nearest_on_segment;
use crate::navigation::mesh::PolygonRef;
use crate::navigation::walker::Walker;
use crate::navigation::{Place, bytes_of};
use crate::search::Visited;

/// Rounds of adding the discs that are cut into and dropping those that are not touched.
const MOST_ROUNDS: usize = 10;
/// Times that the discs beside a blocked leg are halved before the taut path is kept.
const MOST_RETRIES: usize = 16;

#[derive(Clone, Copy)]
struct Disc {
    centre: DVec2,
    polygon: PolygonRef,
    /// From the centre toward the taut path.
    outward: DVec2,
    /// 1 if it is on the path's left, -1 if on its right.
    side: f64,
    /// Measured only once it matters.
    radius: Option<f64>,
    /// The leg that it is beside, plus the share of the way along that leg.
    order: f64,
}

impl Disc {
    fn signed_radius(&self) -> f64 {
        self.side * self.radius.unwrap_or(0.0)
    }
}

#[derive(Default)]
pub(super) struct Scratch {
    discs: Vec<Disc>,
    /// The discs that the path touches, and the same for the next round.
    touched: [Vec<usize>; 2],
    /// For each point of the line, its place in `touched`.
    owners: Vec<usize>,
    polygons: Vec<PolygonRef>,
}

impl Scratch {
    pub(super) fn memory(&self) -> usize {
        bytes_of(&self.discs) + 2 * bytes_of(&self.touched[0]) + bytes_of(&self.owners) + bytes_of(&self.polygons)
    }
}

/// Fills `line`, in lattice steps, and says how much work that was.
pub(super) fn widen(
    walker: Walker,
    corners: &[Place],
    clearance: f64,
    scratch: &mut Scratch,
    seen: &mut Visited,
    line: &mut Vec<DVec2>,
) -> u32 {
    if clearance > 0.0 && corners.len() > 1 {
        let ends = [corners[0], corners[corners.len() - 1]];
        let mut band = Band { walker, ends, clearance, scratch };
        band.gather(corners, seen);
        for _ in 0..MOST_RETRIES {
            band.tighten();
            match band.draw(line) {
                Ok(()) => return band.scratch.discs.len() as u32,
                Err(blocked) => blocked
                    .into_iter()
                    .for_each(|disc| band.scratch.discs[disc].radius.iter_mut().for_each(|r| *r /= 2.0)),
            }
        }
    }
    line.clear();
    line.extend(corners.iter().map(|corner| corner.point.plan()));
    0
}

struct Band<'a> {
    walker: Walker<'a>,
    ends: [Place; 2],
    clearance: f64,
    scratch: &'a mut Scratch,
}

impl Band<'_> {
    /// Lists the path's own corners and those of the walls beside it, in order along it.
    fn gather(&mut self, corners: &[Place], seen: &mut Visited) {
        let Scratch { discs, touched, .. } = &mut *self.scratch;
        discs.clear();
        for (index, corner) in corners.iter().enumerate() {
            let (centre, is_end) = (corner.point.plan(), index == 0 || index + 1 == corners.len());
            let toward = |other: Option<&Place>| {
                other.map_or(DVec2::ZERO, |other| (other.point.plan() - centre).normalize_or_zero())
            };
            let (back, on) = (toward(corners[..index].last()), toward(corners.get(index + 1)));
            let (side, outward) = (on.perp_dot(back).signum(), -(back + on).normalize_or_zero());
            if is_end || on.perp_dot(back).abs() > 1e-3 {
                discs.push(Disc {
                    centre,
                    polygon: corner.polygon,
                    outward,
                    side,
                    radius: is_end.then_some(0.0),
                    order: index as f64,
                });
            }
        }
        touched[0].clear();
        corners
            .windows(2)
            .enumerate()
            .for_each(|(index, leg)| self.gather_beside([leg[0], leg[1]], index as f64, seen));
        let Scratch { discs, touched, .. } = &mut *self.scratch;
        discs.sort_unstable_by(|a, b| {
            a.order.total_cmp(&b.order).then(a.centre.x.total_cmp(&b.centre.x)).then(a.centre.y.total_cmp(&b.centre.y))
        });
        discs.dedup_by(|a, b| a.centre == b.centre && a.order == b.order);
        touched[0].extend((0..discs.len()).filter(|&index| discs[index].order.fract() == 0.0));
    }

    fn gather_beside(&mut self, [from, to]: [Place; 2], leg: f64, seen: &mut Visited) {
        let (walker, mesh, Scratch { discs, polygons, .. }) = (self.walker, self.walker.mesh, &mut *self.scratch);
        let (start, end) = (from.point.plan(), to.point.plan());
        let is_near = |point: DVec2| nearest_on_segment(start, end, point).distance(point) < 2.0 * self.clearance;
        polygons.clear();
        polygons.push(to.polygon);
        follow(walker, from, end, |edge| polygons.push(mesh.polygon_of(edge)));
        seen.clear();
        while let Some(polygon) = polygons.pop() {
            if !seen.insert(polygon.number()) {
                continue;
            }
            for edge in mesh.edges(polygon) {
                let ends = mesh.ends(edge).map(|end| end.plan());
                if let Some(twin) = walker.through(edge) {
                    let comes_near = |&leg_end: &DVec2| is_near(nearest_on_segment(ends[0], ends[1], leg_end));
                    polygons.extend(
                        (ends.into_iter().any(is_near) || [start, end].iter().any(comes_near))
                            .then(|| mesh.polygon_of(twin)),
                    );
                    continue;
                }
                let along = (end - start).normalize();
                for (centre, other) in
                    [(ends[0], ends[1]), (ends[1], ends[0])].into_iter().filter(|&(centre, _)| is_near(centre))
                {
                    let (share, aside) =
                        (along.dot(centre - start) / start.distance(end), along.perp_dot(centre - start));
                    // A corner that the path grazes is on the side of its wall.
                    let side = [aside, along.perp_dot(other - start), along.dot(ends[0] - ends[1])]
                        .into_iter()
                        .find(|by| by.abs() > 1e-6);
                    if let Some(side) = side.map(f64::signum).filter(|_| 1e-6 < share && share < 1.0 - 1e-6) {
                        discs.push(Disc {
                            centre,
                            polygon,
                            outward: -along.perp() * side,
                            side,
                            radius: None,
                            order: leg + share,
                        });
                    }
                }
            }
        }
    }

    /// The clearance, or less where the far wall or an end of the path is near.
    fn measure(&mut self, index: usize) -> f64 {
        let (walker, disc) = (self.walker, self.scratch.discs[index]);
        let radius = disc.radius.unwrap_or_else(|| {
            let from = walker.place_in(disc.polygon, disc.centre);
            let free = |radians: f64| {
                let toward = disc.centre + turned(disc.outward, radians) * 2.0 * self.clearance;
                walker.raycast(from, walker.mesh.grid.position(toward, 0.0)).end.point.plan().distance(disc.centre)
            };
            let room =
                [-1.0, -0.5, 0.0, 0.5, 1.0].map(free).into_iter().filter(|&free| free > 2.0).fold(f64::MAX, f64::min)
                    / 2.0;
            self.ends
                .iter()
                .map(|end| 0.95 * end.point.plan().distance(disc.centre))
                .fold(room.min(self.clearance), f64::min)
        });
        *self.scratch.discs[index].radius.insert(radius)
    }

    /// The direction of the line that touches one disc and then the next. Discs that overlap across it give way.
    fn tangent(&mut self, from: usize, to: usize) -> DVec2 {
        let _ = [from, to].map(|disc| self.measure(disc));
        let [a, b] = [from, to].map(|disc| self.scratch.discs[disc]);
        let (gap, along) = (a.centre.distance(b.centre), (b.centre - a.centre).normalize_or(DVec2::X));
        let sine = (b.signed_radius() - a.signed_radius()) / gap.max(1e-9);
        if sine.abs() > 0.98 {
            [from, to]
                .into_iter()
                .for_each(|disc| self.scratch.discs[disc].radius.iter_mut().for_each(|r| *r *= 0.98 / sine.abs()));
        }
        let sine = sine.clamp(-0.98, 0.98);
        along * (1.0 - sine * sine).sqrt() - along.perp() * sine
    }

    fn tighten(&mut self) {
        for _ in 0..MOST_ROUNDS {
            let [before, mut after] = std::mem::take(&mut self.scratch.touched);
            after.clear();
            after.push(before[0]);
            for pair in before.windows(2) {
                for disc in self.most_cut(pair[0], pair[1]).into_iter().chain([pair[1]]) {
                    while after.last_chunk().is_some_and(|&[first, middle]| self.is_slack([first, middle, disc])) {
                        after.pop();
                    }
                    after.push(disc);
                }
            }
            let is_settled = after == before;
            self.scratch.touched = [after, before];
            if is_settled {
                return;
            }
        }
    }

    /// Of the discs between two that are touched, the one that the line between those cuts deepest.
    fn most_cut(&mut self, from: usize, to: usize) -> Option<usize> {
        let direction = self.tangent(from, to);
        let [start, end] = [from, to]
            .map(|disc| self.scratch.discs[disc])
            .map(|disc| disc.centre - direction.perp() * disc.signed_radius());
        let (mut deepest, mut found) = (4.0, None);
        for index in from + 1..to {
            let Disc { centre, side, .. } = self.scratch.discs[index];
            let (gap, is_beside) = (
                side * direction.perp_dot(centre - start),
                direction.dot(centre - start) > 0.0 && direction.dot(end - centre) > 0.0,
            );
            if is_beside && self.clearance - gap > deepest && self.measure(index) - gap > deepest {
                (deepest, found) = (self.measure(index) - gap, Some(index));
            }
        }
        found
    }

    fn is_slack(&mut self, [first, middle, last]: [usize; 3]) -> bool {
        let (arriving, leaving) = (self.tangent(first, middle), self.tangent(middle, last));
        self.scratch.discs[middle].side * arriving.perp_dot(leaving) < 0.0 && arriving.dot(leaving) > -0.7
    }

    /// Draws tangents and arcs, or gives the discs at the ends of the first leg that meets a wall.
    fn draw(&mut self, line: &mut Vec<DVec2>) -> Result<(), [usize; 2]> {
        line.clear();
        self.scratch.owners.clear();
        let count = self.scratch.touched[0].len();
        for place in 0..count {
            let [before, own, after] =
                [place.max(1) - 1, place, (place + 1).min(count - 1)].map(|place| self.scratch.touched[0][place]);
            let [arriving, leaving] =
                [(before, own), (own, after)].map(|(from, to)| (from != to).then(|| self.tangent(from, to)));
            let disc = self.scratch.discs[own];
            let turn =
                arriving.zip(leaving).map_or(0.0, |(arriving, leaving)| turn_between(arriving, leaving, disc.side));
            let turn = if turn > 1.5 * std::f64::consts::PI { 0.0 } else { turn };
            let legs = if disc.signed_radius().abs() < 4.0 { 0.0 } else { (turn / TURN_PER_LEG).ceil() };
            for leg in 0..=legs as u32 {
                let direction = turned(arriving.unwrap_or_default(), disc.side * turn * f64::from(leg) / legs.max(1.0));
                line.push(
                    disc.centre - direction.perp() * if legs == 0.0 && turn > 0.0 { 0.0 } else { disc.signed_radius() },
                );
                self.scratch.owners.push(own);
            }
        }
        let mut polygon = self.ends[0].polygon;
        for (leg, owners) in line.windows(2).zip(self.scratch.owners.windows(2)) {
            polygon = probe(self.walker, (polygon, leg[0]), leg[1]).ok_or([owners[0], owners[1]])?.0;
        }
        let last = self.scratch.touched[0][count - 1];
        if self.walker.is_same_place(polygon, self.ends[1]) {
            Ok(())
        } else {
            Err([self.scratch.touched[0][count - 2], last])
        }
    }
}
