//! The front end for browsers: a workbench that asks questions, and tables at which people play shed.
//!
//! It touches no file. The pages are part of the program, uploads come with each question, and answers and
//! tables live in memory.

mod connection;
mod gate;
mod limits;
mod mistake;
mod pages;
mod question;
mod schema;
mod socket;
mod table;
mod workbench;

use std::{net::TcpListener, sync::Arc};

use axum::{Router, middleware::from_fn_with_state};

use self::{gate::Gate, table::Tables, workbench::Runs};
use crate::error::{Error, Result};

pub struct Server {
    listener: TcpListener,
    gate: Arc<Gate>,
    threads: Option<usize>,
}

impl Server {
    /// Each run gets so many `threads`, or one for each core.
    pub fn bind(host: &str, port: u16, threads: Option<usize>) -> Result<Self> {
        let bind = || {
            let listener = TcpListener::bind((host, port))?;
            listener.set_nonblocking(true)?;
            Ok(Self { gate: Arc::new(Gate::new(host, listener.local_addr()?)?), listener, threads })
        };
        bind().map_err(Error::io::<std::io::Error>(format_args!(
            "listen on {host}, port {port} (try ⟦port⟧ 0, or another ⟦host⟧)"
        )))
    }

    /// That of the workbench, with its secret.
    pub fn address(&self) -> String {
        self.gate.workbench_address()
    }

    /// Serves until the program is stopped.
    pub fn run(self) -> Result<()> {
        let router = self.router();
        let serve = async {
            connection::accept_forever(tokio::net::TcpListener::from_std(self.listener)?, router).await
        };
        tokio::runtime::Runtime::new().and_then(|runtime| runtime.block_on(serve)).map_err(Error::io("serve"))
    }

    fn router(&self) -> Router {
        let runs = Arc::new(Runs::new(self.threads));
        let tables = Arc::new(Tables::new(self.gate.shared_origin.clone(), Arc::clone(&runs)));
        let gate = || Arc::clone(&self.gate);
        let for_the_host = workbench::routes(runs).merge(table::opening(Arc::clone(&tables)));
        (for_the_host.route_layer(from_fn_with_state(gate(), gate::require_secret)))
            .merge(table::routes(tables))
            .merge(pages::routes())
            .layer(from_fn_with_state(gate(), gate::refuse_strangers))
    }
}
