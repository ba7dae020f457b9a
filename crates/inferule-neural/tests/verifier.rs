//! Tiny random models against PyTorch's logits, both written by `fit/tiny_verifiers.py`.

use std::fs;
use std::path::{Path, PathBuf};

use inferule_neural::{Verifier, fetch};

fn fixture(family: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(family)
}

fn load(folder: &Path) -> Result<Verifier, inferule_neural::Error> {
    Verifier::load(&fetch(folder.to_str().unwrap(), &mut ())?)
}

#[test]
fn logits_agree_with_pytorch_in_any_batch() {
    for family in ["deberta-v2", "roberta"] {
        let verifier = load(&fixture(family)).unwrap();
        let text = fs::read_to_string(fixture(family).join("logits.tsv")).unwrap();
        let rows: Vec<Vec<&str>> = text.lines().map(|line| line.split('\t').collect()).collect();
        let pairs: Vec<[&str; 2]> = rows.iter().map(|row| [row[0], row[1]]).collect();
        let together = verifier.judge(&pairs, &|_| ()).unwrap();
        assert_eq!(together.len(), 6);
        for ((logits, row), pair) in together.into_iter().zip(&rows).zip(pairs) {
            for (found, expected) in
                [logits.entailment, logits.neutral, logits.contradiction].into_iter().zip(&row[2..])
            {
                assert!(
                    (found - expected.parse::<f32>().unwrap()).abs() < 1e-3,
                    "{family}: {found} is not {expected}"
                );
            }
            assert_eq!(verifier.judge(&[pair], &|_| ()).unwrap(), [logits]);
        }
    }
}

#[test]
fn a_pair_beyond_the_models_length_is_judged_on_its_start() {
    for family in ["deberta-v2", "roberta"] {
        let pairs = [100, 200].map(|words| ["buys ".repeat(words), "owns".to_owned()]);
        let logits = load(&fixture(family)).unwrap().judge(&pairs, &|_| ()).unwrap();
        assert_eq!(logits[0], logits[1]);
    }
}

#[test]
fn a_damaged_or_unsupported_model_is_refused_with_the_cause() {
    let original = |file| fs::read(fixture("roberta").join(file)).unwrap();
    let config = |from, to| {
        String::from_utf8(original("config.json")).unwrap().replace(from, to).into_bytes()
    };
    for (file, content, expected) in [
        (
            "model.safetensors",
            original("model.safetensors")[..9000].to_vec(),
            "damaged or cut short",
        ),
        ("config.json", config("\"roberta\"", "\"gpt2\""), "DeBERTa-v3 or RoBERTa"),
        ("config.json", config("neutral", "positive"), "labels must be"),
        (
            "config.json",
            config("\"intermediate_size\": 80", "\"intermediate_size\": 64"),
            "does not have the shape",
        ),
        ("tokenizer.json", b"{".to_vec(), "tokenizer.json"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        for name in ["config.json", "tokenizer.json", "model.safetensors"] {
            fs::write(
                folder.path().join(name),
                if name == file { content.clone() } else { original(name) },
            )
            .unwrap();
        }
        let message = load(folder.path()).err().unwrap().to_string();
        assert!(message.contains(expected), "{message}");
    }
}
