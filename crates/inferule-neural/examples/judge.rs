//! Prints a verifier's logits for entailment, neutral and contradiction, for each line of standard
//! input that holds a premise, a tab and a hypothesis.
//!
//! ```sh
//! printf 'It rains.\tIt is wet.\n' | cargo run --release -p inferule-neural --example judge -- NAME
//! ```

use std::error::Error;
use std::io;

use inferule_neural::{Logits, Verifier, fetch};

fn main() -> Result<(), Box<dyn Error>> {
    let name = std::env::args().nth(1).ok_or("give a hub name or a folder")?;
    let verifier = Verifier::load(&fetch(&name, &mut ())?)?;
    let text = io::read_to_string(io::stdin())?;
    let pairs: Vec<[&str; 2]> =
        text.lines().filter_map(|line| line.split_once('\t')).map(Into::into).collect();
    for Logits { entailment, neutral, contradiction } in verifier.judge(&pairs, &|_| ())? {
        println!("{entailment}\t{neutral}\t{contradiction}");
    }
    Ok(())
}
