//! A request that gets no answer: a status, and an error as `--json` writes it.

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use grundy::{Error, ErrorKind, Json};

pub struct Refusal(pub StatusCode, pub Error);

impl Refusal {
    pub fn new(status: StatusCode, message: &str) -> Refusal {
        let kind = if status.is_server_error() { ErrorKind::Time } else { ErrorKind::Input };
        Refusal(status, Error::new(kind, message))
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Refusal {
        Refusal(
            if error.kind() == ErrorKind::Input {
                StatusCode::BAD_REQUEST
            } else {
                StatusCode::UNPROCESSABLE_ENTITY
            },
            error,
        )
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, crate::json(self.1.to_json())).into_response()
    }
}
