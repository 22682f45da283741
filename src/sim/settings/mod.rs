//! Settings: named values that come in layers, each remembering where it was written.

mod file;
mod key;
mod layer;
mod resolved;
mod writer;

pub use key::{Key, Preset, Shape};
pub use layer::{Layer, Origin, PRESET, Value};
pub use resolved::Settings;
pub use writer::Comments;
