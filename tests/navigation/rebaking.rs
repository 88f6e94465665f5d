//! Baking again round a change, against a whole bake of the changed level.

use wits::{Bounds, DVec3, ErrorKind, Jobs, Level, PathData, Rebake, Stream, Transform};

use crate::made::*;
use crate::town::*;

fn finish(mut rebake: Rebake) -> PathData {
    for remaining in (0..rebake.remaining()).rev() {
        assert_eq!(rebake.to_pathdata(&Jobs::default()).unwrap_err().kind(), ErrorKind::WrongState);
        rebake.advance(1, &Jobs::default()).unwrap();
        assert_eq!(rebake.remaining(), remaining);
    }
    rebake.to_pathdata(&Jobs::default()).unwrap()
}

#[test]
fn rebaking_from_the_geometry_near_each_change_gives_the_bytes_of_a_whole_bake() {
    let (mut buildings, mut dice, settings) = (buildings(3), Dice(9), two_sizes());
    let mut data = PathData::from_bytes(&baked(&whole(&buildings), &settings).to_bytes()).unwrap();
    for round in 0..8 {
        let changed = if round % 2 == 0 {
            buildings.swap_remove(dice.below(buildings.len())).bounds()
        } else {
            buildings.push_mut(Building::random(&mut dice)).bounds()
        };
        let mut near = Level::new();
        add_part(&mut near, &buildings, Rebake::needs(&data, changed).unwrap());
        let rebaked = finish(Rebake::new(&data, near, changed).unwrap());
        assert!(rebaked != data && rebaked.to_bytes() == baked(&whole(&buildings), &settings).to_bytes(), "{round}");
        data = rebaked;
    }
}

#[test]
fn only_the_tiles_whose_margins_touch_a_change_are_baked() {
    let data = baked(&floor(40.0), &settings(|s| s.tile = 8.0));
    for (x, z, tiles) in [(4.0, 4.0, 1), (7.0, 4.0, 2), (0.0, 0.0, 4)] {
        let changed = Bounds { min: at(x - 0.5, 0.0, z - 0.5), max: at(x + 0.5, 1.0, z + 0.5) };
        assert_eq!(Rebake::new(&data, floor(40.0), changed).unwrap().remaining(), tiles);
    }
    for changed in [Bounds { min: DVec3::ONE, max: DVec3::ZERO }, Bounds { min: DVec3::ZERO, max: DVec3::NAN }] {
        assert!(Rebake::needs(&data, changed).unwrap_err().to_string().starts_with("changed"));
    }
}

#[test]
fn ground_can_appear_where_there_was_no_tile_and_vanish_again() {
    for finished_mesh in [false, true] {
        let settings = settings(|s| s.finished_mesh = finished_mesh);
        let (before, mut island, mut both) = (baked(&floor(5.0), &settings), Level::new(), floor(5.0));
        for level in [&mut island, &mut both] {
            add_quad(level, rectangle([120.0, 50.0], [135.0, 60.0], 2.0), 0, &Transform::IDENTITY);
        }
        let changed = Bounds { min: at(120.0, 2.0, 50.0), max: at(135.0, 2.0, 60.0) };
        let after = finish(Rebake::new(&before, island, changed).unwrap());
        assert!(after == baked(&both, &settings) && after.tile_count() == before.tile_count() + 2);
        assert!(finish(Rebake::new(&after, Level::new(), changed).unwrap()) == before);
    }
}

#[test]
fn a_streamed_level_can_be_rebaked_but_not_written_out() {
    let mut stream = Stream::new();
    stream.supply(0, &baked(&floor(5.0), &reference()).to_bytes()).unwrap();
    let mut rebake =
        Rebake::new(stream.data().unwrap(), floor(5.0), Bounds { min: DVec3::ZERO, max: DVec3::ONE }).unwrap();
    rebake.advance(usize::MAX, &Jobs::default()).unwrap();
    assert!(
        rebake.remaining() == 0 && rebake.to_pathdata(&Jobs::default()).unwrap_err().to_string().contains("stream")
    );
}
