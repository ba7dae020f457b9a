//! The edges between predicates: voice, WordNet's synonyms and hyponyms, and the user's own pairs.

use foldhash::{HashMap, HashSet};
use inferule_english::Predicate;
use inferule_english::lexicon::{PartOfSpeech, Word};
use rayon::prelude::*;

use crate::model::{Node, PredicateId, RelatedPair};
use crate::packed::Lists;

/// For each predicate, the nodes related to it, in order. Marks the user's pairs that it could use.
pub(super) fn semantic_edges(
    predicates: &[Predicate],
    user_pairs: &mut [RelatedPair],
    wordnet: bool,
) -> Lists<Node> {
    let nodes: HashMap<&str, Node> =
        (0..).zip(predicates).map(|(id, form)| (form.as_str(), PredicateId(id).node())).collect();
    let active = |predicate: &Predicate| Some(nodes.get(predicate.active()?.as_str())?.swapped());

    let mut pairs = if wordnet { wordnet_pairs(predicates) } else { Vec::new() };
    pairs.extend(
        predicates.iter().filter_map(|passive| Some((nodes[passive.as_str()], active(passive)?))),
    );
    for pair in user_pairs {
        let find = |form: &String| {
            nodes.get(form.as_str()).copied().or_else(|| active(&Predicate::from_normal_form(form)))
        };
        if let [Some(a), Some(b)] = pair.forms.each_ref().map(find) {
            pair.in_graph = true;
            pairs.push((a, b.swapped_if(pair.swapped)));
        }
    }

    let both_ways = pairs.into_iter().filter(|(a, b)| a != b).flat_map(|(a, b)| [(a, b), (b, a)]);
    let mut edges: Vec<_> =
        both_ways.map(|(from, to)| (from.predicate(), to.swapped_if(from.is_swapped()))).collect();
    edges.par_sort_unstable();
    edges.dedup();
    Lists::grouped(predicates.len(), || edges.iter().map(|&(from, to)| (from.index(), to)))
}

/// The predicates that differ only in a verb or noun that is the other's synonym or hyponym.
fn wordnet_pairs(predicates: &[Predicate]) -> Vec<(Node, Node)> {
    let mut sites: Vec<_> = predicates
        .par_iter()
        .enumerate()
        .flat_map_iter(|(id, form)| {
            form.sites().into_iter().map(move |site| (site, PredicateId(id as u32).node()))
        })
        .collect();
    sites.par_sort_unstable_by(|(a, _), (b, _)| (&a.frame, a.word).cmp(&(&b.frame, b.word)));

    let words: HashSet<(Word, PartOfSpeech)> =
        sites.iter().map(|(site, _)| (site.word, site.class)).collect();
    let relatives: HashMap<_, Vec<Word>> = words
        .par_iter()
        .map(|&(word, class)| {
            let mut relatives = word.synonyms_and_hyponyms(class);
            relatives.retain(|&relative| words.contains(&(relative, class)));
            ((word, class), relatives)
        })
        .collect();

    let pairs_in_frame = |frame: &[(inferule_english::Site, Node)]| {
        let mut pairs = Vec::new();
        for (site, node) in frame.iter().filter(|_| frame.len() > 1) {
            for &relative in &relatives[&(site.word, site.class)] {
                let from = frame.partition_point(|(other, _)| other.word < relative);
                let others = frame[from..].iter().take_while(|(other, _)| other.word == relative);
                pairs.extend(others.map(|&(_, other)| (*node, other)));
            }
        }
        pairs
    };
    sites.par_chunk_by(|(a, _), (b, _)| a.frame == b.frame).flat_map_iter(pairs_in_frame).collect()
}
