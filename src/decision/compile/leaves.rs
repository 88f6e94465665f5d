//! The built-in leaves, and their parameters.

use super::definitions::{Fallback, Parameter};
use super::{Compiler, Site};
use crate::decision::NodeIndex;
use crate::decision::brain::{Kind, Leaf};
use crate::text::expression::{Datum, Expression, ValueType};
use crate::text::{Fields, Parsed, kdl};

const MAX_PATROL_POINTS: usize = 64;

const fn required(name: &str, value_type: ValueType) -> Parameter<'_> {
    Parameter { name, value_type, fallback: Fallback::Required }
}

const fn number(name: &str, default: f64) -> Parameter<'_> {
    Parameter { name, value_type: ValueType::Number, fallback: Fallback::Number(default) }
}

const PACE: Parameter = number("pace", 1.0);
const LEAVES: [(&str, Leaf, &[Parameter]); 8] = [
    ("idle", Leaf::Idle, &[]),
    ("imposed", Leaf::Imposed, &[]),
    ("wait", Leaf::Wait, &[required("seconds", ValueType::Number)]),
    ("move_to", Leaf::MoveTo, &[required("goal", ValueType::Position), number("within", 0.0), PACE]),
    ("flee", Leaf::Flee, &[required("from", ValueType::Position), number("distance", 15.0), PACE]),
    ("face", Leaf::Face, &[required("toward", ValueType::Position)]),
    ("patrol", Leaf::Patrol, &[number("pause", 0.0), PACE]),
    ("play", Leaf::Play, &[required("clip", ValueType::Name), number("seconds", Datum::LARGEST)]),
];

impl<'a> Compiler<'a, '_> {
    pub(super) fn built_in_leaf(&mut self, node: &kdl::Node, fields: &mut Fields<'a>, site: Site) -> Parsed<NodeIndex> {
        if node.name == "set" {
            return self.set(node, fields, site);
        }
        let (_, leaf, parameters) =
            LEAVES.into_iter().find(|it| it.0 == node.name).ok_or_else(|| self.not_a_node(node))?;
        let points = if leaf == Leaf::Patrol { self.patrol_points(node, fields, site)? } else { Vec::new() };
        let mut arguments = self.arguments(node, fields, parameters, site.scope)?;
        for (parameter, &argument) in parameters.iter().zip(&arguments) {
            let constant = self.brain.expressions.as_constant(argument);
            if parameter.value_type == ValueType::Number && constant.is_some_and(|value| value.number() < 0.0) {
                return Err(node.span.problem(format!("`{}` must not be negative", parameter.name)));
            }
        }
        arguments.extend(points);
        self.add_leaf(leaf, node, fields, arguments, site)
    }

    pub(super) fn add_leaf(
        &mut self,
        leaf: Leaf,
        node: &kdl::Node,
        fields: &mut Fields,
        arguments: Vec<Expression>,
        site: Site,
    ) -> Parsed<NodeIndex> {
        fields.finish_leaf()?;
        let (index, first) = (self.add(Kind::Leaf(leaf), &node.name, site), self.brain.arguments.len());
        self.brain.arguments.extend(arguments);
        self.brain.nodes[index].arguments = first..self.brain.arguments.len();
        Ok(index)
    }

    fn patrol_points(&mut self, node: &kdl::Node, fields: &mut Fields, site: Site) -> Parsed<Vec<Expression>> {
        let entries: Vec<_> = std::iter::from_fn(|| fields.optional_argument()).collect();
        if !(2..=MAX_PATROL_POINTS).contains(&entries.len()) {
            let cause = format!("`patrol` needs from 2 to {MAX_PATROL_POINTS} positions");
            return Err(node.span.problem(cause).remedy("write them as in `patrol \"self.home\" \"(4, 0, 2)\"`"));
        }
        entries.into_iter().map(|entry| self.value(entry, Some(ValueType::Position), site.scope)).collect()
    }

    fn set(&mut self, node: &kdl::Node, fields: &mut Fields, site: Site) -> Parsed<NodeIndex> {
        let variables = self.visible(site.scope).filter_map(|binding| Some((binding.name, binding.variable?)));
        let variable = fields.argument("a variable")?.one_of("variable", variables)?;
        let value_type = self.brain.variables[variable].value_type;
        let value = self.value(fields.argument("a value")?, Some(value_type), site.scope)?;
        self.add_leaf(Leaf::Set { variable }, node, fields, vec![value], site)
    }
}
