//! The code that keeps a game private, and the invitation that carries it: `ADDRESS/CODE`, or the link
//! `http://ADDRESS/#join=CODE`. A browser sends no server what follows the `#`.

use std::net::SocketAddr;

use super::address::{shortest, split_link};

/// Three words that stand for 32 random bits, such as `tiger-piano-salad`.
pub fn new_code(random: [u8; 4]) -> String {
    mnemonic::to_string(random)
}

/// The code as the host spells it, if the text is one. Letter case and blanks for hyphens do not matter.
pub fn as_code(text: &str) -> Option<String> {
    let text = text.to_ascii_lowercase();
    let words: Vec<&str> = text.split(['-', ' ']).filter(|word| !word.is_empty()).collect();
    let is_code = words.len() == 3 && words.iter().all(|word| mnemonic::MN_WORDS.contains(&word.as_bytes()));
    is_code.then(|| words.join("-"))
}

/// What to pass on to the players. It holds a code, and never a password that the user chose.
pub fn invitation(address: SocketAddr, password: &str) -> String {
    with_code(&shortest(address), password)
}

/// As [`invitation`], for a host that serves the page.
pub fn invitation_link(address: SocketAddr, password: &str) -> String {
    with_code(&format!("http://{address}/"), password)
}

/// As [`invitation`], for an address or a link as it was typed.
pub fn with_code(address: &str, password: &str) -> String {
    match (split_link(address).is_some(), as_code(password)) {
        (true, Some(code)) => format!("{address}#join={code}"),
        (true, None) => format!("{address}#join"),
        (false, Some(code)) => format!("{address}/{code}"),
        (false, None) => address.to_owned(),
    }
}

/// The address of an invitation, and its code if it has one.
pub fn split_invitation(text: &str) -> (&str, Option<&str>) {
    let (address, code) = if split_link(text.trim()).is_some() {
        let (address, fragment) = text.split_once('#').unwrap_or((text, ""));
        (address, fragment.split_once('=').map_or("", |(_, code)| code))
    } else {
        text.split_once('/').unwrap_or((text, ""))
    };
    // A sentence in a chat may end right after it.
    let code = code.trim().trim_end_matches('.');
    (address.trim(), Some(code).filter(|code| !code.is_empty()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_invitation_gives_its_address_and_code_back_however_it_is_typed() {
        for (random, address) in
            [([0; 4], "192.168.1.20:7777"), ([255; 4], "[2001:db8::1]:9"), ([7; 4], "[::1]:7777")]
        {
            let (code, address) = (new_code(random), address.parse().unwrap());
            let exact = invitation(address, &code);
            for text in [
                exact.clone(),
                invitation_link(address, &code),
                format!(" {}.\n", exact.to_uppercase().replace('-', " ")),
            ] {
                let (typed_address, typed_code) = split_invitation(&text);
                assert_eq!(crate::resolve(typed_address), Ok(vec![address]));
                assert_eq!(as_code(typed_code.unwrap()).as_ref(), Some(&code));
            }
        }
    }

    #[test]
    fn an_invitation_never_shows_a_password() {
        assert_eq!(invitation("10.0.0.1:7777".parse().unwrap(), "my own secret"), "10.0.0.1");
        let link = invitation_link("10.0.0.1:7777".parse().unwrap(), "my own secret");
        assert_eq!(link, "http://10.0.0.1:7777/#join");
        assert_eq!(split_invitation(&link), ("http://10.0.0.1:7777/", None));
    }
}
