//! Lists of words and songs, in the forms that hosts have them.

use crate::support::Desk;

const SONGS: [&str; 4] =
    ["Rain – Moth Radio", "Hello, Again – Café Comet", "1999 – North Pier", "Up & Away – The Spare Keys"];

/// The words of a list, in order, as the header of a run records them.
#[track_caller]
fn words(desk: &Desk, list: &str) -> Vec<String> {
    let answer = desk.ok(&format!("cards --words {list} --rows 1 --columns 2 --players 1 --json"));
    let mut answer: serde_json::Value = serde_json::from_str(&answer).unwrap();
    serde_json::from_value(answer["settings"]["words"].take()).unwrap()
}

#[test]
fn every_kind_of_list_gives_the_same_songs() {
    let desk = Desk::with("cards");
    let each = |spell: fn(usize, &str, &str) -> String, between: &str| {
        let songs = SONGS.iter().map(|song| song.split_once(" – ").unwrap()).enumerate();
        Vec::from_iter(songs.map(|(place, (title, artist))| spell(place + 1, title, artist))).join(between)
    };
    for (name, head, songs, tail) in [
        ("plain.txt", "Songs\n", SONGS.join("\n"), "\n"),
        ("line.txt", "", SONGS.join("; "), "\n"),
        (
            "export.csv",
            "Track URI,Artist Name(s),Album Name,Track Name\n",
            each(|nth, title, artist| format!("app:track:x{nth},{artist},Best of,\"{title}\""), "\n"),
            "\n",
        ),
        (
            "player.m3u",
            "#EXTM3U\n",
            each(|nth, title, artist| format!("#EXTINF:200,{artist} - {title}\nC:\\Music\\{nth}.mp3"), "\n"),
            "\n",
        ),
        (
            "app.json",
            r#"{"name":"Party","tracks":["#,
            each(
                |nth, title, artist| format!(r#"{{"id":{nth},"title":"{title}","artist":"{artist}"}}"#),
                ",",
            ),
            "]}",
        ),
        (
            "list.md",
            "# Party\n\nOur favourites.\n\n",
            each(|nth, title, artist| format!("{nth}. **{title}** – {artist}"), "\n"),
            "\n",
        ),
        (
            "table.md",
            "| Song | Artist |\n|---|---|\n",
            each(|_, title, artist| format!("| *{title}* | {artist} |"), "\n"),
            "\n",
        ),
    ] {
        desk.write(name, [head, &songs, tail].concat());
        assert_eq!(words(&desk, name), SONGS, "{name}");
    }
    assert_eq!(words(&desk, "four-songs.xlsx"), SONGS);
    assert_eq!(words(&desk, "four-songs.xlsx --balls 3"), SONGS, "the whole list is kept");
}

#[test]
fn doubtful_columns_are_listed_and_can_be_chosen() {
    let desk = Desk::new();
    desk.write("pairs.csv", "English,French\ncat,chat\ndog,chien\nhen,poule\n");
    desk.assert_refused(
        "cards --words pairs.csv",
        "--word-columns, by name or number: 1 `English`, 2 `French`",
    );
    assert_eq!(words(&desk, "pairs.csv --word-columns french"), ["chat", "chien", "poule"]);
    assert_eq!(words(&desk, "pairs.csv --word-columns French,1")[0], "chat – cat");
    desk.assert_refused("cards --words pairs.csv --word-columns Welsh", "no column `Welsh`");
    desk.write("header.csv", "Title,Artist,Album\n");
    desk.assert_refused("cards --words header.csv --rows 1 --columns 2", "several words");
}

#[test]
fn a_song_that_a_playlist_holds_twice_is_used_once() {
    let desk = Desk::new();
    desk.write("twice.csv", "Title,Artist\nRain,Us\nSun,Us\nRain,Us\nRain,Them\n");
    assert_eq!(words(&desk, "twice.csv"), ["Rain – Us", "Sun – Us", "Rain – Them"]);
    let warnings = desk.run("cards --words twice.csv --rows 1 --columns 2 --players 1").stderr;
    assert!(warnings.contains("`Rain – Us` twice"), "{warnings}");
}

#[test]
fn balls_takes_the_first_words() {
    let desk = Desk::with("cards");
    let cards =
        desk.table("cards --words four-songs.xlsx --balls 2 --rows 1 --columns 2 --players 9 --unique none");
    assert!(cards.column("r1c1").iter().all(|word| SONGS[..2].contains(word)));
    desk.assert_refused("cards --words four-songs.xlsx --balls 5", "4 words");
}
