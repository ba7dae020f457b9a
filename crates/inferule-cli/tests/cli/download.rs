//! Fetching a verifier, from a hub that the test runs on loopback.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::process::Output;
use std::sync::mpsc;

use crate::support::{Folder, SIX_FACTS, TINY_VERIFIER};

/// Serves the tiny verifier, but cuts its weights short the first time. Reports each file sent.
fn start_hub() -> (String, mpsc::Receiver<String>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (address, (sent, requests)) =
        (format!("http://{}", listener.local_addr().unwrap()), mpsc::channel());
    std::thread::spawn(move || {
        let mut has_failed = false;
        for mut stream in listener.incoming().flatten() {
            let head: Vec<String> = BufReader::new(&stream)
                .lines()
                .map_while(Result::ok)
                .take_while(|line| !line.is_empty())
                .collect();
            let file = head[0].split(' ').nth(1).unwrap().rsplit('/').next().unwrap();
            let content = std::fs::read(format!("{TINY_VERIFIER}/{file}")).unwrap();
            write!(
                stream,
                "HTTP/1.1 200 OK\r\nx-repo-commit: abc123\r\ncontent-length: {}\r\n\r\n",
                content.len()
            )
            .unwrap();
            if head[0].starts_with("GET") {
                sent.send(file.to_owned()).unwrap();
                let is_cut =
                    file == "model.safetensors" && !std::mem::replace(&mut has_failed, true);
                stream.write_all(&content[..content.len() / (1 + usize::from(is_cut))]).unwrap();
            }
        }
    });
    (address, requests)
}

fn check(folder: &Folder, variable: (&str, &str)) -> Output {
    let mut command = folder.command(
        "check f.tsv 'Google | acquires | YouTube' 'Google | buys | YouTube' --verifier tiny/model",
    );
    command
        .env_clear()
        .env("HF_HOME", folder.path("cache"))
        .env(variable.0, variable.1)
        .output()
        .unwrap()
}

fn message(output: &Output) -> String {
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(1), &b""[..]));
    String::from_utf8(output.stderr.clone()).unwrap()
}

#[test]
fn weights_are_downloaded_whole_and_once() {
    let (folder, (address, requests)) = (Folder::with("f.tsv", SIX_FACTS), start_hub());
    assert!(
        message(&check(&folder, ("HF_ENDPOINT", &address)))
            .contains("model.safetensors did not arrive whole")
    );
    let downloaded = check(&folder, ("HF_ENDPOINT", &address));
    assert!(downloaded.status.success());
    assert_eq!(
        Vec::from_iter(requests.try_iter()),
        ["config.json", "tokenizer.json", "model.safetensors", "model.safetensors"]
    );
    assert_eq!(check(&folder, ("HF_HUB_OFFLINE", "1")), downloaded);
}

#[test]
fn offline_the_error_says_so_and_names_the_fast_method() {
    let folder = Folder::with("f.tsv", SIX_FACTS);
    let closed =
        format!("http://{}", TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap());
    for variable in [("HF_HUB_OFFLINE", "1"), ("HF_ENDPOINT", &closed)] {
        let message = message(&check(&folder, variable));
        assert!(message.contains("offline") && message.contains("--method fast"), "{message}");
    }
}
