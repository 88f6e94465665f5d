//! Paths on `Aurora` with obstacles, with area costs, and with danger that moves. Discs stand at the ends of the pairs
//! from the far end of the list, so they are where agents go.

use wits::{DVec3, Effect, Jobs, NavMesh, UnitType, Volume, Zone, ZoneId};

use crate::inputs::{Inputs, Pair, Triangles, reference};
use crate::paths::{Asker, ask_peer};
use crate::peer::{Disc, GROUND, Soup};
use crate::timing::{medians, table};

/// The pairs that are asked; the rest place the discs.
const ASKED: usize = 500;
/// By area, from 1.
const COSTS: [f32; 4] = [1.5, 2.0, 4.0, f32::INFINITY];
const DANGER: f32 = 5.0;
const QUERIES_PER_MOVE: usize = 10;

pub fn speed(inputs: &Inputs) {
    table("Paths on a changed Aurora", &["With", "Pairs", "Detour, us", "Wits, us", "Ratio"]);
    let (level, mut pairs) = (inputs.level("Aurora"), inputs.pairs("Aurora"));
    let spots: Vec<DVec3> = pairs.split_off(ASKED).into_iter().flatten().collect();
    let disc = |index: usize, radius: f32, area: i32| Disc {
        x: spots[index].x as f32,
        z: spots[index].z as f32,
        radius,
        area,
    };

    let obstacles: Vec<Disc> = (0..200).map(|index| disc(index, 1.0 + (index % 4) as f32, 0)).collect();
    compare("200 obstacles of radius 1 to 4 m", &level, &obstacles, &pairs);
    let mut areas: Vec<Disc> =
        (0..200).map(|index| disc(index, 8.0 + (index % 5) as f32 * 3.0, 1 + index as i32 % 4)).collect();
    // Both sides then let the highest area win where discs overlap.
    areas.sort_by_key(|disc| disc.area);
    compare("Costs of 1.5, 2 and 4 and a ban, in 200 discs of 8 to 20 m", &level, &areas, &pairs);
    moving_danger(&level, &(0..spots.len()).map(|index| disc(index, 12.0, 1)).collect::<Vec<_>>(), &pairs);
}

fn zone(disc: &Disc, effect: Effect) -> Zone {
    let volume = Volume::cylinder(DVec3::new(disc.x.into(), -1.0, disc.z.into()), disc.radius.into(), 4.0);
    Zone::new(volume.expect("the disc is sound"), effect)
}

fn settle(mesh: &mut NavMesh) {
    while !mesh.update(usize::MAX, &Jobs::default()).expect("the edits fit").idle {}
}

fn print(title: &str, pairs: usize, times: [f64; 2]) {
    let [theirs, ours] = times.map(|time| time * 1e6 / pairs as f64);
    println!("| {title} | {pairs} | {theirs:.0} | {ours:.1} | {:.1} |", theirs / ours);
}

/// Wits gets the discs at run time. Recast gets them in its bake, which gives Detour its best polygons.
fn compare(title: &str, level: &Triangles, discs: &[Disc], pairs: &[Pair]) {
    let (mut mesh, mut unit, mut asker) = (level.mesh(&Jobs::default()), UnitType::default(), Asker::default());
    let widened =
        |&disc: &Disc| Disc { radius: disc.radius + if disc.area == 0 { reference().radius } else { 0.0 }, ..disc };
    let mut peer = Soup::new(level, &discs.iter().map(widened).collect::<Vec<_>>()).bake();
    for disc in discs {
        mesh.add_zone(&zone(disc, if disc.area == 0 { Effect::Obstacle } else { Effect::Area(disc.area as u8) }))
            .expect("there is room");
    }
    settle(&mut mesh);
    if discs.iter().any(|disc| disc.area > 0) {
        unit.area_costs[1..=COSTS.len()].copy_from_slice(&COSTS);
        (1..).zip(COSTS).for_each(|(area, cost)| peer.set_cost(area, cost));
        asker.options.unit = mesh.add_unit_type(&unit, &Jobs::default()).expect("the unit type is sound");
    }
    let pairs = asker.common(&mesh, &mut peer, pairs.to_vec());
    print(title, pairs.len(), medians([&mut || ask_peer(&mut peer, &pairs), &mut || asker.ask_all(&mesh, &pairs)]));
}

/// Fifty discs, of which the oldest moves to the next spot every few queries. Both sides' updates are timed.
fn moving_danger(level: &Triangles, spots: &[Disc], pairs: &[Pair]) {
    let (mut mesh, mut peer) = (level.mesh(&Jobs::default()), Soup::new(level, &[]).bake());
    let (mut unit, mut asker, effect) =
        (UnitType::default(), Asker::default(), Effect::Cost { layer: 0, amount: DANGER - 1.0 });
    unit.layer_weights[0] = 1.0;
    asker.options.unit = mesh.add_unit_type(&unit, &Jobs::default()).expect("the unit type is sound");
    let zones: Vec<ZoneId> =
        spots[..50].iter().map(|disc| mesh.add_zone(&zone(disc, effect)).expect("there is room")).collect();
    settle(&mut mesh);
    peer.set_cost(1, DANGER);
    spots[..zones.len()].iter().for_each(|disc| peer.paint(disc));
    let pairs = asker.common(&mesh, &mut peer, pairs.to_vec());
    let standing = medians([&mut || ask_peer(&mut peer, &pairs), &mut || asker.ask_all(&mesh, &pairs)]);
    print("50 discs of danger, of 12 m and cost 5, standing", pairs.len(), standing);

    let (mut their_moves, mut our_moves) = (zones.len().., zones.len()..);
    let mut theirs = || {
        for (pairs, turn) in pairs.chunks(QUERIES_PER_MOVE).zip(&mut their_moves) {
            peer.paint(&Disc { area: GROUND, ..spots[(turn - zones.len()) % spots.len()] });
            peer.paint(&spots[turn % spots.len()]);
            ask_peer(&mut peer, pairs);
        }
    };
    let mut ours = || {
        for (pairs, turn) in pairs.chunks(QUERIES_PER_MOVE).zip(&mut our_moves) {
            mesh.set_zone(zones[turn % zones.len()], &zone(&spots[turn % spots.len()], effect))
                .expect("the zone is there");
            settle(&mut mesh);
            asker.ask_all(&mesh, pairs);
        }
    };
    let moving = medians([&mut theirs, &mut ours]);
    print(&format!("The same, one moved every {QUERIES_PER_MOVE} queries, updates included"), pairs.len(), moving);
    println!(
        "\nMoving one disc takes Wits about {:.1} ms.",
        (moving[1] - standing[1]) * 1e3 / pairs.chunks(QUERIES_PER_MOVE).len() as f64
    );
}
