//! The front end for browsers: a workbench that asks questions, and tables at which people play shed.
//!
//! It touches no file. The pages are part of the program, uploads come with each question, and answers and
//! tables live in memory.

mod address;
mod caller;
mod connection;
mod gate;
mod limits;
mod pages;
mod socket;
mod table;
#[cfg(feature = "ts")]
pub mod typescript;
mod workbench;

use std::{net::TcpListener, sync::Arc};

use axum::{Router, middleware::from_fn_with_state};

use self::{address::Addresses, gate::Gate, table::Tables, workbench::Runs};
pub use self::{address::PublicUrl, caller::Caller};
use oddsmith_core::error::{Error, Result};

pub struct Server {
    listener: TcpListener,
    gate: Arc<Gate>,
    /// How many threads each run gets; without a number, one for each core.
    pub threads: Option<usize>,
    pub caller: Option<Caller>,
}

impl Server {
    pub fn bind(host: &str, port: u16, public_url: Option<PublicUrl>) -> Result<Self> {
        let bind = || {
            let listener = TcpListener::bind((host, port))?;
            listener.set_nonblocking(true)?;
            let gate = Gate::new(Addresses::new(host, listener.local_addr()?, public_url));
            Ok(Self { gate: Arc::new(gate), listener, threads: None, caller: None })
        };
        bind().map_err(Error::io::<std::io::Error>(format_args!(
            "listen on {host}, port {port} (try ⟦port⟧ 0, or another ⟦host⟧)"
        )))
    }

    /// The address of the workbench, with its secret.
    pub fn address(&self) -> String {
        self.gate.workbench_address()
    }

    pub fn caller_link(&self) -> Option<String> {
        self.caller.as_ref().map(|caller| self.gate.addresses.guest_origin() + &caller.path())
    }

    /// Whether other machines can reach the server at all.
    pub fn is_open_to_guests(&self) -> bool {
        self.gate.addresses.are_open_to_guests()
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
        let tables = Arc::new(Tables::new(Arc::clone(&self.gate), Arc::clone(&runs)));
        let gate = || Arc::clone(&self.gate);
        let for_the_host = workbench::routes(runs).merge(table::opening(Arc::clone(&tables)));
        (for_the_host.route_layer(from_fn_with_state(gate(), gate::require_secret)))
            .merge(table::routes(tables))
            .merge(caller::routes(self.caller.clone()))
            .merge(pages::routes())
            .layer(from_fn_with_state(gate(), gate::refuse_strangers))
    }
}
