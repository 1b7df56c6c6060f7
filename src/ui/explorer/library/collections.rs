//! The collections that the user has added by their addresses. Each index is fetched when the library is first opened.

use std::sync::Arc;
use std::time::Duration;

use egui::Context;
use platform::http;
use platform::task::Task;

use crate::ui::settings;
use explore::library::collection::{CollectedPattern, Collection, MAX_INDEX_BYTES};

pub(super) struct AddedCollection {
    pub(super) address: String,
    fetcher: Task<Result<Collection, String>>,
    fetched: Option<Result<Collection, String>>,
}

impl AddedCollection {
    fn fetch(address: &str) -> Self {
        let base = address.to_owned();
        let fetcher = Task::spawn(async move || {
            let read = match http::get(&Collection::index_url(&base), MAX_INDEX_BYTES).await {
                Ok(index) => Collection::read(&base, &index).await,
                Err(cause) => Err(cause),
            };
            read.map_err(|cause| format!("Cannot read the collection at {base}: {cause}"))
        });
        Self { address: address.into(), fetcher, fetched: None }
    }

    pub(super) fn title(&self) -> &str {
        match &self.fetched {
            Some(Ok(collection)) if !collection.name.is_empty() => &collection.name,
            _ => self.address.split_once("://").map_or(&self.address, |(_, rest)| rest),
        }
    }

    pub(super) fn patterns(&self) -> &[Arc<CollectedPattern>] {
        if let Some(Ok(collection)) = &self.fetched { &collection.patterns } else { &[] }
    }

    pub(super) fn problem(&self) -> Option<&str> {
        self.fetched.as_ref()?.as_ref().err().map(String::as_str)
    }
}

#[derive(Default)]
pub(super) struct Collections(pub(super) Vec<AddedCollection>);

impl Collections {
    /// Fetches those of the settings that are new or have failed, and forgets the rest.
    pub(super) fn follow_settings(&mut self, context: &Context) {
        let addresses = settings::get(context).collections.clone();
        self.0.retain(|known| addresses.contains(&known.address) && known.problem().is_none());
        for address in addresses {
            if self.0.iter().all(|known| known.address != address) {
                self.0.push(AddedCollection::fetch(&address));
            }
        }
    }

    pub(super) fn is_fetching(&self) -> bool {
        self.0.iter().any(|collection| collection.fetcher.is_running())
    }

    /// Returns whether an index has come.
    pub(super) fn poll(&mut self) -> bool {
        let mut has_come = false;
        for collection in &mut self.0 {
            if let Some(fetched) = collection.fetcher.poll(Duration::ZERO) {
                collection.fetched = Some(fetched);
                has_come = true;
            }
        }
        has_come
    }
}
