//! The files of the page, as a host serves them on its own port.
//!
//! message-io's `send` spins while a socket's buffer is full, which would stop the game. So no response is larger
//! than that buffer: a connection gets one response, and the page fetches its program in parts.

use std::collections::HashMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use flate2::Compression;
use flate2::write::GzEncoder;

/// The most bytes in the body of a response.
const PART: usize = 30 << 10;
/// The one file that is fetched in parts. It is compressed already.
const PROGRAM: &str = "program.bin";
/// The other files that are served, by their extensions.
const MEDIA_TYPES: [(&str, &str); 4] = [
    ("html", "text/html; charset=utf-8"),
    ("js", "text/javascript"),
    ("css", "text/css"),
    ("svg", "image/svg+xml"),
];

pub(super) struct PageFiles {
    program: Vec<u8>,
    /// The whole response for each other file, by its name.
    responses: HashMap<String, Vec<u8>>,
}

impl PageFiles {
    /// The page in the folder that `HASHLAND_PAGE` names, or else the one that was installed with the program.
    pub fn installed() -> Option<&'static Self> {
        static INSTALLED: LazyLock<Option<PageFiles>> = LazyLock::new(|| {
            if let Some(folder) = std::env::var_os("HASHLAND_PAGE").map(PathBuf::from) {
                return PageFiles::read(&folder).ok();
            }
            let program = std::env::current_exe().and_then(|path| path.canonicalize()).ok()?;
            let beside = program.parent()?;
            let folders =
                [beside.join("page"), beside.parent().unwrap_or(beside).join("share/hashland/page")];
            folders.iter().find_map(|folder| PageFiles::read(folder).ok())
        });
        INSTALLED.as_ref()
    }

    pub fn read(folder: &Path) -> io::Result<Self> {
        let program = platform::files::read(folder.join(PROGRAM))?;
        let mut responses = HashMap::new();
        for entry in platform::files::read_dir(folder)? {
            let path = entry?.path();
            let has = |extension: &str| path.extension().is_some_and(|own| own == extension);
            let Some((_, media_type)) = MEDIA_TYPES.iter().find(|(extension, _)| has(extension)) else {
                continue;
            };
            let mut zipper = GzEncoder::new(Vec::new(), Compression::best());
            zipper.write_all(&platform::files::read(&path)?)?;
            let body = zipper.finish()?;
            if body.len() <= PART {
                let headers = format!("Content-Type: {media_type}\r\nContent-Encoding: gzip\r\n");
                let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
                responses.insert(name, response("200 OK", &headers, &body));
            }
        }
        Ok(Self { program, responses })
    }

    /// The response to a request for a path with its query, if there is such a file.
    pub fn response_to(&self, target: &str) -> Option<Vec<u8>> {
        let (path, query) = target.split_once('?').unwrap_or((target, ""));
        match path.strip_prefix('/')? {
            "" => self.responses.get("index.html").cloned(),
            PROGRAM => {
                let index = query.split('&').find_map(|pair| pair.strip_prefix("part="))?.parse().ok()?;
                let mut parts = self.program.chunks(PART);
                let headers =
                    format!("Content-Type: application/octet-stream\r\nHashland-Parts: {}\r\n", parts.len());
                Some(response("200 OK", &headers, parts.nth(index)?))
            }
            name => self.responses.get(name).cloned(),
        }
    }
}

/// A whole HTTP response. Each line of `headers` ends with its line break.
fn response(status: &str, headers: &str, body: &[u8]) -> Vec<u8> {
    let head = format!(
        "HTTP/1.1 {status}\r\n{headers}Content-Length: {}\r\nCache-Control: no-cache\r\n\
         X-Content-Type-Options: nosniff\r\nConnection: close\r\n\r\n",
        body.len()
    );
    [head.as_bytes(), body].concat()
}

/// A response that says in plain text why a request is refused.
pub(super) fn refusal(status: &str, reason: &str) -> Vec<u8> {
    response(status, "Content-Type: text/plain; charset=utf-8\r\n", reason.as_bytes())
}
