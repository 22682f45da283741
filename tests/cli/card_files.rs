//! Cards in and out.

use super::support::{Desk, Table};

const WORDS: &str = "--rows 3 --columns 3 --words animals.txt";

#[test]
fn every_form_of_a_set_reads_as_the_same_cards() {
    let desk = Desk::with("cards");
    for (settings, forms) in [
        (
            "--preset 75-ball",
            &["75.csv", "75-grids.csv", "75-spreadsheet.csv", "75.json", "75.xlsx", "75-abreast.csv"][..],
        ),
        ("--preset 90-ball", &["90.csv", "90-fifteen.txt", "90-zeros.csv", "90-utf16.txt"]),
        ("--balls 30 --first-ball 0", &["plain.csv", "plain-spaces.txt"]),
        (WORDS, &["words.csv", "words-grids.csv"]),
    ] {
        for form in forms {
            assert_eq!(
                desk.ok(&format!("cards {settings} --cards {form} --csv")),
                desk.read(forms[0]),
                "{form}"
            );
            assert!(desk.ok(&format!("check {form} {settings}")).contains("No faults"));
        }
    }
}

#[test]
fn numbers_read_however_a_spreadsheet_spells_them() {
    let desk = Desk::new();
    desk.write("odd.csv", "r1c1;r1c2;r1c3;r1c4;r1c5\n'07;1,2E+01;３;4,00;5.0\n");
    assert!(desk.ok("cards --rows 1 --cards odd.csv --csv").ends_with("\n1,1,7,12,3,4,5\n"));
}

#[test]
fn a_seed_deals_the_set_that_a_run_of_one_set_plays() {
    let desk = Desk::new();
    let game = "--preset 75-ball --players 9 --cards-per-player 2 --seed 3";
    desk.ok(&format!("cards {game} --out dealt"));
    let dealt = desk.ok(&format!("bingo {game} --sets 1 --games 20k --csv"));
    for same in [&format!("{game} --cards dealt/cards.csv"), "--config dealt/run.toml"] {
        assert_eq!(desk.ok(&format!("bingo {same} --games 20k --csv")), dealt);
    }
    desk.assert_refused(
        "bingo --preset 75-ball --cards dealt/cards.csv --cards-per-player 1",
        "player column",
    );
}

#[test]
fn players_is_the_turnout_and_the_run_outlives_the_file() {
    let desk = Desk::with("cards");
    assert!(
        desk.ok("bingo --preset 75-ball --cards 75.json --players 3 --games 10k --out run")
            .contains("Read 4 cards of 5 × 5")
    );
    desk.assert_refused("bingo --preset 75-ball --cards 75.json --players 5", "cards for 4 players");
    let swept =
        desk.table("sweep bingo --preset 75-ball --cards 75.json --vary players=1 --games 100k --seed 1");
    assert!(
        desk.ok("sweep bingo --preset 75-ball --cards 75.json --vary balls=75,50 --games 10")
            .contains("Skipped 1 scenario")
    );
    swept.metric("rounds").assert_near(41.368574, 0.0);
    std::fs::remove_file(desk.path("75.json")).unwrap();
    desk.ok("bingo --config run/run.toml --out again");
    desk.assert_same_files("run", "again");
}

#[test]
fn what_is_unclear_is_refused_with_its_line_and_what_would_fit() {
    let desk = Desk::with("cards");
    desk.assert_refused(
        "check 75.csv",
        "line 2: `FREE` is not one of the balls 1 to 90. The file reads with --preset 75-ball",
    );
    desk.assert_refused("check plain-spaces.txt --balls 30", "--first-ball 0");
    let whole = desk.read("75.csv");
    desk.write("cut.csv", &whole[..whole.len() - 20]);
    desk.assert_refused("check cut.csv --preset 75-ball", "line 5");
    desk.write("latin.txt", b"Caf\xe9\nTea\n");
    desk.assert_refused("cards --words latin.txt", "save it again as UTF-8");
    desk.write("twice.txt", "Tea\nCake\n tea\n");
    desk.assert_refused("cards --words twice.txt", "line 3: `tea` repeats line 1");
    std::fs::File::create(desk.path("huge.csv")).unwrap().set_len(257 << 20).unwrap();
    desk.assert_refused("check huge.csv", "larger than 256 MB");
}

#[test]
fn a_file_that_is_read_is_never_written_over() {
    let desk = Desk::with("cards");
    desk.write("cards.csv", desk.read("75-grids.csv"));
    desk.assert_refused(
        "bingo --preset 75-ball --cards cards.csv --out . --force",
        "would write over ./cards.csv",
    );
}

#[test]
fn check_finds_every_kind_of_fault() {
    let desk = Desk::new();
    desk.write(
        "bad.csv",
        "card,r1c1,r1c2,r2c1,r2c2\n1,1,5,2,6\n2,3,7,1,5\n3,1,5,2,6\n4,4,8,4,7\n5,8,3,2,7\n",
    );
    let check = "check bad.csv --balls 8 --rows 2 --columns 2 --layout columns";
    let ran = desk.run(&format!("{check} --csv"));
    let faults = Table::new(&ran.stdout);
    let found: Vec<String> =
        faults.0.iter().map(|row| [&row["fault"], &row["card"], &row["other_card"]].join(" ")).collect();
    let expected = [
        "repeated-line 2 1",
        "repeated-card 3 1",
        "repeated-line 3 1",
        "repeated-line 3 1",
        "repeated-ball 4 ",
        "layout 5 ",
        "layout 5 ",
    ];
    assert_eq!((ran.status, found), (Some(1), expected.map(String::from).to_vec()));
    let told = desk.run(check);
    assert!(
        told.status == Some(1) && told.stdout.contains("Lines that repeat an earlier one: 3"),
        "{told:?}"
    );
}

#[test]
fn words_stay_text_and_survive_a_round_trip() {
    let desk = Desk::new();
    desk.write("odd.txt", "=1+1\n<b>\n@home\nsay \"hi\", twice\n");
    let settings = "--rows 2 --columns 2 --players 1 --words odd.txt";
    desk.ok(&format!("cards {settings} --title '<i>' --out dealt"));
    let (table, pages) = (desk.read("dealt/cards.csv"), desk.read("dealt/cards.html"));
    assert!(table.contains(",'=1+1") && table.contains(",'@home"));
    assert!(
        pages.contains("&lt;b&gt;")
            && pages.contains("&lt;i&gt;")
            && !pages.contains("<b>")
            && !pages.contains("<i>")
    );
    assert_eq!(desk.ok(&format!("cards {settings} --cards dealt/cards.csv --csv")), table);
}

#[test]
fn per_card_shares_are_right_and_only_real_differences_are_named() {
    let desk = Desk::new();
    desk.write("set.csv", "card,r1c1,r1c2\n1,1,2\n2,1,3\n3,4,5\n");
    let answer = desk.ok("bingo --balls 5 --rows 1 --columns 2 --cards set.csv --per-card --games 200k --confidence 0.999 --seed 1 --out run");
    assert!(answer.contains("The best is card 3."), "{answer}");
    // Counted over the 120 orders of five balls.
    let shares = Table::new(&desk.read("run/card_wins.csv"));
    assert!(
        shares.0.len() == 3
            && shares.0.iter().zip([44.0, 44.0, 48.0]).all(|(row, wins)| row.holds(wins / 120.0))
    );
    desk.write("fair.csv", "card,r1c1,r1c2\n1,1,2\n2,3,4\n");
    assert!(
        desk.ok("bingo --rows 1 --columns 2 --cards fair.csv --per-card --games 200k --seed 1")
            .contains("show no card that wins")
    );
}

#[test]
fn a_large_file_that_is_not_cards_is_refused_by_its_start() {
    let desk = Desk::new();
    for (content, words) in [
        ("a\n".repeat(1_200_000), "over a thousand lines have no row"),
        ("\n".repeat(300_000) + &"1 2 3 4 5\n".repeat(5), "no cards were found"),
        (format!("[{}1]", "1,".repeat(1_000_000)), "too short for cards"),
    ] {
        desk.write("other.txt", content);
        desk.assert_refused("check other.txt", words);
    }
}

#[test]
fn cards_of_words_need_no_list() {
    let desk = Desk::new();
    desk.write("own.csv", "cat,dog\nhen,owl\n\nfox,fox\ncat,elk\n");
    let checked = desk.run("check own.csv --rows 2 --columns 2 --csv");
    assert_eq!(Table::new(&checked.stdout).column("fault"), ["repeated-ball"]);
    assert!(desk.ok("bingo --cards own.csv --rows 2 --columns 2 --games 10").contains("6 words"));
    desk.write("own.csv", "From 9 to 5 again,dog\nhen,owl\n");
    assert!(desk.ok("cards --cards own.csv --rows 2 --columns 2 --csv").contains(",From 9 to 5 again,dog,"));
}

#[test]
fn advice_works_when_it_is_followed() {
    let desk = Desk::with("cards");
    desk.assert_refused("check 90.csv", "--preset 90-ball");

    let card = |id: u32| {
        format!(r#"{{"id":{},"numbers":{:?}}}"#, 200 + id, Vec::from_iter(id * 25 + 1..=id * 25 + 25))
    };
    desk.write("hundred.json", format!("[{}]", [0, 1, 2, 3].map(card).join(",")));
    desk.assert_refused("check hundred.json", "--balls 100");
    desk.ok("check hundred.json --balls 100");

    desk.write("forty.txt", String::from_iter((1..=40).map(|nth| format!("word {nth}\n"))));
    desk.assert_refused("cards --preset 75-ball --words forty.txt --players 60", "--unique cards");
    assert!(!desk.run("cards --preset 75-ball --words forty.txt --players 60").stderr.contains("--balls"));
    desk.ok("cards --preset 75-ball --words forty.txt --players 60 --unique cards");
}

#[test]
fn tickets_whose_numbers_are_sorted_get_one_warning() {
    let desk = Desk::with("cards");
    let sorted = |ticket: &str| {
        let mut numbers: Vec<u32> = ticket.split(',').skip(2).flat_map(str::parse).collect();
        numbers.sort();
        format!("{numbers:?}\n").replace(['[', ']'], "")
    };
    desk.write("sorted.csv", String::from_iter(desk.read("90.csv").lines().skip(1).take(5).map(sorted)));
    let checked = desk.run("check sorted.csv --preset 90-ball");
    assert!(checked.stdout.contains("Read 5 ") && checked.stdout.contains("No faults"), "{checked:?}");
    assert_eq!(checked.stderr.matches("warning").count(), 1);
}

#[test]
fn tickets_that_are_listed_column_by_column_get_one_warning() {
    let desk = Desk::new();
    desk.write(
        "listed.txt",
        "8 3 18 12 27 21 33 44 41 55 67 77 72 89 81\n4 15 26 39 35 31 49 46 53 64 78 70 88 84 82\n",
    );
    let checked = desk.run("check listed.txt --preset 90-ball");
    assert!(checked.stdout.contains("Read 2 ") && checked.stdout.contains("No faults"), "{checked:?}");
    assert!(
        checked.stderr.lines().count() == 1 && checked.stderr.contains("rows are unknown"),
        "{checked:?}"
    );
}

#[test]
fn cards_of_words_may_be_json_and_may_leave_out_the_free_centre() {
    let desk = Desk::new();
    let cards = [
        ["cat", "dog", "hen", "owl", "fox", "elk", "ant", "Free Bird"],
        ["bee", "cat", "dog", "hen", "owl", "fox", "elk", "yak"],
    ];
    desk.write("own.csv", cards.map(|card| card.join(",")).join("\n"));
    desk.write(
        "own.json",
        serde_json::json!({ "cards": cards.map(|card| serde_json::json!({ "slots": card })) }).to_string(),
    );
    for file in ["own.csv", "own.json"] {
        let ran = desk.run(&format!("cards --cards {file} --rows 3 --columns 3 --free-centre --csv"));
        assert!(ran.stdout.contains("1,1,cat,dog,hen,owl,FREE,fox,elk,ant,Free Bird\n2,2,bee,"), "{ran:?}");
        assert!(ran.stderr.contains("the 10 words"), "{ran:?}");
    }
}

#[test]
fn advice_joins_lines_into_a_card_only_where_the_file_sets_cards_apart() {
    let desk = Desk::new();
    let line = |nth: usize, width: usize| {
        Vec::from_iter((0..width).map(|place| (3 + 2 * nth + 7 * place).to_string())).join(" ") + "\n"
    };
    for (lines, width) in [(3, 10), (6, 6), (7, 3)] {
        desk.write("rows.txt", String::from_iter((0..lines).map(|nth| line(nth, width))));
        desk.assert_refused("check rows.txt", &format!("--rows 1 --columns {width} as {lines} cards"));
    }
    desk.write("grids.txt", [line(0, 6), line(1, 6), "\n".into(), line(2, 6), line(3, 6)].concat());
    desk.assert_refused("check grids.txt", "--rows 2 --columns 6 as 2 cards");
}

#[test]
fn tickets_that_break_their_layout_are_still_advised_their_preset() {
    let desk = Desk::new();
    let ticket = ",18,,36,46,,68,,88,,,,35,,53,64,73,83,2,12,21,,41,,,,81\n";
    desk.write("loose.csv", format!("1,{ticket}2,{}", ticket.replace("18", "17")));
    desk.assert_refused("check loose.csv", "--preset 90-ball as 2 cards");
    assert!(desk.run("check loose.csv --preset 90-ball").stdout.contains("Breaches of the layout"));
}

#[test]
fn our_own_cards_read_with_a_byte_order_mark() {
    let desk = Desk::with("cards");
    desk.write("marked.csv", format!("\u{feff}{}", desk.read("words.csv")));
    assert_eq!(desk.ok(&format!("cards {WORDS} --cards marked.csv --csv")), desk.read("words.csv"));
}

#[test]
fn a_file_that_cannot_be_read_is_refused_for_its_real_cause() {
    let desk = Desk::new();
    desk.write("flat.json", "[2, 0, 0, 0, 40, 0, 60, 73, 88]");
    desk.assert_refused("check flat.json --preset 90-ball", "the list is flat");
    desk.write("tickets.csv", ",ant,,bee,cat,,dog,,elk\nfox,,gnu,,hen,,owl,yak,\nape,bat,,,,cow,doe,,eel\n");
    desk.assert_refused("check tickets.csv --preset tambola", "its tickets hold words");
    desk.write(
        "sizes.csv",
        "1,red,15,17,9,4,12,11\n2,red,19,18,17,4,16,9\n3,blue,12,15,4,18\n4,blue,14,18,10,6\n",
    );
    desk.assert_refused("check sizes.csv", "two sizes, such as those on lines 1 and 3");

    let row = |row: u8| Vec::from_iter((0..5).map(|column| format!("word {row}{column}"))).join(",") + "\n";
    desk.write("grid.csv", "B,I,N,G,O\n".to_owned() + &String::from_iter((0..6).map(row)));
    desk.assert_refused("check grid.csv", "--rows 6 --columns 5 as 1 card");
    desk.ok("check grid.csv --rows 6 --columns 5");
}
