//! The predicate graph and the word vectors, for other tools.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::walk::Place;
use crate::formats::word_vectors::write_vector;
use crate::formats::{OutputFile, write_symmetric_matrix};
use crate::methods::WalkOptions;
use crate::model::Slot;
use crate::model::vectors::{dequantise, is_zero};
use crate::{Error, Model, Result};

/// Where the names of a graph's nodes go: `graph.nodes.txt` for `graph.mtx`.
pub fn names_path(matrix: &Path) -> PathBuf {
    matrix.with_extension("nodes.txt")
}

/// Writes the graph's symmetric matrix of weights as Matrix Market, and beside it the nodes' names,
/// one to a line. Each predicate comes first, followed by its swapped twin; then each word, in slot
/// X and in slot Y. A semantic edge weighs `alpha`.
pub fn export_graph(model: &Model, path: &Path, alpha: f32) -> Result<()> {
    WalkOptions { alpha, ..WalkOptions::default() }.check()?;
    let graph = model.graph()?;
    let nodes = graph.node_count();
    let words: Vec<_> = graph.words().map(|word| graph.predicates(word)).collect::<Result<_>>()?;

    let mut semantic = Vec::new();
    for node in graph.nodes().filter(|_| alpha > 0.0) {
        let later = graph.related(node)?.filter(|&other| other > node);
        semantic.extend(later.map(|other| (node.index(), other.index(), alpha)));
    }
    let count = semantic.len() + 2 * graph.edge_count();
    let weighted = words.iter().enumerate().flat_map(|(word, edges)| {
        Slot::BOTH.into_iter().flat_map(move |slot| {
            edges.iter().map(move |edge| {
                (nodes + 2 * word + slot as usize, edge.node.facing(slot).index(), edge.weight)
            })
        })
    });
    let mut matrix = OutputFile::create(path)?;
    let comment =
        format!("inferule predicate graph: {nodes} predicates, then {} features", 2 * words.len());
    write_symmetric_matrix(
        &mut matrix,
        &comment,
        nodes + 2 * words.len(),
        count,
        semantic.into_iter().chain(weighted),
    )
    .map_err(Error::io(path))?;

    let names_path = names_path(path);
    let mut names = OutputFile::create(&names_path)?;
    let features = graph.words().flat_map(|word| Slot::BOTH.map(|slot| Place::Feature(slot, word)));
    for place in graph.nodes().map(Place::Predicate).chain(features) {
        writeln!(names, "{}", place.name(model)?.replace(char::is_control, " "))
            .map_err(Error::io(&names_path))?;
    }
    matrix.commit()?;
    names.commit()
}

/// Writes the unit vectors of the graph's words as GloVe text, with `_` for a space in a word.
pub fn export_vectors(model: &Model, path: &Path) -> Result<()> {
    let (vectors, dimensions) = (model.vectors()?, model.summary().dimensions as usize);
    let mut file = OutputFile::create(path)?;
    for word in model.graph()?.words() {
        let vector = &vectors.of(word)?[..dimensions];
        if !is_zero(vector) {
            write_vector(&mut file, model.word(word)?, dequantise(vector))
                .map_err(Error::io(path))?;
        }
    }
    file.commit()
}
