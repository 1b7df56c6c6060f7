//! Downloading a file. On a desktop it needs the feature `http`.

/// The body at an address, if it has at most `max_bytes`. On a desktop this blocks, so it is for a task.
#[cfg(all(feature = "http", not(target_family = "wasm")))]
pub async fn get(url: &str, max_bytes: u64) -> Result<Vec<u8>, String> {
    use std::time::Duration;

    let config = ureq::Agent::config_builder()
        .timeout_connect(Some(Duration::from_secs(15)))
        .timeout_recv_response(Some(Duration::from_secs(30)))
        .timeout_global(Some(Duration::from_secs(600)))
        .user_agent("hashland");
    let response = config.build().new_agent().get(url).call();
    let body =
        response.and_then(|mut response| response.body_mut().with_config().limit(max_bytes).read_to_vec());
    body.map_err(|error| match error {
        ureq::Error::StatusCode(status) => format!("the server answered {status}"),
        ureq::Error::BodyExceedsLimit(_) => format!("it is larger than {max_bytes} bytes"),
        error => error.to_string(),
    })
}

/// The body at an address, if it has at most `max_bytes`.
#[cfg(target_family = "wasm")]
pub async fn get(url: &str, max_bytes: u64) -> Result<Vec<u8>, String> {
    use crate::page;

    /// Ends the download when the task that waits for it is dropped.
    struct Download(u32);

    impl Drop for Download {
        fn drop(&mut self) {
            page::tell(&format!("fetch-end {}", self.0), "");
        }
    }

    let download = Download(page::new_number());
    let topic = format!("fetch {}", download.0);
    page::tell(&topic, format!("{max_bytes} {url}"));
    // The first message is empty, or else says what went wrong.
    match String::from_utf8_lossy(&page::next(&topic).await).into_owned() {
        problem if problem.is_empty() => Ok(page::next(&topic).await),
        problem => Err(problem),
    }
}
