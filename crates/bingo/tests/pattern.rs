use crate::rules_of;

fn groups(settings: &str) -> Vec<Vec<u8>> {
    rules_of(settings).unwrap().prizes[0].groups().cloned().collect()
}

#[test]
fn named_patterns_are_the_drawings_that_they_stand_for() {
    for (name, drawing) in [
        ("corners", "#..#/..../..../#..#"),
        ("x", "#..#/.##./.##./#..#"),
        ("frame", "####/#..#/#..#/####"),
        ("stamp", "##../##../..../....|..##/..##/..../....|..../..../##../##..|..../..../..##/..##"),
        ("nine-pack", "###./###./###./....|.###/.###/.###/....|..../###./###./###.|..../.###/.###/.###"),
    ] {
        let [named, drawn] = [name, drawing].map(|prize| groups(&format!("preset=80-ball prizes={prize}")));
        assert_eq!(named, drawn, "{name}");
    }
}

#[test]
fn the_free_centre_is_in_no_group() {
    let lines = groups("preset=75-ball");
    assert_eq!((lines.len(), lines.concat().len()), (12, 56));
    assert_eq!(groups("preset=75-ball prizes=six-pack").len(), 24);
}
