//! One value of a table, and how each format spells it.

use std::borrow::Cow;

use serde_json::Value;

/// One value of a row.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Cell<'a> {
    Text(Cow<'a, str>),
    Count(u64),
    Number(f64),
    /// An array in JSON, a line for each item in a table, and otherwise joined by semicolons.
    List(Vec<String>),
    /// Nothing is known: an empty field, or `null`.
    Empty,
}

impl<'a> From<&'a str> for Cell<'a> {
    fn from(text: &'a str) -> Self {
        Cell::Text(text.into())
    }
}

impl From<String> for Cell<'_> {
    fn from(text: String) -> Self {
        Cell::Text(text.into())
    }
}

impl From<u64> for Cell<'_> {
    fn from(count: u64) -> Self {
        Cell::Count(count)
    }
}

impl From<f64> for Cell<'_> {
    fn from(number: f64) -> Self {
        // Adding zero turns -0 into 0.
        Cell::Number(number + 0.0)
    }
}

impl<'a, T: Into<Cell<'a>>> From<Option<T>> for Cell<'a> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Cell::Empty, T::into)
    }
}

impl<'a> Cell<'a> {
    pub(super) fn into_owned(self) -> Cell<'static> {
        match self {
            Cell::Text(_) | Cell::List(_) => Cell::Text(self.into_text().into_owned().into()),
            Cell::Count(count) => Cell::Count(count),
            Cell::Number(number) => Cell::Number(number),
            Cell::Empty => Cell::Empty,
        }
    }

    pub(super) fn into_text(self) -> Cow<'a, str> {
        match self {
            Cell::Text(text) => text,
            Cell::Count(count) => count.to_string().into(),
            Cell::Number(number) => (number as f32).to_string().into(),
            Cell::List(items) => items.join("; ").into(),
            Cell::Empty => "".into(),
        }
    }

    pub(super) fn for_people(self) -> Cow<'a, str> {
        match self {
            Cell::Number(number) if number != 0.0 && number.abs() < 0.001 => {
                format!("{number:.2e}").into()
            }
            Cell::Number(number) => format!("{number:.4}").into(),
            other => other.into_text(),
        }
    }

    pub(super) fn for_spreadsheets(self) -> Cow<'a, str> {
        match self {
            Cell::Number(_) => self.into_text(),
            _ => match self.into_text() {
                text if is_formula(&text) => format!("'{text}").into(),
                text => text,
            },
        }
    }

    pub(super) fn into_json(self) -> Value {
        match self {
            Cell::Text(text) => text.into(),
            Cell::Count(count) => count.into(),
            number @ Cell::Number(_) => number.for_spreadsheets().parse::<f64>().ok().into(),
            Cell::List(items) => items.into(),
            Cell::Empty => Value::Null,
        }
    }
}

/// Whether a spreadsheet would run the text, once any guarding apostrophes were gone.
fn is_formula(text: &str) -> bool {
    let text = text.trim_start_matches('\'');
    text.len() > 1 && text.starts_with(['=', '+', '-', '@']) && text.parse::<f64>().is_err()
}

/// Undoes the apostrophe that keeps a spreadsheet from running a field.
#[inline]
pub(super) fn unguard(field: &str) -> &str {
    field.strip_prefix('\'').filter(|text| is_formula(text)).unwrap_or(field)
}
