//! The bytes of markup and of marks: each field in turn.

use glam::{DVec2, DVec3};

use super::*;
use crate::error::{Error, Result};
use crate::pathdata::bytes::{Reader, Writer};
use crate::pathdata::tile::require;
use crate::pathdata::{MAX_AREA_TYPE, MAX_DISTANCE, SpotKind, TileKey};

trait Stored: Sized {
    fn put(&self, writer: &mut Writer);
    fn get(reader: &mut Reader) -> Result<Self>;
}

macro_rules! numbers {
    ($($name:ident: $is_sound:expr;)*) => {$(
        impl Stored for $name {
            fn put(&self, writer: &mut Writer) {
                writer.$name(*self);
            }

            fn get(reader: &mut Reader) -> Result<Self> {
                let number = reader.$name()?;
                require($is_sound(number), "a number in the markup is out of range").map(|()| number)
            }
        }
    )*};
}

numbers! {
    u8: |_| true;
    u16: |_| true;
    u32: |_| true;
    u64: |_| true;
    f32: |size: f32| (0.0..=Link::MAX_COST).contains(&size);
    f64: |metres: f64| metres.abs() <= 4.0 * MAX_DISTANCE;
}

macro_rules! records {
    ($($name:ident { $($field:ident)* $(; $rest:expr)? })*) => {$(
        impl Stored for $name {
            fn put(&self, writer: &mut Writer) {
                $(self.$field.put(writer);)*
            }

            fn get(reader: &mut Reader) -> Result<Self> {
                Ok(Self { $($field: Stored::get(reader)?,)* $(..$rest)? })
            }
        }
    )*};
}

type SpotRule = Rule<SpotChange>;
type LinkRule = Rule<LinkChange>;

records! {
    DVec2 { x y }
    DVec3 { x y z }
    Markup { tag_names spots links areas routes spot_rules link_rules }
    PlacedSpot { spot moved }
    Spot { kind position facing score width height range tags traits ways_out; Spot::default() }
    SpotMove { source rules_before keeps_facing keeps_score }
    PlacedLink { link tags source }
    MarkedArea { name tags ground prism }
    Prism { outline low high }
    MarkedRoute { name tags points is_loop }
    SpotRule { choice change }
    LinkRule { choice change }
    SpotChange { tags score }
    LinkChange { tags enabled cost keys user_data }
    Choice { kinds scope }
    Marks { landings areas edited_links; Marks::default() }
    Landing { anchor ground }
    Anchor { point reach is_aloft }
}

impl Stored for bool {
    fn put(&self, writer: &mut Writer) {
        writer.u8((*self).into());
    }

    fn get(reader: &mut Reader) -> Result<Self> {
        reader.flag()
    }
}

impl<T: Stored> Stored for Option<T> {
    fn put(&self, writer: &mut Writer) {
        self.is_some().put(writer);
        self.iter().for_each(|value| value.put(writer));
    }

    fn get(reader: &mut Reader) -> Result<Self> {
        reader.flag()?.then(|| T::get(reader)).transpose()
    }
}

impl<T: Stored> Stored for Vec<T> {
    fn put(&self, writer: &mut Writer) {
        writer.list(self, |writer, item| item.put(writer));
    }

    fn get(reader: &mut Reader) -> Result<Self> {
        // Nothing here takes eight times as much memory as it does bytes.
        reader.list(size_of::<T>().div_ceil(8), T::get)
    }
}

impl Stored for String {
    fn put(&self, writer: &mut Writer) {
        writer.list(self.as_bytes(), |writer, &byte| writer.u8(byte));
    }

    fn get(reader: &mut Reader) -> Result<Self> {
        Self::from_utf8(Vec::get(reader)?).map_err(|_| Error::bad_data("a name in the markup is not UTF-8"))
    }
}

impl Stored for SpotKind {
    fn put(&self, writer: &mut Writer) {
        writer.u8(*self as u8);
    }

    fn get(reader: &mut Reader) -> Result<Self> {
        Self::ALL.get(usize::from(reader.u8()?)).copied().ok_or_else(|| Error::bad_data("a spot is of an unknown kind"))
    }
}

impl Stored for Link {
    fn put(&self, writer: &mut Writer) {
        self.write(writer);
    }

    fn get(reader: &mut Reader) -> Result<Self> {
        Self::read(reader)
    }
}

impl Stored for Scope {
    fn put(&self, writer: &mut Writer) {
        match self {
            Self::Near { point, within } => {
                writer.u8(0);
                writer.point(*point);
                writer.f64(*within);
            }
            Self::Between { from, to, within, is_directed } => {
                writer.u8(1 + u8::from(*is_directed));
                writer.point(*from);
                writer.point(*to);
                writer.f64(*within);
            }
            Self::Inside(prism) => {
                writer.u8(3);
                prism.put(writer);
            }
        }
    }

    fn get(r: &mut Reader) -> Result<Self> {
        let scope = match r.u8()? {
            0 => Self::Near { point: DVec3::get(r)?, within: f64::get(r)? },
            sort @ (1 | 2) => {
                Self::Between { from: DVec3::get(r)?, to: DVec3::get(r)?, within: f64::get(r)?, is_directed: sort == 2 }
            }
            3 => Self::Inside(Prism::get(r)?),
            _ => return Err(Error::bad_data("a rule in the markup is of an unknown sort")),
        };
        let is_sound = match &scope {
            Self::Near { within, .. } | Self::Between { within, .. } => *within >= 0.0,
            Self::Inside(prism) => prism.outline.len() >= 3,
        };
        require(is_sound, "a rule in the markup has no extent").map(|()| scope)
    }
}

impl Markup {
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut writer = Writer::default();
        self.put(&mut writer);
        writer.0
    }

    pub(in crate::pathdata) fn read(reader: &mut Reader) -> Result<Self> {
        let markup = Self::get(reader)?;
        let is_sound = |area: &MarkedArea| {
            area.prism.outline.len() >= 3
                && area.ground.is_none_or(|ground| ground <= MAX_AREA_TYPE || ground == u8::MAX)
        };
        let changes = markup.spot_rules.iter().filter_map(|rule| rule.change?.score);
        let mut scores = markup.spots.iter().map(|placed| placed.spot.score).chain(changes);
        require(markup.tag_names.len() <= MAX_TAGS, "the markup has too many tags")?;
        require(scores.all(|score| score <= 1.0), "a score in the markup is out of range")?;
        require(markup.areas.iter().all(is_sound), "an area has too few corners, or an unknown type")?;
        require(markup.routes.iter().all(|route| route.points.len() >= 2), "a route has too few points")?;
        Ok(markup)
    }
}

impl Marks {
    pub(in crate::pathdata) fn write(&self, writer: &mut Writer) {
        self.put(writer);
    }

    pub(in crate::pathdata) fn read(reader: &mut Reader, key: TileKey) -> Result<Self> {
        Ok(Self { key, ..Self::get(reader)? })
    }
}
