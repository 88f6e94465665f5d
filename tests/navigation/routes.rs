//! Path requests, and following a body that the game moves.

use wits::*;

use crate::changing::settle;
use crate::made::*;

fn serve_all(mesh: &mut NavMesh) {
    assert_eq!(mesh.serve_requests(usize::MAX, &Jobs::default()), 0);
}

fn crate_at(centre: DVec3) -> Zone {
    Zone::new(Volume::cuboid(at(1.0, 2.0, 3.0), &Transform::at(centre)).unwrap(), Effect::Obstacle)
}

#[test]
fn requests_are_answered_in_order_within_the_budget_and_alike_on_any_threads() {
    let answered_by_call = |threads| {
        let (mut mesh, mut dice) = (mesh(&jumble(4), &settings(|s| s.tile = 8.0)), Dice(4));
        let pairs: Vec<[DVec3; 2]> = (0..200).map(|_| [(); 2].map(|()| dice.point(19.0, 0.0, 0.0))).collect();
        let ids: Vec<RouteId> =
            pairs.iter().map(|&[from, to]| mesh.add_route(from, to, &PathOptions::default()).unwrap()).collect();
        mesh.remove_route(ids[199]).unwrap();
        let (jobs, mut counts) = (Jobs::with_threads(threads).unwrap(), Vec::new());
        while counts.last() != Some(&199) {
            let waiting = mesh.serve_requests(500, &jobs);
            assert!(ids[..199].iter().map(|&id| mesh.route(id).unwrap().is_pending()).is_sorted());
            counts.push(199 - waiting);
        }
        let paths = ids[..199].iter().map(|&id| mesh.route(id).unwrap().path());
        assert!(paths.clone().zip(&pairs).all(|(found, &[from, to])| *found == path(&mesh, from, to)));
        let calls = paths.map(Path::work).sum::<u32>() as usize / 500;
        assert!(calls > 5 && (calls..=calls + 1).contains(&counts.len()));
        assert_eq!(mesh.route(ids[199]).unwrap_err().kind(), ErrorKind::StaleHandle);
        counts
    };
    assert_eq!(answered_by_call(1), answered_by_call(4));
}

#[test]
fn a_body_that_is_jostled_on_its_way_still_arrives_with_few_new_searches() {
    let (mut journeys, mut searches) = (0, 0);
    for seed in 0..6 {
        let (mut mesh, mut dice) = (mesh(&jumble(seed), &settings(|s| s.tile = 9.0)), Dice(seed));
        let start = mesh.nearest(at(19.0, 0.0, 19.0), 9.0).unwrap();
        for round in 0..30 {
            let [mut body, goal] =
                [round, round + 99].map(|seed| mesh.random_reachable(start, 99.0, seed, &mut Search::default()));
            let mut options = PathOptions::default();
            options.clearance = (round % 2) as f64 * 0.5;
            let id = mesh.add_route(body.position(), goal.position(), &options).unwrap();
            serve_all(&mut mesh);
            for _ in 0..(mesh.route(id).unwrap().path().length() / 0.1 * 1.3) as usize + 20 {
                let corner = mesh.route(id).unwrap().corners()[0];
                body = mesh.slide(
                    body,
                    body.position().with_y(corner.y).move_towards(corner, 0.1) + dice.point(0.03, 0.0, 0.0),
                );
                mesh.move_route(id, body.position()).unwrap();
                searches += usize::from(mesh.route(id).unwrap().is_pending());
                serve_all(&mut mesh);
            }
            assert!(
                body.position().distance(goal.position()) < 0.15,
                "seed {seed}, round {round}: {body:?} {:?}",
                mesh.route(id).unwrap().corners()
            );
            journeys += 1;
        }
    }
    assert!(searches < journeys / 2, "{searches} searches in {journeys} journeys");
}

#[test]
fn only_routes_that_a_change_touches_or_whose_body_strays_are_found_again() {
    let mut mesh = mesh(&floor(40.0), &settings(|s| s.tile = 8.0));
    let ids =
        [-30.0, 30.0].map(|z| mesh.add_route(at(-30.0, 0.0, z), at(30.0, 0.0, z), &PathOptions::default()).unwrap());
    serve_all(&mut mesh);
    ids.into_iter().zip([-30.0, 30.0]).for_each(|(id, z)| mesh.move_route(id, at(-29.0, 0.0, z)).unwrap());
    mesh.add_zone(&crate_at(at(3.0, 0.0, 30.0))).unwrap();
    settle(&mut mesh);
    assert_eq!(mesh.serve_requests(0, &Jobs::default()), 1);
    serve_all(&mut mesh);
    assert_eq!(ids.map(|id| mesh.route(id).unwrap().corners().len() > 1), [false, true]);
    mesh.move_route(ids[1], at(6.0, 0.0, 30.0)).unwrap();
    serve_all(&mut mesh);
    assert_eq!(mesh.route(ids[1]).unwrap().corners(), [at(30.0, 0.0, 30.0)]);
}

#[test]
fn a_route_waits_at_a_link_until_the_body_is_across() {
    let mut level = floor(5.0);
    add_quad(&mut level, rectangle([20.0, -5.0], [30.0, 5.0], 3.0), 0, &Transform::IDENTITY);
    let mut mesh = mesh(&level, &settings(|_| ()));
    let [foot, top, goal] = [at(4.0, 0.0, 0.0), at(21.0, 3.0, 0.0), at(28.0, 3.0, 3.0)];
    let link = mesh.add_link(&Link::new(foot, top, LinkKind::Ladder)).unwrap();
    settle(&mut mesh);
    let id = mesh.add_route(DVec3::ZERO, goal, &PathOptions::default()).unwrap();
    serve_all(&mut mesh);
    for (body, next, marks) in
        [(at(2.0, 0.0, 0.0), foot, 1), (foot, top, 1), (foot.lerp(top, 0.6), top, 1), (top, goal, 0)]
    {
        mesh.move_route(id, body).unwrap();
        let route = mesh.route(id).unwrap();
        assert_eq!((route.corners()[0], route.marks().len(), route.is_pending()), (next, marks, false));
    }
    assert_eq!(mesh.route(id).unwrap().path().marks()[0].kind, MarkKind::Link { link, backward: false });
}
