//! A model is whole or refused, and is never lost to a failed run.

use std::io::Write;
use std::process::Stdio;

use crate::support::{Folder, SIX_FACTS};

#[test]
fn a_damaged_model_gives_the_right_answer_or_none() {
    let folder = Folder::with_sample();
    let (whole, query) =
        (folder.read("m"), "rules m acquire --x Google --y YouTube --method rwr-cs");
    let expected = folder.run(query).text;
    for at in (8..whole.len()).step_by(whole.len() / 23) {
        let mut flipped = whole.clone();
        flipped[at] ^= 0x40;
        folder.write("m", flipped);
        let output = folder.output(query);
        assert!(
            output.stdout == expected.as_bytes()
                || (output.status.code() == Some(1) && output.stdout.is_empty())
        );
        folder.refuses("info m --verify", "m: the model");
    }
    folder.write("m", &whole[..whole.len() / 2]);
    folder.refuses(query, "cut short");
    folder.write("other.model", "hello");
    folder.refuses("info other.model", "not an inferule model");
}

#[test]
fn a_failed_or_killed_run_leaves_the_old_model_whole() {
    let folder = Folder::with_sample();
    let old = folder.read("m");
    folder.write("bad.tsv", "junk\n");
    folder.refuses("learn sample.tsv bad.tsv -o m", "bad.tsv:1");

    let mut child = folder.command("learn - -o m").stdin(Stdio::piped()).spawn().unwrap();
    // More than a pipe holds, so that the run is under way when the write returns.
    child.stdin.as_mut().unwrap().write_all(SIX_FACTS.repeat(5000).as_bytes()).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(folder.read("m") == old);
}

#[test]
fn data_is_never_overwritten_by_a_model() {
    let folder = Folder::with("a.tsv", SIX_FACTS);
    folder.write("b.tsv", SIX_FACTS);
    folder.refuses("learn a.tsv -o a.tsv", "also an input");
    folder.refuses("learn -o a.tsv b.tsv", "is not a model");
    assert_eq!(folder.read("a.tsv"), SIX_FACTS.as_bytes());
}
