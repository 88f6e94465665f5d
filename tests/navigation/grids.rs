//! Random grids baked for an agent of no width, where the right answers can be found by brute force.

use wits::{DVec3, Level, NavMesh, PathStatus, Transform};

use crate::made::*;

const SIDE: i32 = 28;

struct Maze(Vec<bool>);

impl Maze {
    /// With `pinches`, free cells may touch at a corner alone.
    fn new(seed: u64, blocked: f64, pinches: bool) -> Self {
        let mut dice = Dice(seed);
        let mut maze = Self((0..SIDE * SIDE).map(|_| dice.between(0.0, 1.0) > blocked).collect());
        let is_pinch = |maze: &Self, x, z| {
            let [a, b, c, d] = [(x, z), (x + 1, z), (x, z + 1), (x + 1, z + 1)].map(|(x, z)| maze.is_free(x, z));
            a == d && b == c && a != b
        };
        while let Some((x, z)) = cells().find(|&(x, z)| !pinches && is_pinch(&maze, x, z)) {
            maze.0[(z * SIDE + x) as usize..][..2].fill(true);
        }
        maze
    }

    fn is_free(&self, x: i32, z: i32) -> bool {
        (0..SIDE).contains(&x) && (0..SIDE).contains(&z) && self.0[(z * SIDE + x) as usize]
    }

    fn bake(&self, tile: f32, finished: bool) -> NavMesh {
        let mut level = Level::new();
        for (x, z) in cells().filter(|&(x, z)| self.is_free(x, z)) {
            let corner = Transform::at(at(x.into(), 0.0, z.into()));
            add_quad(&mut level, rectangle([0.0; 2], [1.0; 2], 0.0), 0, &corner);
        }
        mesh(&level, &settings(|s| (s.radius, s.cell, s.tile, s.finished_mesh) = (0.0, 0.5, tile, finished)))
    }

    /// The centre or a corner of a free cell, or the middle of one of its sides.
    fn any_point(&self, dice: &mut Dice) -> DVec3 {
        let free: Vec<_> = cells().filter(|&(x, z)| self.is_free(x, z)).collect();
        let (x, z) = free[dice.below(free.len())];
        at(f64::from(x) + dice.below(3) as f64 / 2.0, 0.0, f64::from(z) + dice.below(3) as f64 / 2.0)
    }

    /// How much of the segment is on free cells, their edges included, before it first leaves them.
    fn clear_share(&self, a: DVec3, b: DVec3) -> f64 {
        let lines = |axis: usize| (0..=SIDE).map(move |line| (f64::from(line) - a[axis]) / (b[axis] - a[axis]));
        let mut cuts: Vec<f64> = lines(0).chain(lines(2)).filter(|t| 0.0 < *t && *t < 1.0).chain([0.0, 1.0]).collect();
        cuts.sort_by(f64::total_cmp);
        let is_on_floor = |p: DVec3| {
            let near = |value: f64| [value - 1e-9, value + 1e-9].map(|value| value.floor() as i32);
            near(p.x).iter().any(|&x| near(p.z).iter().any(|&z| self.is_free(x, z)))
        };
        cuts.windows(2).find(|cut| !is_on_floor(a.lerp(b, (cut[0] + cut[1]) / 2.0))).map_or(1.0, |cut| cut[0])
    }

    /// Dijkstra's algorithm over every corner that juts out.
    fn shortest(&self, from: DVec3, goals: &[DVec3]) -> Vec<f64> {
        let juts = |&(x, z): &(i32, i32)| (0..4).filter(|i| self.is_free(x - i % 2, z - i / 2)).count() == 3;
        let corners = cells().filter(juts).map(|(x, z)| at(x.into(), 0.0, z.into()));
        let nodes: Vec<DVec3> = goals.iter().copied().chain(corners).chain([from]).collect();
        let (mut distances, mut open) = (vec![f64::INFINITY; nodes.len()], (0..nodes.len()).collect::<Vec<_>>());
        distances[nodes.len() - 1] = 0.0;
        while let Some(nearest) = (0..open.len()).min_by(|&a, &b| distances[open[a]].total_cmp(&distances[open[b]])) {
            let here = open.swap_remove(nearest);
            for &next in &open {
                let distance = distances[here] + nodes[here].distance(nodes[next]);
                if distance < distances[next] && self.clear_share(nodes[here], nodes[next]) == 1.0 {
                    distances[next] = distance;
                }
            }
        }
        distances
    }
}

fn cells() -> impl Iterator<Item = (i32, i32)> {
    (0..SIDE * SIDE).map(|index| (index % SIDE, index / SIDE))
}

#[test]
fn the_mesh_has_the_area_and_the_islands_of_its_cells() {
    for seed in 0..30 {
        let maze = Maze::new(seed, 0.4, true);
        let (mut islands, mut unseen) = (0, Maze(maze.0.clone()));
        for first in cells() {
            islands += usize::from(unseen.is_free(first.0, first.1));
            let mut stack = vec![first];
            while let Some((x, z)) = stack.pop() {
                if unseen.is_free(x, z) {
                    unseen.0[(z * SIDE + x) as usize] = false;
                    stack.extend([(x + 1, z), (x - 1, z), (x, z + 1), (x, z - 1)]);
                }
            }
        }
        let summary = maze.bake([4.5, 7.0, 32.0][seed as usize % 3], seed % 2 == 1).summary();
        let area = maze.0.iter().filter(|&&free| free).count() as f64;
        assert_eq!((summary.area, summary.islands), (area, islands), "seed {seed}");
    }
}

#[test]
fn paths_stay_on_the_floor_bend_only_at_walls_and_are_nearly_the_shortest() {
    let mut excesses = Vec::new();
    for seed in 0..24 {
        let (maze, mut dice) = (Maze::new(seed, [0.03, 0.15, 0.3, 0.5][seed as usize % 4], false), Dice(seed));
        let mesh = maze.bake([4.5, 8.0, 32.0][seed as usize % 3], seed >= 12);
        let from = maze.any_point(&mut dice);
        let goals: Vec<DVec3> = (0..80).map(|_| maze.any_point(&mut dice)).collect();
        for (&to, shortest) in goals.iter().zip(maze.shortest(from, &goals)) {
            let (path, case) = (path(&mesh, from, to), format!("seed {seed}, {from} to {to}"));
            assert_eq!(path.status() == PathStatus::Complete, shortest.is_finite(), "{case}");
            let points = path.points();
            assert!(points.windows(2).all(|leg| maze.clear_share(leg[0], leg[1]) == 1.0), "{case}: {points:?}");
            for bend in points.windows(3) {
                let [before, after] = [bend[0], bend[2]].map(|end| bend[1].move_towards(end, 0.1));
                let is_straight = before.distance(after) > 0.2 - 1e-9;
                assert!(is_straight || maze.clear_share(before, after) < 1.0, "{case}: slack at {}", bend[1]);
            }
            assert!(points.len() == 2 || maze.clear_share(from, to) < 1.0, "{case}: {points:?}");
            excesses.extend((shortest.is_finite() && shortest > 0.0).then(|| path.length() / shortest - 1.0));
        }
    }
    let mean = excesses.iter().sum::<f64>() / excesses.len() as f64;
    let worst = excesses.iter().copied().fold(0.0, f64::max);
    println!("{} paths, over the shortest: mean {mean}, worst {worst}", excesses.len());
    assert!(excesses.len() > 1000 && mean < 0.003 && worst < 0.1);
}

#[test]
fn a_ray_stops_exactly_where_the_floor_does_even_along_walls_and_through_corners() {
    for seed in 0..12 {
        let (maze, mut dice) = (Maze::new(seed, 0.12, false), Dice(seed));
        let mesh = maze.bake(6.0, seed % 2 == 1);
        for _ in 0..600 {
            let from = maze.any_point(&mut dice);
            let to = from + dice.point(3.0, 0.0, 0.0).round() * 3.0;
            let (hit, share) = (mesh.raycast(mesh.nearest(from, 0.0).unwrap(), to), maze.clear_share(from, to));
            assert_eq!(hit.blocked, share < 1.0, "seed {seed}, {from} to {to}");
            assert!(hit.end.position().distance(from.lerp(to, share)) < 0.02, "seed {seed}, {from} to {to}: {hit:?}");
            assert!(
                !hit.blocked || hit.normal.is_normalized() && hit.normal.dot(to - from) <= 0.0,
                "{from} {to} {hit:?}"
            );
        }
    }
}
