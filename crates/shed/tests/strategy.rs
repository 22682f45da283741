use std::{sync::mpsc, thread, time::Duration};

use oddsmith_core::sim::settings::{Disk, Files, Layer, Resolver};
use oddsmith_shed::{Shed, ShedRules, known_bots};

/// Going through all the settings once for each of so many strategies would take ten billion steps, which is a hang.
#[test]
fn the_work_of_loading_strategies_grows_with_their_number_and_not_its_square() {
    const STRATEGIES: usize = 100_000;
    const BUILT_IN: usize = 6;
    const HANG: Duration = Duration::from_secs(60);
    let (sender, loaded) = mpsc::channel();
    thread::spawn(move || {
        let shed = Shed::new();
        let toml: String = (0..STRATEGIES).map(|name| format!("strategy.s{name}.bluff = 5\n")).collect();
        let layer = Layer::from_toml(&shed, &toml, None).unwrap();
        let settings = Resolver::new(&shed, Files::new(Disk)).unwrap().resolve([&layer]).unwrap();
        let rules = ShedRules::new(&settings).unwrap();
        sender.send(known_bots(&settings, &rules.deck).unwrap().len())
    });
    assert_eq!(loaded.recv_timeout(HANG), Ok(BUILT_IN + STRATEGIES));
}
