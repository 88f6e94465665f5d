//! Flocks and formations: the game's [`calls`], and their part of the step, which comes just before bodies steer.

mod calls;

use std::collections::BTreeMap;

use super::roster::Roster;
use super::{AgentId, MoveStatus, NoticeKind, World};
use crate::action::{Group, GroupGoal, GroupId, GroupSettings, Lead, Member, Mover, Outlook, level_direction};
use crate::geometry::DVec3;
use crate::jobs::Jobs;
use crate::navigation::NavMesh;

/// Seconds for which a group that brains have left is kept for their return.
const KEPT_EMPTY: f64 = 60.0;
/// A leader that is slower than this many metres a second heads the way that it faces.
const DAWDLING: f64 = 0.5;

/// What a brain wants of the group that it is in.
pub(super) type Muster = (GroupId, GroupSettings, GroupGoal);

struct Entry {
    group: Group,
    /// As the last step began.
    status: MoveStatus,
    /// When it last had a member.
    used_at: f64,
}

#[derive(Default)]
pub(super) struct Groups {
    all: BTreeMap<GroupId, Entry>,
    issued: u64,
    /// For each body that is coming down from a flock: where it should have got to, and where it will land.
    landings: BTreeMap<AgentId, [DVec3; 2]>,
    /// Whether any body may be in the air.
    has_fliers: bool,
}

impl Groups {
    /// Whether a group is already as a brain wants it.
    pub(super) fn has(&self, id: GroupId, settings: &GroupSettings, goal: GroupGoal) -> bool {
        self.all.get(&id).is_some_and(|Entry { group, .. }| group.goal() == goal && group.has_settings(settings))
    }

    pub(super) fn muster(&mut self, (id, settings, goal): Muster, now: f64) {
        let found = || Entry { group: Group::new(settings.clone()), status: MoveStatus::Idle, used_at: now };
        let group = &mut self.all.entry(id).or_insert_with(found).group;
        group.set(settings);
        group.direct(goal);
    }

    fn call_roll(&mut self, roster: &mut Roster, mesh: &NavMesh, dt: f64) {
        for (&id, Entry { group, status, .. }) in &mut self.all {
            group.members.retain_mut(|member| roster.find(member.id).is_some_and(|it| member.observe(&it.mover, id)));
            let leader = if let GroupGoal::Leader(leader) = group.goal() { roster.find(leader) } else { None };
            group.lead = leader.map(|leader| {
                let Mover { position, velocity, facing, .. } = leader.mover;
                let heading = level_direction(velocity).filter(|_| velocity.length() > DAWDLING).unwrap_or(facing);
                Lead { position, heading }
            });
            *status = group.state().status;
        }
        self.has_fliers = false;
        for agent in roster.slots.iter_mut().flatten() {
            match agent.mover.tie.applies_to().map(|id| self.all.get_mut(&id)) {
                Some(Some(entry)) => entry.group.members.push(Member::enrol(agent.id, &mut agent.mover)),
                Some(None) => agent.mover.dismiss(MoveStatus::TargetGone),
                None => {}
            }
            if agent.mover.tie.is_aloft && agent.mover.tie.group().is_none() {
                land(&mut self.landings, (agent.id, &mut agent.mover), mesh, dt);
            }
            self.has_fliers |= agent.mover.tie.is_aloft;
        }
        self.landings.retain(|&id, _| roster.find(id).is_some_and(|agent| agent.mover.tie.is_aloft));
    }

    pub(super) fn memory(&self) -> usize {
        let groups: usize = self.all.values().map(|entry| entry.group.memory()).sum();
        groups + self.landings.len() * size_of::<(AgentId, [DVec3; 2])>()
    }
}

fn land(landings: &mut BTreeMap<AgentId, [DVec3; 2]>, (id, mover): (AgentId, &mut Mover), mesh: &NavMesh, dt: f64) {
    let known = landings.get(&id).filter(|[expected, _]| *expected == mover.position);
    let site = known.map_or_else(|| mover.landing_site(mesh), |[_, site]| *site);
    mover.glide(site, mesh, dt);
    landings.insert(id, [mover.proposal, site]);
}

impl World {
    pub(super) fn lead_groups(&mut self) {
        let (dt, scene) = (self.scene.dt, &mut self.scene);
        if dt == 0.0 || scene.groups.all.is_empty() && scene.groups.issued == 0 && !scene.groups.has_fliers {
            return;
        }
        scene.groups.call_roll(&mut scene.roster, &scene.mesh, dt);
        let mut all = std::mem::take(&mut scene.groups.all);
        let sightlines = scene.sightlines();
        let is_open = &|from, to| sightlines.is_open_air(from, to);
        let outlook = &Outlook { mesh: &scene.mesh, is_open, snap_range: self.settings.snap_range.into(), dt };
        let (formations, alone) = (all.values_mut().filter(|entry| !entry.group.is_flock()), &Jobs::default());
        self.jobs
            .for_each(formations, &mut self.planners, |entry, planner| entry.group.advance(outlook, planner, alone));
        for entry in all.values_mut().filter(|entry| entry.group.is_flock()) {
            entry.group.advance(outlook, &mut self.planners[0], &self.jobs);
        }
        all.retain(|&id, entry| self.prompt(id, entry));
        self.scene.groups.all = all;
    }

    /// Hands out a group's cues, and its news. False if it is no longer wanted.
    fn prompt(&mut self, id: GroupId, Entry { group, status: before, used_at }: &mut Entry) -> bool {
        let (scene, status) = (&mut self.scene, group.state().status);
        let is_stuck = !matches!(
            status,
            MoveStatus::Idle | MoveStatus::Moving | MoveStatus::Arrived | MoveStatus::WaitingForTiles
        );
        let has_marched = status == MoveStatus::Arrived && !group.is_flock() && group.lead.is_none();
        for member in &group.members {
            let Some(agent) = scene.roster.find_mut(member.id) else { continue };
            if id.is_named() && (is_stuck || has_marched) {
                agent.mover.dismiss(status);
            } else if !member.prompt(&mut agent.mover, scene.dt) {
                land(&mut scene.groups.landings, (agent.id, &mut agent.mover), &scene.mesh, scene.dt);
            }
            *used_at = scene.now;
        }
        if status != *before && !id.is_named() && status == MoveStatus::Arrived {
            self.notices.announce(NoticeKind::GroupArrived { group: id });
        } else if status != *before && !id.is_named() && is_stuck {
            self.notices.announce(NoticeKind::GroupStuck { group: id, reason: status });
        }
        !id.is_named() || scene.now - *used_at < KEPT_EMPTY
    }
}
