//! A field as text: a table, CSV or JSON.

use std::{
    collections::BTreeMap,
    fmt::Display,
    io::{self, Write},
};

use fear_solvers::{Fear, Rule, Unit};
use maze_model::{AnyMap, Map, Room, Wide};

use crate::engine::Field;

/// A field with the size of its maze, ready to print.
pub(super) struct Sheet<'a> {
    pub(super) field: Field<'a>,
    /// For a field towards goals, where the walker can stand. Elsewhere, such as in a solid tile, that
    /// field has fears too, since a walk can leave there. They are not shown.
    pub(super) ground: Option<Wide<'a, AnyMap, Rule>>,
    pub(super) last: Room,
    pub(super) unit: Unit,
    pub(super) has_sources: bool,
}

impl Sheet<'_> {
    #[inline]
    pub(super) fn fear(&self, room: Room) -> Option<Fear> {
        self.field.fear(room).filter(|_| self.is_shown(room))
    }

    pub(super) fn source(&self, room: Room) -> Option<Room> {
        self.field.source(room).filter(|_| self.is_shown(room))
    }

    #[inline]
    fn is_shown(&self, room: Room) -> bool {
        self.ground.as_ref().is_none_or(|ground| ground.check_fit(room).is_ok())
    }

    fn counts(&self) -> BTreeMap<Fear, usize> {
        let Some(ground) = &self.ground else { return self.field.counts() };
        let mut counts = BTreeMap::new();
        for fear in ground.rooms().filter_map(|room| self.fear(room)) {
            *counts.entry(fear).or_default() += 1;
        }
        counts
    }

    fn rows(&self) -> impl Iterator<Item = (u32, Vec<Option<Fear>>)> {
        let fears = |row| (0..=self.last.col).map(|col| self.fear(Room::new(row, col))).collect();
        (0..=self.last.row).map(move |row| (row, fears(row)))
    }

    fn sources(&self, row: u32) -> impl Iterator<Item = Option<Room>> {
        (0..=self.last.col).map(move |col| self.source(Room::new(row, col)))
    }

    fn text(&self, fear: Option<Fear>, unreached: &str) -> String {
        fear.map_or_else(|| unreached.to_owned(), |fear| self.unit.display(fear).to_string())
    }

    /// The characters in the widest fear, -1 included.
    pub(super) fn width(&self) -> usize {
        let fears = self.rows().flat_map(|(_, fears)| fears);
        // Among whole numbers the highest is the widest, which spares writing them all out.
        let widest = match self.unit {
            Unit::ONE => Some(self.text(fears.flatten().max(), "").len()),
            _ => fears.map(|fear| self.text(fear, "").len()).max(),
        };
        widest.unwrap_or(0).max(2)
    }

    pub(super) fn write_table(&self, out: &mut dyn Write) -> io::Result<()> {
        let fear = |room: Room| self.fear(room).map(|fear| self.unit.display(fear));
        self.write_cells(out, self.width(), fear)
    }

    pub(super) fn write_source_table(&self, out: &mut dyn Write) -> io::Result<()> {
        let source = |room: Room| self.source(room).map(|source| source.to_string());
        self.write_cells(out, self.last.to_string().len(), source)
    }

    /// A table with the rows' and the columns' numbers, whose cells have at most `widest` characters.
    fn write_cells<T: Display>(
        &self,
        out: &mut dyn Write,
        widest: usize,
        cell: impl Fn(Room) -> Option<T>,
    ) -> io::Result<()> {
        let label = self.last.row.to_string().len();
        let width = widest.max(self.last.col.to_string().len()) + 1;
        write!(out, "{:label$} |", "")?;
        (0..=self.last.col).try_for_each(|col| write!(out, "{col:width$}"))?;
        writeln!(out, "\n{:-<label$}-+{}", "", "-".repeat(width * (self.last.col as usize + 1)))?;
        for row in 0..=self.last.row {
            write!(out, "{row:label$} |")?;
            for col in 0..=self.last.col {
                match cell(Room::new(row, col)) {
                    Some(cell) => write!(out, "{cell:>width$}")?,
                    None => write!(out, "{:>width$}", ".")?,
                }
            }
            writeln!(out)?;
        }
        Ok(())
    }

    pub(super) fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(
            out,
            "row,col,fear{}",
            if self.has_sources { ",source_row,source_col" } else { "" }
        )?;
        for (row, fears) in self.rows() {
            for (col, fear) in (0..).zip(fears) {
                write!(out, "{row},{col},{}", self.text(fear, ""))?;
                match self.has_sources.then(|| self.source(Room::new(row, col))) {
                    Some(Some(source)) => writeln!(out, ",{source}")?,
                    Some(None) => writeln!(out, ",,")?,
                    None => writeln!(out)?,
                }
            }
        }
        Ok(())
    }

    pub(super) fn write_counts(
        &self,
        out: &mut dyn Write,
        gap: &str,
        width: usize,
    ) -> io::Result<()> {
        writeln!(out, "{:>width$}{gap}{:>width$}", "fear", "rooms")?;
        self.counts().iter().try_for_each(|(fear, rooms)| {
            writeln!(out, "{:width$}{gap}{rooms:width$}", self.unit.display(*fear))
        })
    }

    pub(super) fn write_json(&self, out: &mut dyn Write, only_counts: bool) -> io::Result<()> {
        write!(out, r#"{{"rows":{},"cols":{}"#, self.last.row + 1, self.last.col + 1)?;
        if !only_counts {
            let row = |(_, fears): (u32, Vec<Option<Fear>>)| {
                let texts = Vec::from_iter(fears.into_iter().map(|fear| self.text(fear, "null")));
                format!("[{}]", texts.join(","))
            };
            write_json_array(out, "fears", self.rows().map(row))?;
        }
        if self.has_sources {
            let text = |source: Option<Room>| match source {
                Some(Room { row, col }) => format!(r#"{{"row":{row},"col":{col}}}"#),
                None => "null".into(),
            };
            let row =
                |row: u32| format!("[{}]", Vec::from_iter(self.sources(row).map(text)).join(","));
            write_json_array(out, "sources", (0..=self.last.row).map(row))?;
        }
        let counts = self.counts().into_iter().map(|(fear, rooms)| {
            format!(r#"{{"fear":{},"rooms":{rooms}}}"#, self.unit.display(fear))
        });
        write_json_array(out, "counts", counts)?;
        writeln!(out, "}}")
    }
}

/// An item at a time, since the whole may be far larger than the field.
fn write_json_array(
    out: &mut dyn Write,
    key: &str,
    items: impl Iterator<Item = impl Display>,
) -> io::Result<()> {
    write!(out, r#","{key}":["#)?;
    for (index, item) in items.enumerate() {
        write!(out, "{}{item}", if index == 0 { "" } else { "," })?;
    }
    write!(out, "]")
}
