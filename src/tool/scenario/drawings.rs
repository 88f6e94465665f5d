//! The things of a scenario as shapes for a page.

use super::shape;
use super::stage::{Handle, Stage};
use super::things::Thing;
use crate::geometry::DVec3;
use crate::navigation::{DoorState, Effect, Volume};
use crate::pathdata::Link;
use crate::world::{PlatformSettings, World};

/// How far a deck reaches past its riders' feet, and how thick it is drawn, in metres.
const DECK_MARGIN: f64 = 0.6;
const DECK_THICKNESS: f64 = 0.2;

#[derive(Clone, PartialEq)]
pub(crate) struct Drawing {
    /// What it means, which the page has a colour for.
    pub look: &'static str,
    /// The base of a prism, or else the ends of lines, two by two.
    pub points: Vec<DVec3>,
    /// Of a prism.
    pub height: Option<f64>,
}

impl Drawing {
    fn prism(look: &'static str, volume: &Volume) -> Self {
        let [low, high] = volume.heights();
        Self { look, points: shape::outline(volume), height: Some(high - low) }
    }

    fn lines(look: &'static str, ends: impl IntoIterator<Item = [DVec3; 2]>) -> Self {
        Self { look, points: ends.into_iter().flatten().collect(), height: None }
    }
}

fn zone_look(effect: Effect) -> &'static str {
    match effect {
        Effect::Obstacle => "obstacle",
        Effect::Area(_) => "area",
        Effect::Light(level) if level < 0.5 => "shadow",
        Effect::Light(_) => "light",
        Effect::Smoke(_) => "smoke",
        Effect::Cost { .. } => "cost",
        Effect::Door { state: DoorState::Open, .. } => "open",
        Effect::Door { state: DoorState::Closed, .. } => "closed",
        Effect::Door { state: DoorState::Locked, .. } => "locked",
    }
}

fn lift(settings: &PlatformSettings, deck: DVec3) -> Vec<Drawing> {
    let reach = f64::from((settings.capacity - 1).isqrt()) * f64::from(settings.spacing) / 2.0 + DECK_MARGIN;
    let corner = |(x, z): (f64, f64)| deck + DVec3::new(x * reach, -DECK_THICKNESS, z * reach);
    let points = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(corner).into();
    let track = settings.stops.windows(2).map(|pair| [pair[0].deck, pair[1].deck]);
    let gangways = settings.stops.iter().map(|stop| [stop.deck, stop.landing]);
    vec![Drawing { look: "lift", points, height: Some(DECK_THICKNESS) }, Drawing::lines("lift", track.chain(gangways))]
}

impl Stage<'_> {
    /// Those of each thing in turn, then those of the level.
    pub(super) fn drawings(&self, world: &World) -> Vec<Vec<Drawing>> {
        let mesh = world.navigation();
        let of_thing = |(thing, handle): &(&Thing, Handle)| {
            Some(vec![match (thing, handle) {
                (Thing::Zone { volume, .. }, &Handle::Zone(id)) => {
                    Drawing::prism(zone_look(mesh.zone(id).ok()?.effect), volume)
                }
                (Thing::Object(object), _) => Drawing::lines("lift", object.lines()),
                (Thing::Region(volume), _) => Drawing::prism("region", volume),
                (Thing::Link(link), _) if link.enabled => Drawing::lines("link", [[link.from, link.to]]),
                (Thing::Lift(settings), &Handle::Lift(id)) => {
                    return Some(lift(settings, world.platform(id).ok()?.position));
                }
                (_, &Handle::Request(id)) => {
                    Drawing::lines("path", mesh.route(id).ok()?.path().points().windows(2).map(|leg| [leg[0], leg[1]]))
                }
                _ => return None,
            }])
        };
        let things = self.things.iter().map(|thing| thing.as_ref().and_then(of_thing).unwrap_or_default());
        let is_shown = |link: &Link, size| link.enabled && size == Some(0);
        let baked =
            mesh.links().filter(|&(_, link, size)| is_shown(link, size)).map(|(_, link, _)| [link.from, link.to]);
        things.chain([vec![Drawing::lines("link", baked)]]).collect()
    }
}

/// The outline of the first size's ground, which shows what has been carved, loaded, rebaked and placed.
pub(super) fn ground(world: &World) -> Drawing {
    let mut walls = Vec::new();
    for polygon in world.navigation().polygons() {
        let corners: Vec<DVec3> = polygon.corners().collect();
        let open = polygon.neighbours().enumerate().filter(|(_, neighbour)| neighbour.is_none());
        walls.extend(open.map(|(edge, _)| [corners[edge], corners[(edge + 1) % corners.len()]]));
    }
    Drawing::lines("ground", walls)
}
