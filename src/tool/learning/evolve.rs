//! A genetic algorithm over real numbers: tournaments, blend crossover, Gaussian mutation and a few elites.

use std::f64::consts::TAU;

use super::{Progress, figure};
use crate::geometry::Random;
use crate::jobs::Jobs;
use crate::tool::failure::Result;

const TOURNAMENT: usize = 3;
/// How far beyond its parents a child may lie, as a share of the distance between them.
const OVERSHOOT: f64 = 0.3;
/// What is left of a gene's `spread` in the last generation.
const LAST_SPREAD: f64 = 0.15;
/// How many more seeds than a generation plays decide among the finalists.
const FINAL_ROUNDS: usize = 3;

#[derive(Clone, Copy)]
pub(crate) struct Gene {
    pub start: f64,
    pub range: [f64; 2],
    /// The deviation of a mutation, at first.
    pub spread: f64,
    pub is_whole: bool,
}

/// Plays genomes on seeds.
pub(crate) struct Arena<'a> {
    pub play: &'a (dyn Fn(&[f64], u64) -> Result<f64> + Sync),
    pub jobs: &'a Jobs,
    /// Each seed is used in one round alone, so that no genome is judged on what it was bred on.
    pub seeds: Random,
}

impl Arena<'_> {
    /// Each genome's score on each of so many new seeds. All get the same ones, which makes them comparable.
    pub(crate) fn round(&mut self, genomes: &[Vec<f64>], seeds: usize) -> Result<Vec<Vec<f64>>> {
        let seeds: Vec<u64> = (0..seeds).map(|_| self.seeds.next_u64()).collect();
        let plays: Vec<_> = genomes.iter().flat_map(|genome| seeds.iter().map(move |&seed| (genome, seed))).collect();
        let scores =
            self.jobs.map(&plays, &mut self.jobs.scratch::<()>(), |&(genome, seed), ()| (self.play)(genome, seed));
        Ok(scores.into_iter().collect::<Result<Vec<_>>>()?.chunks(seeds.len()).map(<[f64]>::to_vec).collect())
    }

    /// From the best, each with its mean score. Among equals the earlier stays ahead.
    fn ranked(&mut self, genomes: Vec<Vec<f64>>, seeds: usize) -> Result<Vec<(f64, Vec<f64>)>> {
        let mut ranked: Vec<_> = self.round(&genomes, seeds)?.iter().map(|scores| mean(scores)).zip(genomes).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        Ok(ranked)
    }
}

pub(crate) fn mean(numbers: &[f64]) -> f64 {
    numbers.iter().sum::<f64>() / numbers.len() as f64
}

pub(crate) struct Breeding {
    pub population: usize,
    pub generations: u32,
    /// How many seeds each generation plays.
    pub trials: usize,
}

impl Gene {
    /// Values are rounded as they will be written, so what is measured is what the user gets.
    fn near(self, value: f64, spread: f64, random: &mut Random) -> f64 {
        let normal = libm::sqrt(-2.0 * libm::log(1.0 - random.fraction())) * libm::cos(TAU * random.fraction());
        let (value, step) = (value + spread * normal, figure(self.spread / 1000.0));
        let unit = if self.is_whole { 1.0 } else { libm::exp10(-libm::floor(libm::log10(step))).max(1.0) };
        (libm::round(value * unit) / unit).clamp(self.range[0], self.range[1]) + 0.0
    }
}

/// Gives the best genome, which is the starting one if nothing beat it.
pub(crate) fn evolve(genes: &[Gene], breeding: &Breeding, arena: &mut Arena, random: &mut Random) -> Result<Vec<f64>> {
    let &Breeding { population, generations, trials } = breeding;
    let start: Vec<f64> = genes.iter().map(|gene| gene.start).collect();
    let mut founder = |gene: &Gene| match gene.range {
        [low, high] if low.is_finite() => gene.near(low + (high - low) * random.fraction(), 0.0, random),
        _ => gene.near(gene.start, gene.spread, random),
    };
    let mut genomes = vec![start.clone()];
    genomes.extend((1..population).map(|_| genes.iter().map(&mut founder).collect()));
    let (progress, elites) = (Progress::new("Generation", generations), population.div_ceil(8));
    // With many genes, changing them all would undo what crossover keeps.
    let chance = (1.0 / libm::sqrt(genes.len() as f64)).min(0.5);
    for generation in 1..=generations {
        let ranked = arena.ranked(genomes, trials)?;
        progress
            .report(generation, &format!("best {}, median {}", figure(ranked[0].0), figure(ranked[population / 2].0)));
        genomes = ranked[..elites].iter().map(|(_, genome)| genome.clone()).collect();
        let narrowing = libm::pow(LAST_SPREAD, f64::from(generation) / f64::from(generations));
        while genomes.len() < population && generation < generations {
            let mut parent =
                || (0..TOURNAMENT).map(|_| random.next_u64() % population as u64).min().unwrap_or(0) as usize;
            let parents = ranked[parent()].1.iter().zip(&ranked[parent()].1);
            let child = genes.iter().zip(parents).map(|(gene, (a, b))| {
                let blend = a + (b - a) * (random.fraction() * (1.0 + 2.0 * OVERSHOOT) - OVERSHOOT);
                gene.near(blend, if random.fraction() < chance { gene.spread * narrowing } else { 0.0 }, random)
            });
            genomes.push(child.collect());
        }
    }
    // A generation's best owes something to luck, so the last elites and the start are compared on more seeds.
    genomes.insert(0, start);
    Ok(arena.ranked(genomes, FINAL_ROUNDS * trials)?.swap_remove(0).1)
}
