//! A brain file that has been read, and how it names the files that it imports.

use crate::decision::{NameId, reasoners};
use crate::error::{Error, Result};
use crate::text::kdl::{self, Entry, Node};
use crate::text::{Fields, Parsed, Problem, Source, Span, decode, line_ends};

/// Its spans count from `base`, so that a span alone says which file it is in.
pub(super) struct File {
    pub name: String,
    pub id: NameId,
    pub base: usize,
    pub nodes: Vec<Node>,
    /// Where each line but the first starts, and then where the text ends.
    pub line_starts: Vec<usize>,
    /// A precompiled file has none.
    pub text: Option<String>,
}

impl File {
    pub(super) fn read(name: &str, bytes: &[u8], id: NameId, base: usize) -> Result<Self> {
        if let Some(contents) = reasoners::files::as_node(name, bytes)? {
            let mut nodes = vec![contents];
            shift(&mut nodes, base);
            return Ok(Self { name: name.into(), id, base, nodes, line_starts: vec![1], text: None });
        }
        let source = Source { name, text: &decode(bytes) };
        let mut nodes = kdl::parse(source.text).map_err(|problem| source.error(problem))?;
        if nodes.is_empty() {
            let problem = Span::default().problem("there is no brain in this file");
            return Err(source.error(problem.remedy("write `brain name { ... }`")));
        }
        shift(&mut nodes, base);
        let line_starts = line_ends(source.text).chain([source.text.len()]).map(|end| end + 1).collect();
        Ok(Self { name: source.name.into(), id, base, nodes, line_starts, text: Some(source.text.into()) })
    }

    pub(super) fn end(&self) -> usize {
        self.base + self.line_starts.last().copied().unwrap_or(0)
    }

    pub(super) fn line_of(&self, offset: usize) -> usize {
        1 + self.line_starts.partition_point(|&start| self.base + start <= offset)
    }

    pub(super) fn error(&self, problem: Problem) -> Error {
        let line = self.line_of(problem.start());
        match &self.text {
            Some(text) => Source { name: &self.name, text }.error(problem.counted_from(self.base)),
            None => problem.at_line(&self.name, line),
        }
    }

    /// The name of each file that it imports, and where it says so.
    pub(super) fn imports(&self) -> Parsed<Vec<(String, Span)>> {
        let import = |node| {
            let mut fields = Fields::of(node);
            let entry = fields.argument("the name of a file")?;
            fields.finish_leaf()?;
            Ok((beside(&self.name, entry.text()?), entry.span))
        };
        let named = self.nodes.iter().filter_map(reasoners::files::named_by);
        let named = named.map(|entry| Ok((beside(&self.name, entry.text()?), entry.span)));
        self.nodes.iter().filter(|node| node.name == "import").map(import).chain(named).collect()
    }
}

fn shift(nodes: &mut [Node], base: usize) {
    let shifted = |span: Span| Span::new(span.start + base, span.end + base);
    for node in nodes {
        node.span = shifted(node.span);
        for Entry { key_start, span, .. } in &mut node.entries {
            (*key_start, *span) = (*key_start + base, shifted(*span));
        }
        shift(&mut node.children, base);
    }
}

/// One spelling for each path: `/` between its parts, and no `.` or needless `..`.
pub(super) fn normalised(path: &str) -> String {
    let mut parts: Vec<&str> = Vec::new();
    for part in path.split(['/', '\\']).filter(|&part| part != ".") {
        match (part, parts.last()) {
            ("..", Some(&last)) if last != ".." && !last.is_empty() => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

pub(super) fn beside(importer: &str, path: &str) -> String {
    let folder = importer.rfind(['/', '\\']).filter(|_| !path.starts_with('/')).map_or("", |end| &importer[..=end]);
    normalised(&format!("{folder}{path}"))
}
