//! Takes a query's measures of one candidate, and counts what they cost.

use super::{Battlefield, CROUCHED_EYE_LEVEL, Candidate, EYE_LEVEL, Measure, TacticalQuery, Verdict};
use crate::geometry::{DVec3, Random};
use crate::navigation::{Path, PathOptions, PathStatus, Search};
use crate::pathdata::{AgentSize, Spot};

/// What a path takes from the budget, in rays.
const PATH_COST: u32 = 16;
/// How far the head goes aside to lean out of cover, as a share of the body's height.
const LEAN: f64 = 0.5;
/// How far the ends of a path may be from the mesh, in metres.
pub(super) const SNAP_RANGE: f64 = 2.0;
/// A spot this many metres off the mesh, beyond what the body is wider than the baked one, still has ground.
const FOOTING: f64 = 0.2;

/// What a measure costs, in the order in which they are taken.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Effort {
    Arithmetic,
    LookUp,
    Rays,
    Paths,
}

impl Measure {
    pub(super) fn effort(&self) -> Effort {
        match self {
            Self::Exposure { .. } | Self::Influence { .. } | Self::Tagged { .. } => Effort::LookUp,
            Self::Seen { .. } | Self::Sees { .. } => Effort::Rays,
            Self::Walk { .. } | Self::Lead { .. } => Effort::Paths,
            _ => Effort::Arithmetic,
        }
    }

    /// The least that it can be, known at no cost.
    pub(super) fn least(&self, candidate: &Candidate) -> f64 {
        if let Self::Walk { from } = self { from.distance(candidate.foot()) } else { f64::MIN }
    }
}

pub(super) struct Gauge<'a> {
    pub field: &'a Battlefield<'a>,
    pub query: &'a TacticalQuery<'a>,
    pub body: AgentSize,
    /// The asker's, if it is on the ground.
    pub island: Option<u32>,
    pub spent: u32,
    /// The ends and the length of the asker's last path, which the next clause often wants too.
    pub last_walk: Option<([DVec3; 2], f64)>,
    pub search: &'a mut Search,
    pub path: &'a mut Path,
}

/// Between two directions, as seen from above, to a thousandth of a degree. Square, if either is none.
#[inline]
pub(super) fn degrees_between(a: DVec3, b: DVec3) -> f64 {
    /// An odd polynomial for the arctangent from -1 to 1, which is far cheaper than `libm`'s.
    const TERMS: [f64; 5] = [0.020_835_1, -0.085_133, 0.180_141, -0.330_299_5, 0.999_866];
    let (along, across) = (a.x * b.x + a.z * b.z, (a.x * b.z - a.z * b.x).abs());
    if along == 0.0 {
        return 90.0;
    }
    let tangent = (across - along.abs()) / (across + along.abs());
    let past_diagonal = tangent * TERMS.iter().fold(0.0, |sum, term| sum * tangent * tangent + term);
    let acute = (45.0 + past_diagonal.to_degrees()).clamp(0.0, 90.0);
    if along > 0.0 { acute } else { 180.0 - acute }
}

impl Gauge<'_> {
    /// None if the budget cannot pay for it. Any value of at least `enough` may stand for a greater one.
    #[inline]
    pub(super) fn measure(&mut self, measure: &Measure, candidate: &Candidate, enough: f64) -> Option<f64> {
        let (field, position) = (self.field, candidate.position);
        Some(match *measure {
            Measure::Distance { to } => position.distance(to),
            Measure::Height { above } => position.y - above.y,
            Measure::Facing { toward } => degrees_between(candidate.facing, toward - position),
            Measure::Angle { at, from } => degrees_between(position - at, from - at),
            Measure::Quality => candidate.quality.into(),
            Measure::WaysOut => candidate.ways_out.into(),
            Measure::Random => {
                let mix = |seed: u64, metres: f64| Random::new(seed ^ metres.to_bits()).next_u64();
                Random::new(position.to_array().into_iter().fold(self.query.seed, mix)).fraction()
            }
            Measure::Exposure { crouched } => {
                let exposure = field.terrain.exposure_at(candidate.foot()).unwrap_or_default();
                if crouched { exposure.crouched } else { exposure.standing }.into()
            }
            Measure::Influence { map, side } => {
                field.influence(map, candidate.foot(), (side, self.query.asker.team)).into()
            }
            Measure::Tagged { tags } => {
                (candidate.tags & tags != 0 || field.terrain.tags_at(candidate.foot()) & tags != 0).into()
            }
            Measure::Seen { by, crouched } => {
                let head = self.head(candidate, if crouched { CROUCHED_EYE_LEVEL } else { EYE_LEVEL });
                self.is_clear(self.above(by, EYE_LEVEL), head)?.into()
            }
            Measure::Sees { target } => self.sees(candidate, self.above(target, EYE_LEVEL))?.into(),
            Measure::Walk { from } => self.walk(from, candidate.foot())?,
            Measure::Lead { over } => match self.walk(self.query.asker.position, candidate.foot())? {
                f64::INFINITY => f64::NEG_INFINITY,
                own if over.distance(candidate.foot()) - own >= enough => enough,
                own => self.walk(over, candidate.foot())? - own,
            },
        })
    }

    /// Why the asker could not take the candidate, whatever the clauses say.
    pub(super) fn objection(&self, candidate: &Candidate) -> Option<Verdict> {
        let (Battlefield { mesh, tactics, .. }, TacticalQuery { asker, claim_radius, .. }) = (self.field, self.query);
        let rival =
            claim_radius.and_then(|radius| tactics.rival(asker.agent, candidate.position, radius, candidate.seat()));
        if rival.is_some() || !self.query.needs_ground {
            return rival.map(|by| Verdict::Claimed { by });
        }
        // A seat may be on the furniture, and is then taken from the floor beside it.
        let wider = f64::from(self.body.radius - mesh.sizes().next()?.radius).max(0.0);
        let (foot, aside) = (candidate.foot(), if candidate.seat().is_some() { SNAP_RANGE } else { FOOTING + wider });
        let place = mesh.nearest_for(asker.unit, foot, aside + f64::from(self.body.climb));
        match place.filter(|place| (place.position() - foot).with_y(0.0).length() <= aside) {
            None => Some(Verdict::NoGround),
            Some(place) => {
                (self.island.is_some() && mesh.island_of(place) != self.island).then_some(Verdict::Unreachable)
            }
        }
    }

    fn above(&self, feet: DVec3, share: f64) -> DVec3 {
        feet + DVec3::Y * (share * f64::from(self.body.height))
    }

    fn head(&self, candidate: &Candidate, share: f64) -> DVec3 {
        if candidate.lift > 0.0 { candidate.position } else { self.above(candidate.position, share) }
    }

    fn pay(&mut self, rays: u32) -> Option<()> {
        (rays <= self.query.budget - self.spent).then(|| self.spent += rays)
    }

    fn is_clear(&mut self, from: DVec3, to: DVec3) -> Option<bool> {
        self.pay(1).map(|()| self.field.sightlines.is_clear(from, to))
    }

    fn sees(&mut self, candidate: &Candidate, target: DVec3) -> Option<bool> {
        let right = candidate.facing.cross(DVec3::Y) * (LEAN * f64::from(self.body.height));
        for (needs, aside) in [(0, DVec3::ZERO), (Spot::LEAN_LEFT, -right), (Spot::LEAN_RIGHT, right)] {
            if candidate.traits & needs == needs && self.is_clear(self.head(candidate, EYE_LEVEL) + aside, target)? {
                return Some(true);
            }
        }
        Some(false)
    }

    /// With the steps on and off the mesh, so that it is never less than the straight line.
    fn walk(&mut self, from: DVec3, to: DVec3) -> Option<f64> {
        if let Some((_, metres)) = self.last_walk.filter(|last| last.0 == [from, to]) {
            return Some(metres);
        }
        self.pay(PATH_COST)?;
        let (unit, usual) = (self.query.asker.unit, PathOptions::default());
        let options = PathOptions { unit, snap_range: SNAP_RANGE, follow_ground: false, ..usual };
        self.field.mesh.find_path_with(from, to, &options, self.search, self.path);
        let metres = match (self.path.status(), self.path.points()) {
            (PathStatus::Complete | PathStatus::Coarse, [first, .., last]) => {
                from.distance(*first) + self.path.length() + last.distance(to)
            }
            _ => f64::INFINITY,
        };
        if from == self.query.asker.position {
            self.last_walk = Some(([from, to], metres));
        }
        Some(metres)
    }
}
