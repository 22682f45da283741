//! Declares the messages between Rust and the pages.

/// Makes each type one that is sent to a page as JSON. With the calling crate's feature `ts`, the type can also
/// declare itself in TypeScript.
#[macro_export]
macro_rules! messages {
    ($($message:item)+) => {$(
        #[derive(serde::Serialize)]
        #[cfg_attr(feature = "ts", derive(ts_rs::TS))]
        #[serde(rename_all = "camelCase")]
        $message
    )+};
}
