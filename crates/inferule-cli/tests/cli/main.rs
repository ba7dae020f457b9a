//! The `inferule` command, run as a user would run it.

mod answers;
mod download;
mod known_answers;
mod learned;
mod learning;
mod mining;
mod model_file;
mod reading;
mod support;
mod vectors;
