//! Finds a model's files in a folder or in Hugging Face's cache, or downloads them to the cache.
//!
//! The cache has the hub's own layout, so other tools' downloads serve here, and these serve them.
//! `hf-hub` would do this, but it brings an async runtime and some 200 crates to a first build.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use std::{env, fs};

use atomic_write_file::AtomicWriteFile;
use ureq::http::Response;
use ureq::tls::{RootCerts, TlsConfig};

use crate::{Error, Result};

const NAMES: [&str; 3] = ["config.json", "tokenizer.json", "model.safetensors"];

/// The files that make a verifier.
#[derive(Clone, Debug)]
pub struct Files {
    pub(crate) config: PathBuf,
    pub(crate) tokenizer: PathBuf,
    pub(crate) weights: PathBuf,
}

/// Receives a download's progress. `()` ignores it.
pub trait Download {
    /// A file begins, of this many bytes if the hub says.
    fn start(&mut self, file: &str, bytes: Option<u64>);
    /// That many more bytes have come.
    fn advance(&mut self, bytes: u64);
}

impl Download for () {
    fn start(&mut self, _: &str, _: Option<u64>) {}
    fn advance(&mut self, _: u64) {}
}

/// The files of a folder, or of a model on the hub such as `cross-encoder/nli-deberta-v3-base`.
/// The network is used only for what the cache lacks. `HF_HOME`, `HF_HUB_CACHE`, `HF_ENDPOINT`,
/// `HF_TOKEN` and `HF_HUB_OFFLINE` have their usual meanings.
pub fn fetch(name: &str, download: &mut dyn Download) -> Result<Files> {
    let folder = match Path::new(name) {
        folder if folder.is_dir() => folder.to_owned(),
        _ if is_hub_name(name) => snapshot(name, download)
            .map_err(|cause| Error::Download { name: name.to_owned(), cause })?,
        other => {
            return Err(Error::file(
                other,
                "this is neither a folder nor a hub name such as owner/model",
            ));
        }
    };
    let [config, tokenizer, weights] = NAMES.map(|file| folder.join(file));
    Ok(Files { config, tokenizer, weights })
}

fn is_hub_name(name: &str) -> bool {
    let is_part = |part: &str| {
        part.starts_with(char::is_alphanumeric)
            && part.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_.".contains(letter))
    };
    name.split_once('/').is_some_and(|(owner, model)| is_part(owner) && is_part(model))
}

fn cache() -> Option<PathBuf> {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let caches = || variable("XDG_CACHE_HOME").or_else(|| Some(env::home_dir()?.join(".cache")));
    let home = || variable("HF_HOME").or_else(|| Some(caches()?.join("huggingface")));
    variable("HF_HUB_CACHE").or_else(|| Some(home()?.join("hub")))
}

/// The cache's folder for a model's main branch, with all the files in it.
fn snapshot(name: &str, download: &mut dyn Download) -> Result<PathBuf, String> {
    let root = cache()
        .ok_or("there is no home folder for the cache; set HF_HOME")?
        .join(format!("models--{}", name.replace('/', "--")));
    let (main, folder_of) =
        (root.join("refs/main"), |commit: &str| root.join("snapshots").join(commit.trim()));
    let cached = fs::read_to_string(&main).ok().map(|commit| folder_of(&commit));
    if let Some(folder) =
        cached.filter(|folder| NAMES.iter().all(|file| folder.join(file).is_file()))
    {
        return Ok(folder);
    }
    if env::var("HF_HUB_OFFLINE")
        .is_ok_and(|value| ["1", "true", "on", "yes"].contains(&value.to_lowercase().as_str()))
    {
        return Err("it is not in the cache, and HF_HUB_OFFLINE says to stay offline".to_owned());
    }

    let head = request("HEAD", name, "main", NAMES[0])?;
    let commit = head.headers().get("x-repo-commit").and_then(|commit| commit.to_str().ok());
    let commit = commit
        .filter(|commit| commit.bytes().all(|digit| digit.is_ascii_hexdigit()))
        .ok_or("the hub named no revision")?;
    let folder = folder_of(commit);
    for file in NAMES.into_iter().filter(|file| !folder.join(file).is_file()) {
        let body = request("GET", name, commit, file)?.into_body();
        download.start(file, body.content_length());
        save(body.into_reader(), &folder.join(file), download)
            .map_err(|error| format!("{file} did not arrive whole ({error})"))?;
    }
    save(commit.as_bytes(), &main, &mut ())
        .map_err(|error| format!("{}: {error}", main.display()))?;
    Ok(folder)
}

fn request(
    method: &str,
    name: &str,
    revision: &str,
    file: &str,
) -> Result<Response<ureq::Body>, String> {
    // The other provider takes a minute longer to build, and what is fetched is public.
    #[allow(deprecated)]
    let cryptography = Arc::new(rustls::crypto::ring::default_provider());
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(cryptography);
    let config = ureq::Agent::config_builder()
        .tls_config(tls.build())
        .timeout_connect(Some(Duration::from_secs(20)));
    let agent = config.timeout_recv_response(Some(Duration::from_secs(300))).build().new_agent();

    let endpoint = env::var("HF_ENDPOINT").unwrap_or_else(|_| "https://huggingface.co".to_owned());
    let url = format!("{}/{name}/resolve/{revision}/{file}", endpoint.trim_end_matches('/'));
    let mut request = if method == "HEAD" { agent.head(url) } else { agent.get(url) };
    if let Ok(token) = env::var("HF_TOKEN") {
        request = request.header("Authorization", format!("Bearer {token}"));
    }
    request.call().map_err(|error| match error {
        ureq::Error::StatusCode(status) => format!("the hub answered {status} for its {file}"),
        _ => format!("this machine seems to be offline ({error})"),
    })
}

/// Writes a file that appears only once it is whole.
fn save(mut content: impl Read, path: &Path, download: &mut dyn Download) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let (mut file, mut block) = (AtomicWriteFile::open(path)?, Vec::new());
    while content.by_ref().take(1 << 20).read_to_end(&mut block)? > 0 {
        file.write_all(&block)?;
        download.advance(block.len() as u64);
        block.clear();
    }
    file.commit()
}
