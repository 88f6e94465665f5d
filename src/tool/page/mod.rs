//! The self-contained page that shows a level in 3D and replays a scenario on it.
//!
//! The [`level`] and the [`replay`] become JSON, whose shape `js/data.js` describes. It is embedded in `page.html`
//! with the style sheet and the modules in `js/`. An import map names each module by a data URL, so they stay ordinary
//! modules and no bundler is needed. `tests/lint-page` lints and type-checks them.

mod level;
mod replay;

use std::io::{self, Write};
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use glam::DVec3;
use serde_json::{Map, Value, json};

pub(crate) use self::replay::Replay;
use super::console::counted;
use super::export::Floor;
use crate::pathdata::PathData;

macro_rules! modules {
    ($($name:literal),*) => { [$((concat!("wits/", $name, ".js"), include_str!(concat!("js/", $name, ".js")))),*] };
}

const MODULES: &[(&str, &str)] = &modules![
    "camera",
    "cut",
    "data",
    "dom",
    "geometry",
    "labels",
    "main",
    "panel",
    "renderer",
    "replay",
    "senses",
    "shaders",
    "shadows",
    "shapes",
    "timeline",
    "triangles",
    "vectors"
];

pub(crate) struct Page {
    /// Positions are written relative to this, as the page draws in single precision.
    origin: DVec3,
    data: Value,
}

impl Page {
    /// The level alone, titled by the name of `file`.
    pub(crate) fn new(file: &Path, data: &PathData, floor: &Floor) -> Self {
        let (origin, level) = level::describe(data, floor);
        let islands = floor.polygons.iter().map(|polygon| polygon.island + 1).max().unwrap_or(0);
        let facts = format!("{}, {}", counted(floor.polygons.len(), "polygon"), counted(islands, "island"));
        let title = file.file_name().unwrap_or_default().to_string_lossy();
        Self { origin, data: json!({"title": title, "facts": facts, "level": level, "replay": null}) }
    }

    pub(crate) fn write(&self, file: &mut dyn Write) -> io::Result<()> {
        let (before, after) = include_str!("page.html").split_once("<!--assets-->").unwrap_or_default();
        let as_url = |&(name, source): &(&str, &str)| {
            (name.to_owned(), format!("data:text/javascript;charset=utf-8;base64,{}", STANDARD.encode(source)).into())
        };
        let import_map = json!({"imports": MODULES.iter().map(as_url).collect::<Map<_, _>>()});
        // With no `<` in it, no name can end the script element or open a comment.
        let data = self.data.to_string().replace('<', "\\u003c");
        writeln!(file, "{before}<style>\n{}</style>", include_str!("page.css"))?;
        writeln!(file, r#"<script type="application/json" id="data">{data}</script>"#)?;
        writeln!(file, r#"<script type="importmap">{import_map}</script>"#)?;
        write!(file, r#"<script type="module">import "wits/main.js";</script>{after}"#)
    }
}

/// Little-endian 32-bit floats, in base64.
fn pack(numbers: impl IntoIterator<Item = f64>) -> String {
    STANDARD.encode(numbers.into_iter().flat_map(|number| (number as f32).to_le_bytes()).collect::<Vec<_>>())
}
