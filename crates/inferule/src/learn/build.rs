//! Runs the stages of learning, and writes each one's sections while the next is computed.

use std::io::{self, Write};
use std::path::Path;

use inferule_english::Predicate;

use super::Recipe;
use super::collect::{Collected, Collection};
use super::facts::Facts;
use super::graph::Edges;
use super::normalise::Normalised;
use super::semantic::semantic_edges;
use super::svd;
use super::vocabulary::{Vocabulary, scaled_cut_off};
use crate::model::vectors::{is_zero, stride};
use crate::model::{Summary, WordId, sections};
use crate::packed::Strings;
use crate::storage::Writer;
use crate::{Error, Progress, Result};

pub(super) fn write_model<W: Write + Send>(
    collection: Collection,
    recipe: Recipe,
    output: W,
    path: &Path,
    progress: &dyn Progress,
) -> Result<W> {
    let mut file = Writer::new(output).map_err(Error::io(path))?;

    progress.start("Normalising", None);
    let collected = collection.finish()?;
    let normalised = Normalised::new(&collected, recipe.settings.spelling(), &recipe.aliases);
    let Collected { sources, arguments, predicates: wordings, batches } = collected;

    progress.start("Counting", None);
    let Facts { statements, argument_pairs, occurrences, distinct, mentions } =
        Facts::new(batches, &normalised);
    let Recipe { settings, related, aliases, pretrained } = recipe;
    let cut_offs = [settings.min_predicate, settings.min_argument]
        .map(|set| set.unwrap_or(scaled_cut_off(distinct)));
    let write_facts = || {
        let statements = statements;
        file.strings(&sections::ARGUMENT_WORDINGS, &arguments)?;
        file.strings(&sections::PREDICATE_WORDINGS, &wordings)?;
        file.strings(&sections::FORMS, &normalised.predicates.forms)?;
        file.lists(&sections::STATEMENTS, &statements)?;
        file.lists(&sections::ARGUMENT_PAIRS, &argument_pairs)?;
        file.strings(&sections::ALIASES, &aliases.0.keys().collect())?;
        file.strings(&sections::ALIAS_TARGETS, &aliases.0.values().collect())?;
        file.flush()
    };
    let count = || {
        let vocabulary = Vocabulary::new(&occurrences, &normalised, cut_offs);
        (Edges::new(occurrences, &normalised, &vocabulary), vocabulary)
    };
    let (written, (edges, vocabulary)) = rayon::join(write_facts, count);
    written.map_err(Error::io(path))?;

    progress.start("Learning vectors", None);
    let words: Strings = vocabulary.words.strings(&normalised.arguments.spellings).collect();
    let mut related = Vec::from_iter(related);
    let write_graph = || -> io::Result<u64> {
        let forms = vocabulary.predicates.strings(&normalised.predicates.forms);
        let predicates: Vec<Predicate> = forms.map(Predicate::from_normal_form).collect();
        let semantic = semantic_edges(&predicates, &mut related, !settings.no_wordnet);
        file.array(&sections::FORM_NODES, &vocabulary.form_nodes(&normalised))?;
        file.array(&sections::PREDICATE_FORMS, &vocabulary.predicates.items)?;
        file.strings(&sections::PREDICATE_LABELS, &vocabulary.labels(&normalised, &wordings))?;
        file.array(&sections::PREDICATE_FACTS, &vocabulary.predicates.counts)?;
        file.strings(&sections::WORDS, &words)?;
        file.array(&sections::WORD_FACTS, &vocabulary.words.counts)?;
        file.array(
            &sections::WORD_ORDER,
            &Vec::from_iter(vocabulary.words.ranks_in_order().map(WordId)),
        )?;
        file.lists(&sections::NODE_EDGES, &edges.by_node)?;
        file.array(&sections::NODE_WEIGHTS, &edges.node_weights())?;
        file.lists(&sections::WORD_EDGES, &edges.by_word)?;
        file.array(&sections::WORD_WEIGHTS, &edges.word_weights())?;
        file.lists(&sections::SEMANTIC_EDGES, &semantic)?;
        file.flush()?;
        Ok(semantic.items.len().div_ceil(2) as u64)
    };
    let (semantic_edges, vectors) = rayon::join(write_graph, || match &pretrained {
        Some(pretrained) => pretrained.vectors_for(&words),
        None => Ok(svd::word_vectors(&edges)),
    });
    let vectors = vectors?;

    let dimensions =
        pretrained.as_ref().map_or(svd::DIMENSIONS, |pretrained| pretrained.dimensions);
    let summary = Summary {
        normaliser_version: inferule_english::NORMALISER_VERSION,
        settings,
        min_predicate: cut_offs[0],
        min_argument: cut_offs[1],
        mentions,
        facts: distinct,
        predicates: vocabulary.predicates.items.len() as u64,
        rare_predicates: vocabulary.predicates.dropped,
        arguments: words.len() as u64,
        rare_arguments: vocabulary.words.dropped,
        pmi_edges: edges.by_node.items.len() as u64,
        chance_edges: edges.dropped,
        semantic_edges: semantic_edges.map_err(Error::io(path))?,
        dimensions: dimensions as u64,
        pretrained_vectors: pretrained.as_ref().map(|pretrained| pretrained.origin.clone()),
        arguments_without_vector: vectors
            .chunks(stride(dimensions))
            .filter(|vector| is_zero(vector))
            .count() as u64,
    };
    let pretrained = pretrained.unwrap_or_default();
    let finish = || {
        file.array(&sections::WORD_VECTORS, &vectors)?;
        file.strings(&sections::PRETRAINED_WORDS, &pretrained.words)?;
        file.array(&sections::PRETRAINED_VECTORS, &pretrained.vectors)?;
        file.array(&sections::SOURCES, &serde_json::to_vec(&sources)?)?;
        file.array(&sections::RELATED_PAIRS, &serde_json::to_vec(&related)?)?;
        file.array(&sections::SUMMARY, &serde_json::to_vec(&summary)?)?;
        file.finish()
    };
    finish().map_err(Error::io(path))
}
