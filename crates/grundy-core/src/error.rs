//! Why a question has no answer.

use std::fmt;

/// The result of anything in `grundy` that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The class of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is malformed, or a file could not be read or written.
    Input,
    /// The time limit was reached.
    Time,
    /// The memory limit was reached, or would be.
    Memory,
    /// No exact method reaches the position.
    NoMethod,
    /// The caller asked for the work to stop.
    Cancelled,
}

/// A failure, with its cause in words and whatever was learnt before it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: String,
    known: Option<String>,
}

impl Error {
    /// An error of the given kind.
    #[cold]
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Error {
        Error(Box::new(Details { kind, message: message.into(), known: None }))
    }

    /// Bad input. The message should name the cause and the place.
    pub fn input(message: impl Into<String>) -> Error {
        Error::new(ErrorKind::Input, message)
    }

    /// The class of this error.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The cause, in words.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What was established before the work stopped.
    pub fn known(&self) -> Option<&str> {
        self.0.known.as_deref()
    }

    /// Whether the question was sound, but its answer lay past the budget or every method.
    pub fn is_out_of_reach(&self) -> bool {
        matches!(self.kind(), ErrorKind::Time | ErrorKind::Memory | ErrorKind::NoMethod)
    }

    /// Adds to what was established before the work stopped. Bad input establishes nothing.
    #[must_use]
    pub fn knowing(mut self, fact: impl fmt::Display) -> Error {
        if self.kind() != ErrorKind::Input {
            let earlier = self.0.known.take();
            self.0.known = Some(earlier.map_or(fact.to_string(), |text| format!("{fact}; {text}")));
        }
        self
    }

    /// Puts a place, such as a file or a line, before the message.
    #[must_use]
    pub fn at(mut self, place: impl fmt::Display) -> Error {
        self.0.message = format!("{place}: {}", self.0.message);
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message())?;
        self.known().map_or(Ok(()), |known| write!(f, "\nKnown so far: {known}."))
    }
}

impl std::error::Error for Error {}
