//! Learns from triples what relations imply, in which direction and in which context.
//!
//! Data flows one way: [`formats`] read facts, [`learn`] turns them into a [`Model`], [`methods`] and
//! [`judges`] score pairs of predicates on it, and [`tasks`] turn scores into answers.
//!
//! ```
//! use inferule::judges::{Judge, Scoring};
//! use inferule::learn::{Corpus, LearnOptions};
//! use inferule::methods::Method;
//! use inferule::tasks::rules::{RulesOptions, rules};
//!
//! let mut corpus = Corpus::new(&LearnOptions::default())?;
//! corpus.add([
//!     "Google | acquired | YouTube".parse()?,
//!     "Google | bought | YouTube".parse()?,
//!     "children | learn | skills".parse()?,
//! ]);
//! let model = corpus.learn(&())?;
//!
//! let judge = Judge::new(&model, &Scoring::new(Method::Fast), &())?;
//! let found = rules(&judge, &"X acquire Y".parse()?, &RulesOptions::default(), &())?;
//! assert_eq!(found.rules[0].hypothesis.to_string(), "X bought Y");
//! # Ok::<(), inferule::Error>(())
//! ```

mod error;
pub mod formats;
pub mod judges;
pub mod learn;
pub mod methods;
pub mod model;
mod named;
mod packed;
mod phrases;
mod progress;
mod simd;
mod sorted;
mod storage;
pub mod tasks;

use named::named_enum;

pub use error::{Error, ModelFault, Result};
pub use model::Model;
pub use phrases::{Pattern, Triple};
pub use progress::Progress;
