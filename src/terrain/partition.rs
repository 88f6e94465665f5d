//! Cuts the ground along lines from wall to wall, and finds the parts into which it falls.

use std::ops::Range;

use glam::DVec2;

use super::ground::{Edge, Ground};
use crate::search::DisjointSets;

/// A corner this near to a cut lies on it, in metres. It is more than storing a choke can move its line.
const SNAP: f64 = 0.004;
/// No polygon falls into more pieces, however many cuts cross it.
const MAX_PIECES: usize = 256;

#[derive(Clone, Copy)]
pub(crate) struct Cut {
    pub ends: [DVec2; 2],
    /// One that it crosses, or runs along.
    pub polygon: u32,
}

/// What a piece's side is part of.
#[derive(Clone, Copy, PartialEq)]
enum Side {
    Edge(u32),
    Cut(u32),
}

/// A convex part of one polygon.
pub(crate) struct Piece {
    pub polygon: u32,
    /// The part that it belongs to.
    pub part: u32,
    /// Each with the side that starts there.
    corners: Vec<(DVec2, Side)>,
}

pub(crate) struct Partition {
    /// In the order of their polygons.
    pub pieces: Vec<Piece>,
    pub parts: usize,
    /// For each cut, the parts to its left and to its right, if it has ground on both.
    pub sides: Vec<Option<[u32; 2]>>,
}

impl Partition {
    pub(crate) fn new(ground: &Ground, cuts: &[Cut]) -> Self {
        let mut crossings: Vec<(u32, u32)> = Vec::new();
        for (cut, index) in cuts.iter().zip(0..) {
            crossings.extend(cut.polygons(ground).into_iter().map(|polygon| (polygon, index)));
        }
        crossings.sort_unstable();
        let (mut pieces, mut crossings) = (Vec::new(), crossings.into_iter().peekable());
        for (polygon, index) in ground.polygons.iter().zip(0..) {
            let corners = polygon.edges.clone().map(|edge| (ground.edges[edge as usize].start, Side::Edge(edge)));
            let first = pieces.len();
            pieces.push(Piece { polygon: index, part: 0, corners: corners.collect() });
            while let Some((_, cut)) = crossings.next_if(|crossing| crossing.0 == index) {
                for piece in (first..pieces.len()).take(MAX_PIECES.saturating_sub(pieces.len() - first)) {
                    let other = pieces[piece].split(&cuts[cut as usize], cut);
                    pieces.extend(other);
                }
            }
        }
        let mut partition = Self { pieces, parts: 0, sides: Vec::new() };
        partition.label(ground);
        partition.sides = partition.sides_of(cuts);
        partition
    }

    pub(crate) fn pieces_of(&self, polygon: u32) -> Range<usize> {
        let first = self.pieces.partition_point(|piece| piece.polygon < polygon);
        first..first + self.pieces[first..].iter().take_while(|piece| piece.polygon == polygon).count()
    }

    /// The part that holds a point of a polygon.
    pub(crate) fn part_at(&self, polygon: u32, point: DVec2) -> Option<u32> {
        self.pieces[self.pieces_of(polygon)]
            .iter()
            .max_by(|a, b| a.depth(point).total_cmp(&b.depth(point)))
            .map(|piece| piece.part)
    }

    pub(crate) fn memory(&self) -> usize {
        let corners: usize = self.pieces.iter().map(|piece| size_of_val(&piece.corners[..])).sum();
        corners + size_of_val(&self.pieces[..]) + size_of_val(&self.sides[..])
    }

    /// Joins the pieces that share a stretch of an edge.
    fn label(&mut self, ground: &Ground) {
        let mut sets = DisjointSets::new(self.pieces.len());
        for (piece, index) in self.pieces.iter().zip(0..) {
            for (ends, side) in piece.sides() {
                let Side::Edge(own) = side else { continue };
                let edge = &ground.edges[own as usize];
                let Some(twin) = edge.twin.filter(|&twin| twin > own) else { continue };
                let length = edge.start.distance(edge.end);
                let along = |point: DVec2| (point - edge.start).dot(edge.end - edge.start) / length;
                let shares = |([a, b], side): ([DVec2; 2], Side)| {
                    let overlap = along(ends[1]).min(along(a)) - along(ends[0]).max(along(b));
                    side == Side::Edge(twin) && overlap > SNAP.min(length / 2.0)
                };
                for other in self.pieces_of(ground.edges[twin as usize].polygon) {
                    if self.pieces[other].sides().any(shares) {
                        sets.join(index, other as u32);
                    }
                }
            }
        }
        let labels;
        (labels, self.parts) = sets.into_labels();
        self.pieces.iter_mut().zip(labels).for_each(|(piece, label)| piece.part = label);
    }

    fn sides_of(&self, cuts: &[Cut]) -> Vec<Option<[u32; 2]>> {
        // The piece that has the most of a cut speaks for its side.
        let mut found = vec![[(0.0, None); 2]; cuts.len()];
        for piece in &self.pieces {
            for ([a, b], side) in piece.sides() {
                let Side::Cut(cut) = side else { continue };
                let [start, end] = cuts[cut as usize].ends;
                let along = (b - a).dot(end - start);
                let best = &mut found[cut as usize][usize::from(along < 0.0)];
                if along.abs() > best.0 {
                    *best = (along.abs(), Some(piece.part));
                }
            }
        }
        found.into_iter().map(|[left, right]| Some([left.1?, right.1?])).collect()
    }
}

impl Cut {
    /// How far a point is to its left; zero if it is on its line.
    fn offset(&self, point: DVec2) -> f64 {
        let offset = (self.ends[1] - self.ends[0]).normalize_or_zero().perp_dot(point - self.ends[0]);
        if offset.abs() < SNAP { 0.0 } else { offset }
    }

    /// The least and the greatest distance along its line at which that meets a segment, if it does.
    fn meeting(&self, a: DVec2, b: DVec2) -> Option<[f64; 2]> {
        let along = |point: DVec2| (self.ends[1] - self.ends[0]).normalize_or_zero().dot(point - self.ends[0]);
        match (self.offset(a), self.offset(b)) {
            (0.0, 0.0) => Some([along(a).min(along(b)), along(a).max(along(b))]),
            (from, to) => (from * to <= 0.0).then(|| [along(a.lerp(b, from / (from - to))); 2]),
        }
    }

    /// Whether it shares more than a point with the convex shape that has these sides.
    fn runs_over(&self, sides: impl Iterator<Item = [DVec2; 2]>) -> bool {
        let meetings = sides.filter_map(|[a, b]| self.meeting(a, b));
        let [from, to] = meetings.fold([f64::MAX, f64::MIN], |[from, to], [a, b]| [from.min(a), to.max(b)]);
        to.min(self.ends[0].distance(self.ends[1])) - from.max(0.0) > SNAP / 2.0
    }

    /// The polygons that it touches on its own storey.
    fn polygons(&self, ground: &Ground) -> Vec<u32> {
        let (mut found, mut next, length) = (vec![self.polygon], 0, self.ends[0].distance(self.ends[1]));
        let is_met = |edge: &&Edge| self.meeting(edge.start, edge.end).is_some_and(|[a, b]| b >= 0.0 && a <= length);
        while let Some(&polygon) = found.get(next) {
            for beyond in ground.edges_of(polygon).iter().filter(is_met).filter_map(|edge| ground.beyond(edge)) {
                if !found.contains(&beyond) {
                    found.push(beyond);
                }
            }
            next += 1;
        }
        found
    }
}

impl Piece {
    pub(crate) fn corners(&self) -> impl Iterator<Item = DVec2> + Clone {
        self.corners.iter().map(|corner| corner.0)
    }

    /// How far a point is inside it; negative outside.
    pub(crate) fn depth(&self, point: DVec2) -> f64 {
        self.sides().map(|([a, b], _)| (b - a).normalize_or_zero().perp_dot(point - a)).fold(f64::MAX, f64::min)
    }

    fn sides(&self) -> impl Iterator<Item = ([DVec2; 2], Side)> {
        let ends = self.corners.iter().cycle().skip(1);
        self.corners.iter().zip(ends).map(|(start, end)| ([start.0, end.0], start.1))
    }

    /// Keeps what is left of the cut, and returns what is right of it, if the cut runs through it.
    fn split(&mut self, cut: &Cut, index: u32) -> Option<Self> {
        if !cut.runs_over(self.sides().map(|side| side.0)) {
            return None;
        }
        let half = |sign: f64| {
            let mut corners = Vec::new();
            for ([a, b], side) in self.sides() {
                let (from, to) = (sign * cut.offset(a), sign * cut.offset(b));
                if from >= 0.0 {
                    let is_on_cut = from == 0.0 && (to < 0.0 || to == 0.0 && cut.runs_over([[a, b]].into_iter()));
                    corners.push((a, if is_on_cut { Side::Cut(index) } else { side }));
                }
                if from * to < 0.0 {
                    corners.push((a.lerp(b, from / (from - to)), if from > 0.0 { Side::Cut(index) } else { side }));
                }
            }
            self.corners().any(|corner| sign * cut.offset(corner) > 0.0).then_some(corners)
        };
        let mut halves = [half(1.0), half(-1.0)].into_iter().flatten();
        self.corners = halves.next()?;
        halves.next().map(|corners| Self { corners, ..*self })
    }
}
