//! Files as people save them, and files that are broken.

use std::io::Write;
use std::process::Stdio;

use crate::support::{Folder, SIX_FACTS};

const FACTS: &str = "Zoë\tacquired\tCafé Nero\nZoë\tbought\tCafé Nero\nchildren\tlearn\tskills\n";

fn walk(name: &str, content: impl AsRef<[u8]>, options: &str) -> crate::support::Table {
    Folder::with(name, content).run(&format!("walk {name} acquire {options}"))
}

#[test]
fn untidy_files_give_the_result_of_a_clean_one() {
    let clean = walk("f.tsv", FACTS, "");
    assert!(clean.text.contains("Y=café nero"));
    let csv = FACTS.replace('\t', ",");
    let utf16: Vec<u8> =
        format!("\u{feff}{FACTS}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    gzip.write_all(csv.as_bytes()).unwrap();
    let reordered = "Tail,id,HEAD,Relation\nCafé Nero,1,Zoë,acquired\nCafé Nero,2,Zoë,bought\nskills,3,children,learn";
    let files: [(&str, Vec<u8>); 19] = [
        ("f.csv", format!(":START_ID,:TYPE,:END_ID\n{csv}").into()),
        ("f.csv", format!("a.name,type(r),b.name\n{csv}").into()),
        ("f.csv", format!("Column1,Column2,Column3\n{csv}").into()),
        ("f.csv", format!("# exported, by me, today\n{csv}").into()),
        ("f.csv", format!("Source,Label,Target,Type\n{}", csv.replace('\n', ",Directed\n")).into()),
        (
            "f.md",
            format!(
                "| s | p | o |\n|---|---|---|\n{}",
                FACTS
                    .lines()
                    .map(|line| format!("| {} |\n", line.replace('\t', " | ")))
                    .collect::<String>()
            )
            .into(),
        ),
        ("f.csv", csv.clone().into()),
        ("f.csv", FACTS.into()),
        ("f.txt", FACTS.replace('\t', " | ").into()),
        ("f.csv", FACTS.replace('\t', ";").replace('\n', ";;\r\n;;;;\r\n").into()),
        (
            "f.csv",
            format!("\u{feff}subject,predicate,object\n{csv}subject,predicate,object\n").into(),
        ),
        ("f.csv", format!("Facts, as exported\n\nSource,Type,Target\n{csv}").into()),
        (
            "f.csv",
            csv.lines()
                .map(|line| format!("\"{}\"\r", line.replace(',', "\", \"")))
                .collect::<String>()
                .into(),
        ),
        ("f.csv", reordered.into()),
        ("f.tsv", FACTS.replace('\n', "\t2\n").into()),
        ("f.tsv", FACTS.replace('é', "e\u{301}").into()),
        ("f.tsv", utf16),
        ("f.csv.gz", gzip.finish().unwrap()),
        ("f.tsv.zst", zstd::encode_all(FACTS.as_bytes(), 0).unwrap()),
    ];
    for (at, (name, content)) in files.into_iter().enumerate() {
        assert_eq!(walk(name, content, ""), clean, "file {at}");
    }
    let latin: Vec<u8> = FACTS.chars().map(|letter| letter as u8).collect();
    assert_eq!(walk("f.tsv", latin, "--encoding windows-1252"), clean);
    assert_eq!(
        walk("f.csv", reordered.replace("Relation", "how"), "--columns head,how,tail"),
        clean
    );
    assert_eq!(walk("f.csv", reordered, "--columns 3,4,1"), clean);
    assert_eq!(walk("f.csv", format!("who,how,whom\n{csv}"), "--header"), clean);
}

#[test]
fn a_folder_and_standard_input_are_read() {
    let folder = Folder::with("data/a.tsv", SIX_FACTS);
    folder.write("data/more/b.csv", "Acme,sues,Bolt\n");
    folder.write("data/empty.tsv", "");
    folder.write("data/README.md", "Some words, about the data, for people.\n");
    folder.write("data/.hidden/c.tsv", "not\ta\tfact\n");
    assert_eq!(folder.run("info data").value("facts"), 7.0);

    let input = std::fs::File::open(folder.path("data/a.tsv")).unwrap();
    assert!(
        folder
            .command("learn - -o m")
            .stdin(input)
            .stderr(Stdio::null())
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(folder.run("info m").value("facts"), 6.0);
}

#[test]
fn a_few_broken_lines_are_skipped_counted_and_shown() {
    let mut content = SIX_FACTS.repeat(400).into_bytes();
    content.extend(b"only\ttwo\n\xff\tis\tno text\na\tb\tc\td\te\nAcme\tsues\tBolt\n");
    let info = Folder::with("f.tsv", content).run("info f.tsv");
    assert_eq!((info.value("facts"), info.value("broken lines skipped")), (7.0, 3.0));
    for expected in [
        "f.tsv:2401: the object is empty",
        "f.tsv:2402: the text is not UTF-8",
        "f.tsv:2403: the line has 5 fields",
    ] {
        assert!(info.notes.contains(expected), "{}", info.notes);
    }
}

#[test]
fn what_cannot_be_read_is_refused_with_its_cause() {
    let zstd = zstd::encode_all(SIX_FACTS.repeat(50).as_bytes(), 0).unwrap();
    let files: [(&str, Vec<u8>, &str); 14] = [
        ("f.jsonl", r#"{"s":"Acme","p":"sues","o":"Bolt"}"#.into(), "looks like JSON"),
        ("f.csv", "(Acme, sues, Bolt)\n".into(), "looks like a list of tuples"),
        ("f.csv", "Acme,sues,NULL\n".into(), "f.csv:1: the object is missing (NULL)"),
        ("f.tsv", "".into(), "f.tsv: there are no facts"),
        ("f.tsv", "subject\tpredicate\tobject\n".into(), "f.tsv: there are no facts"),
        ("f.tsv", "just some words\n".into(), "f.tsv:1: no line has a subject"),
        (
            "f.tsv",
            format!("{SIX_FACTS}{}", "junk\n".repeat(9)).into(),
            "f.tsv:7: the predicate is empty (9 of 15 lines",
        ),
        (
            "f.tsv",
            b"caf\xe9\tsells\ttea\na\tb\tc\nd\te\tf\n".into(),
            "f.tsv:1: the text is not UTF-8; name its encoding",
        ),
        (
            "f.csv",
            "source,target,description,weight\na,b,a made b,1\n".into(),
            "no relation column; say which hold",
        ),
        ("f.csv", "a,b,c,d,e\nf,g,h,i,j\n".into(), "5 columns and no header"),
        ("f.txt", "Well, then, he left.\nShe, however, stayed.\n".into(), "looks like prose"),
        ("f.tsv", vec![0; 2000], "not text"),
        (
            "f.tsv",
            format!("{SIX_FACTS}a\tb\t{}", "c".repeat(2 << 20)).into(),
            "f.tsv:7: the line is longer than",
        ),
        ("f.tsv.zst", zstd[..zstd.len() - 4].into(), "f.tsv.zst: incomplete frame"),
    ];
    for (name, content, expected) in files {
        Folder::with(name, content).refuses(&format!("learn {name} -o m"), expected);
    }
    Folder::new().refuses("learn missing.tsv -o m", "missing.tsv: ");
}
