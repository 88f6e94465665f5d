//! The node graph: measured first, so that a cycle or a runaway of copies is refused at once, and then walked.
//!
//! A node with several parents breaks the specification, but its meaning is plain: a copy under each.

use std::cell::OnceCell;

use glam::{DAffine3, DMat4, DQuat, DVec3};

use super::buffers::{Buffers, cached};
use super::labels::Label;
use super::schema::{Document, Node, Whole, item};
use super::{accessor, damaged, primitives};
use crate::bake::AREA_HOLE;
use crate::tool::failure::{Result, quoted};
use crate::tool::import::mesh::{Conversion, MAX_TRIANGLES, Mesh, check_count};

const MAX_PLACEMENTS: usize = 4_000_000;

#[derive(Default)]
pub(super) struct Placed {
    pub meshes: Vec<Mesh>,
    /// Each marker's node, and where it stands.
    pub markers: Vec<(usize, DAffine3)>,
}

pub(super) fn place_all(document: &Document, buffers: &Buffers, conversion: &Conversion) -> Result<Placed> {
    let roots = roots(document)?;
    let sizes = measure(document, &roots)?;
    let total = roots.iter().fold(Size::default(), |total, root| total.plus(sizes[root.0]));
    check_count(total.triangles, MAX_TRIANGLES, "triangles, counting every instance")?;
    check_count(total.vertices, 2 * MAX_TRIANGLES, "vertices, counting every instance")?;
    check_count(total.placements, MAX_PLACEMENTS, "nodes and instances")?;

    let originals: Vec<OnceCell<Mesh>> = document.meshes.iter().map(|_| OnceCell::new()).collect();
    let mut placed = Placed::default();
    let mut pending: Vec<_> = roots.iter().rev().map(|root| (root.0, DAffine3::IDENTITY, Some(0))).collect();
    // A node inherits an area type, or None under a marker.
    while let Some((index, parent, inherited)) = pending.pop() {
        let node = &document.nodes[index];
        let (transform, label) = (parent * local_transform(node), Label::of(document, node));
        let area = if label.role.is_some() {
            placed.markers.push((index, transform));
            None
        } else {
            let own = label.ground().map_err(|failure| failure.within(describe(node, index)))?;
            inherited.map(|inherited| own.unwrap_or(inherited))
        };
        pending.extend(node.children.iter().rev().map(|child| (child.0, transform, area)));
        let area = area.filter(|&area| area != AREA_HOLE && sizes[index].triangles > 0);
        let (Some(Whole(mesh)), Some(area)) = (node.mesh, area) else { continue };
        let mut place_copies = || -> Result<()> {
            let original = cached(&originals[mesh], || primitives::read(buffers, &document.meshes[mesh]))?;
            for instance in instances(buffers, node)? {
                placed.meshes.push(Mesh { area, ..place(original, transform * instance, conversion)? });
            }
            Ok(())
        };
        place_copies().map_err(|failure| failure.within(describe(node, index)))?;
    }
    Ok(placed)
}

/// The nodes of the default scene, else of the first, else all that have no parent.
fn roots(document: &Document) -> Result<Vec<Whole>> {
    if !document.scenes.is_empty() {
        return Ok(item(&document.scenes, document.scene.unwrap_or_default(), "scene")?.nodes.clone());
    }
    let mut children: Vec<usize> = document.nodes.iter().flat_map(|node| &node.children).map(|child| child.0).collect();
    children.sort_unstable();
    Ok((0..document.nodes.len()).filter(|index| children.binary_search(index).is_err()).map(Whole).collect())
}

/// What a node and everything under it would add to the level.
#[derive(Clone, Copy, Default)]
struct Size {
    triangles: usize,
    vertices: usize,
    placements: usize,
}

impl Size {
    fn plus(self, other: Self) -> Self {
        Self {
            triangles: self.triangles.saturating_add(other.triangles),
            vertices: self.vertices.saturating_add(other.vertices),
            placements: self.placements.saturating_add(other.placements),
        }
    }
}

/// Sizes each node once, children first, on a stack of its own because chains of nodes can be very deep.
fn measure(document: &Document, roots: &[Whole]) -> Result<Vec<Size>> {
    #[derive(Clone, Copy, PartialEq)]
    enum Visit {
        Unseen,
        Open,
        Done,
    }
    let meshes = document.meshes.iter().map(|mesh| primitives::measure(document, mesh)).collect::<Result<Vec<_>>>()?;
    let mut visits = vec![Visit::Unseen; document.nodes.len()];
    let mut sizes = vec![Size::default(); document.nodes.len()];
    let mut pending: Vec<_> = roots.iter().map(|&root| (root, false)).collect();
    while let Some((at @ Whole(index), children_done)) = pending.pop() {
        let node = item(&document.nodes, at, "node")?;
        if children_done {
            let (triangles, vertices) = node.mesh.map_or(Ok(&(0, 0)), |mesh| item(&meshes, mesh, "mesh"))?;
            let copies = instance_count(document, node)?;
            let [triangles, vertices] = [triangles, vertices].map(|count| count.saturating_mul(copies));
            let own = Size { triangles, vertices, placements: copies };
            sizes[index] = node.children.iter().fold(own, |size, child| size.plus(sizes[child.0]));
            visits[index] = Visit::Done;
        } else if visits[index] == Visit::Open {
            return Err(damaged(format!("the nodes form a cycle: {} is its own ancestor", describe(node, index))));
        } else if visits[index] == Visit::Unseen {
            visits[index] = Visit::Open;
            pending.push((at, true));
            pending.extend(node.children.iter().map(|&child| (child, false)));
        }
    }
    Ok(sizes)
}

fn instance_count(document: &Document, node: &Node) -> Result<usize> {
    let mut count = None;
    for &accessor in node.extensions.instancing.iter().flat_map(|instancing| instancing.attributes.values()) {
        let this = item(&document.accessors, accessor, "accessor")?.count.0;
        if *count.get_or_insert(this) != this || this == 0 {
            return Err(damaged("the attributes of an instanced node are empty or differ in length"));
        }
    }
    Ok(count.unwrap_or(1))
}

/// Where the copies of a node's mesh are, relative to the node.
fn instances(buffers: &Buffers, node: &Node) -> Result<Vec<DAffine3>> {
    fn attribute<const N: usize>(buffers: &Buffers, node: &Node, name: &str) -> Result<Vec<[f64; N]>> {
        let index = node.extensions.instancing.as_ref().and_then(|instancing| instancing.attributes.get(name));
        index.map_or(Ok(Vec::new()), |&index| accessor::read(buffers, index))
    }
    let translations = attribute(buffers, node, "TRANSLATION")?;
    let rotations = attribute(buffers, node, "ROTATION")?;
    let scales = attribute(buffers, node, "SCALE")?;
    let instance =
        |at: usize| compose(translations.get(at).copied(), rotations.get(at).copied(), scales.get(at).copied());
    Ok((0..instance_count(buffers.document, node)?).map(instance).collect())
}

pub(super) fn local_transform(node: &Node) -> DAffine3 {
    match &node.matrix {
        Some(matrix) => DAffine3::from_mat4(DMat4::from_cols_array(matrix)),
        None => compose(node.translation, node.rotation, node.scale),
    }
}

fn compose(translation: Option<[f64; 3]>, rotation: Option<[f64; 4]>, scale: Option<[f64; 3]>) -> DAffine3 {
    // Rounded and quantised rotations are not quite of unit length, and some exporters write zeros for none.
    let rotation = rotation.filter(|rotation| *rotation != [0.0; 4]).map(|turn| DQuat::from_array(turn).normalize());
    DAffine3::from_scale_rotation_translation(
        scale.map_or(DVec3::ONE, DVec3::from_array),
        rotation.unwrap_or(DQuat::IDENTITY),
        translation.map_or(DVec3::ZERO, DVec3::from_array),
    )
}

/// A mirrored copy has its winding reversed, so that its faces still point outward.
fn place(original: &Mesh, transform: DAffine3, conversion: &Conversion) -> Result<Mesh> {
    let vertices = original.vertices.iter().map(|&vertex| conversion.point(transform.transform_point3(vertex)));
    let mut mesh = Mesh { vertices: vertices.collect::<Result<_>>()?, triangles: original.triangles.clone(), area: 0 };
    if transform.matrix3.determinant() < 0.0 {
        mesh.turn_over();
    }
    Ok(mesh)
}

pub(super) fn describe(node: &Node, index: usize) -> String {
    node.name.as_ref().map_or(format!("node {index}"), |name| format!("node {index} ({})", quoted(name)))
}
