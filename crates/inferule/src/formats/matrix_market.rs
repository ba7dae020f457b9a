//! Writes a sparse matrix in Matrix Market's coordinate format.

use std::io::{self, Write};

/// Writes a symmetric matrix of `size` rows, from its `count` entries on one side of the diagonal.
/// Rows and columns are counted from 0 here, and from 1 in the file.
pub(crate) fn write_symmetric_matrix(
    output: &mut impl Write,
    comment: &str,
    size: usize,
    count: usize,
    mut entries: impl Iterator<Item = (usize, usize, f32)>,
) -> io::Result<()> {
    writeln!(output, "%%MatrixMarket matrix coordinate real symmetric")?;
    writeln!(output, "% {comment}")?;
    writeln!(output, "{size} {size} {count}")?;
    // The format wants the lower triangle.
    entries
        .try_for_each(|(a, b, value)| writeln!(output, "{} {} {value}", a.max(b) + 1, a.min(b) + 1))
}
