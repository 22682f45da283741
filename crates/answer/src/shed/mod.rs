//! What only shed has: its cards as players see them, and a kit to print.

mod kit;
pub mod print;
mod suits;
mod wording;

pub use kit::Kit;
pub use suits::Look;
pub use wording::Wording;
