//! Prints `pages/messages.d.ts`.

fn main() {
    print!("{}", oddsmith_serve::typescript::declarations());
}
