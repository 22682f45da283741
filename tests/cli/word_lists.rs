//! Lists of words and songs, in the forms that hosts have them.

use super::support::Desk;

const SONGS: [&str; 4] =
    ["Rain – Moth Radio", "Hello, Again – Café Comet", "1999 – North Pier", "Up & Away – The Spare Keys"];

/// The words of a list, in order, as the header of a run records them.
#[track_caller]
pub fn words(desk: &Desk, list: &str) -> Vec<String> {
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
            each(|nth, title, artist| format!("#EXTINF:200,{title} – {artist}\nC:\\Music\\{nth}.mp3"), "\n"),
            "\n",
        ),
        (
            "dj.m3u",
            "",
            each(
                |nth, title, artist| {
                    format!(
                        "#EXTVDJ:<artist>{artist}</artist><title>{}</title>\n/{nth}.mp3",
                        title.replace('&', "&amp;")
                    )
                },
                "\n",
            ),
            "\n",
        ),
        (
            "tabs.txt",
            "#\tArtwork\tTrack Title\tArtist\n",
            each(|nth, title, artist| format!("{nth}\t\t{title}\t{artist}"), "\n"),
            "\n",
        ),
        ("commas.txt", "Name,Artist\n", each(|_, title, artist| format!("\"{title}\",{artist}"), "\n"), "\n"),
        (
            "escaped.csv",
            "Track Name,Artist Name(s)\n",
            each(|_, title, artist| format!("\"{}\",{artist}", title.replace(',', "\\,")), "\n"),
            "\n",
        ),
        (
            "account.json",
            r#"{"playlists":["#,
            each(
                |nth, title, artist| {
                    format!(
                        r#"{{"name":"List {nth}","items":[{{"track":{{"trackName":"{title}","artistName":"{artist}"}}}}]}}"#
                    )
                },
                ",",
            ),
            "]}",
        ),
        (
            "sections.md",
            "---\ntitle: Party\n---\n",
            each(|nth, title, artist| format!("## Part {nth}\n- {title} –<br>{artist}\n"), "\n---\n"),
            "\n",
        ),
        (
            "fenced.csv",
            "```csv\nTitle;Artist\n",
            each(|_, title, artist| format!("{title};{artist}"), "\n"),
            "\n```\n",
        ),
        ("ruled.md", "", SONGS.join("\n"), "\n---\n"),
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

#[test]
fn every_command_says_once_what_it_read() {
    let desk = Desk::new();
    desk.write("songs.csv", "Artist,Title\nUs,Rain\nUs,Sun\nThem,Fog\nThem,Hail\n");
    desk.write("own.csv", "Rain – Us,Sun – Us\n");
    let said = "songs.csv: read 4 entries from columns 2 `Title` and 1 `Artist`, beginning with `Rain – Us`, `Sun – Us` and `Fog – Them`\n";
    for command in [
        "cards --players 2",
        "odds --players 2 --unique none",
        "check own.csv",
        "bingo --players 2 --games 10",
        "play bingo --players 2",
        "sweep bingo --vary players=1..3 --games 10",
        "compare bingo --players 2 --variant players=3 --games 10",
    ] {
        let command = format!("{command} --words songs.csv --rows 1 --columns 2");
        let told = desk.run(&command).stderr;
        assert!(told.matches(said).count() == 1 && told.starts_with(said), "{command}: {told}");
        assert!(!desk.run(&format!("{command} --quiet")).stderr.contains("entries"), "{command}");
    }
}

#[cfg(feature = "serve")]
#[test]
fn the_workbench_says_what_it_read() {
    use super::client::{Server, question};

    let desk = Desk::new();
    let server = Server::start(desk.command("serve"));
    let mut upload = question("cards", "bingo", "words=pets.txt rows=1 columns=2 players=1");
    // The lines `cat`, `dog` and `hen`.
    upload["uploads"] = serde_json::json!({ "pets.txt": "Y2F0CmRvZwpoZW4K" });
    let said = server.ask(upload).wait_for("/progress/warnings/0").to_string();
    assert!(said.contains("read 3 entries, beginning with `cat`, `dog` and `hen`"), "{said}");
}

#[test]
fn a_playlist_keeps_its_names_as_they_are_written() {
    let desk = Desk::new();
    let both_tags = "#EXTVDJ:<artist>Them</artist><title>Fog</title>\n#EXTINF:9,Them - Fog\n3.mp3\n";
    desk.write("mix.m3u", format!("#EXTINF:9,Rain - Us\n1.mp3\nmusic/Us - Sun.mp3\n{both_tags}"));
    assert_eq!(words(&desk, "mix.m3u"), ["Rain - Us", "Us - Sun", "Fog – Them"]);
    desk.write("latin.m3u", b"#EXTINF:9,Caf\xe9\n1.mp3\n");
    desk.assert_refused("cards --words latin.m3u", "export the playlist again as M3U8");
    desk.write("mix.cue", "TITLE \"Mix\"\n  TRACK 01 AUDIO\n");
    desk.assert_refused("cards --words mix.cue", "a .cue file cannot be read");
}

#[test]
fn no_column_is_dropped_or_taken_on_a_guess() {
    let desk = Desk::new();
    desk.write("sums.csv", "Word,Clue\n12,three fours\n15,three fives\n");
    assert_eq!(words(&desk, "sums.csv"), ["12", "15"]);
    desk.write("numbered.csv", "No,Animal\n1,cat\n2,dog\n");
    assert_eq!(words(&desk, "numbered.csv"), ["cat", "dog"]);
    desk.write("answers.csv", "Answer,Clue\n12,three fours\n15,three fives\n");
    desk.assert_refused("cards --words answers.csv", "1 `Answer`, 2 `Clue`");
    desk.write("german.csv", "Track-Name,Künstler\nRain,Us\nSun,Them\n");
    desk.assert_refused("cards --words german.csv", "1 `Track-Name`, 2 `Künstler`");
    desk.write("commas.txt", "Hello, Again\nUp, Up and Away\n");
    assert_eq!(words(&desk, "commas.txt"), ["Hello, Again", "Up, Up and Away"]);
}

#[test]
fn balls_takes_the_start_of_a_list_that_is_too_long_for_a_game() {
    let desk = Desk::new();
    desk.write("library.txt", String::from_iter((1..=5000).map(|nth| format!("song {nth}\n"))));
    desk.assert_refused("cards --words library.txt", "take its first words with --balls");
    desk.ok("cards --words library.txt --balls 75 --rows 5 --columns 15 --players 1 --out run");
    let cards = desk.read("run/cards.csv");
    let mut dealt = Vec::from_iter(
        cards.split([',', '\n']).filter_map(|cell| cell.strip_prefix("song ")?.parse::<u32>().ok()),
    );
    dealt.sort();
    assert_eq!(dealt, Vec::from_iter(1..=75));
    assert_eq!(desk.ok("cards --config run/run.toml --csv"), cards);
}

#[test]
fn a_large_file_of_tiny_cells_is_refused_in_little_memory() {
    let desk = Desk::new();
    for (name, content) in [
        ("zeros.json", format!("[{}0]", "0,".repeat(7_500_000))),
        ("commas.csv", ",".repeat(15_000_000)),
        ("lines.txt", "a\n".repeat(7_500_000)),
        ("stars.md", "*a ".repeat(5_000_000)),
    ] {
        desk.write(name, content);
        desk.assert_refused_within(64, &format!("cards --words {name}"), "more than 500,000 cells");
        desk.assert_refused_within(64, &format!("check {name}"), "Mend the file");
    }
}

#[test]
fn a_to_do_list_beside_the_songs_is_refused() {
    let desk = Desk::new();
    desk.write("notes.md", "# Songs\n- Copper Kite\n- Neon Parade\n\n# To do\n- [ ] buy crisps\n");
    desk.assert_refused("cards --words notes.md", "line 6: some items have a box to tick");
}

#[test]
fn what_is_certainly_no_part_of_a_song_is_taken_off() {
    let desk = Desk::new();
    for (name, content, warning) in [
        (
            "history.csv",
            "name,playtime,artist\n3/14/24,00:09:00,\nRain,00:04:00,Us\nSun,00:05:00,Them\n",
            "is a date",
        ),
        (
            "library.csv",
            "Track name,Artist name,Type\nRain,Us,Playlist\nSun,Them,Favorite\nBest of,Us,Album\nUs,,Artist\n",
            "2 rows whose type is an album or an artist",
        ),
        (
            "videos.csv",
            "Track name,Artist name,Playlist name,Type\nRain – Us,,road,Playlist\nSun – Them,,road,Playlist\n",
            "",
        ),
        (
            "takeout.csv",
            "Video ID,Song Title,Artist Name 1,Artist Name 2\nh4e,Rain,Us,\nk3g,Sun,Them,Guest\n",
            "",
        ),
        ("totals.csv", "sep=;\nTitle;Artist;Plays\nRain;Us;3\nSun;Them;4\nTotal;;7\n", "which is a total"),
        ("numbered.txt", "HISTORY\n1. Rain – Us\n2. Sun – Them\n", "above the list: `HISTORY`"),
        ("numbered.json", r#"["01 Rain – Us", "02 Sun – Them"]"#, ""),
        ("bullets.txt", "• Rain – Us\n-----\n• Sun – Them https://example.com/2\n", ""),
        ("exported.csv", "# Exported: today\n# By: me\nSong\nRain – Us\nSun – Them\n", "above the table"),
        ("chat.json", "```json\n[\"Rain – Us\", \"Sun – Them\"]\n```\n", ""),
        ("web.md", "- Rain – Us\n-\u{a0}Sun – Them\n", ""),
        ("twice.txt", "Rain – Us\nSun – Them\nRain – Us\n", "`Rain – Us` twice"),
    ] {
        desk.write(name, content);
        assert_eq!(words(&desk, name), ["Rain – Us", "Sun – Them"], "{name}");
        let told = desk.run(&format!("cards --words {name} --rows 1 --columns 2 --players 1")).stderr;
        assert!(told.contains(warning) && told.contains("warning") != warning.is_empty(), "{name}: {told}");
    }
}

#[test]
fn what_is_not_a_list_of_words_is_refused_whatever_its_kind() {
    let desk = Desk::new();
    for (name, content, cause) in [
        ("links.csv", "Song URL,\nhttps://example.com/1,\nhttps://example.com/2,\n", "links and no titles"),
        ("links.json", r#"["https://example.com/1", "https://example.com/2"]"#, "links and no titles"),
        ("link.md", "- cat\n- dog\n- https://example.com/1\n", "line 3: `https://example.com/1` is a link"),
        ("dated.txt", "2024-03-14\ncat\ndog\n", "line 1: `2024-03-14` is a date"),
        ("songs.yaml", "- Rain\n- Sun\n", "a .yaml file cannot be read"),
        ("songs.properties", "A = Rain\nB = Sun\n", "a .properties file cannot be read"),
        ("keys.txt", "SONG1 = Rain\nSONG2 = Sun\nSONG3 = Fog\n", "is a key with its value"),
        ("rows.csv", "\"ID,Title,Artist\"\n\"1,Rain,Us\"\n\"2,Sun,Them\"\n", "is a whole row"),
        (
            "aligned.txt",
            "name     bpm     artist\n------\nRain     120     Us\nSun      121     Them\n",
            "export the list as CSV",
        ),
        ("shifted.csv", "Title,Artist\nHello, Again,Us\nSun,Them\n", "line 2 has more cells"),
        ("wide.csv", &("a,".repeat(20_000) + &"\nb,c".repeat(20_000)), "line 1 has far too many cells"),
        ("half.txt", "1. cat\n2. dog\nhen\n3. owl\n", "line 3: `hen` is not numbered"),
    ] {
        desk.write(name, content);
        desk.assert_refused(&format!("cards --words {name}"), cause);
    }
}

#[test]
fn words_that_only_look_like_something_else_are_kept() {
    let desk = Desk::new();
    for (heading, list) in [
        ("Price\n", ["1,50", "2,25", "3,75"]),
        ("", ["1,50", "2,25", "3,75"]),
        ("Title\n", ["Hello, Again", "Up, Up", "1-2-3"]),
        ("", ["1 partridge", "2 turtle doves", "3 French hens"]),
        ("", ["x = 1", "x = 2", "x = 3"]),
        ("", ["Name", "Word", "Total"]),
    ] {
        desk.write("list.csv", format!("{heading}{}\n", list.join("\n")));
        assert_eq!(words(&desk, "list.csv"), list);
    }
}
