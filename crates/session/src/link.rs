//! Links that hold a pattern, a challenge, a solution, a recording or an invitation.
//!
//! All of it is in the fragment, after the `#`, which a browser sends to no server. docs/reference/links.md has the
//! format.

use std::io::{Read, Write};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use engine::life::{self, Point};
use explore::library::{self, Entry};
use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use formats::annotations::Bookmark;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

/// The most characters of a link that is made. Every browser takes that many.
pub const MAX_LENGTH: usize = 32_000;
/// The most bytes of a file in a link.
pub const MAX_FILE_BYTES: usize = 16 << 20;
/// The most characters of a link that is opened, which is the limit of Chromium.
const MAX_OPENED_LENGTH: usize = 2 << 20;
const MAX_NAME_LETTERS: usize = 100;

/// Chats take a full stop or a bracket for the end of a link, and a quote would end an attribute of HTML.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_');
/// The keys that give a link its content.
const CONTENT_KEYS: [&str; 7] = ["file", "pattern", "puzzle", "replay", "challenge", "solution", "join"];

#[derive(Clone, Debug, PartialEq)]
pub enum LinkContent {
    /// A pattern file, the name of a built-in pattern, or an apgcode.
    Pattern(Vec<u8>),
    /// A challenge that is not built in, as a recording with no turns.
    Puzzle(Vec<u8>),
    Replay(Vec<u8>),
    /// The title of a built-in challenge.
    Challenge(String),
    /// As [`game::challenges::read_shared`] takes it.
    Solution(String),
    /// An invitation to a net game. The link itself is what [`net::split_invitation`] takes.
    Join,
}

/// The part of a board that a link shows.
#[derive(Clone, Debug, PartialEq)]
pub struct LinkView {
    /// Its scale is for a point, which is a pixel on a screen of low density.
    pub place: Bookmark,
    /// The width of the sender's window in points, so that a narrower one can zoom out.
    pub window_width: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub content: LinkContent,
    pub name: Option<String>,
    pub view: Option<LinkView>,
    /// Whether a pattern starts running.
    pub runs: bool,
    /// Whether a pattern is shown without the explorer's panels.
    pub is_embedded: bool,
}

/// The keys of a link's fragment with their values, as they are written.
fn fields(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let fragment = text.split_once('#').map_or("", |(_, fragment)| fragment);
    fragment.split('&').map(|field| field.split_once('=').unwrap_or((field, "")))
}

/// A link without what a chat or a forum may have put around it.
pub fn trimmed(text: &str) -> &str {
    text.trim().trim_start_matches(['\u{feff}', '<', '(', '"']).trim_end_matches(['>', ')', '"', '.'])
}

/// Whether some text is meant as one of these links.
pub fn is_link(text: &str) -> bool {
    let text = trimmed(text);
    let has_scheme =
        text.split_once("://").is_some_and(|(scheme, _)| scheme.chars().all(char::is_alphabetic));
    has_scheme && fields(text).any(|(key, _)| CONTENT_KEYS.contains(&key))
}

impl Link {
    pub fn new(content: LinkContent) -> Self {
        Self { content, name: None, view: None, runs: false, is_embedded: false }
    }

    /// Keys that it does not know are passed over.
    pub fn read(text: &str) -> Result<Self, String> {
        if text.len() > MAX_OPENED_LENGTH {
            return Err(format!("the link is longer than {MAX_OPENED_LENGTH} characters"));
        }
        let text = trimmed(text);
        let value =
            |wanted: &str| fields(text).find(|&(key, _)| key == wanted).map(|(_, value)| decoded(value));
        let (key, content) = fields(text)
            .find(|(key, _)| CONTENT_KEYS.contains(key))
            .ok_or("the link holds nothing that this version of hashland can open")?;
        let content = match key {
            "file" => LinkContent::Pattern(unpacked(content)?),
            "pattern" => LinkContent::Pattern(decoded(content).into_bytes()),
            "puzzle" => LinkContent::Puzzle(unpacked(content)?),
            "replay" => LinkContent::Replay(unpacked(content)?),
            "challenge" => LinkContent::Challenge(decoded(content)),
            "solution" => LinkContent::Solution(decoded(content)),
            _ => LinkContent::Join,
        };
        let letters = |name: String| {
            name.chars().filter(|letter| !letter.is_control()).take(MAX_NAME_LETTERS).collect()
        };
        Ok(Self {
            content,
            name: value("name").map(letters),
            view: value("view")
                .map(|view| read_view(&view).ok_or("the link's view is damaged"))
                .transpose()?,
            runs: value("run").is_some(),
            is_embedded: value("embed").is_some(),
        })
    }

    /// What follows the `#`. The content comes last, so that a link that was cut short is noticed.
    pub fn fragment(&self) -> String {
        let encoded = |text: &str| utf8_percent_encode(text, ESCAPED).to_string();
        let mut fields = Vec::new();
        fields.extend(self.is_embedded.then(|| "embed".to_owned()));
        fields.extend(self.runs.then(|| "run".to_owned()));
        fields.extend(self.name.iter().map(|name| format!("name={}", encoded(name))));
        if let Some(LinkView { place: Bookmark { cell, scale }, window_width }) = &self.view {
            fields.push(format!(
                "view={},{},{},{window_width}",
                cell.x,
                cell.y,
                (scale * 1000.0).round() / 1000.0
            ));
        }
        fields.push(match &self.content {
            LinkContent::Pattern(bytes) => format!("file={}", packed(bytes)),
            LinkContent::Puzzle(bytes) => format!("puzzle={}", packed(bytes)),
            LinkContent::Replay(bytes) => format!("replay={}", packed(bytes)),
            LinkContent::Challenge(title) => format!("challenge={}", encoded(title)),
            LinkContent::Solution(text) => format!("solution={}", encoded(text)),
            LinkContent::Join => "join".into(),
        });
        fields.join("&")
    }
}

/// The address of a page as it was typed, made safe to stand in a link and in HTML. It has no fragment.
pub fn page_address(typed: &str) -> Option<String> {
    const UNSAFE: &AsciiSet = &percent_encoding::CONTROLS.add(b' ').add(b'"').add(b'\'').add(b'<').add(b'>');
    let address = typed.trim().split('#').next()?;
    let (scheme, rest) = address.split_once("://").unwrap_or(("https", address));
    let scheme = scheme.to_ascii_lowercase();
    let is_valid = matches!(&*scheme, "http" | "https") && rest.starts_with(|first: char| first != '/');
    is_valid.then(|| format!("{scheme}://{}", utf8_percent_encode(rest, UNSAFE)))
}

/// The built-in pattern that a [`LinkContent::Pattern`] names, if it is a name.
pub fn built_in(content: &[u8]) -> Option<&'static Entry> {
    library::find(str::from_utf8(content).ok().filter(|name| name.len() <= MAX_NAME_LETTERS)?)
}

/// The line of HTML that shows a link in a frame.
pub fn embedding(link: &str) -> String {
    let source = link.replace('&', "&amp;");
    format!(
        r#"<iframe src="{source}" width="560" height="400" title="A Life pattern" style="border:0"></iframe>"#
    )
}

fn decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

fn packed(bytes: &[u8]) -> String {
    let mut packer = DeflateEncoder::new(Vec::new(), Compression::best());
    let packed = packer.write_all(bytes).and_then(|()| packer.finish());
    URL_SAFE_NO_PAD.encode(packed.expect("writing to memory succeeds"))
}

fn unpacked(text: &str) -> Result<Vec<u8>, String> {
    const DAMAGED: &str = "the link is damaged. It may have been cut short when it was sent";
    // Mail breaks long lines.
    let text: String = decoded(text).split_whitespace().collect();
    let packed = URL_SAFE_NO_PAD.decode(text.trim_end_matches('=')).map_err(|_| DAMAGED)?;
    let mut bytes = Vec::new();
    DeflateDecoder::new(&packed[..])
        .take(MAX_FILE_BYTES as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|_| DAMAGED)?;
    if bytes.len() > MAX_FILE_BYTES {
        return Err(format!("the file in the link is larger than {} MiB", MAX_FILE_BYTES >> 20));
    }
    Ok(bytes)
}

fn read_view(text: &str) -> Option<LinkView> {
    let mut numbers = text.split(',');
    let cell = Point { x: life::coordinate(numbers.next()?)?, y: life::coordinate(numbers.next()?)? };
    let scale = numbers.next()?.parse().ok().filter(|scale: &f64| scale.is_finite())?;
    let window_width = numbers.next().map_or(Some(0), |width| width.parse().ok())?;
    Some(LinkView { place: Bookmark { cell, scale }, window_width })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text_of(link: &Link) -> String {
        format!("https://example.org/life/#{}", link.fragment())
    }

    #[test]
    fn every_kind_of_link_comes_back_whole_however_it_is_quoted() {
        let place = Bookmark { cell: Point::new(1u128 << 100, -7), scale: -2.5 };
        for content in [
            LinkContent::Pattern(b"#C <b>\r\nx = 3, y = 1\n3o!".into()),
            LinkContent::Puzzle((0..=255).collect()),
            LinkContent::Replay(Vec::new()),
            LinkContent::Challenge("Daily 2027-01-02.".into()),
            LinkContent::Solution("hashland:block:3l& z)".into()),
        ] {
            let view = Some(LinkView { place: place.clone(), window_width: 1280 });
            let link =
                Link { content, name: Some("\"a\" & <b>#é".into()), view, runs: true, is_embedded: true };
            let text = text_of(&link);
            assert!(!text.contains(['"', '<', '>', ' ', '\'']), "{text}");
            for quoted in
                [text.clone(), format!(" <{text}>\r\n"), format!("({text})."), format!("\u{feff}{text}")]
            {
                assert!(is_link(&quoted));
                assert_eq!(Link::read(&quoted).as_ref(), Ok(&link));
            }
        }
    }

    #[test]
    fn a_link_can_be_written_by_hand() {
        let link = Link::read("http://localhost/#later=1&pattern=bo$2bo$3o!&view=1,2,-3").unwrap();
        assert_eq!(link.content, LinkContent::Pattern(b"bo$2bo$3o!".into()));
        assert_eq!(link.view.unwrap().place, Bookmark { cell: Point::new(1, 2), scale: -3.0 });
        assert!(!is_link("#C https://example.org/#file=x\nx = 1, y = 1\no!"));
        assert!(!is_link("https://example.org/#top"));
    }

    #[test]
    fn a_link_that_is_cut_short_anywhere_or_holds_too_much_is_refused() {
        let text =
            text_of(&Link::new(LinkContent::Pattern((0..2000u32).map(|at| (at * at % 251) as u8).collect())));
        for length in 0..text.len() {
            assert!(Link::read(&text[..length]).is_err(), "{length}");
        }
        let large = text_of(&Link::new(LinkContent::Pattern(vec![b'o'; MAX_FILE_BYTES + 1])));
        assert_eq!(Link::read(&large), Err("the file in the link is larger than 16 MiB".into()));
    }

    #[test]
    fn a_page_address_can_be_neither_a_script_nor_markup() {
        assert_eq!(page_address(" example.org/life/#file=x").unwrap(), "https://example.org/life/");
        assert_eq!(page_address("HTTP://a/\"><b>").unwrap(), "http://a/%22%3E%3Cb%3E");
        assert_eq!(["", "javascript://alert(1)", "https:///"].map(page_address), [None, None, None]);
    }
}
