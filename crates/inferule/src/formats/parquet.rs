//! Writes a table as Parquet, a group of rows at a time.

use std::io::{self, Write};
use std::sync::Arc;

use parquet::basic::{Compression, LogicalType, Repetition, Type as Physical};
use parquet::data_type::{ByteArray, ByteArrayType, DataType, DoubleType, Int64Type};
use parquet::errors::Result;
use parquet::file::properties::WriterProperties;
use parquet::file::writer::{SerializedColumnWriter, SerializedFileWriter};
use parquet::schema::types::Type;

use super::Cell;

const GROUP_ROWS: usize = 1 << 16;

pub(super) struct ParquetWriter<W: Write + Send> {
    names: Vec<String>,
    /// The cells not yet written, by column.
    columns: Vec<Vec<Cell<'static>>>,
    /// Until the first group shows the columns' types, there is only the output.
    output: Option<W>,
    file: Option<SerializedFileWriter<W>>,
}

impl<W: Write + Send> ParquetWriter<W> {
    pub fn new(output: W, names: Vec<String>) -> Self {
        ParquetWriter {
            columns: vec![Vec::new(); names.len()],
            names,
            output: Some(output),
            file: None,
        }
    }

    pub fn row<'a>(&mut self, cells: impl Iterator<Item = Cell<'a>>) -> io::Result<()> {
        self.columns
            .iter_mut()
            .zip(cells)
            .for_each(|(column, cell)| column.push(cell.into_owned()));
        if self.columns[0].len() == GROUP_ROWS {
            self.write_group()?;
        }
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.write_group()?;
        self.file.map_or(Ok(()), |file| file.into_inner()?.flush())
    }

    fn write_group(&mut self) -> Result<()> {
        if let Some(output) = self.output.take() {
            let fields = self
                .names
                .iter()
                .zip(&self.columns)
                .map(|(name, cells)| field(name, cells))
                .collect::<Result<_>>()?;
            let schema = Type::group_type_builder("table").with_fields(fields).build()?;
            let properties =
                WriterProperties::builder().set_compression(Compression::SNAPPY).build();
            self.file =
                Some(SerializedFileWriter::new(output, Arc::new(schema), Arc::new(properties))?);
        }
        let Some(file) = self.file.as_mut().filter(|_| !self.columns[0].is_empty()) else {
            return Ok(());
        };
        let types = Vec::from_iter(
            file.schema_descr().columns().iter().map(|column| column.physical_type()),
        );
        let mut group = file.next_row_group()?;
        for (cells, physical) in self.columns.iter_mut().zip(types) {
            let Some(column) = group.next_column()? else { break };
            let cells = cells.drain(..);
            match physical {
                Physical::DOUBLE => write::<DoubleType>(
                    column,
                    cells.map(
                        |cell| if let Cell::Number(number) = cell { Some(number) } else { None },
                    ),
                ),
                Physical::INT64 => write::<Int64Type>(
                    column,
                    cells.map(|cell| {
                        if let Cell::Count(count) = cell { Some(count as i64) } else { None }
                    }),
                ),
                _ => write::<ByteArrayType>(
                    column,
                    cells.map(|cell| {
                        (cell != Cell::Empty).then(|| ByteArray::from(cell.into_text().as_ref()))
                    }),
                ),
            }?;
        }
        group.close().map(drop)
    }
}

/// A column takes the type of its first value. One with none holds scores if its name says so.
fn field(name: &str, cells: &[Cell]) -> Result<Arc<Type>> {
    let (physical, logical) = match cells.iter().find(|&cell| *cell != Cell::Empty) {
        Some(Cell::Number(_)) => (Physical::DOUBLE, None),
        None if name == "score" => (Physical::DOUBLE, None),
        Some(Cell::Count(_)) if !cells.iter().any(|cell| matches!(cell, Cell::Text(_))) => {
            (Physical::INT64, None)
        }
        _ => (Physical::BYTE_ARRAY, Some(LogicalType::String)),
    };
    Type::primitive_type_builder(name, physical)
        .with_logical_type(logical)
        .with_repetition(Repetition::OPTIONAL)
        .build()
        .map(Arc::new)
}

fn write<T: DataType>(
    mut column: SerializedColumnWriter,
    values: impl Iterator<Item = Option<T::T>>,
) -> Result<()> {
    let mut levels = Vec::new();
    let present: Vec<T::T> =
        values.inspect(|value| levels.push(i16::from(value.is_some()))).flatten().collect();
    column.typed::<T>().write_batch(&present, Some(&levels), None)?;
    column.close()
}
