//! Writes `data/wordnet.bin` from WordNet 3.0's database files (Debian's `wordnet-base`).
//!
//! ```sh
//! cargo run -p inferule-english --example build_lexicon -- \
//!     /usr/share/wordnet crates/inferule-english/data/wordnet.bin
//! ```
//!
//! The input formats are those of the `wndb(5)` and `cntlist(5)` manual pages.

#[path = "../src/lexicon/layout.rs"]
mod layout;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::error::Error;
use std::fs;
use std::path::Path;

use inferule_english::lexicon::{Link, PartOfSpeech};
use layout::{ExceptionRecord, SenseRecord, SynsetRecord, WordRecord};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const CLASSES: [(PartOfSpeech, &str); 4] = [
    (PartOfSpeech::Noun, "noun"),
    (PartOfSpeech::Verb, "verb"),
    (PartOfSpeech::Adjective, "adj"),
    (PartOfSpeech::Adverb, "adv"),
];

/// A synset's word class and its offset in that class's data file.
type Address = (PartOfSpeech, u32);

struct Synset {
    /// Each word, and whether it has a capital.
    members: Vec<(String, bool)>,
    links: Vec<(Link, Address)>,
}

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [folder, output] = &arguments[..] else {
        return Err("usage: build_lexicon WORDNET_FOLDER OUTPUT".into());
    };
    let read = |name: &str| records(&Path::new(folder).join(name));

    let mut counts = HashMap::new();
    for record in read("cntlist.rev")? {
        let (lemma, key) = record[0].split_once('%').ok_or("a sense key has no %")?;
        let sense = (spelling(lemma), class_of(&key[..1]), record[1].parse::<usize>()?);
        counts.insert(sense, record[2].parse::<u16>()?);
    }

    let mut synsets = BTreeMap::new();
    let mut words: BTreeMap<String, Vec<(Address, u16)>> = BTreeMap::new();
    for (class, name) in CLASSES {
        for record in read(&format!("data.{name}"))? {
            synsets.insert((class, record[0].parse()?), parse_synset(&record)?);
        }
        for record in read(&format!("index.{name}"))? {
            let word = spelling(&record[0]);
            let offsets = &record[record.len() - record[2].parse::<usize>()?..];
            for (offset, number) in offsets.iter().zip(1..) {
                let count = counts.get(&(word.clone(), class, number)).copied().unwrap_or(0);
                words.entry(word.clone()).or_default().push(((class, offset.parse()?), count));
            }
        }
    }

    let exceptions = [read("noun.exc")?, read("verb.exc")?];
    for word in exceptions.iter().flatten().flatten() {
        words.entry(spelling(word)).or_default();
    }
    Ok(fs::write(output, encode(&words, &synsets, &exceptions))?)
}

/// A file's lines as fields, less the licence header and the glosses.
fn records(path: &Path) -> Result<Vec<Vec<String>>> {
    let text = fs::read_to_string(path).map_err(|error| format!("{}: {error}", path.display()))?;
    let fields = |line: &str| {
        let fields = line.split_whitespace().take_while(|&field| field != "|");
        fields.map(str::to_owned).collect()
    };
    Ok(text.lines().filter(|line| !line.starts_with(' ')).map(fields).collect())
}

/// `Take_over` as `take over`, and an adjective without its position marker: `galore(ip)`.
fn spelling(entry: &str) -> String {
    entry.split('(').next().unwrap_or(entry).replace('_', " ").to_lowercase()
}

fn class_of(code: &str) -> PartOfSpeech {
    match code {
        "n" | "1" => PartOfSpeech::Noun,
        "v" | "2" => PartOfSpeech::Verb,
        "r" | "4" => PartOfSpeech::Adverb,
        _ => PartOfSpeech::Adjective,
    }
}

fn parse_synset(record: &[String]) -> Result<Synset> {
    let (members, rest) = record[4..].split_at(2 * usize::from_str_radix(&record[3], 16)?);
    let pointers = &rest[1..=4 * rest[0].parse::<usize>()?];
    let member = |entry: &String| (spelling(entry), entry.contains(char::is_uppercase));
    let members = members.iter().step_by(2).map(member).collect();

    let mut links = Vec::new();
    for pointer in pointers.chunks(4) {
        let link = match pointer[0].as_str() {
            "@" | "@i" => Link::Hypernym,
            "~" => Link::Hyponym,
            "!" => Link::Antonym,
            "*" | ">" => Link::Entailment,
            "+" => Link::Derivation,
            "&" | "$" => Link::Similar,
            _ => continue,
        };
        links.push((link, (class_of(&pointer[2]), pointer[1].parse()?)));
    }
    Ok(Synset { members, links })
}

fn encode(
    words: &BTreeMap<String, Vec<(Address, u16)>>,
    synsets: &BTreeMap<Address, Synset>,
    exceptions: &[Vec<Vec<String>>; 2],
) -> Vec<u8> {
    let word_number: HashMap<&String, u32> = words.keys().zip(0..).collect();
    let synset_number: HashMap<&Address, u32> = synsets.keys().zip(0..).collect();

    let mut slots = vec![layout::EMPTY_SLOT; (words.len() * 3 / 2).next_power_of_two()];
    let (mut word_records, mut senses, mut text) = (Vec::new(), Vec::new(), Vec::new());
    for (word, addresses) in words {
        let free = layout::probes(word, slots.len()).find(|&at| slots[at] == layout::EMPTY_SLOT);
        slots[free.expect("there are more slots than words")] = word_number[word];
        word_records.push(WordRecord { text: text.len() as u32, senses: senses.len() as u32 });
        text.extend(word.bytes());
        senses.extend(addresses.iter().map(|(address, count)| {
            let mut spellings =
                synsets[address].members.iter().filter(|(member, _)| member == word);
            SenseRecord {
                synset: synset_number[address],
                count: *count,
                part_of_speech: address.0 as u8,
                // A synset may hold both `Earth` and `earth`; the word is then no name.
                proper: spellings.all(|&(_, proper)| proper).into(),
            }
        }));
    }
    word_records.push(WordRecord { text: text.len() as u32, senses: senses.len() as u32 });

    let (mut synset_records, mut members, mut links) = (Vec::new(), Vec::new(), Vec::new());
    for synset in synsets.values() {
        synset_records
            .push(SynsetRecord { members: members.len() as u32, links: links.len() as u32 });
        members.extend(synset.members.iter().map(|(word, _)| word_number[word]));
        let packed = |(link, target): &(Link, Address)| {
            (*link as u32) << layout::LINK_KIND_SHIFT | synset_number[target]
        };
        links.extend(synset.links.iter().map(packed).collect::<BTreeSet<u32>>());
    }
    synset_records.push(SynsetRecord { members: members.len() as u32, links: links.len() as u32 });

    let [noun_exceptions, verb_exceptions] = exceptions.each_ref().map(|lines| {
        let number = |word: &String| word_number[&spelling(word)];
        let pairs = lines.iter().flat_map(|line| {
            let form = number(&line[0]);
            line[1..].iter().map(move |lemma| ExceptionRecord { form, lemma: number(lemma) })
        });
        Vec::from_iter(pairs.collect::<BTreeSet<_>>())
    });

    let tables: [&[u8]; 9] = [
        bytemuck::cast_slice(&slots),
        bytemuck::cast_slice(&word_records),
        bytemuck::cast_slice(&senses),
        bytemuck::cast_slice(&synset_records),
        bytemuck::cast_slice(&members),
        bytemuck::cast_slice(&links),
        bytemuck::cast_slice(&noun_exceptions),
        bytemuck::cast_slice(&verb_exceptions),
        &text,
    ];
    tables.map(|table| [&(table.len() as u32).to_le_bytes(), table].concat()).concat()
}
