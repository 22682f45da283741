//! A host's list of songs: on the cards, and back out as playlists.

use super::support::{Desk, Table};

const SMALL: &str = "--rows 2 --columns 2 --players 3 --seed 1";

fn order(desk: &Desk, folder: &str, draw: &str) -> Vec<String> {
    let calls = Table::new(&desk.read(&format!("{folder}/calls.csv")));
    calls.0.iter().filter(|row| &row["draw"] == draw).map(|row| row["ball"].to_owned()).collect()
}

fn number_in(word: &str) -> &str {
    word.rsplit(' ').next().unwrap()
}

#[test]
fn a_players_playlist_comes_back_in_each_order_even_after_a_search_and_without_its_file() {
    let desk = Desk::new();
    let entry =
        |number: &str| format!("#EXTINF:180,Band - Song {number}\n#EXTGRP:Party\nMusic/{number}.mp3\n");
    let entries = String::from_iter((1..=12).map(|number| entry(&number.to_string())));
    desk.write("party.m3u8", format!("#EXTM3U\n#PLAYLIST:Party\n{entries}"));
    desk.ok(&format!("tune bingo --words party.m3u8 {SMALL} --vary balls=9..6 --target 'mean(rounds)>1' --games 1k --out plan"));
    std::fs::remove_file(desk.path("party.m3u8")).unwrap();
    desk.ok("cards --config plan/best.toml --seed 1 --out party");
    assert!(desk.ok("calls party --draws 3 --seed 1").contains("Move it to the folder of your own playlist"));
    for draw in ["1", "2", "3"] {
        let entries =
            String::from_iter(order(&desk, "party", draw).iter().map(|word| entry(number_in(word))));
        assert_eq!(desk.read(&format!("party/playlist-{draw}.m3u8")), format!("#EXTM3U\n{entries}"));
    }

    desk.ok("calls party --draws 2 --seed 2 --force");
    assert!(desk.path("party/playlist-2.m3u8").exists() && !desk.path("party/playlist-3.m3u8").exists());
    desk.write("party/playlist-2.m3u8", "edited");
    desk.ok("cards --config party/run.toml --seed 2 --out party --force");
    assert!(!desk.path("party/playlist-1.m3u8").exists());
    assert_eq!(desk.read("party/playlist-2.m3u8"), "edited");
}

#[test]
fn a_table_gives_its_own_rows_and_a_plain_list_its_words() {
    let desk = Desk::new();
    let head = "Track URI,Track Name,Artist Name(s),Loudness\n";
    let row = |number: &str| format!("spotify:track:{number},\"Song, again\",Band {number},-5.{number}\n");
    desk.write("songs.csv", (1..=6).fold(head.to_owned(), |table, number| table + &row(&number.to_string())));
    desk.write("words.txt", "Rain\nSun\nFog\nSnow\nHail\n");
    for (list, folder) in [("songs.csv", "songs"), ("words.txt", "words")] {
        desk.ok(&format!("cards --words {list} {SMALL} --out {folder}"));
        desk.ok(&format!("calls {folder} --seed 1"));
    }
    let rows = String::from_iter(order(&desk, "songs", "1").iter().map(|word| row(number_in(word))));
    assert_eq!(desk.read("songs/playlist-1.csv"), format!("{head}{rows}"));
    assert_eq!(desk.read("words/playlist-1.txt"), order(&desk, "words", "1").join("\n") + "\n");

    desk.ok("cards --seed 1 --out numbers");
    assert!(!desk.ok("calls numbers --seed 1").contains("playlist"));
}

#[test]
fn a_page_has_as_many_cards_as_were_asked_for() {
    let desk = Desk::new();
    for per_page in [1, 2, 5, 12] {
        desk.ok(&format!("cards --players 24 --per-page {per_page} --seed 1 --out fair --force"));
        let pages = desk.read("fair/cards.html");
        let first = pages.split("<section class=\"page\">").nth(1).unwrap();
        assert_eq!(first.matches("<article class=\"card\">").count(), per_page);
    }
    desk.assert_refused("cards --per-page 13", "from 1 to 12");
    let crowded =
        Desk::with("cards").run("cards --words playlist.csv --per-page 12 --seed 1 --out fair").stderr;
    assert!(crowded.contains("lower --per-page"), "{crowded}");
}

#[test]
fn a_list_of_24_words_suggests_a_free_centre() {
    let desk = Desk::new();
    desk.write("words.txt", String::from_iter(('a'..='x').map(|letter| format!("word {letter}\n"))));
    desk.assert_refused("cards --words words.txt", "turn on --free-centre");
    desk.ok("cards --words words.txt --free-centre");
}
