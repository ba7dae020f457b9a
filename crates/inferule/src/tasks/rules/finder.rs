//! Ranks one predicate's candidates. `rules` asks this once, and `mine` for every predicate.

use std::sync::OnceLock;

use foldhash::HashSet;
use rayon::prelude::*;

use super::trials::{Candidate, Trials};
use super::{Rule, RulesOptions};
use crate::judges::fast::{Comparison, Fast, Reading, Setting};
use crate::judges::{Judge, Kind, Learned};
use crate::methods::best::Best;
use crate::methods::candidates::Candidates;
use crate::methods::neighbours::Sums;
use crate::methods::{Question, Scorer};
use crate::model::{Node, PredicateId};
use crate::tasks::Note;
use crate::{Error, Model, Pattern, Progress, Result};

pub(crate) struct Finder<'a> {
    judge: &'a Judge<'a>,
    options: &'a RulesOptions,
    setting: Setting<'a>,
    candidates: Candidates<'a>,
    /// For each predicate of the graph, once it is wanted: its reading, if it is worth a rule.
    readings: Vec<OnceLock<Option<Box<Reading<'a>>>>>,
}

/// The predicate that rules are wanted for.
pub(crate) struct Subject {
    pub pattern: Pattern,
    /// Its own node, or one that stands in for it.
    pub node: Node,
}

impl Subject {
    pub fn of(model: &Model, predicate: PredicateId) -> Result<Subject> {
        Ok(Subject { pattern: model.pattern(predicate.node())?, node: predicate.node() })
    }
}

impl<'a> Finder<'a> {
    pub fn new(
        judge: &'a Judge<'a>,
        options: &'a RulesOptions,
        notes: &mut Vec<Note>,
    ) -> Result<Self> {
        if options.min_score.is_some_and(f64::is_nan) {
            return Err(Error::Invalid("--min-score must be a number".to_owned()));
        }
        let (model, method) = (judge.model, judge.method());
        let setting = options.arguments.setting(model, method, notes)?;
        let readings = (0..model.summary().predicates)
            .filter(|_| method.is_learned())
            .map(|_| OnceLock::new())
            .collect();
        Ok(Finder {
            candidates: Candidates::new(model, method, options.given(), &setting.context)?,
            judge,
            options,
            setting,
            readings,
        })
    }

    pub fn sums(&self) -> Sums {
        self.candidates.sums()
    }

    pub fn min_score(&self) -> f64 {
        self.options.min_score.unwrap_or(if self.judge.method().is_learned() {
            0.5
        } else {
            f64::NEG_INFINITY
        })
    }

    /// Where to start from for a pattern. If there is nowhere, a note says why.
    pub fn subject(&self, pattern: &Pattern, notes: &mut Vec<Note>) -> Result<Option<Subject>> {
        let model = self.judge.model;
        let node = match (model.find_pattern(pattern)?, &self.judge.kind) {
            (Ok(node), _) => Some(node),
            (Err(_), Kind::Learned(learned))
                if let reading = learned.fast.read(&pattern.predicate())?
                    && let Some((node, _)) = reading.node =>
            {
                let node = node.swapped_if(pattern.swapped != reading.is_converse);
                notes.push(Note::BackedOff {
                    from: pattern.to_string(),
                    to: model.pattern(node)?.to_string(),
                });
                Some(node)
            }
            (Err(unknown), _) => {
                notes.push(Note::UnknownPredicate(unknown));
                None
            }
        };
        Ok(node.map(|node| Subject { pattern: pattern.clone(), node }))
    }

    /// The best rules, whatever their scores.
    pub fn find(&self, subject: &Subject, sums: &mut Sums) -> Result<Vec<Rule>> {
        let usual = if self.judge.method().is_learned() { 200 } else { 50 };
        let wanted = match self.candidates.are_scored() {
            true => self.options.top,
            false => self.options.candidates.unwrap_or(usual).max(self.options.top),
        };
        let proposed = self.candidates.of(subject.node, wanted, sums)?;
        match &self.judge.kind {
            Kind::Plain(scorer) => self.by_scorer(scorer.as_ref(), subject, proposed),
            Kind::Learned(learned) => self.by_estimates(learned, subject, proposed),
        }
    }

    /// What [`find`](Self::find) would give for each predicate in turn, if there is a quicker way to
    /// have them all.
    pub fn find_all(
        &self,
        progress: &dyn Progress,
    ) -> Result<Option<impl Iterator<Item = Result<Vec<Rule>>>>> {
        let rules = |(predicate, best): (u32, Best)| {
            let subject = Subject::of(self.judge.model, PredicateId(predicate))?;
            best.into_sorted()
                .into_iter()
                .map(|(other, score)| self.rule(&subject, other, score))
                .collect()
        };
        Ok(self.candidates.of_all(self.options.top, progress)?.map(|all| (0..).zip(all).map(rules)))
    }

    fn by_scorer(
        &self,
        scorer: &dyn Scorer,
        subject: &Subject,
        mut scored: Vec<(Node, f64)>,
    ) -> Result<Vec<Rule>> {
        if !self.candidates.are_scored() {
            let question = |&(other, _): &(Node, f64)| {
                let [premise, hypothesis] = self.in_order(subject.node, other);
                Question { premise, hypothesis, context: &self.setting.context }
            };
            let scores = scorer.score(&Vec::from_iter(scored.iter().map(question)), &())?;
            scored.iter_mut().zip(scores).for_each(|((_, similarity), score)| *similarity = score);
            scored.sort_by(|a, b| b.1.total_cmp(&a.1));
        }
        scored
            .into_iter()
            .take(self.options.top)
            .map(|(other, score)| self.rule(subject, other, score))
            .collect()
    }

    fn by_estimates(
        &self,
        learned: &'a Learned<'a>,
        subject: &Subject,
        proposed: Vec<(Node, f64)>,
    ) -> Result<Vec<Rule>> {
        let (fast, own) = (&learned.fast, learned.fast.read(&subject.pattern.predicate())?);
        let setting = Some(&self.setting).filter(|setting| setting.context.selects_sense());
        let comparison = |other: Node, reading| {
            Comparison::new(
                self.in_order(&own, reading),
                self.in_order(subject.pattern.swapped, other.is_swapped()),
                setting,
            )
        };

        let distinct = self.worth_judging(fast, subject, &own, proposed)?;
        let score = |(other, reading)| {
            Ok(((other, reading), fast.probability(&comparison(other, reading))?))
        };
        let mut scored: Vec<(_, f32)> =
            distinct.into_par_iter().with_min_len(32).map(score).collect::<Result<_>>()?;
        scored.sort_by(|a, b| b.1.total_cmp(&a.1));

        let ranked = match &learned.verified {
            None => {
                let weighed = |((node, reading), _)| {
                    Ok(Candidate {
                        node,
                        estimate: fast.weigh(&comparison(node, reading))?.estimate(),
                        trials: Vec::new(),
                    })
                };
                scored.into_iter().take(self.options.top).map(weighed).collect::<Result<_>>()?
            }
            Some(_) => Trials {
                judge: self.judge,
                learned,
                options: self.options,
                subject,
                context: &self.setting.context,
            }
            .rank(scored.into_iter().map(|((node, _), _)| node))?,
        };
        let rule = |Candidate { node, estimate, trials }| {
            Ok(Rule {
                verdict: Some(estimate.verdict()),
                trials,
                ..self.rule(subject, node, estimate.implies[0].into())?
            })
        };
        ranked.into_iter().map(rule).collect()
    }

    /// The candidates that would say something new, each in its commoner voice.
    fn worth_judging<'s>(
        &'s self,
        fast: &Fast<'a>,
        subject: &Subject,
        own: &Reading,
        proposed: Vec<(Node, f64)>,
    ) -> Result<Vec<(Node, &'s Reading<'a>)>> {
        let mut nodes =
            Vec::from_iter(proposed.into_iter().map(|(other, _)| other).chain([subject.node]));
        nodes.sort_unstable();
        let mut seen =
            HashSet::from_iter([(&own.predicate, subject.pattern.swapped != own.is_converse)]);
        let mut distinct = Vec::new();
        for other in nodes {
            let Some(reading) = self.reading(fast, other)? else { continue };
            // Nearly any relation lets its object be said to `have` its subject.
            let is_vacuous = other.is_swapped() != subject.pattern.swapped
                && matches!(reading.predicate.as_str(), "have" | "get");
            let has_order = !reading.is_symmetric || reading.predicate == own.predicate;
            let key = (&reading.predicate, has_order && other.is_swapped() != reading.is_converse);
            if !is_vacuous && !reading.only_shortens(own) && seen.insert(key) {
                distinct.push((other, reading));
            }
        }
        Ok(distinct)
    }

    /// A bare `be` follows from too much to be worth a rule, and a fragment is no predicate.
    fn reading(&self, fast: &Fast<'a>, node: Node) -> Result<Option<&Reading<'a>>> {
        let (model, place) = (self.judge.model, &self.readings[node.predicate().index()]);
        if let Some(reading) = place.get() {
            return Ok(reading.as_deref());
        }
        let form = model.form(node.predicate())?;
        let is_worthless =
            matches!(form.as_str(), "be" | "do") || model.is_fragment(node.predicate())?;
        let reading = (!is_worthless).then(|| fast.read(&form).map(Box::new)).transpose()?;
        Ok(place.get_or_init(|| reading).as_deref())
    }

    fn rule(&self, subject: &Subject, other: Node, score: f64) -> Result<Rule> {
        let [premise, hypothesis] =
            self.in_order(subject.pattern.clone(), self.judge.model.pattern(other)?);
        Ok(Rule { premise, hypothesis, score, verdict: None, trials: Vec::new() })
    }

    fn in_order<T>(&self, given: T, found: T) -> [T; 2] {
        self.options.given().in_order(given, found)
    }
}
