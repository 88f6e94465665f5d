//! Looks straight out from a ledge for ground to land on.

use glam::{DVec2, IVec2};

use super::ledges::Ledge;
use super::walk::walk_straight;
use super::{Site, Spot, body};
use crate::geometry::lattice::{ceil, round};
use crate::pathdata::{HEIGHT_STEPS_PER_METRE, LinkKind};

/// A square gives up after this many landings that the body has no room to reach, which bounds its work.
const MAX_FAILURES: u32 = 256;
/// Leaps are alike if the cosine of the angle between them is at least this.
const ALIKE: f64 = 0.6;

/// A one-way leap goes from the ledge that found it; a two-way one from its higher end.
#[derive(Clone, Copy)]
pub(super) struct Leap {
    pub from: Spot,
    pub to: Spot,
    pub kind: LinkKind,
    pub two_way: bool,
    /// It was found from its `to` end.
    is_reversed: bool,
    rank: (i32, [i32; 2], i32),
}

/// The ends of the leaps that a square has already found, each from its own ledge.
pub(super) type Judged = Vec<[Spot; 2]>;

/// The leaps from a ledge that are like none of those `judged`: each lands higher than the one before.
pub(super) fn from_ledge(site: Site, ledge: &Ledge, judged: &mut Judged, failures: &mut u32) -> Vec<Leap> {
    let (abilities, climb, start) = (site.abilities, site.rules.climb, site.height(ledge.spot));
    let cell_at = |distance: i32| {
        let offset = ledge.outward * f64::from(distance);
        ledge.spot.cell + IVec2::new(round(offset.x), round(offset.y))
    };
    let mut leaps = Vec::new();
    let Some(brink) = last_footing(site, ledge.spot, (1..=abilities.brink).map(cell_at)) else { return leaps };
    let (mut lowest, mut feet) = (start - abilities.fall, start);
    for distance in brink + 1..=abilities.span {
        feet = body::over(site, cell_at(distance), feet, 0);
        if feet - start > abilities.lift || lowest > start + abilities.lift || *failures >= MAX_FAILURES {
            break;
        }
        let is_underfoot = |spot: &Spot| site.height(*spot) <= feet;
        let below = site.spots_in(cell_at(distance)).rfind(is_underfoot);
        let Some(landing) = below.filter(|&spot| site.is_kept(spot) && site.height(spot) >= lowest) else { continue };
        // The body must be past the ledge before it can fall.
        if site.height(landing) < start - climb && distance <= brink + ceil(site.rules.radius_cells) {
            continue;
        }
        if !judged.iter().any(|&ends| are_alike(site, ends, [ledge.spot, landing], 2 * abilities.spacing)) {
            let footing = cells_walked(site, landing, (brink + 1..distance).rev().map(cell_at));
            let gap = f64::from(distance - footing - brink - 1);
            if gap > abilities.gap.max(abilities.stride) {
                continue;
            }
            let Some(leap) = judge(site, ledge, landing, gap) else {
                *failures += 1;
                continue;
            };
            judged.push([ledge.spot, landing]);
            leaps.push(leap);
        }
        if site.height(landing) >= start - climb {
            break;
        }
        lowest = site.height(landing) + climb + 1;
    }
    leaps
}

/// How many of the cells can be walked through in turn, if the ground ends before they do.
fn last_footing(site: Site, from: Spot, cells: impl Iterator<Item = IVec2> + Clone) -> Option<i32> {
    Some(cells_walked(site, from, cells.clone())).filter(|&walked| walked < cells.count() as i32)
}

fn cells_walked(site: Site, from: Spot, cells: impl Iterator<Item = IVec2>) -> i32 {
    cells.scan(from, |at, cell| walk_straight(site, *at, cell).map(|next| *at = next)).count() as i32
}

/// The leap to a landing, if the agent can make it. `gap` is the cells without footing on the way.
fn judge(site: Site, ledge: &Ledge, landing: Spot, gap: f64) -> Option<Leap> {
    let (abilities, climb) = (site.abilities, site.rules.climb);
    let (start, end) = (site.height(ledge.spot), site.height(landing));
    let is_wide = gap > abilities.stride;
    // A jump over a gap rises as it goes, by a quarter of the gap if the agent can.
    let rise = round(gap * site.rules.grid.cell() * HEIGHT_STEPS_PER_METRE / 4.0) * i32::from(is_wide);
    let feet = body::clearance(site, ledge.spot, landing, start + rise.min(abilities.lift))?;
    let is_over = feet - start.max(end) > climb;
    let kind = match () {
        () if is_wide => LinkKind::Jump,
        () if is_over => LinkKind::Vault,
        () if (start - end).abs() > climb => LinkKind::Drop,
        () if gap <= abilities.gap && gap > 0.0 => LinkKind::Jump,
        () => return None,
    };
    // What is no higher than a step is stepped over, and adds nothing to the way up or down.
    let top = if is_over { feet } else { start.max(end) };
    if top - start > abilities.lift || top - end > abilities.fall {
        return None;
    }
    let two_way = top - end <= abilities.lift;
    // On level ground the way that it faces decides, by a line that no level is likely to be built along.
    let is_lower =
        if (start - end).abs() > climb { start < end } else { ledge.outward.dot(DVec2::new(1.0, 0.37)) < 0.0 };
    let is_reversed = two_way && is_lower;
    let [from, to] = if is_reversed { [landing, ledge.spot] } else { [ledge.spot, landing] };
    Some(Leap { from, to, kind, two_way, is_reversed, rank: ledge.rank })
}

/// Whether two leaps head the same way, from and to ground that is a straight walk of at most `cells` apart.
fn are_alike(site: Site, a: [Spot; 2], b: [Spot; 2], cells: i32) -> bool {
    let is_near = |end: usize| a[end].cell.distance_squared(b[end].cell) <= cells * cells;
    let heading = |[from, to]: [Spot; 2]| (to.cell - from.cell).as_dvec2().normalize_or_zero();
    let is_joined = |end: usize| walk_straight(site, a[end], b[end].cell) == Some(b[end]);
    (0..2).all(is_near) && heading(a).dot(heading(b)) >= ALIKE && (0..2).all(is_joined)
}

impl Leap {
    /// Whether this makes `other` needless. A leap is often found from both its ends, and two squares may each take
    /// one close to their shared side.
    pub(super) fn outranks(&self, other: &Self, site: Site) -> bool {
        let spacing = site.abilities.spacing;
        let within = if self.is_reversed == other.is_reversed { spacing / 2 } else { spacing };
        (self.is_reversed, self.rank) < (other.is_reversed, other.rank)
            && self.two_way >= other.two_way
            && are_alike(site, [self.from, self.to], [other.from, other.to], within)
    }
}
