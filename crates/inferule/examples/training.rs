//! The library's side of `fit/refit.py`, which runs it.
//!
//! ```text
//! training propose MODEL COUNT             prints pairs for the verifier to label
//! training sentences MODEL PAIRS [lemmas]  prints each pair as the verifier reads it
//! training describe MODEL PAIRS MODE STEM  writes STEM.jsonl, and raw floats as STEM.rows and STEM.dense;
//!                                          MODE is `context` or `plain`
//! ```

use std::error::Error;
use std::fs::File;
use std::io::{self, BufWriter, Write};

use inferule::formats::PairsFile;
use inferule::judges::training::{describe, propose, sentences};
use inferule::{Model, Triple};
use inferule_english::noun_phrase;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let read = |path: &str| PairsFile::read(path.as_ref(), None).map(|file| file.pairs);
    let mut output = BufWriter::new(io::stdout());
    match Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        ["propose", model, count] => {
            writeln!(output, "{}", PairsFile::COLUMNS.join("\t"))?;
            for row in
                PairsFile::from_iter(propose(&Model::open(model.as_ref())?, count.parse()?, 0)?)
                    .rows
            {
                writeln!(output, "{}", row.join("\t"))?;
            }
        }
        ["sentences", model, pairs, ref spelling @ ..] => {
            let model = Model::open(model.as_ref())?;
            for mut pair in read(pairs)? {
                for triple in [&mut pair.premise, &mut pair.hypothesis]
                    .into_iter()
                    .filter(|_| spelling == ["lemmas"])
                {
                    let [subject, predicate, object] = triple.parts();
                    *triple =
                        Triple::new([&noun_phrase(subject), predicate, &noun_phrase(object)])?;
                }
                writeln!(output, "{}", sentences(&model, &pair)?.join("\t"))?;
            }
        }
        ["describe", model, pairs, mode, stem] => {
            let create =
                |extension| File::create(format!("{stem}.{extension}")).map(BufWriter::new);
            let (mut lines, mut rows, mut dense) =
                (create("jsonl")?, create("rows")?, create("dense")?);
            for description in
                describe(&Model::open(model.as_ref())?, &read(pairs)?, mode == "context")?
            {
                writeln!(lines, "{}", serde_json::to_string(&description)?)?;
                rows.write_all(bytemuck::cast_slice(&description.rows.concat()))?;
                dense.write_all(bytemuck::cast_slice(&description.dense.concat()))?;
            }
            [lines, rows, dense].iter_mut().try_for_each(Write::flush)?;
        }
        _ => return Err("see the top of examples/training.rs for the usage".into()),
    }
    Ok(output.flush()?)
}
