//! Tables of shed for people. A [`Room`] holds the rules of sitting and playing, and knows nothing of the network.

mod bots;
mod house;
pub mod message;
mod name;
pub mod order;
mod outcome;
mod pause;
mod playtest;
mod room;
mod scene;
mod seating;
#[cfg(test)]
mod tests;
mod venue;
mod visit;

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard},
};

use axum::{
    Json, Router,
    extract::{DefaultBodyLimit, Path, State, WebSocketUpgrade},
    http::{StatusCode, header::CONTENT_TYPE},
    response::{Html, IntoResponse, Response},
    routing::{get, post},
};
use oddsmith_answer::api::form::{Form, Refusal, refusal};
use qrcode::{QrCode, render::svg};

use self::{house::House, message::OpenTable, room::Room, venue::Venue};
use crate::{
    gate::{Gate, new_secret},
    limits::{ORDER_BYTES, QUESTION_BYTES, TABLES},
    socket::Socket,
    workbench::Runs,
};

pub struct Tables {
    /// By the secret in their links.
    open: Mutex<HashMap<String, Arc<Venue>>>,
    gate: Arc<Gate>,
    runs: Arc<Runs>,
}

impl Tables {
    pub fn new(gate: Arc<Gate>, runs: Arc<Runs>) -> Self {
        Self { open: Mutex::default(), gate, runs }
    }

    fn all(&self) -> MutexGuard<'_, HashMap<String, Arc<Venue>>> {
        self.open.lock().expect("the map does not panic")
    }

    fn find(&self, id: &str) -> Option<Arc<Venue>> {
        self.all().get(id).cloned()
    }
}

/// For the workbench alone.
pub fn opening(tables: Arc<Tables>) -> Router {
    Router::new().route("/tables", post(open)).layer(DefaultBodyLimit::max(QUESTION_BYTES)).with_state(tables)
}

/// For whoever has a table's link.
pub fn routes(tables: Arc<Tables>) -> Router {
    Router::new()
        .route("/table/{id}", get(Html(include_str!("../pages/table/index.html"))))
        .route("/table/{id}/socket", get(join))
        .route("/table/{id}/qr.svg", get(qr_code))
        .with_state(tables)
}

async fn open(
    State(tables): State<Arc<Tables>>,
    Json(form): Json<Form>,
) -> Result<Json<OpenTable>, Json<Refusal>> {
    let house = tables.runs.work(form, House::open).await.map_err(Json)?;
    let (id, host) = (new_secret(), new_secret());
    let link = format!("{}/table/{id}", tables.gate.addresses.guest_origin());
    let mut all = tables.all();
    if all.len() >= TABLES {
        let why =
            format!("{TABLES} tables are open, which is the most; close one, or wait until an idle one does");
        return Err(Json(refusal(why)));
    }
    let venue = Arc::new(Venue::new(Room::new(house, host.clone(), rand::random()), link));
    all.insert(id.clone(), Arc::clone(&venue));
    let reply = OpenTable { table: id.clone(), token: host };
    let tables = Arc::clone(&tables);
    tokio::spawn(async move {
        bots::play_until_closed(&venue).await;
        tables.all().remove(&id);
    });
    Ok(Json(reply))
}

async fn join(
    State(tables): State<Arc<Tables>>,
    Path(id): Path<String>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let venue = tables.find(&id);
    Socket::accept(upgrade, ORDER_BYTES, move |socket| visit::receive(socket, venue))
}

async fn qr_code(State(tables): State<Arc<Tables>>, Path(id): Path<String>) -> Response {
    match tables.find(&id).and_then(|venue| QrCode::new(&venue.link).ok()) {
        Some(code) => {
            ([(CONTENT_TYPE, "image/svg+xml")], code.render::<svg::Color>().build()).into_response()
        }
        None => (StatusCode::NOT_FOUND, "There is no such table.").into_response(),
    }
}
