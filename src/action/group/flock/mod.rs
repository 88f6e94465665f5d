//! Flocks, after Reynolds, "Flocks, Herds, and Schools" (1987).
//!
//! Each member weighs its [`neighbours`] and the way home, and looks ahead with [`feelers`]. On the ground the result is
//! a velocity for its mover, which still avoids other bodies and keeps to the mesh. In the air it is the move itself.

mod feelers;
mod neighbours;

use glam::Vec3;

use super::member::Cue;
use super::{GroupGoal, GroupState, Lead, Member, Outlook, middle_of};
use crate::action::{Intent, MoveStatus, level_direction};
use crate::geometry::DVec3;
use crate::jobs::{Jobs, MAX_THREADS};
use neighbours::Neighbourhood;

/// How many members a thread takes at a time.
const BATCH: usize = 128;
/// Seconds. In a longer step a member steers as if in one of this length.
const LONGEST_STEP: f32 = 0.2;
/// Seconds between a member's looks at its neighbours, and for its way home.
const LOOK_EVERY: f32 = 0.1;
/// A full urge changes a velocity by so many times the cruising speed in a second.
const AGILITY: f32 = 2.0;
/// The strength of the urge for the middle of the whole flock, beside that for the neighbours'.
const GATHERING: f32 = 0.3;
/// For so many seconds after something was in its way, a member does not make for home.
const SHYNESS: f32 = 0.8;

/// How a flock behaves. Distances are in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FlockSettings {
    /// Whether its members leave the mesh, and steer in three dimensions. Default false.
    pub flies: bool,
    /// Members closer than this part. They heed those within twice as far. From 0.01 to 1,000; default 2.
    pub spacing: f32,
    /// How strongly they part, from 0 to 100. Default 1.
    pub separation: f32,
    /// How strongly they match their neighbours' velocity, from 0 to 100. Default 1.
    pub alignment: f32,
    /// How strongly they close up, from 0 to 100. Default 1.
    pub cohesion: f32,
    /// For how many seconds ahead they look for obstacles, from 0 to 100. Default 1.
    pub look_ahead: f32,
    /// How far they stray from the goal, as seen from above, from 0 to 1,000,000. Default 10.
    pub roam: f32,
    /// The share of its speed at which a member travels, from 0 to 1. Default 0.8.
    pub pace: f32,
    /// The same while it roams. With 0 the flock comes to rest. Default 0.6.
    pub roam_pace: f32,
    /// Fliers keep between these heights above the goal, each from -10,000 to 10,000. Default 3 and 12.
    pub heights: [f32; 2],
}

impl Default for FlockSettings {
    fn default() -> Self {
        let ([separation, alignment, cohesion, look_ahead], heights) = ([1.0; 4], [3.0, 12.0]);
        let (spacing, roam, pace, roam_pace) = (2.0, 10.0, 0.8, 0.6);
        Self { flies: false, spacing, separation, alignment, cohesion, look_ahead, roam, pace, roam_pace, heights }
    }
}

/// What a member of a flock remembers.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Boid {
    /// The velocity that it wants.
    wish: Vec3,
    /// What its neighbours made of it when it last looked, and the seconds until it next does.
    urge: Vec3,
    next_look: f32,
    feelers: feelers::Feelers,
    shy_for: f32,
    /// Whether a wall hides its home, so that it takes a path.
    is_homing: bool,
}

pub(super) struct Flock {
    pub settings: FlockSettings,
    /// The goal that it last had, and the point that it roams round.
    home: Option<(GroupGoal, DVec3)>,
    neighbourhood: Neighbourhood,
}

/// What all the members share in a step.
struct Flight<'a> {
    settings: &'a FlockSettings,
    outlook: &'a Outlook<'a>,
    neighbourhood: &'a Neighbourhood,
    home: DVec3,
    middle: DVec3,
    is_travelling: bool,
    dt: f32,
}

impl Flock {
    pub(super) fn new(settings: FlockSettings) -> Self {
        Self { settings, home: None, neighbourhood: Neighbourhood::default() }
    }

    pub(super) fn advance(
        &mut self,
        members: &mut [Member],
        (goal, lead): (GroupGoal, Option<Lead>),
        state: &mut GroupState,
        outlook: &Outlook,
        jobs: &Jobs,
    ) {
        if members.is_empty() {
            self.home = None;
            return;
        }
        let (middle, is_new) = (middle_of(members), self.home.is_none_or(|(known, _)| known != goal));
        let home = match (goal, lead, self.home) {
            (GroupGoal::Point { position, .. }, ..) | (GroupGoal::Leader(_), Some(Lead { position, .. }), _) => {
                position
            }
            (_, _, Some((_, home))) if !is_new => home,
            (_, _, Some((_, home))) if self.settings.flies => middle.with_y(home.y),
            _ => self.resting_place(members, middle, outlook),
        };
        self.home = Some((goal, home));
        for (index, member) in members.iter_mut().enumerate() {
            let (wish, next_look) = (member.velocity, LOOK_EVERY * (index % 3) as f32 / 3.0);
            member.post = None;
            member.boid.get_or_insert(Boid { wish, next_look, is_homing: true, ..Boid::default() }).is_homing |= is_new;
        }
        self.report(members, (goal, home), middle, state);
        self.neighbourhood.rebuild(members, middle, &self.settings);
        let flight = Flight {
            settings: &self.settings,
            outlook,
            neighbourhood: &self.neighbourhood,
            home,
            middle,
            is_travelling: state.status == MoveStatus::Moving,
            dt: (outlook.dt as f32).min(LONGEST_STEP),
        };
        jobs.for_each(members.chunks_mut(BATCH).enumerate(), &mut [(); MAX_THREADS], |(batch, members), ()| {
            (batch * BATCH..).zip(members).for_each(|(index, member)| flight.steer(index, member));
        });
    }

    /// The middle of a herd may be inside a wall, so it stays round the member that is nearest to that.
    fn resting_place(&self, members: &[Member], middle: DVec3, outlook: &Outlook) -> DVec3 {
        let distance = |member: &&Member| member.position.distance_squared(middle).to_bits();
        let central = members.iter().min_by_key(distance).unwrap_or(&members[0]);
        let ground =
            outlook.mesh.nearest_for(central.body.unit, central.position, self.settings.heights[1].abs().into());
        ground.map_or(central.position, |place| place.position())
    }

    fn report(&self, members: &[Member], (goal, home): (GroupGoal, DVec3), middle: DVec3, state: &mut GroupState) {
        let drift = members.iter().map(|member| member.velocity).sum::<Vec3>().as_dvec3();
        (state.position, state.facing) = (middle, level_direction(drift).unwrap_or(members[0].facing));
        let is_homing = |it: &&Member| !self.settings.flies && it.boid.is_some_and(|boid| boid.is_homing);
        let is_barred = |status| {
            use MoveStatus::{GoalOffMesh, LockedOut, OffMesh, Unreachable};
            matches!(status, Unreachable | LockedOut | GoalOffMesh | OffMesh)
        };
        let reach = f64::from(self.settings.roam.max(self.settings.spacing));
        let stays = state.status == MoveStatus::Arrived && matches!(goal, GroupGoal::Point { .. });
        let is_near = (home - middle).with_y(0.0).length() <= reach;
        state.status = if goal == GroupGoal::Stay {
            MoveStatus::Idle
        } else if members.iter().all(|member| is_barred(member.status)) {
            members[0].status
        } else if stays || is_near && 2 * members.iter().filter(is_homing).count() < members.len() {
            MoveStatus::Arrived
        } else {
            MoveStatus::Moving
        };
    }

    pub(super) fn memory(&self) -> usize {
        self.neighbourhood.memory()
    }
}

impl Flight<'_> {
    fn steer(&self, index: usize, member: &mut Member) {
        let (Some(mut boid), settings) = (member.boid, self.settings) else { return };
        let pace = if self.is_travelling { settings.pace } else { settings.roam_pace };
        let (top_speed, to_home) = (member.body.speed, (self.home - member.position).as_vec3());
        let strayed = to_home.with_y(0.0).length() - settings.roam;
        boid.next_look -= self.dt;
        if boid.next_look <= 1e-4 {
            boid.next_look += LOOK_EVERY.max(self.dt);
            boid.urge = self.neighbourhood.urge(index, settings, top_speed);
            let is_hidden = || member.place.is_none_or(|place| !self.outlook.mesh.leads_straight(place, self.home));
            boid.is_homing = !settings.flies && (boid.is_homing || strayed > 0.0) && is_hidden();
        }
        member.cue = if boid.is_homing && !settings.flies {
            boid.wish = member.velocity.with_y(0.0);
            // Those that are ahead of their neighbours ease off, and those behind hurry.
            let haste = boid.urge.dot(boid.wish.normalize_or_zero()).clamp(-0.3, 0.3);
            let pace = f64::from((settings.pace * (1.0 + haste)).min(1.0));
            Cue::Walk(Intent::Keep { slot: self.home, velocity: [0.0; 2], facing: [0.0; 2], pace })
        } else {
            let urge = boid.urge + self.longing(member, to_home, strayed) * (1.0 - boid.shy_for / SHYNESS);
            self.accelerate(&mut boid, member, urge, top_speed * pace);
            self.cue(&mut boid, member)
        };
        member.boid = Some(boid);
    }

    /// The urge for home, for the rest of the flock, and for a flier's heights.
    fn longing(&self, member: &Member, to_home: Vec3, strayed: f32) -> Vec3 {
        let FlockSettings { spacing, cohesion, roam, heights: [low, high], .. } = *self.settings;
        let margin = 0.3 * roam + spacing;
        let pull = if self.is_travelling { 1.0 } else { (1.0 + strayed / margin).clamp(0.0, 2.0) };
        let to_middle = (self.middle - member.position).as_vec3();
        // A flock of more members is wider, however close they keep.
        let extent = spacing * (self.neighbourhood.count() as f32).sqrt();
        let gathering = (to_middle / extent).clamp_length_max(2.0) * (GATHERING * cohesion);
        let climb = ((-to_home.y).clamp(low, high) + to_home.y).clamp(-1.0, 1.0);
        to_home.with_y(0.0).normalize_or_zero() * pull + gathering + Vec3::Y * climb
    }

    fn accelerate(&self, boid: &mut Boid, member: &Member, urge: Vec3, cruise: f32) {
        let (before, top_speed, dt) = (boid.wish, member.body.speed, self.dt);
        let heading = before.try_normalize().unwrap_or(member.facing.as_vec3());
        // A flock at rest is moved only by what presses it hard.
        let pressed = urge.normalize_or_zero() * (urge.length() - 0.5).max(0.0) * 0.5 * top_speed;
        let mut change =
            if cruise > 0.0 { urge * cruise + (heading * cruise - before) } else { 2.0 * (pressed - before) };
        change.y = if self.settings.flies { change.y - 0.5 * before.y } else { 0.0 };
        let reach = before.length() * self.settings.look_ahead;
        boid.shy_for = (boid.shy_for - dt).max(0.0);
        let probe = feelers::Probe { member, outlook: self.outlook, flies: self.settings.flies, reach };
        if let Some(way) = boid.feelers.way_round(&probe, heading) {
            (change, boid.shy_for) = (0.5 * change + 3.0 * (way * before.length() - before), SHYNESS);
        }
        change += boid.feelers.flinch(&probe, heading, dt) * cruise;
        let wish = before + (change * AGILITY).clamp_length_max(member.body.acceleration) * dt;
        boid.wish = if cruise == 0.0 && wish.length() < 1e-3 { Vec3::ZERO } else { wish.clamp_length_max(top_speed) };
    }

    fn cue(&self, boid: &mut Boid, member: &Member) -> Cue {
        if !self.settings.flies {
            return Cue::Walk(Intent::Steer { velocity: [boid.wish.x, boid.wish.z] });
        }
        // However late it saw something, it never flies into it.
        let (speed, way) = (boid.wish.length(), boid.wish.normalize_or_zero());
        let (centre, reach) = (feelers::centre_of(member), speed * self.dt + member.body.radius);
        if speed > 0.0 && !(self.outlook.is_open)(centre, centre + (way * reach).as_dvec3()) {
            boid.wish *= 0.5;
            return Cue::Fly(Vec3::ZERO);
        }
        Cue::Fly(boid.wish * (self.dt / self.outlook.dt as f32))
    }
}
