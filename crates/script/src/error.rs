//! Why a call gave no result.

/// Python raises an exception for either, at the line of the call.
#[derive(Debug, PartialEq)]
pub(crate) enum CallError {
    /// The call could not be carried out, for this reason.
    Failed(String),
    /// The user has stopped the script.
    Stopped,
}

pub(crate) type CallResult<T = ()> = Result<T, CallError>;

impl From<String> for CallError {
    fn from(reason: String) -> Self {
        Self::Failed(reason)
    }
}

impl From<&str> for CallError {
    fn from(reason: &str) -> Self {
        Self::Failed(reason.into())
    }
}

impl From<engine::Error> for CallError {
    fn from(error: engine::Error) -> Self {
        match error {
            engine::Error::Cancelled => Self::Stopped,
            error => Self::Failed(error.to_string()),
        }
    }
}

impl From<formats::Error> for CallError {
    fn from(error: formats::Error) -> Self {
        Self::Failed(error.to_string())
    }
}
