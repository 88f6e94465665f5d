//! From the columns of a table to a network's samples.

use std::collections::BTreeSet;
use std::path::Path;

use crate::decision::{Network, NetworkKind};
use crate::text::csv::{Cell, Table};
use crate::text::{Parsed, Source, decode};
use crate::tool::failure::Result;
use crate::tool::files;

pub(crate) fn with_table<T>(file: &Path, read: impl FnOnce(&Table) -> Parsed<T>) -> Result<T> {
    let bytes = files::read(file)?;
    let source = Source { name: &file.display().to_string(), text: &decode(&bytes) };
    Ok(Table::parse(source.text).and_then(|table| read(&table)).map_err(|problem| source.error(problem))?)
}

/// Without a header they are `column1` and so on. Beside a header, a column with no name only numbers the rows.
pub(crate) fn column_names(table: &Table) -> Vec<String> {
    if table.header.iter().all(|cell| cell.text.is_empty()) {
        return (1..=table.width()).map(|number| format!("column{number}")).collect();
    }
    table.header.iter().filter(|cell| !cell.text.is_empty()).map(|cell| cell.text.to_string()).collect()
}

fn column(table: &Table, name: &str) -> Parsed<usize> {
    let by_number = column_names(table).iter().position(|known| known == name).filter(|_| table.header.is_empty());
    by_number.map_or_else(|| table.column(name), Ok)
}

/// Those columns of each row in turn.
pub(crate) fn numbers(table: &Table, names: &[String]) -> Parsed<Vec<f64>> {
    let columns = names.iter().map(|name| column(table, name)).collect::<Parsed<Vec<_>>>()?;
    let number = |cell: &Cell| match table.number(cell)? {
        number if number.abs() <= 1e30 => Ok(number),
        _ => Err(cell.span.problem("this number is larger than the limit of 1e30")),
    };
    table.rows.iter().flat_map(|row| columns.iter().map(|&column| number(&row[column]))).collect()
}

/// Which columns a network reads and predicts.
pub(crate) struct Columns {
    pub inputs: Vec<String>,
    /// The names of columns, or with a `label` those of its classes.
    pub outputs: Vec<String>,
    /// The one column that names each row's class.
    pub label: Option<String>,
    pub kind: NetworkKind,
}

impl Columns {
    /// What is not asked for follows from the network that training starts from, if any, and then from the table.
    pub(crate) fn choose(
        table: &Table,
        [inputs, outputs]: [&[String]; 2],
        kind: Option<NetworkKind>,
        start: Option<&Network>,
    ) -> Parsed<Self> {
        let (all, named) = (column_names(table), start.filter(|start| start.is_named()));
        let kind = start.map(Network::kind).or(kind);
        let outputs = match named.map(Network::outputs) {
            _ if !outputs.is_empty() => outputs.to_vec(),
            Some(known) if kind != Some(NetworkKind::Classes) || column(table, &known[0]).is_ok() => known.to_vec(),
            _ => all[all.len() - 1..].to_vec(),
        };
        let predicted = outputs.iter().map(|name| column(table, name)).collect::<Parsed<Vec<_>>>()?;
        let inputs = match named {
            _ if !inputs.is_empty() => inputs.to_vec(),
            Some(named) => named.inputs().to_vec(),
            None => {
                all.into_iter().filter(|name| !column(table, name).is_ok_and(|it| predicted.contains(&it))).collect()
            }
        };
        let cells = table.rows.iter().map(|row| &row[predicted[0]]);
        let is_words = 2 * cells.clone().filter(|cell| cell.is_number()).count() < table.rows.len();
        if predicted.len() == 1 && kind.map_or(is_words, |kind| kind == NetworkKind::Classes) {
            let found: BTreeSet<_> =
                cells.filter(|cell| !cell.text.is_empty()).map(|cell| cell.text.to_string()).collect();
            let classes = named.map_or(found.into_iter().collect(), |named| named.outputs().to_vec());
            return Ok(Self {
                inputs,
                outputs: classes,
                label: outputs.into_iter().next(),
                kind: NetworkKind::Classes,
            });
        }
        let targets = numbers(table, &outputs)?;
        let kind = kind.unwrap_or(if targets.iter().any(|&target| target != 0.0 && target != 1.0) {
            NetworkKind::Numbers
        } else if outputs.len() > 1 && targets.chunks(outputs.len()).all(|row| row.iter().sum::<f64>() == 1.0) {
            NetworkKind::Classes
        } else {
            NetworkKind::Flags
        });
        Ok(Self { inputs, outputs, label: None, kind })
    }

    /// Each row's inputs, and then its outputs.
    pub(crate) fn samples(&self, table: &Table, network: &Network) -> Parsed<Vec<Vec<f32>>> {
        let label = self.label.as_ref().map(|label| column(table, label)).transpose()?;
        let names = [&self.inputs[..], if label.is_none() { &self.outputs } else { &[] }].concat();
        let sample = |(numbers, row): (&[f64], &Vec<Cell>)| {
            let mut sample: Vec<f32> = numbers.iter().map(|&number| number as f32).collect();
            if let Some(Cell { text, span }) = label.map(|label| &row[label]) {
                if !self.outputs.iter().any(|class| class == text) {
                    return Err(span.unknown("class", text, self.outputs.iter().map(String::as_str)));
                }
                sample.extend(self.outputs.iter().map(|class| f32::from(class == text)));
            }
            let checked = network.check_targets(&sample[self.inputs.len()..]);
            checked.map(|()| sample).map_err(|error| row[0].span.problem(error.to_string()))
        };
        numbers(table, &names)?.chunks(names.len()).zip(&table.rows).map(sample).collect()
    }
}
