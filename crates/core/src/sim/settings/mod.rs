//! Settings: named values that come in layers, each remembering where it was written.

mod choice;
mod file;
mod key;
mod layer;
mod loader;
mod resolved;
mod resolver;
mod rows;
mod writer;

pub use choice::Choice;
pub use choice::choices;
pub use key::{Key, Preset, Shape};
pub use layer::{Assignment, Cell, Layer, Origin, PRESET, Value, spelling};
pub use loader::{Disk, Files, Loader, RUN_MEGABYTES, Remark};
pub use resolved::{Rows, Settings};
pub use resolver::Resolver;
pub use rows::{NamedRow, row_order};
pub use writer::Comments;
