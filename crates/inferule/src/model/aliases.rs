//! Names that the user knows to mean one thing: `Apple Inc.` and `Apple`.

use std::collections::BTreeMap;

use inferule_english::{Argument, Spelling};

use super::{Model, sections};
use crate::Result;

/// From an alias to its canonical argument, both as keys.
#[derive(Default)]
pub(crate) struct Aliases(pub BTreeMap<String, String>);

/// The head is part of the key, so that an alias for `Jobs` leaves `jobs` alone.
fn key(argument: &Argument) -> String {
    format!("{}\t{}", argument.name, argument.head)
}

fn rename(argument: &mut Argument, key: &str) {
    let (name, head) = key.split_once('\t').unwrap_or((key, key));
    (argument.name, argument.head) = (name.to_owned(), head.to_owned());
}

impl Aliases {
    /// Joins each alias, and all that it is joined to already, to its name.
    pub fn join(&mut self, pairs: &[[String; 2]], spelling: Spelling) {
        for pair in pairs {
            let [alias, name] =
                pair.each_ref().map(|text| self.resolve(key(&Argument::new(text, spelling))));
            if alias != name {
                self.0.insert(alias, name);
            }
        }
        for alias in Vec::from_iter(self.0.keys().cloned()) {
            self.resolve(alias);
        }
    }

    /// The end of a chain of aliases. Every link on the way is pointed at it.
    fn resolve(&mut self, mut key: String) -> String {
        let mut chain = Vec::new();
        while let Some(next) = self.0.get(&key) {
            chain.push(std::mem::replace(&mut key, next.clone()));
        }
        self.0.extend(chain.into_iter().map(|alias| (alias, key.clone())));
        key
    }

    pub fn apply(&self, argument: &mut Argument) {
        if !self.0.is_empty()
            && let Some(target) = self.0.get(&key(argument))
        {
            rename(argument, target);
        }
    }
}

impl Model {
    pub(crate) fn aliases(&self) -> Result<Aliases> {
        let (aliases, targets) =
            (self.file.strings(&sections::ALIASES)?, self.file.strings(&sections::ALIAS_TARGETS)?);
        let pair = |at| Ok((aliases.get(at)?.to_owned(), targets.get(at)?.to_owned()));
        (0..aliases.len()).map(pair).collect::<Result<_>>().map(Aliases)
    }

    /// Gives a query's argument its canonical name, if it is an alias.
    pub(crate) fn apply_alias(&self, argument: &mut Argument) -> Result<()> {
        if let Some(at) = self.file.strings(&sections::ALIASES)?.find(&key(argument))? {
            rename(argument, self.file.strings(&sections::ALIAS_TARGETS)?.get(at)?);
        }
        Ok(())
    }
}
