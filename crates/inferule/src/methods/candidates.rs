//! The predicates that are worth scoring against a given one.
//!
//! A divergence or a verifier judges a pair well but cannot search. Left to choose among all
//! predicates, a divergence prefers rare WordNet hyponyms, whose walks drain into the premise in any
//! context. So the candidates are the predicates with the most similar arguments.

use super::best::Best;
use super::neighbours::{Given, Search, Sums};
use super::{Context, Measure, Method};
use crate::model::{Node, Slot};
use crate::{Model, Progress, Result};

/// In a context, a candidate under this share of the best one's similarity is of another sense.
const SAME_SENSE: f64 = 0.1;

/// Proposes candidates for one method in one context. Threads share it.
pub(crate) struct Candidates<'m> {
    model: &'m Model,
    search: Search<'m>,
    method: Method,
    selects_sense: bool,
}

impl<'m> Candidates<'m> {
    pub fn new(model: &'m Model, method: Method, given: Given, context: &Context) -> Result<Self> {
        let measure =
            if method == Method::Binc { Measure::BalancedInclusion } else { Measure::Lin };
        let selects_sense = context.selects_sense();
        // A context leaves few features standing, so a rare predicate can come first by luck.
        let few_facts =
            if selects_sense { (model.summary().facts as f32).sqrt() / 30.0 } else { 0.0 };
        Ok(Candidates {
            model,
            search: Search::new(model, measure, given, context, few_facts)?,
            method,
            selects_sense,
        })
    }

    pub fn sums(&self) -> Sums {
        self.search.sums()
    }

    /// Whether a candidate's similarity is already the method's score for it.
    pub fn are_scored(&self) -> bool {
        matches!(self.method, Method::Dirt | Method::Binc | Method::DirtCs) && !self.selects_sense
    }

    /// Every predicate's candidates at once, where those are its rules and that is quicker.
    pub fn of_all(&self, wanted: usize, progress: &dyn Progress) -> Result<Option<Vec<Best>>> {
        if self.are_scored() { self.search.nearest_of_all(wanted, progress) } else { Ok(None) }
    }

    /// About `wanted` nodes and their similarities, the most promising first.
    pub fn of(&self, node: Node, wanted: usize, sums: &mut Sums) -> Result<Vec<(Node, f64)>> {
        if self.are_scored() {
            return self.search.nearest(node, wanted, sums);
        }
        let nearest = self.search.nearest(node, wanted.saturating_add(wanted / 4), sums)?;
        let least = nearest
            .first()
            .filter(|_| self.selects_sense)
            .map_or(0.0, |&(_, best)| SAME_SENSE * best);
        // A predicate and its denial take the same arguments, but seldom imply each other.
        let is_negated = self.model.form(node.predicate())?.is_negated();
        let mut chosen = Vec::new();
        for (other, similarity) in nearest.into_iter().filter(|&(_, similarity)| similarity > least)
        {
            if chosen.len() < wanted
                && (self.method.is_learned()
                    || self.model.form(other.predicate())?.is_negated() == is_negated)
            {
                chosen.push((other, similarity));
            }
        }

        let (mut more, room) = match self.method {
            method if method.is_learned() => (self.by_wording(node)?, usize::MAX),
            method if method.is_walk() && chosen.len() < wanted => {
                (self.by_walking(node, &chosen)?, wanted - chosen.len())
            }
            _ => return Ok(chosen),
        };
        more.sort_unstable();
        more.dedup();
        more.retain(|&other| other != node && chosen.iter().all(|&(chosen, _)| chosen != other));
        chosen.extend(more.into_iter().take(room).map(|other| (other, 0.0)));
        Ok(chosen)
    }

    /// What a judge can weigh even with no arguments in common: the predicate's WordNet relatives,
    /// and its simpler forms.
    fn by_wording(&self, node: Node) -> Result<Vec<Node>> {
        /// Relatives are in order of frequency, and a light verb has hundreds.
        const RELATIVES: usize = 30;
        let mut found = Vec::from_iter(self.model.graph()?.related(node)?.take(RELATIVES));
        for simpler in self.model.form(node.predicate())?.simplifications() {
            found.extend(
                self.model.find_node(&simpler)?.map(|other| other.swapped_if(node.is_swapped())),
            );
        }
        Ok(found)
    }

    /// What a walk reaches in a sparse corpus besides: the predicates related to a candidate, and seen
    /// with its arguments. The given predicate's own relatives are of all its senses, so they count
    /// only without a context.
    fn by_walking(&self, node: Node, candidates: &[(Node, f64)]) -> Result<Vec<Node>> {
        let graph = self.model.graph()?;
        let mut found = Vec::from_iter(graph.related(node)?.filter(|_| !self.selects_sense));
        for &(candidate, _) in candidates {
            for relative in graph.related(candidate)? {
                let shared = |slot| graph.shared_words(candidate, relative, slot);
                found.extend((shared(Slot::X)? > 0 && shared(Slot::Y)? > 0).then_some(relative));
            }
        }
        Ok(found)
    }
}
