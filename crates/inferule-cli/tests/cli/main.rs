//! The `inferule` command, run as a user would run it.

mod answers;
mod known_answers;
mod learning;
mod model_file;
mod reading;
mod support;
mod vectors;
