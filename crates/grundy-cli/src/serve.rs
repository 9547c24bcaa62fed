//! The `serve` command.

use std::io::Write;
use std::net::TcpListener;

use grundy::text::printable;

use crate::args;
use crate::failure::{Failure, Outcome};

pub fn run(args: &args::Serve, out: &mut dyn Write) -> Outcome {
    let (host, port) = (printable(&args.host), args.port);
    let failed = |error| {
        Failure::input(format!(
            "cannot serve at {host}, port {port}: {error}; --port 0 picks a free port"
        ))
    };
    let listener = TcpListener::bind((&args.host[..], port)).map_err(failed)?;
    writeln!(out, "The explorer is at http://{}/", listener.local_addr().map_err(failed)?)?;
    out.flush()?;
    let caps = grundy_web::Caps { time: args.time_limit, memory: args.memory_limit };
    grundy_web::serve(listener, &args.host, caps).map_err(failed)
}
